/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a pass over a recording shows of its health. */
#ifndef PERFPROOF_DOCTOR_EXAMINATION_H
#define PERFPROOF_DOCTOR_EXAMINATION_H

#include "session/filter.h"

enum { LARGEST_DUMP = 65528 };

struct lacking_image {
	struct image *image;
	enum search_result why;
	u64 samples; /* that have a frame in it */
	u64 last_sample; /* that was counted, so that each counts once */
};

struct examination {
	u64 samples, lost_samples, lost_records, throttles, unmapped;
	u64 first_time, last_time;
	u64 ends[PP_STACK_AS_RECORDED + 1];
	u64 dump_needed; /* to reach from the deepest cut stack to its top, or to its map's end */
	ARRAY(struct lacking_image *) lacking; /* the most costly first */
	struct arena arena;
};

int examine(struct examination *examination, struct session *session, const struct filter *filter,
	    struct pp_error *error);
void examination_free(struct examination *examination);

#endif
