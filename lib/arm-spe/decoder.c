// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/decoder.h"

#include "arm-spe/describe.h"
#include "arm-spe/source.h"

enum { WINDOW = 64 << 10 };

/* The samples that an event bit gives, in perf's order. */
static const struct {
	const char *name;
	size_t option; /* in struct itrace */
	enum spe_event bit;
} kinds[] = {
	{ "l1d-miss", offsetof(struct itrace, first_level_cache), SPE_L1_MISS },
	{ "l1d-access", offsetof(struct itrace, first_level_cache), SPE_L1_ACCESS },
	{ "llc-miss", offsetof(struct itrace, last_level_cache), SPE_LLC_MISS },
	{ "llc-access", offsetof(struct itrace, last_level_cache), SPE_LLC_ACCESS },
	{ "tlb-miss", offsetof(struct itrace, tlb), SPE_TLB_MISS },
	{ "tlb-access", offsetof(struct itrace, tlb), SPE_TLB_ACCESS },
	{ "branch-miss", offsetof(struct itrace, branches), SPE_MISPREDICTED },
	{ "remote-access", offsetof(struct itrace, remote_access), SPE_REMOTE },
};

struct spe_stream {
	const struct aux_queue *queue;
	const struct spe_sources *sources;
	size_t buffer, next_run;
	u64 done; /* of the buffer: what has been parsed */
	bool lost;
	u64 since_sample, running_until;
	s32 running;
	struct trace_sample last;
} __attribute__((aligned(64)));

struct spe {
	const struct trace_setup *setup;
	const struct event *of_kind[ARRAY_SIZE(kinds)], *memory, *instructions;
	u64 wanted_events;
	bool timeless;
	struct spe_stream *streams;
};

/* A thread's records come from any CPU, so their cores must be alike for the sources to be read. */
static const struct spe_sources *sources_for(const struct trace_setup *setup, s32 cpu)
{
	const struct numbers *info = &setup->aux->info;
	const char *cpu_id = setup->header->features.cpu_id;
	const struct spe_sources *common = NULL;
	u64 first = info->count > SPE_HEADER_WORDS ? info->at[1] : UINT64_MAX;

	if (first >= info->count)
		return cpu_id ? spe_sources_of(strtoull(cpu_id, NULL, 16)) : NULL;
	for (u64 at = first; at + SPE_CPU_WORDS < info->count;
	     at += SPE_CPU_WORDS + MIN(info->at[at + 2], info->count)) {
		const struct spe_sources *sources = spe_sources_of(info->at[at + SPE_CPU_WORDS]);

		if (info->at[at + 1] == (u64)cpu)
			return sources;
		common = at == first || sources == common ? sources : NULL;
	}
	return common;
}

static bool add_events(struct spe *spe, const struct event *traced)
{
	const struct trace_setup *setup = spe->setup;
	const struct itrace *itrace = setup->itrace;
	u64 fields = SAMPLE_ADDR | SAMPLE_DATA_SRC | SAMPLE_WEIGHT |
		     (spe->timeless ? 0 : SAMPLE_TIME);

	/* A perf that forgot the sample's bit has still recorded the addresses. */
	if (event_samples(traced, SAMPLE_PHYS_ADDR) || traced->attr.config & SPE_PHYSICAL_ADDRESSES)
		fields |= SAMPLE_PHYS_ADDR;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		if (!*(const bool *)((const char *)itrace + kinds[i].option))
			continue;
		spe->wanted_events |= BIT(kinds[i].bit);
		spe->of_kind[i] = trace_event(setup, traced, kinds[i].name, 0, 1, fields);
		if (!spe->of_kind[i])
			return false;
	}
	if (itrace->memory)
		spe->memory = trace_event(setup, traced, "memory", 0, 1, fields);
	if (itrace->instructions)
		spe->instructions = trace_event(setup, traced, "instructions",
						HARDWARE_INSTRUCTIONS, MAX(itrace->period, 1),
						fields);
	return (spe->memory || !itrace->memory) && (spe->instructions || !itrace->instructions);
}

static void close_spe(void *state)
{
	free(((struct spe *)state)->streams);
	free(state);
}

static void *open_spe(const struct trace_setup *setup, size_t *nr_streams, struct pp_error *error)
{
	const struct aux *aux = setup->aux;
	size_t type_at = aux->info.count >= SPE_HEADER_WORDS ? 2 : 0;
	const struct event *traced =
		traced_event(setup, aux->info.count ? aux->info.at[type_at] : 0);
	struct spe *spe = calloc(1, sizeof(*spe));

	if (spe) {
		spe->setup = setup;
		spe->timeless = setup->itrace->timeless || !event_samples(traced, SAMPLE_TIME);
		spe->streams = aligned_alloc(64, (aux->queues.count + 1) * sizeof(*spe->streams));
	}
	if (!spe || !spe->streams || !add_events(spe, traced)) {
		if (spe)
			close_spe(spe);
		(void)fail_memory(error);
		return NULL;
	}
	*nr_streams = aux->queues.count;
	for (size_t i = 0; i < aux->queues.count; i++) {
		const struct aux_queue *queue = &aux->queues.at[i];

		spe->streams[i] = (struct spe_stream){ queue, sources_for(setup, queue->cpu),
						       .last.cpu = queue->cpu };
	}
	return spe;
}

static void find_thread(const struct spe *spe, struct spe_stream *s, const struct spe_record *r)
{
	u64 time = s->last.time && spe->setup->aux->clock.known ? s->last.time : AT_THE_END;
	const struct moment *thread = s->last.thread;
	s32 tid = s->queue->tid;

	/* Under a kernel at EL2, the first context is a guest's. */
	if (r->has & SPE_HAS_CONTEXT << 1) {
		tid = (s32)r->contexts[1];
	} else if (r->has & SPE_HAS_CONTEXT) {
		tid = (s32)r->contexts[0];
	} else if (s->queue->cpu >= 0 && time != AT_THE_END) {
		if (time >= s->running_until)
			s->running = history_running(spe->setup->history, s->queue->cpu, time,
						     &s->running_until);
		tid = s->running < 0 ? tid : s->running;
	}
	if (!thread || thread->tid != tid || time < thread->since || time >= thread->until)
		s->last.thread = history_thread(spe->setup->history, tid, time);
}

static u16 flags_of(const struct spe_record *r)
{
	static const u16 call_or_return[] = { 0, TRACE_CALL, TRACE_RETURN, 0 };

	if (r->class != SPE_BRANCH)
		return 0;
	return TRACE_BRANCH | (r->subclass & 1 ? TRACE_CONDITIONAL : 0) |
	       call_or_return[r->subclass >> 3 & 3];
}

static void add_as(struct trace_output *out, struct trace_sample *sample, const struct event *event)
{
	sample->event = event;
	trace_add(out, sample);
}

static void keep_record(struct trace_output *out, struct trace_sample *sample,
			const struct spe_record *r)
{
	struct trace_detail *detail = trace_allocate(out, sizeof(*detail) + sizeof(*r));

	if (detail)
		detail->decoded = (struct bytes){ memcpy(detail + 1, r, sizeof(*r)), sizeof(*r) };
	sample->detail = detail;
}

static void add_samples(const struct spe *spe, struct spe_stream *s, const struct spe_record *r,
			struct trace_output *out)
{
	struct trace_sample *sample = &s->last;

	if (r->has & SPE_HAS_TIMESTAMP && !spe->timeless)
		sample->time = aux_time(&spe->setup->aux->clock, r->timestamp);
	find_thread(spe, s, r);
	sample->ip = spe_address(r, SPE_PC);
	sample->mode = spe_exception_level(r->addresses[SPE_PC]) ? MODE_KERNEL : MODE_USER;
	sample->phys_addr = spe_address(r, SPE_PHYSICAL);
	sample->data_src = spe_data_source(r, s->sources);
	sample->weight = r->counters[SPE_TOTAL];
	sample->flags = flags_of(r);
	sample->instruction_set = ISA_A64;
	if (spe->setup->itrace->whole_records)
		keep_record(out, sample, r);
	for (size_t i = 0; r->events & spe->wanted_events && i < ARRAY_SIZE(kinds); i++) {
		sample->addr =
			spe_address(r, kinds[i].bit == SPE_MISPREDICTED ? SPE_TARGET : SPE_VIRTUAL);
		if (r->events & spe->wanted_events & BIT(kinds[i].bit))
			add_as(out, sample, spe->of_kind[i]);
	}
	sample->addr = spe_address(r, SPE_VIRTUAL);
	if (spe->memory && r->class == SPE_MEMORY)
		add_as(out, sample, spe->memory);
	if (spe->instructions && ++s->since_sample >= spe->instructions->attr.sample_period) {
		s->since_sample = 0;
		add_as(out, sample, spe->instructions);
	}
}

static void note(const struct spe *spe, struct spe_stream *s, struct trace_output *out,
		 enum trace_error code, u64 file_offset, const char *what)
{
	if (!s->last.thread)
		find_thread(spe, s, &(struct spe_record){ 0 });
	trace_problem(out, &s->last, code, file_offset, what);
}

/* What the kernel said about the runs that end in this buffer. */
static void note_losses(const struct spe *spe, struct spe_stream *s,
			const struct aux_buffer *buffer, struct trace_output *out)
{
	const struct aux *aux = spe->setup->aux;
	bool is_last = s->buffer + 1 == s->queue->buffers.count;

	for (; s->next_run < aux->runs.count; s->next_run++) {
		const struct aux_run *run = &aux->runs.at[s->next_run];
		u64 end = run->offset + run->size - MIN(buffer->offset, run->offset + run->size);
		u64 file_offset = buffer->file_offset + MIN(end, buffer->size);

		if (!(run->flags & (AUX_TRUNCATED | AUX_PARTIAL | AUX_COLLISION)) ||
		    aux_queue_of(aux, run) != s->queue)
			continue;
		if (end > buffer->size && !is_last)
			return;
		out->health->collisions += !!(run->flags & AUX_COLLISION);
		out->health->truncated += !!(run->flags & (AUX_TRUNCATED | AUX_PARTIAL));
		note(spe, s, out, TRACE_ERROR_LOST, file_offset,
		     run->flags & AUX_COLLISION ? "samples collided, and some were dropped" :
						  "the buffer was full, and records were lost");
	}
}

/* Gives how many of the bytes it is done with. */
static size_t parse(const struct spe *spe, struct spe_stream *s, struct bytes bytes, bool is_end,
		    struct trace_output *out)
{
	const struct aux_buffer *buffer = &s->queue->buffers.at[s->buffer];
	struct spe_parser p = { bytes, buffer->offset + s->done, .lost = s->lost };
	u64 whole = 0;

	while (p.bytes.size) {
		struct spe_record record;
		enum spe_outcome outcome = spe_record_read(&p, &record);

		if (outcome == SPE_WHOLE) {
			add_samples(spe, s, &record, out);
			whole++;
		} else if (outcome == SPE_CUT && !is_end && p.bytes.size < bytes.size) {
			break;
		} else if (outcome != SPE_NOTHING) {
			out->health->damaged++;
			note(spe, s, out, TRACE_ERROR_BAD_PACKET,
			     buffer->file_offset + p.start - buffer->offset,
			     outcome == SPE_CUT ? "an SPE record is cut short" :
						  "an SPE record is damaged");
			p.bytes.size = outcome == SPE_CUT ? 0 : p.bytes.size;
		}
	}
	s->lost = p.lost && !is_end;
	out->health->decoded += whole;
	out->health->unknown_packets += p.unknown_packets;
	return bytes.size - p.bytes.size;
}

static int decode(void *state, size_t index, struct trace_output *out, struct pp_error *error)
{
	const struct spe *spe = state;
	struct spe_stream *s = &spe->streams[index];
	const struct aux_buffer *buffer = &s->queue->buffers.at[s->buffer];
	u64 left = aux_own_size(s->queue, buffer) - s->done;
	u8 window[WINDOW];
	size_t size = (size_t)MIN(left, sizeof(window));

	out->health->cpu = s->queue->cpu;
	out->health->tid = s->queue->tid;
	if (aux_read(spe->setup->aux, buffer->file_offset + s->done, window, size, error) < 0)
		return -1;
	size = parse(spe, s, (struct bytes){ window, size }, size == left, out);
	out->health->bytes += size;
	s->done += size;
	if (size < left)
		return 1;
	note_losses(spe, s, buffer, out);
	s->done = 0;
	return ++s->buffer < s->queue->buffers.count;
}

static void dump(void *state, const struct record *record, u64 file_offset, struct text *out)
{
	const struct numbers *info = &record->auxtrace_info.data;

	(void)state, (void)file_offset;
	if (record->type == RECORD_AUXTRACE) {
		spe_dump(out, record->payload, record->auxtrace.offset);
		return;
	}
	if (info->count < SPE_HEADER_WORDS) {
		text_printf(out, "  PMU Type           %" PRIu64 "\n",
			    info->count ? info->at[0] : 0);
		return;
	}
	text_printf(out, "  Header version     :%" PRIu64 "\n  PMU type v2        :%" PRIu64 "\n",
		    info->at[0], info->at[2]);
	for (u64 at = MIN(info->at[1], info->count); at + SPE_CPU_WORDS < info->count;
	     at += SPE_CPU_WORDS + MIN(info->at[at + 2], info->count))
		text_printf(out,
			    "    CPU #            :%" PRIu64 "\n    MIDR             :%#" PRIx64
			    "\n",
			    info->at[at + 1], info->at[at + SPE_CPU_WORDS]);
}

const struct trace_decoder arm_spe_decoder = { AUX_ARM_SPE, "Arm SPE", "records", open_spe,
					       close_spe,   decode,    dump };
