/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How the subject of a test finds binaries and symbols: by its options, in its home, or where the
 * recording says. They are in a machine's folder, which has symfs/, and may have kallsyms and
 * home/. That is the fixture's, or one that is made in the scratch folder if the case brings files
 * or has a "binaries" statement. docs/case-files.md
 */
#ifndef PERFPROOF_HARNESS_RUN_BINARIES_H
#define PERFPROOF_HARNESS_RUN_BINARIES_H

#include "harness/run/invocation.h"
#include "harness/run/loan.h"

/* What a test has put outside its scratch folder. */
struct binaries {
	ARRAY(struct loan) loans;
	const char *obstacle; /* not NULL: why the test cannot be run here */
};

/* Makes the test's own machine, if it has one. Release @binaries also when it fails. */
int binaries_prepare(struct binaries *binaries, const struct invocation *invocation,
		     struct pp_error *error);
void binaries_release(struct binaries *binaries);
/* Only makes that machine's folder, as it is before the subject has run any command. */
int binaries_write_machine(const struct invocation *invocation, struct pp_error *error);

/* The machine's folder, or NULL if there is none. */
const char *binaries_machine(const struct invocation *invocation);
/* The subject's home directory. */
const char *binaries_home(const struct invocation *invocation);
/* Whether that is the machine's, which may hold a build-id cache or settings. */
bool binaries_are_at_home(const struct invocation *invocation);

/* A copy in the arena, in which each "path=symfs/PATH" has the whole path of that binary. */
struct statements binaries_place_in_records(const struct invocation *invocation,
					    const struct statements *statements);
/*
 * Makes each word "symfs/PATH" or "machine/PATH" a whole path. Returns whether there was one of
 * the former.
 */
bool binaries_place(const struct invocation *invocation, struct command *command);
/* Adds the options that lead to the machine's binaries, and away from the host's. */
void binaries_add_options(const struct invocation *invocation, struct command *command);

#endif
