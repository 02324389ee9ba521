/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The "samples" statements of a case, which take samples out of a fixture's recording. Then what
 * goes wrong on one kind of sample can neither hide nor spoil what a subject does with another.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_SELECTION_H
#define PERFPROOF_HARNESS_SCENARIO_SELECTION_H

#include "harness/scenario/scenario.h"

/* A zeroed one keeps every sample. */
struct sample_selection {
	bool is_given;
	struct words scopes; /* patterns for a step's function, or a sample's phase; none for any */
	u16 with; /* of enum frame_trait: one of these, unless it is 0 */
	u16 without;
};

/* @text is "in PATTERN...", "with TRAIT..." or "without TRAIT...". Gives NULL, or its mistake. */
const char *selection_add(struct sample_selection *selection, char *text, struct arena *arena);
bool selection_keeps(const struct sample_selection *selection, const struct true_sample *sample);

/* Writes the recording @from again without the others, and not compressed. */
int selection_write(const struct sample_selection *selection, const struct scenario *scenario,
		    const char *from, const char *to, struct pp_error *error);

#endif
