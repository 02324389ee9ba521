// SPDX-License-Identifier: LGPL-2.1-or-later
#include "export/csv.h"

#include "export/lines.h"
#include "report/source_text.h"
#include "report/value_text.h"

#define SAMPLE_COLUMNS "cpu,pid,tid,time,comm,event,period,ip,function,image"

/* A spreadsheet would take a name that begins with one of these for a formula. */
static void print_name(struct text *out, const char *name)
{
	text_puts(out, name && *name && strchr("=+-@", *name) ? ",\"'" : ",\"");
	for (; name && *name; name++) {
		if (*name == '"')
			text_putc(out, '"');
		text_putc(out, *name);
	}
	text_putc(out, '"');
}

static void print_sample(struct text *out, const struct item *item, struct resolver *resolver)
{
	const struct record *r = &item->record;
	struct frame frame;

	resolve_address(resolver, &item->view, record_mode(r), r->sample.ip, &frame);
	if (r->id.cpu >= 0)
		text_signed(out, r->id.cpu, 0);
	csv_number(out, r->id.pid >= 0, (u64)r->id.pid);
	csv_number(out, r->id.tid >= 0, (u64)r->id.tid);
	csv_number(out, event_samples(r->event, SAMPLE_TIME), r->id.time);
	print_name(out, item->view.comm);
	print_name(out, r->event->name);
	csv_number(out, true, r->sample.period);
	csv_hex(out, true, r->sample.ip);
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
	csv_spe_cells(out, item->traced.decoded);
	text_putc(out, ',');
	if (item->record.sample.data_src)
		print_data_source(out, item->record.sample.data_src);
	text_putc(out, '\n');
}

int export_csv(FILE *file, struct session *session, const struct filter *filter,
	       struct pp_error *error)
{
	bool is_spe = session_trace(session)->merge &&
		      session_trace(session)->aux.type == AUX_ARM_SPE;

	fputs(is_spe ? SAMPLE_COLUMNS "," SPE_COLUMNS ",data_src\n" : SAMPLE_COLUMNS "\n", file);
	return export_lines(file, session, filter, is_spe ? print_spe_row : print_plain_row, error);
}
