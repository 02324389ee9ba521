// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth spe VIEW... [PERIOD [BRANCHES]]": there is a sample for each SPE record that was written
 * and is in a view: "instructions", "memory", "branches", or an event such as "l1d-miss". Of each
 * CPU's records only every PERIODth is an instruction, and a stack has at most BRANCHES entries.
 * The records are those of the fixture's truth, or the case's "trace spe" statements.
 */
#include "harness/expect/shown.h"
#include "harness/scenario/traced.h"
#include "harness/scenario/truth.h"

/* The bits of an operation packet. Any of the first is set if "other" is vector arithmetic. */
enum { OTHER_IS_VECTOR = 1 << 3 | 1 << 2 };
enum { BRANCH_IS_CONDITIONAL = 1 << 0, BRANCH_IS_INDIRECT = 1 << 1, ROLE_SHIFT = 3, ROLE_BITS = 2 };
enum role { ROLE_NOT_TOLD, ROLE_CALL, ROLE_RETURN, ROLE_JUMP };

/* The kernel's PERF_BR_*. */
enum { TYPE_UNKNOWN, TYPE_CONDITIONAL, TYPE_JUMP, TYPE_INDIRECT_JUMP, TYPE_CALL, TYPE_RETURN = 6 };

enum { MOST_BRANCHES = 2 };

struct sampling {
	struct judgement *j;
	struct words views;
	u64 period, most_branches;
	struct hash counts; /* of each CPU's records, as pointers to u64 */
	size_t number; /* of the record, from 1 */
};

static bool has(const struct fields *record, const char *name)
{
	return fields_get(record, name, 0);
}

static bool has_event(const struct fields *record, const char *name)
{
	const char *events = fields_get(record, "events", 0);

	return has(record, name) || (events && has_word(events, ",", name, ","));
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
	bool reached_last_level = has_event(record, "llc-access");
	bool missed = has_event(record, reached_last_level ? "llc-miss" : "l1d-miss");

	add_source_part(j, item, record, "operation", NULL);
	add_source_part(j, item, record, "tlb", NULL);
	add_source_part(j, item, record, "level", reached_last_level ? "l3" : "l1");
	add_source_part(j, item, record, "result", missed ? "miss" : "hit");
	add_source_part(j, item, record, "snoop", "unknown");
}

/* perf says in its source that it takes an indirect branch that is no call for a return. */
static bool may_pass_for_return(const struct judgement *j, u64 subclass)
{
	return !j->is_perfproof && subclass & BRANCH_IS_INDIRECT &&
	       bit_field(subclass, ROLE_SHIFT, ROLE_BITS) != ROLE_CALL;
}

static u64 type_of_branch(u64 subclass)
{
	static const u64 types[] = {
		[ROLE_NOT_TOLD] = TYPE_UNKNOWN,
		[ROLE_CALL] = TYPE_CALL,
		[ROLE_RETURN] = TYPE_RETURN,
		[ROLE_JUMP] = TYPE_JUMP,
	};
	const u64 type = types[bit_field(subclass, ROLE_SHIFT, ROLE_BITS)];

	if (subclass & BRANCH_IS_CONDITIONAL)
		return TYPE_CONDITIONAL;
	return type == TYPE_JUMP && subclass & BRANCH_IS_INDIRECT ? TYPE_INDIRECT_JUMP : type;
}

static void add_branch_flags(struct judgement *j, struct fact_item *item,
			     const struct fields *record)
{
	static const char *const kinds[] = {
		[TYPE_UNKNOWN] = "jmp",	      [TYPE_CONDITIONAL] = "jcc", [TYPE_JUMP] = "jmp",
		[TYPE_INDIRECT_JUMP] = "jmp", [TYPE_CALL] = "call",	  [TYPE_RETURN] = "return",
	};
	const u64 subclass = number_of(record, "branch");

	add_fact(j, item, text_fact("branch", kinds[type_of_branch(subclass)]));
	if (may_pass_for_return(j, subclass))
		item_allow(&j->expected.facts, item, text_fact("branch", "return"));
	add_fact(j, item, decimal_fact("is_missed", has_event(record, "branch-miss")));
	add_fact(j, item, decimal_fact("is_not_taken", has_event(record, "not-taken")));
	add_fact(j, item, decimal_fact("is_transactional", has_event(record, "transactional")));
}

static void add_own_branch(struct judgement *j, struct fact_item *item, const struct fields *record)
{
	const u64 subclass = number_of(record, "branch");

	add_fact(j, item, hex_fact("from", number_of(record, "pc")));
	add_fact(j, item, hex_fact("to", number_of(record, "target")));
	add_fact(j, item, decimal_fact("mispred", has_event(record, "branch-miss")));
	add_fact(j, item, decimal_fact("predicted", !has_event(record, "branch-miss")));
	add_fact(j, item, decimal_fact("taken", !has_event(record, "not-taken")));
	add_fact(j, item, decimal_fact("in_tx", has_event(record, "transactional")));
	add_fact(j, item, decimal_fact("cycles", number_of(record, "total")));
	add_fact(j, item, decimal_fact("branch_type", type_of_branch(subclass)));
	if (may_pass_for_return(j, subclass))
		item_allow(&j->expected.facts, item, decimal_fact("branch_type", TYPE_RETURN));
}

/* Of the branch before the sampled operation, a record has only the target. */
static void add_branch_stack(struct sampling *s, struct fact_item *item,
			     const struct fields *record)
{
	static const char *const unknown[] = { "from",	"mispred", "predicted",
					       "in_tx", "cycles",  "branch_type" };
	u64 count = has(record, "branch");

	if (count)
		add_own_branch(s->j, item, record);
	if (has(record, "previous") && count < s->most_branches) {
		add_fact(s->j, item, hex_fact("to", number_of(record, "previous")));
		add_fact(s->j, item, decimal_fact("taken", true));
		for (size_t i = 0; i < ARRAY_SIZE(unknown); i++)
			add_fact(s->j, item, decimal_fact(unknown[i], 0));
		count++;
	}
	add_fact(s->j, item, decimal_fact("nr_entries", count));
}

/* "is.NAME=VALUE" states a fact that does not follow from the record alone. */
static void add_stated(struct judgement *j, struct fact_item *item, const struct fields *record)
{
	array_for_each(field, &record->all) {
		if (!starts_with(field->name, "is."))
			continue;
		item_remove(item, field->name + strlen("is."));
		add_fact(j, item, written_fact(field->name + strlen("is."), field->value));
	}
}

static void add_thread(struct judgement *j, struct fact_item *item, const struct fields *record)
{
	/* Beside that of a kernel at EL2, the other context is a guest's. */
	static const char *const names[] = { "tid", "el2_context", "context" };

	if (has(record, "pid"))
		add_fact(j, item, decimal_fact("pid", number_of(record, "pid")));
	for (size_t i = 0; i < ARRAY_SIZE(names) && !item_fact(item, "tid", 0); i++)
		if (has(record, names[i]))
			add_fact(j, item, decimal_fact("tid", number_of(record, names[i])));
}

static struct fact_item *add_sample(struct sampling *s, const struct fields *record,
				    const char *view)
{
	struct judgement *j = s->j;
	struct fact_item *item = facts_add(&j->expected.facts, KIND_SAMPLE);
	const bool is_branch = starts_with(view, "branch");
	const bool is_instruction = same_string(view, "instructions");

	item->where = format(arena_of(j), "the sample of record %zu", s->number);
	add_fact(j, item, hex_fact("ip", number_of(record, "pc")));
	add_thread(j, item, record);
	add_fact(j, item, decimal_fact("cpu", number_of(record, "cpu")));
	add_fact(j, item, time_fact("time", number_of(record, "time")));
	add_fact(j, item, hex_fact("addr", number_of(record, is_branch ? "target" : "va")));
	if (is_instruction)
		item_allow(&j->expected.facts, item, hex_fact("addr", number_of(record, "target")));
	add_fact(j, item, hex_fact("phys_addr", number_of(record, "pa")));
	add_fact(j, item, decimal_fact("weight", number_of(record, "total")));
	add_fact(j, item, decimal_fact("period", s->period));
	if (s->views.all.count > 1)
		add_fact(j, item, text_fact("event", view));
	if (has(record, "branch") && (is_branch || is_instruction))
		add_branch_flags(j, item, record);
	if (is_branch || is_instruction)
		add_branch_stack(s, item, record);
	add_source(j, item, record);
	add_stated(j, item, record);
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

static bool ends_period(struct sampling *s, const struct fields *record)
{
	const u64 cpu = number_of(record, "cpu");
	u64 *count = hash_get(&s->counts, cpu);

	if (!count) {
		count = must(arena_alloc(arena_of(s->j), sizeof(*count)));
		(void)must(hash_add(&s->counts, cpu, count));
	}
	return ++*count % s->period == 0;
}

/* Where perf has changed its mind about what a sample means, both meanings are right. */
static void add_record(struct sampling *s, const struct fields *record)
{
	const bool is_vector = number_of(record, "other") & OTHER_IS_VECTOR;

	s->number++;
	array_for_each(view, &s->views.all) {
		if (same_string(*view, "instructions") ? ends_period(s, record) :
							 has_event(record, *view))
			add_sample(s, record, *view);
		else if (same_string(*view, "memory") && is_vector && !s->j->is_perfproof)
			add_sample(s, record, *view)->optional = true;
	}
}

static void add_records(struct sampling *s)
{
	const struct judgement *j = s->j;

	if (j->scenario) {
		array_for_each(record, &j->scenario->operations)
			add_record(s, record);
		return;
	}
	array_for_each(statement, &j->test->c->statements.all) {
		struct fields record;

		if (traced_spe_record(statement, &record, arena_of(s->j)))
			add_record(s, &record);
		fields_free(&record);
	}
}

/* One option gives the samples of two events. */
static bool is_of_event(const void *view, struct fact_item *item)
{
	const struct fact *event = item_fact(item, "event", 0);

	return !event || same_string(event->text, view);
}

/* False unless there is a view, and then at most two numbers above 0. */
static bool read_details(struct sampling *s, const struct words *details)
{
	u64 *numbers[] = { &s->period, &s->most_branches };
	size_t nr_numbers = 0;

	array_for_each(word, &details->all) {
		u64 number;

		if (!parse_u64(*word, 10, &number))
			append(&s->views.all, *word);
		else if (number && nr_numbers < ARRAY_SIZE(numbers))
			*numbers[nr_numbers++] = number;
		else
			return false;
	}
	return s->views.all.count;
}

static int sample_records(struct sampling *s)
{
	struct judgement *j = s->j;
	const char **first_view = s->views.all.at;

	if (j->scenario && truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error) < 0)
		return -1;
	if (same_string(*first_view, "branches")) {
		adapter_read(&script_adapter, &j->seen, &j->arguments, j->output);
		*first_view = gives_every_branch(j) ? "branch" : "branch-miss";
		j->seen.items.count = 0;
	}
	add_records(s);
	j->noun = "samples";
	/* The samples of one record may come in any order. */
	if (s->views.all.count > 1)
		j->expected.apart[0] = "event";
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	if (read_and_keep_shown(j, &script_adapter) < 0)
		return -1;
	if (s->views.all.count == 1 && strchr(*first_view, '-'))
		facts_filter(&j->seen, is_of_event, *first_view);
	return 0;
}

int expect_spe(struct judgement *j)
{
	struct sampling s = { .j = j, .period = 1, .most_branches = MOST_BRANCHES };
	int result;

	if (read_details(&s, &j->test->c->details))
		result = sample_records(&s);
	else
		result = fail(
			j->error,
			"%s: after \"truth spe\" comes instructions, memory, branches or an event",
			j->test->c->path);
	array_free(&s.views.all);
	hash_free(&s.counts);
	return result;
}
