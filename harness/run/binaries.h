/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How the subject of a test finds binaries and symbols: by its options, in its home, or where the
 * recording says. They are in a machine's folder, which has symfs/, and may have kallsyms and
 * home/. That is the fixture's, or one that is made in the scratch folder if the case brings files
 * or has a "binaries" statement. docs/case-files.md
 */
#ifndef PERFPROOF_HARNESS_RUN_BINARIES_H
#define PERFPROOF_HARNESS_RUN_BINARIES_H

#include "harness/case/plan.h"
#include "harness/run/shared_file.h"
#include "util/process.h"

/* A test, and where it runs. */
struct test_site {
	const struct test *test;
	const char *scratch;
	struct arena *arena; /* for the paths that are made */
};

/* What a test has put outside its scratch folder. */
struct binaries {
	ARRAY(struct shared_file) jit_maps;
	const char *obstacle; /* not NULL: why the test cannot be run here */
};

/* Makes the test's own machine, if it has one. Release @binaries also when it fails. */
int binaries_prepare(struct binaries *binaries, struct test_site site, struct pp_error *error);
/* Then puts its JIT maps in /tmp. It waits up to @seconds for each that another test has there. */
int binaries_share_jit_maps(struct binaries *binaries, struct test_site site, unsigned int seconds,
			    struct pp_error *error);
void binaries_release(struct binaries *binaries);
/* Only makes that machine's folder, as it is before the subject has run any command. */
int binaries_write_machine(struct test_site site, struct pp_error *error);

/* The machine's folder, or NULL if there is none. */
const char *binaries_machine(struct test_site site);
/* The subject's home directory. */
const char *binaries_home(struct test_site site);
/* Whether that is the machine's, which may hold a build-id cache or settings. */
bool binaries_are_at_home(struct test_site site);

/* A copy in the arena, in which each "path=symfs/PATH" has the whole path of that binary. */
struct statements binaries_place_in_records(struct test_site site,
					    const struct statements *statements);
/*
 * Makes each word "symfs/PATH" or "machine/PATH" a whole path. Returns whether there was one of
 * the former.
 */
bool binaries_place(struct test_site site, struct command *command);
/* Adds the options that lead to the machine's binaries, and away from the host's. */
void binaries_add_options(struct test_site site, struct command *command);

#endif
