// SPDX-License-Identifier: LGPL-2.1-or-later
/* "report --stats": one item for the whole recording, with the number of its samples. */
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"

static bool accepts_counts(const struct words *arguments)
{
	return words_contain(arguments, "--stats");
}

/* The totals come first, and then the same for each event. A total of 0 is left out. */
static void read_counts(struct facts *facts, const struct words *arguments, char *output)
{
	struct fact_item *totals = NULL;
	const char *first = NULL;

	(void)arguments;
	for (const char *line; (line = next_output_line(&output));) {
		struct fact_item count = { 0 };

		if (!first && !is_blank(line))
			first = line;
		if (form_read("TOTAL events: {_:d}", line, facts, &count) && !totals)
			totals = facts_add(facts, "counts");
		else if (totals && !totals->nr_facts)
			form_read("SAMPLE events: {samples:d} {_:s}", line, facts, totals);
	}
	if (totals && !totals->nr_facts)
		item_add(facts, totals, decimal_fact("samples", 0));
	if (!totals && first)
		facts_add_unreadable(facts, first);
}

const struct adapter counts_adapter = {
	.name = "counts",
	.noun = "counts",
	.accepts = accepts_counts,
	.read = read_counts,
};
