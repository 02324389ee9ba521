// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/record.h"

/*
 * Reads the payload of a packet that has a place in the record, and gives its bit; else 0. Each
 * size is a case of its own, so that the processor can guess where the next packet begins.
 */
static unsigned int read_known(struct cursor *c, u8 header, struct spe_record *r)
{
	switch (header) {
	case SPE_HEADER_ADDRESS ... SPE_HEADER_ADDRESS + NR_SPE_ADDRESSES - 1:
		r->addresses[header & SPE_LONG_INDEX] = cursor_u64(c);
		return SPE_HAS_ADDRESS << (header & SPE_LONG_INDEX);
	case SPE_HEADER_COUNTER ... SPE_HEADER_COUNTER + NR_SPE_COUNTERS - 1:
		r->counters[header & SPE_LONG_INDEX] = cursor_u16(c);
		return SPE_HAS_COUNTER << (header & SPE_LONG_INDEX);
	case SPE_HEADER_CONTEXT ... SPE_HEADER_CONTEXT + 1:
		r->contexts[header & 1] = cursor_u32(c);
		return SPE_HAS_CONTEXT << (header & 1);
	case SPE_HEADER_OPERATION ... SPE_HEADER_OPERATION + NR_SPE_CLASSES - 1:
		r->class = header & SPE_SHORT_INDEX;
		r->subclass = cursor_u8(c);
		return SPE_HAS_OPERATION;
	case SPE_HEADER_TIMESTAMP:
		r->timestamp = cursor_u64(c);
		return SPE_HAS_TIMESTAMP;
	}
	if ((header & ~SPE_SIZE_BITS) == SPE_HEADER_EVENTS) {
		r->events = cursor_number(c, spe_payload_size(header));
		return SPE_HAS_EVENTS;
	}
	if ((header & ~SPE_SIZE_BITS) == SPE_HEADER_SOURCE) {
		r->source = cursor_number(c, spe_payload_size(header));
		return SPE_HAS_SOURCE;
	}
	return 0;
}

static void advance(struct spe_parser *p, size_t size)
{
	p->bytes = (struct bytes){ .data = p->bytes.data + size, .size = p->bytes.size - size };
	p->offset += size;
}

static void find_start(struct spe_parser *p)
{
	while (p->bytes.size && !*p->bytes.data)
		advance(p, 1);
	while (p->lost && p->bytes.size) {
		struct spe_packet packet = spe_packet_read(p->bytes, p->offset);

		p->lost = packet.kind != SPE_ADDRESS || packet.index != SPE_PC;
		advance(p, p->lost);
	}
	p->start = p->offset;
}

static enum spe_outcome give_up(struct spe_parser *p)
{
	advance(p, 1);
	p->lost = true;
	return SPE_DAMAGED;
}

/* Moves past a packet that has no place in a record, and gives its kind. */
static enum spe_kind pass_over(struct cursor *c, u64 offset)
{
	struct spe_packet packet =
		spe_packet_read((struct bytes){ .data = c->next, .size = cursor_left(c) }, offset);

	/* An extended header that adds nothing to the index leaves an ordinary packet. */
	if (packet.size && *c->next == SPE_HEADER_EXTENDED &&
	    (packet.kind == SPE_ADDRESS || packet.kind == SPE_COUNTER))
		packet = (struct spe_packet){ .kind = SPE_PAD, .size = 1 };
	cursor_bytes(c, packet.size ? packet.size : UINT64_MAX);
	return packet.kind;
}

__attribute__((flatten)) enum spe_outcome spe_record_read(struct spe_parser *p,
							  struct spe_record *r)
{
	unsigned int has = 0;
	size_t unknown = 0;
	bool ended = false;
	struct cursor c;

	*r = (struct spe_record){ 0 };
	find_start(p);
	for (c = cursor_over(p->bytes, (struct byte_format){ .big_endian = false });
	     !ended && cursor_left(&c);) {
		struct cursor packet = c;
		unsigned int bit = read_known(&c, cursor_u8(&c), r);
		enum spe_kind kind = SPE_PAD;

		if (!bit) {
			c = packet;
			kind = pass_over(&c, p->offset + p->bytes.size - cursor_left(&c));
			unknown += kind != SPE_PAD && kind != SPE_END;
		}
		if (c.overrun)
			return SPE_CUT;
		/* The next record may begin anywhere inside one that was cut short. */
		if (kind == SPE_BAD || has & bit)
			return give_up(p);
		has |= bit;
		ended = kind == SPE_END || bit == SPE_HAS_TIMESTAMP;
	}
	r->has = (u16)has;
	if (ended && !(has & SPE_HAS_ADDRESS << SPE_PC))
		return give_up(p);
	if (!ended && has)
		return SPE_CUT;
	advance(p, p->bytes.size - cursor_left(&c));
	p->unknown_packets += unknown;
	return ended ? SPE_WHOLE : SPE_NOTHING;
}

void spe_record_write(struct text *out, const struct spe_record *r)
{
	for (unsigned int i = 0; i < NR_SPE_ADDRESSES; i++)
		if (r->has & SPE_HAS_ADDRESS << i)
			spe_packet_write(out, SPE_ADDRESS, i, r->addresses[i]);
	for (unsigned int i = 0; i < ARRAY_SIZE(r->contexts); i++)
		if (r->has & SPE_HAS_CONTEXT << i)
			spe_packet_write(out, SPE_CONTEXT, i, r->contexts[i]);
	if (r->has & SPE_HAS_OPERATION)
		spe_packet_write(out, SPE_OPERATION, r->class, r->subclass);
	if (r->has & SPE_HAS_EVENTS)
		spe_packet_write(out, SPE_EVENTS, 0, r->events);
	for (unsigned int i = 0; i < NR_SPE_COUNTERS; i++)
		if (r->has & SPE_HAS_COUNTER << i)
			spe_packet_write(out, SPE_COUNTER, i, r->counters[i]);
	if (r->has & SPE_HAS_SOURCE)
		spe_packet_write(out, SPE_SOURCE, 0, r->source);
	spe_packet_write(out, r->has & SPE_HAS_TIMESTAMP ? SPE_TIMESTAMP : SPE_END, 0,
			 r->timestamp);
}
