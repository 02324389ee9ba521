// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/case/names.h"

#include <fnmatch.h>
#include <unistd.h>

enum { RENAMINGS_VERSION = 1 };

int renamings_read(struct renamings *renamings, const char *path, struct arena *arena,
		   struct pp_error *error)
{
	struct statements statements = { 0 };
	int result = 0;

	if (access(path, F_OK) == 0)
		result = statements_read(&statements, path, RENAMINGS_VERSION, arena, error);
	array_for_each(s, &statements.all) {
		struct renaming renaming = { .former = s->keyword };

		words_add(&renaming.cases, arena, s->rest);
		append(&renamings->all, renaming);
		if (!result && !renaming.cases.all.count)
			result = statement_fail(s, error, "expected the cases that replace %s",
						s->keyword);
	}
	array_free(&statements.all);
	return result;
}

void renamings_free(struct renamings *renamings)
{
	array_for_each(renaming, &renamings->all)
		array_free(&renaming->cases.all);
	array_free(&renamings->all);
}

void renamings_of(const struct renamings *renamings, const char *name, const char *variant,
		  struct words *former_names, struct arena *arena)
{
	array_for_each(renaming, &renamings->all)
		if (words_contain(&renaming->cases, name))
			append(&former_names->all,
			       format(arena, "%s/%s", renaming->former, variant));
}

bool name_selected(const struct words *patterns, const char *name)
{
	array_for_each(pattern, &patterns->all) {
		for (const char *part = name; part; part = strchr(part, '/')) {
			part += *part == '/';
			if (fnmatch(*pattern, part, FNM_LEADING_DIR) == 0 ||
			    (ends_with(*pattern, "/") && starts_with(part, *pattern)))
				return true;
		}
	}
	return !patterns->all.count;
}
