// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script.h"

#include "report/place_text.h"
#include "report/record_text.h"
#include "report/stat_text.h"

struct script {
	FILE *file;
	const struct header *header;
	const struct script_options *options;
	const struct filter *filter;
	struct script_layout layout;
	bool in_sequence; /* one thread does all, and may change @sequence */
	struct script_sequence sequence;
	struct stat_printer counts;
	struct hash styles; /* by the event's index, and whether it is for a sample */
	struct arena arena;
};

static void describe_event(struct script *s, const struct event *event, struct sample_style *style)
{
	bool stacks = !s->options->hide_stacks && event_has_stacks(event);

	*style = (struct sample_style){
		.layout = &s->layout,
		.fields = fields_of_event(&s->options->fields, event, stacks),
		.stacks = stacks,
		.event_name = event->name,
	};
	style_choose_printers(style, event);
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
	    tracepoints_load(s->layout.tracepoints, s->header, error) < 0)
		return NULL;
	return style;
}

/* An item's note is its style, if it has an event; that of a STAT record is its event. */
static int accept(void *context, struct item *item, struct pp_error *error)
{
	struct script *s = context;
	const struct record *record = &item->record;
	bool is_sample = record->type == RECORD_SAMPLE;
	struct sample_style *style;

	if (!is_sample) {
		if (record->type == RECORD_STAT)
			item->note = events_by_id(&s->header->events, record->stat.id);
		if (record->type == RECORD_ID_INDEX && s->in_sequence)
			sequence_add_ids(&s->sequence, record);
		if (record_is_for_stat(record->type))
			return 1;
		if (record->type >= NR_RECORD_TYPES || !s->options->shown[record->type])
			return 0;
	}
	/* The sequence follows every call, so then the filter is asked later. */
	if (!s->in_sequence && !filter_passes(s->filter, item))
		return 0;
	if (!record->event)
		return 1;
	style = style_of(s, record, error);
	if (!style)
		return -1;
	item->note = style;
	return style->fields || !is_sample;
}

/* It is printed as a sample that has only the user half of a stack. */
static void print_deferred_chain(const struct sample_printer *p)
{
	const struct record *record = &p->item->record;
	struct sample_printer printer = *p;
	struct item sample = *p->item;

	text_printf(p->out, "DEFERRED CALLCHAIN [cookie: %" PRIx64 "]", record->deferred.cookie);
	record_init(&sample.record, RECORD_SAMPLE, record->misc, record->event);
	sample.record.sample.callchain = record->deferred.callchain;
	printer.item = &sample;
	if (p->style && prints(p, FIELD(IP)))
		print_stack(&printer);
	text_putc(p->out, '\n');
}

static void print_other(const struct sample_printer *p)
{
	const struct record *record = &p->item->record;

	if (p->style)
		print_record_start(p);
	switch (record->type) {
	case RECORD_LOST:
		text_printf(p->out, "PERF_RECORD_LOST lost %" PRIu64 "\n", record->lost.lost);
		break;
	case RECORD_AUXTRACE_ERROR:
		print_auxtrace_error(p->out, record);
		text_putc(p->out, '\n');
		break;
	case RECORD_CALLCHAIN_DEFERRED:
		print_deferred_chain(p);
		break;
	default:
		print_record(p->out, record);
	}
}

/* Whether the printer's item is printed. It sets the printer's context. */
static bool admit(struct script *s, struct sample_printer *p)
{
	const struct item *item = p->item;

	if (!s->in_sequence) {
		p->context.time = item->record.id.time;
		return filter_passes_code(s->filter, item, p->resolver);
	}
	p->context = (struct item_context){ 0 };
	if (item->record.type == RECORD_SAMPLE &&
	    !sequence_follow(&s->sequence, item, p->resolver, &p->context))
		return false;
	return filter_passes(s->filter, item) && filter_passes_code(s->filter, item, p->resolver) &&
	       sequence_admit(&s->sequence, item, &p->context);
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	struct script *s = context;
	struct printed_parts earlier = { 0 };
	struct sample_printer printer = { .out = &batch->text,
					  .resolver = resolver,
					  .earlier = &earlier };

	array_for_each(item, &batch->items) {
		printer.item = item;
		if (record_is_for_stat(item->record.type) || !admit(s, &printer))
			continue;
		printer.style = item->note;
		if (item->record.type == RECORD_SAMPLE)
			print_sample(&printer);
		else
			print_other(&printer);
	}
	return !s->sequence.out_of_memory;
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

static int prepare(struct script *s, struct pp_error *error)
{
	const struct script_options *o = s->options;
	const struct features *features = &s->header->features;
	u64 chosen = fields_chosen(&o->fields);
	bool disassembles = false;

	s->layout = (struct script_layout){
		.nanoseconds = o->nanoseconds,
		.narrow = o->narrow,
		.shows_cookies = o->keeps_chains_apart,
		.dso_width = o->dso_width,
		.max_blocks = o->max_blocks,
		.wall_clock_offset = features->clock.wall_ns - features->clock.clock_ns,
		.tracepoints = tracepoints_new(),
	};
	if (!s->layout.tracepoints)
		return fail_memory(error);
	s->in_sequence = sequence_is_asked_for(&o->sequence);
	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++) {
		s->in_sequence |= chosen & BIT(field) && script_fields[field].needs_sequence;
		disassembles |= chosen & BIT(field) && script_fields[field].needs_disassembler;
	}
	if (fields_check(&o->fields, s->header, error) < 0 ||
	    name_list_parse(&s->layout.last_functions, o->last_functions, error) < 0 ||
	    sequence_start(&s->sequence, &o->sequence, s->header, error) < 0)
		return -1;
	if (!disassembles)
		return 0;
	s->layout.disassembler = disassembler_new(error);
	return s->layout.disassembler ? 0 : -1;
}

static int run(struct script *s, struct session *session, struct pp_error *error)
{
	const struct consumer consumer = {
		.context = s, .accept = accept, .work = work, .finish = finish
	};
	struct text rest = { 0 };
	int result;

	if (s->in_sequence)
		session->jobs = 1;
	session->uses_counts = true;
	session->batcher.keeps_chains_apart = s->options->keeps_chains_apart;
	if (session_run(session, &consumer, error) < 0)
		return -1;
	stat_print_rest(&s->counts, &rest);
	result = text_flush(&rest, s->file, error);
	text_free(&rest);
	if (result < 0 || session_check_damage(session, error) < 0)
		return -1;
	return tracepoints_check_damage(s->layout.tracepoints, error);
}

int print_script(FILE *file, struct session *session, const struct script_options *options,
		 const struct filter *filter, struct pp_error *error)
{
	struct script s = {
		.file = file, .header = session->header, .options = options, .filter = filter
	};
	int result = prepare(&s, error);

	if (!result)
		result = run(&s, session, error);
	tracepoints_free(s.layout.tracepoints);
	disassembler_free(s.layout.disassembler);
	name_list_free(&s.layout.last_functions);
	sequence_free(&s.sequence);
	stat_printer_free(&s.counts);
	hash_free(&s.styles);
	arena_free(&s.arena);
	return result;
}
