// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/parse.h"

int file_open_regular(const char *path)
{
	struct stat st;

	if (stat(path, &st) < 0)
		return -1;
	if (S_ISREG(st.st_mode))
		return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	errno = S_ISDIR(st.st_mode) ? EISDIR : ENODEV;
	return -1;
}

DIR *file_list_folder_of(const char *path)
{
	char folder[PATH_MAX];

	snprintf(folder, sizeof(folder), "%.*s.", directory_length(path), path);
	return opendir(folder);
}

int file_read_rest(int fd, const char *path, struct text *content, struct pp_error *error)
{
	for (;;) {
		size_t wanted = MAX(content->size, 4096);
		char *place = text_extend(content, wanted);
		ssize_t got;

		if (!place)
			return fail_memory(error);
		got = read(fd, place, wanted);
		content->size -= wanted - (size_t)MAX(got, 0);
		if (!got)
			return 0;
		if (got < 0 && errno != EINTR)
			return fail(error, "%s: %s", path, strerror(errno));
	}
}

int file_read(const char *path, struct text *content, struct pp_error *error)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), result;

	if (fd < 0)
		return fail(error, "%s: %s", path, strerror(errno));
	result = file_read_rest(fd, path, content, error);
	close(fd);
	return result;
}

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

	snprintf(folder, sizeof(folder), "%.*s.", directory_length(path), path);
	fd = access("/proc/self/fd", X_OK) ? -1 :
					     open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
	stream = fd < 0 ? NULL : fdopen(fd, "w");
	if (fd >= 0 && !stream)
		close(fd);
	return stream;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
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
	char link[32];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fileno(file->stream));
	if (!failed && file->unnamed)
		failed = file->unnamed =
			linkat(AT_FDCWD, link, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW);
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

int file_write(const char *path, struct text *content, struct pp_error *error)
{
	struct new_file file;

	if (new_file_open(&file, path, error) < 0)
		return -1;
	if (text_flush(content, file.stream, error) < 0) {
		new_file_discard(&file);
		return -1;
	}
	return new_file_commit(&file, error);
}

int file_temporary(void)
{
	const char *directory = getenv("TMPDIR");
	char path[PATH_MAX];
	int fd;

	snprintf(path, sizeof(path), "%s/perfproof-XXXXXX",
		 directory && *directory ? directory : "/tmp");
	fd = mkostemp(path, O_CLOEXEC);
	if (fd >= 0)
		unlink(path);
	return fd;
}

bool file_write_all(int fd, struct bytes bytes)
{
	for (size_t done = 0; done < bytes.size;) {
		ssize_t written = write(fd, bytes.data + done, bytes.size - done);

		if (written < 0 && errno != EINTR)
			return false;
		done += (size_t)MAX(written, 0);
	}
	return true;
}

/* A directory recording is given by the directory's name, or by its file "data". */
static bool is_in_directory(const struct stat *file, const char *input, bool is_folder)
{
	DIR *folder = is_folder					 ? opendir(input) :
		      same_string(last_component(input), "data") ? file_list_folder_of(input) :
								   NULL;
	bool found = false;
	struct stat st;
	u64 number;

	for (const struct dirent *e; !found && folder && (e = readdir(folder));)
		found = (same_string(e->d_name, "data") ||
			 (starts_with(e->d_name, "data.") &&
			  parse_u64(e->d_name + 5, 10, &number))) &&
			!fstatat(dirfd(folder), e->d_name, &st, 0) && is_same_file(&st, file);
	if (folder)
		closedir(folder);
	return found;
}

int file_check_output(const char *path, const char *input, struct pp_error *error)
{
	struct stat from, to;

	if ((same_string(input, "-") ? fstat(STDIN_FILENO, &from) : stat(input, &from)) < 0 ||
	    stat(path, &to) < 0 ||
	    !(is_same_file(&from, &to) || is_in_directory(&to, input, S_ISDIR(from.st_mode))))
		return 0;
	return fail(error, "%s is the input, which is never changed; give another name to -o",
		    path);
}
