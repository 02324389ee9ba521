/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Puts one run of a test on a replay's stage: its recordings, its machine as that was before the
 * subject touched it, and its commands. Nothing that is there then names the test's own folder.
 */
#ifndef PERFPROOF_HARNESS_REPRODUCE_PACK_H
#define PERFPROOF_HARNESS_REPRODUCE_PACK_H

#include "harness/reduce/replay.h"
#include "harness/run/invocation.h"

/* Which of the run's commands is the last, and so the one that is judged. */
enum last_command {
	LAST_IS_READING,
	LAST_IS_REWRITING, /* the case's "through", which writes STAGE_COPY */
};

/* Replaces whatever the stage and the replay's commands were. Its kind and finding stay. */
int pack_run(struct replay *replay, const struct invocation *run, enum last_command last,
	     struct pp_error *error);

#endif
