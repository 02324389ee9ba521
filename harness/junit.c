// SPDX-License-Identifier: LGPL-2.1-or-later
/* The results as JUnit XML. A known fault counts as skipped, as an expected failure does there. */
#include "base/escape.h"
#include "harness/results.h"

static void print_case(struct text *out, const struct told *t)
{
	static const char *const elements[NR_STANDINGS] = { [FAILED] = "failure",
							    [KNOWN_FAULT] = "skipped",
							    [SKIPPED] = "skipped",
							    [BROKEN] = "error" };
	char first_line[512];

	text_puts(out, "<testcase classname=\"");
	text_xml(out, t->suite);
	text_puts(out, "\" name=\"");
	text_xml(out, t->name);
	if (t->standing == PASSED) {
		text_puts(out, "\"/>\n");
		return;
	}
	snprintf(first_line, sizeof(first_line), "%.*s", (int)strcspn(t->text, "\n"), t->text);
	text_printf(out, "\"><%s message=\"", elements[t->standing]);
	text_xml(out, first_line);
	text_puts(out, "\">");
	text_xml(out, t->text);
	text_printf(out, "</%s></testcase>\n", elements[t->standing]);
}

void results_print_junit(struct text *out, const struct results *r)
{
	text_printf(
		out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"perfproof\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
		r->all.count, r->counts[FAILED], r->counts[BROKEN],
		r->counts[SKIPPED] + r->counts[KNOWN_FAULT]);
	array_for_each(told, &r->all)
		print_case(out, told);
	text_puts(out, "</testsuite>\n</testsuites>\n");
}
