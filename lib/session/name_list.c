// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/name_list.h"

#include "base/lines.h"

#define FILE_PREFIX "file://"

static u64 key_of(const char *name)
{
	return hash_bytes(0, name, strlen(name));
}

static bool is_name(const void *listed, const void *name)
{
	return same_string(listed, name);
}

static int add_name(struct name_list *names, const char *name, struct pp_error *error)
{
	char *copy = arena_strdup(&names->arena, name);

	if (!copy || !array_add(&names->all, copy) ||
	    !hash_add(&names->by_name, key_of(copy), copy))
		return fail_memory(error);
	return 0;
}

static int add_file(struct name_list *names, const char *path, struct pp_error *error)
{
	struct lines lines;
	int result = lines_open(&lines, path, error);

	for (const char *line; !result && (line = lines_next(&lines));)
		result = add_name(names, line, error);
	lines_close(&lines);
	return result;
}

int name_list_parse(struct name_list *names, const char *list, struct pp_error *error)
{
	char *rest = list ? arena_strdup(&names->arena, list) : NULL;
	int result = list && !rest ? fail_memory(error) : 0;

	while (!result && rest) {
		const char *word = strsep(&rest, ",");

		if (starts_with(word, FILE_PREFIX))
			result = add_file(names, word + strlen(FILE_PREFIX), error);
		else
			result = add_name(names, word, error);
	}
	return result;
}

bool name_list_has(const struct name_list *names, const char *name)
{
	return name && hash_find(&names->by_name, key_of(name), is_name, name);
}

void name_list_free(struct name_list *names)
{
	array_free(&names->all);
	hash_free(&names->by_name);
	arena_free(&names->arena);
}
