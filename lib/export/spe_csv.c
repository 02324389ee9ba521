// SPDX-License-Identifier: LGPL-2.1-or-later
/* Every field of an SPE record, as cells. */
#include <unistd.h>

#include "arm-spe/describe.h"
#include "base/file.h"
#include "export/csv.h"
#include "export/export.h"

static bool print_address(struct text *out, const struct spe_record *r, unsigned int index)
{
	bool present = r->has & SPE_HAS_ADDRESS << index;

	csv_hex(out, present, spe_address(r, index));
	return present;
}

/* The words come with a space before each, and the first of those becomes the comma. */
static void end_words(struct text *out, size_t start)
{
	if (out->size > start)
		out->data[start] = ',';
	else
		text_putc(out, ',');
}

static void print_operation(struct text *out, const struct spe_record *r)
{
	static const char *const classes[] = { ",other", ",memory", ",branch" };
	bool present = r->has & SPE_HAS_OPERATION;
	size_t start;

	text_puts(out, present ? classes[r->class] : ",");
	csv_hex(out, present, r->subclass);
	start = out->size;
	if (present)
		spe_describe_operation(out, r->class, r->subclass);
	end_words(out, start);
	csv_hex(out, r->has & SPE_HAS_EVENTS, r->events);
	start = out->size;
	spe_describe_events(out, r->events);
	end_words(out, start);
}

void csv_spe_cells(struct text *out, const struct spe_record *r)
{
	u64 physical = r->addresses[SPE_PHYSICAL];
	bool present;

	print_address(out, r, SPE_PC);
	csv_number(out, true, spe_exception_level(r->addresses[SPE_PC]));
	csv_number(out, true, spe_is_not_secure(r->addresses[SPE_PC]));
	print_operation(out, r);
	for (unsigned int i = 0; i < NR_SPE_COUNTERS; i++)
		csv_number(out, r->has & SPE_HAS_COUNTER << i, r->counters[i]);
	csv_hex(out, print_address(out, r, SPE_VIRTUAL),
		r->addresses[SPE_VIRTUAL] >> SPE_TAG_SHIFT);
	present = print_address(out, r, SPE_PHYSICAL);
	csv_number(out, present, spe_is_not_secure(physical));
	csv_number(out, present, spe_tag_is_checked(physical));
	csv_hex(out, present, spe_physical_tag(physical));
	print_address(out, r, SPE_TARGET);
	print_address(out, r, SPE_PREVIOUS_TARGET);
	csv_number(out, r->has & SPE_HAS_SOURCE, r->source);
	for (unsigned int i = 0; i < ARRAY_SIZE(r->contexts); i++)
		csv_number(out, r->has & SPE_HAS_CONTEXT << i, r->contexts[i]);
	csv_number(out, r->has & SPE_HAS_TIMESTAMP, r->timestamp);
}

static int print_raw_rows(FILE *file, const char *path, struct bytes bytes, struct text *out,
			  struct pp_error *error)
{
	struct spe_parser p = { .bytes = bytes };
	u64 damaged = 0, first = 0, whole = 0;

	text_puts(out, "offset," SPE_COLUMNS "\n");
	for (enum spe_outcome outcome = SPE_WHOLE; p.bytes.size && outcome != SPE_CUT;) {
		struct spe_record record;

		outcome = spe_record_read(&p, &record);
		if (outcome > SPE_NOTHING && !damaged++)
			first = p.start;
		if (outcome != SPE_WHOLE)
			continue;
		whole++;
		text_unsigned(out, p.start, 0);
		csv_spe_cells(out, &record);
		text_putc(out, '\n');
		if (text_flush(out, file, error) < 0)
			return -1;
	}
	if (!whole)
		return fail(error, "%s: there is no SPE record in it", path);
	if (damaged)
		return fail_as(error, PP_ERROR_DAMAGED,
			       "%s: the SPE record at byte %" PRIu64
			       " is cut short or damaged (damaged places: %" PRIu64 "); %" PRIu64
			       " records were decoded",
			       path, first, damaged, whole);
	return 0;
}

int export_raw_spe(FILE *file, const char *path, struct pp_error *error)
{
	struct text content = { 0 }, out = { 0 };
	int result = same_string(path, "-") ?
			     file_read_rest(STDIN_FILENO, "standard input", &content, error) :
			     file_read(path, &content, error);

	if (!result && (starts_with(text_string(&content), "PERFILE2") ||
			starts_with(text_string(&content), "2ELIFREP")))
		result = fail(error, "%s: this is a perf recording, so leave out --raw", path);
	if (!result)
		result = print_raw_rows(file, path, text_bytes(&content), &out, error);
	text_free(&content);
	text_free(&out);
	return result;
}
