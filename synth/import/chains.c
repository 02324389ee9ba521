// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/chains.h"

#include <fnmatch.h>

#include "util/statements.h"

enum { CHAINS_VERSION = 1 };

/* In a pattern only "*" is special, so that "[vdso]" is a name. */
static bool matches_any(const char *patterns, const char *name)
{
	bool matches = false;

	while (!matches && *patterns) {
		struct text pattern = { 0 };

		for (; *patterns && *patterns != '|'; patterns++)
			text_printf(&pattern, "%s%c", *patterns == '*' ? "" : "\\", *patterns);
		patterns += *patterns == '|';
		matches = fnmatch(text_string(&pattern), name, 0) == 0;
		text_free(&pattern);
	}
	return matches;
}

/* Adds " caller+0x18|0x40". False if the program has no such call. */
static bool add_returns(struct text *out, const struct call_sites *calls, const char *caller,
			const char *callees)
{
	size_t before = out->size;

	array_for_each(site, &calls->all) {
		if (!same_string(site->caller, caller) || !matches_any(callees, site->callee))
			continue;
		if (out->size == before)
			text_printf(out, " %s+", caller);
		else
			text_putc(out, '|');
		text_printf(out, "0x%" PRIx64, site->return_offset);
	}
	return out->size > before;
}

/* The last definition counts. */
static const char *macro_named(const struct chains *chains, const char *name)
{
	for (size_t i = chains->macros.count; i--;)
		if (same_string(chains->macros.at[i].name, name))
			return chains->macros.at[i].frames;
	return NULL;
}

/* Adds the frames that are left of the statement, each after a space. */
static int add_frames(struct text *out, const struct chains *chains, struct statement *s,
		      struct pp_error *error)
{
	for (char *word; (word = next_word(&s->rest));) {
		const char *macro = macro_named(chains, word);
		bool is_optional = ends_with(word, "?");

		if (macro) {
			text_puts(out, macro);
		} else if (same_string(word, "<signal>")) {
			text_printf(out, " %s", chains->calls->machine->trampoline);
		} else if (strchr(word, '>')) {
			const char *caller = strsep(&word, ">");

			word[strlen(word) - is_optional] = '\0';
			if (!add_returns(out, chains->calls, caller, word) && !is_optional)
				return statement_fail(s, error,
						      "the program has no call from %s to %s",
						      caller, word);
		} else {
			text_printf(out, " %s", word);
		}
	}
	return 0;
}

static int read_define(struct chains *chains, struct statement *s, struct pp_error *error)
{
	const char *name = next_word(&s->rest), *callers = next_word(&s->rest);
	struct chain_macro macro = { .name = name };
	struct text frames = { 0 };
	int result;

	if (!callers || word_index("unwound recorded both", " ", callers) < 0)
		return statement_fail(s, error, "expected NAME unwound|recorded|both FRAME...");
	if (!same_string(callers, "both") && !same_string(callers, chains->callers))
		return 0;
	result = add_frames(&frames, chains, s, error);
	macro.frames = keep_text(&chains->arena, &frames);
	append(&chains->macros, macro);
	return result;
}

static int read_chain(struct chains *chains, struct statement *s, struct pp_error *error)
{
	const char *phase = next_word(&s->rest);
	int result;

	if (!*s->rest)
		return statement_fail(s, error, "expected PHASE FRAME...");
	text_printf(&chains->truth, "chain %s", phase);
	result = add_frames(&chains->truth, chains, s, error);
	text_putc(&chains->truth, '\n');
	return result;
}

static int read_phase(struct chains *chains, struct statement *s, struct pp_error *error)
{
	struct chain_phase phase = { .name = next_word(&s->rest) };

	phase.threads = next_word(&s->rest);
	phase.places = next_word(&s->rest);
	if (!phase.places || *s->rest)
		return statement_fail(s, error, "expected PHASE THREADS PLACES");
	append(&chains->phases, phase);
	return 0;
}

static int read_statement(struct chains *chains, struct statement *s, struct pp_error *error)
{
	if (says(s, "define"))
		return read_define(chains, s, error);
	if (says(s, "chain"))
		return read_chain(chains, s, error);
	if (says(s, "phase"))
		return read_phase(chains, s, error);
	if (!says(s, "images"))
		return statement_unknown(s, error);
	text_printf(&chains->truth, "images %s\n", s->rest);
	return 0;
}

int chains_read(struct chains *chains, const char *path, struct pp_error *error)
{
	struct statements statements = { 0 };
	int result = statements_read(&statements, path, CHAINS_VERSION, &chains->arena, error);

	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = read_statement(chains, &statements.all.at[i], error);
	array_free(&statements.all);
	return result;
}

void chains_free(struct chains *chains)
{
	text_free(&chains->truth);
	array_free(&chains->macros);
	array_free(&chains->phases);
	arena_free(&chains->arena);
}

const char *chains_phase_of(const struct chains *chains, const char *thread, const char *function,
			    const char *file)
{
	array_for_each(phase, &chains->phases) {
		bool is_there = matches_any(phase->places, last_component(file)) ||
				(function && matches_any(phase->places, function));

		if (is_there && matches_any(phase->threads, thread))
			return phase->name;
	}
	return NULL;
}
