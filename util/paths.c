// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/paths.h"

#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *own_path(struct arena *arena)
{
	char path[PATH_MAX];
	ssize_t length = readlink("/proc/self/exe", path, sizeof(path));

	return length > 0 ? must(arena_strndup(arena, path, (size_t)length)) : NULL;
}

bool program_is_installed(struct arena *arena, const char *program)
{
	const char *search = getenv("PATH");
	char *folders = must(arena_strdup(arena, search ? search : "/bin:/usr/bin"));

	for (const char *folder; (folder = strsep(&folders, ":"));)
		if (access(format(arena, "%s/%s", *folder ? folder : ".", program), X_OK) == 0)
			return true;
	return false;
}

char *absolute_path(struct arena *arena, const char *path)
{
	char *here = *path == '/' ? NULL : getcwd(NULL, 0);
	char *whole;

	while (starts_with(path, "./"))
		path += strlen("./");
	whole = here ? format(arena, "%s/%s", here, path) : format(arena, "%s", path);
	free(here);
	return whole;
}

const char *find_own_share(struct arena *arena)
{
	static const char *const places[] = { "share", "../share/perfproof" };
	const char *self = own_path(arena);

	for (size_t i = 0; self && i < ARRAY_SIZE(places); i++) {
		const char *path = path_beside(arena, self, places[i]);

		if (access(format(arena, "%s/tests", path), F_OK) == 0)
			return path;
	}
	return NULL;
}

char *path_beside(struct arena *arena, const char *path, const char *name)
{
	return format(arena, "%.*s%s", directory_length(path), path, name);
}

void words_add_paths(struct words *paths, struct arena *arena, const char *directory,
		     const char *pattern)
{
	struct text whole = { 0 };
	glob_t found;

	/* glob() must take the directory's name as it is. */
	for (const char *c = directory; *c; c++)
		text_printf(&whole, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
	text_printf(&whole, "/%s", pattern);
	if (glob(keep_text(arena, &whole), 0, NULL, &found) == GLOB_NOSPACE)
		out_of_memory();
	for (size_t i = 0; i < found.gl_pathc; i++)
		append(&paths->all, must(arena_strdup(arena, found.gl_pathv[i])));
	globfree(&found);
}

char *make_scratch_folder(struct arena *arena, struct pp_error *error)
{
	const char *parent = getenv("TMPDIR");
	char *path = format(arena, "%s/perfproof-XXXXXX", parent && *parent ? parent : "/tmp");

	if (mkdtemp(path))
		return absolute_path(arena, path);
	(void)fail(error, "cannot make %s: %s", path, strerror(errno));
	return NULL;
}

int make_folders_above(const char *path, struct pp_error *error)
{
	char *copy = must(strdup(path));
	int result = 0;

	for (char *slash = strchr(copy + 1, '/'); slash && !result;
	     slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (mkdir(copy, ACCESSPERMS) < 0 && errno != EEXIST)
			result = fail(error, "%s: %s", copy, strerror(errno));
		*slash = '/';
	}
	free(copy);
	return result;
}

static int remove_entry(const char *path, const struct stat *st, int type, struct FTW *where)
{
	(void)st, (void)type, (void)where;
	remove(path);
	return 0;
}

void remove_tree(const char *path)
{
	enum { MOST_OPEN_FOLDERS = 16 };

	nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
