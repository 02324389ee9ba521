/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Numbers, times and choices in text. */
#ifndef PERFPROOF_BASE_PARSE_H
#define PERFPROOF_BASE_PARSE_H

#include "base/types.h"

/* The place of @word in a list such as "a|b|c", or -1. */
int word_index(const char *list, const char *separators, const char *word);

/* The whole of @string as a number. Base 0 means decimal, or hexadecimal after "0x". */
bool parse_u64(const char *string, unsigned int base, u64 *value);
/* "3-9" or "3", in decimal. Cuts @word at the dash. */
bool parse_range(char *word, u64 *from, u64 *to);
/* Seconds with up to nine decimals, as nanoseconds. */
bool parse_time(const char *string, u64 *nanoseconds);
/* The value of a hexadecimal digit, or -1. */
int hex_digit_value(char c);

#endif
