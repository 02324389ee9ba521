// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/filter.h"

typedef bool parse_fn(char *word, struct range *range, const struct features *features);

static int parse_list(struct ranges *ranges, const char *list, const char *separators,
		      parse_fn *parse, const struct features *features)
{
	char *copy = strdup(list), *rest = copy;
	int result = copy ? 1 : -1;

	while (result > 0 && rest) {
		struct range range = { 0, UINT64_MAX };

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
	if (to > 1.000001)
		return false;
	range->first = f->first_time + (u64)(from * length + 0.5);
	range->last = to > 0.999999 ? f->last_time : f->first_time + (u64)(to * length + 0.5) - 1;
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
	result = parse_list(times, list, slices ? "," : " ", slices ? parse_slice : parse_seconds,
			    features);
	if (!result)
		return fail(error,
			    "--time %s: expected START,END in seconds, or a slice such as 10%%/2",
			    list);
	return result < 0 ? fail_memory(error) : 0;
}

static bool in_ranges(const struct ranges *ranges, u64 value)
{
	array_for_each(range, &ranges->all)
		if (value >= range->first && value <= range->last)
			return true;
	return !ranges->all.count;
}

static bool in_list(const char *list, const char *name)
{
	size_t length = strlen(name);

	for (; list; list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL)
		if (strcspn(list, ",") == length && !memcmp(list, name, length))
			return true;
	return false;
}

bool event_is_named(const struct event *event, const char *name)
{
	return starts_with(event->name, name) && strchr(":/", event->name[strlen(name)]);
}

/* As in perf, records other than samples are chosen by their CPU alone. */
bool filter_passes_place(const struct filter *f, const struct item *item)
{
	const struct sample_id *id = &item->record.id;

	return (id->cpu < 0 || in_ranges(&f->cpus, (u64)id->cpu)) &&
	       (item->record.type != RECORD_SAMPLE || !id->time || in_ranges(&f->times, id->time));
}

bool filter_passes(const struct filter *f, const struct item *item)
{
	const struct sample_id *id = &item->record.id;

	if (!filter_passes_place(f, item))
		return false;
	return item->record.type != RECORD_SAMPLE ||
	       (in_ranges(&f->pids, (u64)id->pid) && in_ranges(&f->tids, (u64)id->tid) &&
		(!f->comms || in_list(f->comms, item->view.comm)) &&
		(!f->event || event_is_named(item->record.event, f->event)));
}

void filter_free(struct filter *f)
{
	array_free(&f->times.all);
	array_free(&f->cpus.all);
	array_free(&f->pids.all);
	array_free(&f->tids.all);
}
