/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Each of these takes the recorder's present step in its model, and writes the record that a kernel
 * would. A step that cannot happen just then writes nothing.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_STEPS_H
#define PERFPROOF_HARNESS_EXPLORE_STEPS_H

#include "harness/explore/recorder.h"

/* The bits of a record's "misc", as in the kernel's perf_event.h. */
enum {
	IN_KERNEL = 1,
	IN_USER_SPACE = 2,
	BY_EXEC = 1 << 13,
	SWITCHES_OUT = 1 << 13,
};

/* tasks.c */
void step_map(struct recorder *r);
/* The present thread maps that. */
void map_file(struct recorder *r, struct model_map map);
void step_clone(struct recorder *r);
void step_exec(struct recorder *r);
void step_rename(struct recorder *r);
void step_exit(struct recorder *r);

/* samples.c */
void step_sample(struct recorder *r);
/* An address at which the present thread may be. */
u64 choose_user_address(struct recorder *r, u64 seed);

/* notices.c */
void step_notice(struct recorder *r);

#endif
