/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the entry of the catalogue for each difference of a test. */
#ifndef PERFPROOF_HARNESS_CATALOGUE_EXPLAIN_H
#define PERFPROOF_HARNESS_CATALOGUE_EXPLAIN_H

#include "harness/catalogue/catalogue.h"

struct explanation {
	ARRAY(const struct defect *) defects; /* each that explains something, limits too */
	bool is_complete; /* nothing is left unexplained */
	bool explains_fault;
	const struct difference *first_new; /* NULL if only the fault is new, or nothing */
	bool is_unreadable; /* what is new includes a line that no adapter reads */
	/* An entry that fits what is new, but that this version should not have; or NULL. */
	const struct defect *comeback;
};

/*
 * @fault may be NULL. What a run that ended early did not get to print belongs to the entry for its
 * ending. The catalogue is about perf, so it explains nothing of another subject.
 */
void explain(struct explanation *explanation, const struct catalogue *catalogue,
	     const struct identity *subject, const struct setting *setting,
	     const struct run_fault *fault, const struct outcome *outcome);

#endif
