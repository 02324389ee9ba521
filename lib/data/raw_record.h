/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A record as it lies in the input, before it is decoded. */
#ifndef PERFPROOF_DATA_RAW_RECORD_H
#define PERFPROOF_DATA_RAW_RECORD_H

#include "data/abi.h"

struct chunk;

/* Whoever is given one releases its chunk. */
struct raw_record {
	const u8 *data; /* its header */
	struct chunk *chunk;
	u64 offset; /* in its file; if it was compressed, that of the record that completed it */
	u32 size; /* with the header. Where the header's own word was wrong, this is right */
	u32 payload_size; /* of what follows an AUXTRACE or a TRACING_DATA record */
	u32 type;
	u16 misc;
	u16 file; /* of a directory recording */
};

static inline struct bytes raw_body(const struct raw_record *record)
{
	return (struct bytes){ .data = record->data + RECORD_HEADER_SIZE,
			       .size = record->size - RECORD_HEADER_SIZE };
}

#endif
