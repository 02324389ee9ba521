// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/etm.h"

#include "harness/explore/steps.h"
#include "harness/explore/traces.h"

/* Each two files have one address, so that only the thread can tell them apart. */
enum { NR_FILES = 4, FIRST_CODE = 0x400000, CODE_DISTANCE = 0x10000, CODE_PAGE = 0x1000 };
enum { SHORT_RUN = 24, LONG_RUN_BITS = 13, LONG_RUN_ONE_IN = 4, LONG_PERIOD = 7 };
enum { TIME_IN_KERNEL = 50 * SLOW_TICK_NS };

static const struct view {
	const char *letters, *oracle, *fields;
	bool is_of_instructions, survives_inject;
} views[] = {
	{ .letters = "i1i",
	  .oracle = "instructions",
	  .fields = "sym,insn",
	  .is_of_instructions = true },
	{ .letters = "i1i",
	  .oracle = "instructions",
	  .fields = "sym",
	  .is_of_instructions = true,
	  .survives_inject = true },
	{ .letters = "i7i",
	  .oracle = "instructions 7",
	  .fields = "period",
	  .is_of_instructions = true,
	  .survives_inject = true },
	{ .letters = "i1il3",
	  .oracle = "last-branches 1 3",
	  .fields = "brstack",
	  .survives_inject = true },
	{ .letters = "b", .oracle = "branches", .fields = "addr", .survives_inject = true },
	{ .letters = "b", .oracle = "flags", .fields = "flags,addr" },
	{ .letters = "c", .oracle = "calls", .fields = "addr" },
	{ .letters = "r", .oracle = "returns", .fields = "addr" },
};

static bool is_injected(const struct sketch *sketch)
{
	return sketch_has(sketch, WITH_INJECT);
}

static const struct view *view_of(const struct sketch *sketch)
{
	size_t place = chance_below(sketch->seed, "view", ARRAY_SIZE(views));

	while (is_injected(sketch) && !views[place].survives_inject)
		place = (place + 1) % ARRAY_SIZE(views);
	return &views[place];
}

static bool traces_kernel(const struct sketch *sketch)
{
	return sketch_has(sketch, WITH_KERNEL) && !is_injected(sketch);
}

void ask_etm(struct query *query, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;
	const struct view *view = view_of(sketch);

	if (trace_ask(query, view->letters, command) || traces_kernel(sketch)) {
		query_put_in_place(query);
		text_puts(command, " --symfs /");
	}
	if (traces_kernel(sketch))
		text_puts(command, " --vmlinux symfs/w/kernel");
	text_printf(command, " -F tid,cpu,ip,%s", view->fields);
	/* Only the newer description says whose clock it is. In a long run perf estimates times. */
	if (view->is_of_instructions && sketch_has(sketch, WITH_TIME) &&
	    sketch_has(sketch, WITH_VERSION_2) && !sketch_has(sketch, WITH_LONG_RUNS))
		text_puts(command, ",time");
	query->oracle = format(query->arena, "truth trace %s", view->oracle);
}

static void map_kernel(struct recorder *r)
{
	text_printf(r->out, "trace     code name=kernel start=%#llx\n", TRACED_KERNEL_START);
	text_printf(
		r->out,
		"record    MMAP misc=%d pid=-1 start=%#llx length=%#x file_offset=%#llx path=[kernel.kallsyms]kernel",
		IN_KERNEL, TRACED_KERNEL_START, CODE_PAGE, TRACED_KERNEL_START);
	text_printf(r->out, " id.identifier=%" PRIu64 "\n", setup_id(r->setup, 0, 0));
}

void etm_begin(struct recorder *r)
{
	const struct sketch *sketch = r->setup->sketch;

	trace_print_clock(r);
	text_puts(r->out, "trace     units");
	for (unsigned int place = 0; place < BUSY_CPUS; place++)
		if (setup_first_place(r->setup, place) == place)
			text_printf(r->out, " cpu=%u", r->setup->cpus[place]);
	if (sketch_has(sketch, WITH_VERSION_2))
		text_printf(r->out, " version=2 ids=%s",
			    chance_one_in(sketch->seed, "ids", 2) ? "global" : "by-sink");
	text_printf(r->out, "%s%s%s\n", sketch_has(sketch, WITH_ETE) ? " protocol=ete" : "",
		    sketch_has(sketch, WITH_RAW_SINK) ? " sink=raw" : "",
		    sketch_has(sketch, WITH_EL2) ? " thread=vmid" : "");
	if (traces_kernel(sketch))
		map_kernel(r);
}

static const char *set_of(const struct sketch *sketch, unsigned int file)
{
	if (!sketch_has(sketch, WITH_32_BITS))
		return "a64";
	return chance_one_in(chance_nth(sketch->seed, file), "thumb", 2) ? "t32" : "a32";
}

void step_etm_map(struct recorder *r)
{
	const struct sketch *sketch = r->setup->sketch;
	const unsigned int file = chance_below(r->step->seed, "file", NR_FILES);
	const struct model_map map = {
		.start = FIRST_CODE + (u64)CODE_DISTANCE * (file / 2),
		.length = CODE_PAGE,
		.file_offset = CODE_PAGE,
		.path = format(r->query->arena, "/w/code%u", file),
	};

	if (model_map_at(model_memory_of(&r->model, r->task), map.start))
		return;
	if (!(r->codes_made & BIT(file)))
		text_printf(r->out, "trace     code name=%s start=%#" PRIx64 " set=%s seed=%u\n",
			    last_component(map.path), map.start, set_of(sketch, file),
			    chance_below(sketch->seed, map.path, UINT16_MAX));
	r->codes_made |= BIT(file);
	map_file(r, map);
}

static u64 choose_count(const struct recorder *r)
{
	const u64 seed = r->step->seed;

	if (sketch_has(r->setup->sketch, WITH_LONG_RUNS) &&
	    chance_one_in(seed, "long", LONG_RUN_ONE_IN))
		return LONG_PERIOD + chance_edge(seed, "count", LONG_RUN_BITS);
	return LONG_PERIOD + chance_below(seed, "count", SHORT_RUN);
}

static void say_run(struct recorder *r, const char *code, u64 delay, const char *until,
		    bool continues)
{
	trace_begin_statement(r, "run", delay);
	text_printf(r->out, " pid=%d tid=%d code=%s count=%" PRIu64 " seed=%u until=%s%s\n",
		    r->task->pid, r->task->tid, code, choose_count(r),
		    chance_below(r->step->seed, code, UINT16_MAX), until,
		    continues ? " continues=yes" : "");
}

/* A unit that traces only user space stops at each exception. One that does not goes on. */
void step_etm_run(struct recorder *r)
{
	static const char *const endings[] = { "svc", "svc", "irq", "fiq", "trap", "data-fault" };
	const struct model_memory *memory = model_memory_of(&r->model, r->task);
	const u64 seed = r->step->seed;
	const char *code;

	if (!memory->maps.count) {
		step_etm_map(r);
		return;
	}
	code = last_component(memory->maps.at[chance_below(seed, "map", memory->maps.count)].path);
	say_run(r, code, 0, chance_of(seed, "until", endings), r->is_tracing[r->place]);
	r->query->nr_samples++;
	if (!traces_kernel(r->setup->sketch))
		return;
	say_run(r, "kernel", TIME_IN_KERNEL, "eret", true);
	r->is_tracing[r->place] = true;
}
