/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The kernel follows frame pointers without knowing the code, so on some architectures the start of
 * each user chain is wrong. perf corrects that only where it runs on that architecture, or not at
 * all after kernel and signal frames.
 */
#ifndef PERFPROOF_UNWIND_FRAME_CHAIN_H
#define PERFPROOF_UNWIND_FRAME_CHAIN_H

#include "unwind/lookup.h"

/* What to do with the entries after a chain's first, its pc. */
struct chain_correction {
	u64 insert; /* not 0: the caller that was left out, as its return address less one */
	u8 drop; /* a bit for each entry, counting the pc as bit 0 */
};

/* @chain has @count addresses. @link is the sampled link register, or 0. */
struct chain_correction correct_chain(struct known_rules *memo, const struct maps *maps,
				      const u64 *chain, size_t count, u64 link);

#endif
