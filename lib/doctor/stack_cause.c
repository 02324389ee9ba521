// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/stack_cause.h"

/* The frames of user space, which are the last. */
struct user_frames {
	const struct frame *at;
	size_t count;
	bool are_unwound; /* then a caller's address is its return address less one */
};

static struct user_frames user_frames_of(const struct stack *stack)
{
	size_t first = stack->frames.count;

	while (first && stack->frames.at[first - 1].mode == MODE_USER)
		first--;
	return (struct user_frames){ .at = stack->frames.at + first,
				     .count = stack->frames.count - first,
				     .are_unwound = stack->end != PP_STACK_AS_RECORDED };
}

static struct stack_fault fault(enum stack_cause cause, const struct frame *frame)
{
	return (struct stack_fault){ .cause = cause, .image = frame ? frame->image : NULL };
}

static const struct arch *arch_of(const struct frame *frame)
{
	const struct elf_file *binary = NULL;
	enum search_result why;

	if (frame->image && frame->image->key.kind == IMAGE_FILE)
		binary = image_binary(frame->image, &why);
	return binary ? binary->arch : NULL;
}

/* NULL if there is none, or the frame is not in a file that was found. */
static const struct rule *rule_of(const struct user_frames *frames, size_t index)
{
	const struct frame *frame = &frames->at[index];
	bool is_caller = index > 0;
	u64 offset = frame->offset + (is_caller && frames->are_unwound);

	return arch_of(frame) ? image_rule(frame->image, offset, !is_caller) : NULL;
}

static bool is_outermost(const struct rule *rule)
{
	return rule->return_address.kind == LOCATION_NONE;
}

/*
 * An unwinder gets past the end of its dump by one frame at most, and that is on the same stack.
 * Only a signal frame or a switch of context takes it further.
 */
static bool left_its_stack(const struct item *item, const struct stack *stack)
{
	enum { LARGEST_FRAME = 8 << 20 }; /* the usual limit on a whole stack */
	const struct map *first = maps_find(item->view.user, stack->first_sp);
	const struct map *last = maps_find(item->view.user, stack->last_sp);
	u64 distance = stack->last_sp - stack->first_sp;

	if (!stack->last_sp || distance <= item->record.sample.stack_used)
		return false;
	return distance > LARGEST_FRAME || (first && last && first->end < last->start);
}

static enum stack_cause cause_of_exhaustion(const struct item *item, const struct stack *stack)
{
	const struct sample *sample = &item->record.sample;

	if (left_its_stack(item, stack))
		return CAUSE_OTHER_STACK;
	if (!sample->stack_used || sample->stack_used < sample->stack.size)
		return CAUSE_DUMP_NOT_FILLED;
	return CAUSE_DUMP_TOO_SMALL;
}

static struct stack_fault fault_of_last_frame(const struct user_frames *frames)
{
	const struct frame *last = frames->count ? &frames->at[frames->count - 1] : NULL;

	if (!last || !last->image)
		return fault(CAUSE_DEAD_END, NULL);
	if (last->image->key.kind == IMAGE_JIT || last->image->key.kind == IMAGE_MEMORY)
		return fault(CAUSE_GENERATED_CODE, last);
	if (arch_of(last) && !rule_of(frames, frames->count - 1))
		return fault(CAUSE_NO_UNWIND_TABLE, last);
	return fault(CAUSE_DEAD_END, last);
}

/* Where there is no link register, a function that keeps a frame pointer finds its frame by it. */
static bool lacks_frame_pointer(const struct user_frames *frames, size_t index)
{
	const struct arch *arch = arch_of(&frames->at[index]);
	const struct rule *rule = rule_of(frames, index);

	return rule && arch->link_register == NO_REGISTER && !is_outermost(rule) &&
	       !(rule->flags & RULE_SIGNAL) && is_register(&rule->cfa, arch->stack_pointer);
}

/* A walk that has gone astray collects words that are not addresses of code. */
static size_t frames_in_code(const struct item *item, const struct user_frames *frames)
{
	for (size_t i = 0; i < frames->count; i++) {
		const struct map *map = maps_find(item->view.user, frames->at[i].ip);

		if (!map || !map->executable)
			return i;
	}
	return frames->count;
}

static bool is_main(const struct frame *frame)
{
	return frame->place.name && same_string(frame->place.name, "main");
}

/*
 * Two shapes prove that frames are missing: a function that has a caller stands alone, or one in
 * the middle keeps no frame pointer. The two ends of a longer chain prove nothing, since compilers
 * leave the pointer out of leaves, and C libraries out of the code that starts a thread.
 */
static struct stack_fault fault_of_frame_chain(const struct item *item,
					       const struct user_frames *frames)
{
	enum { STARTING_FRAMES = 2 };
	size_t count = frames_in_code(item, frames);
	const struct rule *leaf = count ? rule_of(frames, 0) : NULL;

	if (count == 1 && leaf && !is_outermost(leaf) &&
	    (arch_of(frames->at)->link_register != NO_REGISTER || lacks_frame_pointer(frames, 0)))
		return fault(CAUSE_NO_FRAME_POINTER, frames->at);
	for (size_t i = 1; i + STARTING_FRAMES < count && !is_main(&frames->at[i - 1]); i++)
		if (lacks_frame_pointer(frames, i))
			return fault(CAUSE_NO_FRAME_POINTER, &frames->at[i]);
	return fault(CAUSE_NONE, NULL);
}

static bool chain_is_full(const struct record *record, const struct user_frames *frames)
{
	const struct rule *last = frames->count ? rule_of(frames, frames->count - 1) : NULL;
	u64 addresses = 0;

	array_for_each(entry, &record->sample.callchain)
		addresses += *entry < CONTEXT_LOWEST;
	return addresses == chain_limit(&record->event->attr) && !(last && is_outermost(last));
}

/* Whether the kernel made the user half of the stack, by following frame pointers. */
static bool has_frame_chain(const struct item *item)
{
	const struct attr *attr = &item->record.event->attr;

	return item->record.sample.callchain.count && !item->traced.is_traced &&
	       !(attr->sample_type & SAMPLE_STACK_USER) &&
	       !(attr->branch_sample_type & BRANCH_CALL_STACK) &&
	       !(attr->flags & ATTR_EXCLUDE_CALLCHAIN_USER);
}

struct stack_fault find_stack_fault(const struct item *item, const struct stack *stack)
{
	const struct user_frames frames = user_frames_of(stack);

	switch (stack->end) {
	case PP_STACK_DUMP_EXHAUSTED:
		return fault(cause_of_exhaustion(item, stack), NULL);
	case PP_STACK_NO_INFORMATION:
		return fault_of_last_frame(&frames);
	case PP_STACK_DEPTH_LIMIT:
		return fault(CAUSE_READING_LIMIT, NULL);
	case PP_STACK_AS_RECORDED:
		if (!has_frame_chain(item))
			break;
		if (chain_is_full(&item->record, &frames))
			return fault(CAUSE_RECORDING_LIMIT, NULL);
		return fault_of_frame_chain(item, &frames);
	default:
		break;
	}
	return fault(CAUSE_NONE, NULL);
}
