// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/walker.h"

#include "cs-etm/exception.h"

void walker_init(struct walker *w, const struct etm_config *config,
		 const struct flow_client *client)
{
	w->client = *client;
	w->uses_return_stack = config->uses_return_stack;
	w->blocks.traces_waits = config->traces_waits;
}

/* Any event but a range may change whose code the client gives. */
static void tell(struct walker *w, const struct flow_event *event)
{
	memset(w->spans, 0, sizeof(w->spans));
	w->client.event(w->client.context, event);
}

/* Calls and returns that were not seen leave the return stack out of step. */
static void forget_position(struct walker *w, enum position position)
{
	w->position = position;
	w->returns.count = 0;
}

void walker_break(struct walker *w, enum flow_kind why, u64 offset)
{
	struct flow_event event = { .kind = why, .offset = offset, .start = w->address };

	if (why == FLOW_OFF && w->position == POSITION_AFTER_Q)
		event.kind = FLOW_UNKNOWN_PATH;
	tell(w, &event);
	forget_position(w, POSITION_LOST);
}

void walker_reset(struct walker *w)
{
	memset(w->spans, 0, sizeof(w->spans));
	forget_position(w, POSITION_LOST);
	w->has_context = false;
}

static void move_to(struct walker *w, struct etm_address address)
{
	w->position = w->has_context ? POSITION_KNOWN : POSITION_WITHOUT_CONTEXT;
	w->last_given = address;
	if (w->is_aarch32) {
		w->address = (u32)address.value;
		w->set = address.is_thumb ? ISA_T32 : ISA_A32;
	} else {
		w->address = address.value;
		w->set = ISA_A64;
	}
}

/* Before instructions are followed. False if it is not known where they begin. */
static bool find_position(struct walker *w, u64 offset)
{
	const struct etm_address *returned_to = NULL;

	if (w->position == POSITION_KNOWN)
		return true;
	if (w->position == POSITION_WITHOUT_CONTEXT)
		w->position = POSITION_LOST;
	if (w->position == POSITION_DUE_OR_RETURN)
		returned_to = return_stack_pop(&w->returns);
	if (returned_to)
		move_to(w, *returned_to);
	else if (w->position != POSITION_LOST)
		walker_break(w, FLOW_UNKNOWN_PATH, offset);
	return returned_to;
}

/* Makes the span with the next instruction the newest. It is empty if there is no such code. */
static __attribute__((noinline)) void change_span(struct walker *w)
{
	struct code_span span;
	size_t i = 1;

	while (i < RECENT_SPANS - 1 && !span_from(&w->spans[i], w->address).size)
		i++;
	span = w->spans[i];
	if (!span_from(&span, w->address).size)
		span = w->client.code(w->client.context, w->address);
	memmove(w->spans + 1, w->spans, i * sizeof(span));
	w->spans[0] = span;
}

static inline struct bytes next_code(struct walker *w)
{
	if (!span_from(&w->spans[0], w->address).size)
		change_span(w);
	return span_from(&w->spans[0], w->address);
}

/* NULL if there is no code. */
static inline const struct block *next_block(struct walker *w)
{
	struct bytes code = next_code(w);
	const struct block *block = code.size ? block_at(&w->blocks, code, w->set) : NULL;

	return block && block->size ? block : NULL;
}

static struct flow_event begin_range(const struct walker *w, u64 offset)
{
	return (struct flow_event){
		.kind = FLOW_RANGE,
		.offset = offset,
		.start = w->address,
		.instruction_set = (u8)w->set,
	};
}

static inline void pass(struct walker *w, struct flow_event *range, const struct block *block)
{
	w->address += block->size;
	range->end = w->address;
	range->count += block->count;
	range->last_size = block->last.size;
	range->flags = block->last.flags;
}

static void tell_range(struct walker *w, const struct flow_event *range)
{
	if (range->count)
		w->client.event(w->client.context, range);
}

/* What came before the missing code did run. */
static void run_out_of_code(struct walker *w, const struct flow_event *range)
{
	tell_range(w, range);
	walker_break(w, FLOW_NO_CODE, range->offset);
}

/* The walker has just passed @branch, which was taken. */
static inline void follow(struct walker *w, const struct instruction *branch)
{
	const struct etm_address next = { .value = w->address, .is_thumb = w->set == ISA_T32 };

	if (w->uses_return_stack && branch->flags & TRACE_CALL)
		return_stack_push(&w->returns, next);
	if (branch->kind == INSTRUCTION_INDIRECT) {
		w->position = w->uses_return_stack ? POSITION_DUE_OR_RETURN : POSITION_DUE;
		return;
	}
	w->address = instruction_target(branch, w->address - branch->size, w->set);
	if (branch->exchanges)
		w->set = w->set == ISA_T32 ? ISA_A32 : ISA_T32;
}

/* An atom stands for all up to the next P0 instruction, which may take several blocks to reach. */
static inline void take_atom(struct walker *w, bool taken, u64 offset)
{
	struct flow_event range = begin_range(w, offset);
	const struct block *block;

	do {
		block = next_block(w);
		if (!block) {
			run_out_of_code(w, &range);
			return;
		}
		pass(w, &range, block);
	} while (block->last.kind == INSTRUCTION_ORDINARY);
	range.taken = taken && instruction_is_branch(&block->last);
	if (range.taken)
		follow(w, &block->last);
	w->client.event(w->client.context, &range);
}

void walker_take_atoms(struct walker *w, struct atoms atoms, u64 offset)
{
	for (; atoms.count && find_position(w, offset); atoms.count--, atoms.taken >>= 1)
		take_atom(w, atoms.taken & 1, offset);
}

enum arrival { ARRIVED, OUT_OF_CODE, CONTRADICTED };

/* In T32 code, any branch may have its condition from an IT instruction before it. */
static bool can_fall_through(const struct walker *w, const struct instruction *instruction)
{
	return !instruction_is_branch(instruction) || instruction->is_conditional ||
	       w->set == ISA_T32;
}

/* Goes straight on to @goal. P0 instructions may lie on the way only if @passes_p0. */
static enum arrival walk_to(struct walker *w, struct flow_event *range, u64 goal, bool passes_p0)
{
	while (w->address < goal) {
		const struct block *whole = next_block(w);
		struct bytes code = next_code(w);
		struct block block;

		if (!whole)
			return OUT_OF_CODE;
		block = *whole;
		if (block.size > goal - w->address) {
			code.size = (size_t)(goal - w->address);
			block = block_read(&w->blocks, code, w->set, LONGEST_BLOCK);
		}
		if (!block.size || (block.last.kind != INSTRUCTION_ORDINARY &&
				    !(passes_p0 && can_fall_through(w, &block.last))))
			return CONTRADICTED;
		pass(w, range, &block);
	}
	return w->address == goal ? ARRIVED : CONTRADICTED;
}

static u64 value_of(const struct walker *w, struct etm_address address)
{
	return w->is_aarch32 ? (u32)address.value : address.value;
}

/* Even if the way there is not known, the instruction at the address ran. */
static void take_source_address(struct walker *w, const struct element *element)
{
	bool has_way = find_position(w, element->offset);
	struct flow_event range = begin_range(w, element->offset);
	struct block source;

	if (has_way) {
		enum arrival arrival = walk_to(w, &range, value_of(w, element->address), true);

		if (arrival == OUT_OF_CODE)
			run_out_of_code(w, &range);
		else if (arrival == CONTRADICTED)
			walker_break(w, FLOW_UNKNOWN_PATH, element->offset);
	}
	if (w->position != POSITION_KNOWN) {
		move_to(w, element->address);
		range = begin_range(w, element->offset);
	}
	if (!find_position(w, element->offset))
		return;
	source = block_read(&w->blocks, next_code(w), w->set, 1);
	if (!source.size) {
		run_out_of_code(w, &range);
		return;
	}
	pass(w, &range, &source);
	range.taken = instruction_is_branch(&source.last);
	if (range.taken)
		follow(w, &source.last);
	tell_range(w, &range);
}

static void tell_of_unknown_path(struct walker *w, const struct element *q)
{
	const struct flow_event event = {
		.kind = FLOW_UNKNOWN_PATH,
		.offset = q->offset,
		.count = (u32)q->value,
	};

	tell(w, &event);
}

/*
 * A Q element hides which way its branches went. So its path is known only if it has no branch
 * before its last instruction, and ends with a branch or where the trace goes on, at @next.
 */
static void finish_q(struct walker *w, u64 next)
{
	struct flow_event range = begin_range(w, w->q.offset);
	struct block block = { .last.kind = INSTRUCTION_ORDINARY };

	while (range.count < w->q.value && !instruction_is_branch(&block.last)) {
		const struct block *whole = next_block(w);
		u32 left = (u32)w->q.value - range.count;

		if (!whole) {
			run_out_of_code(w, &range);
			return;
		}
		block = *whole;
		if (block.count > left)
			block = block_read(&w->blocks, next_code(w), w->set, left);
		pass(w, &range, &block);
	}
	if (instruction_is_branch(&block.last))
		range.taken = range.end != next || !can_fall_through(w, &block.last);
	if (range.count && range.count == w->q.value && (range.taken || range.end == next))
		tell_range(w, &range);
	else
		tell_of_unknown_path(w, &w->q);
	forget_position(w, POSITION_LOST);
}

static void take_q(struct walker *w, const struct element *element)
{
	if (find_position(w, element->offset)) {
		w->position = POSITION_AFTER_Q;
		w->q = *element;
	} else if (w->has_context) {
		tell_of_unknown_path(w, element);
	}
}

static void take_address(struct walker *w, struct etm_address address)
{
	if (w->position == POSITION_AFTER_Q)
		finish_q(w, value_of(w, address));
	move_to(w, address);
}

/* Any P0 instruction before the exception would have had an element of its own. */
static void take_exception(struct walker *w, const struct element *element)
{
	const struct flow_event exception = {
		.kind = FLOW_EXCEPTION,
		.offset = element->offset,
		.end = value_of(w, element->address),
		.flags = exception_flags((u32)element->value, false),
	};

	if (element->address_is_target)
		take_address(w, element->address);
	if (find_position(w, element->offset)) {
		struct flow_event range = begin_range(w, element->offset);
		enum arrival arrival = walk_to(w, &range, exception.end, false);

		if (arrival == ARRIVED)
			tell_range(w, &range);
		else if (arrival == OUT_OF_CODE)
			run_out_of_code(w, &range);
		else
			walker_break(w, FLOW_UNKNOWN_PATH, element->offset);
	}
	tell(w, &exception);
	w->position = POSITION_DUE;
}

static void take_context(struct walker *w, const struct element *element)
{
	const struct etm_context *context = &element->context;
	const struct flow_event event = {
		.kind = FLOW_CONTEXT,
		.offset = element->offset,
		.has_context_id = context->has_context_id,
		.has_vmid = context->has_vmid,
		.context_id = context->context_id,
		.vmid = context->vmid,
		.level = (int)context->level,
	};
	/* The address may have come first, and then was taken for one of the old state. */
	bool changes_state = w->position == POSITION_KNOWN && w->is_aarch32 != context->is_aarch32;

	w->has_context = true;
	w->is_aarch32 = context->is_aarch32;
	if (changes_state || w->position == POSITION_WITHOUT_CONTEXT)
		move_to(w, w->last_given);
	tell(w, &event);
}

void walker_take(struct walker *w, const struct element *element)
{
	u64 offset = element->offset;

	switch (element->kind) {
	case ELEMENT_ATOM:
		walker_take_atoms(w, (struct atoms){ .taken = element->taken, .count = 1 }, offset);
		break;
	case ELEMENT_SOURCE_ADDRESS:
		take_source_address(w, element);
		break;
	case ELEMENT_Q:
		take_q(w, element);
		break;
	case ELEMENT_EXCEPTION:
		take_exception(w, element);
		break;
	case ELEMENT_ADDRESS:
		take_address(w, element->address);
		break;
	case ELEMENT_CONTEXT:
		take_context(w, element);
		break;
	case ELEMENT_RESET:
	case ELEMENT_TRACE_ON:
	case ELEMENT_TRANSACTION_FAILURE:
		walker_break(w, FLOW_OFF, offset);
		break;
	case ELEMENT_EXCEPTION_RETURN:
		tell(w, &(struct flow_event){ .kind = FLOW_EXCEPTION_RETURN, .offset = offset });
		break;
	case ELEMENT_TRACE_INFO:
		w->returns.count = 0;
		break;
	case ELEMENT_TIMESTAMP:
		tell(w, &(struct flow_event){ .kind = FLOW_TIMESTAMP,
					      .offset = offset,
					      .timestamp = element->value });
		break;
	case ELEMENT_UNSEEN:
		break;
	}
}
