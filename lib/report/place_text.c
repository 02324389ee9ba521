// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/place_text.h"

enum { ADDRESS_WIDTH = 16 };

void print_function(struct text *out, const struct frame *frame, bool with_offset)
{
	const struct place *place = &frame->place;

	if (frame->inlined)
		text_puts(out, frame->inlined->function);
	else if (place->name)
		text_add(out, place->name, place->name_length);
	else
		text_puts(out, "[unknown]");
	if (with_offset && place->name) {
		text_puts(out, "+0x");
		text_hex(out, place->offset, 0);
	}
}

void print_image(const struct sample_printer *p, const struct frame *frame)
{
	const struct image *image = frame->image;

	if (!prints(p, FIELD(DSO)))
		return;
	if (!image) {
		text_puts(p->out, " ([unknown])");
		return;
	}
	text_puts(p->out, " (");
	text_add(p->out, image->name, image->name_length);
	if (prints(p, FIELD(DSOFF)) &&
	    (image->key.kind == IMAGE_FILE || image->key.kind == IMAGE_VDSO)) {
		text_puts(p->out, "+0x");
		text_hex(p->out, frame->offset, 0);
	}
	text_putc(p->out, ')');
}

void print_source_line(struct text *out, const char *prefix, const struct frame *frame)
{
	if (frame_line(frame))
		text_printf(out, "%s%s", prefix, frame_line(frame));
	else if (frame->image)
		text_printf(out, "%s%s[%" PRIx64 "]", prefix, frame->image->short_name,
			    frame->offset);
}

static void print_names(const struct sample_printer *p, const struct frame *frame)
{
	if (prints(p, FIELD(SYM))) {
		text_putc(p->out, ' ');
		print_function(p->out, frame, prints(p, FIELD(SYMOFF)));
	}
	if (!frame->inlined)
		print_image(p, frame);
}

static void print_frame(const struct sample_printer *p, const struct frame *frame)
{
	text_hex(p->out, frame->ip, ADDRESS_WIDTH);
	print_names(p, frame);
	if (prints(p, FIELD(SRCLINE)))
		print_source_line(p->out, "\n  ", frame);
	if (frame->inlined)
		text_puts(p->out, " (inlined)");
}

void resolve_for_sample(const struct sample_printer *p, u64 address, struct frame *frame)
{
	resolve_any_address(p->resolver, &p->item->view, record_mode(&p->item->record), address,
			    frame);
}

/* The buffer may move as it grows, so the earlier text is found only after that. */
void print_again(struct text *out, const struct printed_part *part)
{
	char *place = text_extend(out, part->size);

	if (place)
		memcpy(place, out->data + part->start, part->size);
}

static bool resolves_alike(const struct item *a, const struct item *b)
{
	return a->record.event == b->record.event && a->record.misc == b->record.misc &&
	       a->view.user == b->view.user && a->view.modules == b->view.modules &&
	       a->view.kernel == b->view.kernel;
}

/* The sample's own address, or its branch's target, with their names. */
static void print_place(const struct sample_printer *p, bool is_target)
{
	const struct record *record = &p->item->record;
	u64 address = is_target ? record->sample.addr : record->sample.ip;
	__auto_type parts = is_target ? &p->earlier->targets : &p->earlier->sources;
	struct printed_part *part;
	size_t start = p->out->size;
	struct frame frame;

	/* A trace passes the same addresses again and again, and copying their text is quicker. */
	if (memo_lookup(parts, record->event, address, &part) &&
	    resolves_alike(part->item, p->item)) {
		print_again(p->out, part);
		return;
	}
	if (is_target) {
		resolve_for_sample(p, address, &frame);
		text_puts(p->out, " => ");
		text_hex(p->out, address, ADDRESS_WIDTH);
		print_names(p, &frame);
	} else {
		resolve_address(p->resolver, &p->item->view, record_mode(record), address, &frame);
		text_putc(p->out, ' ');
		print_frame(p, &frame);
	}
	*part = (struct printed_part){ .item = p->item,
				       .start = start,
				       .size = p->out->size - start };
}

/* It stands where the user frames would, as if it were an address. */
static void print_cookie(const struct sample_printer *p, const struct numbers *chain)
{
	text_putc(p->out, '\t');
	text_hex(p->out, chain->at[chain->count - 1], ADDRESS_WIDTH);
	if (prints(p, FIELD(SYM)))
		text_puts(p->out, " (cookie)");
	print_image(p, &(struct frame){ .image = NULL });
	text_putc(p->out, '\n');
}

void print_stack(const struct sample_printer *p)
{
	const struct script_layout *layout = p->style->layout;
	const struct record *record = &p->item->record;
	const struct stack *stack = resolve_stack(p->resolver, &p->item->view, record);
	bool may_stop = layout->last_functions.all.count;

	text_putc(p->out, '\n');
	array_for_each(frame, &stack->frames) {
		text_putc(p->out, '\t');
		print_frame(p, frame);
		text_putc(p->out, '\n');
		if (may_stop && name_list_has(&layout->last_functions, frame_function(frame)))
			return;
	}
	if (layout->shows_cookies && chain_is_deferred(&record->sample.callchain))
		print_cookie(p, &record->sample.callchain);
	if (prints(p, FIELD(UNWIND)))
		text_printf(p->out, "\t[unwind: %s]\n", pp_stack_end_name(stack->end));
}

void print_ip(const struct sample_printer *p)
{
	if (p->style->stacks)
		print_stack(p);
	else
		print_place(p, false);
}

static bool is_page_fault(const struct attr *attr)
{
	return attr->type == EVENT_SOFTWARE &&
	       (attr->config == SOFTWARE_PAGE_FAULTS || attr->config == SOFTWARE_MINOR_FAULTS ||
		attr->config == SOFTWARE_MAJOR_FAULTS);
}

void print_addr(const struct sample_printer *p)
{
	const struct record *record = &p->item->record;
	struct frame frame;

	if (event_is_branches(record->event)) {
		print_place(p, true);
		return;
	}
	text_hex(p->out, record->sample.addr, ADDRESS_WIDTH);
	if (!is_page_fault(&record->event->attr))
		return;
	resolve_for_sample(p, record->sample.addr, &frame);
	print_names(p, &frame);
}

bool resolve_callee(const struct item *item, struct resolver *resolver, struct frame *frame)
{
	const struct record *record = &item->record;
	enum cpu_mode mode = record_mode(record);

	if (item->traced.flags & (TRACE_CALL | TRACE_BEGIN))
		resolve_any_address(resolver, &item->view, mode, record->sample.addr, frame);
	else if (item->traced.flags & (TRACE_RETURN | TRACE_END))
		resolve_address(resolver, &item->view, mode, record->sample.ip, frame);
	else
		return false;
	return true;
}

/* Without the addresses, the file of the branch comes first. */
static void print_file_of_call(const struct sample_printer *p)
{
	const struct record *record = &p->item->record;
	struct frame frame;

	resolve_address(p->resolver, &p->item->view, record_mode(record), record->sample.ip,
			&frame);
	text_putc(p->out, '(');
	text_column(p->out, frame.image ? frame.image->name : "[unknown]",
		    -p->style->layout->dso_width);
	text_puts(p->out, ")\t");
}

void print_call_indent(const struct sample_printer *p)
{
	/* The column grows in steps, and shrinks only when it is much too wide. */
	enum { INDENT = 4, STEP = 32, TOO_WIDE = 52 };
	int *width = p->context.call_width, length;
	struct frame frame;
	size_t start;

	if (prints(p, FIELD(DSO)) && !prints(p, FIELD(IP) | FIELD(ADDR)))
		print_file_of_call(p);
	start = p->out->size;
	if (resolve_callee(p->item, p->resolver, &frame) && frame.ip) {
		text_fill(p->out, ' ', (long)p->context.call_depth * INDENT);
		if (frame.place.name)
			text_puts(p->out, frame.place.name);
		else
			text_hex(p->out, frame.ip, ADDRESS_WIDTH);
	}
	length = (int)(p->out->size - start);
	if (length > *width || (length && length < *width - TOO_WIDE))
		*width = ROUND_UP(length + INDENT, STEP);
	text_fill(p->out, ' ', *width - length);
}
