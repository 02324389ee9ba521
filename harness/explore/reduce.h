/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes a sketch as small as it can be while it still shows something. */
#ifndef PERFPROOF_HARNESS_EXPLORE_REDUCE_H
#define PERFPROOF_HARNESS_EXPLORE_REDUCE_H

#include "harness/explore/sketch.h"

typedef bool sketch_test_fn(void *context, const struct sketch *sketch);

/*
 * @still_shows must hold for @sketch. Afterwards it still does, and would not without any one of
 * the steps or ingredients that are left. The case is composed anew each time, so that what it
 * expects stays true; to drop lines of its text would not keep that.
 */
void sketch_reduce(struct sketch *sketch, sketch_test_fn *still_shows, void *context);

#endif
