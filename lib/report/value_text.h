/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Small values, in perf's words. */
#ifndef PERFPROOF_REPORT_VALUE_TEXT_H
#define PERFPROOF_REPORT_VALUE_TEXT_H

#include "data/sample.h"

/* 0 if @whole is. */
static inline double percent_of(u64 part, u64 whole)
{
	return whole ? 100.0 * (double)part / (double)whole : 0;
}

/* "12.000345", with 6 or 9 decimals, and at least @width digits before the point. */
void print_seconds(struct text *out, u64 nanoseconds, int width, int decimals);
/* "2026-01-31 12:00:00.000345" in the local time zone. */
void print_date(struct text *out, u64 nanoseconds, int decimals);
/* "4K", "2M". */
void print_size(struct text *out, u64 bytes);
void print_page_size(struct text *out, u64 bytes);

/* The set bits of words that have @width bits each, as "0-3,8". */
void print_bit_ranges(struct text *out, const struct numbers *words, unsigned int width);

/* "P" if it was predicted or "M" if not, then "N" if it was not taken; "-" if none is known. */
const char *branch_outcome_name(const struct branch *branch);
/* Empty if it was not recorded. */
const char *branch_type_name(const struct branch *branch);
const char *branch_speculation_name(const struct branch *branch);

#endif
