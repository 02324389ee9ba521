/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Writes a recording again as one whole file: repaired, and perhaps for another reader.
 *
 * The input is never changed, and the output may not be the input. Nothing is left out silently:
 * what the other byte order or an older perf cannot hold is counted and told.
 */
#ifndef PERFPROOF_CONVERT_CONVERT_H
#define PERFPROOF_CONVERT_CONVERT_H

#include "base/text.h"

struct conversion {
	const char *from, *to;
	enum { SAME_ORDER, LITTLE_ENDIAN_ORDER, BIG_ENDIAN_ORDER } order;
	bool for_6_1;
};

/* Fails as rewrite_recording() does. @dropped gets a line for each kind of thing left out. */
int convert_recording(const struct conversion *conversion, struct text *dropped,
		      struct pp_error *error);

#endif
