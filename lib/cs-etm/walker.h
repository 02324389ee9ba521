/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Follows committed elements through the code, and tells its client what ran.
 *
 * Where the code is missing, an address that is due does not come, or the way to an address leads
 * through a branch that the trace does not have, it tells of that, forgets where it is, and goes
 * on at the next address that the trace gives. It never searches for an address.
 *
 * The instructions of a transaction that failed did run, and are reported. No branch leads from
 * them to the failure's handler.
 */
#ifndef PERFPROOF_CS_ETM_WALKER_H
#define PERFPROOF_CS_ETM_WALKER_H

#include "cs-etm/blocks.h"
#include "cs-etm/element.h"
#include "cs-etm/flow.h"
#include "cs-etm/return_stack.h"

/* What is known of the next instruction's address. */
enum position {
	POSITION_LOST, /* nothing, and the client knows */
	POSITION_DUE, /* nothing: the trace must tell before any more instructions run */
	POSITION_DUE_OR_RETURN, /* likewise, or else it is on the return stack */
	POSITION_AFTER_Q, /* likewise; and only then is it known what the Q element ran */
	POSITION_WITHOUT_CONTEXT, /* the address, but not yet whose it is */
	POSITION_KNOWN,
};

enum { RECENT_SPANS = 4 };

struct walker {
	struct flow_client client;
	bool uses_return_stack;
	bool has_context, is_aarch32;
	enum position position;
	u64 address;
	enum instruction_set set;
	struct etm_address last_given; /* by the trace or the return stack */
	struct element q; /* with @address and @set, where it began */
	struct return_stack returns;
	struct code_span spans[RECENT_SPANS]; /* the client's last answers, the newest first */
	struct blocks blocks;
};

/* @walker must be zeroed. It needs no freeing. */
void walker_init(struct walker *walker, const struct etm_config *config,
		 const struct flow_client *client);

void walker_take(struct walker *walker, const struct element *element);
/* The same as an ELEMENT_ATOM for each. */
void walker_take_atoms(struct walker *walker, struct atoms atoms, u64 offset);

/* Tells the client that the flow breaks here, for the reason @why, and waits for an address. */
void walker_break(struct walker *walker, enum flow_kind why, u64 offset);
/* Forgets all but the blocks, and tells nothing. */
void walker_reset(struct walker *walker);

#endif
