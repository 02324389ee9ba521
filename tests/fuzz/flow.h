/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The fuzz target for the builtin CoreSight engine alone. */
#ifndef PERFPROOF_TESTS_FUZZ_FLOW_H
#define PERFPROOF_TESTS_FUZZ_FLOW_H

#include "base/types.h"

/*
 * The first byte configures the unit. The input is the trace, and also the code at every address.
 * It aborts if an event is impossible, or if the events depend on where the input is cut.
 */
void fuzz_flow(struct bytes input);

#endif
