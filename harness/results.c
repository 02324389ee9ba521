// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results.h"

#include <errno.h>
#include <stdarg.h>

enum { FAILURES_ON_TERMINAL = 10 };

void results_start(struct results *r, FILE *file, bool terminal, size_t planned)
{
	*r = (struct results){ file, .terminal = terminal, planned };
	if (!terminal)
		fprintf(file, "TAP version 13\n1..%zu\n", planned);
}

void results_note(struct results *r, const char *format, ...)
{
	va_list args;
	char *line;

	va_start(args, format);
	line = make_printable(must(arena_vprintf(&r->arena, format, args)));
	va_end(args);
	append(&r->notes.all, line);
	fprintf(r->file, "%s%s\n", r->terminal ? "" : "# ", line);
}

/* What a subject printed must not start a line, or a directive, of its own. */
static void add_line(struct text *out, const char *start, const char *text)
{
	text_puts(out, start);
	text_printable(out, text);
	text_putc(out, '\n');
}

static const struct difference *first_difference(const struct result *result)
{
	const struct outcome *o = result->outcome;

	if (result->change.first_worse < o->differences.count)
		return &o->differences.at[result->change.first_worse];
	for (size_t i = 0; i < o->marks.items.count; i++)
		if (o->marks.items.at[i].verdict != RIGHT)
			return &o->differences.at[i];
	return o->marks.extras ? &o->extra : NULL;
}

static void explain(struct text *out, const struct result *result)
{
	const struct difference *difference = first_difference(result);

	if (result->standing == FAILED && result->in_baseline)
		text_puts(out, "# this is worse than in the baseline\n");
	if (result->outcome->run_problem)
		add_line(out, "# ", result->outcome->run_problem);
	if (difference) {
		add_line(out, "# first difference: ", difference->where);
		add_line(out, "#   expected  ", difference->expected);
		add_line(out, "#   got       ", difference->got);
	}
	add_line(out, "# reproduce: ", result->command);
}

static void describe(struct text *out, const struct result *result, size_t number)
{
	const struct outcome *o = result->outcome;
	bool ok = result->standing == PASSED || result->standing == SKIPPED;

	text_printf(out, "%s %zu %s", ok ? "ok" : "not ok", number, result->name);
	if (result->standing == SKIPPED) {
		add_line(out, " # SKIP ", o->skip_reason);
	} else if (result->standing == BROKEN) {
		add_line(out, ": the harness could not run it\n# ", o->broken);
	} else if (!o || o->marks.skipped) {
		text_printf(out, ": %s\n", result->reason);
		if (o)
			add_line(out, "# ", o->skip_reason);
	} else if (result->standing == PASSED) {
		text_putc(out, '\n');
	} else {
		text_puts(out, ": ");
		outcome_print_score(out, o);
		add_line(out, result->standing == KNOWN_FAULT ? " # TODO " : "",
			 result->standing == KNOWN_FAULT ? result->reason : "");
		explain(out, result);
	}
	if (result->change.better && !result->change.worse)
		text_printf(out, "# %s is better than in the baseline\n", result->name);
}

struct cell *results_cell(const struct results *r, const char *suite, const char *column)
{
	array_for_each(cell, &r->cells)
		if ((!suite || same_string(cell->suite, suite)) &&
		    (!column || same_string(cell->column, column)))
			return cell;
	return NULL;
}

static void count(struct results *r, const struct result *result, const char *lines)
{
	const char *suite =
		format(&r->arena, "%.*s", (int)strcspn(result->name, "/"), result->name);

	if (!results_cell(r, suite, result->column))
		append(&r->cells, (struct cell){ suite, result->column });
	results_cell(r, suite, result->column)->counts[result->standing]++;
	append(&r->all, (struct told){ result->name, suite, result->column, result->standing,
				       format(&r->arena, "%s", lines) });
	r->counts[result->standing]++;
	r->improved += result->change.better && !result->change.worse;
}

void results_add(struct results *r, const struct result *result)
{
	struct text lines = { 0 };
	size_t failures;

	describe(&lines, result, ++r->told);
	count(r, result, text_string(&lines));
	failures = r->counts[FAILED] + r->counts[BROKEN];
	if (r->terminal)
		fprintf(r->file, "\r%zu/%zu %.60s\033[K", r->told, r->planned, result->name);
	else
		fputs(text_string(&lines), r->file);
	if (r->terminal && (result->standing == FAILED || result->standing == BROKEN) &&
	    failures <= FAILURES_ON_TERMINAL)
		text_printf(&r->failures, "%s\n", text_string(&lines));
	if (fflush(r->file))
		r->write_error = errno;
	text_free(&lines);
}

const char *cell_score(const struct cell *cell, struct arena *arena)
{
	const size_t *n = cell ? cell->counts : NULL;
	size_t ran = n ? n[PASSED] + n[FAILED] + n[KNOWN_FAULT] + n[BROKEN] : 0;

	return !n ? "-" : !ran ? "skip" : format(arena, "%zu/%zu", n[PASSED], ran);
}

/* "!" marks a failure that is not a known fault. */
static void print_cell(struct results *r, const struct cell *cell, int width)
{
	fprintf(r->file, " %*s%c", width, cell_score(cell, &r->arena),
		cell && cell->counts[FAILED] + cell->counts[BROKEN] ? '!' : ' ');
}

static void print_row(struct results *r, const char *suite)
{
	fprintf(r->file, "%-7s", suite ? suite : "");
	array_for_each(first, &r->cells) {
		int width = MAX((int)strlen(first->column), 7);

		if (first != results_cell(r, NULL, first->column))
			continue;
		if (suite)
			print_cell(r, results_cell(r, suite, first->column), width);
		else
			fprintf(r->file, " %*s ", width, first->column);
	}
	fputc('\n', r->file);
}

static void print_table(struct results *r)
{
	size_t failures = r->counts[FAILED] + r->counts[BROKEN];

	fprintf(r->file, "\r\033[K\n%s", text_string(&r->failures));
	if (failures > FAILURES_ON_TERMINAL)
		fprintf(r->file,
			"... and %zu more failures; through a pipe, every test is listed.\n\n",
			failures - FAILURES_ON_TERMINAL);
	print_row(r, NULL);
	array_for_each(first, &r->cells)
		if (first == results_cell(r, first->suite, NULL))
			print_row(r, first->suite);
	fprintf(r->file, "\n%zu passed, %zu failed%s, %zu known faults, %zu skipped\n",
		r->counts[PASSED], failures, failures ? " (marked !)" : "", r->counts[KNOWN_FAULT],
		r->counts[SKIPPED]);
	if (r->counts[KNOWN_FAULT])
		fputs("Through a pipe, each known fault is listed with its reason.\n", r->file);
}

void results_finish(struct results *r)
{
	if (r->terminal)
		print_table(r);
	if (r->improved)
		results_note(r, "better than in the baseline: %zu tests", r->improved);
	if (!r->terminal)
		results_note(r, "Totals: pass:%zu fail:%zu xfail:%zu xpass:0 skip:%zu error:%zu",
			     r->counts[PASSED], r->counts[FAILED], r->counts[KNOWN_FAULT],
			     r->counts[SKIPPED], r->counts[BROKEN]);
}

void results_free(struct results *r)
{
	array_free(&r->cells);
	array_free(&r->all);
	array_free(&r->notes.all);
	text_free(&r->failures);
	arena_free(&r->arena);
}
