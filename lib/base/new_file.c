// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/strings.h"

static int cannot_write(struct new_file *file, struct pp_error *error)
{
	error_format(error, PP_ERROR_OUTPUT, "%s: cannot write: %s", file->path, strerror(errno));
	new_file_discard(file);
	return -1;
}

/* Where the file system can, the file has no name until it is whole, so a kill leaves nothing. */
static FILE *open_unnamed(const char *path)
{
	char folder[PATH_MAX];
	FILE *stream;
	int fd;

	/* That is how new_file_commit() gives it one. */
	if (access("/proc/self/fd", X_OK) != 0)
		return NULL;
	snprintf(folder, sizeof(folder), "%.*s.", directory_length(path), path);
	fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
	stream = fd < 0 ? NULL : fdopen(fd, "w");
	if (fd >= 0 && !stream)
		close(fd);
	return stream;
}

static bool is_standard_output(const struct stat *file)
{
	struct stat out;

	return fstat(STDOUT_FILENO, &out) == 0 && is_same_file(file, &out);
}

int new_file_open(struct new_file *file, const char *path, struct pp_error *error)
{
	struct stat st;
	bool exists = stat(path, &st) == 0;
	char *temporary;

	*file = (struct new_file){ .path = path };
	if (exists && (!S_ISREG(st.st_mode) || is_standard_output(&st))) {
		file->stream = S_ISREG(st.st_mode) ? fdopen(dup(STDOUT_FILENO), "w") :
						     fopen(path, "we");
		return file->stream ? 0 : cannot_write(file, error);
	}
	file->target = exists ? realpath(path, NULL) : strdup(path);
	if (!file->target || asprintf(&temporary, "%s.%ld.part", file->target, (long)getpid()) < 0)
		return cannot_write(file, error);
	file->stream = open_unnamed(file->target);
	file->unnamed = file->stream;
	if (!file->stream)
		file->stream = fopen(temporary, "wxe");
	if (!file->stream) {
		cannot_write(file, error);
		free(temporary);
		return -1;
	}
	file->temporary = temporary;
	if (exists)
		new_file_set_mode(file, st.st_mode);
	return 0;
}

void new_file_set_mode(const struct new_file *file, mode_t mode)
{
	/* Some file systems have no modes, and that is no reason to write nothing. */
	if (file->temporary)
		fchmod(fileno(file->stream), mode & ACCESSPERMS);
}

int new_file_commit(struct new_file *file, struct pp_error *error)
{
	bool failed = fflush(file->stream) || ferror(file->stream);
	char link[sizeof("/proc/self/fd/-2147483648")];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fileno(file->stream));
	if (!failed && file->unnamed) {
		failed = linkat(AT_FDCWD, link, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) < 0;
		file->unnamed = failed;
	}
	failed |= fclose(file->stream) != 0;
	file->stream = NULL;
	if (failed || (file->temporary && rename(file->temporary, file->target) < 0))
		return cannot_write(file, error);
	free(file->temporary);
	file->temporary = NULL;
	new_file_discard(file);
	return 0;
}

void new_file_discard(struct new_file *file)
{
	if (file->stream)
		fclose(file->stream);
	if (file->temporary && !file->unnamed)
		unlink(file->temporary);
	free(file->temporary);
	free(file->target);
	*file = (struct new_file){ .path = file->path };
}
