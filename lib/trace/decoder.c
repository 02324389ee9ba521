// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/decoder.h"

#include <stdio.h>

const struct event *traced_event(const struct trace_setup *setup, u64 pmu_type)
{
	const struct events *events = &setup->header->events;

	array_for_each(event, &events->all)
		if ((*event)->attr.type == pmu_type)
			return *event;
	return events->all.at[0];
}

const struct event *trace_event(const struct trace_setup *setup, const struct event *traced,
				const char *name, u64 config, u64 period, u64 fields)
{
	const u64 modes = ATTR_EXCLUDE_USER | ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV |
			  ATTR_EXCLUDE_HOST | ATTR_EXCLUDE_GUEST;
	struct event event = { .name = name, .synthesized = true };

	event.attr.config = config;
	event.attr.sample_period = period;
	event.attr.sample_type = fields | SAMPLE_IP | SAMPLE_TID | SAMPLE_PERIOD |
				 (traced->attr.sample_type & SAMPLE_CPU);
	event.attr.flags = traced->attr.flags & modes;
	return reader_synthesize_event(setup->reader, &event);
}

void *trace_allocate(struct trace_output *out, size_t size)
{
	void *memory = arena_alloc(&out->chunk->arena, size);

	out->chunk->out_of_memory |= !memory;
	return memory;
}

static struct pp_error *first_of_kind(struct trace_health *health, enum trace_error code)
{
	if (code == TRACE_ERROR_BAD_PACKET)
		return &health->first_damage;
	return code == TRACE_ERROR_NO_CODE ? &health->first_without_code : &health->first_loss;
}

void trace_problem(struct trace_output *out, const struct trace_sample *where,
		   enum trace_error code, u64 file_offset, const char *what)
{
	struct pp_error *first = first_of_kind(out->health, code);
	const char *owner = where->cpu < 0 ? "thread" : "CPU";
	s32 owner_id = where->cpu < 0 ? out->health->tid : where->cpu;
	struct trace_detail *detail;
	struct trace_sample *sample;

	if (!first->kind)
		error_format(first, PP_ERROR_DAMAGED,
			     "%s: the trace of %s %d, at byte %" PRIu64 ": %s",
			     out->setup->aux->path, owner, owner_id, file_offset, what);
	detail = out->setup->itrace->errors ? trace_allocate(out, sizeof(*detail)) : NULL;
	if (!detail)
		return;
	detail->error = code;
	detail->message =
		arena_printf(&out->chunk->arena, "%s, at byte %" PRIu64, what, file_offset);
	out->chunk->out_of_memory |= !detail->message;
	sample = trace_extend(out, where->thread);
	if (sample)
		*sample = (struct trace_sample){
			.time = where->time,
			.ip = where->ip,
			.thread = where->thread,
			.detail = detail,
			.cpu = where->cpu,
		};
}

void trace_missing(struct trace_output *out, const struct trace_sample *where, u64 file_offset,
		   u64 size)
{
	char what[128];

	snprintf(what, sizeof(what),
		 "%" PRIu64
		 " bytes of trace that an AUX record announces are missing from the file",
		 size);
	out->health->gaps++;
	trace_problem(out, where, TRACE_ERROR_LOST, file_offset, what);
}
