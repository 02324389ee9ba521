// SPDX-License-Identifier: LGPL-2.1-or-later
/* "truth table [OPTION...]": the tables of a report, added up by harness/profile. */
#include "harness/adapter/columns.h"
#include "harness/expect/branches.h"
#include "harness/expect/graphs.h"
#include "harness/expect/oracles.h"
#include "harness/facts/terms.h"
#include "harness/profile/filter.h"

struct table_builder {
	struct judgement *j;
	struct tally tally;
	ARRAY(size_t) shown_events;
	struct table_columns columns; /* those that this table has */
};

static size_t end_of_events(const struct tally *tally)
{
	return tally->first_event + tally->nr_events;
}

static u64 count_samples(const struct tally *tally, const struct hits *hits)
{
	u64 count = 0;

	for (size_t event = tally->first_event; event < end_of_events(tally); event++)
		count += tally_sum(tally, hits, "sample", event);
	return count;
}

static struct fact field_fact(struct table_builder *b, const struct summed_field *field,
			      const struct hits *hits, size_t event)
{
	const struct tally *tally = &b->tally;
	u64 sum = tally_sum(tally, hits, field->name, event);
	u64 whole =
		tally_sum(tally, &tally->whole, field->is_by_clock ? "latency" : "period", event);

	if (field->kind == SUM_AS_COUNT)
		return decimal_fact(field->name, sum);
	if (field->kind == SUM_AS_BRANCH_MEAN)
		return decimal_fact(field->name,
				    sum / MAX(tally_sum(tally, hits, "branches", event), 1));
	if (field->kind == SUM_AS_BRANCH_SHARE)
		return ratio_fact(field->name, sum, tally_sum(tally, hits, "branches", event),
				  TENTHS_OF_PERCENT, arena_of(b->j));
	if (field->kind == SUM_AS_MEAN)
		return ratio_fact(field->name, sum, tally_sum(tally, hits, "sample", event), TENTHS,
				  arena_of(b->j));
	return ratio_fact(field->name, sum, whole, HUNDREDTHS_OF_PERCENT, arena_of(b->j));
}

/* The classes that the table's samples are in, each once. */
static struct words classes_of(struct table_builder *b, const struct summed_field *field)
{
	struct words classes = { 0 };

	array_for_each(hit, &b->tally.whole.all) {
		const char *class =
			field->class_of(sample_value(hit->sample, "data_src"), arena_of(b->j));

		if (!words_contain(&classes, class))
			append(&classes.all, class);
	}
	return classes;
}

static void add_classes(struct table_builder *b, struct fact_item *item,
			const struct summed_field *field, const struct hits *hits)
{
	struct arena *arena = arena_of(b->j);
	struct words classes = classes_of(b, field);
	size_t event = b->tally.first_event;

	array_for_each(class, &classes.all)
		add_fact(b->j, item,
			 ratio_fact(format(arena, "%s.%s", field->name, *class),
				    field_sum(field, hits, event, *class, arena),
				    field_sum(field, &b->tally.whole, event, NULL, arena),
				    TENTHS_OF_PERCENT, arena));
	array_free(&classes.all);
}

static void add_cell(struct table_builder *b, struct fact_item *item, const struct tallied_row *row,
		     const struct table_column *column)
{
	const struct tally *tally = &b->tally;
	struct key_value value;

	if (column->field && column->field->kind == SUM_BY_CLASS) {
		add_classes(b, item, column->field, &row->hits);
		return;
	}
	if (column->field) {
		array_for_each(event, &b->shown_events)
			add_fact(b->j, item, field_fact(b, column->field, &row->hits, *event));
		return;
	}
	value = row_value(tally, row, column->key);
	if (value.mode)
		add_fact(b->j, item,
			 text_fact(format(arena_of(b->j), "%s.mode", column->key->name),
				   value.mode));
	if (value.thread_name)
		add_fact(b->j, item,
			 text_fact(format(arena_of(b->j), "%s.name", column->key->name),
				   value.thread_name));
}

static const char *row_name(struct table_builder *b, const struct tallied_row *row, size_t level)
{
	struct text name = { 0 };

	array_for_each(column, &b->columns.all) {
		struct key_value value;

		if (!column->key || column->level != level)
			continue;
		value = row_value(&b->tally, row, column->key);
		text_puts(&name, name.size ? " " : "");
		if (column->key->shows_sum)
			text_printf(&name, "%" PRIu64,
				    value.number * count_samples(&b->tally, &row->hits));
		else
			text_puts(&name, value.text);
	}
	return keep_text(arena_of(b->j), &name);
}

/* In a group, the share of the first event that has samples decides. */
static bool is_under_limit(const struct tally *tally, const struct tallied_row *row)
{
	const char *field = tally->request->has_children ? "overhead_children" : "overhead";
	size_t event = tally->first_event;
	u64 part, whole;

	while (event + 1 < end_of_events(tally) &&
	       !tally_sum(tally, &tally->whole, "sample", event))
		event++;
	part = tally_sum(tally, &row->hits, field, event);
	whole = tally_sum(tally, &tally->whole, "period", event);
	return 100.0 * (double)part < tally->request->least_percent * (double)whole;
}

/* Where calls are told apart by their addresses, a subject may only say that they have no line. */
static bool calls_lack_places(const struct facts *seen)
{
	array_for_each(item, &seen->items)
		if (item_fact(*item, "no-place", 0))
			return true;
	return false;
}

static void add_rows(struct table_builder *b, const struct fact_item *above,
		     const struct hits *hits, size_t level)
{
	struct facts *facts = &b->j->expected.facts;
	struct tallied_rows rows;
	size_t rank = 0;

	tallied_rows_make(&rows, &b->tally, hits, level);
	array_for_each(row, &rows.all) {
		struct fact_item *item;

		rank += !row->ties;
		if (is_under_limit(&b->tally, row))
			continue;
		item = facts_add_under(facts, above, KIND_ROW, row_name(b, row, level));
		item->rank = rank;
		array_for_each(column, &b->columns.all)
			if (column->field || column->level == level)
				add_cell(b, item, row, column);
		if (level + 1 < b->tally.layout->nr_levels)
			add_rows(b, item, &row->hits, level + 1);
		else
			expect_graph(facts, &b->tally, row, item, !calls_lack_places(&b->j->seen));
	}
	tallied_rows_free(&rows);
}

static bool was_column_seen(const struct judgement *j, const char *name)
{
	array_for_each(item, &j->seen.items)
		for (size_t i = 0; item_fact(*item, "column", i); i++)
			if (same_string(item_fact(*item, "column", i)->text, name))
				return true;
	return false;
}

/* A key of which a filter allows only one value says nothing. */
static bool may_be_left_out(const struct request *request, const struct sort_key *key)
{
	const char *allowed = key->filter ? request_value(request, NULL, key->filter) : NULL;

	return allowed && !strchr(allowed, ',');
}

static bool has_member(const struct tally *tally, const struct sort_key *key)
{
	return tally->whole.all.count &&
	       fields_get(&tally->whole.all.at[0].sample->written->fields, key->field, 0);
}

static void choose_columns(struct table_builder *b, struct fact_item *table)
{
	bool has_classes = false;

	array_for_each(column, &b->tally.layout->shown.all) {
		const struct sort_key *key = column->key;

		if (key && may_be_left_out(b->tally.request, key) &&
		    !was_column_seen(b->j, key->name))
			continue;
		if (key && key->is_member && !has_member(&b->tally, key))
			continue;
		append(&b->columns.all, *column);
		has_classes |= !key && column->field->kind == SUM_BY_CLASS;
	}
	array_for_each(column, &b->columns.all)
		if (!has_classes)
			add_fact(b->j, table,
				 text_fact("column",
					   column->key ? column->key->name : column->field->name));
}

/* The title of a table of branches may count them, the samples that have any, or all samples. */
static void allow_counts_of_samples(struct table_builder *b, struct fact_item *table)
{
	u64 all = 0, with_branches = 0;

	array_for_each(sample, &b->tally.profile->samples) {
		if (sample->event - b->tally.first_event >= b->tally.nr_events ||
		    sample_fate(b->tally.profile, b->tally.request, sample) == SAMPLE_IGNORED)
			continue;
		all++;
		with_branches += sample->nr_branches > 0;
	}
	item_allow(&b->j->expected.facts, table, decimal_fact("samples", all));
	item_allow(&b->j->expected.facts, table, decimal_fact("samples", with_branches));
}

static struct fact_item *add_title(struct table_builder *b)
{
	const struct tally *tally = &b->tally;
	struct facts *facts = &b->j->expected.facts;
	struct fact_item *table = facts_add(facts, KIND_TABLE);
	struct text key = { 0 };
	u64 total = 0;

	array_for_each(event, &b->shown_events) {
		text_printf(&key, "%s%s", key.size ? "+" : "",
			    tally->profile->events.at[*event].name);
		total += tally_sum(tally, &tally->whole, "period", *event);
	}
	table->key = keep_text(&facts->arena, &key);
	table->rank = tally->first_event;
	table->optional = !tally->chosen.all.count;
	add_fact(b->j, table, decimal_fact("samples", count_samples(tally, &tally->whole)));
	if (tally->request->counted == COUNTS_BRANCHES)
		allow_counts_of_samples(b, table);
	add_fact(b->j, table, decimal_fact("total", total));
	return table;
}

/* A member of a group may be left out if it has no samples. */
static bool is_left_out(const struct table_builder *b, const struct hits *all, size_t event)
{
	const struct tally *tally = &b->tally;

	if (tally->nr_events == 1 || tally_sum(tally, all, "sample", event))
		return false;
	array_for_each(item, &b->j->seen.items)
		if (same_string((*item)->kind, KIND_TABLE) &&
		    terms_include((*item)->key, tally->profile->events.at[event].name))
			return false;
	return true;
}

static void add_table(struct table_builder *b, const struct hits *all)
{
	struct tally *tally = &b->tally;
	struct fact_item *table;

	array_for_each(hit, &all->all) {
		if (hit->sample->event - tally->first_event >= tally->nr_events)
			continue;
		if (!hit->is_filtered || !tally->request->is_relative)
			append(&tally->whole.all, *hit);
		if (!hit->is_filtered)
			append(&tally->chosen.all, *hit);
	}
	for (size_t event = tally->first_event; event < end_of_events(tally); event++)
		if (!is_left_out(b, all, event))
			append(&b->shown_events, event);
	table = add_title(b);
	if (request_has(tally->request, NULL, "--total-cycles")) {
		expect_blocks(&b->j->expected.facts, &tally->chosen, all, table);
	} else {
		choose_columns(b, table);
		add_rows(b, table, &tally->chosen, 0);
	}
	array_free(&tally->whole.all);
	array_free(&tally->chosen.all);
	array_free(&b->columns.all);
	array_free(&b->shown_events);
}

/* If the recording has no groups, all its events are one. */
static size_t events_in_table(const struct profile *profile, const struct request *request,
			      size_t first)
{
	size_t count = 1;

	if (request->is_grouped && !profile_feature(profile, "GROUP_DESC"))
		return profile->events.count;
	while (request->is_grouped && first + count < profile->events.count &&
	       profile->events.at[first + count].leader == first)
		count++;
	return count;
}

static void add_tables(struct judgement *j, const struct tally *blank)
{
	struct hits all = { 0 };

	hits_find(&all, blank->profile, blank->request);
	for (size_t first = 0; first < blank->profile->events.count;) {
		struct table_builder b = { .j = j, .tally = *blank };

		b.tally.first_event = first;
		b.tally.nr_events = events_in_table(blank->profile, blank->request, first);
		first += b.tally.nr_events;
		add_table(&b, &all);
	}
	expect_branch_types(&j->expected.facts, &all);
	array_free(&all.all);
	if (blank->profile->lost_samples)
		add_fact(j, facts_add(&j->expected.facts, "losses"),
			 decimal_fact("lost", blank->profile->lost_samples));
}

int expect_table(struct judgement *j)
{
	struct profile profile;
	struct request request;
	struct table_layout layout;
	const struct tally blank = { .profile = &profile, .request = &request, .layout = &layout };
	struct words asked = { 0 };
	const char *unknown;

	j->noun = "rows";
	j->expected.apart[0] = FACT_ABOVE;
	words_add(&j->expected.exhaustive, arena_of(j),
		  KIND_TABLE " " KIND_ROW " " KIND_CALL " " KIND_BRANCH_TYPE " " KIND_BLOCK);
	/* What the case's configuration stands for is a part of what is asked. */
	array_for_each(word, &j->arguments.all)
		append(&asked.all, *word);
	array_for_each(word, &j->test->c->details.all)
		append(&asked.all, *word);
	columns_read(&j->seen, &asked, j->output);
	profile_read(&profile, &j->test->c->statements, arena_of(j));
	request_read(&request, &asked, &profile);
	unknown = layout_read(&layout, &request, &profile);
	if (!unknown)
		add_tables(j, &blank);
	layout_free(&layout);
	profile_free(&profile);
	array_free(&asked.all);
	if (unknown)
		return fail(j->error, "%s: \"truth table\" knows no column \"%s\" of that command",
			    j->test->c->path, unknown);
	return 0;
}
