// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/encoder.h"

#include "data/codec.h"

/* Atom packets of format 6. */
enum {
	TAKEN_RUN = 0xc0, /* and four less than its length */
	TAKEN_RUN_THEN_NOT = 0xe0, /* and three less */
	LONGEST_RUN = 23,
};

enum { CONTINUES = 0x80 }; /* in a byte of a field of variable length */

static void put(struct etm_encoder *e, u64 byte)
{
	text_putc(&e->out, (char)byte);
}

static void write_some_atoms(struct etm_encoder *e)
{
	/* The lowest headers of formats 1 to 3. */
	static const u8 plain[] = { 0, 0xf6, 0xd8, 0xf8 };
	unsigned int count = MIN((unsigned int)__builtin_ctz(~e->atoms), LONGEST_RUN);

	if (count >= 3 && count < e->nr_atoms && !(e->atoms >> count & 1)) {
		put(e, TAKEN_RUN_THEN_NOT + count++ - 3);
	} else if (count >= 4) {
		put(e, TAKEN_RUN + count - 4);
	} else {
		count = MIN(e->nr_atoms, 3);
		put(e, plain[count] + bit_field(e->atoms, 0, count));
	}
	e->atoms >>= count;
	e->nr_atoms -= count;
}

void etm_flush(struct etm_encoder *e)
{
	while (e->nr_atoms)
		write_some_atoms(e);
}

static void start_packet(struct etm_encoder *e, u64 header)
{
	etm_flush(e);
	put(e, header);
}

void etm_atom(struct etm_encoder *e, bool taken)
{
	e->atoms |= (u32)taken << e->nr_atoms++;
	if (e->nr_atoms > LONGEST_RUN)
		write_some_atoms(e);
}

/* An A-sync, and a trace info packet, which clears the history of addresses. */
void etm_synchronise(struct etm_encoder *e)
{
	etm_flush(e);
	text_fill(&e->out, 0, A_SYNC_ZEROS);
	put(e, A_SYNC_END);
	put(e, HEADER_TRACE_INFO);
	/* It has only its first section, and that says that nothing more is traced. */
	put(e, 1);
	put(e, 0);
	memset(e->addresses, 0, sizeof(e->addresses));
	e->nr_returns = 0;
}

void etm_trace_on(struct etm_encoder *e)
{
	start_packet(e, HEADER_TRACE_ON);
	e->nr_returns = 0;
}

static void remember(struct etm_encoder *e, u64 address)
{
	memmove(e->addresses + 1, e->addresses, sizeof(e->addresses) - sizeof(address));
	e->addresses[0] = address;
}

static void put_long_address(struct etm_encoder *e, u8 header, u64 address)
{
	start_packet(e, header);
	put(e, bit_field(address, 2, 7));
	put(e, bit_field(address, 9, 7));
	put_number(&e->out, false, address >> 16, 6);
}

static void put_address(struct etm_encoder *e, u64 address)
{
	u64 changed = address ^ e->addresses[0];
	size_t match = 0;

	while (match < ARRAY_SIZE(e->addresses) && e->addresses[match] != address)
		match++;
	if (match < ARRAY_SIZE(e->addresses)) {
		start_packet(e, HEADER_ADDRESS_MATCH + match);
	} else if (changed >> 17) {
		put_long_address(e, HEADER_ADDRESS_64, address);
	} else {
		start_packet(e, HEADER_ADDRESS_SHORT);
		put(e, bit_field(address, 2, 7) | (changed >> 9 ? CONTINUES : 0));
		if (changed >> 9)
			put(e, address >> 9);
	}
	remember(e, address);
}

void etm_context_address(struct etm_encoder *e, const struct etm_context *c, u64 address)
{
	enum { AARCH64 = 0x10, NOT_SECURE = 0x20 };

	put_long_address(e, HEADER_CONTEXT_ADDRESS_64, address);
	remember(e, address);
	put(e, c->level | AARCH64 | NOT_SECURE | (unsigned int)c->has_vmid << 6 |
		       (unsigned int)c->has_context_id << 7);
	if (c->has_vmid)
		put_number(&e->out, false, c->vmid, 4);
	if (c->has_context_id)
		put_number(&e->out, false, c->context_id, 4);
}

void etm_timestamp(struct etm_encoder *e, u64 counter)
{
	start_packet(e, HEADER_TIMESTAMP);
	for (int group = 0; group < 8; group++, counter >>= 7)
		put(e, counter | CONTINUES);
	put(e, counter);
}

void etm_link(struct etm_encoder *e, u64 return_address)
{
	if (e->nr_returns == ARRAY_SIZE(e->returns))
		memmove(e->returns, e->returns + 1, --e->nr_returns * sizeof(return_address));
	e->returns[e->nr_returns++] = return_address;
}

void etm_target(struct etm_encoder *e, u64 address, bool is_return)
{
	if (e->uses_return_stack && is_return && e->nr_returns &&
	    e->returns[e->nr_returns - 1] == address)
		e->nr_returns--;
	else
		put_address(e, address);
}

void etm_exception(struct etm_encoder *e, unsigned int type, u64 return_address)
{
	start_packet(e, HEADER_EXCEPTION);
	put(e, type << 1 | 1);
	put_address(e, return_address);
}

void etm_overflow(struct etm_encoder *e)
{
	start_packet(e, HEADER_EXTENSION);
	put(e, EXTENSION_OVERFLOW);
}
