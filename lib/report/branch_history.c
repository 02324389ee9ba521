// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/branch_history.h"

enum { LONGEST_CALL_INSTRUCTION = 8, LONGEST_LOOP = 127 };

/* How many of the @count branches do again what the last @length of the @kept steps did. */
static size_t repeated(const struct history_step *steps, size_t kept, size_t length,
		       const struct branch *branches, size_t count)
{
	size_t most = MIN(length, count);

	for (size_t i = 0; i < most; i++)
		if (steps[kept - length + i].branch->from != branches[i].from)
			return 0;
	return most;
}

/* The oldest iteration may be cut short by the end of the list. */
static size_t iteration_at(const struct history_step *steps, size_t kept,
			   const struct branch *branches, size_t count)
{
	size_t found = 0;

	for (size_t length = 1; !found && length <= MIN(kept, LONGEST_LOOP); length++)
		found = repeated(steps, kept, length, branches, count);
	return found;
}

size_t history_steps(struct history_step *steps, const struct branch *branches, size_t count)
{
	struct history_step step = { 0 };
	size_t kept = 0;

	for (size_t next = 0; next < count;) {
		size_t length = iteration_at(steps, kept, branches + next, count - next);

		if (!length) {
			step.branch = &branches[next++];
			steps[kept++] = step;
			step = (struct history_step){ 0 };
			continue;
		}
		step.iterations++;
		for (; length; length--)
			step.iteration_cycles += branch_flag(&branches[next++], BRANCH_CYCLES);
	}
	return kept;
}

size_t frames_in_history(const struct branch *branches, size_t count, const struct frame *frames,
			 size_t nr_frames)
{
	size_t covered = 0;

	/* Inlined calls have the address of the frame that they are in. */
	for (size_t i = 0; count && covered < nr_frames; covered++) {
		u64 ip = frames[covered].ip;

		if (!covered || frames[covered - 1].inlined)
			continue;
		while (i < count && ip - branches[i].from - 1 >= LONGEST_CALL_INSTRUCTION)
			i++;
		if (i++ >= count)
			break;
	}
	return covered;
}
