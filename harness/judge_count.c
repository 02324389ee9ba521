// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the number of samples is the one that the corpus lists. */
#include "harness/oracle.h"

/* The first "SAMPLE events" of "report --stats" is the total. Without samples there is none. */
int judge_count(const struct hearing *h)
{
	static const char label[] = " SAMPLE events:";
	struct arena *arena = &h->outcome->arena;
	const char *line = strstr(h->output, label);
	u64 count = line ? strtoull(line + strlen(label), NULL, 10) : 0;
	struct difference d = { "the number of samples",
				format(arena, "%" PRIu64, h->test->fixture.samples),
				format(arena, "%" PRIu64, count) };

	h->outcome->noun = "counts";
	if (!strstr(h->output, " TOTAL events:"))
		outcome_add(h->outcome, (struct mark){ MISSING },
			    (struct difference){ d.where, d.expected, "no counts" });
	else
		outcome_add(h->outcome,
			    (struct mark){ count == h->test->fixture.samples ? RIGHT : WRONG }, d);
	return 0;
}
