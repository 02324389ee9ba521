// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/formats.h"

#include <errno.h>
#include <stdarg.h>

#include "harness/results/tap.h"
#include "harness/results/terminal.h"

static void write_out(struct results *r, const char *data, size_t size)
{
	if (size && (fwrite(data, 1, size, r->file) != size || fflush(r->file)) && !r->write_error)
		r->write_error = errno;
}

/* Through a pipe, what the log has gained since @from. On a terminal, @shown, which is freed. */
static void emit(struct results *r, size_t from, struct text *shown)
{
	if (r->is_terminal)
		write_out(r, shown->data, shown->size);
	else
		write_out(r, r->log.data + from, r->log.size - from);
	text_free(shown);
}

void results_start(struct results *r, FILE *file, bool is_terminal, size_t planned)
{
	r->file = file;
	r->is_terminal = is_terminal;
	r->planned = planned;
	text_printf(&r->log, "TAP version 13\n1..%zu\n", planned);
	emit(r, 0, &(struct text){ 0 });
}

void results_note(struct results *r, const char *format, ...)
{
	size_t from = r->log.size;
	struct text shown = { 0 };
	va_list args;
	char *line;

	va_start(args, format);
	line = make_printable(must(arena_vprintf(&r->arena, format, args)));
	va_end(args);
	if (words_contain(&r->notes, line))
		return;
	append(&r->notes.all, line);
	text_printf(&r->log, "# %s\n", line);
	terminal_print_note(&shown, line);
	emit(r, from, &shown);
}

void results_add(struct results *r, const struct test_result *result)
{
	struct text shown = { 0 };
	size_t from;

	if (result->warning)
		results_note(r, "warning: %s", result->warning);
	from = r->log.size;
	append(&r->all, result);
	r->counts[tally_of(result)]++;
	tap_print_result(&r->log, result, r->all.count, &r->arena);
	terminal_print_progress(&shown, r);
	emit(r, from, &shown);
}

void results_finish(struct results *r)
{
	size_t from = r->log.size;
	struct text shown = { 0 };

	tap_print_summary(&r->log, r);
	if (r->is_terminal)
		terminal_print_summary(&shown, r);
	emit(r, from, &shown);
}

void results_print_log(struct text *out, struct results *r)
{
	text_add(out, r->log.data, r->log.size);
}
