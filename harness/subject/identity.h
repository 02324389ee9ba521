/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which perf a subject is: all that the catalogue and a baseline need to know of it. */
#ifndef PERFPROOF_HARNESS_SUBJECT_IDENTITY_H
#define PERFPROOF_HARNESS_SUBJECT_IDENTITY_H

#include "base/types.h"

struct version {
	unsigned int major, minor; /* 0.0 if it does not say */
};

struct identity {
	struct version version;
	bool is_perf; /* it calls itself that, so the catalogue is about it */
	const char *arch;
	bool is_big_endian;
	const char *unwinder; /* the one that it uses: "libdw", "libunwind" or "none" */
	bool unwinds_other_arches;
};

/* "6.12", and then anything. False if @text does not begin so. */
bool version_parse(const char *text, struct version *version);
int version_compare(struct version a, struct version b);

#endif
