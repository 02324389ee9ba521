/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The templates of "shows" and "lacks". docs/cases.md */
#ifndef PERFPROOF_HARNESS_TEMPLATE_H
#define PERFPROOF_HARNESS_TEMPLATE_H

#include "data/fields.h"
#include "harness/oracle.h"

/*
 * Fills the template from @fields, looks for it in the output from *@from on, moves that past it,
 * and adds an item. Fails if a hole cannot be filled.
 */
int judge_template(const struct hearing *hearing, const struct statement *statement,
		   const char *template, const struct fields *fields, const char **from);

#endif
