// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script.h"

#include "report/record_text.h"
#include "report/sample_text.h"

struct script {
	FILE *file;
	const struct header *header;
	const struct script_options *options;
	const struct filter *filter;
	struct tracepoints *tracepoints;
	struct disassembler *disassembler;
	struct hash styles; /* by the event's index */
	struct arena arena;
	struct pp_error problem;
};

static void describe_event(struct script *s, const struct event *event, struct sample_style *style)
{
	const struct features *features = &s->header->features;
	bool stacks = !s->options->hide_stacks &&
		      event_samples(event, SAMPLE_CALLCHAIN | SAMPLE_STACK_USER);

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
static struct sample_style *style_of(struct script *s, const struct record *record)
{
	const struct event *event = record->event;
	u64 key = event_index(event) * 2 + (record->type == RECORD_SAMPLE);
	struct sample_style *style = hash_get(&s->styles, key);

	if (style)
		return style;
	style = arena_alloc(&s->arena, sizeof(*style));
	if (!style || !hash_add(&s->styles, key, style)) {
		(void)fail_memory(&s->problem);
		return NULL;
	}
	describe_event(s, event, style);
	if (record->type == RECORD_SAMPLE && style->fields & FIELD(TRACE) && !s->problem.kind)
		tracepoints_load(s->tracepoints, s->header, &s->problem);
	return style;
}

static bool accept(void *context, struct item *item)
{
	struct script *s = context;
	const struct record *record = &item->record;
	bool is_sample = record->type == RECORD_SAMPLE;
	struct sample_style *style;

	if ((!is_sample && (record->type >= NR_RECORD_TYPES || !s->options->shown[record->type])) ||
	    !filter_passes(s->filter, item))
		return false;
	if (!record->event)
		return true;
	item->note = style = style_of(s, record);
	return style && (style->fields || !is_sample);
}

static void work(void *context, struct batch *batch, struct item *item, struct resolver *resolver)
{
	const struct record *record = &item->record;

	(void)context;
	if (record->type == RECORD_SAMPLE) {
		print_sample(&batch->text, item->note, item, resolver);
		return;
	}
	if (item->note)
		print_record_start(&batch->text, item->note, item);
	if (record->type == RECORD_LOST) {
		text_printf(&batch->text, "PERF_RECORD_LOST lost %" PRIu64 "\n", record->lost.lost);
	} else if (record->type == RECORD_AUXTRACE_ERROR) {
		print_auxtrace_error(&batch->text, record);
		text_putc(&batch->text, '\n');
	} else {
		print_record(&batch->text, record);
	}
}

static int report_problem(const struct script *s, struct pp_error *error)
{
	*error = s->problem;
	return -1;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	struct script *s = context;

	if (s->problem.kind && s->problem.kind != PP_ERROR_DAMAGED)
		return report_problem(s, error);
	return text_flush(&batch->text, s->file, error);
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
		result =
			session_run(session, &(struct consumer){ &s, accept, work, finish }, error);
	if (!result)
		result = session_check_damage(session, error);
	if (!result && s.problem.kind)
		result = report_problem(&s, error);
	tracepoints_free(s.tracepoints);
	disassembler_free(s.disassembler);
	hash_free(&s.styles);
	arena_free(&s.arena);
	return result;
}
