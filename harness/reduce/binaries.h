/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Leaves in a replay's stage only the binaries, and the kernel's symbols, that its command needs.
 *
 * The test is stricter than that for records: all that both subjects print must stay the same. A
 * perf that stops too soon needs few binaries, and one that is mended will need the rest.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_BINARIES_H
#define PERFPROOF_HARNESS_REDUCE_BINARIES_H

#include "harness/reduce/replay.h"

/* With @may_hollow, the code and the data of a large binary become zeros if they are not needed. */
void prune_binaries(struct replay *replay, bool may_hollow);

#endif
