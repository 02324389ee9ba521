/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Runs an engine over a trace, and writes down its events in short words, for tests to compare:
 *
 *	1000-100c	a range; then "call", "return", "iret", "jcc" or "jmp" if it ends with a
 *			branch, with "!" before that if it was not taken; "a32" and "t32" mark
 *			the other instruction sets
 *	svc>1010	an exception (or irq, fault) and where it returns to
 *	el1 id=7 vmid=8, time=5, eret, off, gap, overflow, damage, no-code@1000
 *
 * "off" is left out where there is no flow for it to break.
 */
#ifndef PERFPROOF_TESTS_CS_ETM_FLOW_LOG_H
#define PERFPROOF_TESTS_CS_ETM_FLOW_LOG_H

#include "cs-etm/engines.h"
#include "cs-etm/opencsd.h"
#include "util/memory.h"

/* An ETE 1.3 with Q elements and 32-bit ids, that traces waits and does not speculate. */
static inline struct etm_unit ete_unit(void)
{
	return (struct etm_unit){
		.protocol = PROTOCOL_ETE,
		.parameters = { [ETM_CONFIG] = 1 | ETM4_CONTEXT_ID | ETM4_VMID,
				[ETM4_IDR0] = 0x2801cea1,
				[ETM4_IDR1] = 0x4100fff0,
				[ETM4_IDR2] = 0xd0001088,
				[ETE_DEVARCH] = 0x47735a13 },
	};
}

/* An ETM 4.4 with 32-bit ids, that does not. */
static inline struct etm_unit etm4_unit(void)
{
	return (struct etm_unit){
		.protocol = PROTOCOL_ETM4,
		.parameters = { [ETM_CONFIG] = 1 | ETM4_CONTEXT_ID | ETM4_VMID,
				[ETM4_IDR0] = 0x28000ea1,
				[ETM4_IDR1] = 0x4100f443,
				[ETM4_IDR2] = 0x20001088 },
	};
}

/* Of TRCIDR0: cycle counts do not commit. */
#define COMMITS_APART BIT(29)

#define A_SYNC "00 00 00 00 00 00 00 00 00 00 00 80 "

/* From bytes in hex, with spaces between them. */
static inline struct bytes from_hex(const char *hex)
{
	struct text bytes = { 0 };

	for (char *end;; hex = end) {
		unsigned long byte = strtoul(hex, &end, 16);

		if (end == hex)
			return text_bytes(&bytes);
		text_putc(&bytes, (char)byte);
	}
}

struct flow_log {
	ARRAY(struct code_span) code;
	bool only_what_ran; /* ranges and exceptions: engines tell of one loss in different ways */
	struct text words;
	u64 ranges, instructions; /* those of an unknown path too */
	bool flowing;
};

static inline struct code_span log_code(void *context, u64 address)
{
	const struct flow_log *log = context;

	array_for_each(span, &log->code)
		if (span_from(span, address).size)
			return *span;
	return (struct code_span){ 0 };
}

static inline const char *branch_word(u16 flags)
{
	if (flags & TRACE_RETURN)
		return flags & TRACE_INTERRUPT ? "iret" : "return";
	if (flags & TRACE_CALL)
		return "call";
	return flags & TRACE_CONDITIONAL ? "jcc" : "jmp";
}

static inline const char *exception_word(u16 flags)
{
	if (flags & TRACE_SYSCALL)
		return "svc";
	return flags & TRACE_ASYNC ? "irq" : "fault";
}

static inline void log_range(struct text *out, const struct flow_event *e)
{
	static const char *const sets[] = {
		[ISA_A64] = "", [ISA_A32] = "a32 ", [ISA_T32] = "t32 "
	};

	text_printf(out, "%s%" PRIx64 "-%" PRIx64, sets[e->instruction_set], e->start, e->end);
	if (e->instruction_set == ISA_T32 || e->count != (e->end - e->start) / 4)
		text_printf(out, "(%u)", e->count);
	if (e->flags)
		text_printf(out, " %s%s", e->taken ? "" : "!", branch_word(e->flags));
	text_puts(out, "\n");
}

static inline void log_context(struct text *out, const struct flow_event *e)
{
	text_printf(out, "el%d", e->level);
	if (e->has_context_id)
		text_printf(out, " id=%u", e->context_id);
	if (e->has_vmid)
		text_printf(out, " vmid=%u", e->vmid);
	text_puts(out, "\n");
}

static inline void log_event(void *context, const struct flow_event *e)
{
	static const char *const words[] = {
		[FLOW_EXCEPTION_RETURN] = "eret", [FLOW_OFF] = "off",
		[FLOW_UNKNOWN_PATH] = "gap",	  [FLOW_OVERFLOW] = "overflow",
		[FLOW_DAMAGE] = "damage",
	};
	struct flow_log *log = context;
	struct text *out = &log->words;
	bool ran = e->kind == FLOW_RANGE || e->kind == FLOW_EXCEPTION;

	log->ranges += e->count > 0;
	log->instructions += e->count;
	if ((log->only_what_ran && !ran) || (e->kind == FLOW_OFF && !log->flowing))
		return;
	if (e->kind == FLOW_RANGE)
		log_range(out, e);
	else if (e->kind == FLOW_CONTEXT)
		log_context(out, e);
	else if (e->kind == FLOW_TIMESTAMP)
		text_printf(out, "time=%" PRIu64 "\n", e->timestamp);
	else if (e->kind == FLOW_EXCEPTION)
		text_printf(out, "%s>%" PRIx64 "\n", exception_word(e->flags), e->end);
	else if (e->kind == FLOW_NO_CODE)
		text_printf(out, "no-code@%" PRIx64 "\n", e->start);
	else
		text_printf(out, "%s\n", words[e->kind]);
	if (e->kind == FLOW_RANGE || e->kind >= FLOW_OFF)
		log->flowing = e->kind == FLOW_RANGE;
}

/* Feeds the whole @trace to a new flow, @step bytes at a time. */
static inline void run_flow(const struct flow_engine *engine, const struct etm_unit *unit,
			    const struct flow_client *client, struct bytes trace, size_t step)
{
	struct pp_error error;
	struct flow *flow = must(flow_new(engine, unit, client, &error));

	for (size_t at = 0; at < trace.size; at += step)
		flow_feed(flow, (struct bytes){ trace.data + at, MIN(step, trace.size - at) }, at);
	flow_end(flow);
	flow_free(flow);
}

static inline void log_flow(struct flow_log *log, const struct flow_engine *engine,
			    const struct etm_unit *unit, struct bytes trace, size_t step)
{
	const struct flow_client client = { .context = log, .event = log_event, .code = log_code };

	log->flowing = false;
	run_flow(engine, unit, &client, trace, step);
}

/* OpenCSD also lists bytes that are no packet, and misspells one name. */
static inline void list_packet(void *listing, u64 offset, const char *text)
{
	static const char misspelt[] = "I_SCR";

	if (starts_with(text, "I_NOT_SYNC") || starts_with(text, "I_INCOMPLETE_EOT"))
		return;
	if (starts_with(text, misspelt))
		text_printf(listing, "%" PRIu64 " I_SRC%s\n", offset, text + strlen(misspelt));
	else
		text_printf(listing, "%" PRIu64 " %s\n", offset, text);
}

#define NEED_LISTING_OF_OPENCSD()                                                         \
	do {                                                                              \
		if (!opencsd_flow_engine.open)                                            \
			SKIP(return, "built without OpenCSD");                            \
		if (HOST_BIG_ENDIAN)                                                      \
			SKIP(return, "OpenCSD misreads Trace Info on a big-endian host"); \
	} while (0)

/* Appends a line for each packet: its offset and its text. */
static inline void list_flow(struct text *listing, const struct flow_engine *engine,
			     const struct etm_unit *unit, struct bytes trace, size_t step)
{
	const struct flow_client client = { .context = listing, .packet = list_packet };

	run_flow(engine, unit, &client, trace, step);
}

/* NULL if the texts are equal, and else the number of the first line that differs, and both. */
static inline const char *first_difference(const char *a, const char *b)
{
	static char message[512];
	size_t start = 0, line = 1;

	for (size_t i = 0; a[i] == b[i]; i++) {
		if (!a[i])
			return NULL;
		if (a[i] == '\n') {
			start = i + 1;
			line++;
		}
	}
	snprintf(message, sizeof(message), "line %zu: \"%.*s\" and \"%.*s\"", line,
		 (int)strcspn(a + start, "\n"), a + start, (int)strcspn(b + start, "\n"),
		 b + start);
	return message;
}

#define EXPECT_SAME_LINES(a, b, what)                             \
	do {                                                      \
		const char *difference_ = first_difference(a, b); \
		EXPECT_EQ(NULL, difference_)                      \
		TH_LOG("%s, %s", what, difference_);              \
	} while (0)

#endif
