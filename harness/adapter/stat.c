// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "stat report", as text, with "-x ;" or with -j: a "count" for each line of an event, and the
 * "elapsed" time. A count has
 *
 *	interval, time		which one it is of, from 1, and when that ended
 *	socket, die, core, level, cache, node, cpu, or comm and tid:  what it is the sum over
 *	counters		how many were added up for that
 *	event, unit, value	it has "uncounted" in place of a value if it never ran
 *	running			for how many per cent of its time, unless that is all
 *	run_time		in nanoseconds; not in the text
 *
 * The metrics that perf derives from counts are not read.
 */
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_COUNT "count"
#define KIND_ELAPSED "elapsed"

/* The first that matches is taken. */
static const char *const place_forms[] = {
	"S{socket:d}<-D{die:d}><-C{core:d}><-L{level:d}-ID{cache:d}>",
	"N{node:d}",
	"CPU{cpu:d}",
	"{comm:s}-{tid:d}",
	"{cpu:d}",
};

/*
 * In the text only its shape tells a place from a value: "counters" follows those places that begin
 * with S or N. A thread's name has no space in the cases.
 */
static const char *const text_forms[] = {
	"{value:w} <{unit:w}> {event:w}",
	"{place:w} <{counters:d}> {value:w} <{unit:w}> {event:w}",
};

/* Its fields are read as words, once each separator is between spaces. */
#define SEPARATED_FORM                                                                      \
	"<{time:t} ;> <{place:w} ; <{counters:d} ;>> {value:w} ; <{unit:w}> ; {event:w} ; " \
	"{run_time:d} ; {running:w} <; <{_:s}>>"

#define JSON_FORM                                                                                   \
	"\\{<\"interval\" : {time:t},> <\"{_:w}\" : \"{place:w}\", <\"{_:w}\" : {counters:d},>> "   \
	"\"counter-value\" : \"{value:w}\", \"unit\" : \"<{unit:w}>\", \"event\" : \"{event:w}\", " \
	"\"event-runtime\" : {run_time:d}, \"pcnt-running\" : {running:w}<,{_:s}>}"

static bool accepts_stat(const struct words *arguments)
{
	return words_contain(arguments, "stat") && words_contain(arguments, "report");
}

static bool is_text(const struct words *arguments)
{
	return !option_value(arguments, "-x", "--field-separator") &&
	       !has_flag(arguments, "-j", "--json-output");
}

/* Makes one word of each of perf's phrases for a missing value. */
static void join_phrases(char *line)
{
	for (char *phrase = line; (phrase = strstr(phrase, "<not ")); phrase++)
		phrase[strlen("<not")] = '-';
}

static bool is_value(const struct fact *value)
{
	return starts_with(value->text, "<not-") ||
	       !value->text[strspn(value->text, "0123456789.")];
}

static bool read_place(struct facts *facts, struct fact_item *count)
{
	const struct fact *place = item_fact(count, "place", 0);
	const char *text = place ? place->text : NULL;

	item_remove(count, "place");
	for (size_t i = 0; text && i < ARRAY_SIZE(place_forms); i++)
		if (form_read(place_forms[i], text, facts, count))
			return true;
	return !text;
}

static bool add_count(struct facts *facts, const char *form, const char *line, const char *running)
{
	struct fact_item count = { .kind = KIND_COUNT, .line = line };
	struct fact *fact;

	if (!form_read(form, line, facts, &count) || !is_value(item_fact(&count, "value", 0)) ||
	    !read_place(facts, &count))
		return false;
	fact = item_fact(&count, "value", 0);
	if (*fact->text == '<')
		*fact = decimal_fact("uncounted", 1);
	else
		*fact = fraction_fact(facts, "value", fact->text);
	fact = item_fact(&count, "running", 0);
	running = fact ? fact->text : running;
	item_remove(&count, "running");
	if (running && !same_string(running, "100.00"))
		item_add(facts, &count, fraction_fact(facts, "running", running));
	*facts_add(facts, KIND_COUNT) = count;
	return true;
}

/* A line of an interval begins with its time, which has more decimals than any count. */
static bool begins_with_time(const char *line)
{
	enum { DECIMALS_OF_A_TIME = 9 };
	const char *point = line + strspn(line, " 0123456789");

	return *point == '.' && strspn(point + 1, "0123456789") == DECIMALS_OF_A_TIME;
}

static bool read_text_line(struct facts *facts, char *line)
{
	struct fact_item share = { 0 };
	char *bracket = strrchr(line, '(');
	const char *running = NULL;

	if (form_read("Performance counter stats for {_:s}", line, facts, &share) ||
	    item_of_form(facts, KIND_ELAPSED, "{time:t} seconds time elapsed", line))
		return true;
	if (bracket && form_read("({running:w}%)", bracket, facts, &share)) {
		running = share.facts[0].text;
		*bracket = '\0';
	}
	line[strcspn(line, "#")] = '\0';
	for (size_t i = 0; i < ARRAY_SIZE(text_forms); i++) {
		const char *form = format(&facts->arena, "%s %s",
					  begins_with_time(line) ? "{time:t}" : "", text_forms[i]);

		if (add_count(facts, form, line, running))
			return true;
	}
	return is_blank(line);
}

static const char *spaced_fields(struct arena *arena, const char *line)
{
	struct text out = { 0 };

	for (; *line; line++)
		text_printf(&out, *line == ';' ? " %c " : "%c", *line);
	return keep_text(arena, &out);
}

static bool read_line(struct facts *facts, const struct words *arguments, char *line)
{
	join_phrases(line);
	if (is_text(arguments))
		return read_text_line(facts, line);
	if (has_flag(arguments, "-j", "--json-output"))
		return add_count(facts, JSON_FORM, line, NULL);
	return add_count(facts, SEPARATED_FORM, spaced_fields(&facts->arena, line), NULL);
}

static void number_intervals(struct facts *facts)
{
	u64 interval = 0, last = 0;

	array_for_each(item, &facts->items) {
		const struct fact *time = item_fact(*item, "time", 0);

		if (!time || !same_string((*item)->kind, KIND_COUNT))
			continue;
		interval += time->number != last;
		last = time->number;
		item_add(facts, *item, decimal_fact("interval", interval));
	}
}

static void read_stat(struct facts *facts, const struct words *arguments, char *output)
{
	for (char *line; (line = next_output_line(&output));) {
		/* This advice depends on the machine that reads, and comes last. */
		if (starts_with(line, "Some events weren't counted"))
			break;
		if (!is_blank(line) && *line != '#' && !read_line(facts, arguments, line))
			facts_add_unreadable(facts, line);
	}
	number_intervals(facts);
}

static bool shows_in_stat(const struct words *arguments, const char *kind, const char *name)
{
	if (same_string(kind, KIND_ELAPSED))
		return is_text(arguments);
	if (name && same_string(name, "run_time") && is_text(arguments))
		return false;
	return same_string(kind, KIND_COUNT);
}

const struct adapter stat_adapter = {
	.name = "stat",
	.noun = "counts",
	.accepts = accepts_stat,
	.read = read_stat,
	.shows = shows_in_stat,
};
