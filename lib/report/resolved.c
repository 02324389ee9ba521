// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/resolved.h"

#include "report/branch_history.h"

struct job {
	const struct resolving *resolving;
	struct resolver *resolver;
	struct arena *arena;
	const struct item *item;
};

/* Nothing says which mode an address is of, if nothing was mapped there. */
static void resolve_branch_end(const struct job *job, u64 address, struct frame *frame)
{
	const struct item *item = job->item;

	resolve_any_address(job->resolver, &item->view, MODE_USER, address, frame);
	if (!frame->image)
		frame->mode = MODE_UNKNOWN;
}

/* Two frames for each branch: its source, and then its target. */
static struct frame *resolve_branches(const struct job *job, const struct branch *branches,
				      size_t count)
{
	struct frame *ends = arena_array(job->arena, count, 2 * sizeof(*ends));

	for (size_t i = 0; ends && i < count; i++) {
		resolve_branch_end(job, branches[i].from, &ends[2 * i]);
		resolve_branch_end(job, branches[i].to, &ends[2 * i + 1]);
	}
	return ends;
}

static struct frame *resolve_data(const struct job *job, u64 address)
{
	struct frame *frame = arena_alloc(job->arena, sizeof(*frame));
	const struct item *item = job->item;

	if (frame)
		resolve_any_address(job->resolver, &item->view, record_mode(&item->record), address,
				    frame);
	return frame;
}

/* Puts the way that led to the sample before the callers that it does not already show. */
static bool prepend_history(const struct job *job, struct frames *stack)
{
	const struct sample *sample = &job->item->record.sample;
	size_t count = MIN(sample->branches.count, job->resolver->options->max_stack);
	struct history_step *steps = arena_array(job->arena, count, sizeof(*steps));
	struct branch_counts *counts;
	struct frame *frames;
	size_t covered, total;

	if (!steps)
		return false;
	covered = frames_in_history(sample->branches.at, count, stack->at, stack->count);
	count = history_steps(steps, sample->branches.at, count);
	total = 2 * count + stack->count - covered;
	frames = arena_array(job->arena, total, sizeof(*frames));
	counts = arena_array(job->arena, total, sizeof(*counts));
	if (!frames || !counts)
		return false;

	/* A stack goes back in time, so here a branch's target comes before its source. */
	for (size_t i = 0; i < count; i++) {
		resolve_branch_end(job, steps[i].branch->to, &frames[2 * i]);
		resolve_branch_end(job, steps[i].branch->from, &frames[2 * i + 1]);
		counts[2 * i] = counts_of_target(steps[i].branch);
		counts[2 * i + 1] = counts_of_source(steps[i].branch);
		counts[2 * i + 1].iterations = steps[i].iterations;
		counts[2 * i + 1].iteration_cycles = steps[i].iteration_cycles;
	}
	for (size_t i = covered; i < stack->count; i++)
		frames[2 * count + i - covered] = stack->at[i];
	*stack = (struct frames){ .at = frames, .counts = counts, .count = total };
	return true;
}

static void drop_unnamed(struct frames *stack)
{
	size_t kept = 0;

	for (size_t i = 0; i < stack->count; i++) {
		if (!frame_function(&stack->at[i]))
			continue;
		if (stack->counts)
			stack->counts[kept] = stack->counts[i];
		stack->at[kept++] = stack->at[i];
	}
	stack->count = kept;
}

static bool resolve_frames(const struct job *job, struct frames *stack)
{
	const struct record *record = &job->item->record;
	const struct stack *found = resolve_stack(job->resolver, &job->item->view, record);
	bool branches_are_calls = record->event->attr.branch_sample_type & BRANCH_CALL_STACK;

	stack->count = found->frames.count;
	stack->at = arena_copy(job->arena, found->frames.at, stack->count * sizeof(*stack->at));
	if (!stack->at)
		return false;
	if (job->resolving->layout->branch_history && !branches_are_calls &&
	    !prepend_history(job, stack))
		return false;
	if (job->resolving->hide_unresolved)
		drop_unnamed(stack);
	return true;
}

static bool resolve_details(const struct job *job, struct batch *batch, struct resolved *r)
{
	const struct layout *layout = job->resolving->layout;
	const struct record *record = &job->item->record;
	const struct sample *sample = &record->sample;

	if (layout->subjects & BIT(SUBJECT_DATA)) {
		r->data = resolve_data(job, sample->addr);
		if (!r->data)
			return false;
	}
	if (layout->subjects & BIT(SUBJECT_CACHE_LINE)) {
		u64 start = sample->addr - sample->addr % job->resolving->cache_line_size;

		r->cache_line = resolve_data(job, start);
		if (!r->cache_line)
			return false;
	}
	if (layout->branches) {
		r->branch_ends = resolve_branches(job, sample->branches.at, sample->branches.count);
		if (!r->branch_ends)
			return false;
	}
	if (!(layout->needs & NEEDS_PAYLOAD) || record->event->attr.type != EVENT_TRACEPOINT)
		return true;
	/* A report prints nothing while it reads, so the batch's text is free to use. */
	batch->text.size = 0;
	tracepoint_print(job->resolving->tracepoints, &batch->text, job->item, job->resolver);
	r->payload = arena_strdup(job->arena, text_string(&batch->text));
	return r->payload;
}

struct resolved *resolve_sample(const struct resolving *resolving, struct resolver *resolver,
				struct batch *batch, const struct item *item)
{
	const struct job job = {
		.resolving = resolving, .resolver = resolver, .arena = &batch->arena, .item = item
	};
	const struct record *record = &item->record;
	struct resolved *r = arena_alloc(job.arena, sizeof(*r));

	if (!r || (resolving->stacks && !resolve_frames(&job, &r->stack)))
		return NULL;
	resolve_address(resolver, &item->view, record_mode(record), record->sample.ip, &r->own);
	return resolve_details(&job, batch, r) ? r : NULL;
}
