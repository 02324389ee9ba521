// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/case.h"

const char *const output_kind_names[] = { "script", "report", "header" };

struct parser {
	struct test_case *c;
	const struct statement *statement;
	struct arena *arena;
	struct pp_error *error;
	bool has_oracle, has_status;
};

#define parser_fail(p, ...) statement_fail((p)->statement, (p)->error, __VA_ARGS__)

static int parse_expect(struct parser *p, const char *rest)
{
	static const char *const oracles[] = {
		[TRUTH_STACKS] = "truth stacks",   [TRUTH_STEPS] = "truth steps",
		[TRUTH_TRACE] = "truth trace",	   [TRUTH_RECORDS] = "truth records",
		[TRUTH_VALUES] = "truth values",   [TRUTH_COUNT] = "truth count",
		[TRUTH_COPY] = "truth copy",	   [PARITY_ORIGIN] = "parity origin",
		[PARITY_SECOND] = "parity second", [GOLDEN] = "golden",
	};
	struct test_case *c = p->c;
	struct words *words = &c->details;
	size_t taken = 0;

	if (p->has_oracle)
		return parser_fail(p, "a case has only one \"expect\"");
	p->has_oracle = true;
	words_add(words, p->arena, rest);
	for (size_t i = 0; i < ARRAY_SIZE(oracles) && words->all.count >= 2; i++) {
		const char *two = format(p->arena, "%s %s", words->all.at[0], words->all.at[1]);

		if (same_string(oracles[i], i == GOLDEN ? words->all.at[0] : two)) {
			c->oracle = i;
			taken = i == GOLDEN ? 1 : 2;
		}
	}
	if (!taken)
		return parser_fail(p,
				   "expected truth stacks, steps, trace, records, values, count or "
				   "copy; parity origin or second; or golden");
	words->all.count -= taken;
	memmove(words->all.at, words->all.at + taken, words->all.count * sizeof(*words->all.at));
	if (c->oracle < TRUTH_VALUES || (c->oracle < PARITY_ORIGIN && !words->all.count))
		return 0;
	for (c->kind = 0; c->oracle >= PARITY_ORIGIN && c->kind <= OUTPUT_HEADER; c->kind++)
		if (words->all.count == 1 &&
		    same_string(words->all.at[0], output_kind_names[c->kind]))
			return 0;
	return parser_fail(p, "%s",
			   c->oracle < PARITY_ORIGIN ? "nothing may follow this oracle" :
						       "expected script, report or header last");
}

static int parse_status(struct parser *p, char *rest)
{
	p->has_status = true;
	for (char *range; (range = next_word(&rest));) {
		u64 from, to;

		if (!parse_range(range, &from, &to) || from > to || to > 255)
			return parser_fail(p, "expected exit statuses, such as 0 or 1-255");
		while (from <= to)
			p->c->statuses[from++] = true;
	}
	return 0;
}

static int parse_requires(struct parser *p, char *rest)
{
	const char *kind = next_word(&rest);

	if (kind && *rest && same_string(kind, "feature"))
		words_add(&p->c->features, p->arena, rest);
	else if (kind && *rest && same_string(kind, "command"))
		append(&p->c->commands.all, rest);
	else if (kind && *rest && same_string(kind, "arch"))
		words_add(&p->c->architectures, p->arena, rest);
	else
		return parser_fail(p, "expected feature NAME, command ARGUMENTS or arch NAME");
	return 0;
}

static int parse_second(struct parser *p, char *rest)
{
	struct statement *inner = must(arena_copy(p->arena, p->statement, sizeof(*inner)));

	inner->keyword = next_word(&rest);
	inner->rest = rest;
	if (*rest && says(inner, "run"))
		p->c->second.arguments = rest;
	else if (*rest && says(inner, "rewrite"))
		p->c->second.rewrite = inner;
	else if (*rest && says(inner, "form"))
		p->c->second.form = rest;
	else
		return parser_fail(p, "expected run ARGUMENTS, rewrite OPTIONS or form NAME");
	return 0;
}

/* The generator and the oracle of values read these themselves. */
static bool is_read_later(const struct statement *s)
{
	return says(s, "write") || says(s, "event") || says(s, "feature") || says(s, "record") ||
	       says(s, "shows") || says(s, "lacks");
}

static int parse_statement(struct parser *p)
{
	const struct statement *s = p->statement;
	char *rest = must(arena_strdup(p->arena, s->rest));
	struct test_case *c = p->c;

	if (!*rest)
		return parser_fail(p, "nothing follows \"%s\"", s->keyword);
	if (says(s, "expect"))
		return parse_expect(p, rest);
	if (says(s, "status"))
		return parse_status(p, rest);
	if (says(s, "requires"))
		return parse_requires(p, rest);
	if (says(s, "second"))
		return parse_second(p, rest);
	if (says(s, "where") && !same_string(rest, "host") && !same_string(rest, "guest"))
		return parser_fail(p, "expected host or guest");
	if (says(s, "run") && c->first.arguments)
		return parser_fail(p, "a case has only one \"run\"; the other is \"second run\"");
	if (says(s, "where"))
		c->in_guest = same_string(rest, "guest");
	else if (says(s, "fixtures"))
		words_add(&c->fixtures, p->arena, rest);
	else if (says(s, "run"))
		c->first.arguments = rest;
	else if (says(s, "rewrite"))
		c->first.rewrite = s;
	else if (says(s, "machine"))
		c->machine = rest;
	else if (says(s, "printed"))
		c->printed = rest;
	else if (says(s, "subject"))
		c->subject = rest;
	else if (says(s, "stdin"))
		c->input = rest;
	else if (says(s, "env"))
		words_add(&c->environment, p->arena, rest);
	else if (says(s, "stderr"))
		append(&c->messages.all, rest);
	else if (!is_read_later(s))
		return statement_unknown(s, p->error);
	return 0;
}

/* "tests/unwind/signal.case" is "unwind/signal". */
static const char *name_of(const char *path, struct arena *arena)
{
	const char *start = last_component(path);
	int length;

	for (start -= start > path; start > path && start[-1] != '/';)
		start--;
	length = (int)(strlen(start) - (ends_with(start, ".case") ? strlen(".case") : 0));
	return format(arena, "%.*s", length, start);
}

int case_read(struct test_case *c, const char *path, struct arena *arena, struct pp_error *error)
{
	struct parser p = { c, NULL, arena, error };

	*c = (struct test_case){ .name = name_of(path, arena), .path = path };
	if (c->name[strcspn(c->name, " \t#")])
		return fail(error, "%s: a case's name cannot have a space or a #", path);
	if (statements_read(&c->statements, path, CASE_VERSION, arena, error) < 0)
		return -1;
	array_for_each(statement, &c->statements.all) {
		p.statement = statement;
		if (parse_statement(&p) < 0)
			return -1;
	}
	if (!c->fixtures.all.count || !c->first.arguments == !c->printed || !p.has_oracle)
		return fail(error,
			    "%s: a case needs \"fixtures\", \"expect\", and \"run\" or \"printed\"",
			    path);
	if ((c->oracle == PARITY_SECOND) !=
	    (c->second.arguments || c->second.rewrite || c->second.form))
		return fail(error, "%s: \"second\" and \"expect parity second\" go together", path);
	if (c->printed)
		c->first.arguments = "";
	if (!c->second.arguments)
		c->second.arguments = c->first.arguments;
	if (!c->second.rewrite)
		c->second.rewrite = c->first.rewrite;
	c->statuses[0] |= !p.has_status;
	return 0;
}

const struct statement *case_idle_statement(const struct test_case *c)
{
	array_for_each(s, &c->statements.all) {
		bool is_idle = says(s, "lacks") || (says(s, "shows") && c->oracle != TRUTH_RECORDS);

		/* An included file may serve other cases too. */
		if (is_idle && c->oracle != TRUTH_VALUES && same_string(s->path, c->path))
			return s;
	}
	return NULL;
}

void case_free(struct test_case *c)
{
	struct words *lists[] = { &c->fixtures, &c->environment,   &c->features, &c->commands,
				  &c->details,	&c->architectures, &c->messages };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++)
		array_free(&lists[i]->all);
	array_free(&c->statements.all);
}
