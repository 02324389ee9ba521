/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The program being judged: anything that speaks perf's command line. */
#ifndef PERFPROOF_HARNESS_SUBJECT_SUBJECT_H
#define PERFPROOF_HARNESS_SUBJECT_SUBJECT_H

#include "harness/subject/identity.h"
#include "util/process.h"

struct subject {
	const char *given; /* as the user wrote it; NULL for this perfproof */
	struct words words;
	const char *version; /* as it prints it, or NULL */
	bool is_perfproof;
	struct identity identity;
	struct words built_with, built_without; /* as it lists them: names and macros */
	unsigned int seconds; /* for one run */
	struct arena arena;
};

/*
 * Asks @command for its version and its build options. It is NULL for this perfproof. Fails if it
 * cannot be started. Free the subject also then.
 */
int subject_open(struct subject *subject, const char *command, const char *home,
		 unsigned int seconds, struct pp_error *error);
void subject_free(struct subject *subject);
/* Takes the version and the build options from what a perf printed. @output is cut up. */
void subject_read_answer(struct subject *subject, struct text *output);

/* The subject's own words, with a bare environment around @home. Its strings are made in @arena. */
struct command subject_command(const struct subject *subject, const char *home,
			       struct arena *arena);

/* "perf (perf version 6.1.187)" */
const char *subject_describe(const struct subject *subject, struct arena *arena);

#endif
