// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/source.h"

#include "base/parse.h"
#include "harness/adapter/form.h"
#include "harness/facts/symbol_name.h"

#define INLINED_MARK " (inlined)"

/* Takes the mark of an inlined call off the end of @text, and tells whether it was there. */
static bool cut_inlined_mark(char *text)
{
	if (!ends_with(text, INLINED_MARK))
		return false;
	text[strlen(text) - strlen(INLINED_MARK)] = '\0';
	return true;
}

/* Without a line, perf has "??:0", or an offset in the function or the file. */
static const char *neutral_line(const char *text)
{
	const char *colon = strrchr(text, ':');
	u64 number;

	return colon && parse_u64(colon + 1, 10, &number) && number ? text : UNKNOWN_LINE;
}

/* The mark is at the end of a frame, which is its line if it has one. */
static void add_mark(struct facts *facts, struct fact_item *sample, bool is_inlined)
{
	struct fact *last = NULL;

	for (size_t i = 0; i < sample->nr_facts; i++)
		if (same_string(sample->facts[i].name, "inlined"))
			last = &sample->facts[i];
	if (last)
		last->number = is_inlined;
	else
		facts_add_unreadable(facts, sample->line);
}

/* The output has the fields tid, ip and sym, and perhaps srcline. */
void source_read_samples(struct facts *facts, char *output)
{
	struct fact_item *sample = NULL;
	size_t count = 0;

	for (const char *line; (line = next_output_line(&output));) {
		char *text = must(arena_strdup(&facts->arena, line));
		bool is_inlined = cut_inlined_mark(text);
		struct fact_item first = { .kind = KIND_SAMPLE, .line = line };

		if (is_blank(line))
			continue;
		if (sample && strchr(text, '\t') &&
		    form_read("{_:x} {function:f}{inlined=0}", text, facts, sample)) {
			add_mark(facts, sample, is_inlined);
		} else if (form_read("{_:d} <{_:x} {function:f}{inlined=0}>", text, facts,
				     &first)) {
			sample = facts_add(facts, KIND_SAMPLE);
			*sample = first;
			sample->key = format(&facts->arena, "%zu", ++count);
		} else if (sample && *text == ' ') {
			item_add(facts, sample,
				 text_fact("line", neutral_line(text + strspn(text, " "))));
			add_mark(facts, sample, is_inlined);
		} else {
			facts_add_unreadable(facts, line);
		}
	}
}

const char *source_frame_name(struct arena *arena, const char *function, const char *line,
			      bool is_inlined)
{
	struct bytes bare = bare_symbol_name(function ? function : "");

	return format(arena, "%.*s%s%s%s", (int)bare.size, (const char *)bare.data,
		      function && line ? " " : "", line ? line : "", is_inlined ? " inlined" : "");
}

void source_key_row(struct facts *facts, struct fact_item *row, const char *name)
{
	row->key = name;
	for (size_t number = 2, i = 0; i < facts->items.count; i++) {
		const struct fact_item *other = facts->items.at[i];

		if (other != row && same_string(other->kind, row->kind) && other->key &&
		    same_string(other->key, row->key))
			row->key = format(&facts->arena, "%s #%zu", name, number++);
	}
}

static const char *read_frame(struct facts *facts, char *text, bool has_function, bool has_line)
{
	bool is_inlined = cut_inlined_mark(text);
	char *line = has_function && has_line ? strrchr(text, ' ') : NULL;

	if (!has_function)
		return source_frame_name(&facts->arena, NULL, text, false);
	if (line)
		*line++ = '\0';
	return source_frame_name(&facts->arena, text, line, is_inlined);
}

static void read_row(struct facts *facts, struct fact_item *row)
{
	char *text = must(arena_strdup(&facts->arena, item_fact(row, "text", 0)->text));
	bool is_symbol = starts_with(text, "[.] ") || starts_with(text, "[k] ");
	const struct fact *share;

	item_remove(row, "text");
	for (size_t i = 0; (share = item_fact(row, "share", i)); i++)
		item_add(facts, row, hundredths_fact("hundredths", share->text));
	item_remove(row, "share");
	source_key_row(facts, row,
		       read_frame(facts, text + (is_symbol ? strlen("[.] ") : 0), is_symbol,
				  false));
}

static void read_path(struct facts *facts, struct fact_item *path, bool has_lines)
{
	char *rest = must(arena_strdup(&facts->arena, item_fact(path, "text", 0)->text));
	struct text name = { 0 };

	item_remove(path, "text");
	for (char *frame; (frame = strsep(&rest, ";"));)
		text_printf(&name, "%s%s", name.size ? ";" : "",
			    read_frame(facts, frame, true, has_lines));
	source_key_row(facts, path, keep_text(&facts->arena, &name));
}

void source_read_report(struct facts *facts, char *output, bool paths_have_lines)
{
	for (const char *line; (line = next_output_line(&output));) {
		struct fact_item read = { .line = line }, *item;

		if (is_blank(line) || *line == '#')
			continue;
		if (form_read("<{share:w}% >*{count:d} {text:s}",
			      squeezed_line(&facts->arena, line), facts, &read)) {
			read.kind = item_fact(&read, "share", 0) ? KIND_ROW : KIND_CALL_PATH;
			item = facts_add(facts, read.kind);
			*item = read;
			if (same_string(item->kind, KIND_ROW))
				read_row(facts, item);
			else
				read_path(facts, item, paths_have_lines);
		} else {
			facts_add_unreadable(facts, line);
		}
	}
}
