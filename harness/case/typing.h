/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Slips of typing that leave a case readable but wrong. Most would reach the subject, whose refusal
 * would then look like its own fault.
 */
#ifndef PERFPROOF_HARNESS_CASE_TYPING_H
#define PERFPROOF_HARNESS_CASE_TYPING_H

#include "util/statements.h"

/* What is wrong with the statement, and what to write instead; or NULL. */
const char *typing_slip(const struct statement *statement);

#endif
