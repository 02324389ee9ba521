// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/decoder.h"

#include "arm-spe/branch.h"
#include "arm-spe/describe.h"

enum { WINDOW = 64 << 10, CACHE_LINE = 64 };

/* A record is an operation of any class. */
enum { ANY_CLASS = NR_SPE_CLASSES };

#define OPTION(name) offsetof(struct itrace, name)
#define BY_EVENT(bit) .events = BIT(bit), .class = ANY_CLASS, .address = SPE_VIRTUAL

/* The kinds of sample that a record can give, in perf's order. Instruction samples come last. */
static const struct kind {
	const char *name;
	size_t option; /* of the flag that asks for it */
	u64 events; /* that the record must have */
	u8 class; /* likewise */
	u8 address; /* which of the record's is the sample's addr */
} kinds[] = {
	{ .name = "l1d-miss", .option = OPTION(first_level_cache), BY_EVENT(SPE_L1_MISS) },
	{ .name = "l1d-access", .option = OPTION(first_level_cache), BY_EVENT(SPE_L1_ACCESS) },
	{ .name = "llc-miss", .option = OPTION(last_level_cache), BY_EVENT(SPE_LLC_MISS) },
	{ .name = "llc-access", .option = OPTION(last_level_cache), BY_EVENT(SPE_LLC_ACCESS) },
	{ .name = "tlb-miss", .option = OPTION(tlb), BY_EVENT(SPE_TLB_MISS) },
	{ .name = "tlb-access", .option = OPTION(tlb), BY_EVENT(SPE_TLB_ACCESS) },
	{ .name = "branch",
	  .option = OPTION(branches),
	  .class = SPE_BRANCH,
	  .address = SPE_TARGET },
	{ .name = "remote-access", .option = OPTION(remote_access), BY_EVENT(SPE_REMOTE) },
	{ .name = "memory", .option = OPTION(memory), .class = SPE_MEMORY, .address = SPE_VIRTUAL },
};

static const struct kind instruction_kind = { .name = "instructions", .address = SPE_VIRTUAL };

struct spe_stream {
	const struct aux_queue *queue;
	struct spe_core_traits core;
	size_t buffer, next_run;
	u64 done; /* of the buffer: what has been parsed */
	bool lost; /* as in struct spe_parser */
	u64 since_sample; /* records since the last instruction sample */
	s32 running; /* the thread that the switch records put on the CPU */
	u64 running_until;
	struct trace_sample last; /* its time, CPU, thread and ip */
} __attribute__((aligned(CACHE_LINE)));

struct wanted_kind {
	const struct kind *kind;
	const struct event *event;
};

struct spe {
	const struct trace_setup *setup;
	struct wanted_kind wanted[ARRAY_SIZE(kinds)];
	size_t nr_wanted;
	struct wanted_kind instructions; /* its event may be NULL */
	bool timeless;
	struct spe_stream *streams;
};

static bool add_events(struct spe *spe, const struct event *traced)
{
	const struct trace_setup *setup = spe->setup;
	const struct itrace *itrace = setup->itrace;
	u64 fields = SAMPLE_ADDR | SAMPLE_DATA_SRC | SAMPLE_WEIGHT;
	u64 stack = itrace->last_branches ? SAMPLE_BRANCH_STACK : 0;

	if (!spe->timeless)
		fields |= SAMPLE_TIME;
	/* A perf that forgot the sample's bit has still recorded the addresses. */
	if (event_samples(traced, SAMPLE_PHYS_ADDR) || traced->attr.config & SPE_PHYSICAL_ADDRESSES)
		fields |= SAMPLE_PHYS_ADDR;
	for (const struct kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		u64 its_fields = kind->class == SPE_BRANCH ? fields | stack : fields;
		const struct event *event;

		if (!*(const bool *)((const char *)itrace + kind->option))
			continue;
		event = trace_event(setup, traced, kind->name, 0, 1, its_fields);
		if (!event)
			return false;
		spe->wanted[spe->nr_wanted++] =
			(struct wanted_kind){ .kind = kind, .event = event };
	}
	/* Records are few, so unlike a CoreSight trace's they are instructions in "script" too. */
	if (!itrace->instructions && !itrace->is_default)
		return true;
	spe->instructions.kind = &instruction_kind;
	spe->instructions.event = trace_event(setup, traced, instruction_kind.name,
					      HARDWARE_INSTRUCTIONS, MAX(itrace->period, 1),
					      fields | stack);
	return spe->instructions.event;
}

static void close_spe(void *state)
{
	free(((struct spe *)state)->streams);
	free(state);
}

static void *open_spe(const struct trace_setup *setup, size_t *nr_streams, struct pp_error *error)
{
	const struct aux *aux = setup->aux;
	const struct event *traced = traced_event(setup, spe_pmu_type(&aux->info));
	struct spe *spe = calloc(1, sizeof(*spe));

	if (spe) {
		spe->setup = setup;
		spe->timeless = setup->itrace->timeless || !event_samples(traced, SAMPLE_TIME);
		spe->streams =
			aligned_alloc(CACHE_LINE, (aux->queues.count + 1) * sizeof(*spe->streams));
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

		spe->streams[i] = (struct spe_stream){
			.queue = queue,
			.core = spe_core_of(&aux->info, setup->header->features.cpu_id, queue->cpu),
			.last.cpu = queue->cpu,
		};
	}
	return spe;
}

static void find_thread(const struct spe *spe, struct spe_stream *s, const struct spe_record *r)
{
	u64 time = s->last.time && spe->setup->aux->clock.known ? s->last.time : AT_THE_END;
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
	if (!moment_is(s->last.thread, tid, time))
		s->last.thread = history_thread(spe->setup->history, tid, time);
}

/* NULL if neither the whole record nor its branches are wanted, or memory has run out. */
static const struct trace_detail *detail_of(const struct itrace *itrace, const struct spe_record *r,
					    struct trace_output *out)
{
	struct {
		struct trace_detail detail;
		struct spe_record record;
		struct branch branches[SPE_MOST_BRANCHES];
	} * kept;
	size_t nr_branches;

	if (!itrace->whole_records && !itrace->last_branches)
		return NULL;
	kept = trace_allocate(out, sizeof(*kept));
	if (!kept)
		return NULL;
	kept->record = *r;
	nr_branches = spe_branch_stack(r, kept->branches);
	kept->detail = (struct trace_detail){
		.branches = kept->branches,
		.nr_branches = (u32)MIN(nr_branches, itrace->last_branches),
		.decoded = { .data = (const u8 *)&kept->record, .size = sizeof(*r) },
	};
	return &kept->detail;
}

/* "c" and "r" narrow the branch samples to the calls and the returns. */
static bool is_of_kind(const struct spe_record *r, const struct kind *kind,
		       const struct itrace *itrace)
{
	if (kind->class == ANY_CLASS)
		return r->events & kind->events;
	return r->class == kind->class &&
	       (kind->class != SPE_BRANCH || spe_branch_flags(r) & trace_wanted_flags(itrace));
}

/* Each sample is made where it stays: copying one that was just written stalls the processor. */
static void add_sample(const struct spe_stream *s, const struct spe_record *r,
		       const struct wanted_kind *wanted, const struct trace_detail *detail,
		       struct trace_output *out)
{
	struct trace_sample *sample = trace_extend(out, s->last.thread);
	bool in_kernel = spe_exception_level(r->addresses[SPE_PC]);

	if (!sample)
		return;
	*sample = (struct trace_sample){
		.time = s->last.time,
		.ip = s->last.ip,
		.addr = spe_address(r, wanted->kind->address),
		.phys_addr = spe_address(r, SPE_PHYSICAL),
		.event = wanted->event,
		.thread = s->last.thread,
		.detail = detail,
		.cpu = s->last.cpu,
		.weight = r->counters[SPE_TOTAL],
		.mode = in_kernel ? MODE_KERNEL : MODE_USER,
		.instruction_set = ISA_A64,
	};
	if (r->class == SPE_MEMORY)
		sample->data_src = spe_data_source(r, &s->core);
	else if (r->class == SPE_BRANCH)
		sample->flags = spe_branch_flags(r);
}

static void add_samples(const struct spe *spe, struct spe_stream *s, const struct spe_record *r,
			struct trace_output *out)
{
	const struct itrace *itrace = spe->setup->itrace;
	const struct trace_detail *detail = detail_of(itrace, r, out);
	const struct event *instructions = spe->instructions.event;

	if (r->has & SPE_HAS_TIMESTAMP && !spe->timeless)
		s->last.time = aux_time(&spe->setup->aux->clock, r->timestamp);
	s->last.ip = spe_address(r, SPE_PC);
	find_thread(spe, s, r);
	for (const struct wanted_kind *w = spe->wanted; w < spe->wanted + spe->nr_wanted; w++)
		if (is_of_kind(r, w->kind, itrace))
			add_sample(s, r, w, detail, out);
	if (instructions && ++s->since_sample >= instructions->attr.sample_period) {
		s->since_sample = 0;
		add_sample(s, r, &spe->instructions, detail, out);
	}
}

static void note(const struct spe *spe, struct spe_stream *s, struct trace_output *out,
		 enum trace_error code, u64 file_offset, const char *what)
{
	if (!s->last.thread)
		find_thread(spe, s, &(struct spe_record){ 0 });
	trace_problem(out, &s->last, code, file_offset, what);
}

static void note_losses_of(const struct spe *spe, struct spe_stream *s, const struct aux_run *run,
			   u64 file_offset, struct trace_output *out)
{
	u64 missing = aux_missing(s->queue, run);

	if (missing) {
		find_thread(spe, s, &(struct spe_record){ 0 });
		trace_missing(out, &s->last, run->file_offset, missing);
	}
	if (run->flags & (AUX_TRUNCATED | AUX_PARTIAL))
		out->health->truncated++;
	if (run->flags & AUX_COLLISION) {
		out->health->collisions++;
		note(spe, s, out, TRACE_ERROR_LOST, file_offset,
		     "samples collided, and some were dropped");
	} else if (run->flags & (AUX_TRUNCATED | AUX_PARTIAL)) {
		note(spe, s, out, TRACE_ERROR_LOST, file_offset,
		     "the buffer was full, and records were lost");
	}
}

/* Of the runs that end in @buffer, or of all that are left if it is the last. It may be NULL. */
static void note_losses(const struct spe *spe, struct spe_stream *s,
			const struct aux_buffer *buffer, struct trace_output *out)
{
	const struct aux *aux = spe->setup->aux;
	bool is_last = s->buffer + 1 >= s->queue->buffers.count;

	for (; s->next_run < aux->runs.count; s->next_run++) {
		const struct aux_run *run = &aux->runs.at[s->next_run];
		u64 end = run->offset + run->size, file_offset = run->file_offset;

		if (aux_queue_of(aux, run) != s->queue)
			continue;
		if (buffer) {
			end -= MIN(buffer->offset, end);
			if (end > buffer->size && !is_last)
				return;
			file_offset = buffer->file_offset + MIN(end, buffer->size);
		}
		note_losses_of(spe, s, run, file_offset, out);
	}
}

/* Gives how many of the bytes it is done with. */
static size_t parse(const struct spe *spe, struct spe_stream *s, struct bytes bytes, bool is_end,
		    struct trace_output *out)
{
	const struct aux_buffer *buffer = &s->queue->buffers.at[s->buffer];
	struct spe_parser p = { .bytes = bytes,
				.offset = buffer->offset + s->done,
				.lost = s->lost };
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
			const char *what = outcome == SPE_CUT ? "an SPE record is cut short" :
								"an SPE record is damaged";

			out->health->damaged++;
			note(spe, s, out, TRACE_ERROR_BAD_PACKET,
			     buffer->file_offset + p.start - buffer->offset, what);
			if (outcome == SPE_CUT)
				p.bytes.size = 0;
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
	const struct aux_buffer *buffer;
	u8 window[WINDOW];
	size_t size;
	u64 left;

	out->health->cpu = s->queue->cpu;
	out->health->tid = s->queue->tid;
	if (!s->queue->buffers.count) {
		note_losses(spe, s, NULL, out);
		return 0;
	}
	buffer = &s->queue->buffers.at[s->buffer];
	left = aux_own_size(s->queue, buffer) - s->done;
	size = (size_t)MIN(left, sizeof(window));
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
	(void)state, (void)file_offset;
	if (record->type == RECORD_AUXTRACE)
		spe_dump(out, record->payload, record->auxtrace.offset);
	else
		spe_metadata_print(out, &record->auxtrace_info.data);
}

const struct trace_decoder arm_spe_decoder = {
	.type = AUX_ARM_SPE,
	.name = "Arm SPE",
	.unit = "records",
	.open = open_spe,
	.close = close_spe,
	.decode = decode,
	.dump = dump,
};
