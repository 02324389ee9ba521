/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * One trace unit's bytes to what was executed, or to the text of its packets.
 *
 * An engine does the work: the builtin one for ETMv4 and ETE, or OpenCSD for those and for the
 * older protocols. Each tells its client the same events. Bad trace is never an error, but an
 * event, after which decoding goes on at the next point of synchronisation.
 */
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
	FLOW_OFF, /* what ran next does not follow from what ran last, and nothing is lost */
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
	bool has_context_id, has_vmid; /* else they are as they were */
	u32 context_id, vmid;
	int level; /* of exception, or -1 */
};

/* With @packet the others are not used. */
struct flow_client {
	void *context;
	void (*event)(void *context, const struct flow_event *event);
	/*
	 * Code that holds @address, or none. The answer must hold until the next event that is not
	 * a range, and the bytes themselves must not change or move while the flow lasts.
	 */
	struct code_span (*code)(void *context, u64 address);
	void (*packet)(void *context, u64 offset, const char *text);
};

/* An engine's own state begins with this. One thread at a time may use it. */
struct flow {
	const struct flow_engine *engine;
};

struct flow_engine {
	const char *name;
	bool knows_old_protocols; /* ETMv3 and PTM */
	/* NULL if the engine is not built in. It gives NULL, with an error, if it fails. */
	struct flow *(*open)(const struct etm_unit *unit, const struct flow_client *client,
			     struct pp_error *error);
	void (*close)(struct flow *flow);
	void (*feed)(struct flow *flow, struct bytes bytes, u64 offset);
	void (*end)(struct flow *flow);
};

static inline void flow_free(struct flow *flow)
{
	if (flow)
		flow->engine->close(flow);
}

/* The bytes may end inside a packet. */
static inline void flow_feed(struct flow *flow, struct bytes bytes, u64 offset)
{
	flow->engine->feed(flow, bytes, offset);
}

/* Gives what is still pending; what is fed next begins a new trace. */
static inline void flow_end(struct flow *flow)
{
	flow->engine->end(flow);
}

#endif
