/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Which bytes of a recording hold which unit's trace. The hardware starts afresh with each AUX
 * record, and a shared sink puts a CPU's trace into the buffer of whichever CPU stopped last.
 */
#ifndef PERFPROOF_CS_ETM_PIECES_H
#define PERFPROOF_CS_ETM_PIECES_H

#include "cs-etm/metadata.h"

/* Bytes in the file that hold trace of one unit, perhaps between that of others. */
struct piece {
	u64 file_offset, size; /* if it only tells of a loss, the AUX record's offset and 0 */
	u64 time; /* when the hardware stopped, or 0 */
	/* Not 0: it stands for so many bytes that the file lacks, and has none itself. */
	u64 missing;
	const struct etm_unit *unit; /* NULL if no unit has the id, or if it only tells of a loss */
	s32 cpu, tid; /* each -1 if it is not known */
	u8 id; /* 0 if the bytes are not formatted */
	bool continues; /* the piece before */
	bool truncated; /* trace was lost after it */
};

/* The trace of one CPU or, in a recording by thread, of one thread. */
struct piece_list {
	u64 owner; /* by which the lists are sorted */
	s32 cpu, tid; /* one of them is -1 */
	ARRAY(struct piece) pieces;
};

struct pieces {
	ARRAY(struct piece_list) lists;
};

int pieces_find(struct pieces *pieces, const struct aux *aux, const struct etm_metadata *metadata,
		struct pp_error *error);
void pieces_free(struct pieces *pieces);

#endif
