/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Basic blocks: the instructions from some place up to and with the next P0 instruction.
 *
 * A block is remembered by where its bytes are in this program's memory, which names one place in
 * one image (see machine/code.h). It holds no address, so it serves every process that maps the
 * image, and nothing has to be forgotten when the trace switches threads. One thread may use it.
 */
#ifndef PERFPROOF_CS_ETM_BLOCKS_H
#define PERFPROOF_CS_ETM_BLOCKS_H

#include "base/memo.h"
#include "cs-etm/instruction.h"

enum { LONGEST_BLOCK = 1024, REMEMBERED_BLOCKS = 1 << 13 };

struct block {
	u16 size, count; /* in bytes and in instructions; 0 if the code ends inside the first */
	/* Ordinary if the block ends early: with the code, or after LONGEST_BLOCK instructions. */
	struct instruction last;
};

/* A zeroed one, with @traces_waits set, is empty. */
struct blocks {
	bool traces_waits; /* a wait ends a block, as a barrier */
	MEMO(struct block, REMEMBERED_BLOCKS) known;
};

/* Without the memory, and with at most @most instructions. */
struct block block_read(const struct blocks *blocks, struct bytes code, enum instruction_set set,
			u32 most);

/* The block at the start of @code, which is not empty. It lasts until the next call. */
static inline const struct block *block_at(struct blocks *blocks, struct bytes code,
					   enum instruction_set set)
{
	struct block *block;

	/* Another map of the image may end earlier. One that goes on makes two blocks of one. */
	if (!memo_lookup(&blocks->known, code.data, set, &block) || block->size > code.size ||
	    !block->size)
		*block = block_read(blocks, code, set, LONGEST_BLOCK);
	return block;
}

#endif
