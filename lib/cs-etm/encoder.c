// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/encoder.h"

#include "data/codec.h"

/* Atom packets. In formats 1 to 3, so many atoms are the lowest bits of the header. */
enum { ONE_ATOM = 0xf6, TWO_ATOMS = 0xd8, THREE_ATOMS = 0xf8, MOST_PLAIN_ATOMS = 3 };
/* In format 6, the header counts the taken atoms from the fewest that it can have. */
enum { TAKEN_RUN = 0xc0, SHORTEST_RUN = 4, LONGEST_RUN = 23 };
enum { TAKEN_RUN_THEN_NOT = 0xe0, SHORTEST_RUN_THEN_NOT = 3 };

/*
 * The lowest bit of an A64 address that each of its first bytes holds. From the third they are
 * whole.
 */
enum { IN_FIRST_BYTE = 2, IN_SECOND_BYTE = 9, IN_THIRD_BYTE = 16, WHOLE_BYTES = 6 };

static void put(struct etm_encoder *e, u64 byte)
{
	text_putc(&e->out, (char)byte);
}

static void write_some_atoms(struct etm_encoder *e)
{
	static const u8 plain[] = { [1] = ONE_ATOM, [2] = TWO_ATOMS, [3] = THREE_ATOMS };
	unsigned int count = MIN((unsigned int)__builtin_ctz(~e->atoms), LONGEST_RUN);

	if (count >= SHORTEST_RUN_THEN_NOT && count < e->nr_atoms && !(e->atoms >> count & 1)) {
		put(e, TAKEN_RUN_THEN_NOT + count++ - SHORTEST_RUN_THEN_NOT);
	} else if (count >= SHORTEST_RUN) {
		put(e, TAKEN_RUN + count - SHORTEST_RUN);
	} else {
		count = MIN(e->nr_atoms, MOST_PLAIN_ATOMS);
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
	put(e, bit_field(address, IN_FIRST_BYTE, BITS_IN_GROUP));
	put(e, bit_field(address, IN_SECOND_BYTE, BITS_IN_GROUP));
	put_number(&e->out, false, address >> IN_THIRD_BYTE, WHOLE_BYTES);
}

static void put_address(struct etm_encoder *e, u64 address)
{
	u64 changed = address ^ e->addresses[0];
	size_t match = 0;

	while (match < ARRAY_SIZE(e->addresses) && e->addresses[match] != address)
		match++;
	if (match < ARRAY_SIZE(e->addresses)) {
		start_packet(e, HEADER_ADDRESS_MATCH + match);
	} else if (changed >> LONGEST_SHORT_ADDRESS) {
		put_long_address(e, HEADER_ADDRESS_64, address);
	} else {
		start_packet(e, HEADER_ADDRESS_SHORT);
		put(e, bit_field(address, IN_FIRST_BYTE, BITS_IN_GROUP) |
			       (changed >> IN_SECOND_BYTE ? CONTINUES : 0));
		if (changed >> IN_SECOND_BYTE)
			put(e, address >> IN_SECOND_BYTE);
	}
	remember(e, address);
}

void etm_context_address(struct etm_encoder *e, const struct etm_context *c, u64 address)
{
	u64 info = c->level | CONTEXT_IS_AARCH64 | CONTEXT_NOT_SECURE;

	if (c->has_vmid)
		info |= CONTEXT_HAS_VMID;
	if (c->has_context_id)
		info |= CONTEXT_HAS_ID;

	put_long_address(e, HEADER_CONTEXT_ADDRESS_64, address);
	remember(e, address);
	put(e, info);
	if (c->has_vmid)
		put_number(&e->out, false, c->vmid, sizeof(u32));
	if (c->has_context_id)
		put_number(&e->out, false, c->context_id, sizeof(u32));
}

void etm_timestamp(struct etm_encoder *e, u64 counter)
{
	start_packet(e, HEADER_TIMESTAMP);
	for (int group = 1; group < LONGEST_TIMESTAMP; group++, counter >>= BITS_IN_GROUP)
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
	put(e, type << 1 | EXCEPTION_PLAIN_ADDRESS);
	put_address(e, return_address);
}

void etm_overflow(struct etm_encoder *e)
{
	start_packet(e, HEADER_EXTENSION);
	put(e, EXTENSION_OVERFLOW);
}
