// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/verdict/result.h"

void test_result_free(struct test_result *result)
{
	array_free(&result->marks.items);
	array_free(&result->messages.all);
	array_free(&result->defects);
	arena_free(&result->arena);
}

bool result_shows(const struct test_result *result, const struct defect *defect)
{
	bool has_it = false, has_only_limits = true;

	array_for_each(each, &result->defects) {
		has_it |= *each == defect;
		has_only_limits &= (*each)->is_limit;
	}
	return has_it && (!defect->is_limit || has_only_limits);
}

const char *result_defect_names(const struct test_result *result, const char *separator,
				struct arena *arena)
{
	struct text names = { 0 };

	array_for_each(defect, &result->defects)
		if (result_shows(result, *defect))
			text_printf(&names, "%s%s", names.size ? separator : "", (*defect)->name);
	return names.size ? keep_text(arena, &names) : NULL;
}
