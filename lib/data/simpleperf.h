/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Android's simpleperf writes perf's container, but keeps some of the header in records and a
 * feature of its own. This adds them to the header, as if perf had written them.
 */
#ifndef PERFPROOF_DATA_SIMPLEPERF_H
#define PERFPROOF_DATA_SIMPLEPERF_H

#include "data/header.h"

/* A zeroed one is ready. */
struct simpleperf {
	struct text joined; /* the pieces so far of a record that was too long to be one */
};

enum simpleperf_result {
	SIMPLEPERF_NO_MEMORY = -1,
	SIMPLEPERF_PASSED_OVER, /* there is no use for this type */
	SIMPLEPERF_TAKEN,
	SIMPLEPERF_TOO_SHORT, /* for what it says it holds */
};

enum simpleperf_result simpleperf_add_record(struct simpleperf *simpleperf, struct header *header,
					     u32 type, struct bytes body);
void simpleperf_free(struct simpleperf *simpleperf);

/* Names the tracepoints, which an attr gives only a number. False when memory has run out. */
bool simpleperf_name_events(struct header *header);

#endif
