// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/commands.h"
#include "harness/catalogue/listing.h"
#include "util/paths.h"

static int print_catalogue(const char *share, struct pp_error *error)
{
	struct catalogue catalogue = { 0 };
	struct arena arena = { 0 };
	struct text page = { 0 };
	const char *directory;
	int result;

	share = share ? share : find_own_share(&arena);
	directory = format(&arena, "%s/defects", share ? share : ".");
	result = catalogue_read(&catalogue, directory, error);
	if (!result && !catalogue.defects.count)
		result = fail(error, "%s has no entries; run make, or give --share DIR", directory);
	if (!result) {
		catalogue_print(&page, &catalogue, directory);
		result = text_flush(&page, stdout, error);
	}
	text_free(&page);
	catalogue_free(&catalogue);
	arena_free(&arena);
	return result;
}

enum status command_defects(int argc, char **argv, const struct global_options *global)
{
	const char *share = NULL;
	const struct option options[] = {
		{ .name = "share",
		  .argument = "DIR",
		  .help = "where defects/ is",
		  .string = &share },
		{ 0 },
	};
	struct command_line line = {
		.name = "defects",
		.synopsis = "[OPTION...]",
		.example = "> faults.md",
		.lists = { options },
	};
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	(void)global;
	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	return result < 0 || print_catalogue(share, &error) < 0 ? report_error(&error) :
								  STATUS_DONE;
}
