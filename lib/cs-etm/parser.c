// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/parser.h"

static void advance(struct etm_parser *p, size_t size)
{
	p->bytes.data += size;
	p->bytes.size -= size;
	p->offset += size;
}

/* Zeros that end otherwise are a bad packet only where a packet was due. */
static bool read_a_sync(struct etm_parser *p, struct etm_packet *packet)
{
	while (p->bytes.size) {
		u8 byte = *p->bytes.data;
		bool is_whole = byte == A_SYNC_END && p->zeros >= A_SYNC_ZEROS;

		if (!byte && !p->zeros)
			p->packet_offset = p->offset;
		p->zeros = byte ? 0 : p->zeros + 1;
		advance(p, 1);
		if (is_whole || (byte && p->state == PARSER_IN_A_SYNC)) {
			*packet = (struct etm_packet){ .kind = is_whole ? PACKET_A_SYNC :
									  PACKET_BAD };
			p->state = is_whole ? PARSER_BETWEEN_PACKETS : PARSER_SEARCHING;
			return true;
		}
	}
	return false;
}

static bool begin_packet(struct etm_parser *p, struct etm_packet *packet)
{
	size_t size = etm_packet_read(packet, p->bytes, p->config, &p->history);

	p->packet_offset = p->offset;
	if (!size) {
		p->state = PARSER_IN_PACKET;
		p->nr_begun = p->bytes.size;
		memcpy(p->begun, p->bytes.data, p->nr_begun);
	}
	advance(p, size ? size : p->nr_begun);
	return size;
}

static bool finish_packet(struct etm_parser *p, struct etm_packet *packet)
{
	size_t more = MIN(p->bytes.size, LONGEST_PACKET - p->nr_begun), size;
	const struct bytes joined = { .data = p->begun, .size = p->nr_begun + more };

	memcpy(p->begun + p->nr_begun, p->bytes.data, more);
	size = etm_packet_read(packet, joined, p->config, &p->history);
	if (!size) {
		p->nr_begun += more;
		advance(p, more);
		return false;
	}
	p->state = PARSER_BETWEEN_PACKETS;
	advance(p, size - p->nr_begun);
	return true;
}

bool parser_next(struct etm_parser *p, struct etm_packet *packet)
{
	bool is_whole;

	if (!p->bytes.size)
		return false;
	if (p->state == PARSER_BETWEEN_PACKETS)
		is_whole = begin_packet(p, packet);
	else if (p->state == PARSER_IN_PACKET)
		is_whole = finish_packet(p, packet);
	else
		return read_a_sync(p, packet);
	if (is_whole && packet->kind == PACKET_BAD)
		parser_lose_sync(p);
	if (!is_whole || packet->kind != PACKET_A_SYNC)
		return is_whole;
	p->state = PARSER_IN_A_SYNC;
	p->zeros = 2;
	return read_a_sync(p, packet);
}
