/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The instruction trace packets of ETMv4 (Arm IHI 0064) and of ETE (Arm DDI 0487), one at a time.
 *
 * Addresses and timestamps are sent as changes to earlier ones. A packet that has been read holds
 * them whole, so each packet must be read exactly once, in order, from a Trace Info packet on.
 */
#ifndef PERFPROOF_CS_ETM_PACKET_H
#define PERFPROOF_CS_ETM_PACKET_H

#include "cs-etm/config.h"

/* The first byte of each packet. Where several make one kind, the lowest. */
enum etm_header {
	HEADER_EXTENSION = 0x00,
	HEADER_TRACE_INFO = 0x01,
	HEADER_TIMESTAMP = 0x02,
	HEADER_TIMESTAMP_AND_CYCLES = 0x03,
	HEADER_TRACE_ON = 0x04,
	HEADER_EXCEPTION = 0x06,
	HEADER_EXCEPTION_RETURN = 0x07,
	HEADER_INSTRUMENTATION = 0x09,
	HEADER_TRANSACTION_START = 0x0a,
	HEADER_TRANSACTION_COMMIT = 0x0b,
	HEADER_CYCLES_2 = 0x0c,
	HEADER_CYCLES_1 = 0x0e,
	HEADER_CYCLES_3 = 0x10,
	HEADER_DATA_MARKER = 0x20,
	HEADER_COMMIT = 0x2d,
	HEADER_CANCEL_1 = 0x2e,
	HEADER_MISPREDICT = 0x30,
	HEADER_CANCEL_2 = 0x34,
	HEADER_CANCEL_3 = 0x38,
	HEADER_CONDITIONAL = 0x40,
	HEADER_IGNORE = 0x70,
	HEADER_EVENT = 0x71,
	HEADER_SAME_CONTEXT = 0x80,
	HEADER_CONTEXT = 0x81,
	HEADER_CONTEXT_ADDRESS_32 = 0x82, /* and the next for T32 code; likewise below */
	HEADER_CONTEXT_ADDRESS_64 = 0x85,
	HEADER_TIMESTAMP_MARKER = 0x88,
	HEADER_ADDRESS_MATCH = 0x90, /* and an index into the history */
	HEADER_ADDRESS_SHORT = 0x95,
	HEADER_ADDRESS_32 = 0x9a,
	HEADER_ADDRESS_64 = 0x9d,
	HEADER_Q_MATCH = 0xa0,
	HEADER_Q_SHORT = 0xa5,
	HEADER_Q_32 = 0xaa,
	HEADER_Q_COUNT = 0xac,
	HEADER_Q_ALONE = 0xaf,
	HEADER_SOURCE_MATCH = 0xb0,
	HEADER_SOURCE_SHORT = 0xb4,
	HEADER_SOURCE_32 = 0xb6,
	HEADER_SOURCE_64 = 0xb8,
	HEADER_ATOMS = 0xc0, /* and all above */
};

/* The byte after HEADER_EXTENSION. An A-sync is eleven zeros or more, and then its last byte. */
enum { EXTENSION_A_SYNC = 0x00, EXTENSION_DISCARD = 0x03, EXTENSION_OVERFLOW = 0x05 };
enum { A_SYNC_ZEROS = 11, A_SYNC_END = 0x80 };

/* A field of variable length has seven bits in a byte, and this one if another byte follows. */
enum { CONTINUES = 0x80, BITS_IN_GROUP = 7 };
enum { LONGEST_COUNT = 5, LONGEST_CYCLES = 3, LONGEST_TIMESTAMP = 9 }; /* in bytes */
enum { LONGEST_SHORT_ADDRESS = 17 }; /* in bits */

/* The first byte of a context, above the exception level in bits 1:0. */
enum {
	CONTEXT_NSE = 1 << 3,
	CONTEXT_IS_AARCH64 = 1 << 4,
	CONTEXT_NOT_SECURE = 1 << 5,
	CONTEXT_HAS_VMID = 1 << 6,
	CONTEXT_HAS_ID = 1 << 7,
};
/* The first byte of an exception: bits 6 and 0 say how its address is meant. */
enum {
	EXCEPTION_ADDRESS_FORM = 0x41,
	EXCEPTION_PLAIN_ADDRESS = 0x01,
	EXCEPTION_TARGET_ADDRESS = 0x40,
};

enum etm_packet_kind {
	PACKET_BAD, /* no packet of this unit is like that */
	PACKET_A_SYNC,
	PACKET_TRACE_INFO,
	PACKET_TRACE_ON,
	PACKET_DISCARD,
	PACKET_OVERFLOW,
	PACKET_TIMESTAMP,
	PACKET_TIMESTAMP_MARKER,
	PACKET_CYCLES,
	PACKET_EVENT,
	PACKET_IGNORE,
	PACKET_INSTRUMENTATION,
	PACKET_ATOMS,
	PACKET_COMMIT,
	PACKET_CANCEL, /* also Mispredict, which cancels 0 */
	PACKET_CONTEXT,
	PACKET_ADDRESS,
	PACKET_SOURCE_ADDRESS,
	PACKET_Q,
	PACKET_EXCEPTION, /* its address is in the next address packet */
	PACKET_EXCEPTION_RETURN,
	PACKET_RESET,
	PACKET_TRANSACTION_START,
	PACKET_TRANSACTION_COMMIT,
	PACKET_TRANSACTION_FAILURE,
};

/* Whether each of some P0 instructions branched. The oldest is bit 0. */
struct atoms {
	u32 taken;
	u32 count;
};

struct etm_address {
	u64 value;
	bool is_thumb;
};

struct etm_context {
	unsigned int level; /* of exception */
	bool is_aarch32, is_secure, is_root_or_realm;
	bool has_context_id, has_vmid; /* else they are as they were */
	u32 context_id, vmid;
};

enum { ADDRESS_HISTORY = 3, LONGEST_PACKET = 32 };

/* What a packet does not have is 0. */
struct etm_packet {
	enum etm_packet_kind kind;
	u8 header;
	bool has_address, has_context, has_count, has_cycles;
	bool mispredicts; /* after it has cancelled */
	bool address_is_target; /* an exception came before the first instruction there had run */
	u8 sent_bits; /* how many of the lowest bits of its address or timestamp it holds itself */
	struct atoms atoms; /* of a cancel packet: they come before the cancelling */
	/* Elements to commit or cancel, or speculative at a Trace Info; instructions of a Q. */
	u32 count;
	u32 cycles; /* of a Trace Info, the threshold that later counts leave out */
	/* A timestamp, an exception's number, a Trace Info's INFO, or what TRCIT wrote. */
	u64 value;
	struct etm_address address;
	struct etm_context context; /* of instrumentation, only the level */
};

/* What later packets are read against. A zeroed one is as a Trace Info leaves it. */
struct packet_history {
	struct etm_address addresses[ADDRESS_HISTORY]; /* the newest first */
	u64 timestamp;
	u32 cycle_threshold;
	bool is_aarch32; /* by the last context */
};

/*
 * Reads the packet at the start of @bytes, and gives its size. If the bytes end inside it, that is
 * 0, and the history is as it was; LONGEST_PACKET bytes are always enough. Of an A-sync, only the
 * first two zeros are read.
 */
size_t etm_packet_read(struct etm_packet *packet, struct bytes bytes,
		       const struct etm_config *config, struct packet_history *history);

/* By the header, less HEADER_ATOMS. */
extern const struct atoms etm_atom_packets[];

#endif
