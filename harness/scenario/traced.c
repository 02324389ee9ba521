// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/traced.h"

#include "cs-etm/frame.h"
#include "harness/scenario/traced_etm.h"
#include "harness/scenario/traced_spe.h"
#include "harness/scenario/written.h"
#include "trace/aux.h"

/* With these the kernel pads a raw sink's trace. */
enum { IGNORE_PACKET = 0x70 };

/* A formatter that is flushed ends with a frame of nothing but the id 0. */
static void add_frames(struct trace_area *area)
{
	static const u8 empty_frame[FRAME_SIZE] = { 1 };
	struct formatter formatter = { 0 };

	formatter_add(&formatter, area->id, text_bytes(&area->fresh));
	formatter_flush(&formatter, &area->stopped);
	formatter_free(&formatter);
	text_add(&area->stopped, empty_frame, FRAME_SIZE);
}

/* The kernel pads what it announces, so that the recorder need not. */
static void stop_area(struct tracer *t, struct trace_area *area, u64 flags)
{
	const size_t before = area->stopped.size;
	struct text record = { 0 };

	if (!area->fresh.size)
		return;
	etm_unit_stop(t, area);
	if (area->id)
		add_frames(area);
	else
		text_add(&area->stopped, area->fresh.data, area->fresh.size);
	if (area->is_unit && !area->id) {
		flags |= AUX_UNFORMATTED;
		text_fill(&area->stopped, IGNORE_PACKET, sizeof(u64));
	}
	if (!area->is_unit)
		text_fill(&area->stopped, 0, (long)(-area->stopped.size % sizeof(u64)));
	area->fresh.size = 0;
	area->last_time++;
	text_printf(&record, "AUX offset=%" PRIu64 " size=%zu flags=%#" PRIx64,
		    area->offset + before, area->stopped.size - before, flags);
	tracer_say_record(t, area, &record);
}

static void copy_area(struct tracer *t, struct trace_area *area, size_t number)
{
	const size_t size = area->stopped.size;
	const size_t index = area->cpu < 0 ? number : (size_t)area->cpu;
	struct text record = { 0 };

	if (!size)
		return;
	text_fill(&area->stopped, 0, (long)(-size % sizeof(u64)));
	text_printf(&record, "AUXTRACE size=%zu offset=%" PRIu64 " reference=%zu",
		    area->stopped.size, area->offset, t->expanded.all.count);
	text_printf(&record, " index=%zu tid=%d cpu=%d payload=", index, area->tid, area->cpu);
	tracer_put_hex(&record, text_bytes(&area->stopped));
	tracer_say(t, "record", &record);
	area->offset += size;
	area->stopped.size = 0;
}

static void take_stop(struct tracer *t)
{
	struct trace_area *area = tracer_area(t, (s32)options_number(&t->options, "cpu", 0), -1);

	stop_area(t, area, options_number(&t->options, "flags", 0));
}

static void take_copy(struct tracer *t)
{
	for (size_t i = 0; i < t->areas.count; i++) {
		stop_area(t, t->areas.at[i], 0);
		copy_area(t, t->areas.at[i], i);
	}
}

static int take_statement(struct tracer *t, const struct statement *statement,
			  struct pp_error *error)
{
	static const struct {
		const char *word;
		void (*take)(struct tracer *t);
	} kinds[] = {
		{ .word = "cores", .take = take_spe_cores },
		{ .word = "spe", .take = take_spe_record },
		{ .word = "units", .take = take_etm_units },
		{ .word = "code", .take = take_etm_code },
		{ .word = "run", .take = take_etm_run },
		{ .word = "stop", .take = take_stop },
		{ .word = "copy", .take = take_copy },
	};
	size_t kind = 0;

	t->statement = statement;
	options_open(&t->options, statement, true, t->arena);
	while (kind < ARRAY_SIZE(kinds) && !same_string(t->options.operand, kinds[kind].word))
		kind++;
	if (kind < ARRAY_SIZE(kinds))
		kinds[kind].take(t);
	else
		options_reject(&t->options, "expected cores, spe, units, code, run, stop or copy");
	return options_close(&t->options, error);
}

static void read_first_event(struct tracer *t, const struct statements *statements)
{
	array_for_each(statement, &statements->all) {
		struct written event;

		if (!says(statement, "event") || !written_read(&event, statement, t->arena))
			continue;
		written_number(&event, "type", &t->pmu_type);
		written_number(&event, "sample_type", &t->sample_type);
		written_number(&event, "ids", &t->event_id);
		written_free(&event);
		return;
	}
}

static void free_tracer(struct tracer *t)
{
	array_for_each(area, &t->areas) {
		text_free(&(*area)->fresh);
		text_free(&(*area)->stopped);
	}
	array_for_each(walk, &t->walks)
		array_free(&(*walk)->returns);
	array_free(&t->areas);
	array_free(&t->codes);
	array_free(&t->walks);
}

int traced_expand(struct statements *statements, struct executions *executions, struct arena *arena,
		  struct pp_error *error)
{
	struct tracer t = { .executions = executions, .arena = arena };
	int result = 0;

	read_first_event(&t, statements);
	array_for_each(statement, &statements->all) {
		append(&t.expanded.all, *statement);
		if (says(statement, "trace") && !result)
			result = take_statement(&t, statement, error);
	}
	if (!result)
		take_copy(&t);
	free_tracer(&t);
	array_free(&statements->all);
	statements->all = t.expanded.all;
	return result;
}

bool traced_spe_record(const struct statement *statement, struct fields *fields,
		       struct arena *arena)
{
	char *rest = says(statement, "trace") ? must(arena_strdup(arena, statement->rest)) : NULL;
	const char *word = rest ? next_word(&rest) : NULL;

	*fields = (struct fields){ 0 };
	return word && same_string(word, "spe") && !fields_split(fields, rest);
}
