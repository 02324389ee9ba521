// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "buildid-list": a "binary" for each line, whose key is its path, with its "build_id" if it has
 * one. Of an ELF file only the id is printed, and the key is "input".
 */
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_BINARY "binary"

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

static void read_build_id_list(struct facts *facts, const struct words *arguments, char *output)
{
	(void)arguments;
	for (const char *line; (line = next_output_line(&output));)
		if (!is_blank(line))
			read_binary(facts, line);
}

static bool shows_in_build_id_list(const struct words *arguments, const char *kind,
				   const char *name)
{
	(void)arguments;
	return same_string(kind, KIND_BINARY) && (!name || same_string(name, "build_id"));
}

const struct adapter build_id_list_adapter = {
	.name = "build-ids",
	.noun = "binaries",
	.accepts = accepts_build_id_list,
	.read = read_build_id_list,
	.shows = shows_in_build_id_list,
};
