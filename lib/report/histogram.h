/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads a recording and adds its samples up into the rows of a layout. Samples are counted in time
 * order whatever the number of jobs, so the result is the same for any.
 */
#ifndef PERFPROOF_REPORT_HISTOGRAM_H
#define PERFPROOF_REPORT_HISTOGRAM_H

#include "report/callers.h"
#include "session/filter.h"

struct histogram {
	struct payload_keys payload_keys;
	struct layout layout;
	struct labels labels; /* ranked */
	struct rows rows; /* not sorted yet */
	struct callers callers; /* summed */
	struct branch_statistics branch_statistics;
	u64 lost_samples;
};

/*
 * NULL if the options are wrong or ask for what was not recorded, if reading fails, or when memory
 * has run out. Damage does not fail it. The options and the session must outlive the result.
 */
struct histogram *histogram_read(struct session *session, const struct table_options *options,
				 const struct filter *filter, struct pp_error *error);
void histogram_free(struct histogram *histogram);

#endif
