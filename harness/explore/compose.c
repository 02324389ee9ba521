// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/compose.h"

#include "harness/case/case.h"
#include "harness/explore/counts.h"
#include "harness/explore/etm.h"
#include "harness/explore/ids.h"
#include "harness/explore/jit.h"
#include "harness/explore/kernel.h"
#include "harness/explore/library.h"
#include "harness/explore/listings.h"
#include "harness/explore/sched.h"
#include "harness/explore/sharing.h"
#include "harness/explore/source.h"
#include "harness/explore/spe.h"
#include "harness/explore/steps.h"
#include "harness/explore/tables.h"
#include "harness/explore/traces.h"
#include "harness/explore/unwind.h"

typedef void step_taker(struct recorder *r);

static step_taker *const usual_takers[NR_INGREDIENTS] = {
	[STEP_SAMPLE] = step_sample, [STEP_MAP] = step_map,
	[STEP_FORK] = step_clone,    [STEP_THREAD] = step_clone,
	[STEP_EXEC] = step_exec,     [STEP_RENAME] = step_rename,
	[STEP_EXIT] = step_exit,     [STEP_ROUND] = recorder_end_round,
	[STEP_NOTICE] = step_notice,
};

static const struct composition {
	query_asker *ask;
	bool is_whole; /* asking makes all of the case, so no step writes anything */
	void (*begin)(struct recorder *r), (*finish)(struct recorder *r);
	step_taker *takers[NR_INGREDIENTS]; /* where they are not the usual ones */
} compositions[NR_QUESTIONS] = {
	[ASK_SCRIPT] = { .ask = ask_script },
	[ASK_REPORT] = { .ask = ask_report },
	[ASK_TABLE] = { .ask = ask_table, .begin = table_begin },
	[ASK_GRAPH] = { .ask = ask_table, .begin = table_begin },
	[ASK_BRANCHES] = { .ask = ask_table, .begin = table_begin },
	[ASK_MEMORY] = { .ask = ask_table, .begin = table_begin },
	[ASK_CHOSEN] = { .ask = ask_chosen, .begin = table_begin },
	[ASK_TASKS] = { .ask = ask_tasks, .begin = tasks_begin },
	[ASK_SHARING] = { .ask = ask_sharing,
			  .begin = sharing_begin,
			  .takers = { [STEP_SAMPLE] = step_access } },
	[ASK_STAT] = { .ask = ask_stat, .is_whole = true },
	[ASK_EVLIST] = { .ask = ask_evlist },
	[ASK_JSON] = { .ask = ask_json },
	[ASK_DUMP] = { .ask = ask_dump },
	[ASK_HEADER] = { .ask = ask_header },
	[ASK_INJECT] = { .ask = ask_inject },
	[ASK_IDS] = { .ask = ask_ids, .finish = ids_finish },
	[ASK_JIT] = { .ask = ask_jit,
		      .begin = jit_begin,
		      .takers = { [STEP_SAMPLE] = step_jit_sample, [STEP_MAP] = step_jit_load } },
	[ASK_SCHED] = { .ask = ask_sched,
			.begin = sched_begin,
			.takers = { [STEP_SAMPLE] = step_switch } },
	[ASK_SYMBOLS] = { .ask = ask_script, .takers = { [STEP_NOTICE] = step_library_symbol } },
	[ASK_KERNEL] = { .ask = ask_kernel, .takers = { [STEP_NOTICE] = step_kernel_code } },
	[ASK_SPE] = { .ask = ask_spe,
		      .begin = spe_begin,
		      .takers = { [STEP_SAMPLE] = step_spe_record,
				  [STEP_ROUND] = step_trace_round } },
	[ASK_ETM] = { .ask = ask_etm,
		      .begin = etm_begin,
		      .takers = { [STEP_SAMPLE] = step_etm_run,
				  [STEP_MAP] = step_etm_map,
				  [STEP_ROUND] = step_trace_round } },
	[ASK_UNWIND] = { .ask = ask_unwind, .is_whole = true },
	[ASK_SOURCE] = { .ask = ask_source, .is_whole = true },
	[ASK_TWIN_SCRIPT] = { .ask = ask_script },
	[ASK_TWIN_REPORT] = { .ask = ask_report },
};

static void take_step(struct recorder *r, const struct composition *how, const struct step *step)
{
	step_taker *take = how->takers[step->kind] ? how->takers[step->kind] :
						     usual_takers[step->kind];

	r->step = step;
	r->place = setup_place_of(r->setup, step);
	r->task = model_choose_task(&r->model, step->task);
	if (take)
		take(r);
}

static void record(const struct composition *how, struct query *query, struct text *out)
{
	const struct sketch *sketch = query->setup->sketch;
	struct text records = { 0 };
	struct recorder recorder = { .setup = query->setup, .query = query, .out = &records };

	setup_print(query->setup, out);
	if (how->begin)
		how->begin(&recorder);
	array_for_each(step, &sketch->steps)
		if (sketch_has(sketch, step->kind))
			take_step(&recorder, how, step);
	if (how->finish)
		how->finish(&recorder);
	/* These come first, but hold only what the steps turned out to need. */
	library_print(&recorder, out);
	kernel_print(&recorder, out);
	recorder_finish(&recorder);
	text_puts(out, text_string(&records));
	text_free(&records);
	query_print_rows(query, out);
}

bool compose_case(const struct sketch *sketch, struct text *out)
{
	const struct composition *how = &compositions[sketch->question];
	struct arena arena = { 0 };
	struct setup setup;
	struct query query;
	bool is_test;

	setup_choose(&setup, sketch);
	query_choose(&query, &setup, how->ask, &arena);
	text_printf(out, "version   %d\n", CASE_VERSION);
	query_print(&query, out);
	if (!how->is_whole)
		record(how, &query, out);
	is_test = query.nr_samples > 0;
	query_free(&query);
	arena_free(&arena);
	return is_test;
}
