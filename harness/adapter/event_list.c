// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "evlist": an item for each event; or with -g, a "group" for each leader and its members. An
 * attr's size is not read, since it tells of the perf that last wrote the file, not of the event.
 */
#include "base/parse.h"
#include "harness/adapter/attr.h"
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_GROUP "group"

static bool accepts_event_list(const struct words *arguments)
{
	return words_contain(arguments, "evlist");
}

static bool read_group(struct facts *facts, const char *line)
{
	struct fact_item *group =
		item_of_form(facts, KIND_GROUP, "<{name:w}>\\{<{member:s},>*{member:s}}", line);

	return group || item_of_form(facts, KIND_GROUP, "{member:w}", line);
}

static bool read_event(struct facts *facts, const struct words *arguments, char *line)
{
	static const char *const forms[] = {
		"{name:w}: sample_freq={sample_period:d}{freq=1}",
		"{name:w}: sample_period={sample_period:d}",
		"{name:w}: trace_fields: <{field:s},>*{field:s}",
		"{name:w}: (not a tracepoint)",
		"{name:w}: (no trace field)",
		"{name:w}",
	};
	char *attr = strstr(line, ": ");

	if (attr && has_flag(arguments, "-v", "--verbose")) {
		struct fact_item *event = attr_read(facts, attr + strlen(": "), ": ");

		*attr = '\0';
		item_remove(event, "size");
		item_add(facts, event, text_fact("name", line));
		return true;
	}
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++)
		if (item_of_form(facts, KIND_EVENT, forms[i], line))
			return true;
	return false;
}

static void read_event_list(struct facts *facts, const struct words *arguments, char *output)
{
	bool has_groups = has_flag(arguments, "-g", "--group");

	for (char *line; (line = next_output_line(&output));) {
		if (is_blank(line) || *line == '#')
			continue;
		line = squeezed_line(&facts->arena, line);
		if (has_groups ? !read_group(facts, line) : !read_event(facts, arguments, line))
			facts_add_unreadable(facts, line);
	}
}

static bool shows_in_event_list(const struct words *arguments, const char *kind, const char *name)
{
	if (has_flag(arguments, "-g", "--group"))
		return same_string(kind, KIND_GROUP);
	if (!same_string(kind, KIND_EVENT))
		return false;
	if (!name || same_string(name, "name"))
		return true;
	if (same_string(name, "field"))
		return words_contain(arguments, "--trace-fields");
	if (has_flag(arguments, "-v", "--verbose"))
		return word_index("ids size", " ", name) < 0;
	return has_flag(arguments, "-F", "--freq") &&
	       word_index("sample_period freq", " ", name) >= 0;
}

const struct adapter event_list_adapter = {
	.name = "events",
	.noun = "events",
	.accepts = accepts_event_list,
	.read = read_event_list,
	.shows = shows_in_event_list,
};
