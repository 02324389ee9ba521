/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What the packets of an ETMv4 or ETE unit say, whatever form they took.
 *
 * A "P0" element says that instructions ran, up to some place. The others describe the state that
 * the next P0 element starts from, or just annotate the trace.
 */
#ifndef PERFPROOF_CS_ETM_ELEMENT_H
#define PERFPROOF_CS_ETM_ELEMENT_H

#include "cs-etm/packet.h"

enum element_kind {
	ELEMENT_ATOM, /* up to and with the next P0 instruction */
	ELEMENT_SOURCE_ADDRESS, /* up to and with the one at @address, which branched */
	ELEMENT_Q, /* @value instructions, or some if that is 0; an address follows */
	ELEMENT_EXCEPTION, /* up to @address, without it; @value is its number */
	ELEMENT_RESET,
	ELEMENT_UNSEEN, /* counts as a P0 element, but tells nothing of the flow */
	LAST_P0_ELEMENT = ELEMENT_UNSEEN,

	ELEMENT_ADDRESS, /* of the next instruction */
	ELEMENT_CONTEXT,
	ELEMENT_TRACE_ON,
	ELEMENT_EXCEPTION_RETURN,
	ELEMENT_TRANSACTION_FAILURE,
	ELEMENT_TRACE_INFO,
	ELEMENT_TIMESTAMP, /* @value */
};

struct element {
	enum element_kind kind;
	bool taken; /* of an atom */
	bool address_is_target; /* of an exception, as in its packet */
	u64 offset; /* of its packet */
	u64 value;
	struct etm_address address;
	struct etm_context context;
};

static inline bool element_is_p0(const struct element *element)
{
	return element->kind <= LAST_P0_ELEMENT;
}

#endif
