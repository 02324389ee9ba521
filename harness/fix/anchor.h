/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Finding places in C source. No parser is needed, since the kernel's style puts the first line of
 * a definition and its closing brace, and little else, at the left margin.
 */
#ifndef PERFPROOF_HARNESS_FIX_ANCHOR_H
#define PERFPROOF_HARNESS_FIX_ANCHOR_H

#include "harness/fix/tree.h"

/* Line numbers, both included. */
struct line_range {
	size_t first, last;
};

/* Part of a line. */
struct match {
	const char *start, *end;
};

/*
 * Returns how many functions, structs or tables called @name the file defines. If there is one,
 * @range gets its lines, from the comment above it to the closing brace.
 */
size_t find_definition(const struct source_file *file, const char *name, struct line_range *range);

/*
 * Finds the first place of @pattern, which is literal text, in @line. Any run of spaces and tabs
 * matches any other, so that realigning a table breaks no anchor.
 */
bool find_pattern(const char *line, const char *pattern, struct match *match);

/* Returns how many lines in @range have @pattern. If any does, @first gets the first one. */
size_t find_lines(const struct source_file *file, struct line_range range, const char *pattern,
		  size_t *first);

#endif
