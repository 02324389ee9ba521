/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A thread's true call stack, kept from its calls, returns and signals and no unwind tables.
 *
 * This is the truth that unwinders are judged by, so it may use nothing that they use: only the
 * registers at each stop, and whether the instruction before was a call (machines.c).
 */
#ifndef PERFPROOF_SYNTH_SHADOW_H
#define PERFPROOF_SYNTH_SHADOW_H

#include "synth/debuggee.h"

enum shadow_kind { SHADOW_CALL, SHADOW_INTERRUPTED, SHADOW_TRAMPOLINE };

struct shadow_frame {
	u64 address; /* where it goes on */
	u64 sp; /* and with which stack pointer */
	enum shadow_kind kind;
	bool alternate;
};

/* A zeroed one is that of a thread that has just begun. */
struct shadow {
	ARRAY(struct shadow_frame) frames; /* the outermost first */
	size_t unchanged; /* how many of them have stayed since the caller last set this */
	struct stop last;
	bool has_last;
	u64 link; /* the link register before the last step */
	u64 trampoline; /* where the thread is, on its way back from a handler; or 0 */
};

/* For each stop of the thread. Gives whether a system call was made since the last. */
bool shadow_follow(struct shadow *shadow, const struct debuggee *debuggee, const struct stop *stop);

#endif
