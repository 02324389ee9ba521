// SPDX-License-Identifier: LGPL-2.1-or-later
#include <unistd.h>

#include "arm-spe/describe.h"
#include "arm-spe/record.h"
#include "base/file.h"
#include "export/lines.h"
#include "report/value_text.h"

#define SAMPLE_COLUMNS "cpu,pid,tid,time,comm,event,period,ip,function,image"
#define SPE_COLUMNS \
	"pc,el,ns,op,subclass,operation,events,event_names,total_lat,issue_lat,xlat_lat,va,va_tag,pa,pa_ns,pa_checked,pa_tag,target,previous_target,source,context_el1,context_el2,ticks"

/* A spreadsheet would take a name that begins with one of these for a formula. */
static void print_name(struct text *out, const char *name)
{
	text_puts(out, name && *name && strchr("=+-@", *name) ? ",\"'" : ",\"");
	for (; name && *name; name++)
		text_add(out, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
	text_putc(out, '"');
}

static void print_number(struct text *out, bool present, u64 value)
{
	text_putc(out, ',');
	if (present)
		text_unsigned(out, value, 0);
}

static void print_hex(struct text *out, bool present, u64 value)
{
	text_puts(out, present ? ",0x" : ",");
	if (present)
		text_hex(out, value, 0);
}

static bool print_address(struct text *out, const struct spe_record *r, unsigned int index)
{
	bool present = r->has & SPE_HAS_ADDRESS << index;

	print_hex(out, present, spe_address(r, index));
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
	print_hex(out, present, r->subclass);
	start = out->size;
	if (present)
		spe_describe_operation(out, r->class, r->subclass);
	end_words(out, start);
	print_hex(out, r->has & SPE_HAS_EVENTS, r->events);
	start = out->size;
	spe_describe_events(out, r->events);
	end_words(out, start);
}

static void print_spe(struct text *out, const struct spe_record *r)
{
	u64 physical = r->addresses[SPE_PHYSICAL];
	bool present;

	print_address(out, r, SPE_PC);
	print_number(out, true, spe_exception_level(r->addresses[SPE_PC]));
	print_number(out, true, r->addresses[SPE_PC] >> 63);
	print_operation(out, r);
	for (unsigned int i = 0; i < NR_SPE_COUNTERS; i++)
		print_number(out, r->has & SPE_HAS_COUNTER << i, r->counters[i]);
	print_hex(out, print_address(out, r, SPE_VIRTUAL), r->addresses[SPE_VIRTUAL] >> 56);
	present = print_address(out, r, SPE_PHYSICAL);
	print_number(out, present, physical >> 63);
	print_number(out, present, bit_field(physical, 62, 1));
	print_hex(out, present, bit_field(physical, 56, 4));
	print_address(out, r, SPE_TARGET);
	print_address(out, r, SPE_PREVIOUS_TARGET);
	print_number(out, r->has & SPE_HAS_SOURCE, r->source);
	for (unsigned int i = 0; i < ARRAY_SIZE(r->contexts); i++)
		print_number(out, r->has & SPE_HAS_CONTEXT << i, r->contexts[i]);
	print_number(out, r->has & SPE_HAS_TIMESTAMP, r->timestamp);
}

static void print_sample(struct text *out, const struct item *item, struct resolver *resolver)
{
	const struct record *r = &item->record;
	struct frame frame;

	resolve_address(resolver, &item->view, record_mode(r), r->sample.ip, &frame);
	if (r->id.cpu >= 0)
		text_signed(out, r->id.cpu, 0);
	print_number(out, r->id.pid >= 0, (u64)r->id.pid);
	print_number(out, r->id.tid >= 0, (u64)r->id.tid);
	print_number(out, event_samples(r->event, SAMPLE_TIME), r->id.time);
	print_name(out, item->view.comm);
	print_name(out, r->event->name);
	print_number(out, true, r->sample.period);
	print_hex(out, true, r->sample.ip);
	print_name(out, frame_function(&frame));
	print_name(out, frame.image ? frame.image->name : NULL);
}

static void print_plain_row(struct text *out, const struct item *item, struct resolver *resolver)
{
	print_sample(out, item, resolver);
	text_putc(out, '\n');
}

static void print_spe_row(struct text *out, const struct item *item, struct resolver *resolver)
{
	if (!item->traced.decoded)
		return;
	print_sample(out, item, resolver);
	print_spe(out, item->traced.decoded);
	text_putc(out, ',');
	if (item->record.sample.data_src)
		print_data_source(out, item->record.sample.data_src);
	text_putc(out, '\n');
}

int export_csv(FILE *file, struct session *session, const struct filter *filter,
	       struct pp_error *error)
{
	bool is_spe = session->batcher.trace.merge &&
		      session->batcher.trace.aux.type == AUX_ARM_SPE;

	fputs(is_spe ? SAMPLE_COLUMNS "," SPE_COLUMNS ",data_src\n" : SAMPLE_COLUMNS "\n", file);
	return export_lines(file, session, filter, is_spe ? print_spe_row : print_plain_row, error);
}

static int print_raw_rows(FILE *file, const char *path, struct bytes bytes, struct text *out,
			  struct pp_error *error)
{
	struct spe_parser p = { bytes };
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
		print_spe(out, &record);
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
