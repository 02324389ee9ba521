/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The program being judged: anything that speaks perf's command line. */
#ifndef PERFPROOF_HARNESS_SUBJECT_H
#define PERFPROOF_HARNESS_SUBJECT_H

#include "util/process.h"

/* What chooses a baseline. */
struct identity {
	unsigned int major, minor; /* 0.0 if it does not say */
	const char *arch, *unwinder;
};

struct subject {
	const char *given; /* as the user wrote it */
	struct words words;
	const char *version; /* as it prints it */
	bool is_perfproof;
	struct identity identity;
	struct words absent; /* the features that it says it was built without */
	unsigned int seconds; /* for one run */
	struct arena arena;
};

/* @command is NULL for this perfproof. Fails if it cannot be started. */
int subject_probe(struct subject *subject, const char *command, const char *home,
		  unsigned int seconds, struct pp_error *error);
void subject_free(struct subject *subject);

/* The subject's own words, with a bare environment around @home. Its strings are made in @arena. */
struct command subject_command(const struct subject *subject, const char *home,
			       struct arena *arena);

#endif
