// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/sources.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parse.h"

int sources_add(struct sources *s, int fd, const char *path, struct pp_error *error)
{
	struct source source = { 0 };

	stream_init(&source.stream, fd, path, &s->usage, &s->damage);
	/* Only the first file has a header to tell how its records are read. */
	if (s->all.count) {
		source.stream.format = s->all.at[0].stream.format;
		source.stream.framing.events = s->all.at[0].stream.framing.events;
	}
	if (array_add(&s->all, source))
		return 0;
	close(fd);
	return fail_memory(error);
}

int sources_open_first(struct sources *s, const char *path, struct pp_error *error)
{
	bool from_stdin = same_string(path, "-");
	struct stat st;
	bool directory = !from_stdin && stat(path, &st) == 0 && S_ISDIR(st.st_mode);
	const char *given = from_stdin ? "standard input" : path;
	const char *name = arena_printf(&s->arena, directory ? "%s/data" : "%s", given);
	int fd;

	if (!name)
		return fail_memory(error);
	if (from_stdin && isatty(STDIN_FILENO))
		return fail(error, "standard input is a terminal, not a perf recording");
	fd = from_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) :
			  open(name, O_RDONLY | O_CLOEXEC);
	if (fd < 0 && directory && errno == ENOENT)
		return fail(error, "%s: not a perf recording: a directory with no file \"data\"",
			    path);
	if (fd < 0)
		return fail(error, "%s: %s", name, strerror(errno));
	if (fstat(fd, &st) == 0)
		s->modified = st.st_mtime;
	s->is_directory = directory;
	return sources_add(s, fd, name, error);
}

/* One more than the highest N of the files named @first.N. */
static u64 count_others(const char *first)
{
	const char *name = last_component(first);
	DIR *folder = file_list_folder_of(first);
	u64 count = 0, n;

	for (const struct dirent *entry; folder && (entry = readdir(folder));)
		if (starts_with(entry->d_name, name) && entry->d_name[strlen(name)] == '.' &&
		    parse_u64(entry->d_name + strlen(name) + 1, 10, &n) && n < UINT16_MAX)
			count = MAX(count, n + 1);
	if (folder)
		closedir(folder);
	return count;
}

int sources_open_others(struct sources *s, struct pp_error *error)
{
	const char *first = s->all.at[0].stream.file.path;
	u64 count = count_others(first);

	for (unsigned int n = 0; n < count; n++) {
		const char *path = arena_printf(&s->arena, "%s.%u", first, n);
		int fd = path ? file_open_regular(path) : -1;

		if (!path)
			return fail_memory(error);
		if (fd < 0 && errno != ENOENT)
			return fail(error, "%s: %s", path, strerror(errno));
		if (fd < 0)
			damage_note(&s->damage, "%s is missing, with the records of one buffer",
				    path);
		else if (sources_add(s, fd, path, error) < 0)
			return -1;
	}
	return 0;
}

void sources_close(struct sources *s)
{
	array_for_each(source, &s->all)
		stream_close(&source->stream);
	array_free(&s->all);
	arena_free(&s->arena);
}

size_t sources_choose(const struct sources *s)
{
	size_t best = s->all.count;

	for (size_t i = 0; i < s->all.count; i++)
		if (!s->all.at[i].stream.ended &&
		    (best == s->all.count || s->all.at[i].newest < s->all.at[best].newest))
			best = i;
	return best;
}
