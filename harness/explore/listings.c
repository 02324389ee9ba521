// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/listings.h"

#include "harness/explore/choices.h"
#include "harness/explore/library.h"
#include "harness/explore/steps.h"

#define CHOSEN BIT(ASK_CHOSEN)

enum { SWITCHES_ONE_IN = 4 };

/* The adapter cannot tell where the words of data_src end if a name follows, so it is not here. */
static const struct choice fields[] = {
	{ .text = "comm", .questions = CHOSEN },
	{ .text = "pid", .questions = CHOSEN },
	{ .text = "period", .questions = CHOSEN },
	{ .text = "misc", .questions = CHOSEN },
	{ .text = "symoff", .questions = CHOSEN },
	{ .text = "cpu", .questions = CHOSEN, .needs = SAMPLE_CPU },
	{ .text = "cgroup", .questions = CHOSEN, .needs = SAMPLE_CGROUP },
	{ .text = "weight,ins_lat", .questions = CHOSEN, .needs = SAMPLE_WEIGHT_STRUCT },
	{ .text = "brstacksym",
	  .questions = CHOSEN,
	  .needs = SAMPLE_BRANCH_STACK,
	  .rival = "branches" },
	{ .text = "brstack",
	  .questions = CHOSEN,
	  .needs = SAMPLE_BRANCH_STACK,
	  .rival = "branches" },
	{ .text = NULL },
};

static const struct choice filters[] = {
	{ .text = FILTER_BY_COMMS, .questions = CHOSEN },
	{ .text = FILTER_BY_FILES, .questions = CHOSEN },
	{ .text = FILTER_BY_SYMBOLS, .questions = CHOSEN },
	{ .text = FILTER_BY_PIDS, .questions = CHOSEN },
	{ .text = FILTER_BY_TIDS, .questions = CHOSEN },
	{ .text = "--cpu 0", .questions = CHOSEN, .needs = SAMPLE_CPU },
	{ .text = "--time", .questions = CHOSEN, .rival = "time", .takes_window = true },
	{ .text = "--deltatime", .questions = CHOSEN, .rival = "time" },
	{ .text = "--reltime", .questions = CHOSEN, .rival = "time" },
	{ .text = "--max-stack 2", .questions = CHOSEN, .needs = SAMPLE_CALLCHAIN },
	{ .text = "--stop-bt named_1,named_3", .questions = CHOSEN, .needs = SAMPLE_CALLCHAIN },
	{ .text = NULL },
};

/* Whether a sample that a filter drops still works the switch is open, so they never meet. */
static const struct choice switches[] = {
	{ .text = "--switch-on task-clock", .questions = CHOSEN, .is_of_two_events = true },
	{ .text = "--switch-off cpu-clock", .questions = CHOSEN, .is_of_two_events = true },
	{ .text = "--show-on-off-events", .questions = CHOSEN, .is_of_two_events = true },
	{ .text = NULL },
};

void ask_chosen(struct query *query, struct text *command)
{
	struct chosen shown = { .separator = "," }, others = { .separator = " " };
	const bool has_switches =
		chance_one_in(query->setup->sketch->seed, "switches", SWITCHES_ONE_IN);

	choose_for_steps(query, &shown, fields, &others, has_switches ? switches : filters);
	text_puts(command, "script --ns -F tid,time,event,ip,sym,dso");
	if (shown.all.count)
		text_printf(command, ",%s", text_string(&shown.text));
	if (others.all.count)
		text_printf(command, " %s", text_string(&others.text));
	query->oracle = "truth samples";
	chosen_free(&shown);
	chosen_free(&others);
}

void ask_tasks(struct query *query, struct text *command)
{
	const char *option = chance_one_in(query->setup->sketch->seed, "maps", 2) ? "--mmaps" :
										    "--tasks";

	query_condition(query, "requires", "option report %s", option);
	text_printf(command, "report --stdio %s", option);
	query->oracle = "truth tasks";
}

void tasks_begin(struct recorder *r)
{
	static const struct step before_all = { .kind = STEP_MAP };
	const struct model_map library = { .start = LIBRARY_START,
					   .length = LIBRARY_SIZE,
					   .path = LIBRARY_PATH };

	/* perf lists the idle task, whether or not a record names it. */
	text_puts(r->out, "record    COMM pid=0 tid=0 comm=swapper\n");
	r->step = &before_all;
	r->task = model_choose_task(&r->model, 0);
	step_rename(r);
	map_file(r, library);
}
