// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Each thing that decides the order gives every row a number. The rows are sorted by each in turn,
 * from the one that matters least, and a sort keeps equal rows in their order. That is several
 * times as fast as comparing rows, of which a stripped program has one for each address.
 */
#include "report/row_order.h"

#define SIGN_BIT BIT(63)

enum measure { BY_SUM, BY_DEPTH, BY_RANK, BY_NUMBER };

struct criterion {
	enum measure measure;
	size_t index; /* of the sum among all the row's, or of the key */
	u64 flipped; /* bits: all for the largest first, or the top one for a signed number */
};

struct criteria {
	ARRAY(struct criterion) all;
	bool out_of_memory;
};

struct numbered_row {
	u64 number;
	size_t row;
};

static void add_criterion(struct criteria *c, enum measure measure, size_t index, u64 flipped)
{
	const struct criterion criterion = { .measure = measure,
					     .index = index,
					     .flipped = flipped };

	c->out_of_memory |= !array_add(&c->all, criterion);
}

static void add_field(struct criteria *c, const struct layout *layout,
		      const struct placed_column *placed, size_t nr_members, size_t first_member)
{
	const struct output_field *field = &placed->column->field;
	size_t sum = field->format == AS_SHARES ? SUM_PERIOD : placed->index;

	if (field->describes_graph)
		return;
	add_criterion(c, BY_SUM, first_member * layout->nr_sums + sum, UINT64_MAX);
	for (size_t member = 0; member < nr_members; member++)
		if (member != first_member)
			add_criterion(c, BY_SUM, member * layout->nr_sums + sum, UINT64_MAX);
	/* Of two with the same total, the caller comes first. */
	if (field_is_cumulative(field) && layout->children && layout->call_graphs)
		add_criterion(c, BY_DEPTH, 0, layout->callers_first ? UINT64_MAX : 0);
}

static void add_key(struct criteria *c, const struct placed_column *placed)
{
	const struct sort_key *key = &placed->column->key;
	u64 flipped = key->is_signed ? SIGN_BIT : 0;

	if (!key->number && !key->by_number_alone)
		add_criterion(c, BY_RANK, placed->index, key->last_name_first ? UINT64_MAX : 0);
	if (!key->number_comes_last)
		add_criterion(c, BY_NUMBER, placed->index, key->largest_first ? ~flipped : flipped);
}

static u64 measure_of(const struct layout *layout, const struct row *row, const struct criterion *c)
{
	const struct label *label;

	switch (c->measure) {
	case BY_SUM:
		return row_sums(layout, row, 0)[c->index];
	case BY_DEPTH:
		return row->depth;
	case BY_RANK:
		label = row->keys[c->index].label;
		return label ? label->rank : RANK_OF_UNNAMED;
	default:
		return row->keys[c->index].number;
	}
}

/* The rows are read in the order in which they lie in memory. Only @numbers is read at random. */
static bool sort_by_criteria(const struct table *table, const struct layout *layout,
			     const struct criteria *criteria, struct numbered_row *order,
			     u64 *numbers)
{
	size_t count = table->rows.count;

	for (size_t i = 0; i < count; i++)
		order[i].row = i;
	for (size_t left = criteria->all.count; left; left--) {
		const struct criterion *c = &criteria->all.at[left - 1];

		for (size_t i = 0; i < count; i++)
			numbers[i] = measure_of(layout, table->rows.at[i], c) ^ c->flipped;
		for (size_t i = 0; i < count; i++)
			order[i].number = numbers[order[i].row];
		if (!sort_by_key(order, count, sizeof(*order)))
			return false;
	}
	return true;
}

static void link_children(struct table *table)
{
	for (size_t left = table->rows.count; left; left--) {
		struct row *row = table->rows.at[left - 1];
		struct row *parent = row_parent(row);

		if (!parent)
			continue;
		row->family->sibling = parent->family->child;
		parent->family->child = row;
	}
}

static bool reorder(struct table *table, const struct numbered_row *order)
{
	struct row **sorted = calloc(table->rows.count, sizeof(*sorted));

	if (!sorted)
		return false;
	for (size_t i = 0; i < table->rows.count; i++)
		sorted[i] = table->rows.at[order[i].row];
	free(table->rows.at);
	table->rows.at = sorted;
	table->rows.room = table->rows.count;
	return true;
}

bool table_sort(struct table *table, const struct layout *layout, size_t first_member)
{
	struct criteria criteria = { 0 };
	struct numbered_row *order;
	u64 *numbers;
	bool sorted;

	if (!table->rows.count)
		return true;
	if (first_member >= table->members.count)
		first_member = 0;
	for (size_t i = 0; i < layout->sorted.count; i++) {
		const struct placed_column *placed = layout->sorted.at[i];

		if (placed->column->is_field)
			add_field(&criteria, layout, placed, table->members.count, first_member);
		else
			add_key(&criteria, placed);
	}
	for (size_t i = 0; i < layout->sorted.count; i++) {
		const struct placed_column *placed = layout->sorted.at[i];

		if (!placed->column->is_field && placed->column->key.number_comes_last)
			add_criterion(&criteria, BY_NUMBER, placed->index, 0);
	}

	order = calloc(table->rows.count, sizeof(*order));
	numbers = calloc(table->rows.count, sizeof(*numbers));
	sorted = order && numbers && !criteria.out_of_memory &&
		 sort_by_criteria(table, layout, &criteria, order, numbers) &&
		 reorder(table, order);
	if (sorted && layout->nr_levels > 1)
		link_children(table);
	free(numbers);
	free(order);
	array_free(&criteria.all);
	return sorted;
}
