/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The form that cases, manifests, truths, baselines and the catalogue share: each line is a keyword
 * and the rest.
 */
#ifndef PERFPROOF_UTIL_STATEMENTS_H
#define PERFPROOF_UTIL_STATEMENTS_H

#include "base/lines.h"
#include "util/paths.h"

struct statement {
	const char *keyword;
	char *rest;
	const char *path;
	unsigned int line;
};

struct statements {
	ARRAY(struct statement) all;
	unsigned int version; /* that the file gives; 0 if it gives none, which means 1 */
	u64 digest; /* of what they say, whatever the comments and spacing */
};

/*
 * Appends the statements of @path, whose strings are made in @arena. It deals with two itself:
 * "version N" must not be above @version, and "include FILE" names a file beside this one.
 */
int statements_read(struct statements *statements, const char *path, unsigned int version,
		    struct arena *arena, struct pp_error *error);

/*
 * As lines_next_statement(), but outside double quotes a no-break space becomes a plain one. Text
 * that is pasted from a page or a mail has them, and they look alike.
 */
char *statement_next_line(struct lines *lines);

static inline bool says(const struct statement *statement, const char *keyword)
{
	return same_string(statement->keyword, keyword);
}

/* As fail(), with the statement's file and line before the message. */
#define statement_fail(statement, error, ...)                                                   \
	lines_fail(&((struct lines){ .path = (statement)->path, .number = (statement)->line }), \
		   error, __VA_ARGS__)
#define statement_unknown(statement, error) \
	statement_fail(statement, error, "unknown keyword \"%s\"", (statement)->keyword)

#endif
