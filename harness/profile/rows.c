// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/rows.h"

static struct key_value hit_value(const struct tally *tally, const struct hit *hit,
				  const struct sort_key *key)
{
	const struct key_question question = {
		.key = key,
		.hit = hit,
		.request = tally->request,
		.arena = tally->profile->arena,
	};

	return key->read(&question);
}

struct key_value row_value(const struct tally *tally, const struct tallied_row *row,
			   const struct sort_key *key)
{
	return hit_value(tally, &row->hits.all.at[0], key);
}

u64 tally_sum(const struct tally *tally, const struct hits *hits, const char *field, size_t event)
{
	return field_sum(summed_field_named(field), hits, event, NULL, tally->profile->arena);
}

static bool same_value(struct key_value a, struct key_value b)
{
	return same_string(a.text, b.text) && a.identity == b.identity && a.number == b.number;
}

static bool belongs_in(const struct tally *tally, const struct hit *hit,
		       const struct tallied_row *row, size_t level)
{
	array_for_each(column, &tally->layout->sorted.all)
		if (column->key && column->level == level &&
		    !same_value(hit_value(tally, hit, column->key),
				row_value(tally, row, column->key)))
			return false;
	return true;
}

/* Each of these is negative if @a comes first, and 0 if nothing says which does. */
static int compare_values(enum key_order order, struct key_value a, struct key_value b)
{
	if (order == SMALLEST_FIRST)
		return COMPARE(a.number, b.number);
	if (order == LARGEST_FIRST)
		return COMPARE(b.number, a.number);
	return a.name && b.name ? strcmp(a.name, b.name) : COMPARE(!a.name, !b.name);
}

static int compare_sums(const struct tally *tally, const struct summed_field *field, size_t event,
			const struct tallied_row *a, const struct tallied_row *b)
{
	u64 sum_a = tally_sum(tally, &a->hits, field->name, event);
	u64 sum_b = tally_sum(tally, &b->hits, field->name, event);

	if (field->kind != SUM_AS_MEAN)
		return COMPARE(sum_b, sum_a);
	return COMPARE(sum_b * tally_sum(tally, &a->hits, "sample", event),
		       sum_a * tally_sum(tally, &b->hits, "sample", event));
}

/* In a group, the leader decides, and then each member in turn; unless another is asked for. */
static int compare_fields(const struct tally *tally, const struct summed_field *field,
			  const struct tallied_row *a, const struct tallied_row *b)
{
	size_t chosen = (size_t)tally->request->group_sort_index;
	int order = 0;

	if (chosen && chosen < tally->nr_events)
		return compare_sums(tally, field, tally->first_event + chosen, a, b);
	for (size_t i = 0; !order && i < tally->nr_events; i++)
		order = compare_sums(tally, field, tally->first_event + i, a, b);
	return order;
}

/*
 * Nothing is promised of rows that have graphs and the same children, or that tie in the member of
 * a group that was chosen to sort by.
 */
static bool ends_the_order(const struct tally *tally, const struct summed_field *field)
{
	return tally->request->group_sort_index ||
	       (field->has_callers && tally->request->graph.shape != GRAPH_NONE);
}

static int compare_rows(const struct tally *tally, const struct tallied_row *a,
			const struct tallied_row *b, size_t level)
{
	int order = 0;

	array_for_each(column, &tally->layout->sorted.all) {
		const struct sort_key *key = column->key;

		if (key && column->level != level)
			continue;
		if (key && key->order == IN_ANY_ORDER)
			return 0;
		if (key) {
			struct key_value of_a = row_value(tally, a, key),
					 of_b = row_value(tally, b, key);

			/* Two functions of one name may come in any order. */
			order = compare_values(key->order, of_a, of_b);
			if (!same_value(of_a, of_b))
				break;
		} else {
			order = compare_fields(tally, column->field, a, b);
			if (order || ends_the_order(tally, column->field))
				break;
		}
	}
	return order;
}

static void sort_rows(struct tallied_rows *rows, const struct tally *tally, size_t level)
{
	struct tallied_row *at = rows->all.at;

	for (size_t i = 1; i < rows->all.count; i++) {
		struct tallied_row row = at[i];
		size_t place = i;

		for (; place && compare_rows(tally, &at[place - 1], &row, level) > 0; place--)
			at[place] = at[place - 1];
		at[place] = row;
	}
}

/*
 * A row without a name may stand before or after two others that have an order among themselves.
 * Ranks cannot say that, so all the rows between two that tie count as tying.
 */
static void mark_ties(struct tallied_rows *rows, const struct tally *tally, size_t level)
{
	struct tallied_row *at = rows->all.at;

	for (size_t last = 1; last < rows->all.count; last++) {
		size_t first = 0;

		while (first < last && compare_rows(tally, &at[first], &at[last], level) != 0)
			first++;
		while (first < last)
			at[++first].ties = true;
	}
}

void tallied_rows_make(struct tallied_rows *rows, const struct tally *tally,
		       const struct hits *hits, size_t level)
{
	*rows = (struct tallied_rows){ 0 };
	array_for_each(hit, &hits->all) {
		size_t i = 0;

		while (i < rows->all.count && !belongs_in(tally, hit, &rows->all.at[i], level))
			i++;
		if (i == rows->all.count)
			append(&rows->all, (struct tallied_row){ 0 });
		append(&rows->all.at[i].hits.all, *hit);
	}
	sort_rows(rows, tally, level);
	mark_ties(rows, tally, level);
}

void tallied_rows_free(struct tallied_rows *rows)
{
	array_for_each(row, &rows->all)
		array_free(&row->hits.all);
	array_free(&rows->all);
}
