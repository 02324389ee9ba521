// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/catalogue/listing.h"

#include <unistd.h>

static const char introduction[] =
	"# Known defects and limits\n\n"
	"`make faults` writes this page from [the catalogue](defects.md). The versions are those that were\n"
	"examined, and a place is a file in `tools/perf` and a function. To see an entry on your perf:\n\n"
	"    build/perfproof check --perf perf --baseline none --defect NAME\n";

static void print_versions(struct text *out, const struct defect *defect, bool have_it)
{
	const char *separator = "";

	array_for_each(sighting, &defect->sightings) {
		if (sighting->has_it != have_it)
			continue;
		text_printf(out, "%s%u.%u", separator, sighting->version.major,
			    sighting->version.minor);
		separator = ", ";
	}
}

static void print_entry(struct text *out, const struct defect *defect, const char *directory)
{
	struct arena arena = { 0 };

	text_printf(out, "| `%s` | %s | ", defect->name, defect->sentence);
	print_versions(out, defect, true);
	text_puts(out, " | ");
	print_versions(out, defect, false);
	text_puts(out, " | ");
	array_for_each(place, &defect->places.all)
		text_printf(out, "%s%s", place == defect->places.all.at ? "" : "; ", *place);
	if (!defect->is_limit) {
		const char *fix = format(&arena, "%s/%s/fix", directory, defect->name);

		text_puts(out, access(fix, F_OK) == 0 ? " | yes" : " |");
	}
	text_puts(out, " |\n");
	arena_free(&arena);
}

void catalogue_print(struct text *out, const struct catalogue *catalogue, const char *directory)
{
	text_puts(out, introduction);
	text_puts(out, "\n## Defects\n\n| name | what is wrong | in | not in | place | fix |\n"
		       "|---|---|---|---|---|---|\n");
	array_for_each(defect, &catalogue->defects)
		if (!defect->is_limit)
			print_entry(out, defect, directory);
	text_puts(out, "\n## Limits\n\n| name | what it does not offer | in | not in | place |\n"
		       "|---|---|---|---|---|\n");
	array_for_each(defect, &catalogue->defects)
		if (defect->is_limit)
			print_entry(out, defect, directory);
}
