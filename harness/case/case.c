// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/case/case.h"

#include "harness/case/typing.h"
#include "harness/scenario/own_files.h"
#include "harness/scenario/traced.h"
#include "harness/scenario/tracepoints.h"

/* What may follow the name of an oracle. */
enum oracle_words { NO_WORDS, OWN_WORDS, OUTPUT_NAME };

static const struct {
	const char *name;
	enum oracle_words words;
} oracles[NR_ORACLES] = {
	[TRUTH_STACKS] = { .name = "truth stacks", .words = OWN_WORDS },
	[TRUTH_STEPS] = { .name = "truth steps", .words = OWN_WORDS },
	[TRUTH_TRACE] = { .name = "truth trace", .words = OWN_WORDS },
	[TRUTH_SPE] = { .name = "truth spe", .words = OWN_WORDS },
	[TRUTH_RECORDS] = { .name = "truth records", .words = OWN_WORDS },
	[TRUTH_VALUES] = { .name = "truth values", .words = OWN_WORDS },
	[TRUTH_COUNT] = { .name = "truth count", .words = NO_WORDS },
	[TRUTH_TABLE] = { .name = "truth table", .words = OWN_WORDS },
	[TRUTH_SAMPLES] = { .name = "truth samples", .words = NO_WORDS },
	[TRUTH_SHARING] = { .name = "truth sharing", .words = NO_WORDS },
	[TRUTH_TASKS] = { .name = "truth tasks", .words = NO_WORDS },
	[TRUTH_REFUSAL] = { .name = "truth refusal", .words = NO_WORDS },
	[TRUTH_COPY] = { .name = "truth copy", .words = OWN_WORDS },
	[TRUTH_SOURCE] = { .name = "truth source", .words = NO_WORDS },
	[PARITY_ORIGIN] = { .name = "parity origin", .words = OUTPUT_NAME },
	[PARITY_SECOND] = { .name = "parity second", .words = OUTPUT_NAME },
	[GOLDEN] = { .name = "golden", .words = OUTPUT_NAME },
};

struct parser {
	struct test_case *c;
	const struct statement *statement;
	struct arena *arena;
	struct pp_error *error;
	bool has_oracle, has_status;
};

#define parser_fail(p, ...) statement_fail((p)->statement, (p)->error, __VA_ARGS__)

/* What follows the oracle's name in @text, or NULL if that names another. */
static const char *after_oracle(enum oracle oracle, const char *text)
{
	size_t length = strlen(oracles[oracle].name);

	if (!starts_with(text, oracles[oracle].name) || (text[length] && text[length] != ' '))
		return NULL;
	return text + length + !!text[length];
}

static int parse_expect(struct parser *p, const char *rest)
{
	const char *text = squeezed_line(p->arena, rest), *words = NULL;
	struct test_case *c = p->c;

	if (p->has_oracle)
		return parser_fail(p, "a case has only one \"expect\"");
	p->has_oracle = true;
	for (enum oracle oracle = 0; !words && oracle < NR_ORACLES; oracle++) {
		words = after_oracle(oracle, text);
		c->oracle = oracle;
	}
	if (!words)
		return parser_fail(
			p, "expected truth stacks, steps, trace, spe, records, values, count "
			   "or copy; parity origin or second; or golden");
	words_add(&c->details, p->arena, words);
	if (oracles[c->oracle].words == NO_WORDS && *words)
		return parser_fail(p, "nothing may follow this oracle");
	if (oracles[c->oracle].words != OUTPUT_NAME)
		return 0;
	c->adapter = adapter_named(words);
	return c->adapter ? 0 : parser_fail(p, "expected script, report or header last");
}

static int parse_samples(struct parser *p, char *rest)
{
	const char *mistake = selection_add(&p->c->selection, rest, p->arena);

	return mistake ? parser_fail(p, "%s", mistake) : 0;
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
	else if (kind && *rest && same_string(kind, "program"))
		words_add(&p->c->programs, p->arena, rest);
	else if (kind && strchr(rest, ' ') && same_string(kind, "option"))
		append(&p->c->options.all, squeezed_line(p->arena, rest));
	else
		return parser_fail(p, "expected feature NAME, command ARGUMENTS, "
				      "option COMMAND OPTION, program NAME or arch NAME");
	return 0;
}

static int parse_through(struct parser *p, const char *rest)
{
	if (p->c->first.through)
		return parser_fail(p, "a case has only one \"through\"");
	p->c->first.through = rest;
	return 0;
}

static int parse_reader(struct parser *p, const char *rest)
{
	if (!same_string(rest, "subject") && !same_string(rest, "perfproof"))
		return parser_fail(p, "expected subject or perfproof");
	p->c->first.is_read_by_perfproof = same_string(rest, "perfproof");
	return 0;
}

static int parse_other(struct parser *p, const char *name)
{
	const char *path = path_beside(p->arena, p->statement->path, name);
	struct statements other = { .digest = p->c->statements.digest };
	int result = statements_read(&other, path, CASE_VERSION, p->arena, p->error);

	append(&p->c->others, other);
	p->c->statements.digest = other.digest;
	if (!result && !other.all.count)
		return parser_fail(p, "%s describes no recording", name);
	return result;
}

static int parse_binaries(struct parser *p, const char *rest)
{
	int mode = word_index("symfs in-place cache", " ", rest);

	if (mode < 0)
		return parser_fail(p, "expected symfs, in-place or cache");
	p->c->binaries = mode;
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

static bool is_template(const struct statement *s)
{
	return says(s, "shows") || says(s, "lacks");
}

static bool is_stated_fact(const struct statement *s)
{
	return says(s, "means") || says(s, "fact");
}

/* The generator and the oracle of values read these themselves. */
static bool is_read_later(const struct statement *s)
{
	return says(s, "write") || says(s, "event") || says(s, "feature") || says(s, "record") ||
	       says(s, "trace") || describes_tracepoint(s) || is_template(s) || is_stated_fact(s);
}

static int parse_statement(struct parser *p)
{
	const struct statement *s = p->statement;
	char *rest = must(arena_strdup(p->arena, s->rest));
	struct test_case *c = p->c;

	if (!*rest)
		return parser_fail(p, "nothing follows \"%s\"", s->keyword);
	if (c->statements.version >= 2 && typing_slip(s))
		return parser_fail(p, "%s", typing_slip(s));
	if (says(s, "expect"))
		return parse_expect(p, rest);
	if (says(s, "status"))
		return parse_status(p, rest);
	if (says(s, "requires"))
		return parse_requires(p, rest);
	if (says(s, "second"))
		return parse_second(p, rest);
	if (says(s, "samples"))
		return parse_samples(p, rest);
	if (says(s, "through"))
		return parse_through(p, rest);
	if (says(s, "reader"))
		return parse_reader(p, rest);
	if (says(s, "other"))
		return parse_other(p, rest);
	if (says(s, "binaries"))
		return parse_binaries(p, rest);
	c->has_files |= describes_own_file(s);
	c->has_templates |= is_template(s);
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
	else if (says(s, "impossible"))
		c->impossible = rest;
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
	else if (says(s, "before"))
		append(&c->preparations.all, rest);
	else if (!is_read_later(s) && !describes_own_file(s))
		return statement_unknown(s, p->error);
	return 0;
}

/* The other oracles take their values from a fixture's truth, or from another output. */
const char *case_why_no_value(const struct test_case *c)
{
	bool has_shows = false, has_values = false;

	array_for_each(s, &c->statements.all) {
		has_shows |= says(s, "shows");
		has_values |= is_read_later(s) && !is_template(s) && !says(s, "write");
	}
	if (c->oracle == TRUTH_RECORDS ||
	    (c->oracle == TRUTH_VALUES && (c->has_templates || c->statements.version < 2)))
		return has_shows ? NULL : "it checks no value: it needs a \"shows\"";
	if ((c->oracle == TRUTH_VALUES || c->oracle == TRUTH_COPY) && !has_values)
		return "it checks no value: it needs an \"event\", \"feature\", \"record\" or \"fact\"";
	return NULL;
}

int case_read(struct test_case *c, const char *name, const char *path, struct arena *arena,
	      struct pp_error *error)
{
	struct parser p = { .c = c, .arena = arena, .error = error };

	*c = (struct test_case){ .name = name, .path = path };
	if (c->name[strcspn(c->name, " \t#")])
		return fail(error, "%s: a case's name cannot have a space or a #", path);
	if (statements_read(&c->statements, path, CASE_VERSION, arena, error) < 0 ||
	    traced_expand(&c->statements, &c->executions, arena, error) < 0)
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
	if (c->first.is_read_by_perfproof && !c->first.through)
		return fail(error, "%s: \"reader perfproof\" needs \"through\"", path);
	if (c->statements.version >= 2 && case_why_no_value(c))
		return fail(error, "%s: %s", path, case_why_no_value(c));
	if (c->printed)
		c->first.arguments = "";
	if (!c->second.arguments)
		c->second.arguments = c->first.arguments;
	if (!c->second.rewrite)
		c->second.rewrite = c->first.rewrite;
	c->statuses[0] |= !p.has_status;
	return 0;
}

static bool oracle_reads(const struct test_case *c, const struct statement *s)
{
	if (c->oracle == TRUTH_SOURCE && says(s, "means"))
		return true;
	if (is_stated_fact(s))
		return c->oracle == TRUTH_VALUES && !c->has_templates;
	if (is_template(s))
		return c->oracle == TRUTH_VALUES ||
		       (c->oracle == TRUTH_RECORDS && says(s, "shows"));
	return true;
}

const struct statement *case_idle_statement(const struct test_case *c)
{
	/* An included file may serve other cases too. */
	array_for_each(s, &c->statements.all)
		if (!oracle_reads(c, s) && same_string(s->path, c->path))
			return s;
	return NULL;
}

void case_free(struct test_case *c)
{
	struct words *lists[] = { &c->fixtures, &c->environment,     &c->features,
				  &c->commands, &c->details,	     &c->architectures,
				  &c->messages, &c->selection.scopes };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++)
		array_free(&lists[i]->all);
	array_free(&c->options.all);
	array_free(&c->programs.all);
	array_free(&c->preparations.all);
	array_for_each(other, &c->others)
		array_free(&other->all);
	array_free(&c->others);
	array_free(&c->executions.all);
	array_free(&c->statements.all);
}
