/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Whether a kernel and a perf could have written the recording that a case describes. A subject
 * owes nothing to one that they could not, so to judge it on one would be a false accusation.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_POSSIBLE_H
#define PERFPROOF_HARNESS_SCENARIO_POSSIBLE_H

#include "util/statements.h"

/* NULL if it is possible. Otherwise "path:line: " and why not, in @arena. @form is "be64" or such.
 */
const char *why_impossible(const struct statements *statements, const char *form,
			   struct arena *arena);

#endif
