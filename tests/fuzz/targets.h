/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the fuzzer and the replay of its finds run. */
#ifndef PERFPROOF_TESTS_FUZZ_TARGETS_H
#define PERFPROOF_TESTS_FUZZ_TARGETS_H

#include "base/types.h"

/* @target is one of those in tests/fuzz/run. False if it is not. */
bool fuzz_one(const char *target, const char *fixtures, struct bytes input);

#endif
