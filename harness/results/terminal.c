// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/terminal.h"

#include "harness/results/details.h"
#include "harness/results/wrap.h"

enum { MOST_FAILURES_SHOWN = 10, INDENT = 2 };

#define CLEAR_LINE "\r\033[K"

void terminal_print_note(struct text *out, const char *note)
{
	text_puts(out, CLEAR_LINE);
	wrap_text(out, 0, "", note);
}

void terminal_print_progress(struct text *out, const struct results *r)
{
	text_printf(out, CLEAR_LINE "%zu/%zu, %zu failed", r->all.count, r->planned,
		    r->counts[TALLY_FAILED] + r->counts[TALLY_BROKEN]);
}

static void print_test(struct text *out, struct results *r, const struct test_result *result,
		       int indent)
{
	struct details details;

	wrap_text(out, indent, "",
		  format(&r->arena, "%s: %s", result->name, result_headline(result)));
	result_details(&details, result, &r->arena);
	array_for_each(detail, &details.all) {
		if (detail->is_command)
			wrap_command(out, indent + INDENT, detail->text);
		else
			wrap_text(out, indent + INDENT, detail->label, detail->text);
	}
	array_free(&details.all);
}

static void print_new_failures(struct text *out, struct results *r)
{
	size_t count = 0, shown = 0;

	array_for_each(result, &r->all)
		count += is_new_failure(*result);
	if (count)
		text_printf(out, "\nNew failures: %zu test%s\n", count, plural(count));
	array_for_each(result, &r->all) {
		if (!is_new_failure(*result) || shown++ >= MOST_FAILURES_SHOWN)
			continue;
		text_putc(out, '\n');
		print_test(out, r, *result, INDENT);
	}
	if (count > MOST_FAILURES_SHOWN)
		text_printf(out, "\n  The log has the other %zu.\n", count - MOST_FAILURES_SHOWN);
}

static void print_finding(struct text *out, struct results *r, const struct finding *f)
{
	text_putc(out, '\n');
	wrap_text(out, INDENT, "",
		  format(&r->arena, "%s  (%s; %zu test%s)", f->defect->name,
			 defect_history(f->defect, &r->arena), f->nr_tests, plural(f->nr_tests)));
	wrap_text(out, 2 * INDENT, "", f->defect->sentence);
	/* It fails with --baseline none, which is how one asks to see it. */
	if (f->example->fails)
		print_test(out, r, f->example, 2 * INDENT);
	else if (!f->defect->is_limit)
		wrap_command(out, 2 * INDENT, results_command_for(r, f->example->name));
}

static void print_findings(struct text *out, struct results *r, bool of_limits)
{
	struct findings findings;

	findings_gather(&findings, r, of_limits);
	if (findings.all.count)
		text_printf(out, "\n%s: %zu\n",
			    of_limits ? "Limits, which this perf never offered" : "Known defects",
			    findings.all.count);
	array_for_each(finding, &findings.all)
		print_finding(out, r, finding);
	array_free(&findings.all);
}

static void print_changes(struct text *out, struct results *r, bool worse)
{
	struct changed_groups groups;

	changes_gather(&groups, r, worse);
	if (groups.all.count)
		text_printf(out, "\n%s than in the baseline:\n", worse ? "Worse" : "Better");
	array_for_each(group, &groups.all)
		wrap_text(out, INDENT, "",
			  format(&r->arena, "%s: %zu test%s, such as %s", group->name,
				 group->nr_tests, plural(group->nr_tests), group->example));
	array_free(&groups.all);
}

static void print_skips(struct text *out, struct results *r)
{
	struct words told = { 0 };

	array_for_each(first, &r->all) {
		const char *reason = (*first)->skip_reason;
		size_t count = 0;

		if (tally_of(*first) != TALLY_SKIPPED || words_contain(&told, reason))
			continue;
		if (!told.all.count)
			text_puts(out, "\nSkipped:\n");
		append(&told.all, reason);
		array_for_each(other, &r->all)
			count += tally_of(*other) == TALLY_SKIPPED &&
				 same_string((*other)->skip_reason, reason);
		wrap_text(out, INDENT, format(&r->arena, "%zu test%s: ", count, plural(count)),
			  reason);
	}
	array_free(&told.all);
}

const char *results_totals(struct results *r)
{
	size_t known = 0, failed = 0;
	struct findings defects;
	const char *totals;

	array_for_each(result, &r->all) {
		known += (*result)->verdict == VERDICT_KNOWN;
		failed += is_new_failure(*result);
	}
	findings_gather(&defects, r, false);
	totals = format(
		&r->arena,
		"%zu known defect%s, %zu new failure%s. Of %zu test%s, %zu passed, %zu showed what is "
		"known, %zu met a limit, and %zu were skipped.",
		defects.all.count, plural(defects.all.count), failed, plural(failed), r->all.count,
		plural(r->all.count), r->counts[TALLY_PASSED], known, r->counts[TALLY_LIMIT],
		r->counts[TALLY_SKIPPED]);
	array_free(&defects.all);
	return totals;
}

void terminal_print_summary(struct text *out, struct results *r)
{
	text_puts(out, CLEAR_LINE);
	print_new_failures(out, r);
	print_findings(out, r, false);
	print_findings(out, r, true);
	print_skips(out, r);
	print_changes(out, r, false);
	print_changes(out, r, true);
	text_putc(out, '\n');
	wrap_text(out, 0, "", results_totals(r));
	if (r->log_path)
		wrap_text(out, 0, "", format(&r->arena, "The whole log is in %s", r->log_path));
}
