// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The records of Arm's Statistical Profiling Extension. The packets are spelt out here, from the
 * Arm Architecture Reference Manual, so that they owe nothing to lib/arm-spe.
 */
#include "harness/explore/steps.h"
#include "harness/facts/facts.h"

/* A packet's first byte. Its bits 4 and 5 give the size of the value that follows. */
enum {
	PACKET_PADDING = 0x00,
	PACKET_OTHER_OPERATION = 0x48,
	PACKET_LOAD_OR_STORE = 0x49,
	PACKET_EVENTS = 0x52,
	PACKET_CONTEXT = 0x64,
	PACKET_TIMESTAMP = 0x71,
	PACKET_TOTAL_LATENCY = 0x98,
	PACKET_ISSUE_LATENCY = 0x99,
	PACKET_PC = 0xb0,
	PACKET_DATA_ADDRESS = 0xb2,
	SIZE_SHIFT = 4,
	SIZE_BITS = 2,
};

enum {
	EVENT_RETIRED = 1 << 1,
	NON_SECURE_BIT = 63,
	LATENCY_BITS = 12,
	DATA_ADDRESS_BITS = 47,
	MOST_PADDING = 9,
	OTHER_OPERATION_ONE_IN = 3,
	AUXTRACE_SPE = 4,
};

static void add_packet(struct text *trace, u8 header, u64 value)
{
	unsigned int size = 1U << bit_field(header, SIZE_SHIFT, SIZE_BITS);

	text_printf(trace, "%02x", header);
	for (unsigned int i = 0; i < size; i++)
		text_printf(trace, "%02x", (u8)(value >> 8 * i));
}

static void add_padding(struct text *trace, size_t count)
{
	for (size_t i = 0; i < count; i++)
		text_printf(trace, "%02x", PACKET_PADDING);
}

void spe_begin(struct recorder *r)
{
	text_puts(r->out, "feature   AUXTRACE\n"
			  "record    TIME_CONV shift=0 mult=1 zero=0 cycles=0 mask=0 has_zero=1\n");
	text_printf(r->out, "record    AUXTRACE_INFO type=%d data=%d,1\n", AUXTRACE_SPE,
		    SPE_PMU_TYPE);
}

static void state_sample(struct recorder *r, u64 ip, u64 latency)
{
	const struct model_map *map = model_map_at(model_memory_of(&r->model, r->task), ip);
	struct text *facts = &r->traced_facts;

	r->query->nr_samples++;
	text_printf(facts, "fact      sample time=%" PRIu64 " cpu=%u tid=%d ip=%#" PRIx64,
		    r->step->time, r->setup->cpus[r->place], r->task->tid, ip);
	text_printf(facts, " event=%s weight=%" PRIu64 " file=\"%s\"",
		    r->query->shows_only_memory ? "memory" : "instructions", latency,
		    map ? map->path : UNKNOWN_FILE);
}

void step_spe_record(struct recorder *r)
{
	const u64 seed = r->step->seed, ip = choose_user_address(r, seed);
	const u64 latency = chance_edge(seed, "latency", LATENCY_BITS);
	const u64 address = 1 + chance_edge(seed, "data", DATA_ADDRESS_BITS);
	const bool is_access = !chance_one_in(seed, "other", OTHER_OPERATION_ONE_IN);
	struct text *trace = &r->traces[r->place];

	add_packet(trace, PACKET_PC, ip | BIT(NON_SECURE_BIT));
	add_packet(trace, PACKET_CONTEXT, (u64)r->task->tid);
	if (is_access)
		add_packet(trace, PACKET_LOAD_OR_STORE, chance_one_in(seed, "store", 2));
	else
		add_packet(trace, PACKET_OTHER_OPERATION, 0);
	add_packet(trace, PACKET_EVENTS, EVENT_RETIRED);
	add_packet(trace, PACKET_ISSUE_LATENCY, latency / 2);
	add_packet(trace, PACKET_TOTAL_LATENCY, latency);
	if (is_access)
		add_packet(trace, PACKET_DATA_ADDRESS, address);
	add_padding(trace, chance_below(seed, "padding", MOST_PADDING));
	add_packet(trace, PACKET_TIMESTAMP, r->step->time);

	if (r->query->shows_only_memory && !is_access)
		return;
	state_sample(r, ip, latency);
	if (r->query->shows_only_memory)
		text_printf(&r->traced_facts, " addr=%#" PRIx64, address);
	text_putc(&r->traced_facts, '\n');
}

void step_spe_buffers(struct recorder *r)
{
	for (unsigned int place = 0; place < BUSY_CPUS; place++) {
		struct text *trace = &r->traces[place];
		size_t size = trace->size / 2, padding = -size % sizeof(u64);

		if (!size)
			continue;
		add_padding(trace, padding);
		text_printf(r->out, "record    AUXTRACE size=%zu offset=%zu reference=%" PRIu64,
			    size + padding, r->trace_offsets[place], r->step->time);
		text_printf(r->out, " index=%u tid=-1 cpu=%u payload=%s\n", r->setup->cpus[place],
			    r->setup->cpus[place], text_string(trace));
		r->trace_offsets[place] += size + padding;
		text_free(trace);
	}
}

void spe_finish(struct recorder *r)
{
	step_spe_buffers(r);
	text_puts(r->out, text_string(&r->traced_facts));
	text_free(&r->traced_facts);
}
