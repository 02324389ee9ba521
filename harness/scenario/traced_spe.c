// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/traced_spe.h"

#include "data/codec.h"
#include "trace/aux.h"

/* Bits 5:4 of a packet's first byte are the logarithm of the size of its value. */
enum { SIZE_SHIFT = 4, SIZE_BITS = 2 };
enum { HEADER_END = 0x01, HEADER_EVENTS = 0x42, HEADER_SOURCE = 0x43, HEADER_TIMESTAMP = 0x71 };
enum { ADDRESS_BITS = 56, LEVEL_SHIFT = 61, NON_SECURE_BIT = 63, MOST_PADDING = 1 << 16 };

/* In the order of their bits. Bits 12 to 15 are each core's own. */
#define EVENT_NAMES                                                                                 \
	"exception|retired|l1d-access|l1d-miss|tlb-access|tlb-miss|not-taken|branch-miss|"          \
	"llc-access|llc-miss|remote-access|misaligned|12|13|14|15|transactional|partial-predicate|" \
	"empty-predicate|l2d-access|l2d-miss|modified|recently-fetched|snooped|streaming|coprocessor"

static const struct packet {
	const char *name;
	u8 header;
	bool is_code; /* the top byte of its address has the level and the security state */
} packets[] = {
	{ .name = "pc", .header = 0xb0, .is_code = true },
	{ .name = "context", .header = 0x64 },
	{ .name = "el2_context", .header = 0x65 },
	{ .name = "other", .header = 0x48 },
	{ .name = "memory", .header = 0x49 },
	{ .name = "branch", .header = 0x4a },
	{ .name = "total", .header = 0x98 },
	{ .name = "issue", .header = 0x99 },
	{ .name = "translation", .header = 0x9a },
	{ .name = "target", .header = 0xb1, .is_code = true },
	{ .name = "va", .header = 0xb2 },
	{ .name = "pa", .header = 0xb3 },
	{ .name = "previous", .header = 0xb4, .is_code = true },
};

static void put_packet(struct text *out, u8 header, u64 value)
{
	text_putc(out, (char)header);
	put_number(out, false, value, 1U << bit_field(header, SIZE_SHIFT, SIZE_BITS));
}

/* For a packet that comes in every size. */
static void put_shortest(struct text *out, u8 header, u64 value)
{
	unsigned int logarithm = 0;

	while (BIT(logarithm) < sizeof(value) && value >> (8U << logarithm))
		logarithm++;
	put_packet(out, (u8)(header | logarithm << SIZE_SHIFT), value);
}

static u64 code_payload(u64 address, u64 kernel_level)
{
	const u64 level = address >> ADDRESS_BITS ? kernel_level : 0;

	return bit_field(address, 0, ADDRESS_BITS) | level << LEVEL_SHIFT | BIT(NON_SECURE_BIT);
}

static u64 take_events(struct tracer *t)
{
	char *names = must(arena_strdup(t->arena, options_text(&t->options, "events", "retired")));
	u64 events = 0;

	for (const char *name; (name = strsep(&names, ","));) {
		const int bit = word_index(EVENT_NAMES, "|", name);

		if (bit < 0)
			options_reject(&t->options, "the events are among " EVENT_NAMES);
		else
			events |= BIT(bit);
	}
	return events;
}

static void put_packets(struct tracer *t, struct text *out)
{
	const u64 kernel_level = options_number(&t->options, "level", 1);

	for (const struct packet *p = packets; p < packets + ARRAY_SIZE(packets); p++) {
		u64 value;

		if (!fields_count(&t->options.fields, p->name))
			continue;
		value = options_number(&t->options, p->name, 0);
		put_packet(out, p->header, p->is_code ? code_payload(value, kernel_level) : value);
	}
	put_shortest(out, HEADER_EVENTS, take_events(t));
	if (fields_count(&t->options.fields, "source"))
		put_shortest(out, HEADER_SOURCE, options_number(&t->options, "source", 0));
}

static void put_bytes(struct tracer *t, const char *name, struct text *out)
{
	const struct bytes bytes = options_hex(&t->options, name);

	text_add(out, bytes.data, bytes.size);
}

void take_spe_record(struct tracer *t)
{
	const s32 cpu = (s32)options_number(&t->options, "cpu", 0),
		  tid = (s32)options_number(&t->options, "tid", -1);
	const u64 time = options_number(&t->options, "time", 0),
		  padding = options_number(&t->options, "padding", 0);
	const u64 counter = options_number(&t->options, "counter", time);
	struct trace_area *area = tracer_area(t, cpu, tid);

	/* These are for the oracle. */
	array_for_each(field, &t->options.fields.all)
		field->taken |= starts_with(field->name, "is.") ||
				starts_with(field->name, "source.");
	area->last_tid = tid;
	area->last_time = MAX(area->last_time, time);
	put_bytes(t, "before", &area->fresh);
	put_packets(t, &area->fresh);
	put_bytes(t, "inside", &area->fresh);
	text_fill(&area->fresh, 0, (long)MIN(padding, MOST_PADDING));
	if (counter)
		put_packet(&area->fresh, HEADER_TIMESTAMP, counter);
	else
		text_putc(&area->fresh, HEADER_END);
}

/* Version 2 of the trace's description: a header, and a block for each CPU. */
void take_spe_cores(struct tracer *t)
{
	enum { VERSION = 2, HEADER_WORDS = 4, PARAMETERS = 4, SHORTEST_INTERVAL = 256 };
	const u64 block_magic = UINT64_C(0x1010101010101010);
	struct text record = { 0 };

	text_printf(&record, "AUXTRACE_INFO type=%d data=%d,%d,%" PRIu64 ",%zu", AUX_ARM_SPE,
		    VERSION, HEADER_WORDS, t->pmu_type, fields_count(&t->options.fields, "cpu"));
	while (fields_count(&t->options.fields, "cpu")) {
		const u64 cpu = options_number(&t->options, "cpu", 0),
			  midr = options_number(&t->options, "midr", 0);
		const u64 filterable_events = options_number(&t->options, "filter", 0);

		text_printf(&record, ",%#" PRIx64 ",%" PRIu64 ",%d", block_magic, cpu, PARAMETERS);
		text_printf(&record, ",%#" PRIx64 ",%" PRIu64 ",%d,%#" PRIx64, midr, t->pmu_type,
			    SHORTEST_INTERVAL, filterable_events);
	}
	tracer_say(t, "record", &record);
}
