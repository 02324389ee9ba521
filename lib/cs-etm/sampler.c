// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/sampler.h"

#include <limits.h>
#include <stdio.h>

#include "cs-etm/instruction.h"
#include "image/image.h"
#include "machine/code.h"

/* How far a trace's clock may be from the kernel's, and still be the same one. */
#define MOST_LEAD (NSEC_PER_SEC / 1000)
#define MOST_LAG (600 * NSEC_PER_SEC)

enum { USER_LEVEL, KERNEL_LEVEL, HYPERVISOR_LEVEL };

/* How much of a module's file is searched at once for a branch without a target. */
enum { UNLINKED_BYTES_AT_ONCE = 1024 };

static u8 mode_at(const struct sampler *s, u64 address)
{
	const struct moment *thread = s->now.thread;

	if (s->level >= 0)
		return s->level == USER_LEVEL ? MODE_USER : MODE_KERNEL;
	return thread && maps_find(thread->view.user, address) ? MODE_USER : MODE_KERNEL;
}

/*
 * In a module's file, a branch that the loader has yet to relocate leads to itself. Following it
 * would invent a loop, so the code ends before it.
 */
static struct code_span linked_part(const struct code_span *span, u64 address,
				    enum instruction_set set)
{
	struct code_span part = { .start = address, .bytes = span_from(span, address) };
	struct instruction instruction;
	size_t size = 0;

	while (size < UNLINKED_BYTES_AT_ONCE &&
	       instruction_read(&instruction, span_from(span, address + size), set) &&
	       (instruction.kind != INSTRUCTION_DIRECT || instruction.displacement))
		size += instruction.size;
	part.bytes.size = size;
	return part;
}

struct code_span sampler_code(void *sampler, u64 address)
{
	const struct sampler *s = sampler;
	struct code_span span;

	if (!s->now.thread || s->in_guest)
		return (struct code_span){ 0 };
	span = code_span(&s->now.thread->view, mode_at(s, address), address);
	if (!span.is_unlinked)
		return span;
	/* Only a 64-bit kernel has modules above 4 GB. A 32-bit one is all A32, or all T32. */
	if (address >> 32)
		return linked_part(&span, address, ISA_A64);
	return linked_part(&span, address, s->kernel_is_thumb ? ISA_T32 : ISA_A32);
}

static struct bytes code_from(struct sampler *s, u64 address)
{
	struct code_span span = sampler_code(s, address);

	return span_from(&span, address);
}

static void find_thread(struct sampler *s)
{
	const struct trace_setup *setup = s->sampling->setup;
	const struct moment *thread = s->now.thread;
	u64 time = s->has_time ? s->now.time : s->piece->time ? s->piece->time - 1 : AT_THE_END;
	u64 until;

	if (s->thread_source == THREAD_NOT_TRACED && s->has_time && s->piece->tid < 0)
		s->tid = history_running(setup->history, s->now.cpu, time, &until);
	if (!thread || thread->tid != s->tid || time < thread->since || time >= thread->until)
		thread = history_thread(setup->history, s->tid, time);
	s->out->chunk->out_of_memory |= !thread;
	s->now.thread = thread;
}

/* Where a trace or a thread begins, the last timestamp says too little; the next is used. */
static void wait_for_time(struct sampler *s)
{
	if (!s->undated && !s->sampling->timeless)
		s->undated = s->out->chunk->samples.count + 1;
}

static void set_time(struct sampler *s, u64 time)
{
	struct trace_chunk *chunk = s->out->chunk;

	s->now.time = MAX(s->now.time, time);
	for (size_t i = s->undated; i && i <= chunk->samples.count; i++)
		chunk->samples.at[i - 1].time = s->now.time;
	s->undated = 0;
}

/* Times are never estimated between timestamps, so they cannot overshoot the next. */
static void take_timestamp(struct sampler *s, u64 counter)
{
	const struct aux_clock *clock = &s->sampling->setup->aux->clock;
	u64 time = aux_time(clock, counter), stop = s->piece->time;
	bool fits = time <= stop + MOST_LEAD && time + MOST_LAG >= stop;

	if (s->sampling->timeless || !counter ||
	    !(!stop || fits || (clock->known && s->piece->unit->shares_clock)))
		return;
	s->has_time = true;
	set_time(s, time);
	find_thread(s);
}

static void remember_branch(struct sampler *s, u64 from, u64 to)
{
	size_t room = s->sampling->setup->itrace->last_branches;

	if (!s->recent)
		s->recent = calloc(room, sizeof(*s->recent));
	if (s->recent)
		s->recent[s->nr_recent++ % room] =
			(struct branch){ from, to, BIT(BRANCH_PREDICTED) };
	s->out->chunk->out_of_memory |= !s->recent;
}

static void add_branch(struct sampler *s, struct trace_sample *branch, u64 target)
{
	const struct sampling *sampling = s->sampling;

	branch->addr = target;
	branch->time = MAX(branch->time, branch->flags & TRACE_END ? 0 : s->now.time);
	branch->event = branch->flags & sampling->wanted_flags ? sampling->branches : NULL;
	if (branch->event || sampling->setup->itrace->frames)
		trace_add(s->out, branch);
	if (sampling->setup->itrace->last_branches && target && branch->ip)
		remember_branch(s, branch->ip, target);
}

/* Nothing is known of what ran next, so no branch leads there. */
static void stop(struct sampler *s)
{
	if (s->running) {
		s->last.flags |= TRACE_BRANCH | TRACE_END;
		s->last.time = s->now.time;
		add_branch(s, &s->last, 0);
	}
	s->running = s->branching = false;
	s->nr_recent = 0;
}

static const struct trace_detail *recent_branches(struct sampler *s)
{
	size_t room = s->sampling->setup->itrace->last_branches, count = MIN(room, s->nr_recent);
	struct trace_detail *detail =
		count ? trace_allocate(s->out, sizeof(*detail) + count * sizeof(struct branch)) :
			NULL;

	if (!detail)
		return NULL;
	detail->branches = (struct branch *)(detail + 1);
	for (; detail->nr_branches < count; detail->nr_branches++)
		detail->branches[detail->nr_branches] =
			s->recent[(s->nr_recent - 1 - detail->nr_branches) % room];
	return detail;
}

static u64 skip_instructions(struct sampler *s, u64 address, u64 count)
{
	if (s->now.instruction_set != ISA_T32)
		return address + 4 * count;
	while (count--)
		address += thumb_instruction_size(code_from(s, address));
	return address;
}

static void add_instructions(struct sampler *s, const struct flow_event *range)
{
	u64 period = s->sampling->instructions->attr.sample_period, done = 0;
	struct trace_sample sample;

	if (range->count < period - s->since_sample) {
		s->since_sample += range->count;
		return;
	}
	sample = s->now;
	sample.event = s->sampling->instructions;
	sample.detail = recent_branches(s);
	sample.ip = range->start;
	for (u64 index = period - s->since_sample - 1; index < range->count; index += period) {
		sample.ip = skip_instructions(s, sample.ip, index - done);
		sample.flags = index + 1 == range->count && range->taken ? range->flags : 0;
		trace_add(s->out, &sample);
		done = index;
	}
	s->since_sample = range->count - 1 - done;
}

static bool follows_system_call(struct sampler *s, u64 address)
{
	bool thumb = s->now.instruction_set == ISA_T32;
	struct cursor c =
		cursor_over(code_from(s, address - (thumb ? 2 : 4)), (struct byte_format){ 0 });

	if (thumb)
		return cursor_u16(&c) >> 8 == 0xdf;
	if (s->now.instruction_set == ISA_A32)
		return bit_field(cursor_u32(&c), 24, 4) == 0xf;
	return (cursor_u32(&c) & 0xffe0001f) == 0xd4000001;
}

static void take_range(struct sampler *s, const struct flow_event *range)
{
	const u16 from_exception = TRACE_BRANCH | TRACE_RETURN | TRACE_INTERRUPT;

	s->now.instruction_set = range->instruction_set;
	s->now.mode = mode_at(s, range->start);
	if (s->now.mode == MODE_KERNEL) {
		/* A hypervisor of its own is mapped elsewhere, so none of its code is found. */
		s->kernel_at_el2 |= s->level == HYPERVISOR_LEVEL;
		s->kernel_is_thumb = range->instruction_set == ISA_T32;
	}
	if (!s->running) {
		struct trace_sample begin = s->now;

		begin.flags = TRACE_BRANCH | TRACE_BEGIN | (s->lost ? TRACE_AFTER_LOSS : 0);
		add_branch(s, &begin, range->start);
	} else if (s->branching) {
		if (s->last.flags == from_exception && follows_system_call(s, range->start))
			s->last.flags ^= TRACE_INTERRUPT | TRACE_SYSCALL;
		add_branch(s, &s->last, range->start);
	}
	if (s->sampling->instructions)
		add_instructions(s, range);
	s->out->health->decoded += range->count;
	s->last = s->now;
	s->last.ip = range->end - range->last_size;
	s->last.size = range->last_size;
	s->last.flags = range->taken || range->flags & TRACE_CONDITIONAL ? range->flags : 0;
	s->running = true;
	s->branching = range->taken;
	s->lost = false;
}

/* An exception that comes between a branch and its target leaves the branch as it was. */
static void take_exception(struct sampler *s, const struct flow_event *event)
{
	if (!s->running)
		return;
	if (s->branching && event->end && !(s->last.flags & (TRACE_SYSCALL | TRACE_INTERRUPT))) {
		add_branch(s, &s->last, event->end);
		s->last.ip = event->end;
		s->last.size = 0;
	}
	s->last.flags = event->flags;
	if (event->flags & TRACE_SYSCALL && !follows_system_call(s, s->last.ip + s->last.size))
		s->last.flags ^= TRACE_SYSCALL | TRACE_INTERRUPT;
	s->branching = true;
}

static void take_context(struct sampler *s, const struct flow_event *event)
{
	s32 before = s->tid;

	if (event->level >= 0)
		s->level = event->level;
	if (s->thread_source == THREAD_IN_VMID && event->has_vmid)
		s->tid = (s32)event->vmid;
	else if (s->thread_source == THREAD_IN_CONTEXT_ID && event->has_context_id)
		s->tid = (s32)event->context_id;
	if (s->tid != before) {
		s->in_guest = false;
		wait_for_time(s);
	}
	/* The way from a guest's kernel to a program of the host leads through the host's kernel.
	 */
	if (s->level > USER_LEVEL)
		s->in_guest = s->kernel_at_el2 && s->level == KERNEL_LEVEL;
	find_thread(s);
}

static void tell_of_missing_code(struct sampler *s, const struct flow_event *event)
{
	const struct map *map =
		code_map(&s->now.thread->view, mode_at(s, event->start), event->start);
	const char *owner = map ? map->image->name : "nothing is mapped there";
	struct trace_sample where = s->now;
	char what[PATH_MAX];

	where.ip = event->start;
	snprintf(what, sizeof(what), "no code at %#" PRIx64 " (%s)", event->start,
		 s->in_guest ? "it is a guest's" : owner);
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

void sampler_event(void *sampler, const struct flow_event *event)
{
	struct sampler *s = sampler;

	switch (event->kind) {
	case FLOW_RANGE:
		take_range(s, event);
		break;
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
		s->last.flags = TRACE_BRANCH | TRACE_RETURN | TRACE_INTERRUPT;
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
	/* Only a kernel at EL2 puts the thread into the VMID. */
	s->kernel_at_el2 |= s->thread_source == THREAD_IN_VMID;
	s->in_guest = false;
	s->now.cpu = piece->cpu;
	s->tid = piece->tid;
	s->level = -1;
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
	s->undated = 0;
}

void sampler_free(struct sampler *s)
{
	free(s->recent);
}
