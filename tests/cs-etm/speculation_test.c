// SPDX-License-Identifier: GPL-2.0
/* Which elements are released, and when. */
#include "cs-etm/speculation.h"
#include "tests/unit.h"

/* A letter for each kind; an atom is E or N. */
static const char letters[] = {
	[ELEMENT_EXCEPTION] = 'X', [ELEMENT_UNSEEN] = 'U',    [ELEMENT_ADDRESS] = 'a',
	[ELEMENT_CONTEXT] = 'c',   [ELEMENT_TIMESTAMP] = 't',
};

static void release(void *text, const struct element *element)
{
	if (element->kind == ELEMENT_ATOM)
		text_putc(text, element->taken ? 'E' : 'N');
	else
		text_putc(text, letters[element->kind]);
}

static bool obey(struct speculation *s, const char **script)
{
	char letter = *(*script)++;
	const char *kind = memchr(letters, letter, sizeof(letters));

	switch (letter) {
	case '+':
		return speculation_commit(s, (u32)(*(*script)++ - '0'));
	case '-':
		return speculation_cancel(s, (u32)(*(*script)++ - '0'));
	case '!':
		return speculation_mispredict(s);
	case '#':
		speculation_discard(s);
		return true;
	case '|':
		text_putc(s->context, '|');
		return true;
	default:
		return speculation_add(s, &(struct element){ .kind = kind ? kind - letters :
									    ELEMENT_ATOM,
							     .taken = letter == 'E' });
	}
}

/*
 * The script has elements, "+N" to commit, "-N" to cancel, "!" to mispredict, and "#" to discard.
 * A "|" is copied at once, and so shows what was released by then. A refusal is a "?".
 */
static const char *released(u32 most_open, const char *script)
{
	struct speculation *s = calloc(1, sizeof(*s));
	struct text out = { 0 };

	s->release = release;
	s->context = &out;
	s->most_open = most_open;
	while (*script)
		if (!obey(s, &script))
			text_putc(&out, '?');
	return text_string(&out);
}

TEST(without_speculation_nothing_waits)
{
	EXPECT_STREQ("aE|N|X|", released(0, "aE|N|X|"));
}

TEST(a_commit_releases_all_up_to_the_next_open_element)
{
	EXPECT_STREQ("ca|Eat|N|Xa", released(8, "caEatNXa|+1|+1|+1"));
}

TEST(one_more_than_the_unit_can_hold_commits_the_oldest)
{
	EXPECT_STREQ("|Ea|N", released(2, "EaN|E|E"));
}

TEST(a_cancel_takes_the_newest_and_all_after_them_but_time)
{
	EXPECT_STREQ("EatN", released(8, "EaEactXa-2N+2"));
	EXPECT_STREQ("t|", released(8, "Eat-1|"));
	EXPECT_STREQ("Et", released(8, "ENatN+1#"));
}

TEST(a_mispredict_reverses_the_newest_atom_and_drops_its_target)
{
	EXPECT_STREQ("EaNt", released(8, "EaEat!+2"));
	EXPECT_STREQ("E", released(8, "NEE-2!+1"));
	EXPECT_STREQ("U", released(8, "Ua!+1"));
}

TEST(contradictions_are_refused)
{
	EXPECT_STREQ("?E", released(8, "E+2+1"));
	EXPECT_STREQ("?E", released(8, "E-2+1"));
	EXPECT_STREQ("E?", released(8, "E+1!"));
}

TEST(the_ring_wraps_and_has_a_limit)
{
	struct text script = { 0 }, expected = { 0 };

	for (int i = 0; i < MOST_HELD_ELEMENTS; i++) {
		text_puts(&script, "EaNN-1+2");
		text_puts(&expected, "EaN");
	}
	text_putc(&script, 'E');
	text_fill(&script, 'a', MOST_HELD_ELEMENTS);
	text_putc(&expected, '?');
	EXPECT_STREQ(text_string(&expected), released(8, text_string(&script)));
}

TEST_HARNESS_MAIN
