// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/filter.h"

#include "base/parse.h"

typedef bool parse_fn(char *word, struct range *range, const struct features *features);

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

int filter_prepare(struct filter *f, struct pp_error *error)
{
	if (name_list_parse(&f->comm_names, f->comms, error) < 0 ||
	    name_list_parse(&f->dso_names, f->dsos, error) < 0 ||
	    name_list_parse(&f->symbol_names, f->symbols, error) < 0)
		return -1;
	/* A word such as "add" may be either, so it stays among the names too. */
	array_for_each(name, &f->symbol_names.all) {
		const char *digits = starts_with(*name, "0x") ? *name + strlen("0x") : *name;
		struct range range;

		if (!parse_u64(digits, 16, &range.first))
			continue;
		range.last = range.first + MIN(MAX(f->address_range, 1) - 1, ~range.first);
		if (!array_add(&f->addresses.all, range))
			return fail_memory(error);
	}
	return 0;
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
		(!f->comms || name_list_has(&f->comm_names, item->view.comm)) &&
		(!f->event || event_is_named(item->record.event, f->event)));
}

bool filter_passes_dso(const struct filter *f, const struct frame *frame)
{
	const struct image *image = frame->image;

	return !f->dsos || (image && (name_list_has(&f->dso_names, image->short_name) ||
				      name_list_has(&f->dso_names, image->name)));
}

bool filter_passes_symbol(const struct filter *f, const struct frame *frame)
{
	if (!f->symbols || name_list_has(&f->symbol_names, frame->place.name))
		return true;
	array_for_each(range, &f->addresses.all) {
		if (frame->ip >= range->first && frame->ip <= range->last)
			return true;
		if (frame->place.name && frame->ip - frame->place.offset == range->first)
			return true;
	}
	return false;
}

bool filter_passes_code(const struct filter *f, const struct item *item, struct resolver *resolver)
{
	const struct record *record = &item->record;
	struct frame frame;

	if ((!f->dsos && !f->symbols) || record->type != RECORD_SAMPLE)
		return true;
	resolve_address(resolver, &item->view, record_mode(record), record->sample.ip, &frame);
	return filter_passes_dso(f, &frame) && filter_passes_symbol(f, &frame);
}

void filter_free(struct filter *f)
{
	name_list_free(&f->comm_names);
	name_list_free(&f->dso_names);
	name_list_free(&f->symbol_names);
	array_free(&f->addresses.all);
	array_free(&f->times.all);
	array_free(&f->cpus.all);
	array_free(&f->pids.all);
	array_free(&f->tids.all);
}
