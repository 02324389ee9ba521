// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/source_text.h"

/* The names of the set bits, with " or " between them. Returns whether there were any. */
static bool print_alternatives(struct text *out, u64 bits, const char *const *names, size_t count)
{
	bool any = false;

	for (size_t i = 0; i < count; i++) {
		if (bits & BIT(i) && names[i]) {
			text_printf(out, "%s%s", any ? " or " : "", names[i]);
			any = true;
		}
	}
	return any;
}

/* The lowest bits of the level, and of the TLB. */
enum { NOT_AVAILABLE = 1, HIT = 2, MISS = 4 };
enum { FIRST_PLACE = 3 }; /* the number of the next bit */
enum { LEVEL_NUMBER_NOT_AVAILABLE = 15 };

static const char *outcome_of(u64 level)
{
	if (level & HIT)
		return "hit";
	return level & MISS ? "miss" : "";
}

void print_level(struct text *out, u64 source)
{
	static const char *const by_bit[] = {
		[FIRST_PLACE] = "L1",
		"LFB/MAB",
		"L2",
		"L3",
		"Local RAM",
		"Remote RAM (1 hop)",
		"Remote RAM (2 hops)",
		"Remote Cache (1 hop)",
		"Remote Cache (2 hops)",
		"I/O",
		"Uncached",
	};
	static const char *const by_number[] = {
		[1] = "L1",	     "L2",	"L3",	    "L4",   "L2 MHB",
		"Memory-side Cache", "L0",	"Uncached", "CXL",  "I/O",
		"Any cache",	     "LFB/MAB", "RAM",	    "PMEM",
	};
	static const char *const hops[] = {
		[1] = "core, same node", "node, same socket", "socket, same board", "board"
	};
	u64 bits = SOURCE_FIELD(source, SOURCE_LEVEL), distance = SOURCE_FIELD(source, SOURCE_HOPS);
	u64 number = SOURCE_FIELD(source, SOURCE_LEVEL_NUMBER);

	if (number && number != LEVEL_NUMBER_NOT_AVAILABLE) {
		if (SOURCE_FIELD(source, SOURCE_REMOTE))
			text_puts(out, "Remote ");
		if (distance && distance < ARRAY_SIZE(hops))
			text_printf(out, "%s ", hops[distance]);
		text_puts(out, by_number[number]);
	} else if (!print_alternatives(out, bits, by_bit, ARRAY_SIZE(by_bit))) {
		text_puts(out, "N/A");
		return;
	}
	text_printf(out, " %s", outcome_of(bits));
}

void print_snoop(struct text *out, u64 source)
{
	static const char *const snoops[] = { "N/A", "None", "Hit", "Miss", "HitM", "Fwd", "Peer" };
	u64 snoop = SOURCE_FIELD(source, SOURCE_SNOOP) | SOURCE_FIELD(source, SOURCE_SNOOPX)
								 << SOURCE_SNOOP_WIDTH;

	if (!print_alternatives(out, snoop, snoops, ARRAY_SIZE(snoops)))
		text_puts(out, "N/A");
}

void print_tlb(struct text *out, u64 source)
{
	static const char *const tlbs[] = { "N/A", [FIRST_PLACE] = "L1", "L2", "Walker", "Fault" };
	u64 tlb = SOURCE_FIELD(source, SOURCE_TLB);

	if (!print_alternatives(out, tlb, tlbs, ARRAY_SIZE(tlbs)))
		text_puts(out, "N/A");
	text_printf(out, "%s%s", tlb & HIT ? " hit" : "", tlb & MISS ? " miss" : "");
}

void print_lock(struct text *out, u64 source)
{
	u64 lock = SOURCE_FIELD(source, SOURCE_LOCK);

	if (lock & NOT_AVAILABLE)
		text_puts(out, "N/A");
	else
		text_puts(out, lock ? "Yes" : "No");
}

void print_block(struct text *out, u64 source)
{
	enum { BLOCKED_BY_DATA = 2, BLOCKED_BY_ADDRESS = 4 };
	u64 block = SOURCE_FIELD(source, SOURCE_BLOCK);

	if (!block || block & NOT_AVAILABLE) {
		text_puts(out, " N/A");
		return;
	}
	if (block & BLOCKED_BY_DATA)
		text_puts(out, " Data");
	if (block & BLOCKED_BY_ADDRESS)
		text_puts(out, " Addr");
}

void print_data_source(struct text *out, u64 source)
{
	static const char *const operations[] = { "N/A", "LOAD", "STORE", "PFETCH", "EXEC", "No" };
	/* The lowest bit that is set counts, and "No" stands for none. */
	int operation = __builtin_ctzll(source | BIT(SOURCE_OPERATION_WIDTH));

	text_printf(out, "|OP %s|LVL ", operations[operation]);
	print_level(out, source);
	text_puts(out, "|SNP ");
	print_snoop(out, source);
	text_puts(out, "|TLB ");
	print_tlb(out, source);
	text_puts(out, "|LCK ");
	print_lock(out, source);
	text_puts(out, "|BLK ");
	print_block(out, source);
}
