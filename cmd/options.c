// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/options.h"

#include <stdarg.h>

#include "base/lines.h"

#define for_each_option(o, line)                                           \
	for (size_t list_ = 0; list_ < ARRAY_SIZE((line)->lists); list_++) \
		for (const struct option *o = (line)->lists[list_]; o && o->help; o++)

enum { SHORTEST_ABBREVIATION = 3, HELP_COLUMN = 31 };
#define NEGATION "no-"

struct parser {
	const struct command_line *line;
	char **next, **end;
	struct pp_error *error;
};

static void print_help(const struct command_line *line)
{
	printf("usage: perfproof %s %s\n\n", line->name, line->synopsis);
	for_each_option(o, line) {
		int width = o->letter ? printf("  -%c, ", o->letter) : printf("      ");

		width += printf("--%s", o->name);
		if (o->argument)
			width += printf(" %s", o->argument);
		printf("%*s %s\n", MAX(HELP_COLUMN - width, 0), "", o->help);
	}
	printf("\nexample: perfproof %s %s\n", line->name, line->example);
}

static int unsupported(const struct parser *p, const char *dashes, const char *name, size_t length)
{
	return fail(p->error, "%s: the option %s%.*s is not supported; see perfproof %s --help",
		    p->line->name, dashes, (int)length, name, p->line->name);
}

static int take_number(const struct option *o, const char *value, struct pp_error *error)
{
	if (parse_u64(value, 10, o->number) && *o->number >= o->least && *o->number <= o->most)
		return 0;
	return fail(error, "--%s %s: expected a number from %" PRIu64 " to %" PRIu64, o->name,
		    value, o->least, o->most);
}

static int take_choice(const struct option *o, const char *value, struct pp_error *error)
{
	*o->choice = word_index(o->argument, "|", value);
	return *o->choice < 0 ? fail(error, "--%s %s: expected %s", o->name, value, o->argument) :
				0;
}

static int apply(struct parser *p, const struct option *o, const char *value, bool negated)
{
	bool optional = o->argument && *o->argument == '[';

	if (o->flag && value)
		return fail(p->error, "%s: --%s takes no value", p->line->name, o->name);
	if (o->flag) {
		/* Each of the two turns it around. */
		*o->flag = negated == o->inverted;
		return 0;
	}
	if (!value && p->next < p->end && !(optional && **p->next == '-'))
		value = *p->next++;
	if (!value && !optional)
		return fail(p->error, "%s: --%s needs a value: %s", p->line->name, o->name,
			    o->argument);
	if (o->parse)
		return o->parse(o->target, value ? value : "", p->error);
	if (o->number)
		return take_number(o, value ? value : "", p->error);
	if (o->choice)
		return take_choice(o, value ? value : "", p->error);
	*o->string = value;
	return 0;
}

/* The option with this name or abbreviation, or the only one whose name begins so. */
static const struct option *find_long(const struct parser *p, const char *name, size_t length)
{
	const struct option *found = NULL, *abbreviated = NULL;
	int matches = 0;

	for_each_option(o, p->line) {
		if (strncmp(o->name, name, length) != 0)
			continue;
		if (!o->name[length])
			return o;
		if (o->abbreviation && length >= strlen(o->abbreviation))
			abbreviated = o;
		found = o;
		matches++;
	}
	if (abbreviated)
		return abbreviated;
	return matches == 1 && length >= SHORTEST_ABBREVIATION ? found : NULL;
}

static int parse_long(struct parser *p, const char *name)
{
	size_t length = strcspn(name, "=");
	const char *value = name[length] ? name + length + 1 : NULL;
	const struct option *o = find_long(p, name, length);

	if (o)
		return apply(p, o, value, false);
	if (starts_with(name, NEGATION))
		o = find_long(p, name + strlen(NEGATION), length - strlen(NEGATION));
	return o && o->flag ? apply(p, o, value, true) : unsupported(p, "--", name, length);
}

static int parse_letters(struct parser *p, const char *letters)
{
	for (; *letters; letters++) {
		const struct option *found = NULL;

		for_each_option(o, p->line)
			if (o->letter == *letters)
				found = o;
		if (!found)
			return unsupported(p, "-", letters, 1);
		if (!found->flag)
			return apply(p, found, letters[1] ? letters + 1 : NULL, false);
		apply(p, found, NULL, false);
	}
	return 0;
}

int options_parse(const struct command_line *line, int argc, char **argv, struct pp_error *error)
{
	struct parser p = { .line = line, .next = argv, .end = argv + argc, .error = error };
	bool only_operands = false;
	int operands = 0;

	while (p.next < p.end) {
		char *word = *p.next++;

		if (only_operands || word[0] != '-' || !word[1]) {
			if (!line->takes_operands)
				return fail(error, "%s: unexpected \"%s\"%s", line->name, word,
					    line->lists[0] ? "; a recording is given with -i" : "");
			argv[operands++] = word;
		} else if (same_string(word, "--")) {
			only_operands = true;
		} else if (same_string(word, "--help") || same_string(word, "-h")) {
			print_help(line);
			return OPTIONS_HELPED;
		} else if ((word[1] == '-' ? parse_long(&p, word + 2) :
					     parse_letters(&p, word + 1)) < 0) {
			return -1;
		}
	}
	return operands;
}

void warn(const char *format, ...)
{
	va_list args;

	fflush(stdout);
	fputs("perfproof: ", stderr);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
}

enum status report_error(const struct pp_error *error)
{
	warn("%s", error->message);
	return error->kind == PP_ERROR_DAMAGED ? STATUS_DAMAGED : STATUS_CANNOT_RUN;
}
