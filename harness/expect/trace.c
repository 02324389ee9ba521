// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth trace VIEW [PERIOD [BRANCHES]]": the samples of a CoreSight trace are what was executed,
 * thread by thread and in order. A view is what one --itrace option asks for. The executions are
 * those of the fixture's truth, or of the case's "trace run" statements; for the latter each
 * sample's time, function and instruction are known too.
 */
#include "harness/expect/shown.h"
#include "harness/scenario/code.h"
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

enum { INSTRUCTION_SIZE = 4, USUAL_LAST_BRANCHES = 4, MOST_LAST_BRANCHES = 64, MOST_CALLERS = 15 };

/* A64's "br Xn", with the register's bits cleared. */
#define BRANCH_TO_REGISTER UINT32_C(0xd61f0000)
#define REGISTER_BITS UINT32_C(0x3e0)

struct thread {
	s32 tid;
	ARRAY(u64) calls; /* return addresses, the outermost first */
};

/* Only the address is known of a stored fixture's instruction. */
struct executed {
	u64 address;
	const struct code_instruction *code;
	const char *function;
};

struct branch_taken {
	struct thread *thread;
	struct executed from; /* its address is 0 where the trace begins */
	u64 to; /* 0 where the trace ends */
	const char *kind;
};

struct cpu {
	s32 number;
	struct thread *running;
	struct branch_taken pending; /* its target is not yet known; no thread if there is none */
	u64 since_sample, time;
	struct branch_taken recent[MOST_LAST_BRANCHES]; /* the newest first */
	size_t nr_recent;
	struct fact_item *last_end;
};

struct replay {
	struct judgement *j;
	enum view view;
	u64 period, most_branches;
	struct hash threads, cpus;
	struct cpu *cpu;
};

static void *find_or_add(struct replay *r, struct hash *hash, s32 key, size_t size)
{
	if (!hash_get(hash, (u32)key))
		(void)must(hash_add(hash, (u32)key, must(arena_alloc(arena_of(r->j), size))));
	return hash_get(hash, (u32)key);
}

static struct executed instruction_of(const struct execution *range, u64 index)
{
	if (!range->code)
		return (struct executed){ .address = range->start + INSTRUCTION_SIZE * index };
	return (struct executed){
		.address = range->code[index].address,
		.code = &range->code[index],
		.function = range->function,
	};
}

static const char *bytes_of(struct replay *r, const struct code_instruction *code)
{
	struct text bytes = { 0 };

	for (size_t i = 0; i < code->size; i++)
		text_printf(&bytes, "%s%02x", i ? " " : "", code->bytes[i]);
	return keep_text(arena_of(r->j), &bytes);
}

static struct fact_item *add_sample(struct replay *r, const struct thread *thread,
				    const struct executed *at)
{
	struct fact_item *item = facts_add(&r->j->expected.facts, KIND_SAMPLE);

	item->where = format(arena_of(r->j), "sample %zu, of thread %d",
			     r->j->expected.facts.items.count, thread->tid);
	add_fact(r->j, item, hex_fact("ip", at->address));
	add_fact(r->j, item, decimal_fact("tid", (u64)thread->tid));
	add_fact(r->j, item, decimal_fact("cpu", (u64)r->cpu->number));
	if (at->code) {
		add_fact(r->j, item, text_fact("symbol", at->function));
		add_fact(r->j, item, text_fact("instruction", bytes_of(r, at->code)));
	}
	return item;
}

static bool jumps_through_register(const struct replay *r, const struct branch_taken *b)
{
	const struct byte_format little_endian = { .word_size = 8 };
	const struct mapped_file *file;
	struct cursor code;

	if (!same_string(b->kind, "jmp"))
		return false;
	if (b->from.code)
		return b->from.code->kind == CODE_INDIRECT_JUMP;
	file = mapped_file_at(&r->j->scenario->files, 0, b->from.address);
	if (!file || !file->binary)
		return false;
	code = cursor_at(file->binary->bytes, b->from.address - file->start + file->offset,
			 little_endian);
	return (cursor_u32(&code) & ~REGISTER_BITS) == BRANCH_TO_REGISTER;
}

/* perf says in its source that it takes every jump through a register for a return. */
static bool may_pass_for_return(const struct replay *r, const struct branch_taken *b)
{
	return !r->j->is_perfproof && b->from.address && jumps_through_register(r, b);
}

enum presence { ABSENT, OPTIONAL, REQUIRED };

/* A filter may keep where a trace begins and ends, as it does for Intel's. */
static enum presence presence_of(const struct replay *r, const struct branch_taken *b)
{
	bool is_edge = !b->from.address || !b->to;

	switch (r->view) {
	case VIEW_FLAGS:
		return REQUIRED;
	case VIEW_BRANCHES:
		return b->to ? REQUIRED : ABSENT;
	case VIEW_CALLS:
		if (word_index("call syscall interrupt int", " ", b->kind) >= 0)
			return b->to || r->j->is_perfproof ? REQUIRED : OPTIONAL;
		return is_edge ? OPTIONAL : ABSENT;
	case VIEW_RETURNS:
		if (word_index("return sysret iret", " ", b->kind) >= 0)
			return b->to || r->j->is_perfproof ? REQUIRED : OPTIONAL;
		return is_edge || may_pass_for_return(r, b) ? OPTIONAL : ABSENT;
	default:
		return ABSENT;
	}
}

static void add_branch_sample(struct replay *r, const struct branch_taken *b, bool is_optional)
{
	struct fact_item *item = add_sample(r, b->thread, &b->from);
	const char *kind = b->from.address ? b->kind : "begin";

	item->optional = is_optional;
	add_fact(r->j, item, hex_fact("addr", b->to));
	add_fact(r->j, item, text_fact("branch", b->to ? kind : "end"));
	if (b->to && may_pass_for_return(r, b))
		item_allow(&r->j->expected.facts, item, text_fact("branch", "return"));
	if (!b->to)
		r->cpu->last_end = item;
}

static void remember_branch(struct replay *r, const struct branch_taken *b)
{
	const u64 size = b->from.code ? b->from.code->size : INSTRUCTION_SIZE;
	struct thread *thread = b->thread;
	struct cpu *cpu = r->cpu;

	memmove(cpu->recent + 1, cpu->recent, (r->most_branches - 1) * sizeof(*b));
	cpu->recent[0] = *b;
	cpu->nr_recent = b->from.address && b->to ? MIN(cpu->nr_recent + 1, r->most_branches) : 0;
	if (same_string(b->kind, "call"))
		append(&thread->calls, b->from.address + size);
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
	remember_branch(r, b);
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

static struct fact_item *add_instruction_sample(struct replay *r, const struct executed *at)
{
	const struct cpu *cpu = r->cpu;
	struct fact_item *item = add_sample(r, cpu->running, at);

	if (r->view == VIEW_STACKS)
		add_callers(r, item, at->address);
	if (r->view != VIEW_LAST_BRANCHES)
		return item;
	add_fact(r->j, item, decimal_fact("nr_entries", cpu->nr_recent));
	for (size_t i = 0; i < cpu->nr_recent; i++) {
		add_fact(r->j, item, hex_fact("from", cpu->recent[i].from.address));
		add_fact(r->j, item, hex_fact("to", cpu->recent[i].to));
	}
	return item;
}

static void run_instruction(struct replay *r, struct executed instruction)
{
	struct fact_item *item;

	if (++r->cpu->since_sample < r->period)
		return;
	r->cpu->since_sample = 0;
	item = add_instruction_sample(r, &instruction);
	add_fact(r->j, item, decimal_fact("period", r->period));
	if (r->cpu->time)
		add_fact(r->j, item, time_fact("time", r->cpu->time));
}

static void run_range(struct replay *r, const struct execution *range)
{
	bool samples_instructions = r->view == VIEW_INSTRUCTIONS || r->view >= VIEW_STACKS;

	take_branch(r, range->start);
	for (u64 i = 0; samples_instructions && i < range->count; i++)
		run_instruction(r, instruction_of(range, i));
	r->cpu->pending = (struct branch_taken){
		.thread = r->cpu->running,
		.from = instruction_of(range, range->count - 1),
		.kind = range->branch,
	};
}

/*
 * With last branches, perf samples the last instruction before a gap too, to show them. Without
 * times it does so again if a buffer ends there.
 */
static void allow_sample_at_end(struct replay *r)
{
	const unsigned int repeats = r->j->scenario || r->cpu->time ? 1 : 2;

	for (unsigned int i = 0;
	     r->view == VIEW_LAST_BRANCHES && !r->j->is_perfproof && i < repeats; i++)
		add_instruction_sample(r, &r->cpu->pending.from)->optional = true;
}

static void replay(struct replay *r, const struct executions *executions)
{
	struct thread *running = NULL;

	array_for_each(e, &executions->all) {
		if (e->kind != EXECUTION_RANGE) {
			r->cpu = find_or_add(r, &r->cpus, e->cpu, sizeof(*r->cpu));
			r->cpu->number = e->cpu;
		}
		if (e->kind == EXECUTION_RUN) {
			running = find_or_add(r, &r->threads, e->tid, sizeof(*running));
			running->tid = e->tid;
			r->cpu->running = running;
			r->cpu->time = e->time;
		}
		/* The reader of the truth has seen to it that a slice begins before any range. */
		if (!running)
			continue;
		if (e->kind == EXECUTION_RANGE) {
			run_range(r, e);
		} else if (e->kind == EXECUTION_STOP && r->cpu->pending.thread) {
			allow_sample_at_end(r);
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

/* False unless there is a view, and then at most a period and a number of branches. */
static bool read_details(struct replay *r, const struct words *details)
{
	const size_t count = details->all.count;
	const int view = count ? word_index(view_names, " ", details->all.at[0]) : -1;

	r->view = (enum view)view;
	if (view < 0 || (count > 1 && !parse_u64(details->all.at[1], 10, &r->period)))
		return false;
	if (count > 2 && !parse_u64(details->all.at[2], 10, &r->most_branches))
		return false;
	return r->most_branches && r->most_branches <= MOST_LAST_BRANCHES;
}

static bool has_order_between_cpus(const struct judgement *j)
{
	if (j->scenario)
		return !j->scenario->has_no_order_between_cpus;
	array_for_each(e, &j->test->c->executions.all)
		if (e->kind == EXECUTION_RUN && !e->time)
			return false;
	return true;
}

/* An end may be told only when its CPU's trace goes on, after the thread has run elsewhere. */
static bool shows_ends(const struct replay *r)
{
	const bool may_keep_ends = r->view == VIEW_CALLS || r->view == VIEW_RETURNS ||
				   r->view == VIEW_LAST_BRANCHES;

	/* Baselines have the marks of the stored fixtures in the order of each thread. */
	return r->view == VIEW_FLAGS || (may_keep_ends && !r->j->scenario);
}

int expect_trace(struct judgement *j)
{
	struct replay r = { .j = j, .period = 1, .most_branches = USUAL_LAST_BRANCHES };

	if (!read_details(&r, &j->test->c->details))
		return fail(
			j->error,
			"%s: after \"truth trace\" comes one of %s, and perhaps a period and up to %d branches",
			j->test->c->path, view_names, MOST_LAST_BRANCHES);
	if (j->scenario && truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error) < 0)
		return -1;
	replay(&r, j->scenario ? &j->scenario->executions : &j->test->c->executions);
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
	if (!has_order_between_cpus(j) || shows_ends(&r))
		j->expected.apart[1] = "cpu";
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	if (read_and_keep_shown(j, &script_adapter) < 0)
		return -1;
	if (r.view == VIEW_BRANCHES)
		facts_filter(&j->seen, is_no_end, NULL);
	return 0;
}
