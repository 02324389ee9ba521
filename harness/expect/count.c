// SPDX-License-Identifier: LGPL-2.1-or-later
/* "truth count": the number of samples is the one that the corpus lists. */
#include "harness/expect/oracles.h"

int expect_count(struct judgement *j)
{
	struct fact_item *counts = facts_add(&j->expected.facts, "counts");

	j->noun = counts_adapter.noun;
	add_fact(j, counts, decimal_fact("samples", j->test->fixture.samples));
	append(&j->expected.exhaustive.all, counts->kind);
	adapter_read(&counts_adapter, &j->seen, &j->arguments, j->output);
	return 0;
}
