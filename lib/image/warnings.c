// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/warnings.h"

#include "base/text.h"

struct warning {
	const char *text;
	const char *instance; /* empty, unless instances are counted */
};

void warnings_init(struct warnings *warnings)
{
	*warnings = (struct warnings){ .lock = PTHREAD_MUTEX_INITIALIZER };
}

void warnings_free(struct warnings *warnings)
{
	hash_free(&warnings->known);
	array_free(&warnings->all);
	array_free(&warnings->lines);
	arena_free(&warnings->arena);
	pthread_mutex_destroy(&warnings->lock);
}

static int compare_warnings(const struct warning *a, const struct warning *b)
{
	int order = strcmp(a->text, b->text);

	return order ? order : strcmp(a->instance, b->instance);
}

static bool is_same_warning(const void *a, const void *b)
{
	return compare_warnings(a, b) == 0;
}

static bool keep(struct warnings *warnings, const struct warning *warning)
{
	u64 digest = hash_bytes(0, warning->text, strlen(warning->text));
	struct warning *kept;

	digest = hash_bytes(digest, warning->instance, strlen(warning->instance));
	if (hash_find(&warnings->known, digest, is_same_warning, warning))
		return true;
	kept = arena_alloc(&warnings->arena, sizeof(*kept));
	if (!kept)
		return false;
	kept->text = arena_strdup(&warnings->arena, warning->text);
	kept->instance = arena_strdup(&warnings->arena, warning->instance);
	return kept->text && kept->instance && hash_add(&warnings->known, digest, kept) &&
	       array_add(&warnings->all, kept);
}

void warnings_vadd(struct warnings *warnings, const char *instance, const char *format,
		   va_list args)
{
	struct warning warning = { .instance = instance ? instance : "" };
	char *text;

	if (!warnings_check_memory(warnings, vasprintf(&text, format, args) >= 0))
		return;
	warning.text = text;
	pthread_mutex_lock(&warnings->lock);
	warnings_check_memory(warnings, keep(warnings, &warning));
	pthread_mutex_unlock(&warnings->lock);
	free(text);
}

void warnings_add(struct warnings *warnings, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	warnings_vadd(warnings, NULL, format, args);
	va_end(args);
}

void warnings_count(struct warnings *warnings, const char *instance, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	warnings_vadd(warnings, instance, format, args);
	va_end(args);
}

static int compare_pointers_to_warnings(const void *a, const void *b)
{
	return compare_warnings(*(struct warning *const *)a, *(struct warning *const *)b);
}

static bool add_line(struct warnings *warnings, const struct warning *first, size_t count)
{
	char *line;

	if (*first->instance)
		line = arena_printf(&warnings->arena, "%s: %zu, such as %s", first->text, count,
				    first->instance);
	else
		line = arena_strdup(&warnings->arena, first->text);
	return line && array_add(&warnings->lines, make_printable(line));
}

size_t warnings_lines(struct warnings *warnings, const char *const **lines)
{
	struct warning *const *all = warnings->all.at;
	size_t end;

	array_sort(&warnings->all, compare_pointers_to_warnings);
	warnings->lines.count = 0;
	for (size_t first = 0; first < warnings->all.count; first = end) {
		end = first + 1;
		while (end < warnings->all.count && same_string(all[end]->text, all[first]->text))
			end++;
		warnings_check_memory(warnings, add_line(warnings, all[first], end - first));
	}
	*lines = warnings->lines.at;
	return warnings->lines.count;
}
