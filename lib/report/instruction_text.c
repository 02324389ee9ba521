// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/instruction_text.h"

#include "trace/decoder.h"

enum { FLAGS_WIDTH = 24 };

static const char *kind_name(unsigned int kind)
{
	static const struct {
		unsigned int flags;
		const char *name;
	} names[] = {
		{ .flags = TRACE_CALL, .name = "call" },
		{ .flags = TRACE_RETURN, .name = "return" },
		{ .flags = TRACE_CONDITIONAL, .name = "jcc" },
		{ .flags = 0, .name = "jmp" },
		{ .flags = TRACE_CALL | TRACE_CONDITIONAL, .name = "call" },
		{ .flags = TRACE_RETURN | TRACE_CONDITIONAL, .name = "return" },
		{ .flags = TRACE_CALL | TRACE_INTERRUPT, .name = "int" },
		{ .flags = TRACE_RETURN | TRACE_INTERRUPT, .name = "iret" },
		{ .flags = TRACE_CALL | TRACE_SYSCALL, .name = "syscall" },
		{ .flags = TRACE_RETURN | TRACE_SYSCALL, .name = "sysret" },
		{ .flags = TRACE_CALL | TRACE_ASYNC | TRACE_INTERRUPT, .name = "hw int" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].flags == kind)
			return names[i].name;
	return "";
}

static const char *outcome_name(unsigned int outcome)
{
	if (outcome == TRACE_MISPREDICTED)
		return "/miss/";
	if (outcome == TRACE_NOT_TAKEN)
		return "/not_taken/";
	return outcome ? "/miss,not_taken/" : "";
}

void print_branch_flags(struct text *out, unsigned int flags)
{
	unsigned int edge = flags & (TRACE_BEGIN | TRACE_END);
	unsigned int outcome = flags & (TRACE_MISPREDICTED | TRACE_NOT_TAKEN);
	unsigned int kind = flags & ~(edge | outcome | TRACE_BRANCH | TRACE_IN_TRANSACTION);
	size_t start = out->size;

	text_puts(out, "  ");
	if (edge)
		text_puts(out, edge == TRACE_BEGIN ? "tr strt " : "tr end  ");
	if (flags && (kind || !edge))
		text_puts(out, kind_name(kind));
	text_puts(out, outcome_name(outcome));
	if (flags & TRACE_IN_TRANSACTION)
		text_puts(out, " (x)");
	text_fill(out, ' ', MAX(FLAGS_WIDTH - (long)(out->size - start), 1));
}
