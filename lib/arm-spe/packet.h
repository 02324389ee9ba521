/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The packets of Arm's Statistical Profiling Extension. Payloads are always little-endian. */
#ifndef PERFPROOF_ARM_SPE_PACKET_H
#define PERFPROOF_ARM_SPE_PACKET_H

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
	SPE_L2_ACCESS = 19,
	SPE_L2_MISS,
};

enum { SPE_LONGEST_PACKET = 10 };

struct spe_packet {
	enum spe_kind kind;
	unsigned int index;
	u64 payload;
	size_t size; /* 0 if the bytes end inside it */
};

/* The packet at the start of @bytes, which are not empty and lie at @offset in their AUX area. */
struct spe_packet spe_packet_read(struct bytes bytes, u64 offset);
/* Any kind from SPE_END to SPE_COUNTER, in its shortest form. */
void spe_packet_write(struct text *out, enum spe_kind kind, unsigned int index, u64 payload);

#endif
