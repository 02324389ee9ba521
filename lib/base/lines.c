// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "base/file.h"

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_space(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

int lines_read(struct lines *lines, int fd, const char *path, struct pp_error *error)
{
	const char *content;

	*lines = (struct lines){ .path = path };
	if (file_read_rest(fd, path, &lines->text, error) < 0) {
		lines_close(lines);
		return -1;
	}
	content = text_string(&lines->text);
	if (starts_with(content, "\xff\xfe") || starts_with(content, "\xfe\xff")) {
		lines_close(lines);
		return fail(error, "%s: this is UTF-16 text; save it as UTF-8", path);
	}
	if (starts_with(content, UTF8_BYTE_ORDER_MARK))
		lines->next = strlen(UTF8_BYTE_ORDER_MARK);
	return 0;
}

int lines_open(struct lines *lines, const char *path, struct pp_error *error)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), result;

	*lines = (struct lines){ 0 };
	if (fd < 0)
		return fail(error, "%s: %s", path, strerror(errno));
	result = lines_read(lines, fd, path, error);
	close(fd);
	return result;
}

void lines_close(struct lines *lines)
{
	text_free(&lines->text);
}

char *lines_next(struct lines *lines)
{
	while (lines->next < lines->text.size) {
		char *line = lines->text.data + lines->next;
		size_t left = lines->text.size - lines->next;
		char *end = memchr(line, '\n', left);
		char *lone_return = memchr(line, '\r', end ? (size_t)(end - line) : left);

		if (!end)
			end = line + left;
		/* A carriage return with no newline after it ends a line too. */
		if (lone_return && lone_return + 1 < end)
			end = lone_return;
		lines->next += (size_t)(end - line) + 1;
		lines->number++;
		while (end > line && is_space(end[-1]))
			end--;
		*end = '\0';
		while (is_space(*line))
			line++;
		if (*line)
			return line;
	}
	return NULL;
}

char *lines_next_statement(struct lines *lines)
{
	char *line;

	do
		line = lines_next(lines);
	while (line && *line == '#');
	return line;
}

void lines_format_error(const struct lines *lines, struct pp_error *error, const char *format, ...)
{
	char cause[sizeof(error->message) / 2];
	va_list args;

	va_start(args, format);
	vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	error_format(error, PP_ERROR_UNUSABLE, "%s:%u: %s", lines->path, lines->number, cause);
}

static char *cut_word(char **rest, bool honour_quotes)
{
	char *p = *rest, *word, *end;
	bool quoted = false;

	while (is_space(*p))
		p++;
	if (!*p)
		return NULL;
	for (word = end = p; *p && (quoted || !is_space(*p)); p++) {
		if (honour_quotes && *p == '"')
			quoted = !quoted;
		else
			*end++ = *p;
	}
	while (is_space(*p))
		p++;
	*end = '\0';
	*rest = p;
	return word;
}

char *next_word(char **rest)
{
	return cut_word(rest, false);
}

char *next_quoted_word(char **rest)
{
	return cut_word(rest, true);
}
