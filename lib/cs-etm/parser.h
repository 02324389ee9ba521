/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Cuts one unit's stream of bytes into packets, however the bytes are handed over.
 *
 * Nothing is believed before an A-sync. After a bad packet, which is given once, the parser looks
 * for the next. A packet that the end of the trace cuts short is dropped.
 */
#ifndef PERFPROOF_CS_ETM_PARSER_H
#define PERFPROOF_CS_ETM_PARSER_H

#include "cs-etm/packet.h"

/* A zeroed one, with @config set, is at the start of a trace. */
struct etm_parser {
	const struct etm_config *config;
	enum { PARSER_SEARCHING, PARSER_IN_A_SYNC, PARSER_BETWEEN_PACKETS, PARSER_IN_PACKET } state;
	struct packet_history history;
	struct bytes bytes; /* that are left */
	u64 offset; /* of @bytes */
	u64 packet_offset; /* of the last packet that was given or begun */
	size_t zeros; /* in a row, of what may be an A-sync */
	u8 begun[LONGEST_PACKET]; /* the start of a packet whose end is still to come */
	size_t nr_begun;
};

/* The bytes must last until parser_next() has given false. */
static inline void parser_give(struct etm_parser *parser, struct bytes bytes, u64 offset)
{
	parser->bytes = bytes;
	parser->offset = offset;
}

/* False if it needs more bytes. */
bool parser_next(struct etm_parser *parser, struct etm_packet *packet);

/* A short cut for the commonest packet. NULL, having read nothing, if the next is another. */
static inline const struct atoms *parser_next_atoms(struct etm_parser *parser)
{
	if (parser->state != PARSER_BETWEEN_PACKETS || !parser->bytes.size ||
	    *parser->bytes.data < HEADER_ATOMS)
		return NULL;
	parser->packet_offset = parser->offset++;
	parser->bytes.size--;
	return &etm_atom_packets[*parser->bytes.data++ - HEADER_ATOMS];
}

/* Believes nothing more before the next A-sync. */
static inline void parser_lose_sync(struct etm_parser *parser)
{
	parser->state = PARSER_SEARCHING;
	parser->zeros = 0;
}

#endif
