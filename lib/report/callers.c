// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/callers.h"

#include "base/pages.h"

enum { STACKS_AHEAD = 8 };

static void reverse(u32 *words, size_t count)
{
	for (size_t low = 0, high = count; low + 1 < high; low++) {
		u32 word = words[--high];

		words[high] = words[low];
		words[low] = word;
	}
}

bool callers_add(struct callers *c, const struct column_input *input, struct member *member,
		 struct row *row)
{
	size_t count = input->stack.count;
	struct distinct_stack *stack;

	c->words.count = FIRST_SITE_WORD + count;
	if (c->words.count > c->words.room &&
	    !array_grow(&c->words.at, &c->words.room, c->words.count, sizeof(u32)))
		return false;
	c->words.at[EVENT_WORD] = (u32)event_index(member->event);
	if (!sites_number(&c->sites, input, row, c->words.at + FIRST_SITE_WORD))
		return false;
	if (c->sites.rows->layout->callers_first)
		reverse(c->words.at + FIRST_SITE_WORD, count);

	stack = stack_set_add(&c->set, row, c->words.at, c->words.count);
	if (!stack)
		return false;
	add_weight(&stack->weight, input->weight);
	stack->latency += input_latency(input);
	return true;
}

/* The stacks are walked twice: to sum and to count the runs, and then to store them. */
struct walk {
	struct callers *callers;
	bool stores_runs;
	u32 index; /* of the stack */
	u32 mark; /* for last_stack; it differs for each stack and each walk, and is not 0 */
	const struct distinct_stack *stack;
	const struct member *member;
};

/* A table's call graphs are those of its first event that has samples. */
static bool is_graphed(const struct member *member)
{
	for (size_t i = 0; i < member->index; i++)
		if (member->table->members.at[i]->samples)
			return false;
	return true;
}

static void begin_run(const struct walk *w, struct row *row, u32 word)
{
	if (!w->callers->sites.rows->layout->call_graphs || !is_graphed(w->member))
		return;
	if (!w->stores_runs)
		row->nr_runs++;
	else if (row->nr_runs)
		w->callers->runs[--row->first_run] =
			(struct stack_run){ .first = w->index, .word = word };
}

/* The sample's own row and those above it got their sums when it was counted. */
static void pass_through(const struct walk *w, struct row *row, u32 word, bool is_own)
{
	const struct layout *layout = w->callers->sites.rows->layout;

	for (; row && row->last_stack != w->mark; row = row_parent(row)) {
		u64 *sums = row_sums(layout, row, w->member->index);

		row->last_stack = w->mark;
		row->depth = MAX(row->depth, w->stack->length - word);
		if (is_own || w->stores_runs)
			continue;
		sums[SUM_CHILDREN] += w->stack->weight.period;
		if (layout->nr_sums > NR_PLAIN_SUMS)
			sums[SUM_LATENCY_CHILDREN] += w->stack->latency;
	}
}

static void walk_stack(struct walk *w)
{
	struct callers *c = w->callers;
	const struct sorted_stack *entry = &c->set.sorted[w->index];

	w->stack = entry->stack;
	w->member = c->sites.rows->members.at[w->stack->words[EVENT_WORD]];
	pass_through(w, entry->owner, FIRST_SITE_WORD, true);
	begin_run(w, entry->owner, FIRST_SITE_WORD);

	for (u32 word = FIRST_SITE_WORD; word < w->stack->length; word++) {
		struct row *row = c->sites.all.at[w->stack->words[word]].row;

		if (!row || row->last_stack == w->mark)
			continue;
		pass_through(w, row, word, false);
		/* Else the stack before came to the row at this word too, and its run goes on. */
		if (word >= entry->shared || entry[-1].owner == row)
			begin_run(w, row, word);
	}
}

static void walk_stacks(struct callers *c, bool stores_runs)
{
	struct walk w = { .callers = c, .stores_runs = stores_runs };

	w.mark = stores_runs ? c->set.count : 0;
	for (; w.index < c->set.count; w.index++) {
		if (w.index + STACKS_AHEAD < c->set.count) {
			prefetch(c->set.sorted[w.index + STACKS_AHEAD].stack, 1);
			prefetch(c->set.sorted[w.index + STACKS_AHEAD].owner, 1);
		}
		w.mark++;
		walk_stack(&w);
	}
}

bool callers_sum(struct callers *c)
{
	hash_free(&c->sites.known);
	if (!stack_set_sort(&c->set))
		return false;
	walk_stacks(c, false);
	return true;
}

/* Each row's runs are stored from the end of its part, which leaves first_run at the start. */
bool callers_collect_runs(struct callers *c)
{
	u64 total = 0;

	array_for_each(member, &c->sites.rows->members) {
		if (!*member || (*member)->index)
			continue;
		array_for_each(row, &(*member)->table->rows) {
			total += (*row)->nr_runs;
			(*row)->first_run = (u32)total;
		}
	}
	if (!total)
		return true;
	if (total <= MIN(UINT32_MAX, SIZE_MAX / sizeof(*c->runs)))
		c->runs = pages_alloc((size_t)total * sizeof(*c->runs));
	if (!c->runs)
		return false;

	/* This spares the walk most of the rows. */
	array_for_each(site, &c->sites.all)
		if (site->row && !site->row->nr_runs)
			site->row = NULL;
	walk_stacks(c, true);
	return true;
}

u32 callers_run_end(const struct callers *c, const struct row *row, struct stack_run run)
{
	const struct sorted_stack *sorted = c->set.sorted;
	u32 end = run.first + 1;

	if (sorted[run.first].owner == row)
		return end;
	while (sorted[end].shared > run.word && sorted[end].owner != row)
		end++;
	return end;
}

void callers_free(struct callers *c)
{
	sites_free(&c->sites);
	stack_set_free(&c->set);
	array_free(&c->words);
	free(c->runs);
}
