// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/blocks.h"

struct block block_read(const struct blocks *blocks, struct bytes code, enum instruction_set set,
			u32 most)
{
	struct block block = { .last.kind = INSTRUCTION_ORDINARY };

	while (block.count < most && block.last.kind == INSTRUCTION_ORDINARY &&
	       instruction_read(&block.last, code, set)) {
		if (block.last.kind == INSTRUCTION_WAIT)
			block.last.kind = blocks->traces_waits ? INSTRUCTION_BARRIER :
								 INSTRUCTION_ORDINARY;
		block.count++;
		block.size += block.last.size;
		code.data += block.last.size;
		code.size -= block.last.size;
	}
	return block;
}
