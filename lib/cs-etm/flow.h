/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One trace unit's bytes through OpenCSD: to what was executed, or to the text of its packets. */
#ifndef PERFPROOF_CS_ETM_FLOW_H
#define PERFPROOF_CS_ETM_FLOW_H

#include "cs-etm/metadata.h"
#include "machine/code.h"
#include "trace/decoder.h"

enum flow_kind {
	FLOW_RANGE, /* instructions that ran one after another */
	FLOW_CONTEXT,
	FLOW_TIMESTAMP,
	FLOW_EXCEPTION,
	FLOW_EXCEPTION_RETURN,
	FLOW_OFF, /* tracing stopped and started again, as it was told to */
	FLOW_UNKNOWN_PATH, /* instructions ran, and the trace does not say which */
	FLOW_OVERFLOW,
	FLOW_NO_CODE, /* at @start */
	FLOW_DAMAGE,
};

struct flow_event {
	enum flow_kind kind;
	u64 offset; /* of its packet, as it was given to flow_feed() */
	u64 start, end; /* of a range. An exception returns to @end, or that is 0 */
	u64 timestamp;
	u32 count; /* of instructions; also on an unknown path, if the trace tells */
	u8 instruction_set, last_size;
	bool taken; /* the last instruction branched */
	u16 flags; /* what that instruction is, or the exception */
	bool has_context_id, has_vmid;
	u32 context_id, vmid;
	int level; /* of exception, or -1 */
};

/* With @packet the others are not used. */
struct flow_client {
	void *context;
	void (*event)(void *context, const struct flow_event *event);
	/* Code that holds @address, or none. */
	struct code_span (*code)(void *context, u64 address);
	void (*packet)(void *context, u64 offset, const char *text);
};

struct flow;

/* Both may be called on any thread. NULL if it fails. */
struct flow *flow_new(const struct etm_unit *unit, const struct flow_client *client,
		      struct pp_error *error);
void flow_free(struct flow *flow);

/* After damage it goes on at the next point of synchronisation. */
void flow_feed(struct flow *flow, struct bytes bytes, u64 offset);
/* Gives what is still pending; what is fed next begins a new trace. */
void flow_end(struct flow *flow);

#endif
