/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Runs one test. Any thread may. */
#ifndef PERFPROOF_HARNESS_TRIAL_H
#define PERFPROOF_HARNESS_TRIAL_H

#include "harness/oracle.h"
#include "harness/subject.h"

struct trial {
	const struct test *test;
	const struct subject *subject;
	bool in_guest;
	const char *scratch; /* a directory of its own, which it makes */
	struct outcome outcome;
};

void trial_run(struct trial *trial);

#endif
