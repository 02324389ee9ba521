// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/recorder.h"

#include "data/record.h"
#include "harness/facts/facts.h"

enum { LARGEST_IN_DECIMAL = 9999999, BEHIND_ONE_IN = 3 };

void recorder_begin(struct recorder *r, const char *type, unsigned int misc)
{
	r->kind = same_string(type, "SAMPLE") ? KIND_SAMPLE : type;
	r->line.size = r->meanings.size = 0;
	text_printf(&r->line, "record    %s", type);
	if (misc)
		text_printf(&r->line, " misc=%#x", misc);
}

static const char *number_text(struct recorder *r, u64 value)
{
	if (value > LARGEST_IN_DECIMAL)
		return format(r->query->arena, "%#" PRIx64, value);
	return format(r->query->arena, "%" PRIu64, value);
}

void recorder_number(struct recorder *r, const char *name, u64 value)
{
	text_printf(&r->line, " %s=%s", name, number_text(r, value));
}

u64 recorder_random(struct recorder *r, const char *name, unsigned int bits)
{
	u64 value = chance_edge(r->step->seed, name, bits);

	recorder_number(r, name, value);
	return value;
}

void recorder_means(struct recorder *r, const char *name, const char *value)
{
	const char *quote = strchr(value, ' ') ? "\"" : "";

	if (query_shows(r->query, r->kind, name))
		text_printf(&r->meanings, " %s=%s%s%s", name, quote, value, quote);
}

void recorder_means_number(struct recorder *r, const char *name, u64 value)
{
	recorder_means(r, name, number_text(r, value));
}

/* The first event is the one that asks for the other records. */
static void add_sample_id(struct recorder *r)
{
	const u64 type = r->setup->events[0].sample_type, id = setup_id(r->setup, 0, r->place);

	recorder_number(r, "id.pid", (u64)r->task->pid);
	recorder_number(r, "id.tid", (u64)r->task->tid);
	if (type & SAMPLE_TIME)
		recorder_number(r, "id.time", r->step->time);
	if (type & SAMPLE_ID)
		recorder_number(r, "id.id", id);
	if (type & SAMPLE_STREAM_ID)
		recorder_number(r, "id.stream_id", id);
	if (type & SAMPLE_CPU)
		recorder_number(r, "id.cpu", r->setup->cpus[r->place]);
	if (type & SAMPLE_IDENTIFIER)
		recorder_number(r, "id.identifier", id);
}

/*
 * Only times can put the buffers' records back in order. Whether a dump or a copy is in the order
 * of the file or of time is the subject's choice, so there the two are the same. The models of
 * tables and of CoreSight take the statements in their order.
 */
static bool has_buffer_for_each_cpu(const struct recorder *r)
{
	enum question question = r->setup->sketch->question;

	return r->setup->common_type & SAMPLE_TIME && question != ASK_DUMP &&
	       question != ASK_INJECT && question != ASK_ETM && question != ASK_SCHED &&
	       !sketch_is_table(r->setup->sketch);
}

void recorder_end(struct recorder *r)
{
	struct text *buffer = has_buffer_for_each_cpu(r) ? &r->buffers[r->place] : r->out;

	if (!same_string(r->kind, KIND_SAMPLE) && record_from_kernel(record_type_named(r->kind)))
		add_sample_id(r);
	text_printf(buffer, "%s\n", text_string(&r->line));
	if (r->meanings.size)
		text_printf(buffer, "means    %s\n", text_string(&r->meanings));
}

static void empty_buffer(struct recorder *r, unsigned int place)
{
	text_puts(r->out, text_string(&r->buffers[place]));
	r->buffers[place].size = 0;
}

/* A record may miss one round, if its buffer was read just before it came, but never two. */
void recorder_end_round(struct recorder *r)
{
	for (unsigned int place = 0; place < BUSY_CPUS; place++) {
		u64 seed = chance_nth(r->step->seed, place);

		r->is_behind[place] = !r->is_behind[place] &&
				      chance_one_in(seed, "behind", BEHIND_ONE_IN);
		if (!r->is_behind[place])
			empty_buffer(r, place);
	}
	if (!r->setup->is_directory)
		text_puts(r->out, "record    FINISHED_ROUND\n");
}

void recorder_finish(struct recorder *r)
{
	for (unsigned int place = 0; place < BUSY_CPUS; place++) {
		empty_buffer(r, place);
		text_free(&r->buffers[place]);
	}
	text_free(&r->line);
	text_free(&r->meanings);
	array_free(&r->mapped_paths.all);
	model_free(&r->model);
}
