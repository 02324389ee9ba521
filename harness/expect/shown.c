// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/shown.h"

/* The adapter's answers, which would otherwise be worked out again for each of many samples. */
struct question {
	const char *kind, *name;
	bool is_shown;
};

struct sieve {
	struct judgement *j;
	const struct adapter *adapter;
	ARRAY(struct question) asked;
	const char *lost; /* the first that the case states */
};

static bool is_shown(struct sieve *s, const char *kind, const char *name)
{
	struct question question = { .kind = kind, .name = name };

	array_for_each(earlier, &s->asked)
		if (earlier->kind == kind && earlier->name == name)
			return earlier->is_shown;
	question.is_shown = s->adapter->shows(&s->j->arguments, kind, name);
	append(&s->asked, question);
	return question.is_shown;
}

/* With a stack, the sample's own place is that stack's first frame. */
static bool is_place(const char *name)
{
	return word_index("ip symbol offset file", " ", name) >= 0;
}

static void keep_shown_facts(struct sieve *s, struct fact_item *item)
{
	size_t kept = 0;

	if (item->stack && !is_shown(s, item->kind, FACT_STACK))
		item->stack = NULL;
	for (const struct fact *fact = item->facts; fact < item->facts + item->nr_facts; fact++) {
		if (item->stack && (is_place(fact->name) || same_string(fact->name, "callchain")))
			continue;
		if (is_shown(s, item->kind, fact->name))
			item->facts[kept++] = *fact;
		else if (fact->stated && !s->lost)
			s->lost = format(arena_of(s->j), "the %s of %s", fact->name,
					 item->where ? item->where : item->kind);
	}
	item->nr_facts = kept;
}

/* A subject that prints the right number of items has shown nothing yet. */
static bool has_value(const struct facts *facts)
{
	array_for_each(item, &facts->items)
		if ((*item)->nr_facts || (*item)->stack)
			return true;
	return false;
}

int read_and_keep_shown(struct judgement *j, const struct adapter *adapter)
{
	struct sieve s = { .j = j, .adapter = adapter };
	struct facts *facts = &j->expected.facts;
	size_t kept = 0;

	array_for_each(each, &facts->items) {
		struct fact_item *item = *each;

		if (is_shown(&s, item->kind, NULL)) {
			keep_shown_facts(&s, item);
			facts->items.at[kept++] = item;
		} else if (item->stated && !s.lost) {
			s.lost = format(arena_of(j), "a %s", item->kind);
		}
	}
	facts->items.count = kept;
	array_free(&s.asked);
	if (s.lost)
		return fail(j->error, "%s: its command does not show %s", j->test->c->path, s.lost);
	if (!has_value(facts))
		return fail(j->error, "%s: it checks no value: its command shows none that it has",
			    j->test->c->path);
	adapter_read(adapter, &j->seen, &j->arguments, j->output);
	return 0;
}
