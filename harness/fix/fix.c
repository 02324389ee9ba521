// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/fix.h"

#include "util/statements.h"

struct reader {
	struct fix *fix;
	struct lines lines;
	const char *file, *definition; /* where the next edit applies */
	const char *landmark; /* for the next edit only */
	bool takes_lines; /* the last statement began an edit, or went on with it */
	struct pp_error *error;
};

#define refuse(reader, ...) lines_fail(&(reader)->lines, (reader)->error, __VA_ARGS__)

static const char *const edit_keywords[] = {
	[EDIT_ABOVE] = "above",	    [EDIT_BEFORE] = "before", [EDIT_AFTER] = "after",
	[EDIT_REPLACE] = "replace", [EDIT_CHANGE] = "change",
};

static const char *keep(struct reader *reader, const char *string)
{
	return must(arena_strdup(&reader->fix->arena, string));
}

static struct edit *open_edit(struct reader *reader)
{
	struct fix *fix = reader->fix;

	return reader->takes_lines ? &fix->edits.at[fix->edits.count - 1] : NULL;
}

static int read_version(struct reader *reader)
{
	char *line = statement_next_line(&reader->lines);
	const char *keyword = line ? next_word(&line) : "";
	u64 version;

	if (strcasecmp(keyword, "version") != 0 || !parse_u64(line, 10, &version))
		return refuse(reader, "a fix begins with \"version %d\"", FIX_VERSION);
	if (version != FIX_VERSION)
		return refuse(reader, "this is version %s; this perfproof reads version %d", line,
			      FIX_VERSION);
	return 0;
}

static int read_subject(struct reader *reader, const char *subject)
{
	if (reader->fix->subject)
		return refuse(reader, "this is a second subject");
	reader->fix->subject = keep(reader, subject);
	return 0;
}

static int read_need(struct reader *reader, const char *name)
{
	if (strpbrk(name, "/ \t"))
		return refuse(reader, "\"needs\" takes the name of one defect");
	append(&reader->fix->needs, keep(reader, name));
	return 0;
}

static int read_file(struct reader *reader, const char *path)
{
	const char *bounded = format(&reader->fix->arena, "/%s/", path);

	if (strstr(bounded, "//") || strstr(bounded, "/../") || strstr(bounded, "/./"))
		return refuse(reader, "\"%s\" is not a plain path inside the tree", path);
	reader->file = keep(reader, path);
	reader->definition = NULL;
	reader->takes_lines = false;
	return 0;
}

static int read_definition(struct reader *reader, const char *name)
{
	reader->definition = keep(reader, name);
	reader->takes_lines = false;
	return 0;
}

static int read_landmark(struct reader *reader, const char *pattern)
{
	reader->landmark = keep(reader, pattern);
	reader->takes_lines = false;
	return 0;
}

static int read_edit(struct reader *reader, enum edit_kind kind, const char *argument)
{
	struct edit edit = {
		.kind = kind,
		.file = reader->file,
		.landmark = reader->landmark,
		.line_number = reader->lines.number,
	};

	if (!reader->file)
		return refuse(reader, "an edit needs a \"file\" line before it");
	if (kind == EDIT_ABOVE) {
		edit.definition = keep(reader, argument);
	} else {
		edit.definition = reader->definition;
		edit.pattern = keep(reader, argument);
	}
	append(&reader->fix->edits, edit);
	reader->landmark = NULL;
	reader->takes_lines = true;
	return 0;
}

static int read_last_pattern(struct reader *reader, const char *pattern)
{
	struct edit *edit = open_edit(reader);
	bool takes_range = edit && (edit->kind == EDIT_AFTER || edit->kind == EDIT_REPLACE);

	if (!takes_range || edit->last_pattern || edit->lines.count)
		return refuse(reader, "\"through\" belongs right after \"after\" or \"replace\"");
	edit->last_pattern = keep(reader, pattern);
	return 0;
}

static int read_new_line(struct reader *reader, const char *line)
{
	struct edit *edit = open_edit(reader);

	if (!edit)
		return refuse(reader, "this line belongs to no edit");
	append(&edit->lines, keep(reader, line));
	return 0;
}

static void read_explanation(struct reader *reader, const char *line)
{
	if (*line == ' ')
		line++;
	text_printf(&reader->fix->explanation, "%s\n", line);
}

static int read_statement(struct reader *reader, char *line)
{
	static const struct {
		const char *keyword;
		int (*read)(struct reader *reader, const char *argument);
	} statements[] = {
		{ .keyword = "subject", .read = read_subject },
		{ .keyword = "needs", .read = read_need },
		{ .keyword = "file", .read = read_file },
		{ .keyword = "in", .read = read_definition },
		{ .keyword = "below", .read = read_landmark },
		{ .keyword = "through", .read = read_last_pattern },
	};
	const char *keyword;

	if (*line == '+')
		return read_new_line(reader, line + 1);
	if (*line == '>') {
		read_explanation(reader, line + 1);
		return 0;
	}
	keyword = next_word(&line);
	if (!*line)
		return refuse(reader, "nothing follows \"%s\"", keyword);
	for (size_t i = 0; i < ARRAY_SIZE(statements); i++)
		if (strcasecmp(keyword, statements[i].keyword) == 0)
			return statements[i].read(reader, line);
	for (size_t kind = 0; kind < ARRAY_SIZE(edit_keywords); kind++)
		if (strcasecmp(keyword, edit_keywords[kind]) == 0)
			return read_edit(reader, (enum edit_kind)kind, line);
	return refuse(reader, "there is no statement \"%s\"", keyword);
}

static int check_complete(const struct fix *fix, struct pp_error *error)
{
	if (fix->explanation.failed)
		return fail_memory(error);
	if (!fix->subject || !fix->explanation.size || !fix->edits.count)
		return fail(error, "%s: a fix needs a subject, an explanation and an edit",
			    fix->path);
	array_for_each(edit, &fix->edits) {
		if (edit->kind == EDIT_CHANGE && edit->lines.count != 1)
			return fail(error, "%s:%u: \"change\" takes exactly one \"+\" line",
				    fix->path, edit->line_number);
		if (edit->kind != EDIT_REPLACE && !edit->lines.count)
			return fail(error, "%s:%u: \"%s\" has no \"+\" line", fix->path,
				    edit->line_number, edit_keywords[edit->kind]);
	}
	return 0;
}

int fix_read(struct fix *fix, const char *path, struct pp_error *error)
{
	struct reader reader = { .fix = fix, .error = error };
	char *line;
	int result;

	*fix = (struct fix){ 0 };
	fix->path = keep(&reader, path);
	if (lines_open(&reader.lines, fix->path, error) < 0)
		return -1;
	result = read_version(&reader);
	while (result == 0 && (line = statement_next_line(&reader.lines)))
		result = read_statement(&reader, line);
	lines_close(&reader.lines);
	return result < 0 ? -1 : check_complete(fix, error);
}

void fix_free(struct fix *fix)
{
	array_for_each(edit, &fix->edits)
		array_free(&edit->lines);
	array_free(&fix->edits);
	array_free(&fix->needs);
	text_free(&fix->explanation);
	arena_free(&fix->arena);
}
