/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What a subject can do, found by asking it and by trying it, and never from its version.
 *
 * A feature counts as lacking only when the subject says so, in its build options or by a refusal
 * that means just that. One that merely fails to use a feature is judged, and fails.
 */
#ifndef PERFPROOF_HARNESS_SUBJECT_PROBE_H
#define PERFPROOF_HARNESS_SUBJECT_PROBE_H

#include <pthread.h>

#include "harness/subject/subject.h"

struct command_help {
	const char *command, *text;
};

struct prober {
	struct subject *subject;
	const char *home;
	const char *fixtures; /* perfproof's own, or NULL */
	pthread_mutex_t lock;
	struct words tried, lacking;
	ARRAY(struct command_help) helps;
	struct arena arena;
};

/* It also finds which unwinder the subject uses, and on what, for its identity. */
void prober_start(struct prober *prober, struct subject *subject, const char *home,
		  const char *fixtures);
void prober_free(struct prober *prober);

/* NULL if the subject has @feature; otherwise the reason for a skip. Any thread may ask. */
const char *prober_lacks(struct prober *prober, const char *feature, struct arena *arena);
/* The same, for a command and, as the last word, an option that its help must list. */
const char *prober_lacks_option(struct prober *prober, const char *words, struct arena *arena);

#endif
