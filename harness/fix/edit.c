// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/edit.h"

#include "harness/fix/anchor.h"
#include "util/memory.h"

/* An edit, and the part of the tree that it applies to. */
struct site {
	const struct fix *fix;
	const struct edit *edit;
	struct source_file *file;
	struct line_range scope;
};

static int fail_anchor(const struct site *site, const char *where, size_t found, const char *anchor,
		       struct pp_error *error)
{
	return fail(error, "%s:%u: the anchor no longer matches: \"%s\" is in %s %zu times",
		    site->fix->path, site->edit->line_number, anchor, where, found);
}

static int find_scope(struct site *site, struct tree *tree, struct pp_error *error)
{
	const struct edit *edit = site->edit;
	size_t found;

	site->file = tree_file(tree, edit->file, error);
	if (!site->file)
		return -1;
	site->scope = (struct line_range){ .first = 1, .last = site->file->lines.count - 1 };
	if (!edit->definition)
		return 0;
	found = find_definition(site->file, edit->definition, &site->scope);
	return found == 1 ? 0 : fail_anchor(site, edit->file, found, edit->definition, error);
}

static int find_only(const struct site *site, const char *pattern, size_t *line,
		     struct pp_error *error)
{
	const struct edit *edit = site->edit;
	const char *where = edit->definition ? edit->definition : edit->file;
	size_t found = find_lines(site->file, site->scope, pattern, line);

	return found == 1 ? 0 : fail_anchor(site, where, found, pattern, error);
}

/* Moves *@line down to the next one in the scope that has @pattern. */
static int find_next(const struct site *site, const char *pattern, size_t *line,
		     struct pp_error *error)
{
	struct line_range rest = { .first = *line + 1, .last = site->scope.last };

	if (find_lines(site->file, rest, pattern, line))
		return 0;
	return fail_anchor(site, "the lines that follow", 0, pattern, error);
}

static int find_range(const struct site *site, struct line_range *range, struct pp_error *error)
{
	const struct edit *edit = site->edit;
	const char *unique = edit->landmark ? edit->landmark : edit->pattern;

	if (find_only(site, unique, &range->first, error) < 0)
		return -1;
	if (edit->landmark && find_next(site, edit->pattern, &range->first, error) < 0)
		return -1;
	range->last = range->first;
	return edit->last_pattern ? find_next(site, edit->last_pattern, &range->last, error) : 0;
}

static bool has_lines_at(const struct source_file *file, size_t line, const struct edit *edit)
{
	array_for_each(text, &edit->lines)
		if (line >= file->lines.count || !same_string(file->lines.at[line++].text, *text))
			return false;
	return true;
}

static bool scope_has(const struct site *site, const char *pattern)
{
	size_t line;

	return find_lines(site->file, site->scope, pattern, &line) != 0;
}

/* The new text is there, and the old one is gone, unless it is part of the new. */
static bool is_changed(const struct site *site)
{
	const char *old = site->edit->pattern, *new = site->edit->lines.at[0];
	struct match match;

	return scope_has(site, new) && (!scope_has(site, old) || find_pattern(new, old, &match));
}

/* Whether the source has what the edit would add, or lacks what it would only remove. */
static bool is_made(const struct site *site)
{
	const struct edit *edit = site->edit;
	size_t line;

	if (edit->kind == EDIT_CHANGE)
		return is_changed(site);
	if (!edit->lines.count)
		return !scope_has(site, edit->pattern);
	line = edit->kind == EDIT_ABOVE ? 1 : site->scope.first;
	for (; line <= site->scope.last; line++)
		if (has_lines_at(site->file, line, edit))
			return true;
	return false;
}

static void add_lines(const struct site *site, size_t after, struct arena *arena)
{
	array_for_each(text, &site->edit->lines)
		append(&site->file->lines.at[after].added, must(arena_strdup(arena, *text)));
}

static int remove_lines(const struct site *site, struct line_range range, struct pp_error *error)
{
	for (size_t i = range.first; i <= range.last; i++) {
		struct source_line *line = &site->file->lines.at[i];

		if (is_edited(line))
			return fail(error, "%s:%u: an earlier edit has changed line %zu of %s",
				    site->fix->path, site->edit->line_number, i, site->file->path);
		line->removed = true;
	}
	return 0;
}

/* A range may end on a line only to take in the blank ones before it. That line then stays. */
static int replace_lines(const struct site *site, struct line_range range, struct arena *arena,
			 struct pp_error *error)
{
	struct edit shorter = *site->edit;
	struct site rest = *site;

	if (range.last > range.first && shorter.lines.count &&
	    same_string(site->file->lines.at[range.last].text,
			shorter.lines.at[shorter.lines.count - 1])) {
		range.last--;
		shorter.lines.count--;
	}
	if (remove_lines(site, range, error) < 0)
		return -1;
	rest.edit = &shorter;
	add_lines(&rest, range.last, arena);
	return 0;
}

static void add_changed_line(const struct site *site, size_t number, struct arena *arena)
{
	struct source_line *line = &site->file->lines.at[number];
	struct match match;

	find_pattern(line->text, site->edit->pattern, &match);
	append(&line->added, format(arena, "%.*s%s%s", (int)(match.start - line->text), line->text,
				    site->edit->lines.at[0], match.end));
}

static int make_edit(const struct site *site, struct arena *arena, struct pp_error *error)
{
	struct line_range range = site->scope;

	if (site->edit->pattern && find_range(site, &range, error) < 0)
		return -1;
	switch (site->edit->kind) {
	case EDIT_ABOVE:
	case EDIT_BEFORE:
		add_lines(site, range.first - 1, arena);
		break;
	case EDIT_AFTER:
		add_lines(site, range.last, arena);
		break;
	case EDIT_REPLACE:
		return replace_lines(site, range, arena, error);
	case EDIT_CHANGE:
		if (remove_lines(site, range, error) < 0)
			return -1;
		add_changed_line(site, range.first, arena);
		break;
	}
	return 0;
}

bool fix_is_made(const struct fix *fix, struct tree *tree)
{
	struct pp_error ignored;

	array_for_each(edit, &fix->edits) {
		struct site site = { .fix = fix, .edit = edit };

		if (find_scope(&site, tree, &ignored) < 0 || !is_made(&site))
			return false;
	}
	return true;
}

int fix_apply(const struct fix *fix, struct tree *tree, struct pp_error *error)
{
	/* Most anchors still match once a fix is made. */
	if (fix_is_made(fix, tree))
		return fail(error, "%s: the tree has this fix already", fix->path);
	array_for_each(edit, &fix->edits) {
		struct site site = { .fix = fix, .edit = edit };

		if (find_scope(&site, tree, error) < 0 || make_edit(&site, &tree->arena, error) < 0)
			return -1;
	}
	return 0;
}
