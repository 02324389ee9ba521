// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/tree.h"

#include <errno.h>

#include "base/file.h"
#include "util/memory.h"

static const char *full_path(struct tree *tree, const char *path)
{
	return format(&tree->arena, "%s/%s", tree->root, path);
}

static void add_line(struct source_file *file, const char *text)
{
	append(&file->lines, (struct source_line){ .text = text });
}

static void free_lines(struct source_file *file)
{
	array_for_each(line, &file->lines)
		array_free(&line->added);
	array_free(&file->lines);
}

/* The file's content as a string in the tree's arena, or NULL. */
static char *read_text(struct tree *tree, const char *path, struct pp_error *error)
{
	struct text content = { 0 };
	char *text = NULL;

	if (file_read(path, &content, error) < 0)
		goto out;
	if (strcspn(text_string(&content), "\r") != content.size)
		(void)fail(error, "%s: it has carriage returns or NUL bytes, unlike kernel source",
			   path);
	else if (!ends_with(text_string(&content), "\n"))
		(void)fail(error, "%s: it does not end with a line feed", path);
	else
		text = must(arena_strdup(&tree->arena, text_string(&content)));
out:
	text_free(&content);
	return text;
}

struct source_file *tree_file(struct tree *tree, const char *path, struct pp_error *error)
{
	struct source_file *file;
	char *text;

	array_for_each(known, &tree->files)
		if (same_string((*known)->path, path))
			return *known;
	text = read_text(tree, full_path(tree, path), error);
	if (!text)
		return NULL;
	file = must(arena_alloc(&tree->arena, sizeof(*file)));
	file->path = must(arena_strdup(&tree->arena, path));
	add_line(file, "");
	while (*text)
		add_line(file, strsep(&text, "\n"));
	append(&tree->files, file);
	return file;
}

static void settle_file(struct source_file *file)
{
	struct source_file settled = { .path = file->path, .changed = file->changed };

	array_for_each(line, &file->lines) {
		settled.changed |= is_edited(line);
		if (!line->removed)
			add_line(&settled, line->text);
		array_for_each(text, &line->added)
			add_line(&settled, *text);
	}
	free_lines(file);
	*file = settled;
}

void tree_settle(struct tree *tree)
{
	array_for_each(file, &tree->files)
		settle_file(*file);
}

static int write_beside(struct tree *tree, const struct source_file *file, struct new_file *output,
			struct pp_error *error)
{
	const char *path = full_path(tree, file->path);

	if (new_file_open(output, path, error) < 0)
		return -1;
	for (size_t i = 1; i < file->lines.count; i++)
		fprintf(output->stream, "%s\n", file->lines.at[i].text);
	if (fflush(output->stream) == 0 && !ferror(output->stream))
		return 0;
	(void)fail(error, "%s: %s", path, strerror(errno));
	new_file_discard(output);
	return -1;
}

int tree_save(struct tree *tree, struct pp_error *error)
{
	struct new_file *outputs =
		must(arena_array(&tree->arena, tree->files.count, sizeof(*outputs)));
	size_t written = 0;
	int result = 0;

	array_for_each(file, &tree->files) {
		if (!(*file)->changed)
			continue;
		result = write_beside(tree, *file, &outputs[written], error);
		if (result < 0)
			break;
		written++;
	}
	for (size_t i = 0; i < written; i++) {
		if (result == 0)
			result = new_file_commit(&outputs[i], error);
		else
			new_file_discard(&outputs[i]);
	}
	return result;
}

void tree_free(struct tree *tree)
{
	array_for_each(file, &tree->files)
		free_lines(*file);
	array_free(&tree->files);
	arena_free(&tree->arena);
}
