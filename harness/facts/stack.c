// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/stack.h"

bool frame_is_in_user_space(const struct fact_frame *frame)
{
	return !frame->file || *frame->file != '[' || same_string(frame->file, "[vdso]");
}

void frame_print(struct text *out, const struct fact_frame *frame)
{
	if (frame->symbol) {
		text_puts(out, frame->symbol);
		if (frame->has_offset)
			text_printf(out, "+0x%" PRIx64, frame->offset);
		return;
	}
	if (frame->file)
		text_printf(out, "%s@", last_component(frame->file));
	text_printf(out, "%" PRIx64, frame->address);
}

void frame_print_whole(struct text *out, const struct fact_frame *frame)
{
	text_printf(out, "%" PRIx64, frame->address);
	if (frame->symbol) {
		text_putc(out, ' ');
		frame_print(out, frame);
	}
	if (frame->file)
		text_printf(out, " (%s)", frame->file);
	if (frame->inlined)
		text_puts(out, " (inlined)");
}

void frame_rule_print(struct text *out, const struct frame_rule *rule)
{
	if (rule->pattern)
		text_puts(out, rule->pattern->text);
	else
		frame_print(out, &rule->frame);
}
