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
static DIR *list_recording(const char *input, bool is_folder)
{
	if (is_folder)
		return opendir(input);
	return same_string(last_component(input), "data") ? file_list_folder_of(input) : NULL;
}

static bool is_in_directory(const struct stat *file, const char *input, bool is_folder)
{
	DIR *folder = list_recording(input, is_folder);
	bool found = false;
	struct stat st;
	u64 number;

	for (const struct dirent *e; !found && folder && (e = readdir(folder));)
		found = (same_string(e->d_name, "data") ||
			 (starts_with(e->d_name, "data.") &&
			  parse_u64(e->d_name + strlen("data."), 10, &number))) &&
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
