// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/filter.h"

#include "base/parse.h"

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
