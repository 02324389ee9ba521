/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A form describes one shape of line, and which facts are in it:
 *
 *	"{pid:d}/{tid:d} <[{cpu:d}]> {time:t}:"
 *
 * A space stands for any amount of padding, or none. <...> may be left out, and <...>* may repeat.
 * A backslash makes the next character literal. {name=value} reads nothing, and gives that fact.
 * {name:TYPE} reads a fact, which is dropped if its name is "_":
 *
 *	d  decimal, perhaps negative		w  a word
 *	x  hexadecimal, perhaps after "0x"	s  any text, as short as can be
 *	t  seconds with a fraction		f  the same, as a function's name
 *	z  a size such as "64K"			p  the same, as a path
 *
 * scanf() cannot leave a part out, and regular expressions keep only the last of a repeated value.
 * The work on one line is limited, so a line that a form could match in very many ways is refused.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_FORM_H
#define PERFPROOF_HARNESS_ADAPTER_FORM_H

#include "harness/facts/facts.h"

/* If the whole of @line has that form, adds its facts to @item. Otherwise nothing changes. */
bool form_read(const char *form, const char *line, struct facts *facts, struct fact_item *item);

/* Whether the form can give a fact of that name. */
bool form_has(const char *form, const char *name);

/* Cuts the next line off *@rest, without its line end. NULL after the last. */
char *next_output_line(char **rest);
bool is_blank(const char *line);

/* A word in perf's text, and the value that it stands for. A list of them ends with a NULL word. */
struct named_number {
	const char *word;
	u64 number;
};

bool number_named(const struct named_number *list, const char *word, u64 *number);

#endif
