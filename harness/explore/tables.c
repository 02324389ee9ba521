// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/tables.h"

#include "harness/explore/choices.h"
#include "harness/explore/library.h"
#include "harness/explore/steps.h"

enum { FIELDS_ONE_IN = 2 };

#define FLAT BIT(ASK_TABLE)
#define GRAPH BIT(ASK_GRAPH)
#define BRANCHES BIT(ASK_BRANCHES)
#define MEMORY BIT(ASK_MEMORY)

static const struct choice keys[] = {
	{ .text = "comm", .questions = FLAT | GRAPH | BRANCHES | MEMORY },
	{ .text = "dso", .questions = FLAT | GRAPH | MEMORY },
	{ .text = "sym", .questions = FLAT | GRAPH | MEMORY },
	{ .text = "pid", .questions = FLAT | GRAPH },
	{ .text = "tgid", .questions = FLAT | GRAPH },
	{ .text = "symoff", .questions = FLAT },
	{ .text = "cpu", .questions = FLAT | GRAPH, .needs = SAMPLE_CPU },
	{ .text = "cgroup", .questions = FLAT | GRAPH, .needs = SAMPLE_CGROUP },
	{ .text = "time", .questions = FLAT },
	{ .text = "code_page_size", .questions = FLAT, .needs = SAMPLE_CODE_PAGE_SIZE },
	{ .text = "local_weight",
	  .questions = FLAT | MEMORY,
	  .needs = SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT },
	{ .text = "weight",
	  .is_ambiguous = true,
	  .is_of_one_event = true,
	  .questions = FLAT,
	  .needs = SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT },
	{ .text = "local_ins_lat", .questions = FLAT | MEMORY, .needs = SAMPLE_WEIGHT_STRUCT },
	{ .text = "dso_from", .questions = BRANCHES },
	{ .text = "dso_to", .questions = BRANCHES },
	{ .text = "symbol_from", .questions = BRANCHES, .is_ambiguous = true },
	{ .text = "symbol_to", .questions = BRANCHES, .is_ambiguous = true },
	{ .text = "addr_from", .questions = BRANCHES, .is_ambiguous = true },
	{ .text = "addr_to", .questions = BRANCHES, .is_ambiguous = true },
	{ .text = "mispredict", .questions = BRANCHES },
	{ .text = "in_tx", .questions = BRANCHES },
	{ .text = "abort", .questions = BRANCHES },
	{ .text = "cycles", .questions = BRANCHES },
	{ .text = "mem", .questions = MEMORY, .is_ambiguous = true },
	{ .text = "snoop", .questions = MEMORY, .is_ambiguous = true },
	{ .text = "tlb", .questions = MEMORY },
	{ .text = "locked", .questions = MEMORY },
	{ .text = "dso_daddr", .questions = MEMORY },
	{ .text = "phys_daddr", .questions = MEMORY, .needs = SAMPLE_PHYS_ADDR },
	{ .text = "data_page_size", .questions = MEMORY, .needs = SAMPLE_DATA_PAGE_SIZE },
	{ .text = NULL },
};

static const struct choice options[] = {
	{ .text = "-n", .questions = FLAT | GRAPH | BRANCHES | MEMORY },
	{ .text = "--show-total-period", .questions = FLAT | GRAPH },
	{ .text = "--show-cpu-utilization", .questions = FLAT },
	{ .text = "--group", .questions = FLAT, .rival = "group" },
	{ .text = "--percentage relative", .questions = FLAT | GRAPH },
	{ .text = "--percent-limit 12.3", .questions = FLAT },
	{ .text = "-U", .questions = FLAT | GRAPH },
	{ .text = FILTER_BY_COMMS, .questions = FLAT | GRAPH | BRANCHES | MEMORY },
	{ .text = FILTER_BY_FILES, .questions = FLAT | GRAPH | MEMORY },
	{ .text = FILTER_BY_SYMBOLS, .questions = FLAT },
	{ .text = FILTER_BY_TIDS, .questions = FLAT },
	{ .text = "--cpu 0", .questions = FLAT | GRAPH, .needs = SAMPLE_CPU },
	{ .text = "--max-stack 2", .questions = GRAPH, .is_of_chains = true },
	{ .text = "--no-children", .questions = GRAPH },
	{ .text = FILTER_BY_PIDS, .questions = FLAT },
	{ .text = "--time", .questions = FLAT | GRAPH | BRANCHES | MEMORY, .takes_window = true },
	{ .text = "--group --group-sort-idx 1",
	  .questions = FLAT,
	  .rival = "group",
	  .is_of_two_events = true },
	{ .text = NULL },
};

/* Under a row that begins with its symbol, perf leaves out a tree's first frame, whichever it is.
 */
static void add_graph(u64 seed, bool begins_with_symbol, struct text *command)
{
	static const char *const shapes[] = {
		"none", "graph", "graph", "fractal", "flat", "folded"
	};
	static const char *const orders[] = { "caller", "callee" };
	static const char *const values[] = { "percent", "period", "count" };
	const char *shape = chance_of(seed, "shape", shapes);

	text_printf(command, " -g %s", shape);
	if (!same_string(shape, "none"))
		text_printf(command, ",0,%s,function,%s",
			    begins_with_symbol ? "callee" : chance_of(seed, "order", orders),
			    chance_of(seed, "value", values));
}

/* They may be named only as columns. If they come first there, they decide the order. */
static void add_keys(const struct sketch *sketch, struct chosen *sorted, struct text *command)
{
	const char *list = text_string(&sorted->text);

	if (sketch->question == ASK_GRAPH || sketch_has(sketch, WITH_HIERARCHY) ||
	    sorted->has_ambiguous || !chance_one_in(sketch->seed, "fields", FIELDS_ONE_IN))
		text_printf(command, " -s %s", list);
	else if (chance_one_in(sketch->seed, "keys first", 2))
		text_printf(command, " -F %s,overhead", list);
	else
		text_printf(command, " -F overhead,sample,%s", list);
}

/* perf may never finish the hierarchy of such a group, and each such run costs a time-out. */
static bool filters_group(const char *others)
{
	static const char *const filters[] = { FILTER_BY_COMMS, FILTER_BY_FILES, FILTER_BY_SYMBOLS,
					       FILTER_BY_PIDS, FILTER_BY_TIDS };

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		if (strstr(others, filters[i]))
			return strstr(others, "--group");
	return false;
}

void ask_table(struct query *query, struct text *command)
{
	static const char *const modes[NR_QUESTIONS] = {
		[ASK_TABLE] = "",
		[ASK_GRAPH] = "",
		[ASK_BRANCHES] = " -b",
		[ASK_MEMORY] = " --mem-mode",
	};
	const struct sketch *sketch = query->setup->sketch;
	struct chosen sorted = { .separator = "," }, others = { .separator = " " };

	chosen_add(&sorted, query, keys, sketch->seed);
	choose_for_steps(query, &sorted, keys, &others, options);
	text_printf(command, "report --stdio%s", modes[sketch->question]);
	add_keys(sketch, &sorted, command);
	if (query->setup->has_call_stacks) {
		query_condition(query, "feature", "BRANCH_STACK");
		text_puts(command, " --no-branch-stack");
	}
	/* perf loses the names in the graphs of a hierarchy. */
	if (sketch->question == ASK_GRAPH && sketch_has(sketch, WITH_HIERARCHY))
		text_puts(command, " -g none");
	else if (sketch->question == ASK_GRAPH)
		add_graph(sketch->seed, same_string(sorted.all.at[0]->text, "sym"), command);
	if (sketch_has(sketch, WITH_HIERARCHY) && !sorted.has_ambiguous &&
	    !filters_group(text_string(&others.text)))
		text_puts(command, " --hierarchy");
	/* Until it has read a pipe's events, perf cannot know that they have no callers. */
	if (sketch_has(sketch, WITH_PIPE))
		text_puts(command, " --no-children");
	if (others.all.count)
		text_printf(command, " %s", text_string(&others.text));
	query->oracle = "truth table";
	chosen_free(&sorted);
	chosen_free(&others);
}

void table_begin(struct recorder *r)
{
	struct task *first = model_choose_task(&r->model, 0);

	first->comm = "shell";
	text_printf(r->out, "record    COMM pid=%d tid=%d comm=%s\n", first->pid, first->tid,
		    first->comm);
	text_printf(r->out,
		    "record    MMAP misc=%d pid=%d tid=%d start=%#x length=%#x path=%s" LIBRARY_PATH
		    "\n",
		    IN_USER_SPACE, first->pid, first->tid, LIBRARY_START, LIBRARY_SIZE,
		    r->query->is_in_place ? "symfs" : "");
	for (unsigned int id = 1; r->setup->common_type & SAMPLE_CGROUP && id <= NR_CGROUPS; id++)
		text_printf(r->out, "record    CGROUP id=%u path=/group%u\n", id, id);
}
