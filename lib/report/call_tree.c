// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/call_tree.h"

static bool is_node(const void *node, const void *wanted)
{
	const struct call_node *a = node, *b = wanted;

	return a->parent == b->parent && call_labels_equal(&a->label, &b->label);
}

static struct call_node *child_of(struct call_trees *trees, struct call_node *node,
				  const struct call_label *label)
{
	struct call_node wanted = { .label = *label, .parent = node, .sibling = node->child };
	struct call_node *child;
	u64 key = hash_mix(hash_mix((uintptr_t)node, (uintptr_t)label->name), label->address);

	child = hash_find(&trees->nodes, key, is_node, &wanted);
	if (child)
		return child;
	child = arena_copy(&trees->arena, &wanted, sizeof(wanted));
	if (!child || !hash_add(&trees->nodes, key, child))
		return NULL;
	node->child = child;
	return child;
}

bool call_tree_add(struct call_trees *trees, struct call_node *node,
		   const struct call_label *labels, size_t count, u64 period)
{
	const struct weight weight = { .period = period, .samples = 1 };

	for (size_t i = 0; i < count; i++) {
		if (!node->recent || !call_labels_equal(&node->recent->label, &labels[i]))
			node->recent = child_of(trees, node, &labels[i]);
		if (!node->recent)
			return false;
		add_weight(&node->total, weight);
		node = node->recent;
	}
	add_weight(&node->total, weight);
	add_weight(&node->own, weight);
	return true;
}

void call_trees_free(struct call_trees *trees)
{
	hash_free(&trees->nodes);
	arena_free(&trees->arena);
}
