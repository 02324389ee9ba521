/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A scenario knows more than any one command prints. */
#ifndef PERFPROOF_HARNESS_EXPECT_SHOWN_H
#define PERFPROOF_HARNESS_EXPECT_SHOWN_H

#include "harness/expect/oracles.h"

/*
 * Has @adapter read the output, and drops the expected items and facts that it does not show with
 * the test's arguments. Fails if that would drop one which the case states.
 */
int read_and_keep_shown(struct judgement *j, const struct adapter *adapter);

#endif
