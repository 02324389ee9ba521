/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One run of the subject for a test: its recording, its command line, and what came of it. */
#ifndef PERFPROOF_HARNESS_RUN_INVOCATION_H
#define PERFPROOF_HARNESS_RUN_INVOCATION_H

#include "harness/run/binaries.h"
#include "harness/subject/fault.h"
#include "harness/subject/subject.h"

/* One command of the subject, as it was run. */
struct subject_call {
	struct words arguments; /* all that follows the subject's own words; in the arena */
	const char *input; /* the file that was piped to it, or NULL */
};

struct invocation {
	/* Given: */
	const struct test *test;
	const struct case_run *run; /* the case's first or second */
	const struct subject *subject;
	const struct scenario *scenario; /* or NULL */
	const char *scratch;
	unsigned int seconds; /* not 0: in place of the subject's limit */
	struct arena *arena; /* for all of its strings */

	/* Found: */
	const char *recording;
	struct words others; /* the further recordings; in the arena */
	struct subject_call through; /* if the case has one */
	bool failed_to_rewrite; /* then @process and @fault are of that step, and nothing followed
				 */
	bool uses_scratch;
	struct process process;
	const struct run_fault *fault; /* or NULL */
	const char *command_line;
	struct subject_call reading; /* the case's "run" */
};

static inline struct test_site site_of(const struct invocation *i)
{
	return (struct test_site){ .test = i->test, .scratch = i->scratch, .arena = i->arena };
}

/* Generates, thins out and rewrites the recording, as far as the case asks for that. */
int invocation_prepare(struct invocation *invocation, struct pp_error *error);
/* Fails only if the subject cannot be started. */
int invocation_run(struct invocation *invocation, struct pp_error *error);
/* Whether the subject exits with 0 for these arguments, in the same surroundings. */
bool invocation_works(const struct invocation *invocation, const char *arguments);

/* Where the subject is asked to write its copy. */
const char *invocation_copy_path(const struct invocation *invocation);
/* Where the result of "through" is. */
const char *invocation_rewritten_path(const struct invocation *invocation);

#endif
