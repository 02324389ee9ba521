// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/row_tree.h"

enum { NO_PIECE = UINT32_MAX };

/*
 * A range of the sorted stacks that have come to a node of the tree by the same words. No stack is
 * in a row's tree twice, so pieces do not overlap, and each is kept at the index of its first
 * stack.
 */
struct piece {
	u32 end;
	u32 word; /* the first that is not in the tree yet */
	u32 next; /* in its node's list */
};

/* A node whose children are still to be made. */
struct open_node {
	struct call_node *node;
	u32 pieces;
};

/* The sites that look the same in a call graph, and what goes to them from the present node. */
struct call_group {
	struct value call;
	struct weight weight; /* it has no samples between nodes */
	struct branch_counts *branches; /* NULL unless they are counted */
	u32 pieces;
	u32 seen; /* the earliest of its stacks' */
};

static bool is_group_of(const void *group, const void *call)
{
	return values_equal(&((const struct call_group *)group)->call, call, 1);
}

static struct call_group *find_group(struct tree_builder *b, const struct value *call)
{
	u64 digest = values_digest(0, call, 1);
	struct call_group *group = hash_find(&b->groups, digest, is_group_of, call);

	if (group)
		return group;
	group = arena_alloc(&b->lasting, sizeof(*group));
	if (!group)
		return NULL;
	group->call = *call;
	if (b->counts_branches) {
		group->branches = arena_alloc(&b->lasting, sizeof(*group->branches));
		if (!group->branches)
			return NULL;
	}
	return hash_add(&b->groups, digest, group) ? group : NULL;
}

/* Gives a site's group the stacks from @first on that @piece describes. */
static bool add_to_group(struct tree_builder *b, u32 number, u32 first, struct piece piece)
{
	struct weight weight = stack_set_weight(&b->callers->set, first, piece.end);
	const struct site *site = &b->callers->sites.all.at[number];
	struct call_group *group = b->group_of_site[number];

	if (!group)
		group = b->group_of_site[number] = find_group(b, &site->call);
	if (!group)
		return false;
	if (!group->weight.samples) {
		group->pieces = NO_PIECE;
		if (group->branches)
			*group->branches = (struct branch_counts){ 0 };
		if (!array_add(&b->forks, group))
			return false;
	}
	add_weight(&group->weight, weight);
	if (group->branches && site->branch)
		branch_counts_add(group->branches, site->branch, weight.samples);
	piece.next = group->pieces;
	b->pieces[first] = piece;
	group->pieces = first;
	return true;
}

/* Cuts a piece where its stacks part at their next word, and gives each part to its group. */
static bool split_piece(struct tree_builder *b, struct call_node *node, u32 first,
			struct piece piece)
{
	const struct stack_set *set = &b->callers->set;
	struct piece part = { .word = piece.word + 1 };

	for (; first < piece.end; first = part.end) {
		const struct distinct_stack *stack = set->sorted[first].stack;

		if (stack->length == piece.word) {
			add_weight(&node->own, stack->weight);
			part.end = first + 1;
			continue;
		}
		part.end = stack_set_branch_end(set, first, part.word, piece.end);
		if (!add_to_group(b, stack->words[piece.word], first, part))
			return false;
	}
	return true;
}

static void drop_light_forks(struct tree_builder *b, const struct call_node *node, u64 event_period)
{
	u64 least = call_graph_least(b->options, node, event_period);
	size_t kept = 0;

	array_for_each(fork, &b->forks) {
		struct call_group *group = *fork;

		if (group->weight.period >= least)
			b->forks.at[kept++] = group;
		else
			group->weight = (struct weight){ 0 };
	}
	b->forks.count = kept;
}

static int by_first_seen(const void *left, const void *right)
{
	const struct call_group *a = *(const struct call_group *const *)left;
	const struct call_group *b = *(const struct call_group *const *)right;

	return COMPARE(a->seen, b->seen);
}

/* This gives the order that call_tree.h promises, by which equal weights are printed. */
static void order_forks(struct tree_builder *b)
{
	const struct sorted_stack *sorted = b->callers->set.sorted;

	if (b->forks.count < 2)
		return;
	array_for_each(fork, &b->forks) {
		u32 seen = UINT32_MAX;

		for (u32 first = (*fork)->pieces; first != NO_PIECE; first = b->pieces[first].next)
			for (u32 i = first; i < b->pieces[first].end; i++)
				seen = MIN(seen, sorted[i].seen);
		(*fork)->seen = seen;
	}
	array_sort(&b->forks, by_first_seen);
}

static bool add_child(struct tree_builder *b, struct call_node *parent, struct call_group *group)
{
	struct call_node *node = arena_alloc(&b->nodes, sizeof(*node));

	if (!node)
		return false;
	if (group->call.label)
		node->label = group->call.label->call;
	else
		node->label.address = group->call.number;
	if (group->branches) {
		node->branches = arena_copy(&b->nodes, group->branches, sizeof(*group->branches));
		if (!node->branches)
			return false;
	}
	node->total = group->weight;
	node->parent = parent;
	node->sibling = parent->child;
	parent->child = node;
	group->weight = (struct weight){ 0 };
	return array_add(&b->open, (struct open_node){ .node = node, .pieces = group->pieces });
}

static bool add_children(struct tree_builder *b, struct open_node open, u64 event_period)
{
	b->forks.count = 0;
	for (u32 first = open.pieces; first != NO_PIECE;) {
		struct piece piece = b->pieces[first];

		if (!split_piece(b, open.node, first, piece))
			return false;
		first = piece.next;
	}
	drop_light_forks(b, open.node, event_period);
	order_forks(b);
	array_for_each(fork, &b->forks)
		if (!add_child(b, open.node, *fork))
			return false;
	return true;
}

static struct open_node open_root(struct tree_builder *b, const struct row *row,
				  struct call_node *root)
{
	const struct callers *callers = b->callers;
	struct open_node open = { .node = root, .pieces = NO_PIECE };

	for (size_t i = 0; i < row->nr_runs; i++) {
		struct stack_run run = callers->runs[row->first_run + i];
		u32 end = callers_run_end(callers, row, run);

		add_weight(&root->total, stack_set_weight(&callers->set, run.first, end));
		b->pieces[run.first] =
			(struct piece){ .end = end, .word = run.word, .next = open.pieces };
		open.pieces = run.first;
	}
	return open;
}

const struct call_node *row_tree(struct tree_builder *b, const struct row *row, u64 event_period)
{
	struct call_node *root;

	if (!b->pieces) {
		b->pieces = calloc(b->callers->set.count, sizeof(*b->pieces));
		b->group_of_site = calloc(b->callers->sites.all.count, sizeof(*b->group_of_site));
	}
	arena_reset(&b->nodes);
	root = arena_alloc(&b->nodes, sizeof(*root));
	if (!b->pieces || !b->group_of_site || !root ||
	    !array_add(&b->open, open_root(b, row, root)))
		return NULL;
	while (b->open.count)
		if (!add_children(b, b->open.at[--b->open.count], event_period))
			return NULL;
	return root;
}

void tree_builder_free(struct tree_builder *b)
{
	free(b->pieces);
	free(b->group_of_site);
	hash_free(&b->groups);
	array_free(&b->forks);
	array_free(&b->open);
	arena_free(&b->lasting);
	arena_free(&b->nodes);
}
