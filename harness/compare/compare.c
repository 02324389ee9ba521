// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/compare/compare.h"

#include "harness/compare/align.h"
#include "harness/compare/item.h"

/* An item, and what has become of it. */
struct slot {
	const struct fact_item *item;
	struct slot *partner;
	struct slot *same_key; /* the next that was seen with its key */
	bool is_misplaced;
};

/* The items that have an order among themselves. */
struct sequence {
	const struct comparison *comparison;
	const struct fact_item *first;
	ARRAY(struct slot *) expected;
	ARRAY(struct slot *) seen;
};

struct comparison {
	const struct expectation *expectation;
	struct slot *expected, *seen;
	struct hash sequences;
	struct arena arena;
};

static void pair(struct slot *expected, struct slot *seen)
{
	expected->partner = seen;
	seen->partner = expected;
}

static bool is_exhaustive(const struct comparison *c, const char *kind)
{
	return words_match(&c->expectation->exhaustive, kind);
}

/* A text has a number made of its letters. */
static u64 number_or_zero(const struct fact_item *item, const char *name)
{
	const struct fact *fact = name ? item_fact(item, name, 0) : NULL;

	if (fact && fact->type == FACT_TEXT)
		return hash_bytes(0, fact->text, strlen(fact->text));
	return fact ? fact->number : 0;
}

static bool belongs_to(const void *sequence, const void *item)
{
	const struct sequence *s = sequence;
	const char *const *apart = s->comparison->expectation->apart;

	return same_string(s->first->kind, ((const struct fact_item *)item)->kind) &&
	       number_or_zero(s->first, apart[0]) == number_or_zero(item, apart[0]) &&
	       number_or_zero(s->first, apart[1]) == number_or_zero(item, apart[1]);
}

static struct sequence *sequence_of(struct comparison *c, const struct fact_item *item)
{
	const char *const *apart = c->expectation->apart;
	u64 key = hash_bytes(0, item->kind, strlen(item->kind));
	struct sequence *s;

	key = hash_mix(hash_mix(key, number_or_zero(item, apart[0])),
		       number_or_zero(item, apart[1]));
	s = hash_find(&c->sequences, key, belongs_to, item);
	if (!s) {
		s = must(arena_alloc(&c->arena, sizeof(*s)));
		*s = (struct sequence){ .comparison = c, .first = item };
		(void)must(hash_add(&c->sequences, key, s));
	}
	return s;
}

static bool agree_at(const void *sequence, size_t expected, size_t seen)
{
	const struct sequence *s = sequence;

	return item_agrees(&s->comparison->expectation->frames, s->expected.at[expected]->item,
			   s->seen.at[seen]->item);
}

static u64 digest_of_key(const struct fact_item *item)
{
	return hash_bytes(0, item->key, strlen(item->key));
}

/* Several may share a key, such as the samples of two CPUs in one microsecond. */
static struct slot *choose_among(const struct sequence *s, const struct slot *expected,
				 struct slot *candidates)
{
	enum { MOST_TRIED = 64 };
	struct slot *first_free = NULL;
	size_t tried = 0;

	for (struct slot *seen = candidates; seen && tried++ < MOST_TRIED; seen = seen->same_key) {
		if (seen->partner || !same_string(seen->item->key, expected->item->key))
			continue;
		if (!first_free && !seen->same_key)
			return seen;
		if (item_agrees(&s->comparison->expectation->frames, expected->item, seen->item))
			return seen;
		first_free = first_free ? first_free : seen;
	}
	return first_free;
}

static void pair_by_key(struct sequence *s)
{
	struct hash by_key = { 0 };

	for (size_t i = s->seen.count; i--;) {
		struct slot *seen = s->seen.at[i];

		if (!seen->item->key)
			continue;
		seen->same_key = hash_get(&by_key, digest_of_key(seen->item));
		(void)must(hash_set(&by_key, digest_of_key(seen->item), seen));
	}
	array_for_each(expected, &s->expected) {
		u64 digest = digest_of_key((*expected)->item);
		struct slot *first = hash_get(&by_key, digest);
		struct slot *seen = choose_among(s, *expected, first);

		if (seen)
			pair(*expected, seen);
		while (first && first->partner && first->same_key) {
			first = first->same_key;
			(void)must(hash_set(&by_key, digest, first));
		}
	}
	hash_free(&by_key);
}

/* The fewest items that would have to move are the misplaced ones. */
static void find_misplaced(struct sequence *s)
{
	size_t *ranks = must(calloc(s->seen.count + 1, sizeof(*ranks))), count = 0;
	bool *in_order = must(calloc(s->seen.count + 1, sizeof(*in_order)));

	array_for_each(seen, &s->seen)
		if ((*seen)->partner)
			ranks[count++] = (*seen)->partner->item->rank;
	find_ordered(ranks, count, in_order);
	count = 0;
	array_for_each(seen, &s->seen)
		if ((*seen)->partner)
			(*seen)->partner->is_misplaced = !in_order[count++];
	free(ranks);
	free(in_order);
}

/* An item without a key is recognised by its address, or else by its first fact. */
static bool looks_alike(const struct fact_item *expected, const struct fact_item *seen)
{
	const struct fact *wanted = item_fact(expected, "ip", 0), *found;

	if (!expected->nr_facts)
		return false;
	if (!wanted)
		wanted = expected->facts;
	found = item_fact(seen, wanted->name, 0);
	return found && fact_agrees(wanted, found);
}

static bool is_same_thing(const struct fact_item *expected, const struct fact_item *seen)
{
	const struct fact *time = item_fact(expected, "time", 0),
			  *other = item_fact(seen, "time", 0);

	return looks_alike(expected, seen) && (!time || !other || fact_agrees(time, other));
}

/* A stretch of each side in which nothing is paired yet. */
struct gap {
	const struct frame_context *frames;
	struct slot **expected, **seen;
	size_t nr_expected, nr_seen;
};

static bool agree_in_gap(const void *context, size_t expected, size_t seen)
{
	const struct gap *gap = context;

	return item_agrees(gap->frames, gap->expected[expected]->item, gap->seen[seen]->item);
}

static bool are_same_thing_in_gap(const void *context, size_t expected, size_t seen)
{
	const struct gap *gap = context;

	return !gap->expected[expected]->item->optional &&
	       is_same_thing(gap->expected[expected]->item, gap->seen[seen]->item);
}

static bool look_alike_in_gap(const void *context, size_t expected, size_t seen)
{
	const struct gap *gap = context;

	return !gap->expected[expected]->item->optional &&
	       looks_alike(gap->expected[expected]->item, gap->seen[seen]->item);
}

static bool may_pair_in_gap(const void *context, size_t expected, size_t seen)
{
	(void)seen;
	return !((const struct gap *)context)->expected[expected]->item->optional;
}

/*
 * Gives the item @wanting the partner of the one before it, if that one is optional, or can in turn
 * take another's. None before @first is asked.
 */
static bool take_partner(const struct gap *gap, size_t *partners, size_t wanting, size_t first)
{
	size_t giver = wanting, partner = NO_PARTNER;

	while (giver > first && partner == NO_PARTNER)
		partner = partners[--giver];
	if (partner == NO_PARTNER || !agree_in_gap(gap, wanting, partner))
		return false;
	if (gap->expected[giver]->item->optional)
		partners[giver] = NO_PARTNER;
	else if (!take_partner(gap, partners, giver, first))
		return false;
	partners[wanting] = partner;
	return true;
}

/* Of equal items in a row, the alignment serves the first, even if those are the optional ones. */
static void prefer_required(const struct gap *gap, size_t *partners)
{
	enum { MOST_ASKED = 16 };

	for (size_t i = 0; i < gap->nr_expected; i++)
		if (partners[i] == NO_PARTNER && !gap->expected[i]->item->optional)
			take_partner(gap, partners, i, i - MIN(i, MOST_ASKED));
}

/*
 * Items that agree are paired first. Between those, items that look alike are one item with another
 * fact wrong, and first those that have the same time too. What is then left goes by its place.
 */
static void pair_in_gap(const struct gap *gap, size_t pass)
{
	static same_fn *const passes[] = { agree_in_gap, are_same_thing_in_gap, look_alike_in_gap,
					   may_pair_in_gap };
	size_t *partners, first = 0, first_seen = 0;

	if (pass == ARRAY_SIZE(passes) || !gap->nr_expected || !gap->nr_seen)
		return;
	partners = must(calloc(gap->nr_expected + 1, sizeof(*partners)));
	align(gap->nr_expected, gap->nr_seen, passes[pass], gap, partners);
	/* Only that pass gives a partner to an optional item. */
	if (passes[pass] == agree_in_gap)
		prefer_required(gap, partners);
	partners[gap->nr_expected] = gap->nr_seen;
	for (size_t i = 0; i <= gap->nr_expected; i++) {
		struct gap inner = { .frames = gap->frames,
				     .expected = gap->expected + first,
				     .seen = gap->seen + first_seen,
				     .nr_expected = i - first,
				     .nr_seen = partners[i] - first_seen };

		if (partners[i] == NO_PARTNER)
			continue;
		pair_in_gap(&inner, pass + 1);
		if (i < gap->nr_expected)
			pair(gap->expected[i], gap->seen[partners[i]]);
		first = i + 1;
		first_seen = partners[i] + 1;
	}
	free(partners);
}

static void pair_by_order(struct sequence *s)
{
	const struct gap whole = { .frames = &s->comparison->expectation->frames,
				   .expected = s->expected.at,
				   .seen = s->seen.at,
				   .nr_expected = s->expected.count,
				   .nr_seen = s->seen.count };

	pair_in_gap(&whole, 0);
}

/* If none agrees, one that looks alike shows best what is wrong. */
static void pair_by_search(struct sequence *s)
{
	for (size_t i = 0; i < s->expected.count; i++)
		for (size_t j = 0; !s->expected.at[i]->partner && j < s->seen.count; j++)
			if (!s->seen.at[j]->partner && agree_at(s, i, j))
				pair(s->expected.at[i], s->seen.at[j]);
	array_for_each(expected, &s->expected)
		array_for_each(seen, &s->seen)
			if (!(*expected)->partner && !(*seen)->partner &&
			    looks_alike((*expected)->item, (*seen)->item))
				pair(*expected, *seen);
}

static void pair_sequence(struct sequence *s)
{
	bool has_keys = true;

	array_for_each(expected, &s->expected)
		has_keys &= (*expected)->item->key != NULL;
	if (has_keys) {
		pair_by_key(s);
		find_misplaced(s);
	} else if (is_exhaustive(s->comparison, s->first->kind)) {
		pair_by_order(s);
	} else {
		pair_by_search(s);
	}
}

static void grade_expected(const struct comparison *c, const struct slot *slot, struct outcome *o)
{
	const struct fact_item *item = slot->item;
	const struct fact_item *seen = slot->partner ? slot->partner->item : NULL;
	size_t index = item->optional ? NO_MARK : o->marks.count;
	struct difference whole = { .mark = index, .expected_item = item, .seen_item = seen };
	struct mark mark = { .grade = GRADE_MISSING };
	size_t first = o->differences.count;

	if (item->unjudged || (item->optional && !seen))
		return;
	if (seen)
		mark = item_compare(&c->expectation->frames, item, seen, o, index);
	for (size_t i = first; i < o->differences.count; i++)
		o->differences.at[i].is_paired_by_place = !item->key && !is_same_thing(item, seen);
	if (slot->is_misplaced)
		mark.grade = GRADE_WRONG;
	if (!seen || slot->is_misplaced) {
		whole.how = seen ? DEVIATION_MISPLACED : DEVIATION_MISSING;
		append(&o->differences, whole);
	}
	/* The number of marks must not depend on what a subject chooses to print. */
	if (item->optional)
		o->extras += mark.grade != GRADE_RIGHT;
	else
		append(&o->marks, mark);
}

static void grade_seen(const struct comparison *c, const struct slot *slot, struct outcome *o)
{
	bool is_unreadable = same_string(slot->item->kind, KIND_UNREADABLE);
	struct difference extra = { .mark = NO_MARK, .seen_item = slot->item };

	if (slot->partner || (!is_unreadable && !is_exhaustive(c, slot->item->kind)))
		return;
	extra.how = is_unreadable ? DEVIATION_UNREADABLE : DEVIATION_EXTRA;
	append(&o->differences, extra);
	o->extras++;
}

static void forgive_short(struct outcome *o, size_t one_in)
{
	size_t count = 0, kept = 0;

	array_for_each(mark, &o->marks)
		count += mark->grade == GRADE_SHORT;
	if (!one_in || count * one_in > o->marks.count)
		return;
	array_for_each(d, &o->differences)
		if (d->mark == NO_MARK || o->marks.at[d->mark].grade != GRADE_SHORT)
			o->differences.at[kept++] = *d;
	o->differences.count = kept;
	array_for_each(mark, &o->marks)
		if (mark->grade == GRADE_SHORT)
			*mark = (struct mark){ .grade = GRADE_RIGHT };
}

static struct slot *make_slots(struct comparison *c, const struct facts *facts)
{
	struct slot *slots = must(arena_array(&c->arena, facts->items.count + 1, sizeof(*slots)));

	for (size_t i = 0; i < facts->items.count; i++)
		slots[i].item = facts->items.at[i];
	return slots;
}

void compare_facts(const struct expectation *expected, const struct facts *seen,
		   struct outcome *outcome)
{
	struct comparison c = { .expectation = expected };

	c.expected = make_slots(&c, &expected->facts);
	c.seen = make_slots(&c, seen);
	for (struct slot *slot = c.expected; slot->item; slot++) {
		struct sequence *s = sequence_of(&c, slot->item);

		append(&s->expected, slot);
	}
	for (struct slot *slot = c.seen; slot->item; slot++) {
		struct sequence *s = sequence_of(&c, slot->item);

		append(&s->seen, slot);
	}
	hash_for_each(entry, &c.sequences) {
		struct sequence *s = entry->value;

		pair_sequence(s);
		array_free(&s->expected);
		array_free(&s->seen);
	}
	for (const struct slot *slot = c.expected; slot->item; slot++)
		grade_expected(&c, slot, outcome);
	for (const struct slot *slot = c.seen; slot->item; slot++)
		grade_seen(&c, slot, outcome);
	forgive_short(outcome, expected->one_short_in);
	hash_free(&c.sequences);
	arena_free(&c.arena);
}

void expectation_free(struct expectation *expected)
{
	facts_free(&expected->facts);
	array_free(&expected->exhaustive.all);
}
