// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/packet.h"

#include "base/cursor.h"
#include "cs-etm/exception.h"

enum { N, E };

/* A row for one header, with its atoms from the oldest. */
#define ATOMS(header, n, bits) [(header)-HEADER_ATOMS] = { .taken = (bits), .count = (n) }
#define ATOMS_4(header, a, b, c, d) ATOMS(header, 4, (a) | (b) << 1 | (c) << 2 | (d) << 3)
#define ATOMS_5(header, a, b, c, d, e) \
	ATOMS(header, 5, (a) | (b) << 1 | (c) << 2 | (d) << 3 | (e) << 4)
/* Format 6: three more than @k are taken, and then comes an E or an N. */
#define RUN(k) \
	ATOMS(0xc0 + (k), (k) + 4, (16U << (k)) - 1), ATOMS(0xe0 + (k), (k) + 4, (8U << (k)) - 1)
#define SEVEN_RUNS(k) \
	RUN(k), RUN((k) + 1), RUN((k) + 2), RUN((k) + 3), RUN((k) + 4), RUN((k) + 5), RUN((k) + 6)

/* clang-format off */
const struct atoms etm_atom_packets[] = {
	/* In formats 1 to 3, the atoms are the header's lowest bits. */
	ATOMS(0xf6, 1, 0), ATOMS(0xf7, 1, 1),
	ATOMS(0xd8, 2, 0), ATOMS(0xd9, 2, 1), ATOMS(0xda, 2, 2), ATOMS(0xdb, 2, 3),
	ATOMS(0xf8, 3, 0), ATOMS(0xf9, 3, 1), ATOMS(0xfa, 3, 2), ATOMS(0xfb, 3, 3),
	ATOMS(0xfc, 3, 4), ATOMS(0xfd, 3, 5), ATOMS(0xfe, 3, 6), ATOMS(0xff, 3, 7),
	ATOMS_4(0xdc, N, E, E, E),
	ATOMS_4(0xdd, N, N, N, N),
	ATOMS_4(0xde, N, E, N, E),
	ATOMS_4(0xdf, E, N, E, N),
	ATOMS_5(0xf5, N, E, E, E, E),
	ATOMS_5(0xd5, N, N, N, N, N),
	ATOMS_5(0xd6, N, E, N, E, N),
	ATOMS_5(0xd7, E, N, E, N, E),
	SEVEN_RUNS(0), SEVEN_RUNS(7), SEVEN_RUNS(14),
};
/* clang-format on */

/* The history is only read from here; etm_packet_read() updates it once a packet is whole. */
struct reading {
	struct cursor c;
	struct etm_packet *packet;
	const struct etm_config *config;
	const struct packet_history *history;
	bool is_bad;
};

static u64 with_low_bits(u64 old, u64 new, unsigned int bits)
{
	return bits < 64 ? (old >> bits << bits) | new : new;
}

static u64 read_bytes(struct reading *r, unsigned int count)
{
	u64 value = 0;

	for (unsigned int i = 0; i < count; i++)
		value |= (u64)cursor_u8(&r->c) << 8 * i;
	return value;
}

static u32 read_groups(struct reading *r, unsigned int most)
{
	u64 value = 0;

	for (unsigned int i = 0; i < most; i++) {
		u8 byte = cursor_u8(&r->c);

		value |= (u64)(byte & ~CONTINUES) << BITS_IN_GROUP * i;
		if (!(byte & CONTINUES))
			return (u32)value;
	}
	r->is_bad = true;
	return 0;
}

static void read_count(struct reading *r)
{
	r->packet->count = read_groups(r, LONGEST_COUNT);
	r->packet->has_count = true;
}

static enum etm_packet_kind read_extension(struct reading *r)
{
	switch (cursor_u8(&r->c)) {
	case EXTENSION_A_SYNC:
		return PACKET_A_SYNC;
	case EXTENSION_DISCARD:
		return PACKET_DISCARD;
	case EXTENSION_OVERFLOW:
		return PACKET_OVERFLOW;
	default:
		return PACKET_BAD;
	}
}

static enum etm_packet_kind read_trace_info(struct reading *r)
{
	enum { HAS_INFO = 1 << 0, HAS_KEY = 1 << 1, HAS_DEPTH = 1 << 2, HAS_THRESHOLD = 1 << 3 };
	u32 sections = read_groups(r, LONGEST_COUNT);

	if (sections & HAS_INFO)
		r->packet->value = read_groups(r, LONGEST_COUNT);
	/* The key is for data trace. */
	if (sections & HAS_KEY)
		read_groups(r, LONGEST_COUNT);
	if (sections & HAS_DEPTH)
		read_count(r);
	if (sections & HAS_THRESHOLD)
		r->packet->cycles = read_groups(r, LONGEST_COUNT);
	return PACKET_TRACE_INFO;
}

/* The last of nine bytes has no need to say that it is, and so holds eight bits. */
static enum etm_packet_kind read_timestamp(struct reading *r)
{
	struct etm_packet *p = r->packet;
	u8 byte = CONTINUES;
	u64 low = 0;

	for (unsigned int i = 1; i < LONGEST_TIMESTAMP && byte & CONTINUES; i++) {
		byte = cursor_u8(&r->c);
		low |= (u64)(byte & ~CONTINUES) << p->sent_bits;
		p->sent_bits += BITS_IN_GROUP;
	}
	if (byte & CONTINUES) {
		low |= (u64)cursor_u8(&r->c) << p->sent_bits;
		p->sent_bits = 64;
	}
	p->value = with_low_bits(r->history->timestamp, low, p->sent_bits);
	p->has_cycles = p->header == HEADER_TIMESTAMP_AND_CYCLES;
	if (p->has_cycles)
		p->cycles = read_groups(r, LONGEST_CYCLES);
	return PACKET_TIMESTAMP;
}

static enum etm_packet_kind read_exception(struct reading *r)
{
	/* The number is in bits 5:1 of the first byte, and goes on in bits 4:0 of the next. */
	enum { NUMBER_BITS = 5 };
	struct etm_packet *p = r->packet;
	u8 info = cursor_u8(&r->c);

	p->value = bit_field(info, 1, NUMBER_BITS);
	if (info & CONTINUES)
		p->value |= bit_field(cursor_u8(&r->c), 0, NUMBER_BITS) << NUMBER_BITS;
	p->address_is_target = (info & EXCEPTION_ADDRESS_FORM) == EXCEPTION_TARGET_ADDRESS;
	if (!p->address_is_target && (info & EXCEPTION_ADDRESS_FORM) != EXCEPTION_PLAIN_ADDRESS)
		return PACKET_BAD;
	if (!r->config->is_ete ||
	    (p->value != ETM_RESET_EXCEPTION && p->value != ETE_TRANSACTION_FAILURE))
		return PACKET_EXCEPTION;
	/* In ETE, these two end with a byte that stands for an unknown address, and counts as 0. */
	cursor_u8(&r->c);
	p->has_address = true;
	return p->value == ETM_RESET_EXCEPTION ? PACKET_RESET : PACKET_TRANSACTION_FAILURE;
}

/* Format 2 counts its commits from 1, or with bit 0 of the header down from the deepest. */
static u32 commits_of_format_2(struct reading *r, u32 field)
{
	enum { LARGEST_FIELD = 15 };
	u32 short_of_most = LARGEST_FIELD - field;

	if (!(r->packet->header & 1))
		return field + 1;
	r->is_bad |= short_of_most > r->config->most_speculative;
	return r->config->most_speculative - short_of_most;
}

static enum etm_packet_kind read_cycles(struct reading *r)
{
	struct etm_packet *p = r->packet;
	bool commits = r->config->cycle_counts_commit;

	p->has_cycles = true;
	if (p->header >= HEADER_CYCLES_3) {
		p->cycles = (u32)bit_field(p->header, 0, 2);
		if (commits)
			p->count = (u32)bit_field(p->header, 2, 2) + 1;
	} else if (p->header >= HEADER_CYCLES_1) {
		if (commits)
			read_count(r);
		/* Bit 0 says that the number of cycles is not known. */
		p->has_cycles = !(p->header & 1);
		if (p->has_cycles)
			p->cycles = read_groups(r, LONGEST_CYCLES);
	} else {
		u8 payload = cursor_u8(&r->c);

		p->cycles = (u32)bit_field(payload, 0, 4);
		if (commits)
			p->count = commits_of_format_2(r, payload >> 4);
	}
	if (p->has_cycles)
		p->cycles += r->history->cycle_threshold;
	return PACKET_CYCLES;
}

static enum etm_packet_kind read_cancel(struct reading *r)
{
	/* By bits 1:0 of the header: none, E, EE and N. */
	static const struct atoms leading_atoms[] = {
		{ .count = 0 },
		{ .taken = 1, .count = 1 },
		{ .taken = 3, .count = 2 },
		{ .taken = 0, .count = 1 },
	};
	struct etm_packet *p = r->packet;

	p->mispredicts = p->header != HEADER_CANCEL_1;
	if (p->header >= HEADER_CANCEL_3) {
		p->atoms = leading_atoms[p->header & 1];
		p->count = (u32)bit_field(p->header, 1, 2) + 2;
	} else if (p->header >= HEADER_MISPREDICT) {
		p->atoms = leading_atoms[p->header & 3];
		p->count = p->header >= HEADER_CANCEL_2;
	} else {
		read_count(r);
	}
	return PACKET_CANCEL;
}

static void read_context(struct reading *r)
{
	struct etm_context *context = &r->packet->context;
	u8 info = cursor_u8(&r->c);

	r->packet->has_context = true;
	*context = (struct etm_context){
		.level = (unsigned int)bit_field(info, 0, 2),
		.is_aarch32 = !(info & CONTEXT_IS_AARCH64),
		.is_secure = !(info & CONTEXT_NOT_SECURE),
		.is_root_or_realm = info & CONTEXT_NSE,
		.has_context_id = info & CONTEXT_HAS_ID,
		.has_vmid = info & CONTEXT_HAS_VMID,
	};
	if (context->has_vmid)
		context->vmid = (u32)read_bytes(r, r->config->vmid_size);
	if (context->has_context_id)
		context->context_id = (u32)read_bytes(r, r->config->context_id_size);
}

static void set_address(struct reading *r, u64 low, unsigned int bits, bool is_thumb)
{
	r->packet->has_address = true;
	r->packet->sent_bits = (u8)bits;
	r->packet->address.value = with_low_bits(r->history->addresses[0].value, low, bits);
	r->packet->address.is_thumb = is_thumb;
}

/* In this and the next two, @first is the lowest header of the form. */
static void read_match(struct reading *r, enum etm_header first)
{
	r->packet->has_address = true;
	r->packet->address = r->history->addresses[r->packet->header - first];
}

/* The bits that alignment leaves 0 are not sent: one for T32 code, and else two. */
static void read_short(struct reading *r, enum etm_header first)
{
	bool is_thumb = r->packet->header != first;
	unsigned int bits = is_thumb ? 1 : 2;
	u8 byte = cursor_u8(&r->c);
	u64 low = (u64)(byte & ~CONTINUES) << bits;

	bits += BITS_IN_GROUP;
	if (byte & CONTINUES) {
		low |= (u64)cursor_u8(&r->c) << bits;
		bits += 8;
	}
	set_address(r, low, bits, is_thumb);
}

/* The first two bytes hold bits 15:0, and the rest are whole. */
static void read_long(struct reading *r, enum etm_header first, unsigned int bits)
{
	bool is_thumb = r->packet->header != first;
	u64 raw = cursor_number(&r->c, bits / 8), low = raw >> 16 << 16;

	if (is_thumb)
		low |= bit_field(raw, 0, 7) << 1 | bit_field(raw, 8, 8) << 8;
	else
		low |= bit_field(raw, 0, 7) << 2 | bit_field(raw, 8, 7) << 9;
	set_address(r, low, bits, is_thumb);
}

static enum etm_packet_kind read_q(struct reading *r)
{
	switch (r->packet->header) {
	case HEADER_Q_MATCH ... HEADER_Q_MATCH + ADDRESS_HISTORY - 1:
		read_match(r, HEADER_Q_MATCH);
		break;
	case HEADER_Q_SHORT ... HEADER_Q_SHORT + 1:
		read_short(r, HEADER_Q_SHORT);
		break;
	case HEADER_Q_32 ... HEADER_Q_32 + 1:
		read_long(r, HEADER_Q_32, 32);
		break;
	case HEADER_Q_COUNT:
		break;
	case HEADER_Q_ALONE:
		return PACKET_Q;
	default:
		return PACKET_BAD;
	}
	read_count(r);
	return PACKET_Q;
}

static enum etm_packet_kind read_packet_of_ete(struct reading *r)
{
	switch (r->packet->header) {
	case HEADER_INSTRUMENTATION:
		r->packet->context.level = (unsigned int)bit_field(cursor_u8(&r->c), 0, 2);
		r->packet->value = cursor_u64(&r->c);
		return PACKET_INSTRUMENTATION;
	case HEADER_TRANSACTION_START:
		return PACKET_TRANSACTION_START;
	case HEADER_TRANSACTION_COMMIT:
		return PACKET_TRANSACTION_COMMIT;
	case HEADER_SOURCE_MATCH ... HEADER_SOURCE_MATCH + ADDRESS_HISTORY - 1:
		read_match(r, HEADER_SOURCE_MATCH);
		return PACKET_SOURCE_ADDRESS;
	case HEADER_SOURCE_SHORT ... HEADER_SOURCE_SHORT + 1:
		read_short(r, HEADER_SOURCE_SHORT);
		return PACKET_SOURCE_ADDRESS;
	case HEADER_SOURCE_32 ... HEADER_SOURCE_32 + 1:
		read_long(r, HEADER_SOURCE_32, 32);
		return PACKET_SOURCE_ADDRESS;
	case HEADER_SOURCE_64 ... HEADER_SOURCE_64 + 1:
		read_long(r, HEADER_SOURCE_64, 64);
		return PACKET_SOURCE_ADDRESS;
	default:
		return PACKET_BAD;
	}
}

static enum etm_packet_kind read_payload(struct reading *r)
{
	switch (r->packet->header) {
	case HEADER_EXTENSION:
		return read_extension(r);
	case HEADER_TRACE_INFO:
		return read_trace_info(r);
	case HEADER_TIMESTAMP:
	case HEADER_TIMESTAMP_AND_CYCLES:
		return read_timestamp(r);
	case HEADER_TRACE_ON:
		return PACKET_TRACE_ON;
	case HEADER_EXCEPTION:
		return read_exception(r);
	case HEADER_EXCEPTION_RETURN:
		return r->config->is_ete ? PACKET_BAD : PACKET_EXCEPTION_RETURN;
	case HEADER_CYCLES_2 ... HEADER_DATA_MARKER - 1:
		return read_cycles(r);
	case HEADER_COMMIT:
		read_count(r);
		return PACKET_COMMIT;
	case HEADER_CANCEL_1 ... HEADER_CONDITIONAL - 1:
		return read_cancel(r);
	case HEADER_IGNORE:
		return PACKET_IGNORE;
	case HEADER_EVENT ... HEADER_SAME_CONTEXT - 1:
		return PACKET_EVENT;
	case HEADER_SAME_CONTEXT:
		return PACKET_CONTEXT;
	case HEADER_CONTEXT:
		read_context(r);
		return PACKET_CONTEXT;
	case HEADER_CONTEXT_ADDRESS_32 ... HEADER_CONTEXT_ADDRESS_32 + 1:
		read_long(r, HEADER_CONTEXT_ADDRESS_32, 32);
		read_context(r);
		return PACKET_ADDRESS;
	case HEADER_CONTEXT_ADDRESS_64 ... HEADER_CONTEXT_ADDRESS_64 + 1:
		read_long(r, HEADER_CONTEXT_ADDRESS_64, 64);
		read_context(r);
		return PACKET_ADDRESS;
	case HEADER_TIMESTAMP_MARKER:
		return PACKET_TIMESTAMP_MARKER;
	case HEADER_ADDRESS_MATCH ... HEADER_ADDRESS_MATCH + ADDRESS_HISTORY - 1:
		read_match(r, HEADER_ADDRESS_MATCH);
		return PACKET_ADDRESS;
	case HEADER_ADDRESS_SHORT ... HEADER_ADDRESS_SHORT + 1:
		read_short(r, HEADER_ADDRESS_SHORT);
		return PACKET_ADDRESS;
	case HEADER_ADDRESS_32 ... HEADER_ADDRESS_32 + 1:
		read_long(r, HEADER_ADDRESS_32, 32);
		return PACKET_ADDRESS;
	case HEADER_ADDRESS_64 ... HEADER_ADDRESS_64 + 1:
		read_long(r, HEADER_ADDRESS_64, 64);
		return PACKET_ADDRESS;
	case HEADER_Q_MATCH ... HEADER_Q_ALONE:
		return r->config->has_q_elements ? read_q(r) : PACKET_BAD;
	case HEADER_ATOMS ... UINT8_MAX:
		r->packet->atoms = etm_atom_packets[r->packet->header - HEADER_ATOMS];
		return PACKET_ATOMS;
	default:
		return r->config->is_ete ? read_packet_of_ete(r) : PACKET_BAD;
	}
}

static void remember(struct packet_history *history, struct etm_packet *packet)
{
	if (packet->has_context)
		history->is_aarch32 = packet->context.is_aarch32;
	if (packet->has_address) {
		/* AArch32 code has no upper half, whatever that of the last address was. */
		if (history->is_aarch32 && packet->sent_bits == 32)
			packet->address.value = (u32)packet->address.value;
		for (size_t i = ADDRESS_HISTORY - 1; i; i--)
			history->addresses[i] = history->addresses[i - 1];
		history->addresses[0] = packet->address;
	} else if (packet->kind == PACKET_TIMESTAMP) {
		history->timestamp = packet->value;
	} else if (packet->kind == PACKET_TRACE_INFO) {
		*history = (struct packet_history){ .cycle_threshold = packet->cycles };
	}
}

/* Flattened, so that the cursor stays in registers. */
__attribute__((flatten)) size_t etm_packet_read(struct etm_packet *packet, struct bytes bytes,
						const struct etm_config *config,
						struct packet_history *history)
{
	struct reading r = {
		.c = cursor_over(bytes, (struct byte_format){ .big_endian = false }),
		.packet = packet,
		.config = config,
		.history = history,
	};

	*packet = (struct etm_packet){ .header = cursor_u8(&r.c) };
	packet->kind = read_payload(&r);
	if (r.c.overrun)
		return 0;
	if (r.is_bad)
		*packet = (struct etm_packet){ .kind = PACKET_BAD, .header = packet->header };
	remember(history, packet);
	return bytes.size - cursor_left(&r.c);
}
