// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/shared_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "util/process.h"

enum { TRIES_PER_SECOND = 100, MICROSECONDS_BETWEEN_TRIES = 1000000 / TRIES_PER_SECOND };

enum attempt { ATTEMPT_DONE, ATTEMPT_AGAIN, ATTEMPT_IN_THE_WAY };

static bool has_content(int fd, struct bytes wanted)
{
	struct text content = { 0 };
	struct pp_error ignored;
	bool is_same = file_read_rest(fd, "", &content, &ignored) == 0 &&
		       content.size == wanted.size &&
		       !memcmp(text_string(&content), wanted.data, wanted.size);

	text_free(&content);
	return is_same;
}

/* A file that nobody has locked is a user's, or was left by a run that was killed. */
static enum attempt use_existing(struct shared_file *file, struct bytes content)
{
	int fd = file_open_regular(file->path);
	enum attempt attempt = ATTEMPT_AGAIN;
	struct stat st;

	if (fd < 0)
		return ATTEMPT_AGAIN;
	if (flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, &st) == 0 && st.st_nlink)
		attempt = has_content(fd, content) ? ATTEMPT_DONE : ATTEMPT_IN_THE_WAY;
	if (attempt == ATTEMPT_DONE)
		file->fd = fd;
	else
		close(fd);
	return attempt;
}

/* The file gets its name when it is whole and locked; link() never replaces another. */
static const char *take_name(struct shared_file *file, const char *draft, struct bytes content,
			     unsigned int seconds, struct arena *arena)
{
	enum attempt attempt = ATTEMPT_AGAIN;

	for (u64 i = 0; attempt == ATTEMPT_AGAIN && i <= (u64)seconds * TRIES_PER_SECOND; i++) {
		file->is_ours = link(draft, file->path) == 0;
		if (file->is_ours)
			return NULL;
		if (errno != EEXIST || stop_signal)
			return format(arena, "cannot make %s: %s", file->path, strerror(errno));
		attempt = use_existing(file, content);
		if (attempt == ATTEMPT_AGAIN)
			usleep(MICROSECONDS_BETWEEN_TRIES);
	}
	return attempt == ATTEMPT_DONE ? NULL : format(arena, "%s is in the way", file->path);
}

const char *shared_file_acquire(struct shared_file *file, const char *path, struct bytes content,
				unsigned int seconds, struct arena *arena)
{
	char *draft = path_beside(arena, path, ".perfproof-XXXXXX");
	int fd = mkostemp(draft, O_CLOEXEC);
	const char *obstacle;

	*file = (struct shared_file){ .path = path, .fd = fd };
	if (fd < 0 || flock(fd, LOCK_EX) < 0 || !file_write_all(fd, content) ||
	    fchmod(fd, S_IRUSR | S_IRGRP | S_IROTH) < 0)
		obstacle = format(arena, "cannot make %s: %s", path, strerror(errno));
	else
		obstacle = take_name(file, draft, content, seconds, arena);
	if (fd >= 0)
		unlink(draft);
	if (fd >= 0 && !file->is_ours)
		close(fd);
	return obstacle;
}

void shared_file_release(struct shared_file *file)
{
	if (file->is_ours)
		unlink(file->path);
	close(file->fd);
}
