/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * One sampled operation: the packets up to an END or a timestamp.
 *
 * A member means something only if @has has its bit. A parser is ready once it has its bytes and
 * their offset. Damage is no failure: the parser drops that record, and finds the next by its pc.
 */
#ifndef PERFPROOF_ARM_SPE_RECORD_H
#define PERFPROOF_ARM_SPE_RECORD_H

#include "arm-spe/packet.h"

/* Which packets a record had. The first bits go by index. */
enum {
	SPE_HAS_ADDRESS = 1 << 0,
	SPE_HAS_COUNTER = 1 << NR_SPE_ADDRESSES,
	SPE_HAS_CONTEXT = SPE_HAS_COUNTER << NR_SPE_COUNTERS,
	SPE_HAS_OPERATION = SPE_HAS_CONTEXT << 2,
	SPE_HAS_EVENTS = SPE_HAS_OPERATION << 1,
	SPE_HAS_SOURCE = SPE_HAS_OPERATION << 2,
	SPE_HAS_TIMESTAMP = SPE_HAS_OPERATION << 3,
};

struct spe_record {
	u64 addresses[NR_SPE_ADDRESSES]; /* as in the packets, with what their top bytes say */
	u64 events, source, timestamp;
	u32 contexts[2]; /* CONTEXTIDR_EL1 and _EL2 */
	u16 counters[NR_SPE_COUNTERS];
	u16 has;
	u8 class, subclass;
};

enum spe_outcome {
	SPE_WHOLE,
	SPE_NOTHING, /* only padding */
	SPE_CUT, /* the bytes end inside it */
	SPE_DAMAGED, /* a bad packet, one twice, or no pc: what was read up to there is dropped */
};

struct spe_parser {
	struct bytes bytes;
	u64 offset; /* of @bytes, in their AUX area */
	u64 start; /* of the last record, likewise */
	u64 unknown_packets;
	bool lost; /* after damage: only a pc, with which records begin, is believed */
};

/* Moves past the record, unless it is cut. */
enum spe_outcome spe_record_read(struct spe_parser *parser, struct spe_record *record);
void spe_record_write(struct text *out, const struct spe_record *record);

static inline unsigned int spe_exception_level(u64 payload)
{
	return (unsigned int)bit_field(payload, SPE_LEVEL_SHIFT, 2);
}

static inline bool spe_is_not_secure(u64 payload)
{
	return payload >> SPE_NOT_SECURE_SHIFT;
}

/* Of a physical address, with memory tagging: whether the access was checked, and the tag. */
static inline bool spe_tag_is_checked(u64 payload)
{
	return payload & BIT(SPE_TAG_CHECKED_SHIFT);
}

static inline unsigned int spe_physical_tag(u64 payload)
{
	return (unsigned int)bit_field(payload, SPE_TAG_SHIFT, 4);
}

/* The address without its top byte, which is then filled as the kernel's half needs it. */
static inline u64 spe_address(const struct spe_record *record, unsigned int index)
{
	u64 address = bit_field(record->addresses[index], 0, SPE_ADDRESS_BITS);

	return index == SPE_PHYSICAL ? address : (u64)sign_extend(address, SPE_ADDRESS_BITS);
}

#endif
