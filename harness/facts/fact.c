// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/fact.h"

#include "data/fields.h"
#include "harness/facts/symbol_name.h"

struct fact written_fact(const char *name, const char *value)
{
	struct fact fact = text_fact(name, value);

	if (fields_number(value, &fact.number))
		fact.type = starts_with(value, "0x") ? FACT_HEX : FACT_DECIMAL;
	return fact;
}

static bool same_value(const struct fact *a, const struct fact *b)
{
	if (fact_is_number(a) && fact_is_number(b)) {
		u64 unit = MAX(MAX(a->resolution, b->resolution), 1);

		return a->number / unit == b->number / unit;
	}
	if (!a->text || !b->text)
		return false;
	if (a->type == FACT_SYMBOL || b->type == FACT_SYMBOL)
		return same_symbol_name(a->text, b->text);
	return same_string(a->text, b->text);
}

bool fact_agrees(const struct fact *expected, const struct fact *seen)
{
	for (; expected; expected = expected->or_else)
		if (same_value(expected, seen))
			return true;
	return false;
}

static void print_time(struct text *out, u64 time, u64 resolution)
{
	enum { MICROSECOND = 1000 };
	u64 seconds = time / NSEC_PER_SEC, fraction = time % NSEC_PER_SEC;

	if (resolution == MICROSECOND)
		text_printf(out, "%" PRIu64 ".%06" PRIu64, seconds, fraction / MICROSECOND);
	else
		text_printf(out, "%" PRIu64 ".%09" PRIu64, seconds, fraction);
}

void fact_print(struct text *out, const struct fact *fact, const struct fact *like)
{
	const struct fact *style = like && fact_is_number(like) ? like : fact;

	if (!fact_is_number(fact))
		text_puts(out, fact->text);
	else if (style->type == FACT_TIME)
		print_time(out, fact->number, style->resolution);
	else if (style->type == FACT_HEX)
		text_printf(out, "%#" PRIx64, fact->number);
	else
		text_printf(out, "%" PRId64, (s64)fact->number);
	if (fact->or_else) {
		text_puts(out, " or ");
		fact_print(out, fact->or_else, like);
	}
}

struct fact hundredths_fact(const char *name, const char *percent)
{
	char *end;
	double value = strtod(percent, &end);

	if (end == percent || *end || !(value >= 0 && value <= UINT32_MAX))
		return text_fact(name, percent);
	return decimal_fact(name, (u64)(value * 100 + 0.5));
}
