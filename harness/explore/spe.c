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
	PACKET_PHYSICAL_ADDRESS = 0xb3,
	SIZE_SHIFT = 4,
	SIZE_BITS = 2,
};

enum {
	EVENT_RETIRED = 1,
	PACKET_ADDRESS_BITS = 56,
	LEVEL_SHIFT = 61,
	KERNEL_BITS = 24,
	UNREACHED_ONE_IN = 4,
	NON_SECURE_BIT = 63,
	LATENCY_BITS = 12,
	DATA_ADDRESS_BITS = 47,
	MOST_PADDING = 9,
	OTHER_OPERATION_ONE_IN = 3,
	AUXTRACE_SPE = 4,
};

#define KERNEL_START 0xffff800080000000ULL

/* The bits of the events packet, and the events that perf makes of them. */
static const struct cache {
	enum spe_view view;
	unsigned int access_bit, miss_bit;
	const char *access_name, *miss_name;
} caches[] = {
	{ .view = SPE_L1D,
	  .access_bit = 2,
	  .miss_bit = 3,
	  .access_name = "l1d-access",
	  .miss_name = "l1d-miss" },
	{ .view = SPE_TLB,
	  .access_bit = 4,
	  .miss_bit = 5,
	  .access_name = "tlb-access",
	  .miss_name = "tlb-miss" },
	{ .view = SPE_LLC,
	  .access_bit = 8,
	  .miss_bit = 9,
	  .access_name = "llc-access",
	  .miss_name = "llc-miss" },
};

struct profiled {
	u64 ip, address, physical_address, latency, events;
	unsigned int level; /* of privilege */
	bool is_access; /* a load or a store */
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

static struct profiled choose_operation(struct recorder *r)
{
	const u64 seed = r->step->seed;
	struct profiled op = {
		.ip = choose_user_address(r, seed),
		.is_access = !chance_one_in(seed, "other", OTHER_OPERATION_ONE_IN),
		.address = 1 + chance_edge(seed, "data", DATA_ADDRESS_BITS),
		.physical_address = chance_edge(seed, "physical", DATA_ADDRESS_BITS),
		.latency = chance_edge(seed, "latency", LATENCY_BITS),
		.events = BIT(EVENT_RETIRED),
	};

	/* A kernel runs at level 2 if the processor has the host extensions, and else at 1. */
	if (sketch_has(r->setup->sketch, WITH_KERNEL) && chance_one_in(seed, "kernel", 2)) {
		op.level = 1 + chance_below(r->setup->sketch->seed, "level", 2);
		op.ip = KERNEL_START + chance_edge(seed, "ip", KERNEL_BITS);
	}
	for (const struct cache *c = caches; op.is_access && c < caches + ARRAY_SIZE(caches); c++) {
		if (chance_one_in(seed, c->access_name, UNREACHED_ONE_IN))
			continue;
		op.events |= BIT(c->access_bit);
		if (chance_one_in(seed, c->miss_name, 2))
			op.events |= BIT(c->miss_bit);
	}
	return op;
}

static void add_record(struct recorder *r, const struct profiled *op)
{
	const u64 seed = r->step->seed;
	struct text *trace = &r->traces[r->place];

	add_packet(trace, PACKET_PC,
		   bit_field(op->ip, 0, PACKET_ADDRESS_BITS) | (u64)op->level << LEVEL_SHIFT |
			   BIT(NON_SECURE_BIT));
	add_packet(trace, PACKET_CONTEXT, (u64)r->task->tid);
	if (op->is_access)
		add_packet(trace, PACKET_LOAD_OR_STORE, chance_one_in(seed, "store", 2));
	else
		add_packet(trace, PACKET_OTHER_OPERATION, 0);
	add_packet(trace, PACKET_EVENTS, op->events);
	add_packet(trace, PACKET_ISSUE_LATENCY, op->latency / 2);
	add_packet(trace, PACKET_TOTAL_LATENCY, op->latency);
	if (op->is_access)
		add_packet(trace, PACKET_DATA_ADDRESS, op->address);
	if (op->is_access && sketch_has(r->setup->sketch, WITH_PHYS_ADDR))
		add_packet(trace, PACKET_PHYSICAL_ADDRESS,
			   op->physical_address | BIT(NON_SECURE_BIT));
	add_padding(trace, chance_below(seed, "padding", MOST_PADDING));
	add_packet(trace, PACKET_TIMESTAMP, r->step->time);
}

static void state_sample(struct recorder *r, const struct profiled *op, const char *event)
{
	const struct model_map *map = model_map_at(model_memory_of(&r->model, r->task), op->ip);
	struct text *facts = &r->traced_facts;

	r->query->nr_samples++;
	text_printf(facts, "fact      sample time=%" PRIu64 " cpu=%u tid=%d ip=%#" PRIx64,
		    r->step->time, r->setup->cpus[r->place], r->task->tid, op->ip);
	text_printf(facts, " event=%s weight=%" PRIu64, event, op->latency);
	if (query_shows(r->query, KIND_SAMPLE, "file"))
		text_printf(facts, " file=\"%s\"", map ? map->path : UNKNOWN_FILE);
	if (query_shows(r->query, KIND_SAMPLE, "addr"))
		text_printf(facts, " addr=%#" PRIx64, op->address);
	if (query_shows(r->query, KIND_SAMPLE, "phys_addr"))
		text_printf(facts, " phys_addr=%#" PRIx64, op->physical_address);
	/* An access and its miss may come in either order, and items with keys have none. */
	if (r->query->spe_view > SPE_MEMORY)
		text_printf(facts, " key=%s", sample_key(r->query->arena, r->step->time));
	text_putc(facts, '\n');
}

void step_spe_record(struct recorder *r)
{
	const struct profiled op = choose_operation(r);
	const enum spe_view view = r->query->spe_view;

	add_record(r, &op);
	if (view == SPE_INSTRUCTIONS)
		state_sample(r, &op, "instructions");
	if (view == SPE_MEMORY && op.is_access)
		state_sample(r, &op, "memory");
	for (const struct cache *c = caches; c < caches + ARRAY_SIZE(caches); c++) {
		if (view == c->view && op.events & BIT(c->miss_bit))
			state_sample(r, &op, c->miss_name);
		if (view == c->view && op.events & BIT(c->access_bit))
			state_sample(r, &op, c->access_name);
	}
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
