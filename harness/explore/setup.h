/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How a sketch's machine was recorded: the container, the CPUs and the events. */
#ifndef PERFPROOF_HARNESS_EXPLORE_SETUP_H
#define PERFPROOF_HARNESS_EXPLORE_SETUP_H

#include "data/attr.h"
#include "harness/explore/sketch.h"

enum { MOST_EVENTS = 4, BUSY_CPUS = 4, TRACE_PMU_TYPE = 99, SWITCH_TRACEPOINT = 301 };

struct setup_event {
	const char *name;
	unsigned int type, config;
	u64 sample_type;
	u64 period; /* of a sample that does not give its own */
};

struct setup_arch {
	const char *name, *of_elf; /* as in the header, and as in an "elf" statement */
	bool has_mapping_symbols; /* such as "$x", which tell code from data */
};

struct setup {
	const struct sketch *sketch;
	const char *form; /* "be64" */
	const struct setup_arch *arch;
	bool is_32_bit, is_directory;
	const struct program *program; /* that is among the files, or NULL */
	unsigned int nr_cpus;
	unsigned int cpus[BUSY_CPUS]; /* those on which anything happens; some may be the same */
	struct setup_event events[MOST_EVENTS];
	unsigned int nr_events;
	bool has_call_stacks; /* the branches of a sample are the calls that have not returned */
	bool defers_chains;
	bool is_group; /* the first event samples, and reads the counters of all */
	u64 common_type; /* the fields that the samples of every event have */
	u64 read_format, branch_type, user_registers, interrupt_registers;
	unsigned int stack_size;
};

void setup_choose(struct setup *setup, const struct sketch *sketch);
/* Its "write", "feature" and "event" statements. */
void setup_print(const struct setup *setup, struct text *out);

/* The first of the busy CPUs that is the same as that one. */
unsigned int setup_first_place(const struct setup *setup, unsigned int place);
/* Which of the busy CPUs a step is on. Steps at one time are on one, so they have an order. */
unsigned int setup_place_of(const struct setup *setup, const struct step *step);
/* An event has an id on each CPU. */
u64 setup_id(const struct setup *setup, unsigned int event, unsigned int place);

#endif
