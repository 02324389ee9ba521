// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/graphs.h"

#include "harness/facts/rows.h"
#include "harness/profile/calls.h"

struct grapher {
	struct facts *facts;
	const struct graph_request *request;
	u64 total; /* of the table */
	bool shows_places;
};

static const char *frame_name(const struct grapher *g, const struct site *site)
{
	if (!site->symbol)
		return format(&g->facts->arena, "0x%" PRIx64, site->address);
	return site_text(site, g->request->by_address && g->shows_places, &g->facts->arena);
}

static bool is_large_enough(const struct grapher *g, u64 amount, u64 whole)
{
	return 100.0 * (double)amount >= g->request->least_percent * (double)whole;
}

static struct fact value_of(const struct grapher *g, struct call_sums sums, u64 whole)
{
	if (g->request->value == GRAPH_PERCENT)
		return ratio_fact("value", sums.amount, whole, HUNDREDTHS_OF_PERCENT,
				  &g->facts->arena);
	return decimal_fact("value", g->request->value == GRAPH_COUNT ? sums.samples : sums.amount);
}

/* The larger comes first. Calls that have one name cannot be told apart to judge their order. */
static size_t rank_of(const struct grapher *g, u64 amount)
{
	if (!g->shows_places)
		return 0;
	return (size_t)((double)(g->total - amount) / (double)g->total * INT32_MAX);
}

/* That all were predicted, that none was aborted and that no cycles are known need not be said. */
static void add_branch_facts(const struct grapher *g, struct fact_item *call,
			     const struct call_branches *b)
{
	struct arena *arena = &g->facts->arena;

	if (!b->count)
		return;
	if (!b->is_target) {
		item_add(g->facts, call, decimal_fact("cycles", b->cycles / b->count))->optional =
			b->cycles < b->count;
		return;
	}
	item_add(g->facts, call,
		 ratio_fact("predicted", b->predicted, b->count, TENTHS_OF_PERCENT, arena))
		->optional = b->predicted == b->count;
	item_add(g->facts, call,
		 ratio_fact("abort", b->aborted, b->count, TENTHS_OF_PERCENT, arena))
		->optional = !b->aborted;
}

/* A fractal's fork is shared among the stacks that go on, or among all that come there. */
static struct fact *add_value(const struct grapher *g, struct fact_item *call,
			      struct call_sums sums, const struct call_node *parent)
{
	u64 going_on = parent->through.amount - parent->ending.amount;

	if (g->request->shape != GRAPH_FRACTAL)
		return item_add(g->facts, call, value_of(g, sums, g->total));
	item_add(g->facts, call, value_of(g, sums, going_on));
	item_allow(g->facts, call, value_of(g, sums, parent->through.amount));
	return item_fact(call, "value", 0);
}

/* A fractal may sum up what it leaves out of a fork, with or without the stacks that end there. */
static void add_rest_of_fork(const struct grapher *g, const struct call_node *parent,
			     struct call_sums rest, const struct fact_item *above)
{
	struct fact_item *call = facts_add_under(g->facts, above, KIND_CALL, CALLS_LEFT_OUT);

	call->optional = true;
	call->rank = rank_of(g, 0);
	item_add(g->facts, call, value_of(g, rest, parent->through.amount));
	rest.amount -= parent->ending.amount;
	rest.samples -= parent->ending.samples;
	item_allow(g->facts, call,
		   value_of(g, rest, parent->through.amount - parent->ending.amount));
}

static void add_tree(const struct grapher *g, const struct call_node *parent,
		     const struct fact_item *above)
{
	bool is_fractal = g->request->shape == GRAPH_FRACTAL;
	u64 whole = is_fractal ? parent->through.amount - parent->ending.amount : g->total;
	struct call_sums rest = parent->through;
	u64 count = 0;

	for (const struct call_node *node = parent->first_child; node; node = node->next_sibling) {
		struct fact_item *call;

		if (!is_large_enough(g, node->through.amount, whole) ||
		    (g->request->most_branches && count++ == g->request->most_branches))
			break;
		call = facts_add_under(g->facts, above, KIND_CALL, frame_name(g, node->site));
		call->rank = rank_of(g, node->through.amount);
		add_value(g, call, node->through, parent)->optional = node->through.amount ==
								      parent->through.amount;
		add_branch_facts(g, call, &node->branches);
		add_tree(g, node, call);
		rest.amount -= node->through.amount;
		rest.samples -= node->through.samples;
	}
	if (is_fractal)
		add_rest_of_fork(g, parent, rest, above);
}

static u64 count_larger_stacks(const struct call_node *node, u64 amount)
{
	u64 count = node->site && node->ending.amount > amount;

	for (const struct call_node *child = node->first_child; child; child = child->next_sibling)
		count += count_larger_stacks(child, amount);
	return count;
}

static void add_stacks(const struct grapher *g, const struct call_node *root,
		       const struct call_node *parent, const char *path,
		       const struct fact_item *row)
{
	for (const struct call_node *node = parent->first_child; node; node = node->next_sibling) {
		const char *name = format(&g->facts->arena, "%s%s%s", path, *path ? ";" : "",
					  frame_name(g, node->site));
		u64 amount = node->ending.amount, most = g->request->most_branches;

		if (amount && is_large_enough(g, amount, g->total) &&
		    (!most || count_larger_stacks(root, amount) < most)) {
			struct fact_item *stack = facts_add_under(g->facts, row, KIND_CALL, name);
			struct fact through = value_of(g, node->through, g->total);

			stack->rank = rank_of(g, amount);
			item_add(g->facts, stack, value_of(g, node->ending, g->total));
			/* For the catalogue: the value with the stacks that go on from it. */
			through.name = "through";
			through.optional = true;
			item_add(g->facts, stack, through);
		}
		add_stacks(g, root, node, name, row);
	}
}

/* A tree does not repeat the function that the row names first, if all its stacks begin there. */
static bool repeats_row(const struct tally *tally, const struct tallied_row *row,
			const struct call_node *root)
{
	const char *keys = request_value(tally->request, "-s", "--sort");
	const struct call_node *first = root->first_child;

	return keys && starts_with(keys, "sym") &&
	       !request_value(tally->request, "-F", "--fields") && first &&
	       first->through.amount == root->through.amount &&
	       first->site->symbol == row->hits.all.at[0].code->symbol;
}

void expect_graph(struct facts *facts, const struct tally *tally, const struct tallied_row *row,
		  const struct fact_item *item, bool shows_places)
{
	const struct grapher g = {
		.facts = facts,
		.shows_places = shows_places,
		.request = &tally->request->graph,
		.total = tally_sum(tally, &tally->whole, "period", tally->first_event),
	};
	const struct call_node *root;

	if (g.request->shape == GRAPH_NONE || !g.total)
		return;
	root = calls_merge(&row->hits, tally->first_event, g.request, &facts->arena);
	if (g.request->shape == GRAPH_FLAT || g.request->shape == GRAPH_FOLDED)
		add_stacks(&g, root, root, "", item);
	else
		add_tree(&g, repeats_row(tally, row, root) ? root->first_child : root, item);
}
