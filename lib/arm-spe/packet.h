/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The packets of Arm's Statistical Profiling Extension. Payloads are always little-endian.
 *
 * A header tells its payload's size, so a packet of an unknown kind can be passed over. Reading
 * never fails and never looks beyond the bytes given: the kind and the size tell what was wrong.
 */
#ifndef PERFPROOF_ARM_SPE_PACKET_H
#define PERFPROOF_ARM_SPE_PACKET_H

#include "base/cursor.h"
#include "base/text.h"

enum spe_kind {
	SPE_PAD,
	SPE_END,
	SPE_TIMESTAMP,
	SPE_EVENTS,
	SPE_SOURCE,
	SPE_CONTEXT,
	SPE_OPERATION,
	SPE_ADDRESS,
	SPE_COUNTER,
	SPE_UNKNOWN, /* its header gives its length, and nothing more is known */
	SPE_BAD, /* no packet begins with this byte */
};

/* The indexes of addresses, counters and operations. */
enum { SPE_PC, SPE_TARGET, SPE_VIRTUAL, SPE_PHYSICAL, SPE_PREVIOUS_TARGET, NR_SPE_ADDRESSES };
enum { SPE_TOTAL, SPE_ISSUE, SPE_TRANSLATION, NR_SPE_COUNTERS };
enum { SPE_OTHER, SPE_MEMORY, SPE_BRANCH, NR_SPE_CLASSES };

enum spe_event {
	SPE_EXCEPTION,
	SPE_RETIRED,
	SPE_L1_ACCESS,
	SPE_L1_MISS,
	SPE_TLB_ACCESS,
	SPE_TLB_MISS,
	SPE_NOT_TAKEN,
	SPE_MISPREDICTED,
	SPE_LLC_ACCESS,
	SPE_LLC_MISS,
	SPE_REMOTE,
	SPE_MISALIGNED,
	SPE_TRANSACTIONAL = 16,
	SPE_PARTIAL_PREDICATE,
	SPE_EMPTY_PREDICATE,
	SPE_L2_ACCESS,
	SPE_L2_MISS,
	SPE_MODIFIED,
	SPE_RECENTLY_FETCHED,
	SPE_SNOOPED,
	SPE_STREAMING_SVE,
	SPE_SMCU,
};

/* Bits of the subclass of a memory operation, and of a branch. */
enum { SPE_IS_STORE = 1 << 0 };
enum { SPE_IS_CONDITIONAL = 1 << 0, SPE_IS_INDIRECT = 1 << 1 };

/* The top byte of an address packet, by the lowest bit of each field. */
enum {
	SPE_ADDRESS_BITS = 56,
	SPE_TAG_SHIFT = 56, /* of data: eight bits if it is virtual, and four if physical */
	SPE_LEVEL_SHIFT = 61, /* of code */
	SPE_TAG_CHECKED_SHIFT = 62, /* of a physical address */
	SPE_NOT_SECURE_SHIFT = 63, /* of all but a virtual one */
};

enum { SPE_LONGEST_PACKET = 10 };

struct spe_packet {
	enum spe_kind kind;
	unsigned int index;
	u64 payload;
	size_t size; /* 0 if the bytes end inside it */
};

/* In a header, bits 5:4 are the logarithm of the payload's size. */
enum {
	SPE_HEADER_PAD = 0x00,
	SPE_HEADER_END = 0x01,
	SPE_HEADER_EXTENDED = 0x20,
	SPE_HEADER_WITH_PAYLOAD = 0x40, /* and all above */
	SPE_HEADER_EVENTS = 0x42,
	SPE_HEADER_SOURCE = 0x43,
	SPE_HEADER_OPERATION = 0x48,
	SPE_HEADER_CONTEXT = 0x64,
	SPE_HEADER_TIMESTAMP = 0x71,
	SPE_HEADER_COUNTER = 0x98,
	SPE_HEADER_ADDRESS = 0xb0,
	SPE_SIZE_BITS = 0x30,
	SPE_SIZE_SHIFT = 4,
};

/* The lowest bits of a header are an index: three of an address or a counter, and else two. */
enum { SPE_HAS_LONG_INDEX = 0x80, SPE_LONG_INDEX = 7, SPE_SHORT_INDEX = 3 };
/* The lower half of SPE_HEADER_EXTENDED. Its index goes above the three bits of the next byte. */
enum { SPE_EXTENSION = 0xf, SPE_EXTENSION_RESERVED = 0xc, SPE_EXTENSION_SHIFT = 3 };

static inline unsigned int spe_payload_size(unsigned int header)
{
	return 1U << ((header & SPE_SIZE_BITS) >> SPE_SIZE_SHIFT);
}

static inline enum spe_kind spe_kind_of(u8 header, unsigned int *index)
{
	*index = header & (header & SPE_HAS_LONG_INDEX ? SPE_LONG_INDEX : SPE_SHORT_INDEX);
	if ((header & ~SPE_LONG_INDEX) == SPE_HEADER_ADDRESS)
		return SPE_ADDRESS;
	if ((header & ~SPE_LONG_INDEX) == SPE_HEADER_COUNTER)
		return SPE_COUNTER;
	if ((header & ~SPE_SHORT_INDEX) == SPE_HEADER_OPERATION)
		return SPE_OPERATION;
	if ((header & ~SPE_SHORT_INDEX) == SPE_HEADER_CONTEXT)
		return SPE_CONTEXT;
	*index = 0;
	if (header == SPE_HEADER_TIMESTAMP)
		return SPE_TIMESTAMP;
	if ((header & ~SPE_SIZE_BITS) == SPE_HEADER_EVENTS)
		return SPE_EVENTS;
	return (header & ~SPE_SIZE_BITS) == SPE_HEADER_SOURCE ? SPE_SOURCE : SPE_UNKNOWN;
}

static inline enum spe_kind spe_kind_without_payload(u8 header)
{
	if (header == SPE_HEADER_PAD)
		return SPE_PAD;
	if (header == SPE_HEADER_END)
		return SPE_END;
	return header < SPE_HEADER_EXTENDED ? SPE_UNKNOWN : SPE_BAD;
}

/* The packet at the start of @bytes, which are not empty and lie at @offset in their AUX area. */
static inline struct spe_packet spe_packet_read(struct bytes bytes, u64 offset)
{
	struct cursor c = cursor_over(bytes, (struct byte_format){ .big_endian = false });
	u8 first = cursor_u8(&c), header = first;
	bool extended = (first & ~SPE_EXTENSION) == SPE_HEADER_EXTENDED;
	struct spe_packet packet = { .kind = SPE_BAD, .size = 1 };

	if (extended)
		header = cursor_u8(&c);
	/* An alignment packet: what follows is padding, up to a multiple of a power of two. */
	if (extended && !header && !c.overrun) {
		u64 alignment = BIT((first & SPE_EXTENSION) + 1);

		packet.kind = SPE_PAD;
		packet.size = (size_t)MIN(2 + -(offset + 2) % alignment, bytes.size);
		return packet;
	}
	if (header < SPE_HEADER_WITH_PAYLOAD && !c.overrun) {
		if (!extended)
			packet.kind = spe_kind_without_payload(header);
		return packet;
	}
	packet.kind = spe_kind_of(header, &packet.index);
	packet.payload = cursor_number(&c, spe_payload_size(header));
	packet.size = c.overrun ? 0 : bytes.size - cursor_left(&c);
	if (extended && (first & SPE_EXTENSION_RESERVED ||
			 (packet.kind != SPE_ADDRESS && packet.kind != SPE_COUNTER)))
		packet.kind = SPE_UNKNOWN;
	if (extended)
		packet.index |= (unsigned int)(first & SPE_SHORT_INDEX) << SPE_EXTENSION_SHIFT;
	return packet;
}

/* Any kind from SPE_END to SPE_COUNTER, in its shortest form. */
void spe_packet_write(struct text *out, enum spe_kind kind, unsigned int index, u64 payload);

#endif
