// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/sampler.h"

#include <limits.h>
#include <stdio.h>

#include "cs-etm/instruction.h"
#include "image/image.h"

/* How far a trace's clock may be from the kernel's, and still be the same one. */
#define MOST_LEAD NSEC_PER_MSEC
#define MOST_LAG (600 * NSEC_PER_SEC)

#define EXCEPTION_RETURN (TRACE_BRANCH | TRACE_RETURN | TRACE_INTERRUPT)

struct code_span sampler_code(void *sampler, u64 address)
{
	const struct sampler *s = sampler;

	return privilege_code(&s->privilege, s->now.thread, address);
}

static struct bytes code_from(struct sampler *s, u64 address)
{
	struct code_span span = sampler_code(s, address);

	return span_from(&span, address);
}

/* Before the first timestamp, the run's last moment is the only one that is known to be in it. */
static u64 time_for_thread(const struct sampler *s)
{
	if (s->has_time)
		return s->now.time;
	return s->piece->time ? s->piece->time - 1 : AT_THE_END;
}

static void find_thread(struct sampler *s)
{
	const struct trace_setup *setup = s->sampling->setup;
	const struct moment *thread = s->now.thread;
	u64 time = time_for_thread(s), until;

	if (s->thread_source == THREAD_NOT_TRACED && s->has_time && s->piece->tid < 0)
		s->tid = history_running(setup->history, s->now.cpu, time, &until);
	if (!moment_is(thread, s->tid, time))
		thread = history_thread(setup->history, s->tid, time);
	s->out->chunk->out_of_memory |= !thread;
	s->now.thread = thread;
}

/* The timestamp of a start or a switch comes after its first instructions, and dates them. */
static void wait_for_time(struct sampler *s)
{
	if (s->waits_for_time || s->sampling->timeless)
		return;
	s->waits_for_time = true;
	s->first_undated = s->out->chunk->samples.count;
}

/* Of the samples that wait for one, too. */
static void set_time(struct sampler *s, u64 time)
{
	struct trace_chunk *chunk = s->out->chunk;

	s->now.time = MAX(s->now.time, time);
	for (size_t i = s->first_undated; s->waits_for_time && i < chunk->samples.count; i++)
		chunk->samples.at[i].time = s->now.time;
}

/* A timestamp of another clock would put samples among the wrong maps, so it is passed over. */
static void take_timestamp(struct sampler *s, u64 counter)
{
	const struct aux_clock *clock = &s->sampling->setup->aux->clock;
	u64 time = aux_time(clock, counter), stop = s->piece->time;
	bool fits = !stop || (time <= stop + MOST_LEAD && time + MOST_LAG >= stop);
	bool is_trusted = s->piece->unit->shares_clock ||
			  s->sampling->setup->itrace->trusts_timestamps;
	bool is_same_clock = clock->known && is_trusted;

	if (s->sampling->timeless || !counter || (!fits && !is_same_clock))
		return;
	s->has_time = true;
	set_time(s, time);
	s->waits_for_time = false;
	find_thread(s);
}

/* @recent is a ring. */
static void remember_branch(struct sampler *s, u64 from, u64 to)
{
	size_t room = s->sampling->setup->itrace->last_branches;

	if (!s->recent)
		s->recent = calloc(room, sizeof(*s->recent));
	if (s->recent)
		s->recent[s->nr_recent++ % room] =
			(struct branch){ .from = from, .to = to, .flags = BIT(BRANCH_PREDICTED) };
	s->out->chunk->out_of_memory |= !s->recent;
}

static struct trace_sample sample_of(const struct sampler *s, const struct executed *instruction)
{
	return (struct trace_sample){
		.time = s->now.time,
		.ip = instruction->address,
		.thread = instruction->thread,
		.cpu = s->now.cpu,
		.flags = instruction->flags,
		.mode = instruction->mode,
		.instruction_set = instruction->instruction_set,
		.size = instruction->size,
	};
}

/* A branch that is not wanted as a sample is still added, without an event, for call chains. */
static void add_branch(struct sampler *s, const struct executed *branch, u64 target)
{
	const struct sampling *sampling = s->sampling;
	const struct itrace *itrace = sampling->setup->itrace;
	const struct event *event = branch->flags & sampling->wanted_flags ? sampling->branches :
									     NULL;
	struct trace_sample *sample = NULL;

	if (event || itrace->frames)
		sample = trace_extend(s->out, branch->thread);
	if (sample) {
		*sample = sample_of(s, branch);
		sample->event = event;
		sample->addr = target;
	}
	if (itrace->last_branches && target && branch->address)
		remember_branch(s, branch->address, target);
}

/* Nothing is known of what ran next, so no branch leads there. */
static void stop(struct sampler *s)
{
	if (s->running) {
		s->last.flags |= TRACE_BRANCH | TRACE_END;
		add_branch(s, &s->last, 0);
	}
	s->running = s->branching = false;
	s->nr_recent = 0;
}

/* NULL if there are none. */
static const struct trace_detail *recent_branches(struct sampler *s)
{
	size_t room = s->sampling->setup->itrace->last_branches, count = MIN(room, s->nr_recent);
	struct trace_detail *detail;

	if (!count)
		return NULL;
	detail = trace_allocate(s->out, sizeof(*detail) + count * sizeof(struct branch));
	if (!detail)
		return NULL;
	detail->branches = (struct branch *)(detail + 1);
	detail->nr_branches = (u32)count;
	for (size_t i = 0; i < count; i++)
		detail->branches[i] = s->recent[(s->nr_recent - 1 - i) % room];
	return detail;
}

static u64 skip_instructions(struct sampler *s, enum instruction_set set, u64 address, u64 count)
{
	if (set != ISA_T32)
		return address + count * sizeof(u32);
	while (count--)
		address += thumb_instruction_size(code_from(s, address));
	return address;
}

/* For a range that has at least one sample. @first is its first instruction. */
static void add_instructions(struct sampler *s, const struct flow_event *range,
			     struct executed first)
{
	u64 period = s->sampling->instructions->attr.sample_period, done = 0;
	const struct trace_detail *detail = recent_branches(s);
	struct executed next = first;

	for (u64 index = period - s->since_sample - 1; index < range->count; index += period) {
		struct trace_sample *sample = trace_extend(s->out, next.thread);

		if (!sample)
			return;
		next.address =
			skip_instructions(s, next.instruction_set, next.address, index - done);
		if (index + 1 == range->count && range->taken)
			next.flags = range->flags;
		*sample = sample_of(s, &next);
		sample->event = s->sampling->instructions;
		sample->detail = detail;
		done = index;
	}
	s->since_sample = range->count - 1 - done;
}

static bool follows_system_call(struct sampler *s, u64 address, enum instruction_set set)
{
	u64 size = set == ISA_T32 ? sizeof(u16) : sizeof(u32);

	return instruction_is_svc(code_from(s, address - size), set);
}

/* The branch that leads to @first: the last instruction, or none where the trace begins. */
static void arrive_at(struct sampler *s, struct executed first)
{
	u64 target = first.address;

	if (!s->running) {
		first.address = 0;
		first.flags = TRACE_BRANCH | TRACE_BEGIN | (s->lost ? TRACE_AFTER_LOSS : 0);
		add_branch(s, &first, target);
	} else if (s->branching) {
		if (s->last.flags == EXCEPTION_RETURN &&
		    follows_system_call(s, target, first.instruction_set))
			s->last.flags = TRACE_BRANCH | TRACE_RETURN | TRACE_SYSCALL;
		add_branch(s, &s->last, target);
	}
}

static void take_range(struct sampler *s, const struct flow_event *range)
{
	const struct event *instructions = s->sampling->instructions;
	const struct executed first = {
		.address = range->start,
		.thread = s->now.thread,
		.mode = (u8)privilege_mode(&s->privilege, s->now.thread, range->start),
		.instruction_set = range->instruction_set,
	};
	bool is_branch = range->taken || range->flags & TRACE_CONDITIONAL;

	if (first.mode == MODE_KERNEL)
		privilege_saw_kernel(&s->privilege, first.instruction_set);
	if (s->sampling->needs_branches)
		arrive_at(s, first);
	if (instructions && range->count >= instructions->attr.sample_period - s->since_sample)
		add_instructions(s, range, first);
	else
		s->since_sample += range->count;
	s->out->health->decoded += range->count;
	s->last = (struct executed){
		.address = range->end - range->last_size,
		.thread = first.thread,
		.flags = is_branch ? range->flags : 0,
		.size = range->last_size,
		.mode = first.mode,
		.instruction_set = first.instruction_set,
	};
	s->running = true;
	s->branching = range->taken;
	s->lost = false;
}

/* An exception that comes between a branch and its target leaves the branch as it was. */
static void take_exception(struct sampler *s, const struct flow_event *event)
{
	struct executed *last = &s->last;

	if (!s->running)
		return;
	if (s->branching && event->end && !(last->flags & (TRACE_SYSCALL | TRACE_INTERRUPT))) {
		add_branch(s, last, event->end);
		last->address = event->end;
		last->size = 0;
	}
	last->flags = event->flags;
	/* The trace does not tell SVC from the calls to a hypervisor or to firmware. */
	if (event->flags & TRACE_SYSCALL &&
	    !follows_system_call(s, last->address + last->size, last->instruction_set))
		last->flags = TRACE_BRANCH | TRACE_CALL | TRACE_INTERRUPT;
	s->branching = true;
}

static void take_context(struct sampler *s, const struct flow_event *event)
{
	s32 before = s->tid;

	if (s->thread_source == THREAD_IN_VMID && event->has_vmid)
		s->tid = (s32)event->vmid;
	else if (s->thread_source == THREAD_IN_CONTEXT_ID && event->has_context_id)
		s->tid = (s32)event->context_id;
	privilege_change(&s->privilege, event->level, s->tid != before);
	if (s->tid != before)
		wait_for_time(s);
	find_thread(s);
}

static void tell_of_missing_code(struct sampler *s, const struct flow_event *event)
{
	enum cpu_mode mode = privilege_mode(&s->privilege, s->now.thread, event->start);
	const struct map *map = code_map(&s->now.thread->view, mode, event->start);
	const char *owner = map ? map->image->name : "nothing is mapped there";
	struct trace_sample where = s->now;
	char what[PATH_MAX];

	where.ip = event->start;
	snprintf(what, sizeof(what), "no code at %#" PRIx64 " (%s)", event->start,
		 s->privilege.in_guest ? "it is a guest's" : owner);
	s->out->health->without_code++;
	trace_problem(s->out, &where, TRACE_ERROR_NO_CODE, event->offset, what);
}

static void take_loss(struct sampler *s, const struct flow_event *event)
{
	struct trace_health *health = s->out->health;

	stop(s);
	s->lost = true;
	if (event->kind == FLOW_DAMAGE) {
		health->damaged++;
		trace_problem(s->out, &s->now, TRACE_ERROR_BAD_PACKET, event->offset,
			      "a bad packet; decoding goes on at the next sync point");
	} else if (event->kind == FLOW_OVERFLOW) {
		health->overflows++;
		trace_problem(s->out, &s->now, TRACE_ERROR_OVERFLOW, event->offset,
			      "the trace unit overflowed");
	} else if (event->kind == FLOW_NO_CODE && s->now.thread) {
		tell_of_missing_code(s, event);
	} else {
		health->gaps++;
		trace_problem(s->out, &s->now, TRACE_ERROR_LOST, event->offset,
			      "a gap in the trace");
	}
}

/*
 * Not inlined, so that a range, which nearly every event is, does not pay for their stack frames.
 */
static __attribute__((noinline)) void take_other(struct sampler *s, const struct flow_event *event)
{
	switch (event->kind) {
	case FLOW_CONTEXT:
		take_context(s, event);
		break;
	case FLOW_TIMESTAMP:
		take_timestamp(s, event->timestamp);
		break;
	case FLOW_EXCEPTION:
		take_exception(s, event);
		break;
	case FLOW_EXCEPTION_RETURN:
		s->last.flags = EXCEPTION_RETURN;
		s->branching = s->running;
		break;
	case FLOW_OFF:
		stop(s);
		wait_for_time(s);
		break;
	default:
		take_loss(s, event);
	}
}

void sampler_event(void *sampler, const struct flow_event *event)
{
	if (event->kind == FLOW_RANGE)
		take_range(sampler, event);
	else
		take_other(sampler, event);
}

void sampler_open_chunk(struct sampler *s, struct trace_output *out)
{
	s->out = out;
	s->first_undated = 0;
}

/* If no timestamp has come, the end of the run is the best that is known. */
void sampler_close_chunk(struct sampler *s)
{
	if (s->waits_for_time && !s->has_time && s->first_undated < s->out->chunk->samples.count)
		set_time(s, s->piece->time);
}

static enum thread_source thread_source_of(const struct etm_unit *unit)
{
	u64 config = unit ? unit->parameters[ETM_CONFIG] : 0;

	if (unit && unit->protocol < PROTOCOL_ETM4)
		return config & ETM3_CONTEXT_ID_SIZE ? THREAD_IN_CONTEXT_ID : THREAD_NOT_TRACED;
	if (config & (ETM4_VMID | ETM4_VMID_IS_THREAD))
		return THREAD_IN_VMID;
	return config & ETM4_CONTEXT_ID ? THREAD_IN_CONTEXT_ID : THREAD_NOT_TRACED;
}

void sampler_begin(struct sampler *s, const struct piece *piece)
{
	s->piece = piece;
	if (piece->continues)
		return;
	s->thread_source = thread_source_of(piece->unit);
	privilege_begin(&s->privilege, s->thread_source == THREAD_IN_VMID);
	s->now.cpu = piece->cpu;
	s->tid = piece->tid;
	s->has_time = false;
	if (s->sampling->timeless)
		s->now.time = MAX(s->now.time, piece->time);
	wait_for_time(s);
	find_thread(s);
}

void sampler_end(struct sampler *s)
{
	stop(s);
	if (!s->has_time)
		set_time(s, s->piece->time);
	s->waits_for_time = false;
}

void sampler_free(struct sampler *s)
{
	free(s->recent);
}
