/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the adapters of the commands other than "script" and "report" share. */
#ifndef PERFPROOF_HARNESS_ADAPTER_COMMANDS_H
#define PERFPROOF_HARNESS_ADAPTER_COMMANDS_H

#include "harness/adapter/adapter.h"

/* Whether an option that takes no value is given in either spelling. @letter may be NULL. */
bool has_flag(const struct words *arguments, const char *letter, const char *name);

/*
 * A number that may have a fraction, in the one spelling that a case gives it: without a plus, a
 * per cent sign, or zeros at the end of its fraction. "+12.50%" is 12.5, and "-0.00" is 0.
 */
struct fact fraction_fact(struct facts *facts, const char *name, const char *printed);

/* A new item of that kind, if the line has the form; otherwise NULL. */
struct fact_item *item_of_form(struct facts *facts, const char *kind, const char *form,
			       const char *line);

#endif
