// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/account.h"

#include "base/file.h"

static const char *const sources[NR_ORACLES] = {
	[TRUTH_STACKS] = "The source of the recorded program allows no other callers.",
	[TRUTH_STEPS] = "The program was single-stepped, and each call and return was noted.",
	[TRUTH_TRACE] = "The trace was encoded from what an emulator executed.",
	[TRUTH_SPE] = "The SPE records were written with these values.",
	[TRUTH_RECORDS] = "The SPE records were written with these values.",
	[TRUTH_VALUES] = "These are the values that were written into the recording.",
	[TRUTH_COUNT] = "The index of the corpus lists this number of samples.",
	[TRUTH_TABLE] = "The rows are added up from the samples that were written.",
	[TRUTH_SAMPLES] =
		"These are the samples that were written, as far as the options choose them.",
	[TRUTH_SHARING] = "The accesses are counted from the samples that were written.",
	[TRUTH_TASKS] = "These are the threads of the records that were written.",
	[TRUTH_SOURCE] = "These are the lines and the inlined calls of the program's source.",
	[TRUTH_REFUSAL] = "The command cannot be carried out on this recording.",
	[TRUTH_COPY] = "These are the values in the recording that was copied.",
	[PARITY_ORIGIN] = "This is what the perf of the recording machine printed.",
	[PARITY_SECOND] = "The same perf gives this answer for the same content in another form.",
	[GOLDEN] = "This is the output that perfproof stores for that recording.",
};

/* A case begins with a comment on what it guards. */
static void print_purpose(struct text *out, const struct test_case *c, struct arena *arena)
{
	struct text content = { 0 };
	struct pp_error ignored;
	const char *rest = file_read(c->path, &content, &ignored) < 0 ? "" : text_string(&content);

	for (const char *line; (line = take_line(&rest, arena)) && *line == '#';) {
		if (strstr(line, "SPDX-License-Identifier"))
			continue;
		text_puts(out, "    ");
		text_printable(out, squeezed_line(arena, line + 1));
		text_putc(out, '\n');
	}
	text_free(&content);
}

const char *account_of_test(const struct test *test, struct arena *arena)
{
	struct text out = { 0 };

	text_printf(&out, "Why that is expected: %s\n", sources[test->c->oracle]);
	if (test->fixture.kind == FIXTURE_GENERATED)
		text_puts(&out, "The recording is synthetic: it was written field by field.\n");
	if (test->c->impossible)
		text_printf(&out, "No perf would have written it: %s\n", test->c->impossible);
	text_printf(&out, "It comes from perfproof's test %s:\n\n", test->name);
	print_purpose(&out, test->c, arena);
	return keep_text(arena, &out);
}

static void print_versions(struct text *out, const struct defect *defect, bool has_it)
{
	const char *label = has_it ? "    seen in  " : "    not in   ";
	bool any = false;

	array_for_each(sighting, &defect->sightings) {
		if (sighting->has_it != has_it)
			continue;
		text_printf(out, "%s %u.%u", any ? "" : label, sighting->version.major,
			    sighting->version.minor);
		any = true;
	}
	if (any)
		text_putc(out, '\n');
}

const char *account_of_defect(const struct defect *defect, struct arena *arena)
{
	struct text out = { 0 };

	if (!defect)
		return "\nperfproof's catalogue has no such fault for this version of perf.\n";
	text_printf(&out, "\nperfproof's catalogue knows it as the %s %s:\n\n",
		    defect->is_limit ? "limit" : "defect", defect->name);
	text_printf(&out, "    %s\n\n", defect->sentence);
	array_for_each(place, &defect->places.all)
		text_printf(&out, "    cause     %s\n", *place);
	print_versions(&out, defect, true);
	print_versions(&out, defect, false);
	return keep_text(arena, &out);
}
