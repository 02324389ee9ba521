// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/written.h"

bool written_read(struct written *w, const struct statement *s, struct arena *arena)
{
	char *rest;

	if (!says(s, "event") && !says(s, "feature") && !says(s, "record") && !says(s, "write"))
		return false;
	rest = must(arena_strdup(arena, s->rest));
	*w = (struct written){ .statement = s, .type = s->keyword };
	if (says(s, "feature") || says(s, "record"))
		w->type = next_word(&rest);
	if (w->type && !fields_split(&w->fields, rest))
		return true;
	written_free(w);
	return false;
}

void written_free(struct written *w)
{
	fields_free(&w->fields);
}

bool written_number(const struct written *w, const char *name, u64 *number)
{
	const char *value = fields_get(&w->fields, name, 0);

	return value && fields_number(value, number);
}
