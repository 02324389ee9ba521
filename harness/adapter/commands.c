// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/commands.h"

#include "harness/adapter/form.h"

bool has_flag(const struct words *arguments, const char *letter, const char *name)
{
	return (letter && words_contain(arguments, letter)) || words_contain(arguments, name);
}

struct fact fraction_fact(struct facts *facts, const char *name, const char *printed)
{
	char *text = must(arena_strdup(&facts->arena, printed + (*printed == '+')));
	char *end = text + strlen(text) - ends_with(text, "%");

	*end = '\0';
	while (strchr(text, '.') && (end[-1] == '0' || end[-1] == '.'))
		*--end = '\0';
	return written_fact(name, text);
}

struct fact_item *item_of_form(struct facts *facts, const char *kind, const char *form,
			       const char *line)
{
	struct fact_item read = { .kind = kind, .line = line }, *item;

	if (!form_read(form, line, facts, &read))
		return NULL;
	item = facts_add(facts, kind);
	*item = read;
	return item;
}
