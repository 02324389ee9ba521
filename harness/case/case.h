/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A case: a command, the fixtures to run it on, and how to judge what it prints. docs/cases.md */
#ifndef PERFPROOF_HARNESS_CASE_CASE_H
#define PERFPROOF_HARNESS_CASE_CASE_H

#include "harness/adapter/adapter.h"
#include "harness/scenario/execution.h"
#include "harness/scenario/selection.h"
#include "util/statements.h"

/* Version 2 added "means", "fact", "samples" and "impossible", and must be a possible scenario. */
enum { CASE_VERSION = 2 };

/* Where the expected facts come from. */
enum oracle {
	TRUTH_STACKS,
	TRUTH_STEPS,
	TRUTH_TRACE,
	TRUTH_SPE,
	TRUTH_RECORDS,
	TRUTH_VALUES,
	TRUTH_COUNT,
	TRUTH_TABLE,
	TRUTH_SAMPLES,
	TRUTH_SHARING,
	TRUTH_TASKS,
	TRUTH_REFUSAL,
	TRUTH_COPY,
	TRUTH_SOURCE,
	PARITY_ORIGIN,
	PARITY_SECOND,
	GOLDEN,
	NR_ORACLES,
};

/* How the subject comes by the machine's binaries. */
enum binaries_mode {
	BINARIES_BY_SYMFS,
	BINARIES_IN_PLACE, /* no --symfs: at the recording's paths, or in a cache that the case
			      brings */
	BINARIES_IN_CACHE, /* no --symfs, and the fixture's binaries are in the home's build-id
			      cache */
};

/* What the second run has that the first has not is given by "second" statements. */
struct case_run {
	const char *arguments;
	const struct statement *rewrite; /* or NULL */
	const char *through; /* not NULL: the subject first rewrites the recording with these */
	bool is_read_by_perfproof; /* and then @arguments are perfproof's, not the subject's */
	const char *form; /* of a generated fixture; NULL for the test's own */
};

struct test_case {
	const char *name; /* "unwind/signal" */
	const char *path;
	struct statements statements;
	struct executions executions; /* of its "trace run" statements */

	struct words fixtures;
	struct case_run first, second;
	const char *machine; /* whose binaries a generated fixture maps, or NULL */
	enum binaries_mode binaries;
	bool has_files; /* of its own */
	struct words preparations; /* commands of the subject, to be run first */
	struct words programs; /* that it requires on the host */
	const char *input; /* "recording", a file beside the case, or NULL */
	const char *printed; /* not NULL: nothing is run, and this file of the fixture is judged */
	const char *subject; /* not NULL: this program is run, whatever the subject */
	struct words environment;
	struct words features, commands, architectures; /* that it requires */
	struct words options; /* that it requires, each after its command: "inject --jit" */
	ARRAY(struct statements) others; /* the further recordings that its command is given */
	bool in_guest;
	struct sample_selection selection;
	const char *impossible; /* why it wants a scenario that cannot happen, or NULL */
	bool has_templates; /* "shows" or "lacks" */

	enum oracle oracle;
	const struct adapter *adapter; /* of a parity or golden case, which names it */
	struct words details; /* what follows the name of the oracle */
	struct words messages; /* that standard error must contain */
	bool statuses[256]; /* those that are right */
};

/* Its strings are made in @arena. Free it also when it fails. */
int case_read(struct test_case *c, const char *name, const char *path, struct arena *arena,
	      struct pp_error *error);
/* NULL if it has a value to check. Only a case of version 1 can be read without one. */
const char *case_why_no_value(const struct test_case *c);
/* The first statement of an expected value that its oracle does not read, or NULL. */
const struct statement *case_idle_statement(const struct test_case *c);
void case_free(struct test_case *c);

#endif
