/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The new differences of one run: each is reduced, told apart from the others, and written out. */
#ifndef PERFPROOF_HARNESS_EXPLORE_DISCOVERIES_H
#define PERFPROOF_HARNESS_EXPLORE_DISCOVERIES_H

#include "harness/explore/judge.h"

/* A scenario repeats it if it has its question, its symptom and all of its ingredients. */
struct discovery {
	enum question question;
	const char *symptom;
	u64 ingredients; /* that it cannot do without */
};

struct discoveries {
	struct judge *judge;
	size_t slot; /* of the judge, for reducing */
	const char *folder;
	u64 seed;
	/* By monotonic_ns(), or 0. After it a finding is kept as small as it has got. */
	u64 deadline;
	ARRAY(struct discovery) all;
	size_t repeats;
	struct arena arena;
};

/*
 * Takes the scenario @number, whose @result fails. Unless it is a repeat, @sketch is reduced, and
 * its case is written to the folder and announced on standard output. No file is ever replaced by
 * one that differs. Fails if it cannot be written.
 */
int discoveries_add(struct discoveries *discoveries, struct sketch *sketch, u64 number,
		    const struct test_result *result, struct pp_error *error);
void discoveries_free(struct discoveries *discoveries);

#endif
