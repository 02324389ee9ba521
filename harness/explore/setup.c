// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/setup.h"

enum {
	USUAL_ATTR_SIZE = 128,
	REGISTER_BITS = 9, /* that each architecture has */
	PERIOD_BITS = 32,
	ID_BITS = 40,
	MONOTONIC_CLOCK = 1,
	MOST_STACK_WORDS = 8,
	MOST_PACKED_BYTES = 200,
	SAMPLE_ANY_BRANCH = 1 << 3,
	SAMPLE_USER_CALL_STACK = 1 << 0 | 1 << 11,
	SAMPLE_BRANCH_TYPES = 1 << 16,
	/* The kernel's other records end with these, so all events agree on them. */
	SHARED_FIELDS = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ID | SAMPLE_CPU |
			SAMPLE_STREAM_ID | SAMPLE_IDENTIFIER | SAMPLE_READ,
};

/* The bits of a CoreSight event's config. */
enum { TRACES_THREADS = 1 << 14, TRACES_TIMES = 1 << 28 };

static const struct setup_event sched_switch = { .name = "sched:sched_switch",
						 .type = EVENT_TRACEPOINT,
						 .config = SWITCH_TRACEPOINT };
static const struct setup_event spe = { .name = "arm_spe_0//", .type = TRACE_PMU_TYPE };
static const struct setup_event etm = { .name = "cs_etm//",
					.type = TRACE_PMU_TYPE,
					.config = TRACES_THREADS };

static const struct setup_event counters[MOST_EVENTS] = {
	{ .name = "cpu-clock", .type = 1, .config = 0 },
	{ .name = "task-clock", .type = 1, .config = 1 },
	{ .name = "instructions", .type = 0, .config = 1 },
	{ .name = "cache-misses", .type = 0, .config = 3 },
};

static u64 choose_fields(const struct sketch *sketch)
{
	static const u64 fields[NR_INGREDIENTS] = {
		[WITH_TIME] = SAMPLE_TIME,
		[WITH_CPU] = SAMPLE_CPU,
		[WITH_PERIOD] = SAMPLE_PERIOD,
		[WITH_IDENTIFIER] = SAMPLE_IDENTIFIER,
		[WITH_MIXED_FORMATS] = SAMPLE_IDENTIFIER,
		[WITH_EVENTS] = SAMPLE_ID,
		[WITH_STREAM_ID] = SAMPLE_STREAM_ID,
		[WITH_ADDR] = SAMPLE_ADDR,
		[WITH_READ] = SAMPLE_READ | SAMPLE_ID,
		[WITH_CALLCHAIN] = SAMPLE_CALLCHAIN,
		[WITH_RAW] = SAMPLE_RAW,
		[WITH_BRANCHES] = SAMPLE_BRANCH_STACK,
		[WITH_USER_REGS] = SAMPLE_REGS_USER,
		[WITH_USER_STACK] = SAMPLE_STACK_USER | SAMPLE_REGS_USER,
		[WITH_WEIGHT] = SAMPLE_WEIGHT,
		[WITH_DATA_SRC] = SAMPLE_DATA_SRC,
		[WITH_TRANSACTION] = SAMPLE_TRANSACTION,
		[WITH_INTR_REGS] = SAMPLE_REGS_INTR,
		[WITH_PHYS_ADDR] = SAMPLE_PHYS_ADDR,
		[WITH_CGROUP] = SAMPLE_CGROUP,
		[WITH_PAGE_SIZES] = SAMPLE_DATA_PAGE_SIZE | SAMPLE_CODE_PAGE_SIZE,
	};
	u64 type = SAMPLE_IP | SAMPLE_TID;

	if (sketch_is_trace(sketch))
		type |= SAMPLE_CPU | SAMPLE_IDENTIFIER;
	if (sketch->question == ASK_SPE)
		type |= SAMPLE_TIME;
	for (unsigned int i = 0; i < NR_INGREDIENTS; i++)
		if (sketch_has(sketch, i))
			type |= fields[i];
	if (type & SAMPLE_WEIGHT && chance_one_in(sketch->seed, "weight struct", 2))
		type ^= SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT;
	/* A dump of random bytes has no true stack, so it is not given to an unwinder. */
	if (sketch->question != ASK_INJECT && sketch->question != ASK_HEADER)
		type &= ~(u64)SAMPLE_STACK_USER;
	return type;
}

static struct setup_event choose_event(const struct sketch *sketch, unsigned int number)
{
	struct setup_event timed = etm;

	timed.config |= TRACES_TIMES;
	if (sketch->question == ASK_ETM)
		return sketch_has(sketch, WITH_TIME) ? timed : etm;
	if (sketch->question == ASK_SCHED)
		return sched_switch;
	return sketch->question == ASK_SPE ? spe : counters[number];
}

static void choose_events(struct setup *setup)
{
	const struct sketch *sketch = setup->sketch;
	const u64 type = choose_fields(sketch);

	setup->nr_events = 1 + sketch_has(sketch, WITH_EVENTS);
	if (sketch_has(sketch, WITH_EVENTS) && sketch_has(sketch, WITH_MORE_EVENTS))
		setup->nr_events += 1 + chance_below(sketch->seed, "events", MOST_EVENTS - 2);
	/* "script" makes several samples of one, which a case cannot say. */
	setup->is_group = sketch_has(sketch, WITH_GROUP) && type & SAMPLE_READ &&
			  setup->nr_events > 1 && sketch->question != ASK_SCRIPT;
	setup->common_type = type;
	for (unsigned int i = 0; i < setup->nr_events; i++) {
		u64 seed = chance_nth(chance_any(sketch->seed, "event"), i);
		struct setup_event *event = &setup->events[i];

		*event = choose_event(sketch, i);
		event->period = 1 + chance_edge(seed, "period", PERIOD_BITS);
		event->sample_type = type;
		if (sketch_has(sketch, WITH_MIXED_FORMATS) && !setup->is_group)
			event->sample_type &= SHARED_FIELDS | chance_any(seed, "fields");
		setup->common_type &= event->sample_type;
	}
}

static void choose_formats(struct setup *setup)
{
	const u64 seed = setup->sketch->seed;
	const u64 optional = READ_TIME_ENABLED | READ_TIME_RUNNING | READ_LOST;

	setup->read_format = READ_ID;
	if (setup->common_type & SAMPLE_READ)
		setup->read_format |= chance_any(seed, "read format") & optional;
	if (setup->is_group)
		setup->read_format |= READ_GROUP;
	setup->branch_type = SAMPLE_ANY_BRANCH |
			     (sketch_is_table(setup->sketch) ? 0 : SAMPLE_BRANCH_TYPES) |
			     (chance_any(seed, "branch type") & BRANCH_HW_INDEX);
	setup->defers_chains = sketch_has(setup->sketch, WITH_DEFERRED) &&
			       setup->common_type & SAMPLE_CALLCHAIN;
	setup->has_call_stacks = setup->sketch->question == ASK_GRAPH &&
				 setup->common_type & SAMPLE_BRANCH_STACK;
	if (setup->has_call_stacks)
		setup->branch_type = SAMPLE_USER_CALL_STACK;
	setup->user_registers = MAX(chance_edge(seed, "user registers", REGISTER_BITS), 1);
	setup->interrupt_registers = MAX(chance_edge(seed, "other registers", REGISTER_BITS), 1);
	setup->stack_size = sizeof(u64) * (1 + chance_below(seed, "stack", MOST_STACK_WORDS));
}

static const struct setup_arch *choose_arch(const struct sketch *sketch)
{
	/* By byte order and word size. The first of each is the usual one. */
	static const struct setup_arch arches[2][2][3] = {
		{ { { .name = "x86_64", .of_elf = "x86_64" },
		    { .name = "aarch64", .of_elf = "arm64", .has_mapping_symbols = true },
		    { .name = "riscv64", .of_elf = "riscv64", .has_mapping_symbols = true } },
		  { { .name = "i686", .of_elf = "i386" },
		    { .name = "armv7l", .of_elf = "arm", .has_mapping_symbols = true } } },
		{ { { .name = "s390x", .of_elf = "s390x" },
		    { .name = "ppc64", .of_elf = "ppc64" } },
		  { { .name = "ppc", .of_elf = "ppc32" } } },
	};
	const struct setup_arch *arm64 = &arches[0][0][1];
	const struct setup_arch *usual =
		arches[sketch_has(sketch, WITH_BIG_ENDIAN)][sketch_has(sketch, WITH_32_BITS)];
	const struct setup_arch *other = usual + 1 + chance_below(sketch->seed, "arch", 2);

	if (sketch_is_trace(sketch))
		return arm64;
	return sketch_has(sketch, WITH_OTHER_ARCH) && other->name ? other : usual;
}

void setup_choose(struct setup *setup, const struct sketch *sketch)
{
	static const char *const forms[2][2] = { { "le64", "le32" }, { "be64", "be32" } };
	static const unsigned int cpu_counts[] = { 2, 3, 4, 32, 33, 64, 65, 255, 256, 257, 512 };

	*setup = (struct setup){
		.sketch = sketch,
		.arch = choose_arch(sketch),
		/* In a trace it is only the program that has 32 bits. */
		.is_32_bit = sketch_has(sketch, WITH_32_BITS) && !sketch_is_trace(sketch),
		.nr_cpus = 1,
	};
	setup->form = forms[sketch_has(sketch, WITH_BIG_ENDIAN)][setup->is_32_bit];
	/* Records of one time are on one CPU, and so in one file. */
	setup->is_directory = sketch_has(sketch, WITH_DIRECTORY) && sketch_has(sketch, WITH_TIME) &&
			      sketch_has(sketch, WITH_CPU) && !sketch_has(sketch, WITH_PIPE);
	/* A case has either a fixture's files or its own. */
	if (sketch_has(sketch, WITH_PROGRAM) && !sketch_has(sketch, WITH_LIBRARY) &&
	    !sketch_has(sketch, WITH_MODULES))
		setup->program = programs_find(sketch->programs, setup->form);
	if (sketch_has(sketch, WITH_MANY_CPUS))
		setup->nr_cpus = chance_of(sketch->seed, "cpus", cpu_counts);
	for (unsigned int i = 0; i < BUSY_CPUS; i++)
		setup->cpus[i] = chance_below(chance_nth(sketch->seed, i), "cpu", setup->nr_cpus);
	setup->cpus[BUSY_CPUS - 1] = setup->nr_cpus - 1;
	choose_events(setup);
	choose_formats(setup);
}

unsigned int setup_first_place(const struct setup *setup, unsigned int place)
{
	unsigned int first = 0;

	while (setup->cpus[first] != setup->cpus[place])
		first++;
	return first;
}

unsigned int setup_place_of(const struct setup *setup, const struct step *step)
{
	u64 seed = chance_nth(setup->sketch->seed, step->time);

	return setup_first_place(setup, chance_below(seed, "place", BUSY_CPUS));
}

u64 setup_id(const struct setup *setup, unsigned int event, unsigned int place)
{
	return 1 + chance_edge(setup->sketch->seed, "first id", ID_BITS) + (u64)event * BUSY_CPUS +
	       place;
}

static void print_container(const struct setup *setup, struct text *out)
{
	static const char *const compressions[] = { "COMPRESSED", "COMPRESSED2" };
	const struct sketch *sketch = setup->sketch;
	const bool is_compressed = sketch_has(sketch, WITH_COMPRESSION);

	if (!sketch_has(sketch, WITH_PIPE) && !setup->is_directory && !is_compressed)
		return;
	text_puts(out, "write    ");
	if (sketch_has(sketch, WITH_PIPE))
		text_puts(out, " container=pipe");
	if (setup->is_directory)
		text_printf(out, " threads=%u", 1 + chance_below(sketch->seed, "files", BUSY_CPUS));
	if (is_compressed)
		text_printf(out, " compression=%s",
			    chance_of(sketch->seed, "compression", compressions));
	if (is_compressed && chance_one_in(sketch->seed, "spans", 2))
		text_printf(out, " packed_size=%u",
			    1 + chance_below(sketch->seed, "packed", MOST_PACKED_BYTES));
	text_putc(out, '\n');
}

/* These change nothing in a record. */
static void print_attr_fields(u64 seed, struct text *out)
{
	static const struct {
		const char *name;
		unsigned int bits;
	} fields[] = {
		{ .name = "config1", .bits = 64 },	 { .name = "config2", .bits = 64 },
		{ .name = "wakeup_events", .bits = 32 }, { .name = "aux_watermark", .bits = 32 },
		{ .name = "disabled", .bits = 1 },	 { .name = "exclude_hv", .bits = 1 },
		{ .name = "exclude_idle", .bits = 1 },	 { .name = "exclude_guest", .bits = 1 },
		{ .name = "enable_on_exec", .bits = 1 }, { .name = "mmap_data", .bits = 1 },
		{ .name = "ksymbol", .bits = 1 },	 { .name = "precise_ip", .bits = 2 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		text_printf(out, " %s=%#" PRIx64, fields[i].name,
			    chance_edge(seed, fields[i].name, fields[i].bits));
}

static void print_event(const struct setup *setup, unsigned int number, struct text *out)
{
	static const unsigned int sizes[] = { 104, 112, 120, 136, 144 };
	const struct setup_event *event = &setup->events[number];
	unsigned int size = USUAL_ATTR_SIZE;

	if (sketch_has(setup->sketch, WITH_ATTR_SIZE))
		size = chance_of(setup->sketch->seed, "attr size", sizes);
	text_printf(out, "event     name=%s type=%u config=%u size=%u", event->name, event->type,
		    event->config, size);
	text_printf(out, " sample_period=%" PRIu64 " sample_type=%#" PRIx64, event->period,
		    event->sample_type);
	text_printf(out, " read_format=%#" PRIx64 " sample_id_all=1", setup->read_format);
	if (setup->sketch->question == ASK_JIT)
		text_printf(out, " use_clockid=1 clockid=%d", MONOTONIC_CLOCK);
	if (setup->defers_chains)
		text_puts(out, " defer_callchain=1 defer_output=1");
	if (event->sample_type & SAMPLE_BRANCH_STACK)
		text_printf(out, " branch_sample_type=%#" PRIx64, setup->branch_type);
	if (event->sample_type & SAMPLE_REGS_USER)
		text_printf(out, " sample_regs_user=%#" PRIx64, setup->user_registers);
	if (event->sample_type & SAMPLE_REGS_INTR)
		text_printf(out, " sample_regs_intr=%#" PRIx64, setup->interrupt_registers);
	if (event->sample_type & SAMPLE_STACK_USER)
		text_printf(out, " sample_stack_user=%u", setup->stack_size);
	if (sketch_has(setup->sketch, WITH_ATTR_FIELDS) && size >= USUAL_ATTR_SIZE)
		print_attr_fields(chance_nth(setup->sketch->seed, number), out);
	for (unsigned int place = 0; place < BUSY_CPUS; place++)
		if (setup_first_place(setup, place) == place)
			text_printf(out, "%s%" PRIu64,
				    place ? "," : " ids=", setup_id(setup, number, place));
	text_putc(out, '\n');
}

static unsigned int count_online_cpus(const struct setup *setup)
{
	unsigned int busy = 0;

	if (!sketch_has(setup->sketch, WITH_OFFLINE_CPUS))
		return setup->nr_cpus;
	for (unsigned int place = 0; place < BUSY_CPUS; place++)
		busy += setup_first_place(setup, place) == place;
	return busy;
}

void setup_print(const struct setup *setup, struct text *out)
{
	if (setup->program)
		text_printf(out, "machine   %s\n", setup->program->machine);
	print_container(setup, out);
	text_puts(out, "feature   HOSTNAME hostname=made-up\n");
	text_printf(out, "feature   ARCH arch=%s\n", setup->arch->name);
	text_printf(out, "feature   NRCPUS cpus_available=%u cpus_online=%u\n", setup->nr_cpus,
		    count_online_cpus(setup));
	text_puts(out, "feature   EVENT_DESC\n");
	if (sketch_is_trace(setup->sketch))
		text_puts(out, "feature   AUXTRACE\n");
	for (unsigned int i = 0; i < setup->nr_events; i++)
		print_event(setup, i, out);
}
