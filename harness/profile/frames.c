// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/frames.h"

#include <regex.h>

struct stack_builder {
	const struct request *request;
	ARRAY(struct stack_entry) entries;
};

static bool is_named_like(const struct site *site, const char *pattern)
{
	regex_t compiled;
	bool matches;

	if (!pattern || !site->symbol || regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB))
		return false;
	matches = regexec(&compiled, site->symbol->name, 0, NULL, 0) == 0;
	regfree(&compiled);
	return matches;
}

static void add_entry(struct stack_builder *b, const struct site *site,
		      const struct taken_branch *branch)
{
	if (site->symbol || !b->request->hides_unresolved)
		append(&b->entries, (struct stack_entry){ .site = site, .branch = branch });
}

/* How many branches from @first on only repeat those before them. */
static size_t repeated_turn(const struct profile_sample *sample, size_t first)
{
	for (size_t length = 1; length <= first && first + length <= sample->nr_branches;
	     length++) {
		const struct taken_branch *turn = sample->branches + first, *before = turn - length;
		size_t same = 0;

		while (same < length && turn[same].from.address == before[same].from.address)
			same++;
		if (same == length)
			return length;
	}
	return 0;
}

/* The last branches, with one turn of each loop. */
static void add_history(struct stack_builder *b, const struct profile_sample *sample)
{
	for (size_t i = 0, repeated; i < sample->nr_branches; i += MAX(repeated, 1)) {
		repeated = repeated_turn(sample, i);
		if (repeated)
			continue;
		add_entry(b, &sample->branches[i].to, &sample->branches[i]);
		add_entry(b, &sample->branches[i].from, &sample->branches[i]);
	}
}

/*
 * Where the processor keeps the stack of calls, the kernel's chain has only its first user frame.
 * After a history of branches, the sampled address is not repeated.
 */
static void add_callers(struct stack_builder *b, const struct profile_sample *sample,
			bool branches_are_calls)
{
	size_t first = b->entries.count > 0;

	for (size_t i = first; i < MIN(sample->chain.count, b->request->most_frames); i++) {
		add_entry(b, &sample->chain.at[i], NULL);
		if (branches_are_calls && sample->chain.at[i].mode == MODE_USER)
			break;
	}
	for (size_t i = 0; branches_are_calls && i < sample->nr_branches; i++)
		add_entry(b, &sample->branches[i].from, NULL);
}

struct sample_stack sample_stack(const struct profile *profile, const struct request *request,
				 const struct profile_sample *sample)
{
	u64 branch_type = profile->events.at[sample->event].branch_sample_type;
	struct sample_stack stack = { .owner = &sample->code };
	struct stack_builder b = { .request = request };
	size_t first = 0;

	if (request->graph.with_branches)
		add_history(&b, sample);
	add_callers(&b, sample, branch_type & BRANCH_CALL_STACK);
	for (size_t i = 0; i < b.entries.count; i++) {
		if (is_named_like(b.entries.at[i].site, request->ignored_callees)) {
			first = i;
			stack.owner = b.entries.at[i].site;
		}
	}
	stack.count = b.entries.count - first;
	if (stack.count)
		stack.at = must(arena_copy(profile->arena, b.entries.at + first,
					   stack.count * sizeof(*stack.at)));
	array_free(&b.entries);
	return stack;
}

const char *sample_parent(const struct profile *profile, const struct request *request,
			  const struct profile_sample *sample)
{
	struct sample_stack stack = sample_stack(profile, request, sample);

	for (size_t i = 0; i < stack.count; i++)
		if (is_named_like(stack.at[i].site, request->parent_pattern))
			return stack.at[i].site->symbol->name;
	return NULL;
}
