// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/stage.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

static int make_empty(struct trial *t, const char *folder, struct pp_error *error)
{
	if (make_folders_above(format(&t->arena, "%s/" STAGE_HOME "/", folder), error) < 0)
		return -1;
	return make_folders_above(format(&t->arena, "%s/" STAGE_SYMFS "/", folder), error);
}

int stage_make(struct trial *t, struct pp_error *error)
{
	return make_empty(t, t->stage, error);
}

int copy_link(const char *from, const char *to, struct pp_error *error)
{
	char target[PATH_MAX] = "";

	if (readlink(from, target, sizeof(target) - 1) < 0 || symlink(target, to) < 0)
		return fail(error, "%s: %s", to, strerror(errno));
	return 0;
}

static bool is_relative_link(const char *path)
{
	char first;

	return readlink(path, &first, 1) == 1 && first != '/';
}

static int is_entry(const struct dirent *entry)
{
	return !same_string(entry->d_name, ".") && !same_string(entry->d_name, "..");
}

/* Adds the paths of all but folders, relative to @top, in the same order on any machine. */
static void list_tree(const char *top, const char *name, struct words *names, struct arena *arena)
{
	const char *path = format(arena, "%s/%s", top, name);
	struct dirent **entries = NULL;
	struct stat st;
	int count;

	if (lstat(path, &st) < 0)
		return;
	if (!S_ISDIR(st.st_mode)) {
		append(&names->all, name);
		return;
	}
	count = scandir(path, &entries, is_entry, alphasort);
	for (int i = 0; i < count; i++) {
		list_tree(top, format(arena, "%s/%s", name, entries[i]->d_name), names, arena);
		free(entries[i]);
	}
	free(entries);
}

void stage_list(struct trial *t, const char *name, struct words *names)
{
	list_tree(t->stage, name, names, &t->arena);
}

static int copy_file(const char *from, const char *to, struct pp_error *error)
{
	struct text content = { 0 };
	int result = make_folders_above(to, error);

	if (!result)
		result = file_read(from, &content, error);
	if (!result)
		result = file_write(to, &content, error);
	text_free(&content);
	return result;
}

static int copy_folder(struct trial *t, const char *from, const char *to, struct pp_error *error)
{
	struct words names = { 0 };
	int result = 0;

	list_tree(from, ".", &names, &t->arena);
	for (size_t i = 0; !result && i < names.all.count; i++) {
		const char *source = format(&t->arena, "%s/%s", from, names.all.at[i]);
		const char *copy = format(&t->arena, "%s/%s", to, names.all.at[i]);

		if (!is_relative_link(source))
			result = copy_file(source, copy, error);
		else if (make_folders_above(copy, error) < 0 || copy_link(source, copy, error) < 0)
			result = -1;
	}
	array_free(&names.all);
	return result;
}

int stage_copy(struct trial *t, const char *folder, struct pp_error *error)
{
	return make_empty(t, folder, error) < 0 ? -1 : copy_folder(t, t->stage, folder, error);
}

u64 stage_size(struct trial *t)
{
	struct words names = { 0 };
	struct stat st;
	u64 size = 0;

	stage_list(t, ".", &names);
	array_for_each(name, &names.all)
		if (lstat(trial_path(t, *name), &st) == 0)
			size += (u64)st.st_size;
	array_free(&names.all);
	return size;
}

int stage_add(struct trial *t, const char *from, const char *name, struct pp_error *error)
{
	struct stat st;

	if (stat(from, &st) < 0)
		return fail(error, "%s: %s", from, strerror(errno));
	if (S_ISDIR(st.st_mode))
		return copy_folder(t, from, trial_path(t, name), error);
	if (!S_ISREG(st.st_mode))
		return fail(error, "%s is not a regular file", from);
	return copy_file(from, trial_path(t, name), error);
}
