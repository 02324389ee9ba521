// SPDX-License-Identifier: LGPL-2.1-or-later
/* A sample: where the model says that it is, and a random value for each of its other fields. */
#include "data/sample.h"
#include "harness/explore/access_bits.h"
#include "harness/explore/kernel.h"
#include "harness/explore/library.h"
#include "harness/explore/steps.h"
#include "harness/facts/facts.h"

enum {
	PERIOD_BITS = 40,
	ADDRESS_BITS = 47,
	WEIGHT_BITS = 32,
	CYCLES_BITS = 16,
	NR_PLAIN_BRANCH_TYPES = 11,
	MOST_RAW_WORDS = 4,
	/* No map is ever made here. */
	UNMAPPED_START = 0x50000000,
	UNMAPPED_BITS = 20,
	UNMAPPED_ONE_IN = 12,
	ELSEWHERE_ONE_IN = 3,
	KERNEL_ONE_IN = 4,
	PEER_ONE_IN = 5,
	DEEPEST_IN_GRAPH = 5,
	CUT_LENGTH = 2,
	ABI_32 = 1,
	ABI_64 = 2,
};

static u64 unmapped_address(u64 seed)
{
	return UNMAPPED_START + chance_edge(seed, "address", UNMAPPED_BITS);
}

/* Mostly at the edge of a function or of the map, or just beyond it. */
static u64 address_near(const struct recorder *r, const struct model_map *map, u64 seed)
{
	const u64 inside = map->start + chance_below(seed, "inside", map->length);
	const u64 end = map->start + map->length;
	const u64 places[] = { map->start - 1, map->start, inside, inside, end - 1, end };
	u64 distance = UINT64_MAX;

	if (same_string(map->path, PROGRAM_PATH))
		distance = program_choose_offset(r->setup->program, seed) - map->file_offset;
	if (same_string(map->path, LIBRARY_PATH))
		distance = library_choose_offset(r, seed) - map->file_offset;
	return distance < map->length ? map->start + distance : chance_of(seed, "place", places);
}

/* A frame may be printed as an offset in its file, so a stack that the model judges is in none. */
u64 choose_user_address(struct recorder *r, u64 seed)
{
	const struct model_memory *memory = model_memory_of(&r->model, r->task);
	const struct model_map *map;
	u64 address;

	/* How a graph joins calls that have no name is open. */
	if (r->setup->sketch->question == ASK_GRAPH ||
	    (sketch_is_table(r->setup->sketch) &&
	     !chance_one_in(seed, "elsewhere", ELSEWHERE_ONE_IN)))
		return LIBRARY_START + library_choose_offset(r, seed);
	if (!memory->maps.count || chance_one_in(seed, "unmapped", UNMAPPED_ONE_IN) ||
	    (r->query->shows_stacks && !sketch_is_twin(r->setup->sketch)))
		return unmapped_address(seed);
	map = &memory->maps.at[chance_below(seed, "map", memory->maps.count)];
	address = address_near(r, map, seed);
	if (memory->has_lost_maps && !model_map_at(memory, address))
		return map->start;
	return address;
}

/* The same, and the library gets the function that is there. */
static u64 choose_named_address(struct recorder *r, u64 seed)
{
	const u64 address = choose_user_address(r, seed);
	const struct model_map *map = model_map_at(model_memory_of(&r->model, r->task), address);

	if (address - LIBRARY_START < LIBRARY_SIZE)
		library_use(r, address - LIBRARY_START);
	if (map && same_string(map->path, LIBRARY_PATH))
		library_use(r, address - map->start + map->file_offset);
	return address;
}

/* Only a table says what is at the ends of a branch, or at an access's address. */
static void add_address(struct recorder *r, const char *name, u64 seed, unsigned int bits)
{
	if (sketch_is_table(r->setup->sketch))
		recorder_number(r, name, choose_named_address(r, chance_any(seed, name)));
	else
		recorder_number(r, name, MAX(chance_edge(seed, name, bits), 1));
}

static void add_bytes(struct recorder *r, const char *name, size_t count)
{
	u64 seed = chance_any(r->step->seed, name);

	text_printf(&r->line, " %s=", name);
	/* A letter comes first, so that they are not taken for a number. */
	for (size_t i = 0; i < count; i++)
		text_printf(&r->line, "%02x", i ? (u8)chance_nth(seed, i) : 0xab);
}

/* Gives the addresses of its callers in user space, each after a comma. */
static const char *choose_callers(struct recorder *r, struct sighted *sample)
{
	static const unsigned int depths[] = { 0, 1, 2, 3, 8, MOST_CALLERS };
	unsigned int depth = chance_of(r->step->seed, "depth", depths);
	struct text callers = { 0 };

	if (r->step->is_cut)
		depth = MIN(depth, CUT_LENGTH);
	if (r->setup->sketch->question == ASK_GRAPH)
		depth = r->setup->has_call_stacks ? 0 : MIN(depth, DEEPEST_IN_GRAPH);
	for (unsigned int i = 0; i < depth; i++) {
		u64 address = choose_named_address(r, chance_nth(r->step->seed, i));
		const struct model_map *map =
			model_map_at(model_memory_of(&r->model, r->task), address);

		text_printf(&callers, ",%#" PRIx64, address);
		sample->callers[sample->nr_callers++] = map ? map->path : NULL;
	}
	return keep_text(r->query->arena, &callers);
}

/* What ties a sample to the record with the rest of its chain. */
static u64 cookie_of(const struct step *step)
{
	return 1 + chance_edge(step->seed, "cookie", ADDRESS_BITS);
}

/* Gives the callers if they are left to a record of their own, and else NULL. */
static const char *add_callchain(struct recorder *r, struct sighted *sample, u64 ip,
				 bool is_in_kernel)
{
	const char *callers = choose_callers(r, sample);

	text_printf(&r->line, " callchain=%" PRId64 ",%#" PRIx64,
		    (s64)(is_in_kernel ? CONTEXT_KERNEL : CONTEXT_USER), ip);
	if (is_in_kernel && *callers && r->setup->defers_chains) {
		text_printf(&r->line, ",%" PRId64 ",%#" PRIx64, (s64)CONTEXT_USER_DEFERRED,
			    cookie_of(r->step));
		if (r->query->shows_stacks)
			text_printf(&r->meanings, " callchain=%#" PRIx64 "%s", ip, callers);
		return callers;
	}
	if (is_in_kernel && *callers)
		text_printf(&r->line, ",%" PRId64, (s64)CONTEXT_USER);
	text_puts(&r->line, callers);
	return NULL;
}

/* It follows at once, since it is open whether a sample is in its own place or in its chain's. */
static void write_deferred_chain(struct recorder *r, const char *callers)
{
	recorder_begin(r, "CALLCHAIN_DEFERRED", IN_USER_SPACE);
	recorder_number(r, "cookie", cookie_of(r->step));
	text_printf(&r->line, " callchain=%s", callers + strlen(","));
	recorder_end(r);
}

/* A report prints many cycles as a negative number, and adds statistics if there are types. */
static void add_branches(struct recorder *r)
{
	const bool is_table = sketch_is_table(r->setup->sketch);
	static const unsigned int counts[] = { 0, 1, 2, 3, 32 };
	unsigned int count = chance_of(r->step->seed, "branches", counts);

	if (r->setup->has_call_stacks)
		count = 1 + count % DEEPEST_IN_GRAPH;
	if (r->step->is_cut)
		count = MIN(count, CUT_LENGTH);
	if (r->setup->branch_type & BRANCH_HW_INDEX)
		recorder_random(r, "hw_index", CYCLES_BITS);
	for (unsigned int i = 0; i < count; i++) {
		u64 seed = chance_nth(chance_any(r->step->seed, "branch"), i);
		bool is_missed = chance_one_in(seed, "missed", 2);

		add_address(r, "from", seed, ADDRESS_BITS);
		add_address(r, "to", seed, ADDRESS_BITS);
		recorder_number(r, "mispred", is_missed);
		recorder_number(r, "predicted", !is_missed);
		recorder_number(r, "in_tx", chance_one_in(seed, "in_tx", 2));
		recorder_number(r, "abort", chance_one_in(seed, "abort", 2));
		recorder_number(r, "cycles",
				chance_edge(seed, "cycles",
					    is_table ? CYCLES_BITS - 1 : CYCLES_BITS));
		if (!is_table)
			recorder_number(r, "branch_type",
					chance_below(seed, "type", NR_PLAIN_BRANCH_TYPES));
	}
	recorder_means_number(r, "branches", count);
}

static void add_registers(struct recorder *r, const char *abi, const char *name, u64 mask)
{
	u64 seed = chance_any(r->step->seed, name);
	unsigned int bits = r->setup->is_32_bit ? 32 : 64;

	recorder_number(r, abi, r->setup->is_32_bit ? ABI_32 : ABI_64);
	for (int i = 0; i < __builtin_popcountll(mask); i++)
		recorder_number(r, name, chance_edge(chance_nth(seed, (u64)i), "value", bits));
}

static void add_weights(struct recorder *r)
{
	u64 all = recorder_random(r, "weight", 64);

	recorder_means_number(r, "weight", (u32)all);
	recorder_means_number(r, "second_weight", (u16)(all >> SECOND_WEIGHT_SHIFT));
}

static u64 one_bit_of(u64 seed, const char *name, enum access_bit first, enum access_bit last)
{
	return BIT(first + chance_below(seed, name, last - first + 1));
}

static u64 choose_data_source(u64 seed)
{
	const u64 snoop = chance_one_in(seed, "peer", PEER_ONE_IN) ?
				  BIT(SNOOP_PEER) :
				  one_bit_of(seed, "snoop", SNOOP_UNKNOWN, SNOOP_MODIFIED);

	return one_bit_of(seed, "store", BY_LOAD, BY_STORE) |
	       one_bit_of(seed, "miss", LEVEL_HIT, LEVEL_MISS) |
	       one_bit_of(seed, "level", IN_L1, IN_LOCAL_RAM) | snoop |
	       one_bit_of(seed, "locked", LOCK_UNKNOWN, IS_LOCKED) |
	       one_bit_of(seed, "tlb miss", TLB_HIT, TLB_MISS) |
	       one_bit_of(seed, "tlb level", IN_FIRST_TLB, BY_TABLE_WALK);
}

static void add_memory_fields(struct recorder *r, u64 type, bool is_in_kernel)
{
	static const u64 page_sizes[] = { BIT(12), BIT(16), BIT(21), BIT(30) };
	const u64 seed = r->step->seed;

	/* perf looks for the data of the kernel's samples only in the kernel. */
	if (type & SAMPLE_ADDR && is_in_kernel && sketch_is_table(r->setup->sketch))
		recorder_number(r, "addr", unmapped_address(seed));
	else if (type & SAMPLE_ADDR)
		add_address(r, "addr", seed, 64);
	if (type & SAMPLE_WEIGHT)
		recorder_random(r, "weight", WEIGHT_BITS);
	if (type & SAMPLE_WEIGHT_STRUCT)
		add_weights(r);
	if (type & SAMPLE_DATA_SRC)
		recorder_number(r, "data_src", choose_data_source(seed));
	if (type & SAMPLE_PHYS_ADDR)
		recorder_random(r, "phys_addr", ADDRESS_BITS);
	if (type & SAMPLE_DATA_PAGE_SIZE)
		recorder_number(r, "data_page_size", chance_of(seed, "data page", page_sizes));
	if (type & SAMPLE_CODE_PAGE_SIZE)
		recorder_number(r, "code_page_size", chance_of(seed, "code page", page_sizes));
}

static void add_other_fields(struct recorder *r, u64 type)
{
	const struct setup *setup = r->setup;

	/* With its own 32-bit size, raw data fills whole words. */
	if (type & SAMPLE_RAW)
		add_bytes(r, "raw",
			  sizeof(u32) + sizeof(u64) * chance_below(r->step->seed, "size",
								   MOST_RAW_WORDS));
	if (type & SAMPLE_BRANCH_STACK)
		add_branches(r);
	if (type & SAMPLE_REGS_USER)
		add_registers(r, "user_abi", "user_regs", setup->user_registers);
	if (type & SAMPLE_REGS_INTR)
		add_registers(r, "intr_abi", "intr_regs", setup->interrupt_registers);
	if (type & SAMPLE_STACK_USER) {
		add_bytes(r, "stack", setup->stack_size);
		recorder_number(r, "stack_used",
				chance_below(r->step->seed, "used", setup->stack_size + 1));
	}
	if (type & SAMPLE_TRANSACTION)
		recorder_random(r, "transaction", 64);
	if (type & SAMPLE_CGROUP && sketch_is_table(setup->sketch))
		recorder_number(r, "cgroup", 1 + chance_below(r->step->seed, "cgroup", NR_CGROUPS));
	else if (type & SAMPLE_CGROUP)
		recorder_random(r, "cgroup", 64);
}

static void add_identity(struct recorder *r, unsigned int event)
{
	const u64 type = r->setup->events[event].sample_type;
	const u64 id = setup_id(r->setup, event, r->place);

	if (event)
		recorder_number(r, "event", event);
	recorder_number(r, "pid", (u64)r->task->pid);
	recorder_number(r, "tid", (u64)r->task->tid);
	if (type & SAMPLE_TIME)
		recorder_number(r, "time", r->step->time);
	if (type & SAMPLE_CPU)
		recorder_number(r, "cpu", r->setup->cpus[r->place]);
	if (type & SAMPLE_IDENTIFIER)
		recorder_number(r, "identifier", id);
	if (type & SAMPLE_ID)
		recorder_number(r, "id", id);
	if (type & SAMPLE_STREAM_ID)
		recorder_number(r, "stream_id", id);
}

/* The event has counted one more period. If the sample reads its counter, that says the same. */
static void count_period(struct recorder *r, const struct sighted *sample, unsigned int number)
{
	const struct setup_event *event = &r->setup->events[number];
	const u64 seed = chance_nth(r->step->seed, number);
	u64 period = event->period;

	if (event->sample_type & SAMPLE_PERIOD)
		period = 1 + chance_edge(seed, "period", PERIOD_BITS);
	if (event->sample_type & SAMPLE_PERIOD && (!r->setup->is_group || !number))
		recorder_number(r, "period", period);
	r->counts[number][r->place] += period;
	if (query_passes(r->query, sample))
		query_count(r->query, sample, event->name, period);
	if (!(event->sample_type & SAMPLE_READ))
		return;
	recorder_number(r, "value", r->counts[number][r->place]);
	recorder_number(r, "value_id", setup_id(r->setup, number, r->place));
	if (r->setup->read_format & READ_LOST)
		recorder_number(r, "lost", chance_edge(seed, "lost", PERIOD_BITS));
}

static void add_counts(struct recorder *r, const struct sighted *sample, unsigned int event)
{
	count_period(r, sample, event);
	for (unsigned int member = 1; r->setup->is_group && member < r->setup->nr_events; member++)
		count_period(r, sample, member);
	if (r->setup->read_format & READ_TIME_ENABLED)
		recorder_number(r, "time_enabled", r->step->time);
	if (r->setup->read_format & READ_TIME_RUNNING)
		recorder_number(r, "time_running", r->step->time / 2);
}

static void state_meanings(struct recorder *r, const struct sighted *sample, bool is_in_kernel)
{
	if (!sketch_lists_samples(r->setup->sketch))
		return;
	if (!query_passes(r->query, sample)) {
		r->meanings.size = 0;
		text_puts(&r->meanings, " hidden=1");
		return;
	}
	if (r->task->comm)
		recorder_means(r, "comm", r->task->comm);
	if (!is_in_kernel)
		recorder_means(r, "file", sample->path ? sample->path : UNKNOWN_FILE);
}

static void state_function(struct recorder *r, const struct model_map *map, u64 ip)
{
	u64 into;
	const char *name =
		program_function_at(r->setup->program, ip - map->start + map->file_offset, &into);

	if (!name)
		return;
	recorder_means(r, "symbol", name);
	recorder_means_number(r, "offset", into);
}

void step_sample(struct recorder *r)
{
	const struct setup *setup = r->setup;
	const u64 seed = r->step->seed;
	const unsigned int event = setup->is_group ? 0 :
						     chance_below(seed, "event", setup->nr_events);
	const u64 type = setup->events[event].sample_type;
	/* No record maps the kernel, so what a report calls its file is open. */
	const bool is_in_kernel = sketch_has(setup->sketch, WITH_KERNEL) &&
				  !r->query->sorts_by_file && !setup->has_call_stacks &&
				  (setup->sketch->question == ASK_KERNEL ||
				   chance_one_in(seed, "kernel", KERNEL_ONE_IN));
	const u64 ip = is_in_kernel ? kernel_choose_address(r, seed) :
				      choose_named_address(r, seed);
	const struct model_map *map = model_map_at(model_memory_of(&r->model, r->task), ip);
	struct sighted sample = {
		.task = r->task,
		.cpu = setup->cpus[r->place],
		.time = r->step->time,
		.path = map ? map->path : NULL,
	};
	const char *deferred = NULL;

	r->task->was_sampled = true;
	recorder_begin(r, "SAMPLE", is_in_kernel ? IN_KERNEL : IN_USER_SPACE);
	text_printf(&r->line, " ip=%#" PRIx64, ip);
	add_identity(r, event);
	if (type & SAMPLE_CALLCHAIN)
		deferred = add_callchain(r, &sample, ip, is_in_kernel);
	add_counts(r, &sample, event);
	add_memory_fields(r, type, is_in_kernel);
	add_other_fields(r, type);
	if (map && same_string(map->path, PROGRAM_PATH))
		state_function(r, map, ip);
	if (map && same_string(map->path, LIBRARY_PATH))
		library_take_sample(r, ip - map->start + map->file_offset);
	if (is_in_kernel)
		kernel_take_sample(r, ip);
	r->has_shown_kernel |= is_in_kernel && query_passes(r->query, &sample);
	state_meanings(r, &sample, is_in_kernel);
	recorder_end(r);
	if (deferred)
		write_deferred_chain(r, deferred);
}
