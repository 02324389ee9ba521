// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/copying.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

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

void list_tree(const char *top, const char *name, struct words *names, struct arena *arena)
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

int copy_file(const char *from, const char *to, struct pp_error *error)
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

int copy_folder(const char *from, const char *to, struct arena *arena, struct pp_error *error)
{
	struct words names = { 0 };
	int result = 0;

	list_tree(from, ".", &names, arena);
	for (size_t i = 0; !result && i < names.all.count; i++) {
		const char *source = format(arena, "%s/%s", from, names.all.at[i]);
		const char *copy = format(arena, "%s/%s", to, names.all.at[i]);

		if (!is_relative_link(source))
			result = copy_file(source, copy, error);
		else if (make_folders_above(copy, error) < 0 || copy_link(source, copy, error) < 0)
			result = -1;
	}
	array_free(&names.all);
	return result;
}
