// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/sketch.h"

enum { START_BITS = 56, SHORT_PAUSE_BITS = 12, LONG_PAUSE_BITS = 44, LONG_PAUSE_ONE_IN = 8 };

/* The ingredients from @first to @last. */
#define SPAN(first, last) ((BIT(last) - BIT(first)) | BIT(last))

#define OF_CONTAINER SPAN(WITH_BIG_ENDIAN, WITH_ATTR_SIZE)
#define OF_MACHINE SPAN(WITH_MANY_CPUS, WITH_KERNEL)
#define OF_FIELDS SPAN(WITH_TIME, WITH_PAGE_SIZES)
#define OF_STEPS SPAN(STEP_SAMPLE, STEP_OPTION)
#define OF_CPUS (BIT(WITH_MANY_CPUS) | BIT(WITH_OFFLINE_CPUS))
#define OF_SAMPLING ((OF_CONTAINER & ~BIT(WITH_DIRECTORY)) | OF_MACHINE | OF_FIELDS | OF_STEPS)
#define OF_NAMES \
	(BIT(WITH_PROGRAM) | BIT(WITH_LIBRARY) | BIT(WITH_KERNEL_NAMES) | BIT(WITH_MODULES))
#define OF_LOOKUPS                                                                               \
	(BIT(WITH_BIG_ENDIAN) | BIT(WITH_32_BITS) | BIT(WITH_OTHER_ARCH) | BIT(WITH_ODD_NAMES) | \
	 BIT(WITH_ALIASES) | BIT(WITH_MMAP2) | BIT(STEP_SAMPLE) | BIT(STEP_NOTICE))
#define OF_TRACES                                                                          \
	(OF_CPUS | BIT(WITH_MMAP2) | BIT(WITH_KERNEL) | BIT(WITH_INJECT) | BIT(WITH_EL2) | \
	 BIT(WITH_SLOW_CLOCK) | BIT(WITH_VERSION_2) | SPAN(STEP_SAMPLE, STEP_THREAD) |     \
	 BIT(STEP_RENAME) | BIT(STEP_ROUND))

#define OF_TABLES                                                                                \
	(BIT(WITH_BIG_ENDIAN) | BIT(WITH_COMPRESSION) | BIT(WITH_MANY_CPUS) | BIT(WITH_EVENTS) | \
	 BIT(WITH_MORE_EVENTS) | BIT(WITH_MMAP2) | BIT(WITH_KERNEL) | BIT(WITH_CPU) |            \
	 BIT(WITH_HIERARCHY) | SPAN(STEP_FORK, STEP_THREAD) | BIT(STEP_RENAME) | BIT(STEP_ROUND))
#define IN_TABLES                                                                         \
	(BIT(WITH_LIBRARY) | BIT(WITH_KERNEL_NAMES) | BIT(WITH_TIME) | BIT(WITH_PERIOD) | \
	 BIT(STEP_MAP) | BIT(STEP_OPTION))

/* perf estimates the times inside a run, which must not reach those of the next. */
enum { PAUSE_BETWEEN_RUNS = 250 * SLOW_TICK_NS };

static const struct outline {
	const char *name;
	unsigned int weight; /* how often it is asked */
	u64 allowed, essential; /* the ingredients that it may have, and those that it must have */
	u64 least_pause;
	u64 grain; /* every time is a multiple of it, unless it is 0 */
} outlines[NR_QUESTIONS] = {
	[ASK_SCRIPT] = { .name = "script",
			 .weight = 6,
			 .allowed = OF_SAMPLING | OF_NAMES | BIT(WITH_DIRECTORY) |
				    BIT(WITH_DEFERRED) | SPAN(WITH_FILTER, WITH_INJECT) },
	[ASK_REPORT] = { .name = "report",
			 .weight = 1,
			 .allowed = OF_SAMPLING | BIT(WITH_DIRECTORY) | BIT(WITH_FILTER) |
				    BIT(WITH_INJECT) },
	[ASK_TABLE] = { .name = "table",
			.weight = 4,
			.allowed = OF_TABLES | BIT(WITH_PIPE) | BIT(WITH_WEIGHT) |
				   BIT(WITH_PAGE_SIZES) | BIT(WITH_CGROUP),
			.essential = IN_TABLES },
	[ASK_GRAPH] = { .name = "graph",
			.weight = 3,
			.allowed = OF_TABLES | BIT(WITH_BRANCHES) | BIT(WITH_CGROUP),
			.essential = IN_TABLES | BIT(WITH_CALLCHAIN) },
	/* Whether the ends of branches without a name are the same in two maps is open. */
	[ASK_BRANCHES] = { .name = "branches",
			   .weight = 2,
			   .allowed = OF_TABLES & ~BIT(WITH_BIG_ENDIAN),
			   .essential = (IN_TABLES & ~BIT(STEP_MAP)) | BIT(WITH_BRANCHES) },
	[ASK_MEMORY] = { .name = "memory",
			 .weight = 2,
			 .allowed = OF_TABLES | BIT(WITH_PHYS_ADDR) | BIT(WITH_PAGE_SIZES),
			 .essential = IN_TABLES | BIT(WITH_ADDR) | BIT(WITH_WEIGHT) |
				      BIT(WITH_DATA_SRC) },
	/* On s390x an address does not say whether it is the kernel's, so a branch's ends are open.
	 */
	[ASK_CHOSEN] = { .name = "chosen",
			 .weight = 3,
			 .allowed = (OF_TABLES & ~BIT(WITH_BIG_ENDIAN)) | BIT(WITH_CALLCHAIN) |
				    BIT(WITH_BRANCHES) | BIT(WITH_WEIGHT) | BIT(WITH_CGROUP),
			 .essential = IN_TABLES },
	/* The model does not say what is left of a map that another overlaps. */
	[ASK_TASKS] = { .name = "tasks",
			.weight = 1,
			.allowed = OF_TABLES & ~BIT(WITH_KERNEL),
			.essential = BIT(WITH_LIBRARY) | BIT(WITH_TIME) | BIT(WITH_MMAP2) },
	[ASK_SHARING] = { .name = "sharing",
			  .weight = 1,
			  .allowed = BIT(WITH_COMPRESSION) | BIT(STEP_THREAD) | BIT(STEP_ROUND),
			  .essential = BIT(WITH_MANY_CPUS) | BIT(WITH_LIBRARY) | BIT(WITH_TIME) |
				       BIT(WITH_CPU) | BIT(WITH_PERIOD) | BIT(WITH_ADDR) |
				       BIT(WITH_WEIGHT) | BIT(WITH_DATA_SRC) |
				       BIT(WITH_PHYS_ADDR) },
	[ASK_STAT] = { .name = "stat",
		       .weight = 1,
		       .allowed = BIT(WITH_BIG_ENDIAN) | BIT(WITH_32_BITS) | BIT(WITH_MANY_CPUS) },
	[ASK_EVLIST] = { .name = "evlist",
			 .weight = 1,
			 .allowed = OF_SAMPLING & ~OF_STEPS,
			 .essential = BIT(WITH_ATTR_FIELDS) },
	[ASK_JSON] = { .name = "json",
		       .weight = 1,
		       .allowed = OF_SAMPLING &
				  ~(BIT(WITH_GROUP) | BIT(WITH_CALLCHAIN) | BIT(WITH_RAW)) },
	[ASK_DUMP] = { .name = "dump", .weight = 4, .allowed = OF_SAMPLING },
	[ASK_HEADER] = { .name = "header",
			 .weight = 2,
			 .allowed = OF_SAMPLING,
			 .essential = BIT(STEP_NOTICE) },
	[ASK_INJECT] = { .name = "inject", .weight = 2, .allowed = OF_SAMPLING | BIT(WITH_INJECT) },
	[ASK_IDS] = { .name = "ids",
		      .weight = 2,
		      .allowed = BIT(WITH_PIPE) | BIT(WITH_EVENTS) | BIT(WITH_MMAP2) |
				 BIT(WITH_TIME) | BIT(WITH_CALLCHAIN) | BIT(WITH_INJECT) |
				 SPAN(STEP_FORK, STEP_EXEC) | BIT(STEP_ROUND),
		      .essential = BIT(STEP_MAP) },
	[ASK_JIT] = { .name = "jit",
		      .weight = 1,
		      .allowed = BIT(STEP_THREAD) | BIT(STEP_ROUND),
		      .essential = BIT(WITH_TIME) | BIT(STEP_MAP),
		      .least_pause = 1 },
	/* It prints microseconds. */
	[ASK_SCHED] = { .name = "sched",
			.weight = 1,
			.allowed = BIT(WITH_BIG_ENDIAN) | BIT(WITH_32_BITS) | OF_CPUS |
				   BIT(WITH_FILTER) | BIT(STEP_FORK) | BIT(STEP_ROUND),
			.essential = BIT(WITH_TIME) | BIT(WITH_CPU) | BIT(WITH_PERIOD) |
				     BIT(WITH_RAW),
			.least_pause = NSEC_PER_USEC,
			.grain = NSEC_PER_USEC },
	[ASK_SYMBOLS] = { .name = "symbols",
			  .weight = 3,
			  .allowed = OF_LOOKUPS | BIT(WITH_DEBUG_FILE) | BIT(STEP_FORK),
			  .essential = BIT(WITH_LIBRARY) | BIT(STEP_MAP) },
	[ASK_KERNEL] = { .name = "kernel",
			 .weight = 3,
			 .allowed = OF_LOOKUPS | BIT(WITH_VMLINUX) | BIT(WITH_MODULES),
			 .essential = BIT(WITH_KERNEL) | BIT(WITH_KERNEL_NAMES) },
	/* Nothing says whether a trace or a record of the same time comes first. */
	[ASK_SPE] = { .name = "spe",
		      .weight = 3,
		      .allowed = OF_TRACES | BIT(WITH_PIPE) | BIT(WITH_ODD_NAMES) |
				 BIT(WITH_PHYS_ADDR) | BIT(STEP_EXEC) | BIT(STEP_EXIT),
		      .essential = BIT(WITH_TIME),
		      .least_pause = SLOW_TICK_NS,
		      .grain = SLOW_TICK_NS },
	/* perf has only the last maps for such a trace, so no process ends or is replaced. */
	[ASK_ETM] = { .name = "etm",
		      .weight = 3,
		      .allowed = OF_TRACES | BIT(WITH_TIME) | BIT(WITH_32_BITS) | BIT(WITH_ETE) |
				 BIT(WITH_RAW_SINK) | BIT(WITH_LONG_RUNS),
		      .least_pause = PAUSE_BETWEEN_RUNS,
		      .grain = SLOW_TICK_NS },
	[ASK_UNWIND] = { .name = "unwind",
			 .weight = 1,
			 .allowed = BIT(WITH_OTHER_ARCH) | BIT(WITH_PIPE) | BIT(WITH_COMPRESSION) },
	[ASK_SOURCE] = { .name = "source", .weight = 2 },
	[ASK_TWIN_SCRIPT] = { .name = "twin-script",
			      .weight = 1,
			      .allowed = OF_SAMPLING | OF_NAMES | BIT(WITH_FILTER) |
					 BIT(WITH_RECORDS_SHOWN) },
	[ASK_TWIN_REPORT] = { .name = "twin-report",
			      .weight = 1,
			      .allowed = OF_SAMPLING | OF_NAMES | BIT(WITH_FILTER) },
};

const char *question_name(enum question question)
{
	return outlines[question].name;
}

static enum question choose_question(u64 questions, u64 seed)
{
	unsigned int total = 0, choice;
	enum question question = 0;

	for (unsigned int i = 0; i < NR_QUESTIONS; i++)
		total += questions & BIT(i) ? outlines[i].weight : 0;
	choice = chance_below(seed, "question", MAX(total, 1));
	for (; question < NR_QUESTIONS - 1; question++) {
		if (!(questions & BIT(question)))
			continue;
		if (choice < outlines[question].weight)
			break;
		choice -= outlines[question].weight;
	}
	return question;
}

/* Some scenarios have few ingredients, so that a known defect does not hide what is behind it. */
static u64 choose_ingredients(u64 seed)
{
	static const unsigned int rarities[] = { 2, 3, 6 };
	const u64 common = BIT(WITH_TIME) | BIT(STEP_MAP) | BIT(STEP_FORK) | BIT(STEP_RENAME);
	unsigned int rarity = chance_of(seed, "rarity", rarities);
	u64 chosen = BIT(STEP_SAMPLE);

	for (unsigned int i = 0; i < NR_INGREDIENTS; i++) {
		u64 own = chance_nth(chance_any(seed, "ingredients"), i);
		bool is_likely = common & BIT(i) || i > STEP_SAMPLE;

		if (chance_one_in(own, "on", rarity) || (is_likely && chance_one_in(own, "too", 2)))
			chosen |= BIT(i);
	}
	return chosen;
}

/*
 * In a pipe of the other byte order no perf swaps the fields that are less than a word. That one
 * defect would take every shape, so such a pipe has none in which it shows.
 */
static u64 spare_foreign_pipe(u64 chosen)
{
	const u64 foreign_pipe = BIT(WITH_BIG_ENDIAN) | BIT(WITH_PIPE);
	const u64 spoilt = BIT(STEP_THREAD) | BIT(WITH_CPU) | BIT(WITH_RAW) | BIT(WITH_BRANCHES) |
			   BIT(WITH_WEIGHT);

	return (chosen & foreign_pipe) == foreign_pipe ? chosen & ~spoilt : chosen;
}

static void add_steps(struct sketch *sketch)
{
	static const unsigned int lengths[] = { 2, 8, 16, 32, 32, 64, 64, 200 };
	static const enum ingredient kinds[] = {
		STEP_SAMPLE, STEP_SAMPLE, STEP_SAMPLE, STEP_SAMPLE, STEP_MAP,	 STEP_MAP,
		STEP_FORK,   STEP_THREAD, STEP_EXEC,   STEP_RENAME, STEP_EXIT,	 STEP_EXIT,
		STEP_ROUND,  STEP_NOTICE, STEP_NOTICE, STEP_OPTION, STEP_OPTION,
	};
	unsigned int count = chance_of(sketch->seed, "length", lengths);
	u64 time = 1 + chance_edge(sketch->seed, "start", START_BITS);

	for (unsigned int i = 0; i < count; i++) {
		u64 seed = chance_nth(chance_any(sketch->seed, "steps"), i);
		/* Time stamps of an unknown clock count only if they are near their buffer's time.
		 */
		bool is_long = sketch->question != ASK_ETM &&
			       chance_one_in(seed, "long", LONG_PAUSE_ONE_IN);
		enum ingredient kind = chance_of(seed, "kind", kinds);

		time += chance_edge(seed, "pause", is_long ? LONG_PAUSE_BITS : SHORT_PAUSE_BITS);
		time += outlines[sketch->question].least_pause;
		time -= time % MAX(outlines[sketch->question].grain, 1);
		if (i == count - 1)
			kind = STEP_SAMPLE;
		append(&sketch->steps,
		       (struct step){ .kind = kind,
				      .time = time,
				      .seed = seed,
				      .task = chance_below(seed, "task", UINT8_MAX) });
	}
}

void sketch_make(struct sketch *sketch, const struct programs *programs, u64 questions, u64 seed,
		 u64 number)
{
	const u64 own = chance_nth(chance_any(seed, "series"), number);
	const enum question question = choose_question(questions, own);
	const u64 chosen = choose_ingredients(own) &
			   (outlines[question].allowed | BIT(STEP_SAMPLE));
	u64 one, other;

	*sketch = (struct sketch){
		.programs = programs,
		.seed = own,
		.question = question,
		.essential = outlines[question].essential,
		.ingredients = spare_foreign_pipe(chosen | outlines[question].essential),
	};
	add_steps(sketch);
	one = sketch->steps.at[chance_below(own, "one end", sketch->steps.count)].time;
	other = sketch->steps.at[chance_below(own, "other end", sketch->steps.count)].time;
	sketch->window_start = MIN(one, other);
	sketch->window_end = MAX(one, other);
}

struct sketch sketch_without_steps(const struct sketch *sketch, size_t first, size_t count)
{
	struct sketch copy = *sketch;

	memset(&copy.steps, 0, sizeof(copy.steps));
	for (size_t i = 0; i < sketch->steps.count; i++)
		if (i < first || i >= first + count)
			append(&copy.steps, sketch->steps.at[i]);
	return copy;
}

void sketch_free(struct sketch *sketch)
{
	array_free(&sketch->steps);
}
