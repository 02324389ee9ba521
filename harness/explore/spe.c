// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/spe.h"

#include "harness/explore/steps.h"
#include "harness/explore/traces.h"
#include "harness/facts/facts.h"

enum { KERNEL_BITS = 24, LATENCY_BITS = 12, DATA_ADDRESS_BITS = 47, MOST_PADDING = 9 };
enum { UNREACHED_ONE_IN = 4, REMOTE_ONE_IN = 4, AUXTRACE_SPE = 4, MOST_SOURCES = 6 };
enum { BRANCH_IS_CONDITIONAL = 1, PLAIN_BRANCHES = 3 };

enum operation_class { OTHER_OPERATION, ACCESS, BRANCH, NR_OPERATIONS };

static const struct view {
	const char *letters, *oracle, *fields;
	bool is_of_accesses;
	const char *event; /* that a record must have, to be in it; or NULL */
} views[] = {
	{ .letters = "i1i", .oracle = "instructions", .fields = "period" },
	{ .letters = "i3i", .oracle = "instructions 3", .fields = "period" },
	{ .letters = "M", .oracle = "memory", .fields = "addr,data_src", .is_of_accesses = true },
	{ .letters = "M", .oracle = "memory", .fields = "addr,data_src", .is_of_accesses = true },
	{ .letters = "f",
	  .oracle = "l1d-access l1d-miss",
	  .fields = "addr",
	  .is_of_accesses = true,
	  .event = "l1d-access" },
	{ .letters = "t",
	  .oracle = "tlb-access tlb-miss",
	  .fields = "addr",
	  .is_of_accesses = true,
	  .event = "tlb-access" },
	{ .letters = "m",
	  .oracle = "llc-access llc-miss",
	  .fields = "addr",
	  .is_of_accesses = true,
	  .event = "llc-access" },
	{ .letters = "a",
	  .oracle = "remote-access",
	  .fields = "addr",
	  .is_of_accesses = true,
	  .event = "remote-access" },
	{ .letters = "b", .oracle = "branches", .fields = "addr", .event = "branch-miss" },
	{ .letters = "bl", .oracle = "branches", .fields = "brstack", .event = "branch-miss" },
};

/* What a load's data source means, from each core's manual. The last core has none that is known.
 */
static const struct core {
	u32 midr;
	struct data_source {
		unsigned int value;
		const char *level, *snoop;
	} sources[MOST_SOURCES];
} cores[] = {
	{ .midr = 0x410fd0c0,
	  .sources = { { .value = 0, .level = "l1", .snoop = "none" },
		       { .value = 8, .level = "l2", .snoop = "none" },
		       { .value = 9, .level = "l2", .snoop = "peer" },
		       { .value = 11, .level = "l3", .snoop = "hit" },
		       { .value = 12, .level = "l3", .snoop = "peer" },
		       { .value = 14, .level = "ram", .snoop = "none" } } },
	{ .midr = 0xc00fac40,
	  .sources = { { .value = 0, .level = "l2", .snoop = "peer" },
		       { .value = 3, .level = "l3", .snoop = "hit" },
		       { .value = 7, .level = "ram", .snoop = "none" },
		       { .value = 8, .level = "l1", .snoop = "none" },
		       { .value = 9, .level = "l2", .snoop = "none" } } },
	{ .midr = 0x410fd030 },
};

static const struct view *view_of(const struct sketch *sketch)
{
	/* In a pipe, perf adds to the fields of the last. */
	return &views[chance_below(sketch->seed, "view",
				   ARRAY_SIZE(views) - sketch_has(sketch, WITH_PIPE))];
}

static bool is_of_branches(const struct view *view)
{
	return view->letters[0] == 'b';
}

static const struct core *core_at(const struct setup *setup, unsigned int place)
{
	return &chance_of(chance_nth(setup->sketch->seed, place), "core", cores);
}

void ask_spe(struct query *query, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;
	const struct view *view = view_of(sketch);
	const bool is_injected = trace_ask(query, view->letters, command);

	text_printf(command, " -F tid,cpu,event,weight,ip,%s", view->fields);
	/* A recording has no place for a sample's flags. */
	if (same_string(view->letters, "b") && !is_injected)
		text_puts(command, ",flags");
	/* Samples with one time would have to be in some order. */
	if (!strstr(view->oracle, "-miss"))
		text_puts(command, ",time");
	/* No record maps the kernel, so what its file is called is open. */
	if (!sketch_has(sketch, WITH_KERNEL) && !is_of_branches(view))
		text_puts(command, ",dso");
	if (view->is_of_accesses && sketch_has(sketch, WITH_PHYS_ADDR))
		text_puts(command, ",phys_addr");
	query->oracle = format(query->arena, "truth spe %s", view->oracle);
}

void spe_begin(struct recorder *r)
{
	trace_print_clock(r);
	if (!sketch_has(r->setup->sketch, WITH_VERSION_2)) {
		text_printf(r->out, "record    AUXTRACE_INFO type=%d data=%d,1\n", AUXTRACE_SPE,
			    TRACE_PMU_TYPE);
		return;
	}
	text_puts(r->out, "trace     cores");
	for (unsigned int place = 0; place < BUSY_CPUS; place++)
		if (setup_first_place(r->setup, place) == place)
			text_printf(r->out, " cpu=%u midr=%#x", r->setup->cpus[place],
				    core_at(r->setup, place)->midr);
	text_putc(r->out, '\n');
}

static u64 choose_code(struct recorder *r, const char *name)
{
	const u64 seed = chance_any(r->step->seed, name);

	if (sketch_has(r->setup->sketch, WITH_KERNEL) && chance_one_in(seed, "kernel", 2))
		return TRACED_KERNEL_START + chance_edge(seed, "ip", KERNEL_BITS);
	return choose_user_address(r, seed);
}

static void add_source(struct recorder *r)
{
	const struct data_source *source =
		&chance_of(r->step->seed, "source", core_at(r->setup, r->place)->sources);

	if (source->level && sketch_has(r->setup->sketch, WITH_VERSION_2))
		text_printf(r->out, " source=%u source.level=%s source.result=hit source.snoop=%s",
			    source->value, source->level, source->snoop);
}

static void add_access(struct recorder *r, struct text *events)
{
	static const char *const caches[] = { "l1d", "tlb", "llc" };
	const u64 seed = r->step->seed;
	const bool is_store = chance_one_in(seed, "store", 2);
	const bool is_remote = chance_one_in(seed, "remote", REMOTE_ONE_IN);
	u64 address = 1 + chance_edge(seed, "data", DATA_ADDRESS_BITS);

	if (sketch_has(r->setup->sketch, WITH_KERNEL) && chance_one_in(seed, "kernel's data", 2))
		address = TRACED_KERNEL_START + chance_edge(seed, "data", KERNEL_BITS);
	text_printf(r->out, " memory=%d va=%#" PRIx64 " source.operation=%s is.is_remote=%d",
		    is_store, address, is_store ? "store" : "load", is_remote);
	if (sketch_has(r->setup->sketch, WITH_PHYS_ADDR))
		text_printf(r->out, " pa=%#" PRIx64,
			    chance_edge(seed, "physical", DATA_ADDRESS_BITS));
	if (!is_store)
		add_source(r);
	if (is_remote)
		text_puts(events, ",remote-access");
	for (size_t i = 0; i < ARRAY_SIZE(caches); i++) {
		if (chance_one_in(chance_nth(seed, i), "unreached", UNREACHED_ONE_IN))
			continue;
		text_printf(events, ",%s-access", caches[i]);
		if (chance_one_in(chance_nth(seed, i), "missed", 2))
			text_printf(events, ",%s-miss", caches[i]);
	}
}

static void add_branch(struct recorder *r, struct text *events)
{
	/* Direct, conditional and indirect; then those of a core that marks calls and returns. */
	static const unsigned int subclasses[] = { 0x00, 0x01, 0x02, 0x08, 0x0a, 0x12, 0x18, 0x19 };
	const u64 seed = r->step->seed;
	const bool has_roles = sketch_has(r->setup->sketch, WITH_VERSION_2);
	const unsigned int subclass = subclasses[chance_below(
		seed, "subclass", has_roles ? ARRAY_SIZE(subclasses) : PLAIN_BRANCHES)];

	text_printf(r->out, " branch=%#x target=%#" PRIx64, subclass, choose_code(r, "target"));
	if (chance_one_in(seed, "has previous", 2))
		text_printf(r->out, " previous=%#" PRIx64, choose_code(r, "previous"));
	if (chance_one_in(seed, "missed", 2))
		text_puts(events, ",branch-miss");
	if (subclass & BRANCH_IS_CONDITIONAL && chance_one_in(seed, "not taken", 2))
		text_puts(events, ",not-taken");
}

/* Whether every perf makes a sample of it. With a period, only the count can say. */
static bool is_sampled(struct recorder *r, enum operation_class operation, const char *events)
{
	enum { LONGEST_PERIOD = 3 };
	const struct view *view = view_of(r->setup->sketch);

	if (view->event)
		return has_word(events, ",", view->event, ",");
	if (view->is_of_accesses)
		return operation == ACCESS;
	return ++r->counts[0][r->place] >= LONGEST_PERIOD || same_string(view->letters, "i1i");
}

void step_spe_record(struct recorder *r)
{
	const u64 seed = r->step->seed, ip = choose_code(r, "pc");
	const u64 latency = chance_edge(seed, "latency", LATENCY_BITS);
	const enum operation_class operation = chance_below(seed, "operation", NR_OPERATIONS);
	const struct model_map *map = model_map_at(model_memory_of(&r->model, r->task), ip);
	struct text events = { 0 };

	trace_begin_statement(r, "spe", 0);
	/* A kernel runs at level 2 if the processor has the host extensions, and else at 1. */
	text_printf(r->out, " pc=%#" PRIx64 " %scontext=%d", ip,
		    sketch_has(r->setup->sketch, WITH_EL2) ? "level=2 el2_" : "", r->task->tid);
	text_printf(r->out, " total=%" PRIu64 " issue=%" PRIu64 " padding=%u", latency, latency / 2,
		    chance_below(seed, "padding", MOST_PADDING));
	if (operation == ACCESS)
		add_access(r, &events);
	else if (operation == BRANCH)
		add_branch(r, &events);
	else
		text_puts(r->out, " other=0");
	if (query_shows(r->query, KIND_SAMPLE, "file"))
		text_printf(r->out, " is.file=\"%s\"", map ? map->path : UNKNOWN_FILE);
	text_printf(r->out, " events=retired%s\n", text_string(&events));
	r->query->nr_samples += is_sampled(r, operation, text_string(&events));
	text_free(&events);
}
