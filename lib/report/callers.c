// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/callers.h"

#include "base/pages.h"

bool callers_add(struct callers *c, const struct sighting *sighting, struct member *member,
		 struct row *row)
{
	const struct layout *layout = c->sites.rows->layout;
	const struct site *context = sites_context(&c->sites, member, row);
	size_t count = sighting->stack.count;
	struct distinct_stack *stack;

	c->words.count = 0;
	if (!context || !array_add(&c->words, context->number))
		return false;
	for (size_t i = 0; i < count; i++) {
		size_t frame = layout->callers_first ? count - 1 - i : i;
		u32 *word = array_extend(&c->words);

		if (!word || !sites_number(&c->sites, sighting, frame, word))
			return false;
	}

	stack = stack_set_add(&c->set, row, c->words.at, c->words.count);
	if (!stack)
		return false;
	add_weight(&stack->weight, sighting->weight);
	stack->latency += sighting_latency(sighting);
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

	for (; row && row->last_stack != w->mark; row = row->parent) {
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

/* Finds the rows of the words that the stack does not share with the one before it. */
static bool extend_path(struct callers *c, const struct sorted_stack *entry)
{
	const struct distinct_stack *stack = entry->stack;
	const struct site *context = c->sites.all.at[stack->words[CONTEXT_WORD]];

	c->path.count = entry->shared;
	if (!c->path.count && !array_add(&c->path, NULL))
		return false;
	while (c->path.count < stack->length) {
		struct site *site = c->sites.all.at[stack->words[c->path.count]];
		struct row *row = sites_row(&c->sites, context, site);

		if (!row || !array_add(&c->path, row))
			return false;
	}
	return true;
}

static bool walk_stack(struct walk *w)
{
	struct callers *c = w->callers;
	const struct sorted_stack *entry = &c->set.sorted[w->index];

	w->stack = entry->stack;
	w->member = c->sites.all.at[w->stack->words[CONTEXT_WORD]]->member;
	pass_through(w, entry->owner, FIRST_SITE_WORD, true);
	begin_run(w, entry->owner, FIRST_SITE_WORD);
	if (!c->sites.rows->layout->children)
		return true;
	if (!extend_path(c, entry))
		return false;

	for (u32 word = FIRST_SITE_WORD; word < w->stack->length; word++) {
		struct row *row = c->path.at[word];

		if (row->last_stack == w->mark)
			continue;
		pass_through(w, row, word, false);
		/* Else the stack before came to the row at this word too, and its run goes on. */
		if (word >= entry->shared || entry[-1].owner == row)
			begin_run(w, row, word);
	}
	return true;
}

static bool walk_stacks(struct callers *c, bool stores_runs)
{
	struct walk w = { .callers = c, .stores_runs = stores_runs };

	w.mark = stores_runs ? c->set.count : 0;
	for (; w.index < c->set.count; w.index++) {
		w.mark++;
		if (!walk_stack(&w))
			return false;
	}
	return true;
}

bool callers_sum(struct callers *c)
{
	hash_free(&c->sites.known);
	return stack_set_sort(&c->set) && walk_stacks(c, false);
}

/* Each row's runs are stored from the end of its part, which leaves first_run at the start. */
bool callers_collect_runs(struct callers *c)
{
	size_t total = 0;

	array_for_each(member, &c->sites.rows->members) {
		if (!*member || (*member)->index)
			continue;
		array_for_each(row, &(*member)->table->rows) {
			total += (*row)->nr_runs;
			(*row)->first_run = total;
		}
	}
	if (!total)
		return true;
	c->runs = pages_alloc(total * sizeof(*c->runs));
	return c->runs && walk_stacks(c, true);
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
	array_free(&c->path);
	free(c->runs);
}
