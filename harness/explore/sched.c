// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/sched.h"

#include "harness/explore/steps.h"

enum { RUNNABLE = 0, SLEEPING = 1, USUAL_PRIORITY = 120 };

void ask_sched(struct query *query, struct text *command)
{
	const struct setup *setup = query->setup;

	query_condition(query, "requires", "option sched timehist --cpu");
	text_puts(command, "sched timehist --no-call-graph");
	if (!sketch_has(setup->sketch, WITH_FILTER))
		return;
	query->filter = BY_CPU;
	query->wanted = (int)chance_of(setup->sketch->seed, "wanted", setup->cpus);
	text_printf(command, " --cpu %d", query->wanted);
}

void sched_begin(struct recorder *r)
{
	static const char *const members[] = { "char prev_comm[16]", "pid_t prev_pid",
					       "int prev_prio",	     "long prev_state",
					       "char next_comm[16]", "pid_t next_pid",
					       "int next_prio" };

	text_printf(r->out, "tracepoint sched:sched_switch %d\n", SWITCH_TRACEPOINT);
	for (size_t i = 0; i < ARRAY_SIZE(members); i++)
		text_printf(r->out, "member    %s\n", members[i]);
	text_puts(
		r->out,
		"print     \"prev_state=%s\", __print_flags(REC->prev_state, \"|\", { 1, \"S\" })\n");
}

static bool is_running(const struct recorder *r, const struct task *task)
{
	for (unsigned int place = 0; place < BUSY_CPUS; place++)
		if (r->scheduled[place].running == task)
			return true;
	return false;
}

/* No record names a task, so its name is known only from its switches. */
static const char *name_of(const struct task *task)
{
	return task ? WANTED_COMM : "swapper";
}

static void add_task(struct recorder *r, const char *role, const struct task *task)
{
	text_printf(&r->line, " trace.%s_comm=%s trace.%s_pid=%d trace.%s_prio=%d", role,
		    name_of(task), role, task ? task->tid : 0, role, USUAL_PRIORITY);
}

static void write_switch(struct recorder *r, const struct task *from, const struct task *to)
{
	recorder_begin(r, "SAMPLE", IN_KERNEL);
	text_printf(&r->line, " pid=%d tid=%d time=%" PRIu64 " cpu=%u period=1 trace.prev_state=%d",
		    from ? from->pid : 0, from ? from->tid : 0, r->step->time,
		    r->setup->cpus[r->place], from ? SLEEPING : RUNNABLE);
	add_task(r, "prev", from);
	add_task(r, "next", to);
	recorder_end(r);
}

/* What began before the recording counts as 0. The idle task is runnable for all of its wait. */
static void state_switch(struct recorder *r, const struct task *from, u64 start, u64 last_end)
{
	const u64 wait = start && last_end ? start - last_end : 0;

	r->query->nr_samples++;
	text_printf(r->out, "fact      switch time=%" PRIu64 " cpu=%u", r->step->time,
		    r->setup->cpus[r->place]);
	if (from)
		text_printf(r->out, " comm=%s tid=%d", name_of(from), from->tid);
	text_printf(r->out, " wait=%" PRIu64 " delay=%" PRIu64 " run=%" PRIu64 "\n", wait,
		    from ? 0 : wait, start ? r->step->time - start : 0);
}

void step_switch(struct recorder *r)
{
	struct scheduled_cpu *cpu = &r->scheduled[r->place];
	const struct task *from = cpu->running, *to = is_running(r, r->task) ? NULL : r->task;
	const struct sighted here = { .cpu = r->setup->cpus[r->place] };
	u64 *last_end = from ? &r->last_run_ends[from->tid - FIRST_TID] : &cpu->last_idle_end;

	if (from == to)
		return;
	write_switch(r, from, to);
	if (query_passes(r->query, &here))
		state_switch(r, from, cpu->last_switch, *last_end);
	*last_end = cpu->last_switch = r->step->time;
	cpu->running = to;
}
