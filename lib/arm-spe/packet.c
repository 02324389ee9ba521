// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/packet.h"

#include "data/codec.h"

/* In a header, bits 5:4 are the logarithm of the payload's size. */
enum {
	HEADER_END = 0x01,
	HEADER_EXTENDED = 0x20,
	HEADER_EVENTS = 0x42,
	HEADER_SOURCE = 0x43,
	HEADER_OPERATION = 0x48,
	HEADER_CONTEXT = 0x64,
	HEADER_TIMESTAMP = 0x71,
	HEADER_COUNTER = 0x98,
	HEADER_ADDRESS = 0xb0,
	SIZE_BITS = 0x30,
};

static enum spe_kind kind_of(u8 header, unsigned int *index)
{
	*index = header & (header & 0x80 ? 7 : 3);
	if ((header & ~7) == HEADER_ADDRESS)
		return SPE_ADDRESS;
	if ((header & ~7) == HEADER_COUNTER)
		return SPE_COUNTER;
	if ((header & ~3) == HEADER_OPERATION)
		return SPE_OPERATION;
	if ((header & ~3) == HEADER_CONTEXT)
		return SPE_CONTEXT;
	*index = 0;
	if (header == HEADER_TIMESTAMP)
		return SPE_TIMESTAMP;
	if ((header & ~SIZE_BITS) == HEADER_EVENTS)
		return SPE_EVENTS;
	return (header & ~SIZE_BITS) == HEADER_SOURCE ? SPE_SOURCE : SPE_UNKNOWN;
}

struct spe_packet spe_packet_read(struct bytes bytes, u64 offset)
{
	struct cursor c = cursor_over(bytes, (struct byte_format){ false, 8 });
	u8 first = cursor_u8(&c), header = first;
	bool extended = (first & 0xf0) == HEADER_EXTENDED;
	struct spe_packet packet = { SPE_BAD, .size = 1 };

	if (extended)
		header = cursor_u8(&c);
	if (extended && !header && !c.overrun) {
		u64 alignment = BIT((first & 0xf) + 1);

		packet.kind = SPE_PAD;
		packet.size = (size_t)MIN(2 + -(offset + 2) % alignment, bytes.size);
		return packet;
	}
	if (header < 0x40 && !c.overrun) {
		if (!extended)
			packet.kind = !header		       ? SPE_PAD :
				      header == HEADER_END     ? SPE_END :
				      header < HEADER_EXTENDED ? SPE_UNKNOWN :
								 SPE_BAD;
		return packet;
	}
	packet.kind = kind_of(header, &packet.index);
	packet.payload = cursor_number(&c, 1U << (header >> 4 & 3));
	packet.size = c.overrun ? 0 : bytes.size - cursor_left(&c);
	if (extended && (first & 0xc || (packet.kind != SPE_ADDRESS && packet.kind != SPE_COUNTER)))
		packet.kind = SPE_UNKNOWN;
	if (extended)
		packet.index |= (first & 3U) << 3;
	return packet;
}

void spe_packet_write(struct text *out, enum spe_kind kind, unsigned int index, u64 payload)
{
	static const u8 headers[] = {
		[SPE_END] = HEADER_END,		[SPE_TIMESTAMP] = HEADER_TIMESTAMP,
		[SPE_EVENTS] = HEADER_EVENTS,	[SPE_SOURCE] = HEADER_SOURCE,
		[SPE_CONTEXT] = HEADER_CONTEXT, [SPE_OPERATION] = HEADER_OPERATION,
		[SPE_ADDRESS] = HEADER_ADDRESS, [SPE_COUNTER] = HEADER_COUNTER
	};
	unsigned int header = headers[kind] | (index & 7);

	if (kind == SPE_EVENTS || kind == SPE_SOURCE)
		header |= (unsigned int)((payload > UINT8_MAX) + (payload > UINT16_MAX) +
					 (payload > UINT32_MAX))
			  << 4;
	if (index > 7)
		text_putc(out, (char)(HEADER_EXTENDED | index >> 3));
	text_putc(out, (char)header);
	if (kind != SPE_END)
		put_number(out, false, payload, 1U << (header >> 4 & 3));
}
