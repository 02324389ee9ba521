/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What can be wrong with a run of the subject as a whole, whatever it printed. */
#ifndef PERFPROOF_HARNESS_SUBJECT_FAULT_H
#define PERFPROOF_HARNESS_SUBJECT_FAULT_H

#include "harness/compare/difference.h"
#include "util/process.h"

/* A test's output is a few megabytes at most. */
enum { MOST_TEST_OUTPUT = 64 << 20 };

struct run_rules {
	const bool *statuses; /* which of the 256 are right */
	const struct words *messages; /* that standard error must contain, or NULL */
	bool may_be_silent;
};

struct run_fault {
	enum deviation how;
	const char *detail; /* the signal, such as "SEGV"; the status; or the sanitiser's name */
	const char *text; /* "was killed by signal 11 (SEGV)" */
};

/* NULL if the run was as it should be. A warning on standard error is no fault. */
const struct run_fault *find_run_fault(struct process *process, const struct command *command,
				       const struct run_rules *rules, struct arena *arena);

/* One word, such as "crash-SEGV". */
const char *run_fault_name(const struct run_fault *fault, struct arena *arena);

/* A crash, a hang, a flood or a sanitiser's report, which nothing but its own entry excuses. */
static inline bool is_grave(const struct run_fault *fault)
{
	return fault->how >= DEVIATION_CRASH;
}

#endif
