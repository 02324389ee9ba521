// SPDX-License-Identifier: LGPL-2.1-or-later
/* Parity: the output says the same as that of another run. */
#include "harness/compare.h"
#include "harness/oracle.h"

static int read_unnamed(const struct hearing *h, struct words *unnamed)
{
	struct arena *arena = &h->outcome->arena;
	struct statements manifest = { 0 };
	int result = statements_read(&manifest, fixture_file(h, "manifest"), FIXTURE_VERSION, arena,
				     h->error);

	array_for_each(statement, &manifest.all)
		if (says(statement, "unnamed"))
			words_add(unnamed, arena, statement->rest);
	array_free(&manifest.all);
	return result;
}

int judge_by_origin(const struct hearing *h)
{
	struct comparison c = { h->outcome, h->test->c->kind, .from_origin = true };
	const char *name = format(&h->outcome->arena, "origin.%s", output_kind_names[c.kind]);
	const char *expected = read_expected(h, fixture_file(h, name));
	int result = expected ? read_unnamed(h, &c.unnamed) : -1;

	if (!result)
		compare_outputs(&c, expected, h->output);
	array_free(&c.unnamed.all);
	return result;
}

int judge_by_second(const struct hearing *h, const char *second_output)
{
	struct outcome *outcome = h->outcome;

	compare_outputs(&(struct comparison){ outcome, h->test->c->kind }, second_output,
			h->output);
	/* Two runs that say nothing do not agree. */
	if (!outcome->marks.items.count)
		outcome_add(outcome, (struct mark){ MISSING },
			    (struct difference){ "the second run", "something to compare",
						 "nothing" });
	return 0;
}
