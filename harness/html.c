// SPDX-License-Identifier: LGPL-2.1-or-later
/* The results as one page with no script: a cell of the table is a link that shows its section. */
#include "base/escape.h"
#include "harness/results.h"

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>perfproof</title>\n"
	"<meta name=\"viewport\" content=\"width=device-width\"><style>\n"
	"body{font:15px sans-serif;margin:2em;color:#111}table{border-collapse:collapse}\n"
	"td,th{border:1px solid #ccc;padding:.4em .7em;text-align:center}td a{color:inherit}\n"
	".passed{background:#d5f0d5}.known{background:#fbeec0}.failed{background:#f8c9c9;font-weight:bold}\n"
	".skipped{background:#eee}section{display:none}section:target{display:block}\n"
	"pre{white-space:pre-wrap;overflow-wrap:anywhere;padding:.6em;font-weight:normal!important}\n"
	"span{padding:.2em .5em}</style></head><body><h1>perfproof</h1>\n";

static const char *const classes[NR_STANDINGS] = { "passed", "failed", "known", "skipped",
						   "failed" };

static void print_element(struct text *out, const char *name, const char *text)
{
	text_printf(out, "<%s>", name);
	text_xml(out, text);
	text_printf(out, "</%s>", name);
}

static void print_row(struct text *out, struct results *r, const char *suite)
{
	text_puts(out, "<tr>");
	print_element(out, "th", suite ? suite : "");
	array_for_each(first, &r->cells) {
		const struct cell *cell = results_cell(r, suite, first->column);
		const size_t *n = cell ? cell->counts : NULL;

		if (first != results_cell(r, NULL, first->column))
			continue;
		if (!suite)
			print_element(out, "th", first->column);
		else if (!cell)
			text_puts(out, "<td></td>");
		else
			text_printf(out, "<td class=\"%s\"><a href=\"#cell%td\">%s</a></td>",
				    classes[n[FAILED] + n[BROKEN] ? FAILED :
					    n[KNOWN_FAULT]	  ? KNOWN_FAULT :
					    n[PASSED]		  ? PASSED :
								    SKIPPED],
				    cell - r->cells.at, cell_score(cell, &r->arena));
	}
	text_puts(out, "</tr>\n");
}

static void print_section(struct text *out, struct results *r, const struct cell *cell)
{
	static const enum standing order[] = { BROKEN, FAILED, KNOWN_FAULT, SKIPPED };

	text_printf(out, "<section id=\"cell%td\">", cell - r->cells.at);
	print_element(out, "h2",
		      format(&r->arena, "%s on %s: %zu passed", cell->suite, cell->column,
			     cell->counts[PASSED]));
	for (size_t i = 0; i < ARRAY_SIZE(order); i++) {
		array_for_each(t, &r->all) {
			if (t->standing != order[i] || !same_string(t->suite, cell->suite) ||
			    !same_string(t->column, cell->column))
				continue;
			text_printf(out, "<pre class=\"%s\">", classes[t->standing]);
			text_xml(out, t->text);
			text_puts(out, "</pre>\n");
		}
	}
	text_puts(out, "</section>\n");
}

void results_print_html(struct text *out, struct results *r)
{
	text_puts(out, head);
	array_for_each(note, &r->notes.all)
		if (!starts_with(*note, "Totals"))
			print_element(out, "p", *note);
	text_printf(
		out,
		"<p><span class=\"passed\">%zu passed</span> <span class=\"failed\">%zu failed</span> <span class=\"known\">%zu known faults</span> <span class=\"skipped\">%zu skipped</span></p>\n<p>A cell has the tests that passed, of those that ran, and opens its differences.</p>\n<table>\n",
		r->counts[PASSED], r->counts[FAILED] + r->counts[BROKEN], r->counts[KNOWN_FAULT],
		r->counts[SKIPPED]);
	print_row(out, r, NULL);
	array_for_each(first, &r->cells)
		if (first == results_cell(r, first->suite, NULL))
			print_row(out, r, first->suite);
	text_puts(out, "</table>\n");
	array_for_each(cell, &r->cells)
		print_section(out, r, cell);
	text_puts(out, "</body></html>\n");
}
