/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A replay runs one command, with the bad subject and the good one, on the files in a scratch
 * folder: the stage. Whoever makes those files smaller asks it whether the finding is still there.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_REPLAY_H
#define PERFPROOF_HARNESS_REDUCE_REPLAY_H

#include "harness/reduce/finding.h"
#include "harness/subject/subject.h"

/* A word of the command that begins so is a path in the stage. */
#define IN_STAGE "@/"

/* The names in the stage, which are also those in a reproducer. */
#define STAGE_RECORDING "perf.data"
#define STAGE_COPY "copy.data"
#define STAGE_REWRITTEN "rewritten.data"
#define STAGE_SYMFS "symfs"
#define STAGE_KALLSYMS "kallsyms"
#define STAGE_HOME "home"
#define STAGE_JIT_MAPS STAGE_SYMFS "/tmp/perf-*.map"

/* A recording that names its binaries under this path finds them wherever its folder is moved. */
#define CURRENT_FOLDER "/proc/self/cwd"

enum side { SIDE_BAD, SIDE_GOOD, NR_SIDES };

struct replay_run {
	struct process process; /* in its output, a path in the stage is relative to that */
	const struct run_fault *fault; /* or NULL */
	struct text copy; /* the file STAGE_COPY, if it wrote one */
};

/* A command that the subject runs before the one that is judged. */
struct replay_step {
	struct words arguments; /* the replay frees them */
	const char *input, *output; /* words for the files at the ends of its pipes, or NULL */
	bool may_fail;
};

struct replay {
	/* Given: */
	const struct subject *subjects[NR_SIDES];
	const char *stage;
	struct words arguments, environment; /* the replay frees both */
	const char *home; /* NULL for STAGE_HOME */
	const char *input; /* a word for the file that is piped to the subject, or NULL */
	ARRAY(struct replay_step) steps; /* what they change is undone after each run */
	bool is_in_place; /* the recording has CURRENT_FOLDER, so the commands start in the stage */
	bool prints_binary;
	/* Not empty: the good subject cannot run the commands, and runs only this in their place.
	 */
	struct words stand_in;
	struct run_rules rules;
	struct output_kind kind;
	struct finding finding;

	/* Of the last run: */
	struct replay_run runs[NR_SIDES];
	struct arena arena;
};

/* Of a change to the environment. Its value, too, may be a path in the stage. */
static inline size_t length_to_value(const char *change)
{
	size_t length = strcspn(change, "=");

	return length + (change[length] == '=');
}

const char *replay_path(struct replay *replay, const char *name);
/* Runs both subjects. */
void replay_run(struct replay *replay);
/* Of the last run. The good output is NULL if that subject failed too. */
struct output_pair replay_outputs(struct replay *replay);
/* Runs them, and says whether the finding is there. */
bool replay_shows_finding(struct replay *replay);
/* Runs them, and gives a digest of all that they printed and wrote, and of how they ended. */
u64 replay_digest(struct replay *replay);
/* Forgets the commands, and keeps the subjects and the stage. */
void replay_reset(struct replay *replay);
void replay_free(struct replay *replay);

#endif
