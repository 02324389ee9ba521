/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Text that people write or save: a byte order mark, CRLF, blank lines and a missing last newline
 * are all accepted. Lines and words are cut out of the buffer in place.
 */
#ifndef PERFPROOF_BASE_LINES_H
#define PERFPROOF_BASE_LINES_H

#include "base/parse.h"
#include "base/text.h"

struct lines {
	const char *path; /* for messages */
	struct text text;
	size_t next;
	unsigned int number; /* of the line last returned */
};

/* Reads all of @path, which may be a pipe. */
int lines_open(struct lines *lines, const char *path, struct pp_error *error);
/* Reads the rest of @fd. */
int lines_read(struct lines *lines, int fd, const char *path, struct pp_error *error);
void lines_close(struct lines *lines);

/* The next line that is not blank, without space at either end; NULL after the last. */
char *lines_next(struct lines *lines);
/* The same, passing over lines that begin with '#'. */
char *lines_next_statement(struct lines *lines);

/* As fail(), with "path:line: " before the message. */
void lines_format_error(const struct lines *lines, struct pp_error *error, const char *format, ...)
	PRINTF_LIKE(3, 4);
#define lines_fail(lines, error, ...) (lines_format_error(lines, error, __VA_ARGS__), -1)

/* Cuts the first word off *@rest, which then begins with the second. NULL if there is none. */
char *next_word(char **rest);
/* The same, but double quotes keep spaces in the word, and are removed. */
char *next_quoted_word(char **rest);

#endif
