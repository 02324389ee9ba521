/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A fact is a named, typed value: a sample's period, an attr's clockid. It holds none of perf's
 * wording. The same struct says what is expected and what was seen.
 */
#ifndef PERFPROOF_HARNESS_FACTS_FACT_H
#define PERFPROOF_HARNESS_FACTS_FACT_H

#include "util/memory.h"

enum fact_type {
	FACT_TEXT,
	FACT_SYMBOL, /* a function's name, with or without its parameters */
	FACT_DECIMAL,
	FACT_HEX,
	FACT_TIME, /* in nanoseconds */
};

struct fact {
	const char *name;
	enum fact_type type;
	const char *text; /* of a text or a symbol; of a number, how it was written, or NULL */
	u64 number;
	u64 resolution; /* of a time: 1000 if it was printed in microseconds. 0 is 1 */

	/* Only in what is expected: */
	bool optional; /* it need not be printed, but if it is, it must be right */
	bool stated; /* a case asks for it by name, so the command must be one that shows it */
	const struct fact *or_else; /* another value that is right too */
	const struct fact *vaguer; /* one that is true and says less: it is short, not wrong */
};

static inline struct fact decimal_fact(const char *name, u64 number)
{
	return (struct fact){ .name = name, .type = FACT_DECIMAL, .number = number };
}

static inline struct fact hex_fact(const char *name, u64 number)
{
	return (struct fact){ .name = name, .type = FACT_HEX, .number = number };
}

static inline struct fact time_fact(const char *name, u64 nanoseconds)
{
	return (struct fact){ .name = name, .type = FACT_TIME, .number = nanoseconds };
}

static inline struct fact text_fact(const char *name, const char *text)
{
	return (struct fact){ .name = name, .type = FACT_TEXT, .text = text };
}

static inline bool fact_is_number(const struct fact *fact)
{
	return fact->type >= FACT_DECIMAL;
}

/* A value as a case writes it: a number if it looks like one, and otherwise text. */
struct fact written_fact(const char *name, const char *value);

/* A percentage such as "12.50", in hundredths. What is no such number stays text. */
struct fact hundredths_fact(const char *name, const char *percent);

/* Whether @seen is the value of @expected, or one of its alternatives. Names are not compared. */
bool fact_agrees(const struct fact *expected, const struct fact *seen);

/* The value, for people. A number is written in the style of @like, if that is a number too. */
void fact_print(struct text *out, const struct fact *fact, const struct fact *like);

#endif
