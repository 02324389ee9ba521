// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/tracer.h"

#include "data/attr.h"

struct trace_area *tracer_area(struct tracer *t, s32 cpu, s32 tid)
{
	const struct trace_area wanted = { .cpu = cpu, .tid = cpu < 0 ? tid : -1 };

	array_for_each(area, &t->areas)
		if ((*area)->cpu == wanted.cpu && (*area)->tid == wanted.tid)
			return *area;
	append(&t->areas, must(arena_copy(t->arena, &wanted, sizeof(wanted))));
	return t->areas.at[t->areas.count - 1];
}

void tracer_say(struct tracer *t, const char *keyword, struct text *rest)
{
	struct statement said = *t->statement;

	said.keyword = keyword;
	said.rest = keep_text(t->arena, rest);
	append(&t->expanded.all, said);
}

void tracer_say_record(struct tracer *t, const struct trace_area *area, struct text *rest)
{
	if (t->sample_type & SAMPLE_TID)
		text_printf(rest, " id.pid=%d id.tid=%d", area->last_tid, area->last_tid);
	if (t->sample_type & SAMPLE_TIME)
		text_printf(rest, " id.time=%" PRIu64, area->last_time);
	if (t->sample_type & SAMPLE_CPU)
		text_printf(rest, " id.cpu=%d", MAX(area->cpu, 0));
	if (t->sample_type & SAMPLE_IDENTIFIER)
		text_printf(rest, " id.identifier=%" PRIu64, t->event_id);
	tracer_say(t, "record", rest);
}

void tracer_put_hex(struct text *out, struct bytes bytes)
{
	for (size_t i = 0; i < bytes.size; i++)
		text_printf(out, "%02x", bytes.data[i]);
}
