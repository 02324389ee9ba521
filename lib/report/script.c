// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script.h"

#include "report/record_text.h"
#include "report/sample_text.h"
#include "report/stat_text.h"

struct script {
	FILE *file;
	const struct header *header;
	const struct script_options *options;
	const struct filter *filter;
	struct tracepoints *tracepoints;
	struct disassembler *disassembler;
	struct stat_printer counts;
	struct hash styles; /* by the event's index */
	struct arena arena;
};

static void describe_event(struct script *s, const struct event *event, struct sample_style *style)
{
	const struct features *features = &s->header->features;
	bool stacks = !s->options->hide_stacks && event_has_stacks(event);

	*style = (struct sample_style){
		.fields = fields_of_event(&s->options->fields, event, stacks),
		.stacks = stacks,
		.nanoseconds = s->options->nanoseconds,
		.event_name = event->name,
		.wall_clock_offset = features->clock.wall_ns - features->clock.clock_ns,
		.tracepoints = s->tracepoints,
		.disassembler = s->disassembler,
	};
	array_for_each(other, &s->header->events.all)
		style->event_width = MAX(style->event_width, (int)strlen((*other)->name));
}

/* A pipe may name an event, or send its format, at any time before the event's first sample. */
static struct sample_style *style_of(struct script *s, const struct record *record,
				     struct pp_error *error)
{
	const struct event *event = record->event;
	u64 key = event_index(event) * 2 + (record->type == RECORD_SAMPLE);
	struct sample_style *style = hash_get(&s->styles, key);

	if (style)
		return style;
	style = arena_alloc(&s->arena, sizeof(*style));
	if (!style || !hash_add(&s->styles, key, style)) {
		(void)fail_memory(error);
		return NULL;
	}
	describe_event(s, event, style);
	if (record->type == RECORD_SAMPLE && style->fields & FIELD(TRACE) &&
	    tracepoints_load(s->tracepoints, s->header, error) < 0)
		return NULL;
	return style;
}

static int accept(void *context, struct item *item, struct pp_error *error)
{
	struct script *s = context;
	const struct record *record = &item->record;
	bool is_sample = record->type == RECORD_SAMPLE;
	struct sample_style *style;

	if (record_is_for_stat(record->type)) {
		if (record->type == RECORD_STAT)
			item->note = events_by_id(&s->header->events, record->stat.id);
		return 1;
	}
	if ((!is_sample && (record->type >= NR_RECORD_TYPES || !s->options->shown[record->type])) ||
	    !filter_passes(s->filter, item))
		return 0;
	if (!record->event)
		return 1;
	item->note = style = style_of(s, record, error);
	return style ? style->fields || !is_sample : -1;
}

static void print_other(struct text *out, const struct item *item)
{
	const struct record *record = &item->record;

	if (item->note)
		print_record_start(out, item->note, item);
	if (record->type == RECORD_LOST) {
		text_printf(out, "PERF_RECORD_LOST lost %" PRIu64 "\n", record->lost.lost);
	} else if (record->type == RECORD_AUXTRACE_ERROR) {
		print_auxtrace_error(out, record);
		text_putc(out, '\n');
	} else {
		print_record(out, record);
	}
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	const struct script *s = context;
	struct printed_parts earlier = { 0 };

	array_for_each(item, &batch->items) {
		if (!filter_passes_code(s->filter, item, resolver))
			continue;
		if (item->record.type == RECORD_SAMPLE)
			print_sample(&batch->text, item->note, item, resolver, &earlier);
		else if (!record_is_for_stat(item->record.type))
			print_other(&batch->text, item);
	}
	return true;
}

/* A round of counts can span batches, so they are printed here. */
static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct script *s = context;

	array_for_each(item, &batch->items)
		if (record_is_for_stat(item->record.type))
			stat_print_record(&s->counts, &batch->text, &item->record, item->note);
	return text_flush(&batch->text, s->file, error);
}

static int run(struct script *s, struct session *session, struct pp_error *error)
{
	const struct consumer consumer = {
		.context = s, .accept = accept, .work = work, .finish = finish
	};
	struct text rest = { 0 };
	int result;

	session->uses_counts = true;
	if (session_run(session, &consumer, error) < 0)
		return -1;
	stat_print_rest(&s->counts, &rest);
	result = text_flush(&rest, s->file, error);
	text_free(&rest);
	return result;
}

int print_script(FILE *file, struct session *session, const struct script_options *options,
		 const struct filter *filter, struct pp_error *error)
{
	struct script s = { file, session->header, options, filter, tracepoints_new() };
	int result = s.tracepoints ? fields_check(&options->fields, s.header, error) :
				     fail_memory(error);

	if (!result && fields_chosen(&options->fields, FIELD(DISASM))) {
		s.disassembler = disassembler_new(error);
		result = s.disassembler ? 0 : -1;
	}
	if (!result)
		result = run(&s, session, error);
	if (!result)
		result = session_check_damage(session, error);
	if (!result)
		result = tracepoints_check_damage(s.tracepoints, error);
	tracepoints_free(s.tracepoints);
	disassembler_free(s.disassembler);
	stat_printer_free(&s.counts);
	hash_free(&s.styles);
	arena_free(&s.arena);
	return result;
}
