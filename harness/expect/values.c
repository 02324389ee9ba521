// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth values": the output has all that the case hands to the writer, as far as it shows such
 * things, and the facts that the case states with "means" and "fact".
 * "truth copy [header]": so have the records, or the features, of the recording that the subject
 * writes.
 */
#include "harness/adapter/copy.h"
#include "harness/expect/shown.h"
#include "harness/scenario/recording.h"
#include "harness/scenario/written.h"

#define SHORT_PREFIX "short."

struct builder {
	struct judgement *j;
	struct fact_item *last; /* of the last event, feature or record, which "means" adds to */
	bool describes_events;
	bool may_state_part; /* of the facts of an item */
	ARRAY(const char *) event_names;
};

static struct fact_item *add_item(struct builder *b, const struct statement *s, const char *kind)
{
	struct fact_item *item = facts_add(&b->j->expected.facts, kind);

	item->where = format(arena_of(b->j), "the %s of %s, line %u", kind, last_component(s->path),
			     s->line);
	return item;
}

static void add_fields(struct builder *b, struct fact_item *item, const struct fields *fields,
		       bool is_stated)
{
	array_for_each(field, &fields->all)
		add_fact(b->j, item, written_fact(field->name, field->value))->stated = is_stated;
}

/* A record names its event by number, and the output by name. */
static void name_event(struct builder *b, struct fact_item *item, const struct written *w)
{
	u64 number = 0;

	written_number(w, "event", &number);
	item_remove(item, "event");
	if (b->describes_events && number < b->event_names.count && b->event_names.at[number])
		add_fact(b->j, item, text_fact("event", b->event_names.at[number]));
}

/* A later feature of a type takes the place of an earlier one, as it does in the file. */
static struct fact_item *add_feature(struct builder *b, const struct written *w)
{
	const char *kind = format(arena_of(b->j), KIND_FEATURE_PREFIX "%s", w->type);
	struct fact_item *item;

	array_for_each(earlier, &b->j->expected.facts.items) {
		if (same_string((*earlier)->kind, kind)) {
			(*earlier)->nr_facts = 0;
			return *earlier;
		}
	}
	item = add_item(b, w->statement, kind);
	item->key = kind;
	return item;
}

static void add_written(struct builder *b, const struct written *w)
{
	const struct statement *s = w->statement;
	bool is_sample = same_string(w->type, "SAMPLE");

	if (says(s, "event")) {
		append(&b->event_names, fields_get(&w->fields, "name", 0));
		b->last = b->describes_events ? add_item(b, s, KIND_EVENT) : NULL;
	} else if (says(s, "feature")) {
		b->last = add_feature(b, w);
	} else if (says(s, "record")) {
		/* One that is cut short must not be shown at all. */
		b->last = fields_get(&w->fields, "cut", 0) ?
				  NULL :
				  add_item(b, s, is_sample ? KIND_SAMPLE : w->type);
	}
	if (says(s, "write") || !b->last)
		return;
	b->last->complete = says(s, "event");
	add_fields(b, b->last, &w->fields, false);
	if (says(s, "record"))
		name_event(b, b->last, w);
}

/* "short.NAME=VALUE" is a value of NAME that is true, but says less than it should. */
static void take_short_values(struct builder *b, struct fact_item *item,
			      const struct fields *fields)
{
	array_for_each(field, &fields->all) {
		struct fact less = written_fact(field->name, field->value), *whole;

		if (!starts_with(field->name, SHORT_PREFIX))
			continue;
		whole = item_fact(item, field->name + strlen(SHORT_PREFIX), 0);
		if (!whole)
			continue;
		whole->vaguer = must(arena_copy(arena_of(b->j), &less, sizeof(less)));
		item_remove(item, field->name);
	}
}

/* "means NAME=VALUE..." replaces the values of those names. "fact KIND NAME=VALUE..." is an item.
 */
static int add_stated(struct builder *b, const struct statement *s)
{
	char *rest = must(arena_strdup(arena_of(b->j), s->rest));
	struct fact_item *item = b->last;
	/* An included file may serve other cases too, whose commands show other things. */
	bool must_be_shown = same_string(s->path, b->j->test->c->path);
	struct fields fields = { 0 };
	const char *problem;

	if (says(s, "fact")) {
		item = add_item(b, s, next_word(&rest));
		/* In a trace that the case spells out, a packet has no more than it says. */
		item->complete = !b->j->scenario && !b->may_state_part;
	}
	if (!item)
		return statement_fail(s, b->j->error,
				      "\"means\" must follow a record or a feature");
	item->stated |= must_be_shown;
	problem = fields_split(&fields, rest);
	array_for_each(field, &fields.all)
		item_remove(item, field->name);
	add_fields(b, item, &fields, must_be_shown);
	take_short_values(b, item, &fields);
	if (says(s, "fact") && item_fact(item, "key", 0)) {
		item->key = item_fact(item, "key", 0)->text;
		item_remove(item, "key");
	}
	fields_free(&fields);
	return problem ? statement_fail(s, b->j->error, "%s", problem) : 0;
}

static int add_statements(struct builder *b, bool with_stated)
{
	const struct statements *statements = &b->j->test->c->statements;
	int result = 0;

	array_for_each(s, &statements->all)
		b->describes_events |= says(s, "feature") && same_string(s->rest, "EVENT_DESC");
	array_for_each(s, &statements->all) {
		struct written w;

		if (!result && with_stated && (says(s, "means") || says(s, "fact")))
			result = add_stated(b, s);
		if (b->j->scenario || !written_read(&w, s, arena_of(b->j)))
			continue;
		add_written(b, &w);
		written_free(&w);
	}
	array_free(&b->event_names);
	return result;
}

/* With a chain, the first "symbol", "offset" and "file" are its first frame's, and so on. */
static void add_stated_place(struct frame_rule *rule, const struct fact_item *sample, size_t index)
{
	const struct fact *symbol = item_fact(sample, "symbol", index);
	const struct fact *offset = item_fact(sample, "offset", index);
	const struct fact *file = item_fact(sample, "file", index);

	if (symbol) {
		rule->known |= FRAME_SYMBOL;
		rule->frame.symbol = same_string(symbol->text, "[unknown]") ? NULL : symbol->text;
	}
	if (offset && rule->frame.symbol) {
		rule->known |= FRAME_OFFSET;
		rule->frame.offset = offset->number;
		rule->frame.has_offset = true;
	}
	if (file) {
		rule->known |= FRAME_FILE;
		rule->frame.file = file->text;
	}
}

static void note_map(void *files, const struct header *header, const struct record *record)
{
	(void)header;
	mapped_files_add(files, record);
}

/* Some perfs print a frame's offset in its file, and only the maps tell whether that is right. */
static void allow_file_offsets(struct judgement *j)
{
	if (j->expected.frames.files || !j->recording)
		return;
	recording_visit(j->recording, note_map, &j->generated_maps);
	j->expected.frames.files = &j->generated_maps;
}

/* The markers in a call chain say whose the frames after them are, and are no frames. */
static void add_stack(struct judgement *j, struct fact_item *sample)
{
	struct frame_rule *rules = must(arena_array(arena_of(j), sample->nr_facts, sizeof(*rules)));
	struct expected_stack *stack = must(arena_alloc(arena_of(j), sizeof(*stack)));
	const struct fact *entry;

	stack->rule.frames = rules;
	stack->enough = stack->judged = SIZE_MAX;
	for (size_t i = 0; (entry = item_fact(sample, "callchain", i)); i++)
		if (entry->number < CONTEXT_LOWEST)
			rules[stack->rule.count++] = (struct frame_rule){
				.frame = { .address = entry->number },
				.known = FRAME_ADDRESS,
			};
	for (size_t i = 0; i < stack->rule.count; i++)
		add_stated_place(&rules[i], sample, i);
	sample->stack = stack;
	allow_file_offsets(j);
}

/* All of a generated recording is known, so anything more of a kind that it has is invented. */
static void close_kinds(struct judgement *j)
{
	append(&j->expected.exhaustive.all, "bad-packet");
	if (j->scenario)
		return;
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	array_for_each(item, &j->expected.facts.items)
		if (!words_contain(&j->expected.exhaustive, (*item)->kind))
			append(&j->expected.exhaustive.all, (*item)->kind);
}

static bool is_not_hidden(const void *unused, struct fact_item *item)
{
	(void)unused;
	return !item_fact(item, "hidden", 0);
}

static u64 time_of(const struct fact_item *item)
{
	const struct fact *time = item_fact(item, "id.time", 0);

	if (!time)
		time = item_fact(item, "time", 0);
	return time ? time->number : 0;
}

/* Items of one time stay in the order in which they are written. */
static void sort_by_time(struct facts *facts)
{
	struct fact_item **items = facts->items.at;

	for (size_t i = 1; i < facts->items.count; i++) {
		struct fact_item *item = items[i];
		size_t place = i;

		for (; place && time_of(items[place - 1]) > time_of(item); place--)
			items[place] = items[place - 1];
		items[place] = item;
	}
}

int expect_values(struct judgement *j)
{
	const struct adapter *adapter = adapter_for(&j->arguments);
	struct builder b = { .j = j };

	j->noun = "items";
	if (j->test->c->details.all.count > has_detail(j, "by-time"))
		return fail(j->error, "%s: only \"by-time\" may follow \"truth values\"",
			    j->test->c->path);
	/* Version 1 has its values only in templates. */
	if (j->test->c->statements.version < 2)
		return 0;
	if (!adapter || !adapter->shows)
		return fail(j->error, "%s: no adapter reads values from that command",
			    j->test->c->path);
	b.may_state_part = adapter->shows_more;
	if (add_statements(&b, true) < 0)
		return -1;
	facts_filter(&j->expected.facts, is_not_hidden, NULL);
	if (has_detail(j, "by-time"))
		sort_by_time(&j->expected.facts);
	array_for_each(item, &j->expected.facts.items)
		if (same_string((*item)->kind, KIND_SAMPLE) && item_fact(*item, "callchain", 0))
			add_stack(j, *item);
	j->noun = adapter->noun;
	close_kinds(j);
	return read_and_keep_shown(j, adapter);
}

static bool is_record(const void *unused, struct fact_item *item)
{
	(void)unused;
	item_remove(item, "event");
	return !item->key && !same_string(item->kind, KIND_EVENT);
}

static bool is_feature(const void *unused, struct fact_item *item)
{
	(void)unused;
	return item->key && item->nr_facts;
}

int expect_copy(struct judgement *j)
{
	struct builder b = { .j = j };
	bool is_of_header = has_detail(j, "header");

	if (j->test->c->details.all.count > is_of_header)
		return fail(j->error, "%s: only \"header\" may follow \"truth copy\"",
			    j->test->c->path);
	j->noun = is_of_header ? "features" : "records";
	if (add_statements(&b, false) < 0)
		return -1;
	facts_filter(&j->expected.facts, is_of_header ? is_feature : is_record, NULL);
	close_kinds(j);
	if (is_of_header)
		copy_read_features(&j->seen, j->copy);
	else
		copy_read_records(&j->seen, j->copy);
	return 0;
}
