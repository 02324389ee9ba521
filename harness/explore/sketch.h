/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The outline of a generated scenario: a question for the subject, the ingredients that are turned
 * on, and steps in time. Every detail follows from the seeds.
 *
 * Any subset of the ingredients and of the steps is again the sketch of a possible scenario, since
 * a step that cannot happen is passed over when the case is composed.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_SKETCH_H
#define PERFPROOF_HARNESS_EXPLORE_SKETCH_H

#include "harness/explore/programs.h"
#include "util/chance.h"

enum question {
	ASK_SCRIPT,
	ASK_REPORT,
	/* Against the model of harness/profile: "report" with random options, and its like. */
	ASK_TABLE,
	ASK_GRAPH,
	ASK_BRANCHES,
	ASK_MEMORY,
	ASK_CHOSEN, /* "script" with several filters */
	ASK_TASKS, /* "report --tasks" */
	ASK_SHARING, /* "c2c report" */
	/* Against what the generator itself states. */
	ASK_DUMP,
	ASK_HEADER,
	ASK_INJECT,
	ASK_EVLIST,
	ASK_JSON,
	ASK_IDS, /* "buildid-list", of the files that samples are in */
	ASK_JIT, /* "script" after "inject --jit" */
	ASK_SCHED, /* "sched timehist", with a switch for each sample step */
	ASK_STAT, /* "stat report", with a count for each */
	ASK_SYMBOLS, /* "script", with little else than a library */
	ASK_KERNEL, /* the same with a kernel */
	ASK_SPE, /* "script" on a trace, in which each sample is a record */
	ASK_ETM, /* the same, with a run of instructions for each */
	ASK_UNWIND, /* "script" on a stored fixture, of which each sample step keeps a part */
	ASK_SOURCE, /* lines and inlined calls, at instructions of a described program */
	/* These need no model: the output must be that of a plain little-endian file. */
	ASK_TWIN_SCRIPT,
	ASK_TWIN_REPORT,
	NR_QUESTIONS,
};

enum ingredient {
	/* The container. */
	WITH_BIG_ENDIAN,
	WITH_32_BITS,
	WITH_PIPE,
	WITH_DIRECTORY,
	WITH_COMPRESSION,
	WITH_ATTR_SIZE,
	/* The machine and its events. */
	WITH_MANY_CPUS,
	WITH_OFFLINE_CPUS,
	WITH_ATTR_FIELDS,
	WITH_EVENTS,
	WITH_MORE_EVENTS, /* than two */
	WITH_MIXED_FORMATS,
	WITH_GROUP,
	WITH_ODD_NAMES,
	WITH_MMAP2,
	WITH_KERNEL,
	WITH_OTHER_ARCH,
	WITH_DEFERRED, /* the user's part of a kernel sample's chain has a record of its own */
	/* Where names come from. */
	WITH_PROGRAM,
	WITH_LIBRARY,
	WITH_DEBUG_FILE,
	WITH_KERNEL_NAMES,
	WITH_VMLINUX,
	WITH_MODULES,
	WITH_ALIASES,
	/* A trace. */
	WITH_ETE,
	WITH_RAW_SINK,
	WITH_EL2,
	WITH_SLOW_CLOCK,
	WITH_VERSION_2, /* of its description */
	WITH_LONG_RUNS,
	/* The fields of a sample. */
	WITH_TIME,
	WITH_CPU,
	WITH_PERIOD,
	WITH_IDENTIFIER,
	WITH_STREAM_ID,
	WITH_ADDR,
	WITH_READ,
	WITH_CALLCHAIN,
	WITH_RAW,
	WITH_BRANCHES,
	WITH_USER_REGS,
	WITH_USER_STACK,
	WITH_WEIGHT,
	WITH_DATA_SRC,
	WITH_TRANSACTION,
	WITH_INTR_REGS,
	WITH_PHYS_ADDR,
	WITH_CGROUP,
	WITH_PAGE_SIZES,
	/* The command. */
	WITH_FILTER,
	WITH_RECORDS_SHOWN,
	WITH_HIERARCHY,
	WITH_INJECT, /* the subject first rewrites the recording */
	/* The kinds of step. */
	STEP_SAMPLE,
	STEP_MAP,
	STEP_FORK,
	STEP_THREAD,
	STEP_EXEC,
	STEP_RENAME,
	STEP_EXIT,
	STEP_ROUND,
	STEP_NOTICE, /* a record or a header feature that changes no thread */
	STEP_OPTION, /* nothing happens, but the command may get one more option */
	NR_INGREDIENTS,
};

_Static_assert(NR_INGREDIENTS <= 64, "each ingredient is a bit");

/* Every time in a trace is a whole number of the slow clock's ticks. */
enum { SLOW_TICK_NS = 40 };

struct step {
	enum ingredient kind;
	u64 time; /* never before that of the step before */
	u64 seed;
	unsigned int task; /* which thread takes it; the reducer tries 0 */
	bool is_cut; /* by the reducer: its sample has only a short chain and few branches */
};

struct sketch {
	const struct programs *programs;
	u64 seed;
	enum question question;
	u64 ingredients; /* BIT() of each */
	u64 essential; /* those that the question needs, which the reducer leaves */
	u64 window_start, window_end; /* the times of two steps, for a filter */
	ARRAY(struct step) steps;
};

/* The scenario @number of the series @seed. It has one of the @questions, with BIT() of each. */
void sketch_make(struct sketch *sketch, const struct programs *programs, u64 questions, u64 seed,
		 u64 number);
/* A copy with steps of its own, which lacks @count of them from @first on. Free it. */
struct sketch sketch_without_steps(const struct sketch *sketch, size_t first, size_t count);
void sketch_free(struct sketch *sketch);

/* A word for file names, such as "twin-script". */
const char *question_name(enum question question);

static inline bool sketch_has(const struct sketch *sketch, enum ingredient ingredient)
{
	return sketch->ingredients & BIT(ingredient);
}

static inline bool sketch_is_trace(const struct sketch *sketch)
{
	return sketch->question == ASK_SPE || sketch->question == ASK_ETM;
}

static inline bool sketch_is_table(const struct sketch *sketch)
{
	return sketch->question >= ASK_TABLE && sketch->question <= ASK_SHARING;
}

/* Whether the model says what "script" shows of each SAMPLE record. */
static inline bool sketch_lists_samples(const struct sketch *sketch)
{
	return sketch->question == ASK_SCRIPT || sketch->question == ASK_SYMBOLS ||
	       sketch->question == ASK_KERNEL;
}

static inline bool sketch_is_twin(const struct sketch *sketch)
{
	return sketch->question == ASK_TWIN_SCRIPT || sketch->question == ASK_TWIN_REPORT;
}

#endif
