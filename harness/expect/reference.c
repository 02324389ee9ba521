// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/reference.h"

#include "base/lines.h"

#define KIND_UNNAMED_ROWS "rows"
#define KIND_TEXT "line"

static bool is_unnamed(const struct reference *r, const char *file)
{
	return r->unnamed && file && words_match(r->unnamed, last_component(file));
}

/* The kernel's frames, and the one in user space that was interrupted. */
static size_t count_sure_frames(const struct fact_item *sample)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->nr_frames; i++) {
		const struct fact_frame *frame = &sample->frames[i];

		if (!frame->file || !same_string(frame->file, UNKNOWN_FILE))
			count = i + 1;
		if (frame_is_in_user_space(frame))
			break;
	}
	return count;
}

static void expect_frames(struct facts *facts, struct fact_item *sample, const struct reference *r)
{
	size_t count = r->is_origin ? count_sure_frames(sample) : sample->nr_frames;
	struct frame_rule *rules = must(arena_array(&facts->arena, count + 1, sizeof(*rules)));
	struct expected_stack *stack = must(arena_alloc(&facts->arena, sizeof(*stack)));

	for (size_t i = 0; i < count; i++) {
		rules[i].frame = sample->frames[i];
		rules[i].known = FRAME_ADDRESS | FRAME_FILE | FRAME_INLINED;
		if (!is_unnamed(r, rules[i].frame.file))
			rules[i].known |= FRAME_SYMBOL | FRAME_OFFSET;
	}
	stack->rule = (struct stack_rule){ .frames = rules, .count = count };
	stack->enough = SIZE_MAX;
	stack->judged = r->is_origin ? count : SIZE_MAX;
	stack->needs_offsets = true;
	sample->stack = stack;
}

static void expect_sample(struct facts *facts, struct fact_item *sample, const struct reference *r)
{
	const struct fact *comm = item_fact(sample, "comm", 0),
			  *file = item_fact(sample, "file", 0);
	bool has_no_names = file && is_unnamed(r, file->text);

	sample->complete = !r->is_origin;
	/* Some perfs forget a thread's name at its EXIT, and print ":TID" for its last moments. */
	if (r->is_origin && comm && *comm->text == ':')
		item_remove(sample, "comm");
	if (has_no_names) {
		item_remove(sample, "symbol");
		item_remove(sample, "offset");
	}
	expect_frames(facts, sample, r);
}

/* The key of a row of an unnamed file, up to that file; or NULL. */
static const char *key_without_names(struct facts *facts, const char *key,
				     const struct reference *r)
{
	char *copy = must(arena_strdup(&facts->arena, key)), *rest = copy;

	for (const char *word; (word = next_word(&rest));)
		if (is_unnamed(r, word))
			return must(arena_strndup(&facts->arena, key,
						  (size_t)(word - copy) + strlen(word)));
	return NULL;
}

/* Without names a file's rows cannot be told apart, so all that counts is that it has some. */
static void merge_unnamed_rows(struct facts *facts, const struct reference *r)
{
	struct words merged = { 0 };
	size_t kept = 0;

	array_for_each(each, &facts->items) {
		struct fact_item *item = *each;
		const char *key = same_string(item->kind, KIND_ROW) ?
					  key_without_names(facts, item->key, r) :
					  NULL;

		if (key && words_contain(&merged, key))
			continue;
		if (key) {
			*item = (struct fact_item){ .kind = KIND_UNNAMED_ROWS,
						    .key = key,
						    .line = item->line };
			append(&merged.all, key);
		}
		facts->items.at[kept++] = item;
	}
	facts->items.count = kept;
	array_free(&merged.all);
}

static void compare_unreadable_as_text(struct facts *facts)
{
	array_for_each(item, &facts->items) {
		if (!same_string((*item)->kind, KIND_UNREADABLE))
			continue;
		(*item)->kind = KIND_TEXT;
		item_add(facts, *item,
			 text_fact("text", squeezed_line(&facts->arena, (*item)->line)));
	}
}

static bool is_readable(const void *unused, struct fact_item *item)
{
	(void)unused;
	return !same_string(item->kind, KIND_UNREADABLE);
}

static void settle_unreadable(struct facts *facts, struct facts *seen, const struct reference *r)
{
	array_for_each(item, &facts->items) {
		if (is_readable(NULL, *item))
			continue;
		if (r->is_stored) {
			compare_unreadable_as_text(facts);
			compare_unreadable_as_text(seen);
			return;
		}
		facts_add_unreadable(seen, (*item)->line);
	}
	facts_filter(facts, is_readable, NULL);
}

/* Rows with the same first number may come in any order. */
static bool ties_with(const struct fact_item *row, const struct fact_item *before)
{
	return before && same_string(before->kind, KIND_ROW) && row->nr_facts && before->nr_facts &&
	       fact_is_number(row->facts) && fact_agrees(row->facts, before->facts);
}

void expect_reference(struct expectation *expected, struct facts *seen, const struct reference *r)
{
	struct facts *facts = &expected->facts;
	const struct fact_item *before = NULL;
	size_t rank = 0;

	adapter_read(r->adapter, facts, r->arguments, r->text);
	settle_unreadable(facts, seen, r);
	merge_unnamed_rows(facts, r);
	merge_unnamed_rows(seen, r);
	array_for_each(each, &facts->items) {
		struct fact_item *item = *each;
		bool is_row = same_string(item->kind, KIND_ROW);

		if (same_string(item->kind, KIND_SAMPLE)) {
			expect_sample(facts, item, r);
			item->rank = ++rank;
		} else if (is_row || same_string(item->kind, KIND_TABLE)) {
			rank += !is_row || !ties_with(item, before);
			item->rank = rank;
		}
		item->complete |= same_string(item->kind, KIND_EVENT);
		before = same_string(item->kind, KIND_UNNAMED_ROWS) ? before : item;
	}
	/* A later perf may have more to say in a header, but not of its events. */
	append(&expected->exhaustive.all, r->adapter == &header_adapter ? KIND_EVENT : "*");
}
