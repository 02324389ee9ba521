/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a reader could not read. It goes on after each fault, and reports the first at the end. */
#ifndef PERFPROOF_DATA_DAMAGE_H
#define PERFPROOF_DATA_DAMAGE_H

#include "base/error.h"

struct damage {
	struct pp_error first;
	u64 count;
};

#define damage_note(damage, ...)       \
	((damage)->count++ ? (void)0 : \
			     error_format(&(damage)->first, PP_ERROR_DAMAGED, __VA_ARGS__))

#endif
