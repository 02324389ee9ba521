// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/finding.h"

#include "harness/compare/item.h"
#include "harness/expect/reference.h"

/* Which facts go with the one that differs, to tell its item from others. */
#define NO_OTHER_FACT NULL
#define ALL_FACTS "*"

void comparison_make(struct comparison *c, const struct output_kind *kind,
		     struct output_pair outputs, const struct mapped_files *files)
{
	const struct reference reference = {
		.adapter = kind->adapter,
		.arguments = kind->arguments,
		.text = outputs.good,
		.is_stored = true,
	};

	*c = (struct comparison){ .expected = { .frames = { .files = files } } };
	if (!kind->adapter || !outputs.good || same_string(outputs.bad, outputs.good))
		return;
	adapter_read(kind->adapter, &c->seen, kind->arguments, outputs.bad);
	expect_reference(&c->expected, &c->seen, &reference);
	compare_facts(&c->expected, &c->seen, &c->outcome);
}

void comparison_free(struct comparison *c)
{
	outcome_free(&c->outcome);
	facts_free(&c->seen);
	expectation_free(&c->expected);
	*c = (struct comparison){ 0 };
}

static bool same_or_both_absent(const char *a, const char *b)
{
	return a && b ? same_string(a, b) : a == b;
}

const struct difference *comparison_find(const struct comparison *c, const struct difference *like,
					 bool needs_same_key)
{
	const struct fact_item *wanted = difference_item(like);

	array_for_each(d, &c->outcome.differences) {
		const struct fact_item *item = difference_item(d);

		if (!same_string(item->kind, wanted->kind) ||
		    !same_or_both_absent(d->fact, like->fact))
			continue;
		if (!needs_same_key ||
		    (d->how == like->how && same_or_both_absent(item->key, wanted->key)))
			return d;
	}
	return NULL;
}

size_t finding_frame(const struct finding *finding)
{
	const struct difference *d = finding->difference;

	return d->is_in_leading ? d->frame : d->expected_item->stack->nr_leading + d->frame;
}

bool finding_matches(const struct finding *finding, const struct fact_item *wanted,
		     const struct fact_item *seen)
{
	struct frame_context frames = finding->frames;

	if (!same_string(wanted->kind, seen->kind) ||
	    (wanted->key && seen->key && !same_string(wanted->key, seen->key)))
		return false;
	frames.checks_places &= wanted == finding->right;
	return item_agrees(&frames, wanted, seen);
}

size_t finding_count(const struct finding *finding, const struct fact_item *wanted,
		     const struct facts *facts)
{
	size_t count = 0;

	array_for_each(item, &facts->items)
		count += finding_matches(finding, wanted, *item);
	return count;
}

static bool tells_apart(const struct finding *f, const struct facts *bad, const struct facts *good)
{
	if (f->wrong && finding_count(f, f->wrong, bad) <= finding_count(f, f->wrong, good))
		return false;
	if (f->right && finding_count(f, f->right, good) <= finding_count(f, f->right, bad))
		return false;
	return f->wrong || f->right;
}

/* A copy with only the facts that are named @name or @other, and no stack. */
static struct fact_item *with_facts(const struct fact_item *item, const char *name,
				    const char *other, struct arena *arena)
{
	struct fact_item *copy = must(arena_alloc(arena, sizeof(*copy)));

	copy->kind = item->kind;
	copy->key = item->key;
	copy->facts = must(arena_array(arena, item->nr_facts + 1, sizeof(*copy->facts)));
	for (size_t i = 0; i < item->nr_facts; i++) {
		struct fact fact = item->facts[i];

		if (!same_or_both_absent(fact.name, name) &&
		    !same_or_both_absent(fact.name, other) &&
		    !same_or_both_absent(other, ALL_FACTS))
			continue;
		fact.optional |= item->complete && fact_is_number(&fact) && !fact.number;
		copy->facts[copy->nr_facts++] = fact;
	}
	return copy;
}

/* The callers of the frame that differs do not matter. */
static const struct expected_stack *right_stack(const struct difference *d, struct arena *arena)
{
	struct expected_stack *stack =
		must(arena_copy(arena, d->expected_item->stack, sizeof(*stack)));

	stack->judged = MIN(stack->judged, d->is_in_leading ? 0 : d->frame + 1);
	return stack;
}

static const struct expected_stack *wrong_stack(const struct finding *f, struct arena *arena)
{
	const struct fact_item *seen = f->difference->seen_item;
	size_t frame = finding_frame(f), count = MIN(frame + 1, seen->nr_frames);
	struct frame_rule *rules = must(arena_array(arena, count + 1, sizeof(*rules)));
	struct expected_stack *stack = must(arena_alloc(arena, sizeof(*stack)));

	for (size_t i = 0; i < count; i++) {
		rules[i].frame = seen->frames[i];
		rules[i].known = FRAME_ADDRESS | FRAME_FILE | FRAME_SYMBOL | FRAME_OFFSET;
	}
	stack->rule = (struct stack_rule){ .frames = rules, .count = count };
	stack->enough = SIZE_MAX;
	stack->judged = frame < seen->nr_frames ? count : SIZE_MAX;
	return stack;
}

static void make_items(struct finding *f, const char *other, struct arena *arena)
{
	const struct difference *d = f->difference;
	struct fact_item *right = NULL, *wrong = NULL;
	bool is_whole = !d->fact;

	if (d->expected_item && (is_whole || d->rule || d->expected))
		right = with_facts(d->expected_item, d->fact, other, arena);
	if (d->seen_item && (is_whole || d->rule || d->seen))
		wrong = with_facts(d->seen_item, d->fact, other, arena);
	if (d->rule && right && wrong) {
		right->stack = f->needs_whole_stack ? d->expected_item->stack :
						      right_stack(d, arena);
		wrong->stack = wrong_stack(f, arena);
	}
	f->right = right;
	f->wrong = wrong;
}

static bool widen_until_apart(struct finding *f, const struct facts *bad, const struct facts *good,
			      struct arena *arena)
{
	const struct fact_item *item = difference_item(f->difference);
	bool is_whole = !f->difference->fact;

	/* An item that has only an order is known by nothing but its facts. */
	if (!is_whole || item->key) {
		make_items(f, NO_OTHER_FACT, arena);
		if (tells_apart(f, bad, good))
			return true;
	}
	for (size_t i = 0; !is_whole && i < item->nr_facts; i++) {
		make_items(f, item->facts[i].name, arena);
		if (tells_apart(f, bad, good))
			return true;
	}
	make_items(f, ALL_FACTS, arena);
	return tells_apart(f, bad, good);
}

bool finding_make(struct finding *f, const struct difference *difference,
		  const struct output_kind *kind, struct output_pair outputs, struct arena *arena)
{
	struct facts bad = { 0 }, good = { 0 };
	bool is_made = false;

	f->difference = difference;
	if (kind->adapter && outputs.good && difference->how != DEVIATION_UNREADABLE) {
		adapter_read(kind->adapter, &bad, kind->arguments, outputs.bad);
		adapter_read(kind->adapter, &good, kind->arguments, outputs.good);
		is_made = widen_until_apart(f, &bad, &good, arena);
	}
	if (!is_made)
		f->right = f->wrong = NULL;
	facts_free(&bad);
	facts_free(&good);
	return is_made;
}

static bool shows_loosely(const struct finding *f, const struct output_kind *kind,
			  struct output_pair outputs)
{
	struct comparison comparison;
	bool shows;

	comparison_make(&comparison, kind, outputs, f->frames.files);
	shows = comparison_find(&comparison, f->difference, true);
	comparison_free(&comparison);
	return shows;
}

bool finding_shows(const struct finding *f, const struct output_kind *kind,
		   struct output_pair outputs)
{
	struct facts bad = { 0 }, good = { 0 };
	bool shows;

	if (!kind->adapter || !outputs.good)
		return false;
	if (f->is_loose)
		return shows_loosely(f, kind, outputs);
	adapter_read(kind->adapter, &bad, kind->arguments, outputs.bad);
	adapter_read(kind->adapter, &good, kind->arguments, outputs.good);
	shows = tells_apart(f, &bad, &good);
	facts_free(&bad);
	facts_free(&good);
	return shows;
}
