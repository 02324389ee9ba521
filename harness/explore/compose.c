// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/compose.h"

#include "harness/case/case.h"
#include "harness/explore/steps.h"

static void take_step(struct recorder *r, const struct step *step)
{
	static void (*const takers[NR_INGREDIENTS])(struct recorder * r) = {
		[STEP_SAMPLE] = step_sample, [STEP_MAP] = step_map,
		[STEP_FORK] = step_clone,    [STEP_THREAD] = step_clone,
		[STEP_EXEC] = step_exec,     [STEP_RENAME] = step_rename,
		[STEP_EXIT] = step_exit,     [STEP_ROUND] = recorder_end_round,
		[STEP_NOTICE] = step_notice,
	};

	const bool is_traced = r->setup->sketch->question == ASK_SPE;

	r->step = step;
	r->place = setup_place_of(r->setup, step);
	r->task = model_choose_task(&r->model, chance_below(step->seed, "task", NR_TASKS));
	if (is_traced && step->kind == STEP_SAMPLE)
		step_spe_record(r);
	else if (is_traced && step->kind == STEP_ROUND)
		step_spe_buffers(r);
	else
		takers[step->kind](r);
}

bool compose_case(const struct sketch *sketch, struct text *out)
{
	struct arena arena = { 0 };
	struct setup setup;
	struct query query;
	struct recorder recorder = { .setup = &setup, .query = &query, .out = out };
	bool is_test;

	setup_choose(&setup, sketch);
	query_choose(&query, &setup, &arena);
	text_printf(out, "version   %d\nfixtures  %s\n", CASE_VERSION, setup.form);
	query_print(&query, out);
	text_putc(out, '\n');
	setup_print(&setup, out);
	if (sketch->question == ASK_SPE)
		spe_begin(&recorder);
	array_for_each(step, &sketch->steps)
		if (sketch_has(sketch, step->kind))
			take_step(&recorder, step);
	if (sketch->question == ASK_SPE)
		spe_finish(&recorder);
	recorder_finish(&recorder);
	query_print_rows(&query, out);
	is_test = query.nr_samples > 0;
	query_free(&query);
	arena_free(&arena);
	return is_test;
}
