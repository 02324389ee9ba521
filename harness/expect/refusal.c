// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth refusal": the command cannot be carried out on that recording, so it prints no result.
 * The case's "status" says how it must end.
 */
#include "harness/adapter/form.h"
#include "harness/expect/oracles.h"

int expect_refusal(struct judgement *j)
{
	char *rest = must(arena_strdup(&j->seen.arena, j->output));
	u64 results = 0;

	j->noun = "refusals";
	if (j->test->c->statuses[0])
		return fail(j->error, "%s: a refusal needs a \"status\" without 0",
			    j->test->c->path);
	add_fact(j, facts_add(&j->expected.facts, "output"), decimal_fact("lines", 0));
	for (const char *line; (line = next_output_line(&rest));)
		results += *line != '#' && !is_blank(line);
	item_add(&j->seen, facts_add(&j->seen, "output"), decimal_fact("lines", results));
	return 0;
}
