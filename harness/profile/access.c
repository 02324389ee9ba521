// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/access.h"

enum {
	OP_SHIFT = 0,
	LEVEL_SHIFT = 5,
	SNOOP_SHIFT = 19,
	LOCK_SHIFT = 24,
	TLB_SHIFT = 26,
	LEVEL_NUMBER_SHIFT = 33,
	REMOTE_SHIFT = 37,
	MORE_SNOOP_SHIFT = 38,
	BLOCK_SHIFT = 40,
	HOPS_SHIFT = 43,

	LEVEL_NUMBER_WIDTH = 4,
	HOPS_WIDTH = 3,
	LEVEL_RESULT_BITS = 3, /* not available, hit and miss */
	ABORT_CODE_SHIFT = 32,
};

/* The lowest bit of each field says that it is not available, which is no term. */
static const char *const operations[] = { NULL, "load", "store", "prefetch", "execute" };
static const char *const levels[] = {
	NULL,
	"hit",
	"miss",
	"l1",
	"fill-buffer",
	"l2",
	"l3",
	"ram",
	"remote+ram+one-hop",
	"remote+ram+two-hops",
	"remote+cache+one-hop",
	"remote+cache+two-hops",
	"io",
	"uncached",
};
static const char *const snoops[] = { NULL, "none", "hit", "miss", "modified" };
static const char *const more_snoops[] = { "forward", "peer" };
static const char *const tlbs[] = { NULL, "hit", "miss", "l1", "l2", "walker", "fault" };
static const char *const blocks[] = { NULL, "data", "address" };

static const char *const level_numbers[BIT(LEVEL_NUMBER_WIDTH)] = {
	[0x1] = "l1",	       [0x2] = "l2",	      [0x3] = "l3",	     [0x4] = "l4",
	[0x5] = "miss-buffer", [0x6] = "memory-side", [0x8] = "uncached",    [0x9] = "cxl",
	[0xa] = "io",	       [0xb] = "cache",	      [0xc] = "fill-buffer", [0xd] = "ram",
	[0xe] = "persistent",
};
static const char *const hops[BIT(HOPS_WIDTH)] = {
	NULL, "other-core", "other-node", "other-socket", "other-board",
};

static void add_bits(struct terms *terms, u64 bits, const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (bits & BIT(i))
			terms_add(terms, names[i]);
}

/* The level's number, where there is one, takes the place of its older bits. */
static void add_level(struct terms *terms, u64 source)
{
	const char *numbered =
		level_numbers[bit_field(source, LEVEL_NUMBER_SHIFT, LEVEL_NUMBER_WIDTH)];

	add_bits(terms, source >> LEVEL_SHIFT, levels,
		 numbered ? LEVEL_RESULT_BITS : ARRAY_SIZE(levels));
	if (!numbered)
		return;
	terms_add(terms, numbered);
	terms_add(terms, hops[bit_field(source, HOPS_SHIFT, HOPS_WIDTH)]);
	if (source & BIT(REMOTE_SHIFT))
		terms_add(terms, "remote");
}

const char *access_terms(u64 source, enum access_part part, struct arena *arena)
{
	struct terms terms = { .arena = arena };

	switch (part) {
	case ACCESS_OPERATION:
		add_bits(&terms, source >> OP_SHIFT, operations, ARRAY_SIZE(operations));
		break;
	case ACCESS_LEVEL:
		add_level(&terms, source);
		break;
	case ACCESS_SNOOP:
		add_bits(&terms, source >> SNOOP_SHIFT, snoops, ARRAY_SIZE(snoops));
		add_bits(&terms, source >> MORE_SNOOP_SHIFT, more_snoops, ARRAY_SIZE(more_snoops));
		break;
	case ACCESS_TLB:
		add_bits(&terms, source >> TLB_SHIFT, tlbs, ARRAY_SIZE(tlbs));
		break;
	case ACCESS_LOCK:
		if (!(source & BIT(LOCK_SHIFT)))
			terms_add(&terms, source & BIT(LOCK_SHIFT + 1) ? "yes" : "no");
		break;
	default:
		add_bits(&terms, source >> BLOCK_SHIFT, blocks, ARRAY_SIZE(blocks));
	}
	return terms_finish(&terms);
}

const char *transaction_terms(u64 transaction, struct arena *arena)
{
	static const char *const flags[] = {
		"elision", "transaction", "synchronous",    "asynchronous",
		"retry",   "conflict",	  "write-capacity", "read-capacity",
	};
	struct terms terms = { .arena = arena };

	add_bits(&terms, transaction, flags, ARRAY_SIZE(flags));
	if (transaction >> ABORT_CODE_SHIFT)
		terms_add(&terms, format(arena, ":%" PRIx64, transaction >> ABORT_CODE_SHIFT));
	return terms_finish(&terms);
}
