/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A sample's stack, as a command's options shape it. */
#ifndef PERFPROOF_HARNESS_PROFILE_FRAMES_H
#define PERFPROOF_HARNESS_PROFILE_FRAMES_H

#include "harness/profile/request.h"

struct stack_entry {
	const struct site *site;
	const struct taken_branch *branch; /* not NULL: it is one end of this, and no caller */
};

/* The innermost comes first. */
struct sample_stack {
	const struct stack_entry *at;
	size_t count;
	const struct site *owner; /* whose sample it is: the sampled code, unless it is ignored */
};

struct sample_stack sample_stack(const struct profile *profile, const struct request *request,
				 const struct profile_sample *sample);

/* The name of the innermost function of its stack that counts as a parent, or NULL. */
const char *sample_parent(const struct profile *profile, const struct request *request,
			  const struct profile_sample *sample);

#endif
