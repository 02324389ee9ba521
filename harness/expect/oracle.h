/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An oracle makes the facts that a test expects, and has an adapter read the facts that were seen.
 * It compares nothing. Each is one file here, and one row of the table in oracle.c.
 */
#ifndef PERFPROOF_HARNESS_EXPECT_ORACLE_H
#define PERFPROOF_HARNESS_EXPECT_ORACLE_H

#include "harness/expect/judgement.h"

/* Fails only for a fault in the case or the fixture. */
int oracle_consult(struct judgement *judgement);
void judgement_free(struct judgement *judgement);

#endif
