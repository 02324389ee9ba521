/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Writes the packets of an ETMv4 or ETE unit that traces A64 code. A zeroed encoder is ready.
 *
 * The caller tells what the program did, in order, and takes the bytes from @out, which also
 * remembers a failed allocation. The encoder keeps the history of addresses and the return stack
 * just as a decoder will, and leaves out what those make needless. Atoms wait until another packet,
 * or etm_flush(), so that they can share bytes. It never speculates.
 */
#ifndef PERFPROOF_CS_ETM_ENCODER_H
#define PERFPROOF_CS_ETM_ENCODER_H

#include "cs-etm/exception.h"
#include "cs-etm/packet.h"

enum { ENCODER_RETURNS = 8 }; /* the depth of the unit's return stack */

struct etm_encoder {
	struct text out;
	bool uses_return_stack;
	u64 addresses[ADDRESS_HISTORY], returns[ENCODER_RETURNS];
	size_t nr_returns;
	u32 atoms; /* not written yet; the oldest is bit 0 */
	unsigned int nr_atoms;
};

/* A point from which a decoder can start. */
void etm_synchronise(struct etm_encoder *e);
void etm_trace_on(struct etm_encoder *e);
void etm_context_address(struct etm_encoder *e, const struct etm_context *context, u64 address);
void etm_timestamp(struct etm_encoder *e, u64 counter);

/* For each branch and ISB. */
void etm_atom(struct etm_encoder *e, bool taken);
/* After the atom of a call. */
void etm_link(struct etm_encoder *e, u64 return_address);
/* After the atom of an indirect branch. */
void etm_target(struct etm_encoder *e, u64 address, bool is_return);
void etm_exception(struct etm_encoder *e, unsigned int type, u64 return_address);
void etm_overflow(struct etm_encoder *e);
/* Writes the atoms that are waiting. */
void etm_flush(struct etm_encoder *e);

#endif
