// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the output has the values that the case itself handed to the writer. */
#include <ctype.h>
#include <regex.h>

#include "data/fields.h"
#include "harness/oracle.h"
#include "harness/samples.h"

/* A template with its holes filled. */
struct expectation {
	struct text shown; /* for people */
	struct text exact; /* a regular expression */
	struct text shape; /* the same, with anything for each number */
};

static void add_literal(struct expectation *e, const char *text, size_t length)
{
	text_add(&e->shown, text, length);
	for (size_t i = 0; i < length; i++) {
		const char *escape = strchr(".[\\()*+?{|^$", text[i]) ? "\\" : "";

		text_printf(&e->exact, "%s%c", escape, text[i]);
		text_printf(&e->shape, "%s%c", escape, text[i]);
	}
}

static void add_pattern(struct expectation *e, const char *shown, const char *pattern)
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
static bool fill_hole(struct expectation *e, char *hole, const struct fields *fields)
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
static const char *expand(struct expectation *e, const char *template, const struct fields *fields,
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

static int judge_template(const struct hearing *h, const struct statement *s, const char *template,
			  const struct fields *fields, const char **from)
{
	struct arena *arena = &h->outcome->arena;
	struct expectation e = { 0 };
	const char *bad_hole = expand(&e, template, fields, arena), *probe = *from;
	struct difference d = { format(arena, "%s, line %u", last_component(s->path), s->line) };

	d.expected = keep_text(arena, &e.shown);
	d.got = bad_hole ? NULL : find(&e.exact, h->output, from, arena);
	if (says(s, "lacks")) {
		d.expected = format(arena, "nothing like: %s", d.expected);
		outcome_add(h->outcome,
			    (struct mark){ d.got      ? WRONG :
					   *h->output ? RIGHT :
							MISSING },
			    (struct difference){ d.where, d.expected,
						 d.got ? d.got : "no output" });
	} else if (d.got) {
		outcome_add_right(h->outcome);
	} else if (!bad_hole) {
		const char *near = find(&e.shape, h->output, &probe, arena);

		d.got = near ? near : "nothing like it";
		outcome_add(h->outcome, (struct mark){ near ? WRONG : MISSING }, d);
	}
	text_free(&e.exact);
	text_free(&e.shape);
	return bad_hole ? statement_fail(s, h->error, "there is no value for {%s}", bad_hole) : 0;
}

/* The fields of the statement if it is an event, or a record or feature of that type; else NULL. */
static char *fields_of(const struct statement *s, const char *selector, struct arena *arena)
{
	char *rest = must(arena_strdup(arena, s->rest));

	if (says(s, "event"))
		return same_string(selector, "event") ? rest : NULL;
	if (says(s, "record") || says(s, "feature"))
		return same_string(next_word(&rest), selector) ? rest : NULL;
	return NULL;
}

/* "shows SELECTOR TEMPLATE": once for each statement that it selects, and in their order. */
static int judge_shows(const struct hearing *h, const struct statement *shows)
{
	struct arena *arena = &h->outcome->arena;
	char *template = must(arena_strdup(arena, shows->rest));
	const char *selector = next_word(&template), *from = h->output;
	struct fields fields = { 0 };
	size_t before = h->outcome->marks.items.count;
	int result = 0;

	if (!*template)
		return statement_fail(shows, h->error, "expected a type or -, and then a template");
	if (same_string(selector, "-"))
		return judge_template(h, shows, template, &fields, &from);
	array_for_each(s, &h->test->c->statements.all) {
		char *line = result ? NULL : fields_of(s, selector, arena);

		if (line && !fields_split(&fields, line) && !fields_get(&fields, "cut", 0))
			result = judge_template(h, shows, template, &fields, &from);
		fields_free(&fields);
	}
	if (!result && h->outcome->marks.items.count == before)
		return statement_fail(shows, h->error, "the case writes no %s", selector);
	return result;
}

int judge_values(const struct hearing *h)
{
	h->outcome->noun = "values";
	array_for_each(s, &h->test->c->statements.all)
		if ((says(s, "shows") || says(s, "lacks")) && judge_shows(h, s) < 0)
			return -1;
	return 0;
}

struct record_walk {
	const struct hearing *h;
	const struct statement *shows;
	const char *selector, *template, *next;
	int result;
};

/* The line was there, so if the last item is not right, it is wrong. */
static void blame_line(struct outcome *o, const char *line)
{
	size_t last = o->marks.items.count - 1;

	if (o->marks.items.at[last].verdict == RIGHT)
		return;
	o->marks.items.at[last].verdict = WRONG;
	o->differences.at[last].got = squeeze_spaces(&o->arena, line, strlen(line));
}

static bool judge_record(void *context, const char *keyword, char *rest)
{
	struct record_walk *w = context;
	struct hearing line = *w->h;
	struct fields fields = { 0 };
	bool ok = same_string(keyword, "record") && !fields_split(&fields, rest);

	if (ok && !w->result &&
	    (same_string(w->selector, "record") || fields_get(&fields, w->selector, 0))) {
		size_t length = strcspn(w->next, "\n");
		const char *from = must(arena_strndup(&line.outcome->arena, w->next, length));

		line.output = from;
		w->next += length + !!w->next[length];
		w->result = judge_template(&line, w->shows, w->template, &fields, &from);
		if (!w->result && length)
			blame_line(line.outcome, line.output);
	}
	fields_free(&fields);
	return ok;
}

/* The lines that have the case's word, or all of them. */
static const char *lines_with(const struct hearing *h)
{
	const struct words *words = &h->test->c->details;
	struct text kept = { 0 };

	for (const char *line = h->output, *end; *line; line = end + !!*end) {
		end = strchrnul(line, '\n');
		if (!words->all.count ||
		    memmem(line, (size_t)(end - line), words->all.at[0], strlen(words->all.at[0])))
			text_printf(&kept, "%.*s\n", (int)(end - line), line);
	}
	return keep_text(&h->outcome->arena, &kept);
}

/* "shows FIELD TEMPLATE": a line for each record of the truth that has the field, and no other. */
int judge_records(const struct hearing *h)
{
	struct arena *arena = &h->outcome->arena;
	const char *lines = lines_with(h);

	h->outcome->noun = "values";
	array_for_each(s, &h->test->c->statements.all) {
		char *template = must(arena_strdup(arena, s->rest));
		struct record_walk w = { h, s, next_word(&template), .next = lines };

		w.template = template;
		if (!says(s, "shows"))
			continue;
		if (read_truth(h, judge_record, &w) < 0 || w.result < 0)
			return -1;
		if (*w.next)
			outcome_add_extra(h->outcome, "a line too many",
					  squeeze_spaces(arena, w.next, strcspn(w.next, "\n")));
	}
	return 0;
}

/* The first "SAMPLE events" of "report --stats" is the total. Without samples there is none. */
int judge_count(const struct hearing *h)
{
	static const char label[] = " SAMPLE events:";
	struct arena *arena = &h->outcome->arena;
	const char *line = strstr(h->output, label);
	u64 count = line ? strtoull(line + strlen(label), NULL, 10) : 0;
	struct difference d = { "the number of samples",
				format(arena, "%" PRIu64, h->test->fixture.samples),
				format(arena, "%" PRIu64, count) };

	h->outcome->noun = "counts";
	if (!strstr(h->output, " TOTAL events:"))
		outcome_add(h->outcome, (struct mark){ MISSING },
			    (struct difference){ d.where, d.expected, "no counts" });
	else
		outcome_add(h->outcome,
			    (struct mark){ count == h->test->fixture.samples ? RIGHT : WRONG }, d);
	return 0;
}
