/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a sketch to the text of a case, with the facts that the model expects. */
#ifndef PERFPROOF_HARNESS_EXPLORE_COMPOSE_H
#define PERFPROOF_HARNESS_EXPLORE_COMPOSE_H

#include "harness/explore/sketch.h"

/* Appends it to @out. False if its command would have no sample to show, so that it is no test. */
bool compose_case(const struct sketch *sketch, struct text *out);

#endif
