// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/etm.h"

#include "cs-etm/encoder.h"
#include "cs-etm/frame.h"
#include "cs-etm/metadata.h"
#include "synth/a64.h"
#include "synth/aux_area.h"

enum { SLICES_PER_RUN = 3, RUNS_PER_BUFFER = 2, LOST_INSTRUCTIONS = 40, NOISE_BYTES = 48 };
enum { GUEST_CONTEXT_ID = 7, SLOW_TICK_LENGTH = 20, RESERVED_HEADER = 0x08 };
enum { FIRST_TRACE_ID = 0x10, FIRST_SINK_ID = 0xa0 };
enum { HEADER_WITH_ID_RECORDS = 2 }; /* a version */
#define KERNEL_SHIFT UINT64_C(0xffff800010000000)
#define CLOCK_ZERO_POINT UINT64_C(1000000)
#define NEOVERSE_N1 0x414fd0c1

struct unit {
	struct etm_encoder encoder;
	u8 id;
	bool on; /* it has not stopped since its last instruction */
};

struct sink {
	struct aux_area area;
	struct formatter formatter;
};

struct tracer {
	const struct etm_options *options;
	struct synth_output out;
	struct execution execution;
	struct unit *units;
	struct sink *sinks;
	size_t nr_sinks;
	u64 shift, random, slices, latest;

	const struct slice *slice;
	struct unit *unit;
	bool silent; /* this slice will be overwritten, and is not in the truth */
	u64 range_start, range_count;
};

static u64 tick_length(const struct tracer *t)
{
	return t->options->clock == CLOCK_SLOW ? SLOW_TICK_LENGTH : 1;
}

static u64 counter_at(const struct tracer *t, u64 cycle)
{
	if (t->options->clock == CLOCK_ZERO)
		return 0;
	return (SYNTH_START - CLOCK_ZERO_POINT + cycle) / tick_length(t);
}

static void end_range(struct tracer *t, const char *how)
{
	if (t->range_count && !t->silent)
		synth_truth(&t->out, "range %" PRIx64 " %" PRIu64 " %s\n", t->range_start,
			    t->range_count, how);
	t->range_count = 0;
}

static void stop(struct tracer *t, struct unit *unit)
{
	if (unit->on && !t->silent)
		synth_truth(&t->out, "stop %" PRIu64 "\n",
			    t->options->schedule.cpus.at[unit - t->units]);
	unit->on = false;
}

static void begin(struct tracer *t, u64 address, u64 cycle, bool synchronise)
{
	const struct etm_options *o = t->options;
	struct etm_encoder *e = &t->unit->encoder;
	u32 tid = (u32)t->slice->id.tid;
	bool at_el2 = o->thread_id == ID_IN_VMID || o->thread_id == ID_IN_BOTH;
	/* Under a kernel at EL2 the context id is a guest's, and must not be believed. */
	const struct etm_context context = {
		.level = o->kernel ? 1 + at_el2 : 0,
		.has_context_id = o->thread_id == ID_IN_CONTEXT || o->thread_id == ID_IN_BOTH,
		.has_vmid = at_el2,
		.context_id = at_el2 ? GUEST_CONTEXT_ID : tid,
		.vmid = tid,
	};

	if (!t->unit->on && synchronise)
		etm_synchronise(e);
	if (!t->unit->on)
		etm_trace_on(e);
	etm_context_address(e, &context, address);
	if (!t->unit->on && o->clock != CLOCK_NONE)
		etm_timestamp(e, counter_at(t, cycle));
	t->unit->on = true;
}

/* A branch and the next instruction tell whether it was taken, unless a signal came between. */
static bool add_branch(struct tracer *t, u32 opcode, u64 pc, u64 next)
{
	static const char *const names[] = {
		[A64_JUMP] = "jmp",	     [A64_CONDITIONAL] = "jcc",	   [A64_CALL] = "call",
		[A64_INDIRECT_JUMP] = "jmp", [A64_INDIRECT_CALL] = "call", [A64_RETURN] = "return",
	};
	struct etm_encoder *e = &t->unit->encoder;
	enum a64_kind kind = a64_kind(opcode);
	bool indirect = a64_is_indirect(kind);
	bool taken = kind != A64_CONDITIONAL || next != pc + A64_SIZE;

	etm_atom(e, taken);
	if (kind == A64_CALL || kind == A64_INDIRECT_CALL)
		etm_link(e, pc + A64_SIZE);
	if (!taken)
		return true;
	end_range(t, names[kind]);
	if (indirect && next)
		etm_target(e, next, kind == A64_RETURN);
	return indirect ? next : next == a64_target(opcode, pc);
}

/* Whether the trace goes on to @next, which is 0 after a thread's last instruction. */
static bool add_instruction(struct tracer *t, const struct log_entry *entry, u64 next, bool is_last)
{
	struct etm_encoder *e = &t->unit->encoder;
	enum a64_kind kind = a64_kind(entry->opcode);
	u64 pc = entry->address + t->shift;

	if (!t->range_count++)
		t->range_start = pc;
	if (a64_is_branch(kind))
		return add_branch(t, entry->opcode, pc, next);
	if (kind == A64_ISB)
		etm_atom(e, true);
	if (kind != A64_SVC && next == pc + A64_SIZE && !is_last)
		return true;
	etm_exception(e, kind == A64_SVC ? ETM_CALL_EXCEPTION : ETM_IRQ_EXCEPTION, pc + A64_SIZE);
	end_range(t, kind == A64_SVC ? "syscall" : "interrupt");
	return is_last && t->options->traced_switches;
}

static bool is_turn(const struct tracer *t, u64 every)
{
	return every && t->slices % every == every - 1;
}

/* The noise begins with a header that no packet has, so that it cannot pass for trace. */
static void add_loss(struct tracer *t)
{
	struct etm_encoder *e = &t->unit->encoder;

	stop(t, t->unit);
	if (is_turn(t, t->options->overflow)) {
		etm_overflow(e);
		return;
	}
	etm_flush(e);
	text_putc(&e->out, RESERVED_HEADER);
	for (int i = 0; i < NOISE_BYTES; i++)
		text_putc(&e->out, (char)(1 + synth_random(&t->random, UINT8_MAX)));
}

static void trace_slice(struct tracer *t, const struct slice *slice)
{
	bool loses = is_turn(t, t->options->overflow) || is_turn(t, t->options->noise);
	bool synchronise = true, flows = false;

	if (!t->silent)
		synth_truth(&t->out, "run %d %d\n", slice->id.cpu, slice->id.tid);
	for (const struct log_entry *entry = slice->first; entry < slice->end; entry++) {
		u64 next = entry + 1 < slice->last_of_thread ? entry[1].address + t->shift : 0;

		if (!flows)
			begin(t, entry->address + t->shift,
			      slice->start + (u64)(entry - slice->first), synchronise);
		flows = add_instruction(t, entry, next, entry + 1 == slice->end);
		synchronise = false;
		if (!flows) {
			stop(t, t->unit);
		} else if (loses && !t->range_count && entry - slice->first > slice->end - entry &&
			   slice->end - entry > LOST_INSTRUCTIONS + 1) {
			add_loss(t);
			entry += LOST_INSTRUCTIONS;
			loses = flows = false;
			synchronise = true;
		}
	}
	etm_flush(&t->unit->encoder);
}

static void collect(struct tracer *t, struct sink *sink, struct unit *unit)
{
	struct text *bytes = &unit->encoder.out;

	(void)must(!bytes->failed);
	if (t->options->raw)
		text_add(&sink->area.bytes, bytes->data, bytes->size);
	else
		formatter_add(&sink->formatter, unit->id, text_bytes(bytes));
	bytes->size = 0;
	if (!t->options->shared_sink)
		formatter_flush(&sink->formatter, &sink->area.bytes);
}

static void end_run(struct tracer *t, struct sink *sink, struct unit *unit)
{
	const struct etm_options *o = t->options;
	struct aux_area *area = &sink->area;
	u64 flags = o->raw ? AUX_UNFORMATTED : 0;

	formatter_flush(&sink->formatter, &area->bytes);
	if (area->offset + area->bytes.size == area->run_start)
		return;
	if (o->cut) {
		static const u8 start_of_address[] = { HEADER_ADDRESS_64, 0x12, 0x34 };

		text_add(&unit->encoder.out, start_of_address, sizeof(start_of_address));
		collect(t, sink, unit);
		formatter_flush(&sink->formatter, &area->bytes);
	}
	/* A frame of nothing but the id 0, as a formatter writes when it is flushed. */
	if (!o->raw && !o->no_padding)
		text_add(&area->bytes, (const u8[FRAME_SIZE]){ 1 }, FRAME_SIZE);
	if (o->snapshot)
		flags |= AUX_OVERWRITE;
	area_end_run(&t->out, area, t->latest, flags);
}

static void end_runs(struct tracer *t, bool copy_out)
{
	const struct etm_options *o = t->options;

	for (size_t i = 0; i < o->schedule.cpus.count; i++)
		stop(t, &t->units[i]);
	for (size_t i = 0; i < t->nr_sinks; i++) {
		end_run(t, &t->sinks[i], o->per_thread ? t->unit : &t->units[i]);
		if (copy_out)
			area_copy_out(&t->out, &t->sinks[i].area, (u32)i, o->per_thread);
	}
	if (copy_out)
		synth_add(&t->out, &(struct record){ .type = RECORD_FINISHED_ROUND });
}

/* The buffer has wrapped, and keeps only the last frame of what it holds. */
static void overwrite(struct aux_area *area)
{
	size_t lost = area->bytes.size - MIN(area->bytes.size, FRAME_SIZE);

	memmove(area->bytes.data, area->bytes.data + lost, area->bytes.size - lost);
	area->bytes.size -= lost;
	area->offset += lost;
}

static void add_slice(struct tracer *t, const struct slice *slice)
{
	const struct etm_options *o = t->options;
	struct sink *sink = &t->sinks[o->per_thread ? slice->thread : slice->cpu];
	struct sample_id id = slice->id;
	bool ends_run = ++t->slices % SLICES_PER_RUN == 0;

	id.time = SYNTH_START + slice->start;
	t->latest = MAX(t->latest, id.time + (u64)(slice->end - slice->first));
	t->slice = slice;
	t->unit = &t->units[slice->cpu];
	t->silent = o->snapshot && !sink->area.started;
	area_enter(&t->out, &sink->area, id);
	trace_slice(t, slice);
	/* What a shared sink holds goes to the buffer of the CPU that stops it. */
	for (size_t i = 0; o->shared_sink && i < t->nr_sinks; i++) {
		struct formatter held = t->sinks[i].formatter;

		if (held.bytes.size) {
			t->sinks[i].formatter = sink->formatter;
			sink->formatter = held;
		}
	}
	collect(t, sink, t->unit);
	if (t->silent)
		overwrite(&sink->area);
	t->silent = false;
	if (!o->snapshot && (ends_run || o->per_thread))
		end_runs(t, t->slices % (SLICES_PER_RUN * RUNS_PER_BUFFER) == 0);
}

/* With ids by sink, each CPU has a sink of its own, and they all have the same id. */
static void add_hardware_id(struct tracer *t, size_t index)
{
	const struct etm_options *o = t->options;
	struct sample_id id = {
		.pid = SYNTH_PID,
		.tid = SYNTH_PID,
		.time = SYNTH_START - 10,
		.cpu = (s32)o->schedule.cpus.at[index],
	};
	struct record r =
		synth_record(RECORD_AUX_OUTPUT_HW_ID, 0, t->out.header.events.all.at[0], id);

	t->units[index].id = (u8)(o->sink_ids ? 1 : 1 + index);
	r.hw_id = t->units[index].id;
	if (o->sink_ids)
		r.hw_id |= BIT(HW_ID_MINOR_VERSION) | (FIRST_SINK_ID + index) << HW_ID_SINK;
	if (!o->lose_id || index + 1 < o->schedule.cpus.count)
		synth_add(&t->out, &r);
}

static void add_metadata(struct tracer *t, u64 config)
{
	const struct etm_options *o = t->options;
	size_t count = o->schedule.cpus.count, known = ETE_DEVARCH + o->raw;
	struct record r = { .type = RECORD_AUXTRACE_INFO };
	ARRAY(u64) words = { 0 };

	append(&words, o->header_version);
	append(&words, (u64)SYNTH_PMU << 32 | count);
	append(&words, o->snapshot);
	for (size_t i = 0; i < count; i++) {
		/* An ETM 4.4 with 32-bit ids, a return stack and no speculation. */
		u64 parameters[] = {
			[ETM_CONFIG] = config,	  [ETM_TRACE_ID] = FIRST_TRACE_ID + 2 * i,
			[ETM4_IDR0] = 0x28000ea1, [ETM4_IDR1] = o->raw ? 0x4100fff0 : 0x4100f443,
			[ETM4_IDR2] = 0x20001088, [ETM4_IDR8] = 0,
			[ETM4_AUTHSTATUS] = 0xcc, [ETE_DEVARCH] = 0x47705a13,
		};

		t->units[i].id = (u8)parameters[ETM_TRACE_ID];
		t->units[i].encoder.uses_return_stack = o->return_stack;
		append(&words, o->raw ? ETE_MAGIC : ETM4_MAGIC);
		append(&words, o->schedule.cpus.at[i]);
		if (o->header_version)
			append(&words, known + (o->header_version == HEADER_WITH_ID_RECORDS));
		for (size_t p = 0; p < known; p++)
			append(&words, parameters[p]);
		/* TS_SOURCE: the counter is the one that TIME_CONV is about. */
		if (o->header_version == HEADER_WITH_ID_RECORDS)
			append(&words, 1);
	}
	r.auxtrace_info.type = AUX_CS_ETM;
	r.auxtrace_info.data = (struct numbers){ .at = words.at, .count = words.count };
	synth_add(&t->out, &r);
	array_free(&words);
	for (size_t i = 0; o->header_version == HEADER_WITH_ID_RECORDS && i < count; i++)
		add_hardware_id(t, i);
}

/* The program stands in for a vmlinux that was moved at boot. Its entry point is _start. */
static void map_as_kernel(struct tracer *t)
{
	struct record r = synth_record(RECORD_MMAP, MODE_KERNEL, t->out.tracking,
				       (struct sample_id){ .pid = -1 });
	const struct segment *text = t->out.binary.segments.at;

	t->shift = KERNEL_SHIFT;
	r.mmap = (struct mmap_record){
		.pid = -1,
		.tid = 0,
		.start = text->address + t->shift,
		.length = text->size,
		.file_offset = t->execution.threads.at[0].next->address + t->shift,
		.path = "[kernel.kallsyms]_start",
	};
	synth_keep(&t->out, &t->out.binary, "[kernel.kallsyms]", MODE_KERNEL);
	synth_add(&t->out, &r);
}

static bool start(struct tracer *t)
{
	/* Each setting is made twice: in the unit's TRCCONFIGR, and in the event's config. */
	static const u64 unit_bits[] = {
		[ID_IN_CONTEXT] = ETM4_CONTEXT_ID,
		[ID_IN_VMID] = ETM4_VMID | ETM4_VMID_IS_THREAD,
		[ID_IN_BOTH] = ETM4_CONTEXT_ID | ETM4_VMID | ETM4_VMID_IS_THREAD,
		[ID_NOT_TRACED] = 0,
	};
	static const u64 event_bits[] = {
		[ID_IN_CONTEXT] = ETM_OPTION_CONTEXT_ID,
		[ID_IN_VMID] = ETM_OPTION_VMID,
		[ID_IN_BOTH] = ETM_OPTION_CONTEXT_ID | ETM_OPTION_VMID,
		[ID_NOT_TRACED] = 0,
	};
	enum { ALWAYS_SET = 1 };
	const struct etm_options *o = t->options;
	u64 unit_config = ALWAYS_SET | unit_bits[o->thread_id];
	struct attr attr = {
		.config = event_bits[o->thread_id],
		.sample_period = 1,
		.sample_type = SAMPLE_CPU,
	};

	if (o->clock != CLOCK_NONE) {
		unit_config |= ETM4_TIMESTAMPS;
		attr.config |= ETM_OPTION_TIMESTAMPS;
		attr.sample_type |= SAMPLE_TIME;
	}
	if (o->return_stack) {
		unit_config |= ETM4_RETURN_STACK;
		attr.config |= ETM_OPTION_RETURN_STACK;
	}
	attr.flags = o->kernel ? 0 : ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_HV;
	add_trace_events(&t->out, o->kernel ? "cs_etm//" : "cs_etm//u", attr, &o->schedule,
			 NEOVERSE_N1);
	if (!synth_start(&t->out, "aarch64", (struct writer_options){ 0 },
			 "the CPUs, the schedule, times, ids, and any loss or noise"))
		return false;
	t->nr_sinks = o->per_thread ? t->execution.threads.count : o->schedule.cpus.count;
	t->sinks = must(arena_array(&t->out.arena, t->nr_sinks, sizeof(*t->sinks)));
	t->units = must(arena_array(&t->out.arena, o->schedule.cpus.count, sizeof(*t->units)));
	add_clock(&t->out, tick_length(t), CLOCK_ZERO_POINT);
	add_metadata(t, unit_config);
	execution_describe(&t->execution, !o->kernel);
	if (o->kernel)
		map_as_kernel(t);
	if (!o->per_thread && o->clock >= CLOCK_ZERO)
		synth_truth(&t->out, "order by-cpu\n");
	return true;
}

static const char *contradiction(const struct etm_options *o)
{
	if (o->thread_id == ID_NOT_TRACED && !o->per_thread)
		return "--thread-id none needs --per-thread";
	if (o->shared_sink && (o->raw || o->per_thread || o->sink_ids || o->snapshot || o->lose_id))
		return "--shared-sink goes with none of --raw, --per-thread, --sink-ids, --lose-id and --snapshot";
	if (o->per_thread && (o->snapshot || o->traced_switches))
		return "--per-thread goes with neither --snapshot nor --traced-switches";
	if (o->snapshot && o->traced_switches)
		return "--snapshot does not go with --traced-switches";
	if ((o->sink_ids || o->lose_id) && o->header_version != HEADER_WITH_ID_RECORDS)
		return "--sink-ids and --lose-id need --header-version 2";
	return o->raw && !o->header_version ? "--header-version 0 is older than --raw" : NULL;
}

int synth_etm(const struct synth_options *common, const struct etm_options *options,
	      struct pp_error *error)
{
	struct tracer t = { .options = options, .random = options->schedule.seed };
	struct slice slice;

	if (contradiction(options))
		return fail(error, "%s", contradiction(options));
	if (synth_prepare(&t.out, common) &&
	    execution_run(&t.execution, &t.out, &options->schedule, false) && start(&t)) {
		while (!synth_failed(&t.out) && execution_next_slice(&t.execution, &slice))
			add_slice(&t, &slice);
		end_runs(&t, true);
	}
	for (size_t i = 0; t.units && i < options->schedule.cpus.count; i++)
		text_free(&t.units[i].encoder.out);
	for (size_t i = 0; i < t.nr_sinks; i++) {
		text_free(&t.sinks[i].area.bytes);
		formatter_free(&t.sinks[i].formatter);
	}
	execution_free(&t.execution);
	return synth_finish(&t.out, error);
}
