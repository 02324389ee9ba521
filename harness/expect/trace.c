// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth trace VIEW [PERIOD]": the samples of a CoreSight trace are what the emulator executed,
 * thread by thread and in order. A view is what one --itrace option asks for.
 */
#include "harness/expect/shown.h"
#include "harness/scenario/truth.h"

enum view {
	VIEW_INSTRUCTIONS,
	VIEW_BRANCHES, /* where a trace ends is left to VIEW_FLAGS */
	VIEW_FLAGS,
	VIEW_CALLS,
	VIEW_RETURNS,
	VIEW_STACKS,
	VIEW_LAST_BRANCHES,
};

static const char view_names[] = "instructions branches flags calls returns stacks last-branches";

enum { INSTRUCTION_SIZE = 4, LAST_BRANCHES = 4, MOST_CALLERS = 15 };

/* A64's "br Xn", with the register's bits cleared. */
#define BRANCH_TO_REGISTER UINT32_C(0xd61f0000)
#define REGISTER_BITS UINT32_C(0x3e0)

struct thread {
	s32 tid;
	ARRAY(u64) calls; /* return addresses, the outermost first */
};

struct branch_taken {
	struct thread *thread;
	u64 from, to; /* 0 where the trace begins, or ends */
	const char *kind;
};

struct cpu {
	s32 number;
	struct thread *running;
	struct branch_taken pending; /* its target is not yet known; no thread if there is none */
	u64 since_sample;
	struct branch_taken recent[LAST_BRANCHES]; /* the newest first */
	size_t nr_recent;
	struct fact_item *last_sample, *last_end;
};

struct replay {
	struct judgement *j;
	enum view view;
	u64 period;
	struct hash threads, cpus;
	struct cpu *cpu;
};

static void *find_or_add(struct replay *r, struct hash *hash, s32 key, size_t size)
{
	if (!hash_get(hash, (u32)key))
		(void)must(hash_add(hash, (u32)key, must(arena_alloc(arena_of(r->j), size))));
	return hash_get(hash, (u32)key);
}

static struct fact_item *add_sample(struct replay *r, const struct thread *thread, u64 ip)
{
	struct fact_item *item = facts_add(&r->j->expected.facts, KIND_SAMPLE);

	item->where = format(arena_of(r->j), "sample %zu, of thread %d",
			     r->j->expected.facts.items.count, thread->tid);
	add_fact(r->j, item, hex_fact("ip", ip));
	add_fact(r->j, item, decimal_fact("tid", (u64)thread->tid));
	add_fact(r->j, item, decimal_fact("cpu", (u64)r->cpu->number));
	return item;
}

static bool jumps_through_register(const struct replay *r, const struct branch_taken *b)
{
	const struct mapped_file *file = mapped_file_at(&r->j->scenario->files, 0, b->from);
	const struct byte_format little_endian = { .word_size = 8 };
	struct cursor code;

	if (!file || !file->binary || !same_string(b->kind, "jmp"))
		return false;
	code = cursor_at(file->binary->bytes, b->from - file->start + file->offset, little_endian);
	return (cursor_u32(&code) & ~REGISTER_BITS) == BRANCH_TO_REGISTER;
}

/* perf says in its source that it takes every jump through a register for a return. */
static bool may_pass_for_return(const struct replay *r, const struct branch_taken *b)
{
	return !r->j->is_perfproof && b->from && jumps_through_register(r, b);
}

enum presence { ABSENT, OPTIONAL, REQUIRED };

/* A filter may keep where a trace begins and ends, as it does for Intel's. */
static enum presence presence_of(const struct replay *r, const struct branch_taken *b)
{
	bool is_edge = !b->from || !b->to;

	switch (r->view) {
	case VIEW_FLAGS:
		return REQUIRED;
	case VIEW_BRANCHES:
		return b->to ? REQUIRED : ABSENT;
	case VIEW_CALLS:
		if (word_index("call syscall interrupt", " ", b->kind) >= 0)
			return b->to || r->j->is_perfproof ? REQUIRED : OPTIONAL;
		return is_edge ? OPTIONAL : ABSENT;
	case VIEW_RETURNS:
		if (same_string(b->kind, "return"))
			return b->to || r->j->is_perfproof ? REQUIRED : OPTIONAL;
		return is_edge || may_pass_for_return(r, b) ? OPTIONAL : ABSENT;
	default:
		return ABSENT;
	}
}

static void add_branch_sample(struct replay *r, const struct branch_taken *b, bool is_optional)
{
	struct fact_item *item = add_sample(r, b->thread, b->from);
	const char *kind = b->from ? b->kind : "begin";

	item->optional = is_optional;
	add_fact(r->j, item, hex_fact("addr", b->to));
	add_fact(r->j, item, text_fact("branch", b->to ? kind : "end"));
	if (b->to && may_pass_for_return(r, b))
		item_allow(&r->j->expected.facts, item, text_fact("branch", "return"));
	if (!b->to)
		r->cpu->last_end = item;
}

static void remember_branch(struct cpu *cpu, const struct branch_taken *b)
{
	struct thread *thread = b->thread;

	memmove(cpu->recent + 1, cpu->recent, sizeof(cpu->recent) - sizeof(*b));
	cpu->recent[0] = *b;
	cpu->nr_recent = b->from && b->to ? MIN(cpu->nr_recent + 1, LAST_BRANCHES) : 0;
	if (same_string(b->kind, "call"))
		append(&thread->calls, b->from + INSTRUCTION_SIZE);
	if (same_string(b->kind, "return") && thread->calls.count &&
	    (!b->to || thread->calls.at[thread->calls.count - 1] == b->to))
		thread->calls.count--;
}

static void take_branch(struct replay *r, u64 to)
{
	struct branch_taken *b = &r->cpu->pending;
	enum presence presence;

	if (!b->thread)
		*b = (struct branch_taken){ .thread = r->cpu->running, .kind = "" };
	b->to = to;
	presence = presence_of(r, b);
	/* A branch from one thread straight into another is as much the one's as the other's. */
	if (presence != ABSENT && to && b->thread != r->cpu->running) {
		struct branch_taken arriving = *b;

		arriving.thread = r->cpu->running;
		add_branch_sample(r, &arriving, true);
		presence = OPTIONAL;
	}
	if (presence != ABSENT)
		add_branch_sample(r, b, presence == OPTIONAL);
	remember_branch(r->cpu, b);
	b->thread = NULL;
}

static void add_callers(struct replay *r, struct fact_item *item, u64 ip)
{
	const struct thread *thread = r->cpu->running;
	size_t count = 1 + MIN(thread->calls.count, MOST_CALLERS);
	struct expected_stack *stack = must(arena_alloc(arena_of(r->j), sizeof(*stack)));
	struct frame_rule *rules = must(arena_array(arena_of(r->j), count, sizeof(*rules)));

	for (size_t i = 0; i < count; i++) {
		rules[i].frame.address = i ? thread->calls.at[thread->calls.count - i] : ip;
		rules[i].known = FRAME_ADDRESS;
	}
	stack->rule = (struct stack_rule){ .frames = rules, .count = count };
	stack->enough = SIZE_MAX;
	stack->judged = count > MOST_CALLERS ? count : SIZE_MAX;
	item->stack = stack;
}

static void run_instruction(struct replay *r, u64 ip)
{
	struct cpu *cpu = r->cpu;
	struct fact_item *item;

	if (++cpu->since_sample < r->period)
		return;
	cpu->since_sample = 0;
	item = cpu->last_sample = add_sample(r, cpu->running, ip);
	if (r->view == VIEW_STACKS)
		add_callers(r, item, ip);
	for (size_t i = 0; r->view == VIEW_LAST_BRANCHES && i < cpu->nr_recent; i++) {
		add_fact(r->j, item, hex_fact("from", cpu->recent[i].from));
		add_fact(r->j, item, hex_fact("to", cpu->recent[i].to));
	}
}

static void run_range(struct replay *r, const struct execution *range)
{
	bool samples_instructions = r->view == VIEW_INSTRUCTIONS || r->view >= VIEW_STACKS;

	take_branch(r, range->start);
	for (u64 i = 0; samples_instructions && i < range->count; i++)
		run_instruction(r, range->start + INSTRUCTION_SIZE * i);
	r->cpu->pending = (struct branch_taken){
		.thread = r->cpu->running,
		.from = range->start + INSTRUCTION_SIZE * (range->count - 1),
		.kind = range->branch,
	};
}

/* With last branches, perf samples the last instruction before a gap once more, to show them. */
static void allow_last_sample_again(struct replay *r)
{
	struct fact_item *again;

	if (r->view != VIEW_LAST_BRANCHES || r->j->is_perfproof || !r->cpu->last_sample)
		return;
	again = facts_add(&r->j->expected.facts, KIND_SAMPLE);
	again->optional = true;
	for (size_t i = 0; i < r->cpu->last_sample->nr_facts; i++)
		add_fact(r->j, again, r->cpu->last_sample->facts[i]);
}

static void replay(struct replay *r)
{
	struct thread *running = NULL;

	array_for_each(e, &r->j->scenario->executions) {
		if (e->kind != EXECUTION_RANGE) {
			r->cpu = find_or_add(r, &r->cpus, e->cpu, sizeof(*r->cpu));
			r->cpu->number = e->cpu;
		}
		if (e->kind == EXECUTION_RUN) {
			running = find_or_add(r, &r->threads, e->tid, sizeof(*running));
			running->tid = e->tid;
		}
		/* The reader of the truth has seen to it that a slice begins before any range. */
		if (!running)
			continue;
		r->cpu->running = running;
		if (e->kind == EXECUTION_RANGE) {
			run_range(r, e);
		} else if (e->kind == EXECUTION_STOP && r->cpu->pending.thread) {
			allow_last_sample_again(r);
			take_branch(r, 0);
		}
	}
}

static bool is_no_end(const void *unused, struct fact_item *item)
{
	const struct fact *target = item_fact(item, "addr", 0);

	(void)unused;
	return !target || target->number;
}

int expect_trace(struct judgement *j)
{
	const struct words *words = &j->test->c->details;
	int view = words->all.count ? word_index(view_names, " ", words->all.at[0]) : -1;
	struct replay r = { .j = j, .view = (enum view)view, .period = 1 };

	if (view < 0 || (words->all.count > 1 && !parse_u64(words->all.at[1], 10, &r.period)))
		return fail(j->error,
			    "%s: after \"truth trace\" comes one of %s, and perhaps a period",
			    j->test->c->path, view_names);
	if (truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error) < 0)
		return -1;
	replay(&r);
	/* perf tells of an end when the trace goes on, so never of a CPU's last. */
	hash_for_each(slot, &r.cpus) {
		const struct cpu *cpu = slot->value;

		if (cpu->last_end && !j->is_perfproof)
			cpu->last_end->optional = true;
	}
	hash_for_each(slot, &r.threads)
		array_free(&((struct thread *)slot->value)->calls);
	hash_free(&r.threads);
	hash_free(&r.cpus);
	j->noun = "samples";
	j->expected.apart[0] = "tid";
	/* An end may be told only when its CPU's trace goes on, after the thread has run elsewhere.
	 */
	if (j->scenario->has_no_order_between_cpus || r.view == VIEW_FLAGS)
		j->expected.apart[1] = "cpu";
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	if (read_and_keep_shown(j, &script_adapter) < 0)
		return -1;
	if (r.view == VIEW_BRANCHES)
		facts_filter(&j->seen, is_no_end, NULL);
	return 0;
}
