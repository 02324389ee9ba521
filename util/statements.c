// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/statements.h"

#include <errno.h>
#include <unistd.h>

#include "base/hash.h"

enum { DEEPEST_INCLUDE = 8 };

struct reading {
	struct statements *statements;
	unsigned int version, depth;
	struct arena *arena;
	struct pp_error *error;
};

static void make_spaces_plain(char *line)
{
	static const char no_break[] = "\u00a0";
	bool is_quoted = false;
	char *to = line;

	if (!strstr(line, no_break))
		return;
	for (const char *from = line; *from; from++) {
		is_quoted ^= *from == '"';
		if (!is_quoted && starts_with(from, no_break)) {
			from += strlen(no_break) - 1;
			*to++ = ' ';
		} else {
			*to++ = *from;
		}
	}
	while (to > line && to[-1] == ' ')
		to--;
	*to = '\0';
}

char *statement_next_line(struct lines *lines)
{
	for (char *line; (line = lines_next(lines));) {
		make_spaces_plain(line);
		line += strspn(line, " \t");
		if (*line && *line != '#')
			return line;
	}
	return NULL;
}

static int read_file(struct reading *r, const char *path);

static int include(struct reading *r, const struct lines *lines, const char *name)
{
	const char *path = path_beside(r->arena, lines->path, name);
	int result;

	if (access(path, R_OK) < 0)
		return lines_fail(lines, r->error, "cannot include %s: %s", path, strerror(errno));
	if (r->depth == DEEPEST_INCLUDE)
		return lines_fail(lines, r->error, "includes are nested too deeply");
	r->depth++;
	result = read_file(r, path);
	r->depth--;
	return result;
}

static int take(struct reading *r, const struct lines *lines, char *line)
{
	struct statement s = {
		.rest = must(arena_strdup(r->arena, line)),
		.path = lines->path,
		.line = lines->number,
	};
	u64 version;

	s.keyword = next_word(&s.rest);
	if (says(&s, "include"))
		return include(r, lines, s.rest);
	if (says(&s, "version")) {
		if (!parse_u64(s.rest, 10, &version) || !version)
			return lines_fail(lines, r->error, "the version must be a number");
		if (version > r->version)
			return lines_fail(lines, r->error, "version %s needs a later perfproof",
					  s.rest);
		if (!r->depth)
			r->statements->version = (unsigned int)version;
		return 0;
	}
	for (const char *word; (word = next_word(&line));)
		r->statements->digest = hash_bytes(r->statements->digest, word, strlen(word));
	append(&r->statements->all, s);
	return 0;
}

static int read_file(struct reading *r, const char *path)
{
	struct lines lines;
	int result = lines_open(&lines, must(arena_strdup(r->arena, path)), r->error);

	for (char *line; !result && (line = statement_next_line(&lines));)
		result = take(r, &lines, line);
	lines_close(&lines);
	return result;
}

int statements_read(struct statements *statements, const char *path, unsigned int version,
		    struct arena *arena, struct pp_error *error)
{
	return read_file(&(struct reading){ .statements = statements,
					    .version = version,
					    .depth = 0,
					    .arena = arena,
					    .error = error },
			 path);
}
