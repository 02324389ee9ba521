/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What a pass over a recording shows of its health. It only counts; findings.h draws conclusions.
 */
#ifndef PERFPROOF_DOCTOR_EXAMINATION_H
#define PERFPROOF_DOCTOR_EXAMINATION_H

#include "doctor/stack_cause.h"
#include "session/filter.h"

struct lacking_image {
	struct image *image;
	enum search_result why;
	u64 samples; /* that have a frame in it */
	u64 last_sample; /* that was counted, so that each counts once */
};

/* The stacks that are not whole for one cause. */
struct cause_count {
	u64 stacks;
	const struct attr *attr; /* of the event of one of them */
	struct image *worst; /* the image that has most of them, or NULL */
	u64 in_worst;
};

/* Why a sample's own address is in no map. */
enum unmapped {
	MAPPED,
	UNMAPPED_PROCESS, /* its process has no maps at all */
	UNMAPPED_GUEST, /* it is of a guest or a hypervisor */
	UNMAPPED_ADDRESS,
	NR_UNMAPPED,
};

struct examination {
	u64 samples; /* that pass the filter; all else about samples is of these */
	u64 all_samples;
	u64 dropped_by_bpf;
	u64 throttles;
	const struct event *throttled; /* the last that was, or NULL */
	u64 unmapped[NR_UNMAPPED];
	u64 first_time, last_time;
	u64 ends[PP_STACK_AS_RECORDED + 1];
	struct cause_count causes[NR_STACK_CAUSES];

	/* Of the stacks whose dump is too small. */
	u64 dump_used; /* the largest that was asked for */
	u64 dump_needed; /* to reach from the deepest to its top, and above @dump_used; or 0 */

	ARRAY(struct lacking_image *) lacking; /* the most costly first */
	struct arena arena;
};

/* Fills a zeroed examination, which must be freed also when this fails. Damage does not fail it. */
int examine(struct examination *examination, struct session *session, const struct filter *filter,
	    struct pp_error *error);
void examination_free(struct examination *examination);

#endif
