// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/tap.h"

#include "harness/results/details.h"

/* What a subject printed must not start a line, or a directive, of its own. */
static void end_line(struct text *out, const char *start, const char *text)
{
	text_puts(out, start);
	text_printable(out, text);
	text_putc(out, '\n');
}

static void print_failure(struct text *out, const struct test_result *result, const char *names,
			  struct arena *arena)
{
	struct details details;

	text_printf(out, ": %s", result_headline(result));
	if (result->verdict != VERDICT_KNOWN)
		text_putc(out, '\n');
	else if (result->fails)
		end_line(out, " # known defect ", names);
	else
		end_line(out, " # TODO ", result->reason ? result->reason : names);
	result_details(&details, result, arena);
	array_for_each(detail, &details.all) {
		text_puts(out, "# ");
		end_line(out, detail->label, detail->text);
	}
	array_free(&details.all);
}

void tap_print_result(struct text *out, const struct test_result *result, size_t number,
		      struct arena *arena)
{
	const char *names = result_defect_names(result, " ", arena);
	bool is_ok = !result->fails && result->verdict != VERDICT_KNOWN;

	text_printf(out, "%s %zu %s", is_ok ? "ok" : "not ok", number, result->name);
	if (!is_ok)
		print_failure(out, result, names, arena);
	else if (result->verdict == VERDICT_SKIP)
		end_line(out, " # SKIP ", result->skip_reason);
	else if (result->verdict == VERDICT_LIMIT)
		end_line(out, " # SKIP limit ", names);
	else
		text_putc(out, '\n');
	if (result->change.better)
		text_printf(out, "# %s is better than in the baseline\n", result->name);
}

static void print_findings(struct text *out, struct results *r, bool of_limits)
{
	struct findings findings;

	findings_gather(&findings, r, of_limits);
	array_for_each(f, &findings.all) {
		text_printf(out, "# %s %s (%s; %zu test%s)", of_limits ? "limit" : "defect",
			    f->defect->name, defect_history(f->defect, &r->arena), f->nr_tests,
			    plural(f->nr_tests));
		end_line(out, ": ", f->defect->sentence);
	}
	array_free(&findings.all);
}

static void print_changes(struct text *out, struct results *r, bool worse)
{
	struct changed_groups groups;

	changes_gather(&groups, r, worse);
	array_for_each(group, &groups.all) {
		text_puts(out, worse ? "# worse: " : "# better: ");
		text_printable(out, group->name);
		text_printf(out, ": %zu test%s", group->nr_tests, plural(group->nr_tests));
		end_line(out, ", such as ", group->example);
	}
	array_free(&groups.all);
}

void tap_print_summary(struct text *out, struct results *r)
{
	const size_t *counts = r->counts;

	print_findings(out, r, false);
	print_findings(out, r, true);
	print_changes(out, r, false);
	print_changes(out, r, true);
	text_printf(out, "# Totals: pass:%zu fail:%zu xfail:%zu xpass:0 skip:%zu error:%zu\n",
		    counts[TALLY_PASSED], counts[TALLY_FAILED], counts[TALLY_KNOWN],
		    counts[TALLY_SKIPPED] + counts[TALLY_LIMIT], counts[TALLY_BROKEN]);
}
