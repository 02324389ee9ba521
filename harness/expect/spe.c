// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth spe VIEW": there is a sample for each SPE record that was written and is in the view.
 * A view is "instructions", "memory", "branches", or an event such as "l1d-miss".
 */
#include "harness/expect/shown.h"
#include "harness/scenario/truth.h"

/* An operation packet of the class "other" has this bit if it is SVE arithmetic. */
enum { SUBCLASS_VECTOR = 1 << 3 };

static bool has(const struct fields *record, const char *name)
{
	return fields_get(record, name, 0);
}

static u64 number_of(const struct fields *record, const char *name)
{
	const char *text = fields_get(record, name, 0);
	u64 number;

	return text && fields_number(text, &number) ? number : 0;
}

/* @by_events is all that can be said without knowing what the record's core means by its source. */
static void add_source_part(struct judgement *j, struct fact_item *item,
			    const struct fields *record, const char *name, const char *by_events)
{
	const char *value = fields_get(record, format(arena_of(j), "source.%s", name), 0);
	const struct fact vaguer = text_fact(name, by_events);
	struct fact *fact;

	if (!value)
		return;
	fact = add_fact(j, item, text_fact(name, value));
	if (by_events)
		fact->vaguer = must(arena_copy(arena_of(j), &vaguer, sizeof(vaguer)));
}

static void add_source(struct judgement *j, struct fact_item *item, const struct fields *record)
{
	bool reached_last_level = has(record, "llc-access");
	bool missed = has(record, reached_last_level ? "llc-miss" : "l1d-miss");

	add_source_part(j, item, record, "operation", NULL);
	add_source_part(j, item, record, "tlb", NULL);
	add_source_part(j, item, record, "level", reached_last_level ? "l3" : "l1");
	add_source_part(j, item, record, "result", missed ? "miss" : "hit");
	add_source_part(j, item, record, "snoop", "unknown");
}

static struct fact_item *add_sample(struct judgement *j, const struct fields *record, size_t number,
				    const char *view)
{
	struct fact_item *item = facts_add(&j->expected.facts, KIND_SAMPLE);
	bool is_branch = starts_with(view, "branch");

	item->where = format(arena_of(j), "the sample of record %zu", number);
	add_fact(j, item, hex_fact("ip", number_of(record, "pc")));
	add_fact(j, item, decimal_fact("pid", number_of(record, "pid")));
	add_fact(j, item, decimal_fact("tid", number_of(record, "tid")));
	add_fact(j, item, decimal_fact("cpu", number_of(record, "cpu")));
	add_fact(j, item, time_fact("time", number_of(record, "time")));
	add_fact(j, item, hex_fact("addr", number_of(record, is_branch ? "target" : "va")));
	add_fact(j, item, hex_fact("phys_addr", number_of(record, "pa")));
	add_fact(j, item, decimal_fact("weight", number_of(record, "total")));
	add_source(j, item, record);
	return item;
}

/* In newer perfs "b" is every branch, and its event has another name. */
static bool gives_every_branch(const struct judgement *j)
{
	array_for_each(seen, &j->seen.items) {
		const struct fact *event = item_fact(*seen, "event", 0);

		if (event)
			return !same_string(event->text, "branch-miss");
	}
	return false;
}

/* Where perf has changed its mind about what a sample means, both meanings are right. */
static void add_record(struct judgement *j, const struct fields *record, size_t number,
		       const char *view)
{
	bool is_vector = number_of(record, "other") & SUBCLASS_VECTOR;
	struct fact_item *item;

	if (same_string(view, "instructions")) {
		item = add_sample(j, record, number, view);
		item_allow(&j->expected.facts, item, hex_fact("addr", number_of(record, "target")));
	} else if (has(record, view)) {
		add_sample(j, record, number, view);
	} else if (same_string(view, "memory") && is_vector && !j->is_perfproof) {
		add_sample(j, record, number, view)->optional = true;
	}
}

/* One option gives the samples of two events. */
static bool is_of_event(const void *view, struct fact_item *item)
{
	const struct fact *event = item_fact(item, "event", 0);

	return !event || same_string(event->text, view);
}

int expect_spe(struct judgement *j)
{
	const struct words *words = &j->test->c->details;
	const char *view = words->all.count == 1 ? words->all.at[0] : NULL;
	size_t number = 0;

	if (!view)
		return fail(
			j->error,
			"%s: after \"truth spe\" comes instructions, memory, branches or an event",
			j->test->c->path);
	if (truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error) < 0)
		return -1;
	if (same_string(view, "branches")) {
		adapter_read(&script_adapter, &j->seen, &j->arguments, j->output);
		view = gives_every_branch(j) ? "branch" : "branch-miss";
		j->seen.items.count = 0;
	}
	array_for_each(record, &j->scenario->operations)
		add_record(j, record, ++number, view);
	j->noun = "samples";
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	if (read_and_keep_shown(j, &script_adapter) < 0)
		return -1;
	if (strchr(view, '-'))
		facts_filter(&j->seen, is_of_event, view);
	return 0;
}
