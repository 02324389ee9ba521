// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/calls.h"

static bool is_same_call(const struct site *a, const struct site *b, bool by_address)
{
	if (a->symbol != b->symbol)
		return false;
	return (a->symbol && !by_address) || a->address == b->address;
}

/* Finds or makes the child, adds @amount to it, and keeps the children in order. */
static struct call_node *pass_through(struct call_node *parent, const struct site *site, u64 amount,
				      bool by_address, struct arena *arena)
{
	struct call_node **link = &parent->first_child, *child;

	while (*link && !is_same_call((*link)->site, site, by_address))
		link = &(*link)->next_sibling;
	child = *link;
	if (child) {
		*link = child->next_sibling;
	} else {
		child = must(arena_alloc(arena, sizeof(*child)));
		*child = (struct call_node){ .site = site, .parent = parent };
	}
	child->through.amount += amount;
	child->through.samples++;

	link = &parent->first_child;
	while (*link && (*link)->through.amount >= child->through.amount)
		link = &(*link)->next_sibling;
	child->next_sibling = *link;
	*link = child;
	return child;
}

static void count_branch(struct call_branches *sums, const struct stack_entry *entry)
{
	sums->is_target = entry->site == &entry->branch->to;
	sums->count++;
	sums->predicted += entry->branch->is_predicted;
	sums->aborted += entry->branch->is_abort;
	sums->cycles += entry->branch->cycles;
}

struct call_node *calls_merge(const struct hits *hits, size_t event,
			      const struct graph_request *graph, struct arena *arena)
{
	struct call_node *root = must(arena_alloc(arena, sizeof(*root)));

	for (size_t i = 0; i < hits->all.count; i++) {
		const struct hit *hit = &hits->all.at[i];
		struct call_node *node = root;

		if (hit_is_repeated(hits, i) || hit->sample->event != event)
			continue;
		root->through.amount += hit->amount;
		root->through.samples++;
		for (size_t depth = 0; depth < hit->stack.count; depth++) {
			size_t place = graph->callers_first ? hit->stack.count - 1 - depth : depth;
			const struct stack_entry *entry = &hit->stack.at[place];

			node = pass_through(node, entry->site, hit->amount, graph->by_address,
					    arena);
			if (entry->branch)
				count_branch(&node->branches, entry);
		}
		node->ending.amount += hit->amount;
		node->ending.samples++;
	}
	return root;
}
