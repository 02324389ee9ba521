// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/series.h"

#include <unistd.h>

#include "harness/fix/edit.h"

int fix_find(struct fix *fix, const char *catalogue, const char *name, struct pp_error *error)
{
	struct arena arena = { 0 };
	const char *path = format(&arena, "%s/%s/fix", catalogue, name);
	int result;

	*fix = (struct fix){ 0 };
	if (strchr(name, '/'))
		result = fix_read(fix, name, error);
	else if (access(path, F_OK) == 0)
		result = fix_read(fix, path, error);
	else
		result =
			fail(error, "there is no fix for \"%s\"; see perfproof patch --list", name);
	arena_free(&arena);
	return result;
}

static bool has_fix(const struct series *series, const char *path)
{
	array_for_each(fix, &series->fixes)
		if (same_string(fix->path, path))
			return true;
	return false;
}

static int add(struct series *series, const char *name, bool only_needed, struct pp_error *error)
{
	struct fix fix;
	int result = fix_find(&fix, series->catalogue, name, error);

	if (result < 0 || has_fix(series, fix.path))
		goto drop;
	if (only_needed && fix_is_made(&fix, series->tree))
		goto drop;
	if (words_contain(&series->begun, fix.path)) {
		result = fail(error, "%s: it needs a fix that needs it", fix.path);
		goto drop;
	}
	append(&series->begun.all, must(arena_strdup(&series->arena, fix.path)));
	array_for_each(needed, &fix.needs) {
		if (words_contain(&series->left_out, *needed))
			continue;
		result = add(series, *needed, true, error);
		if (result < 0)
			goto drop;
	}
	append(&series->fixes, fix);
	return 0;
drop:
	fix_free(&fix);
	return result;
}

int series_add(struct series *series, const char *name, struct pp_error *error)
{
	return add(series, name, false, error);
}

void series_free(struct series *series)
{
	array_for_each(fix, &series->fixes)
		fix_free(fix);
	array_free(&series->fixes);
	array_free(&series->begun.all);
	array_free(&series->left_out.all);
	arena_free(&series->arena);
}
