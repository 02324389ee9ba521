/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The instructions that a thread had in its memory. Any thread may ask.
 *
 * The bytes belong to the images, and stay where they are for as long as those last. So the address
 * of a byte in this program's memory names one place in one image, wherever that was mapped.
 */
#ifndef PERFPROOF_MACHINE_CODE_H
#define PERFPROOF_MACHINE_CODE_H

#include "machine/machine.h"

/* Code without a hole: a map, or as much of it as one segment of its file holds. */
struct code_span {
	u64 start; /* the address of @bytes */
	struct bytes bytes;
	/* It is from a module's file, where a branch to another section has no target yet. */
	bool is_unlinked;
};

/* NULL if nothing is mapped there. */
const struct map *code_map(const struct view *view, enum cpu_mode mode, u64 address);
/* The span that holds @address; an empty one if no file with that code was found. */
struct code_span code_span(const struct view *view, enum cpu_mode mode, u64 address);

/* From @address to the end of the span; none if it is not in there. */
static inline struct bytes span_from(const struct code_span *span, u64 address)
{
	u64 offset = address - span->start;

	if (offset >= span->bytes.size)
		return (struct bytes){ 0 };
	return (struct bytes){
		.data = span->bytes.data + offset,
		.size = span->bytes.size - (size_t)offset,
	};
}

/* The same, of the span that holds it. */
struct bytes code_bytes(const struct view *view, enum cpu_mode mode, u64 address);

#endif
