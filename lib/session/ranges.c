// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/ranges.h"

#include "base/parse.h"

/* Shares of a whole that should add up to 1 may miss it by this much. */
#define ROUNDING_ERROR 0.000001

/* @range begins as all numbers. False if @word is malformed. */
typedef bool parse_fn(char *word, struct range *range, const struct features *features);

/* 1 if it was added, 0 if it is malformed, -1 when memory has run out. */
static int parse_list(struct ranges *ranges, const char *list, const char *separators,
		      parse_fn *parse, const struct features *features)
{
	char *copy = strdup(list), *rest = copy;
	int result = copy ? 1 : -1;

	while (result > 0 && rest) {
		struct range range = { .first = 0, .last = UINT64_MAX };

		if (!parse(strsep(&rest, separators), &range, features) || range.first > range.last)
			result = 0;
		else if (!array_add(&ranges->all, range))
			result = -1;
	}
	free(copy);
	return result;
}

static bool parse_numbers(char *word, struct range *range, const struct features *features)
{
	(void)features;
	return parse_range(word, &range->first, &range->last);
}

int ranges_parse(struct ranges *ranges, const char *option, const char *list,
		 struct pp_error *error)
{
	int result = parse_list(ranges, list, ",", parse_numbers, NULL);

	if (!result)
		return fail(error, "%s %s: expected numbers or ranges, such as 0,2-3", option,
			    list);
	return result < 0 ? fail_memory(error) : 0;
}

/* "START,END", of which either may be left out. */
static bool parse_seconds(char *word, struct range *range, const struct features *features)
{
	const char *first = strsep(&word, ",");

	(void)features;
	return (*first || word) && (!*first || parse_time(first, &range->first)) &&
	       (!word || !*word || parse_time(word, &range->last));
}

static bool parse_percent(const char *word, double *fraction)
{
	char *end;

	*fraction = strtod(word, &end) / 100;
	return end != word && same_string(end, "%") && *fraction >= 0 && *fraction <= 1;
}

/* "10%/2" is the second tenth of the recording, and "10%-30%" is that and the third. */
static bool parse_slice(char *word, struct range *range, const struct features *f)
{
	bool is_span = strchr(word, '-');
	const char *first = strsep(&word, "-/");
	double from, to, length = (double)(f->last_time - f->first_time);
	u64 number = 1;

	if (!parse_percent(first, &from))
		return false;
	if (is_span ? !word || !parse_percent(word, &to) :
		      word && (!parse_u64(word, 10, &number) || !number))
		return false;
	if (!is_span) {
		to = from * (double)number;
		from = from * (double)(number - 1);
	}
	if (to > 1 + ROUNDING_ERROR)
		return false;
	range->first = f->first_time + (u64)(from * length + 0.5);
	/* A slice ends just before the next begins, but the last one has the last sample. */
	range->last = to > 1 - ROUNDING_ERROR ? f->last_time :
						f->first_time + (u64)(to * length + 0.5) - 1;
	return true;
}

int times_parse(struct ranges *times, const char *list, const struct features *features,
		struct pp_error *error)
{
	bool slices = strchr(list, '%');
	int result;

	if (slices && !features->last_time)
		return fail(error, "--time %s: the recording's header does not say how long it is",
			    list);
	if (slices)
		result = parse_list(times, list, ",", parse_slice, features);
	else
		result = parse_list(times, list, " ", parse_seconds, features);
	if (!result)
		return fail(error,
			    "--time %s: expected START,END in seconds, or a slice such as 10%%/2",
			    list);
	return result < 0 ? fail_memory(error) : 0;
}

bool in_ranges(const struct ranges *ranges, u64 value)
{
	array_for_each(range, &ranges->all)
		if (value >= range->first && value <= range->last)
			return true;
	return !ranges->all.count;
}

int times_make_absolute(struct ranges *times, const char *list, const struct features *features,
			struct pp_error *error)
{
	u64 most = UINT64_MAX - features->first_time;

	if (strchr(list, '%'))
		return 0;
	if (!features->last_time)
		return fail(error, "--time %s: the recording's header does not say when it begins",
			    list);
	array_for_each(range, &times->all) {
		range->first = MIN(range->first, most) + features->first_time;
		range->last = MIN(range->last, most) + features->first_time;
	}
	return 0;
}
