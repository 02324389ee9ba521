// SPDX-License-Identifier: LGPL-2.1-or-later
/* The results as JUnit XML. A known defect counts as skipped, as an expected failure does there. */
#include "base/escape.h"
#include "harness/results/formats.h"
#include "harness/results/tap.h"

static void print_case(struct text *out, struct results *r, size_t index)
{
	static const char *const elements[NR_TALLIES] = {
		[TALLY_FAILED] = "failure",  [TALLY_KNOWN] = "skipped", [TALLY_LIMIT] = "skipped",
		[TALLY_SKIPPED] = "skipped", [TALLY_BROKEN] = "error",
	};
	const struct test_result *result = r->all.at[index];
	const char *element = elements[tally_of(result)], *lines;
	struct text tap = { 0 };

	text_puts(out, "<testcase classname=\"");
	text_xml(out, format(&r->arena, "%.*s", (int)strcspn(result->name, "/"), result->name));
	text_puts(out, "\" name=\"");
	text_xml(out, result->name);
	if (!element) {
		text_puts(out, "\"/>\n");
		return;
	}
	tap_print_result(&tap, result, index + 1, &r->arena);
	lines = keep_text(&r->arena, &tap);
	text_printf(out, "\"><%s message=\"", element);
	text_xml(out, squeezed_line(&r->arena, lines));
	text_puts(out, "\">");
	text_xml(out, lines);
	text_printf(out, "</%s></testcase>\n", element);
}

void results_print_junit(struct text *out, struct results *r)
{
	const size_t *counts = r->counts;

	text_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
	text_printf(out,
		    "<testsuite name=\"perfproof\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
		    "skipped=\"%zu\">\n",
		    r->all.count, counts[TALLY_FAILED], counts[TALLY_BROKEN],
		    counts[TALLY_SKIPPED] + counts[TALLY_KNOWN] + counts[TALLY_LIMIT]);
	for (size_t i = 0; i < r->all.count; i++)
		print_case(out, r, i);
	text_puts(out, "</testsuite>\n</testsuites>\n");
}
