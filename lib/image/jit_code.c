// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/jit_code.h"

#include "base/text.h"
#include "image/demangle.h"

/* The functions that have begun, as a binary heap with the last of the list on top. */
struct begun {
	const struct jit_function **at;
	size_t count;
};

static void push(struct begun *heap, const struct jit_function *function)
{
	size_t place = heap->count++;

	while (place && heap->at[(place - 1) / 2]->order < function->order) {
		heap->at[place] = heap->at[(place - 1) / 2];
		place = (place - 1) / 2;
	}
	heap->at[place] = function;
}

static void pop(struct begun *heap)
{
	const struct jit_function *moved = heap->at[--heap->count];
	size_t place = 0;

	for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
		if (child + 1 < heap->count && heap->at[child + 1]->order > heap->at[child]->order)
			child++;
		if (heap->at[child]->order < moved->order)
			break;
		heap->at[place] = heap->at[child];
		place = child;
	}
	heap->at[place] = moved;
}

bool jit_code_add(struct jit_code *code, u64 start, u64 size, const char *name)
{
	/* No function is larger, and so an offset into one fits a symbol's "skipped". */
	u64 most = MIN(UINT64_MAX - start, UINT32_MAX);
	struct jit_function function = {
		.start = start,
		.end = start + MIN(size, most),
		.name = name,
		.order = code->functions.count,
	};

	return function.end == start || array_add(&code->functions, function);
}

static bool add_piece(struct symbols *symbols, const struct jit_function *function, u64 start,
		      u64 end)
{
	const char *name = demangle_free_text(&symbols->arena, function->name);
	struct symbol piece = {
		.start = start,
		.end = end,
		.name = name,
		.name_length = (u32)strlen(name),
		.skipped = (u32)(start - function->start),
		.binding = BINDING_GLOBAL,
		.has_size = true,
		.demangled = true,
	};

	return array_add(&symbols->all, piece);
}

/* Goes up through the addresses. The top changes only where a function begins or ends. */
static bool sweep(struct jit_code *code, struct begun *heap, struct symbols *symbols)
{
	const struct jit_function *next = code->functions.at;
	const struct jit_function *last = next + code->functions.count - 1;
	const struct jit_function *previous = NULL;
	u64 address = 0, end;

	while (next <= last || heap->count) {
		if (!heap->count) {
			address = next->start;
			push(heap, next++);
		}
		for (; next <= last && next->start == address; next++) {
			if (heap->count && !same_string(heap->at[0]->name, next->name))
				code->nr_replaced++;
			push(heap, next);
		}
		end = heap->at[0]->end;
		if (next <= last)
			end = MIN(end, next->start);
		if (heap->at[0] == previous)
			symbols->all.at[symbols->all.count - 1].end = end;
		else if (!add_piece(symbols, heap->at[0], address, end))
			return false;
		previous = heap->at[0];
		address = end;
		while (heap->count && heap->at[0]->end <= address)
			pop(heap);
	}
	return true;
}

bool jit_code_to_symbols(struct jit_code *code, struct symbols *symbols)
{
	struct begun heap = { 0 };
	bool ok;

	if (!code->functions.count)
		return true;
	heap.at = calloc(code->functions.count, sizeof(*heap.at));
	ok = heap.at && array_sort_by_key(&code->functions) && sweep(code, &heap, symbols) &&
	     symbols_sort(symbols);
	free(heap.at);
	return ok;
}

void jit_code_free(struct jit_code *code)
{
	array_free(&code->functions);
}
