// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/stage.h"

#include <errno.h>
#include <sys/stat.h>

#include "harness/reduce/copying.h"

int stage_make(struct replay *replay, struct pp_error *error)
{
	if (make_folders_above(replay_path(replay, STAGE_HOME "/"), error) < 0)
		return -1;
	return make_folders_above(replay_path(replay, STAGE_SYMFS "/"), error);
}

void stage_list(struct replay *replay, const char *name, struct words *names)
{
	list_tree(replay->stage, name, names, &replay->arena);
}

u64 stage_size(struct replay *replay)
{
	struct words names = { 0 };
	struct stat st;
	u64 size = 0;

	stage_list(replay, ".", &names);
	array_for_each(name, &names.all)
		if (lstat(replay_path(replay, *name), &st) == 0)
			size += (u64)st.st_size;
	array_free(&names.all);
	return size;
}

int stage_add(struct replay *replay, const char *from, const char *name, struct pp_error *error)
{
	struct stat st;

	if (stat(from, &st) < 0)
		return fail(error, "%s: %s", from, strerror(errno));
	if (S_ISDIR(st.st_mode))
		return copy_folder(from, replay_path(replay, name), &replay->arena, error);
	if (!S_ISREG(st.st_mode))
		return fail(error, "%s is not a regular file", from);
	return copy_file(from, replay_path(replay, name), error);
}
