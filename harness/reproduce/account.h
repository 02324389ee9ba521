/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a report says of a failed test: why its expectation is right, and what is known of it. */
#ifndef PERFPROOF_HARNESS_REPRODUCE_ACCOUNT_H
#define PERFPROOF_HARNESS_REPRODUCE_ACCOUNT_H

#include "harness/case/plan.h"
#include "harness/catalogue/catalogue.h"

/* Both give whole lines, made in @arena. @defect is NULL for a fault that is new. */
const char *account_of_test(const struct test *test, struct arena *arena);
const char *account_of_defect(const struct defect *defect, struct arena *arena);

#endif
