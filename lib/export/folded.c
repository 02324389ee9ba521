// SPDX-License-Identifier: LGPL-2.1-or-later
/* A line for each stack, sorted. The lines are never all in memory: the tree is walked in order. */
#include "export/export.h"
#include "export/stacks.h"

/* A node's own line, or all the lines below it, which go on with a ";". */
struct entry {
	const struct call_node *node;
	bool below;
	size_t prefix; /* the length of the path before it */
};

/* The byte of the entry's lines at @place in its name. After the name comes the next frame. */
static int byte_at(const struct entry *entry, const u8 *place)
{
	if (*place)
		return *place;
	return entry->below ? ';' : 0;
}

static int compare_backwards(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	const u8 *x = (const u8 *)a->node->label.name, *y = (const u8 *)b->node->label.name;

	for (; *x && *x == *y; y++)
		x++;
	return COMPARE(byte_at(b, y), byte_at(a, x));
}

struct walk {
	ARRAY(struct entry) pending; /* the next is last */
	struct text path, out;
};

static bool add_children(struct walk *w, const struct call_node *parent)
{
	size_t first = w->pending.count;

	for (const struct call_node *node = parent->child; node; node = node->sibling)
		if ((node->own.samples &&
		     !array_add(&w->pending, (struct entry){ .node = node,
							     .below = false,
							     .prefix = w->path.size })) ||
		    (node->child &&
		     !array_add(&w->pending, (struct entry){ .node = node,
							     .below = true,
							     .prefix = w->path.size })))
			return false;
	if (w->pending.count > first + 1)
		qsort(w->pending.at + first, w->pending.count - first, sizeof(struct entry),
		      compare_backwards);
	return true;
}

static int print_lines(struct walk *w, FILE *file, const struct call_node *root,
		       struct pp_error *error)
{
	bool ok = add_children(w, root);

	while (ok && w->pending.count && !w->path.failed) {
		struct entry entry = w->pending.at[--w->pending.count];

		w->path.size = entry.prefix;
		text_puts(&w->path, entry.node->label.name);
		text_putc(&w->path, entry.below ? ';' : ' ');
		if (entry.below) {
			ok = add_children(w, entry.node);
			continue;
		}
		text_add(&w->out, w->path.data, w->path.size);
		text_unsigned(&w->out, entry.node->own.period, 0);
		text_putc(&w->out, '\n');
		if (w->out.size > TEXT_FLUSH_AFTER && text_flush(&w->out, file, error) < 0)
			return -1;
	}
	w->out.failed |= !ok || w->path.failed;
	return text_flush(&w->out, file, error);
}

int export_folded(FILE *file, struct session *session, const struct filter *filter,
		  struct pp_error *error)
{
	struct stacks stacks = { 0 };
	struct walk walk = { 0 };
	int result = stacks_fill(&stacks, session, filter, error);

	if (!result)
		result = print_lines(&walk, file, &stacks.root, error);
	array_free(&walk.pending);
	text_free(&walk.path);
	text_free(&walk.out);
	stacks_free(&stacks);
	return result < 0 ? -1 : session_check_damage(session, error);
}
