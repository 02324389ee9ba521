/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Each thread's call stack, as the calls and returns in a trace build it. A zeroed one is empty. */
#ifndef PERFPROOF_TRACE_CALLS_H
#define PERFPROOF_TRACE_CALLS_H

#include "trace/decoder.h"

struct calls {
	struct hash threads;
	struct arena arena;
};

/* For each branch, in time order. Both give false when memory has run out. */
bool calls_follow(struct calls *calls, const struct trace_sample *branch);
/* The chain of a sample, with context markers and at most @most addresses. */
bool calls_chain(const struct calls *calls, const struct trace_sample *sample, size_t most,
		 struct arena *arena, struct numbers *chain);
void calls_free(struct calls *calls);

#endif
