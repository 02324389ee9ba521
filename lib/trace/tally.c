// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/tally.h"

static bool is_repeat(const struct trace_sample *a, const struct trace_sample *b)
{
	return a->ip == b->ip && a->event == b->event && a->thread == b->thread &&
	       a->cpu == b->cpu && a->mode == b->mode && !a->detail && !b->detail;
}

void tally_add(struct tally *tally, struct trace_chunk *all, const struct trace_chunk *fresh)
{
	array_for_each(sample, &fresh->samples) {
		u64 digest =
			hash_mix(sample->ip, (uintptr_t)sample->event + (uintptr_t)sample->thread);
		u32 *recent = &tally->recent[digest % ARRAY_SIZE(tally->recent)];

		if (*recent && is_repeat(&all->samples.at[*recent - 1], sample))
			all->samples.at[*recent - 1].repeats++;
		else if (array_add(&all->samples, *sample))
			*recent = (u32)all->samples.count;
		else
			all->out_of_memory = true;
	}
}
