// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/template.h"

#include <ctype.h>
#include <regex.h>

/* A template with its holes filled. */
struct filled {
	struct text shown; /* for people */
	struct text exact; /* a regular expression */
	struct text shape; /* the same, with anything for each number */
};

static void add_literal(struct filled *e, const char *text, size_t length)
{
	text_add(&e->shown, text, length);
	for (size_t i = 0; i < length; i++) {
		const char *escape = strchr(".[\\()*+?{|^$", text[i]) ? "\\" : "";

		text_printf(&e->exact, "%s%c", escape, text[i]);
		text_printf(&e->shape, "%s%c", escape, text[i]);
	}
}

static void add_pattern(struct filled *e, const char *shown, const char *pattern)
{
	text_puts(&e->shown, shown);
	text_puts(&e->exact, pattern);
	text_puts(&e->shape, pattern);
}

static bool format_value(char *out, size_t size, const char *value, const char *style)
{
	int width = (int)strtol(style, NULL, 10);
	u64 n;

	if (!*style)
		return snprintf(out, size, "%s", value) < (int)size;
	if (!fields_number(value, &n))
		return false;
	switch (style[strspn(style, "0123456789")]) {
	case 'd':
		return snprintf(out, size, *value == '-' ? "%0*" PRId64 : "%0*" PRIu64, width, n) >
		       0;
	case 'x':
		return snprintf(out, size, "%0*" PRIx64, width, n) > 0;
	case 't':
		return snprintf(out, size, "%" PRIu64 ".%09" PRIu64, n / NSEC_PER_SEC,
				n % NSEC_PER_SEC) > 0;
	case 'u':
		return snprintf(out, size, "%" PRIu64 ".%06" PRIu64, n / NSEC_PER_SEC,
				n % NSEC_PER_SEC / 1000) > 0;
	default:
		return false;
	}
}

/* "name", "name#1" for its second value, and then perhaps ":d", ":x", ":016x", ":t" or ":u". */
static bool fill_hole(struct filled *e, char *hole, const struct fields *fields)
{
	char *index = strsep(&hole, ":"), text[512];
	const char *name = strsep(&index, "#"), *value;
	size_t shape = e->shape.size;
	u64 number = 0;

	if (index && !parse_u64(index, 10, &number))
		return false;
	value = fields_get(fields, name, (size_t)number);
	if (!value || !format_value(text, sizeof(text), value, hole ? hole : ""))
		return false;
	add_literal(e, text, strlen(text));
	e->shape.size = shape;
	text_puts(&e->shape, "[^[:space:]]*");
	return true;
}

/* Returns NULL, or the hole that cannot be filled. */
static const char *expand(struct filled *e, const char *template, const struct fields *fields,
			  struct arena *arena)
{
	/* A value must not be found inside a longer one. */
	if (isalnum((u8) * template) || *template == '{')
		add_pattern(e, "", "(^|[^[:alnum:]])");
	for (const char *p = template; *p; p++) {
		const char *close = *p == '{' && p[1] != ' ' ? strchr(p, '}') : NULL;

		if (close) {
			char *hole = must(arena_strndup(arena, p + 1, (size_t)(close - p - 1)));

			if (!fill_hole(e, must(arena_strdup(arena, hole)), fields))
				return hole;
			p = close;
		} else if (isspace((u8)*p)) {
			add_pattern(e, " ", "[[:space:]]+");
			p += strspn(p, " \t") - 1;
		} else if (*p == '*') {
			add_pattern(e, "*", ".*");
		} else if (*p == '$' && !p[1]) {
			add_pattern(e, "", "[ ]*$");
		} else {
			add_literal(e, p, 1);
		}
	}
	if (e->shown.size && isalnum((u8)e->shown.data[e->shown.size - 1]))
		add_pattern(e, "", "($|[^[:alnum:]])");
	return NULL;
}

/* Finds the pattern from *@from on, and moves that past it. Returns the lines that it is in. */
static const char *find(struct text *pattern, const char *output, const char **from,
			struct arena *arena)
{
	const char *start, *end;
	regmatch_t match;
	regex_t regex;
	bool found;

	(void)must(regcomp(&regex, text_string(pattern), REG_EXTENDED | REG_NEWLINE) == 0);
	found = regexec(&regex, *from, 1, &match, 0) == 0;
	regfree(&regex);
	if (!found)
		return NULL;
	for (start = *from + match.rm_so; start > output && start[-1] != '\n';)
		start--;
	*from += match.rm_eo;
	end = *from + strcspn(*from, "\n");
	return squeeze_spaces(arena, start, (size_t)(end - start));
}

int template_judge(struct judgement *j, const struct template_use *use, const char **from)
{
	const struct statement *s = use->statement;
	struct arena *arena = arena_of(j);
	struct filled filled = { 0 };
	const char *bad_hole = expand(&filled, use->template, use->fields, arena), *probe = *from;
	const char *expected = keep_text(arena, &filled.shown);
	const char *got = bad_hole ? NULL : find(&filled.exact, use->output, from, arena);
	struct fact_item *item = facts_add(&j->expected.facts, KIND_TEMPLATE), *seen;

	if (says(s, "lacks")) {
		expected = format(arena, "nothing like: %s", expected);
		if (!got && *use->output)
			got = expected;
	} else if (got) {
		got = expected;
	} else if (!bad_hole) {
		got = use->is_one_line && *use->output ?
			      squeezed_line(arena, use->output) :
			      find(&filled.shape, use->output, &probe, arena);
	}
	text_free(&filled.exact);
	text_free(&filled.shape);
	item->key = format(arena, "%zu", j->expected.facts.items.count);
	item->where = format(arena, "%s, line %u", last_component(s->path), s->line);
	item->line = expected;
	add_fact(j, item, text_fact("text", expected));
	if (got) {
		seen = facts_add(&j->seen, KIND_TEMPLATE);
		seen->key = item->key;
		item_add(&j->seen, seen, text_fact("text", got));
	}
	return bad_hole ? statement_fail(s, j->error, "there is no value for {%s}", bad_hole) : 0;
}
