// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/record.h"

/* The record's bit for this packet, or 0 if it has no place. */
static unsigned int store(struct spe_record *r, const struct spe_packet *p)
{
	switch (p->kind) {
	case SPE_ADDRESS:
		if (p->index >= NR_SPE_ADDRESSES)
			return 0;
		r->addresses[p->index] = p->payload;
		return SPE_HAS_ADDRESS << p->index;
	case SPE_COUNTER:
		if (p->index >= NR_SPE_COUNTERS)
			return 0;
		r->counters[p->index] = (u16)p->payload;
		return SPE_HAS_COUNTER << p->index;
	case SPE_CONTEXT:
		if (p->index >= ARRAY_SIZE(r->contexts))
			return 0;
		r->contexts[p->index] = (u32)p->payload;
		return SPE_HAS_CONTEXT << p->index;
	case SPE_OPERATION:
		if (p->index >= NR_SPE_CLASSES)
			return 0;
		r->class = (u8)p->index;
		r->subclass = (u8)p->payload;
		return SPE_HAS_OPERATION;
	case SPE_EVENTS:
		r->events = p->payload;
		return SPE_HAS_EVENTS;
	case SPE_SOURCE:
		r->source = p->payload;
		return SPE_HAS_SOURCE;
	case SPE_TIMESTAMP:
		r->timestamp = p->payload;
		return SPE_HAS_TIMESTAMP;
	default:
		return 0;
	}
}

static void advance(struct spe_parser *p, size_t size)
{
	p->bytes = (struct bytes){ p->bytes.data + size, p->bytes.size - size };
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

static enum spe_outcome give_up(struct spe_parser *p, size_t size)
{
	advance(p, size);
	p->lost = true;
	return SPE_DAMAGED;
}

__attribute__((flatten)) enum spe_outcome spe_record_read(struct spe_parser *p,
							  struct spe_record *r)
{
	size_t used = 0, unknown = 0;
	unsigned int has = 0;
	struct bytes bytes;

	*r = (struct spe_record){ 0 };
	find_start(p);
	for (bytes = p->bytes; used < bytes.size;) {
		struct spe_packet packet = spe_packet_read(
			(struct bytes){ bytes.data + used, bytes.size - used }, p->offset + used);
		unsigned int bit;

		if (!packet.size)
			return SPE_CUT;
		bit = store(r, &packet);
		/* The next record may begin anywhere inside one that was cut short. */
		if (packet.kind == SPE_BAD || has & bit)
			return give_up(p, 1);
		r->has = (u16)(has |= bit);
		used += packet.size;
		unknown += !bit && packet.kind != SPE_PAD && packet.kind != SPE_END;
		if (packet.kind != SPE_END && packet.kind != SPE_TIMESTAMP)
			continue;
		if (!(has & SPE_HAS_ADDRESS << SPE_PC))
			return give_up(p, 1);
		advance(p, used);
		p->unknown_packets += unknown;
		return SPE_WHOLE;
	}
	if (has)
		return SPE_CUT;
	advance(p, used);
	p->unknown_packets += unknown;
	return SPE_NOTHING;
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
