// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/value_text.h"

#include <time.h>

static void print_fraction(struct text *out, u64 nanoseconds, int decimals)
{
	u64 fraction = nanoseconds % NSEC_PER_SEC;

	text_putc(out, '.');
	text_digits(out, decimals == NSEC_DECIMALS ? fraction : fraction / NSEC_PER_USEC, decimals);
}

void print_seconds(struct text *out, u64 nanoseconds, int width, int decimals)
{
	text_unsigned(out, nanoseconds / NSEC_PER_SEC, width);
	print_fraction(out, nanoseconds, decimals);
}

void print_date(struct text *out, u64 nanoseconds, int decimals)
{
	time_t seconds = (time_t)(nanoseconds / NSEC_PER_SEC);
	char date[64] = "";
	struct tm parts;

	if (localtime_r(&seconds, &parts))
		strftime(date, sizeof(date), "%F %T", &parts);
	text_puts(out, date);
	print_fraction(out, nanoseconds, decimals);
}

void print_size(struct text *out, u64 bytes)
{
	enum { KIB = 1024 };
	const char *unit = "BKMG";

	/* As in perf, a unit is used only from two of it. */
	for (; bytes >= 2 * (u64)KIB && unit[1]; unit++)
		bytes /= KIB;
	text_unsigned(out, bytes, 0);
	text_putc(out, *unit);
}

void print_page_size(struct text *out, u64 bytes)
{
	if (bytes)
		print_size(out, bytes);
	else
		text_puts(out, "N/A");
}

static bool bit_is_set(const struct numbers *words, unsigned int width, u64 bit)
{
	return bit / width < words->count && words->at[bit / width] >> bit % width & 1;
}

void print_bit_ranges(struct text *out, const struct numbers *words, unsigned int width)
{
	const char *separator = "";

	for (u64 bit = 0; bit < words->count * width; bit++) {
		u64 first = bit;

		if (!bit_is_set(words, width, bit))
			continue;
		while (bit_is_set(words, width, bit + 1))
			bit++;
		text_printf(out, "%s%" PRIu64, separator, first);
		if (bit > first)
			text_printf(out, "-%" PRIu64, bit);
		separator = ",";
	}
}

#define NAME_OF(names, index) ((index) < ARRAY_SIZE(names) ? (names)[index] : NULL)

const char *branch_outcome_name(const struct branch *branch)
{
	bool not_taken = branch_flag(branch, BRANCH_NOT_TAKEN);

	if (branch_flag(branch, BRANCH_PREDICTED))
		return not_taken ? "PN" : "P";
	if (branch_flag(branch, BRANCH_MISPRED))
		return not_taken ? "MN" : "M";
	return not_taken ? "N" : "-";
}

const char *branch_type_name(const struct branch *branch)
{
	static const char *const types[] = { "",	 "COND", "UNCOND",  "IND",    "CALL",
					     "IND_CALL", "RET",	 "SYSCALL", "SYSRET", "COND_CALL",
					     "COND_RET", "ERET", "IRQ",	    "SERROR", "NO_TX" };
	static const char *const extended[] = {
		"FAULT_ALGN", "FAULT_DATA", "FAULT_INST", "ARCH_1",
		"ARCH_2",     "ARCH_3",	    "ARCH_4",	  "ARCH_5"
	};
	const char *name = NAME_OF(types, branch_flag(branch, BRANCH_TYPE));

	if (!name)
		name = NAME_OF(extended, branch_flag(branch, BRANCH_NEW_TYPE));
	return name ? name : "";
}

const char *branch_speculation_name(const struct branch *branch)
{
	static const char *const names[] = { "", "SPEC_WRONG_PATH", "NON_SPEC_CORRECT_PATH",
					     "SPEC_CORRECT_PATH" };

	return names[branch_flag(branch, BRANCH_SPEC)];
}
