// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/trace.h"

#include "arm-spe/decoder.h"
#include "cs-etm/decoder.h"
#include "session/item.h"
#include "session/tally.h"

static const struct trace_decoder *const decoders[] = { &cs_etm_decoder, &arm_spe_decoder };

static int decode(void *trace, size_t stream, struct trace_output *out, struct pp_error *error)
{
	const struct trace *t = trace;

	/* A call chain is built from every branch, in order. */
	if (t->is_only_counted && !t->itrace.frames)
		return tally_decode(t->decoder->decode, t->state, stream, out, error);
	return t->decoder->decode(t->state, stream, out, error);
}

int trace_open(struct trace *t, struct reader *reader, struct images *images,
	       const struct itrace *itrace, unsigned int jobs, struct pp_error *error)
{
	size_t nr_streams;

	t->itrace = *itrace;
	itrace_complete(&t->itrace);
	t->first_pass = reader_open_again(reader, error);
	if (!t->first_pass)
		return -1;
	t->aux.path = reader_path(t->first_pass, 0);
	t->aux.fd = reader_descriptor(t->first_pass);
	t->setup = (struct trace_setup){
		.header = reader_header(reader),
		.aux = &t->aux,
		.history = history_new(reader_header(t->first_pass), images),
		.itrace = &t->itrace,
		.reader = reader,
	};
	if (!t->setup.history)
		return fail_memory(error);
	if (aux_collect(&t->aux, t->first_pass, t->setup.history, error) < 0)
		return -1;
	for (size_t i = 0; i < ARRAY_SIZE(decoders); i++)
		if (decoders[i]->type == t->aux.type)
			t->decoder = decoders[i];
	if (!t->decoder)
		return 0;
	if (itrace->only_packets)
		t->itrace = (struct itrace){ .only_packets = true, .decoder = itrace->decoder };
	t->state = t->decoder->open(&t->setup, &nr_streams, error);
	if (!t->state || itrace->only_packets)
		return t->state ? 0 : -1;
	t->merge = merge_start(decode, t, &t->setup, nr_streams, jobs);
	return t->merge ? 0 : fail_memory(error);
}

void trace_close(struct trace *t)
{
	merge_stop(t->merge);
	if (t->state)
		t->decoder->close(t->state);
	calls_free(&t->calls);
	history_free(t->setup.history);
	aux_free(&t->aux);
	reader_close(t->first_pass);
}

static bool fill_error(struct record *r, const struct trace_sample *s, struct arena *arena)
{
	enum { ERROR_IN_TRACE = 1, FORMAT_WITH_TIME = 1 };

	r->type = RECORD_AUXTRACE_ERROR;
	r->auxtrace_error = (__typeof__(r->auxtrace_error)){
		.type = ERROR_IN_TRACE,
		.code = s->detail->error,
		.cpu = s->cpu,
		.pid = r->id.pid,
		.tid = r->id.tid,
		.format = FORMAT_WITH_TIME,
		.ip = s->ip,
		.time = s->time,
		.message = arena_strdup(arena, s->detail->message),
	};
	return r->auxtrace_error.message;
}

static bool copy_detail(struct item *item, const struct trace_detail *detail, struct arena *arena)
{
	struct sample *sample = &item->record.sample;

	/* The samples of one SPE record share a detail, and only some kinds have a stack. */
	if (event_samples(item->record.event, SAMPLE_BRANCH_STACK))
		sample->branches.count = detail->nr_branches;
	sample->branches.at =
		arena_copy(arena, detail->branches, sample->branches.count * sizeof(struct branch));
	item->traced.decoded = arena_copy(arena, detail->decoded.data, detail->decoded.size);
	return sample->branches.at && item->traced.decoded;
}

static bool fill_item(struct trace *t, struct item *item, const struct trace_sample *s,
		      struct arena *arena)
{
	struct record *r = &item->record;

	record_init(r, RECORD_SAMPLE, s->mode, s->event);
	r->id.pid = s->thread->pid;
	r->id.tid = s->thread->tid;
	r->id.time = s->time;
	r->id.cpu = s->cpu;
	item->view = s->thread->view;
	item->traced = (struct traced){
		.is_traced = true,
		.instruction_set = s->instruction_set,
		.flags = s->flags & ~TRACE_AFTER_LOSS,
		.repeats = s->repeats,
	};
	if (!s->event)
		return fill_error(r, s, arena);
	r->sample.ip = s->ip;
	r->sample.addr = s->addr;
	r->sample.period = s->event->attr.sample_period;
	r->sample.weight = s->weight;
	r->sample.data_src = s->data_src;
	r->sample.phys_addr = s->phys_addr;
	if (event_samples(s->event, SAMPLE_CALLCHAIN) &&
	    !calls_chain(&t->calls, s, t->itrace.frames, arena, &r->sample.callchain))
		return false;
	return !s->detail || copy_detail(item, s->detail, arena);
}

/* An instruction sample has a branch's flags too, but that branch comes as a sample of its own. */
static bool changes_call_stack(const struct trace_sample *sample)
{
	return sample->flags & TRACE_BRANCH &&
	       !(sample->event && event_samples(sample->event, SAMPLE_CALLCHAIN));
}

int trace_next(struct trace *t, u64 time, struct item *item, struct arena *arena,
	       struct pp_error *error)
{
	const struct trace_sample *sample;
	int result;

	while ((result = merge_next(t->merge, time, &sample, error)) > 0) {
		if (t->itrace.frames && changes_call_stack(sample) &&
		    !calls_follow(&t->calls, sample))
			return fail_memory(error);
		if (sample->event || sample->detail)
			return fill_item(t, item, sample, arena) ? 1 : fail_memory(error);
	}
	return result;
}

int trace_check_damage(const struct trace *t, struct pp_error *error)
{
	const struct trace_health *health, *first = NULL;
	u64 faults = 0, decoded = 0;

	for (size_t i = 0; (health = merge_health(t->merge, i)); i++) {
		faults += health->damaged;
		decoded += health->decoded;
		if (!first && health->damaged)
			first = health;
	}
	if (!first)
		return 0;
	return fail_as(error, PP_ERROR_DAMAGED,
		       "%.900s (damaged places: %" PRIu64 "); %" PRIu64 " %s were decoded",
		       first->first_damage.message, faults, decoded, t->decoder->unit);
}
