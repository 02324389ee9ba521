// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "buildid-list": a "binary" for each line, whose key is its path, with its "build_id" if it has
 * one. Of an ELF file only the id is printed, and the key is "input".
 *
 * No scenario knows the id that inject makes up for a compiled function. Such a file has "own_id"
 * in its place, which is 1 if no other file has the same.
 */
#include "base/parse.h"
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_BINARY "binary"
#define COMPILED_FUNCTION "/jitted-"

static bool accepts_build_id_list(const struct words *arguments)
{
	return words_contain(arguments, "buildid-list");
}

static void read_binary(struct facts *facts, const char *line)
{
	size_t digits = strspn(line, "0123456789abcdef");
	const char *path = line + digits + strspn(line + digits, " ");
	struct fact_item *binary;

	if (line[digits] && line[digits] != ' ') {
		facts_add_unreadable(facts, line);
		return;
	}
	binary = facts_add(facts, KIND_BINARY);
	binary->line = line;
	binary->key = *path ? path : "input";
	if (digits)
		item_add(facts, binary,
			 written_fact("build_id", squeeze_spaces(&facts->arena, line, digits)));
}

static bool has_own_id(const struct facts *facts, const struct fact_item *binary)
{
	const struct fact *id = item_fact(binary, "build_id", 0);

	array_for_each(other, &facts->items) {
		const struct fact *other_id = item_fact(*other, "build_id", 0);

		if (id && other_id && *other != binary && fact_agrees(id, other_id))
			return false;
	}
	return id;
}

static void replace_made_up_ids(struct facts *facts)
{
	array_for_each(item, &facts->items)
		if ((*item)->key && strstr((*item)->key, COMPILED_FUNCTION))
			item_add(facts, *item, decimal_fact("own_id", has_own_id(facts, *item)));
	array_for_each(item, &facts->items)
		if (item_fact(*item, "own_id", 0))
			item_remove(*item, "build_id");
}

static void read_build_id_list(struct facts *facts, const struct words *arguments, char *output)
{
	(void)arguments;
	for (const char *line; (line = next_output_line(&output));)
		if (!is_blank(line))
			read_binary(facts, line);
	replace_made_up_ids(facts);
}

static bool shows_in_build_id_list(const struct words *arguments, const char *kind,
				   const char *name)
{
	(void)arguments;
	return same_string(kind, KIND_BINARY) &&
	       (!name || word_index("build_id own_id", " ", name) >= 0);
}

const struct adapter build_id_list_adapter = {
	.name = "build-ids",
	.noun = "binaries",
	.accepts = accepts_build_id_list,
	.read = read_build_id_list,
	.shows = shows_in_build_id_list,
};
