/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Another output as the expectation: that of a second run, of the recording machine, or a stored
 * one. */
#ifndef PERFPROOF_HARNESS_EXPECT_REFERENCE_H
#define PERFPROOF_HARNESS_EXPECT_REFERENCE_H

#include "harness/adapter/adapter.h"
#include "harness/compare/compare.h"

struct reference {
	const struct adapter *adapter;
	const struct words *arguments;
	const char *text;
	bool is_stored; /* so a line of it that cannot be read is no fault of the subject's */
	bool is_origin; /* whose callers in user space are not always right, and are left out */
	const struct words *unnamed; /* the files whose symbols are not compared, or NULL */
};

/* @seen has been read with the same adapter. It is changed where the two must be made alike. */
void expect_reference(struct expectation *expected, struct facts *seen,
		      const struct reference *reference);

#endif
