/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What is wrong with a recording, in words. A finding says what was seen. It has advice only where
 * the recording shows the cause, and the advice cures that cause.
 */
#ifndef PERFPROOF_DOCTOR_FINDINGS_H
#define PERFPROOF_DOCTOR_FINDINGS_H

#include "doctor/examination.h"

struct finding {
	const char *kind; /* a fixed word, for programs */
	u64 count;
	const char *text; /* printable */
	const char *advice; /* empty if there is none */
};

/* A zeroed one is empty. */
struct findings {
	ARRAY(struct finding) all; /* those of a kind follow one another */
	struct arena arena;
	bool out_of_memory;
};

/* @examination is of all of @session. Fails only when memory has run out. */
int findings_make(struct findings *findings, const struct examination *examination,
		  struct session *session, struct pp_error *error);
void findings_free(struct findings *findings);

#endif
