/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How the subject of a test finds binaries and symbols: by its options, or in its home. */
#ifndef PERFPROOF_HARNESS_RUN_BINARIES_H
#define PERFPROOF_HARNESS_RUN_BINARIES_H

#include "harness/run/invocation.h"

/* The subject's home directory. */
const char *binaries_home(const struct invocation *invocation);
/* Whether that has the binaries as "perf archive" brings them: in its build-id cache. */
bool binaries_are_at_home(const struct invocation *invocation);

/* Makes each word "symfs/PATH" the whole path of that binary. Returns whether there was one. */
bool binaries_place(const struct invocation *invocation, struct command *command);
/* Adds the options that lead to the fixture's binaries, and away from the host's. */
void binaries_add_options(const struct invocation *invocation, struct command *command);

#endif
