/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The tracepoints of a generated fixture: their formats as the kernel would describe them, and the
 * raw data of their samples, both for the fixture's byte order and word size.
 *
 *	tracepoint  sched:sched_waking 318
 *	member      char comm[16]
 *	member      pid_t pid
 *	print       "comm=%s pid=%d", REC->comm, REC->pid
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRACEPOINTS_H
#define PERFPROOF_HARNESS_SCENARIO_TRACEPOINTS_H

#include "base/cursor.h"
#include "data/fields.h"
#include "util/statements.h"

/* A sample gives the value of a member as "trace.NAME". */
#define MEMBER_PREFIX "trace."

struct made_tracepoint;

struct made_tracepoints {
	struct byte_format format;
	ARRAY(struct made_tracepoint *) all;
	struct arena arena;
};

bool describes_tracepoint(const struct statement *statement);

/* Free them also when this fails. */
int made_tracepoints_read(struct made_tracepoints *tracepoints, const struct statements *statements,
			  struct byte_format format, struct pp_error *error);
void made_tracepoints_free(struct made_tracepoints *tracepoints);

/* The content of the TRACING_DATA feature. It lasts as long as @tracepoints. */
struct bytes made_tracing_data(struct made_tracepoints *tracepoints);

/*
 * If one of them has the number @id, takes the values of its members out of a sample's @fields, and
 * adds "raw" in their place. A member without a value is zero or empty. Returns the name of a value
 * that does not fit, or NULL.
 */
const char *made_tracepoints_encode(struct made_tracepoints *tracepoints, u64 id,
				    struct fields *fields);

#endif
