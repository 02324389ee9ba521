// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/parse.h"

#include <stdio.h>
#include <string.h>

enum { LOWER_CASE = 'a' - 'A' };
enum { MOST_DIGITS = 20 }; /* of a u64 */

int hex_digit_value(char c)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	c |= LOWER_CASE;
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool parse_u64(const char *string, unsigned int base, u64 *value)
{
	u64 sum = 0;

	if (!string)
		return false;
	if (base != 10 && string[0] == '0' && (string[1] | LOWER_CASE) == 'x') {
		string += 2;
		base = 16;
	}
	if (!base)
		base = 10;
	do {
		unsigned int digit = (unsigned int)hex_digit_value(*string);

		if (digit >= base || __builtin_mul_overflow(sum, base, &sum) ||
		    __builtin_add_overflow(sum, digit, &sum))
			return false;
	} while (*++string);
	*value = sum;
	return true;
}

bool parse_range(char *word, u64 *from, u64 *to)
{
	const char *first = strsep(&word, "-");

	return parse_u64(first, 10, from) && parse_u64(word ? word : first, 10, to);
}

bool parse_time(const char *string, u64 *nanoseconds)
{
	char digits[32];
	size_t whole = strcspn(string, ".");
	const char *fraction = string + whole + (string[whole] == '.');

	if (!whole || whole > MOST_DIGITS || strlen(fraction) > NSEC_DECIMALS)
		return false;
	snprintf(digits, sizeof(digits), "%.*s%s%.*s", (int)whole, string, fraction,
		 NSEC_DECIMALS - (int)strlen(fraction), "000000000");
	return parse_u64(digits, 10, nanoseconds);
}

int word_index(const char *list, const char *separators, const char *word)
{
	for (int index = 0; *list; index++) {
		size_t length = strcspn(list, separators);

		if (strlen(word) == length && !memcmp(word, list, length))
			return index;
		list += length + !!list[length];
	}
	return -1;
}
