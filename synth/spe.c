// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/spe.h"

#include "arm-spe/decoder.h"
#include "synth/aux_area.h"
#include "synth/spe_model.h"

enum { TICK_LENGTH = 20, SLICES_PER_BUFFER = 4, NOT_THIS_CORE = 0xff };
enum { EL0, EL1, EL2, NR_LEVELS };
enum { WRONG_TID_OFFSET = 100 }; /* for switches that disagree with the records */
enum { ORDER_AREA_SHIFT = 40 }; /* without times, records are in the order of their areas */
#define CLOCK_ZERO_POINT UINT64_C(1000000)

/* The data source that each core gives for each enum spe_level, from their manuals. */
static const struct core {
	u64 midr;
	u8 sources[NR_SPE_LEVELS];
} cores[] = {
	[CORE_NEOVERSE] = { .midr = 0x414fd0c1, .sources = { 0, 8, 9, 11, 13, 14, 10, 12 } },
	[CORE_AMPERE] = { .midr = 0xc00fac40,
			  .sources = { 8, 9, 0, 3, 5, 7, NOT_THIS_CORE, NOT_THIS_CORE } },
	[CORE_UNKNOWN] = { .midr = 0x000f1230, .sources = { 8, 8, 8, 8, 8, 8, 8, 8 } },
};

struct sampled {
	u64 order;
	struct sample_id id;
	struct spe_record record;
	u64 pc, target, address; /* without what the packets add in their top bytes */
	enum spe_level level;
	const struct core *core;
};

struct profiler {
	const struct spe_options *options;
	struct synth_output out;
	struct execution execution;
	struct spe_model *models;
	struct aux_area *areas;
	size_t nr_areas;
	ARRAY(struct sampled) samples;
	u64 random, countdown, slices, latest;
};

static const struct core *core_of(const struct profiler *p, size_t cpu)
{
	return &cores[p->options->core == CORE_MIXED ? cpu % CORE_MIXED : (size_t)p->options->core];
}

/* No two CPUs have a tick in common, so that the records have one order. */
static u64 tick_of(const struct profiler *p, const struct slice *slice, u64 cycle)
{
	return (SYNTH_START - CLOCK_ZERO_POINT) / TICK_LENGTH +
	       (slice->start + cycle) * p->options->schedule.cpus.count + slice->cpu;
}

static u64 time_of(u64 tick)
{
	return CLOCK_ZERO_POINT + tick * TICK_LENGTH;
}

/* In turn: user code with tagged data, a kernel at EL1, and one with 52 bits at EL2. */
static void move_to_level(struct sampled *s, u64 level)
{
	static const u64 bases[NR_LEVELS] = {
		[EL1] = UINT64_C(0xffff800000000000),
		[EL2] = UINT64_C(0xfff0000000000000),
	};
	enum { USER_TAG = 0x0a, KERNEL_TAG = 0xf3, PHYSICAL_TAG = 2 };
	u64 top_of_code = BIT(SPE_NOT_SECURE_SHIFT) | level << SPE_LEVEL_SHIFT;
	u64 tag = level == EL0 ? USER_TAG : KERNEL_TAG;
	u64 *addresses = s->record.addresses;

	s->pc |= bases[level];
	addresses[SPE_PC] = top_of_code | bit_field(s->pc, 0, SPE_ADDRESS_BITS);
	if (s->target)
		s->target |= bases[level];
	addresses[SPE_TARGET] = top_of_code | bit_field(s->target, 0, SPE_ADDRESS_BITS);
	if (s->address)
		s->address |= bases[level];
	addresses[SPE_VIRTUAL] = tag << SPE_TAG_SHIFT | bit_field(s->address, 0, SPE_ADDRESS_BITS);
	addresses[SPE_PHYSICAL] |= BIT(SPE_TAG_CHECKED_SHIFT) | (u64)PHYSICAL_TAG << SPE_TAG_SHIFT;
}

static void add_sample(struct profiler *p, struct aux_area *area, struct sampled *s, u64 tick)
{
	static const u8 events[] = {
		SPE_EXCEPTION,	       SPE_RETIRED,	    SPE_L1_ACCESS, SPE_L1_MISS,
		SPE_TLB_ACCESS,	       SPE_TLB_MISS,	    SPE_NOT_TAKEN, SPE_MISPREDICTED,
		SPE_LLC_ACCESS,	       SPE_LLC_MISS,	    SPE_REMOTE,	   SPE_MISALIGNED,
		SPE_PARTIAL_PREDICATE, SPE_EMPTY_PREDICATE,
	};
	const struct spe_options *o = p->options;
	struct spe_record *r = &s->record;
	size_t number = p->samples.count;

	if (s->core->sources[s->level] == NOT_THIS_CORE)
		s->level = FROM_SYSTEM_CACHE;
	r->source = s->core->sources[s->level];
	r->contexts[0] = r->contexts[1] = (u32)s->id.tid;
	r->timestamp = tick;
	if (r->class == SPE_MEMORY && !(r->subclass & SPE_IS_STORE))
		r->has |= SPE_HAS_SOURCE;
	if (!o->timeless)
		r->has |= SPE_HAS_TIMESTAMP;
	if (o->thread_id != BY_SWITCH)
		r->has |= SPE_HAS_CONTEXT << (o->thread_id == BY_CONTEXT);
	if (o->no_physical)
		r->has &= ~(SPE_HAS_ADDRESS << SPE_PHYSICAL);
	if (o->single_events)
		r->events = BIT(events[number % ARRAY_SIZE(events)]);
	if (o->all_levels)
		move_to_level(s, number % NR_LEVELS);
	s->id.time = o->no_time_conv ? tick : time_of(tick);
	s->order = o->timeless ? (u64)(area - p->areas) << ORDER_AREA_SHIFT | number : tick;
	spe_record_write(&area->bytes, r);
	text_fill(&area->bytes, 0, (long)(-area->bytes.size % RECORD_ALIGNMENT));
	append(&p->samples, *s);
}

static void add_switch(struct profiler *p, const struct aux_area *area, struct sample_id id)
{
	struct record r =
		synth_record(RECORD_SWITCH_CPU_WIDE, MISC_SWITCH_OUT, p->out.tracking, area->owner);

	r.id.time = id.time;
	r.thread.pid = id.pid;
	r.thread.tid = id.tid +
		       (p->options->thread_id == BY_CONTEXT_AGAINST_SWITCH ? WRONG_TID_OFFSET : 0);
	if (p->options->thread_id != BY_CONTEXT && !p->options->per_thread)
		synth_add(&p->out, &r);
}

static void copy_out(struct profiler *p)
{
	for (size_t i = 0; i < p->nr_areas; i++) {
		area_end_run(&p->out, &p->areas[i], p->latest, 0);
		area_copy_out(&p->out, &p->areas[i], (u32)i, p->options->per_thread);
	}
}

static void add_slice(struct profiler *p, const struct slice *slice)
{
	const struct spe_options *o = p->options;
	struct aux_area *area = &p->areas[o->per_thread ? slice->thread : slice->cpu];
	struct sample_id id = slice->id;
	u64 cycle = 0;

	id.time = time_of(tick_of(p, slice, 0)) - 1;
	area_enter(&p->out, area, id);
	add_switch(p, area, id);
	for (const struct log_entry *entry = slice->first, *next; entry < slice->end;
	     entry = next, cycle++) {
		struct operation_seen seen = { .instruction = entry };
		struct sampled s = { .id = slice->id,
				     .pc = entry->address,
				     .core = core_of(p, slice->cpu) };

		for (next = entry + 1;
		     next < slice->last_of_thread && next->kind != LOG_INSTRUCTION; next++)
			seen.access = entry + 1;
		seen.next = next < slice->last_of_thread ? next->address : 0;
		s.level = spe_model_run(&p->models[slice->cpu], &seen, &s.record);
		if (p->countdown--)
			continue;
		/* The hardware's jitter: a quarter of the period, either way. */
		p->countdown =
			o->period - 1 + synth_random(&p->random, o->period / 2 + 1) - o->period / 4;
		s.target = s.record.class == SPE_BRANCH ? seen.next : 0;
		s.address = seen.access ? seen.access->address : 0;
		add_sample(p, area, &s, tick_of(p, slice, cycle));
	}
	p->latest = MAX(p->latest, time_of(tick_of(p, slice, cycle)));
	if (++p->slices % SLICES_PER_BUFFER == 0)
		copy_out(p);
}

/* Where an operation's data came from, as far as its record can say. */
struct told_source {
	const char *level, *result, *snoop;
};

static struct told_source source_of(const struct sampled *s)
{
	static const struct told_source by_source[] = {
		[FROM_L1] = { .level = "l1", .result = "hit", .snoop = "none" },
		[FROM_L2] = { .level = "l2", .result = "hit", .snoop = "none" },
		[FROM_PEER_CORE] = { .level = "l2", .result = "hit", .snoop = "peer" },
		[FROM_SYSTEM_CACHE] = { .level = "l3", .result = "hit", .snoop = "hit" },
		[FROM_REMOTE] = { .level = "unknown", .result = "unknown", .snoop = "peer" },
		[FROM_DRAM] = { .level = "ram", .result = "hit", .snoop = "none" },
		[FROM_CLUSTER] = { .level = "l3", .result = "hit", .snoop = "peer" },
		[FROM_PEER_CLUSTER] = { .level = "l3", .result = "hit", .snoop = "peer" },
	};
	struct told_source told = { .level = "unknown", .result = "unknown", .snoop = "unknown" };
	u64 events = s->record.events;
	bool is_store = s->record.subclass & SPE_IS_STORE;

	if (s->core != &cores[CORE_UNKNOWN])
		return is_store ? told : by_source[s->level];
	/* A core that is not known has only its events to go by. */
	if (events & BIT(SPE_LLC_ACCESS)) {
		told.level = "l3";
		told.result = events & BIT(SPE_LLC_MISS) ? "miss" : "hit";
	} else {
		told.level = "l1";
		told.result = events & BIT(SPE_L1_MISS) ? "miss" : "hit";
	}
	return told;
}

static void tell_level(struct profiler *p, const struct sampled *s)
{
	const char *operation = s->record.subclass & SPE_IS_STORE ? "store" : "load";
	const char *tlb = s->record.events & BIT(SPE_TLB_MISS) ? "miss" : "hit";
	struct told_source source = source_of(s);

	synth_truth(&p->out, " source.operation=%s source.tlb=%s", operation, tlb);
	synth_truth(&p->out, " source.level=%s source.result=%s source.snoop=%s", source.level,
		    source.result, source.snoop);
}

static void tell(struct profiler *p, const struct sampled *s)
{
	static const char *const classes[] = { "other", "memory", "branch" };
	static const char *const events[] = {
		[SPE_L1_ACCESS] = "l1d-access",	    [SPE_L1_MISS] = "l1d-miss",
		[SPE_TLB_ACCESS] = "tlb-access",    [SPE_TLB_MISS] = "tlb-miss",
		[SPE_MISPREDICTED] = "branch-miss", [SPE_LLC_ACCESS] = "llc-access",
		[SPE_LLC_MISS] = "llc-miss",	    [SPE_REMOTE] = "remote-access",
	};
	const struct spe_record *r = &s->record;
	bool has_physical = r->has & SPE_HAS_ADDRESS << SPE_PHYSICAL;
	u64 physical = has_physical ? bit_field(r->addresses[SPE_PHYSICAL], 0, SPE_ADDRESS_BITS) :
				      0;
	const char *mode = (s64)s->pc < 0 ? "K" : "U";

	synth_truth(&p->out,
		    "record cpu=%d pid=%d tid=%d time=%" PRIu64 " pc=%#" PRIx64
		    " %s=%u events=%#" PRIx64 " total=%u issue=%u translation=%u target=%#" PRIx64
		    " va=%#" PRIx64 " pa=%#" PRIx64 " mode=%s",
		    s->id.cpu, s->id.pid, s->id.tid, s->id.time, s->pc, classes[r->class],
		    r->subclass, r->events, r->counters[SPE_TOTAL], r->counters[SPE_ISSUE],
		    r->counters[SPE_TRANSLATION], s->target, s->address, physical, mode);
	if (r->class == SPE_MEMORY && !p->options->single_events)
		tell_level(p, s);
	if (r->has & SPE_HAS_SOURCE)
		synth_truth(&p->out, " source=%" PRIu64, r->source);
	for (size_t bit = 0; bit < ARRAY_SIZE(events); bit++)
		if (events[bit] && r->events & BIT(bit))
			synth_truth(&p->out, " %s=1", events[bit]);
	synth_truth(&p->out, "\n");
}

static void add_metadata(struct profiler *p)
{
	enum { SHORTEST_INTERVAL = 256 };
	const struct spe_options *o = p->options;
	struct record r = { .type = RECORD_AUXTRACE_INFO };
	ARRAY(u64) words = { 0 };

	if (o->metadata_version == 2) {
		append(&words, o->metadata_version);
		append(&words, SPE_HEADER_WORDS);
		append(&words, SYNTH_PMU);
		append(&words, o->schedule.cpus.count);
	} else {
		append(&words, SYNTH_PMU);
		append(&words, !o->per_thread);
	}
	for (size_t i = 0; o->metadata_version == 2 && i < o->schedule.cpus.count; i++) {
		const u64 parameters[] = {
			[SPE_MIDR] = core_of(p, i)->midr,
			[SPE_CPU_PMU_TYPE] = SYNTH_PMU,
			[SPE_SHORTEST_INTERVAL] = SHORTEST_INTERVAL,
		};

		append(&words, SPE_CPU_MAGIC);
		append(&words, o->schedule.cpus.at[i]);
		append(&words, ARRAY_SIZE(parameters));
		for (size_t n = 0; n < ARRAY_SIZE(parameters); n++)
			append(&words, parameters[n]);
	}
	r.auxtrace_info.type = AUX_ARM_SPE;
	r.auxtrace_info.data = (struct numbers){ .at = words.at, .count = words.count };
	synth_add(&p->out, &r);
	array_free(&words);
}

static bool start(struct profiler *p)
{
	const struct spe_options *o = p->options;
	struct attr attr = { .sample_period = o->period, .sample_type = SAMPLE_DATA_SRC };

	if (!o->timeless) {
		attr.config |= SPE_TIMESTAMPS;
		attr.sample_type |= SAMPLE_TIME;
	}
	if (!o->no_physical) {
		attr.config |= SPE_PHYSICAL_ADDRESSES;
		attr.sample_type |= SAMPLE_PHYS_ADDR;
	}
	if (!o->per_thread)
		attr.sample_type |= SAMPLE_CPU;
	add_trace_events(&p->out, "arm_spe_0//", attr, &o->schedule, core_of(p, 0)->midr);
	if (!synth_start(
		    &p->out, "aarch64", (struct writer_options){ 0 },
		    "the CPUs, the schedule, times and ids; caches, TLB, branch prediction, latencies and physical addresses are modelled"))
		return false;
	p->nr_areas = o->per_thread ? p->execution.threads.count : o->schedule.cpus.count;
	p->areas = must(arena_array(&p->out.arena, p->nr_areas, sizeof(*p->areas)));
	p->models = must(arena_array(&p->out.arena, o->schedule.cpus.count, sizeof(*p->models)));
	if (!o->no_time_conv)
		add_clock(&p->out, TICK_LENGTH, CLOCK_ZERO_POINT);
	add_metadata(p);
	execution_describe(&p->execution, true);
	return true;
}

int synth_spe(const struct synth_options *common, const struct spe_options *o,
	      struct pp_error *error)
{
	struct profiler p = { .options = o, .random = o->schedule.seed };
	struct slice slice;

	if (o->core == CORE_MIXED && (o->metadata_version != 2 || o->per_thread))
		return fail(error,
			    "--core mixed needs --metadata-version 2, and a buffer for each CPU");
	if (o->thread_id == BY_SWITCH && !o->per_thread && (o->timeless || o->no_time_conv))
		return fail(error, "--thread-id switch needs times, or --per-thread");
	if (synth_prepare(&p.out, common) &&
	    execution_run(&p.execution, &p.out, &o->schedule, true) && start(&p)) {
		while (!synth_failed(&p.out) && execution_next_slice(&p.execution, &slice))
			add_slice(&p, &slice);
		copy_out(&p);
		(void)must(array_sort_by_key(&p.samples));
		array_for_each(sample, &p.samples)
			tell(&p, sample);
	}
	for (size_t i = 0; i < p.nr_areas; i++)
		text_free(&p.areas[i].bytes);
	array_free(&p.samples);
	execution_free(&p.execution);
	return synth_finish(&p.out, error);
}
