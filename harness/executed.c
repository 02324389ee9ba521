// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/executed.h"

enum { MOST_CPUS = 4096, LAST_BRANCHES = 4 };

struct cpu {
	struct traced_thread *branching; /* whose branch waits for its target */
	u64 from;
	char kind[12];
	u64 since_sample;
	u64 recent[2 * LAST_BRANCHES];
	size_t nr_recent;
};

struct replay {
	struct traced_threads *threads;
	enum traced_view view;
	u64 period;
	struct traced_thread *thread;
	struct cpu *cpu, cpus[MOST_CPUS];
};

struct traced_thread *traced_thread(struct traced_threads *threads, s32 tid, s32 cpu)
{
	u64 key = (u32)tid | (threads->by_cpu ? (u64)cpu << 32 : 0);

	array_for_each(thread, &threads->all)
		if ((*thread)->key == key)
			return *thread;
	append(&threads->all, must(calloc(1, sizeof(struct traced_thread))));
	threads->all.at[threads->all.count - 1]->key = key;
	return threads->all.at[threads->all.count - 1];
}

void traced_threads_free(struct traced_threads *threads)
{
	array_for_each(thread, &threads->all) {
		array_free(&(*thread)->lines);
		array_free(&(*thread)->calls);
		free(*thread);
	}
	array_free(&threads->all);
}

static void add_line(struct replay *r, struct traced_thread *thread, struct traced_line line)
{
	line.cpu = (s32)(r->cpu - r->cpus);
	line.begins = thread->begins || !thread->lines.count;
	thread->begins = false;
	append(&thread->lines, line);
}

static void add_branch(struct replay *r, struct traced_thread *thread, u64 from, u64 to,
		       const char *kind)
{
	struct traced_line line = { .count = 2, .values = { from, to } };
	bool calls = word_index("call syscall interrupt", " ", kind) >= 0;

	if (r->view == VIEW_FLAGS)
		snprintf(line.kind, sizeof(line.kind), "%s",
			 !from				? "tr strt" :
			 !to				? "tr end" :
			 same_string(kind, "interrupt") ? "hw int" :
							  kind);
	if ((r->view == VIEW_BRANCHES && to) || r->view == VIEW_FLAGS ||
	    (r->view == VIEW_CALLS && calls) ||
	    (r->view == VIEW_RETURNS && same_string(kind, "return")))
		add_line(r, thread, line);
	memmove(r->cpu->recent + 2, r->cpu->recent, sizeof(r->cpu->recent) - 2 * sizeof(u64));
	r->cpu->recent[0] = from;
	r->cpu->recent[1] = to;
	r->cpu->nr_recent = from && to ? MIN(r->cpu->nr_recent + 2, ARRAY_SIZE(r->cpu->recent)) : 0;
	if (same_string(kind, "call"))
		append(&thread->calls, from + 4);
	if (same_string(kind, "return") && thread->calls.count &&
	    (!to || thread->calls.at[thread->calls.count - 1] == to))
		thread->calls.count--;
}

static void add_instruction(struct replay *r, u64 address)
{
	struct traced_line line = { .count = 1, .values = { address } };

	if (++r->cpu->since_sample < r->period)
		return;
	r->cpu->since_sample = 0;
	for (size_t i = r->thread->calls.count;
	     r->view == VIEW_STACKS && i-- && line.count < MOST_TRACED_VALUES;)
		line.values[line.count++] = r->thread->calls.at[i];
	for (size_t i = 0; r->view == VIEW_LAST_BRANCHES && i < r->cpu->nr_recent; i++)
		line.values[line.count++] = r->cpu->recent[i];
	add_line(r, r->thread, line);
}

static bool add_range(struct replay *r, char *rest)
{
	struct cpu *cpu = r->cpu;
	u64 start, count;

	if (!r->thread || !parse_u64(next_word(&rest), 16, &start) ||
	    !parse_u64(next_word(&rest), 10, &count) || !count || count >> 24)
		return false;
	r->thread->begins |= !cpu->branching;
	if (cpu->branching)
		add_branch(r, cpu->branching, cpu->from, start, cpu->kind);
	else
		add_branch(r, r->thread, 0, start, "");
	for (u64 i = 0; (r->view == VIEW_INSTRUCTIONS || r->view >= VIEW_STACKS) && i < count; i++)
		add_instruction(r, start + 4 * i);
	cpu->branching = r->thread;
	cpu->from = start + 4 * (count - 1);
	snprintf(cpu->kind, sizeof(cpu->kind), "%s", rest);
	return true;
}

static bool take(void *context, const char *keyword, char *rest)
{
	struct replay *r = context;
	u64 cpu, tid;

	if (same_string(keyword, "range"))
		return add_range(r, rest);
	if (same_string(keyword, "order"))
		return r->threads->by_cpu = same_string(rest, "by-cpu");
	if (!parse_u64(next_word(&rest), 10, &cpu) || cpu >= MOST_CPUS)
		return false;
	r->cpu = &r->cpus[cpu];
	if (same_string(keyword, "run") && parse_u64(rest, 10, &tid)) {
		r->thread = traced_thread(r->threads, (s32)tid, (s32)cpu);
		return true;
	}
	if (!same_string(keyword, "stop") || !r->cpu->branching)
		return false;
	add_branch(r, r->cpu->branching, r->cpu->from, 0, r->cpu->kind);
	r->cpu->branching = NULL;
	return true;
}

int executed_read(struct traced_threads *threads, const struct hearing *h, enum traced_view view,
		  u64 period)
{
	struct replay *r = must(calloc(1, sizeof(*r)));
	int result;

	r->threads = threads;
	r->view = view;
	r->period = period;
	result = read_truth(h, take, r);
	free(r);
	return result;
}
