// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/escape.h"
#include "export/lines.h"

static void print_number(struct text *out, const char *key, bool present, u64 value)
{
	text_puts(out, key);
	if (present)
		text_unsigned(out, value, 0);
	else
		text_puts(out, "null");
}

/* Addresses are strings, since many readers keep only 53 bits of a number. */
static void print_address(struct text *out, const char *key, u64 address)
{
	text_puts(out, key);
	text_puts(out, "\"0x");
	text_hex(out, address, 0);
	text_putc(out, '"');
}

static void print_frame(struct text *out, const struct frame *frame)
{
	print_address(out, "{\"address\":", frame->ip);
	text_puts(out, ",\"function\":");
	text_json(out, frame_function(frame));
	print_number(out, ",\"offset\":", frame->place.name, frame->place.offset);
	text_puts(out, ",\"image\":");
	text_json(out, frame->image ? frame->image->name : NULL);
	text_puts(out, frame->mode == MODE_KERNEL ? ",\"kernel\":true" : ",\"kernel\":false");
	text_puts(out, frame->inlined ? ",\"inlined\":true}" : ",\"inlined\":false}");
}

static void print_sample(struct text *out, const struct item *item, struct resolver *resolver)
{
	const struct record *r = &item->record;
	const struct stack *stack = resolve_some_stack(resolver, &item->view, r);

	text_puts(out, "{\"event\":");
	text_json(out, r->event->name);
	text_puts(out, ",\"comm\":");
	text_json(out, item->view.comm);
	print_number(out, ",\"pid\":", r->id.pid >= 0, (u64)r->id.pid);
	print_number(out, ",\"tid\":", r->id.tid >= 0, (u64)r->id.tid);
	print_number(out, ",\"cpu\":", r->id.cpu >= 0, (u64)r->id.cpu);
	print_number(out, ",\"time\":", event_samples(r->event, SAMPLE_TIME), r->id.time);
	print_number(out, ",\"period\":", true, r->sample.period);
	if (event_samples(r->event, SAMPLE_ADDR))
		print_address(out, ",\"addr\":", r->sample.addr);
	if (event_samples(r->event, SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT))
		print_number(out, ",\"weight\":", true, sample_weight(&r->event->attr, &r->sample));
	text_puts(out, ",\"stack_end\":");
	text_json(out, pp_stack_end_name(stack->end));
	text_puts(out, ",\"stack\":[");
	array_for_each(frame, &stack->frames) {
		text_puts(out, frame == stack->frames.at ? "" : ",");
		print_frame(out, frame);
	}
	text_puts(out, "]}\n");
}

int export_json(FILE *file, struct session *session, const struct filter *filter,
		struct pp_error *error)
{
	return export_lines(file, session, filter, print_sample, error);
}
