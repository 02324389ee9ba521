// SPDX-License-Identifier: LGPL-2.1-or-later
/* The results as one page with no script: what is new, each defect, and a table of the suites. */
#include "base/escape.h"
#include "harness/results/formats.h"
#include "harness/results/tap.h"
#include "harness/results/terminal.h"

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>perfproof</title>\n"
	"<meta name=\"viewport\" content=\"width=device-width\"><style>\n"
	"body{font:15px/1.4 sans-serif;margin:2em auto;padding:0 1em;max-width:62em;color:#111}\n"
	"table{border-collapse:collapse}td,th{border:1px solid #ccc;padding:.3em .5em;text-align:center}\n"
	".passed{background:#d5f0d5}.known{background:#fbeec0}.failed{background:#f8c9c9}\n"
	".skipped,.command{background:#eee}h3{margin-bottom:0}h3 small{font-weight:normal;color:#555}\n"
	"pre{white-space:pre-wrap;overflow-wrap:anywhere;padding:.6em}p{margin:.4em 0}\n"
	"summary{cursor:pointer}</style></head><body><h1>perfproof</h1>\n";

static const char *const classes[NR_TALLIES] = {
	[TALLY_PASSED] = "passed", [TALLY_FAILED] = "failed",	[TALLY_KNOWN] = "known",
	[TALLY_LIMIT] = "skipped", [TALLY_SKIPPED] = "skipped", [TALLY_BROKEN] = "failed",
};

static void print_element(struct text *out, const char *name, const char *class, const char *text)
{
	text_printf(out, "<%s", name);
	if (class)
		text_printf(out, " class=\"%s\"", class);
	text_putc(out, '>');
	text_xml(out, text);
	text_printf(out, "</%s>\n", name);
}

static void print_test(struct text *out, struct results *r, size_t index)
{
	struct text tap = { 0 };

	tap_print_result(&tap, r->all.at[index], index + 1, &r->arena);
	print_element(out, "pre", classes[tally_of(r->all.at[index])], keep_text(&r->arena, &tap));
}

static bool is_known_only_to_baseline(const struct test_result *result)
{
	return result->verdict == VERDICT_KNOWN && result->reason;
}

static bool is_skipped(const struct test_result *result)
{
	return tally_of(result) == TALLY_SKIPPED;
}

static void print_group(struct text *out, struct results *r, const char *title,
			bool (*belongs)(const struct test_result *result))
{
	size_t count = 0;

	array_for_each(result, &r->all)
		count += belongs(*result);
	if (!count)
		return;
	print_element(out, "h2", NULL, title);
	text_printf(out, "<details%s><summary>%zu test%s</summary>\n",
		    belongs == is_new_failure ? " open" : "", count, plural(count));
	for (size_t i = 0; i < r->all.count; i++)
		if (belongs(r->all.at[i]))
			print_test(out, r, i);
	text_puts(out, "</details>\n");
}

static void print_finding(struct text *out, struct results *r, const struct finding *f)
{
	text_puts(out, "<h3>");
	text_xml(out, f->defect->name);
	text_printf(out, " <small>%s</small></h3>\n", defect_history(f->defect, &r->arena));
	print_element(out, "p", NULL, f->defect->sentence);
	if (!f->defect->is_limit)
		print_element(out, "pre", "command", results_command_for(r, f->example->name));
	text_printf(out, "<details><summary>%zu test%s</summary>\n", f->nr_tests,
		    plural(f->nr_tests));
	for (size_t i = 0; i < r->all.count; i++)
		if (!is_new_failure(r->all.at[i]) && result_shows(r->all.at[i], f->defect))
			print_test(out, r, i);
	text_puts(out, "</details>\n");
}

static void print_findings(struct text *out, struct results *r, bool of_limits)
{
	struct findings findings;

	findings_gather(&findings, r, of_limits);
	if (findings.all.count)
		print_element(out, "h2", NULL, of_limits ? "Limits" : "Known defects");
	array_for_each(finding, &findings.all)
		print_finding(out, r, finding);
	array_free(&findings.all);
}

static const char *suite_of(struct results *r, const struct test_result *result)
{
	return format(&r->arena, "%.*s/", (int)strcspn(result->name, "/"), result->name);
}

static void print_cell(struct text *out, const struct results *r, const char *suite,
		       const char *column)
{
	size_t counts[NR_TALLIES] = { 0 }, judged;
	enum tally worst = TALLY_PASSED;

	array_for_each(result, &r->all)
		if (starts_with((*result)->name, suite) && same_string((*result)->column, column))
			counts[tally_of(*result)]++;
	judged = counts[TALLY_PASSED] + counts[TALLY_KNOWN] + counts[TALLY_FAILED] +
		 counts[TALLY_BROKEN];
	if (counts[TALLY_FAILED] || counts[TALLY_BROKEN])
		worst = TALLY_FAILED;
	else if (counts[TALLY_KNOWN])
		worst = TALLY_KNOWN;
	if (judged)
		text_printf(out, "<td class=\"%s\">%zu/%zu</td>", classes[worst],
			    counts[TALLY_PASSED], judged);
	else
		text_puts(out, "<td></td>");
}

static void print_table(struct text *out, struct results *r)
{
	struct words suites = { 0 }, columns = { 0 };

	array_for_each(result, &r->all) {
		const char *suite = suite_of(r, *result);

		if (!words_contain(&suites, suite))
			append(&suites.all, suite);
		if (!words_contain(&columns, (*result)->column))
			append(&columns.all, (*result)->column);
	}
	text_puts(out, "<h2>Passed, of the tests that were judged</h2>\n<table><tr><th></th>");
	array_for_each(column, &columns.all)
		print_element(out, "th", NULL, *column);
	array_for_each(suite, &suites.all) {
		text_puts(out, "</tr>\n<tr>");
		print_element(out, "th", NULL, *suite);
		array_for_each(column, &columns.all)
			print_cell(out, r, *suite, *column);
	}
	text_puts(out, "</tr></table>\n");
	array_free(&suites.all);
	array_free(&columns.all);
}

void results_print_html(struct text *out, struct results *r)
{
	text_puts(out, head);
	array_for_each(note, &r->notes.all)
		print_element(out, "p", NULL, *note);
	print_element(out, "p", NULL, results_totals(r));
	if (r->log_path)
		print_element(out, "p", NULL,
			      format(&r->arena, "The whole log is in %s", r->log_path));
	print_group(out, r, "New failures", is_new_failure);
	print_findings(out, r, false);
	print_group(out, r, "As in the baseline", is_known_only_to_baseline);
	print_findings(out, r, true);
	print_group(out, r, "Skipped", is_skipped);
	print_table(out, r);
	text_puts(out, "</body></html>\n");
}
