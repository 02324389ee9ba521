// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/value_text.h"

#include <time.h>

static void print_fraction(struct text *out, u64 nanoseconds, int decimals)
{
	u64 fraction = nanoseconds % NSEC_PER_SEC;

	text_putc(out, '.');
	text_digits(out, decimals == 9 ? fraction : fraction / 1000, decimals);
}

void print_seconds(struct text *out, u64 nanoseconds, int width, int decimals)
{
	text_unsigned(out, nanoseconds / NSEC_PER_SEC, width);
	print_fraction(out, nanoseconds, decimals);
}

void print_date(struct text *out, u64 nanoseconds, int decimals)
{
	time_t seconds = (time_t)(nanoseconds / NSEC_PER_SEC);
	char date[64] = "";
	struct tm parts;

	if (localtime_r(&seconds, &parts))
		strftime(date, sizeof(date), "%F %T", &parts);
	text_puts(out, date);
	print_fraction(out, nanoseconds, decimals);
}

void print_size(struct text *out, u64 bytes)
{
	const char *unit = "BKMG";

	for (; bytes >= 2048 && unit[1]; unit++)
		bytes /= 1024;
	text_unsigned(out, bytes, 0);
	text_putc(out, *unit);
}

void print_page_size(struct text *out, u64 bytes)
{
	if (bytes)
		print_size(out, bytes);
	else
		text_puts(out, "N/A");
}

static bool bit_is_set(const struct numbers *words, unsigned int width, u64 bit)
{
	return bit / width < words->count && words->at[bit / width] >> bit % width & 1;
}

void print_bit_ranges(struct text *out, const struct numbers *words, unsigned int width)
{
	const char *separator = "";

	for (u64 bit = 0; bit < words->count * width; bit++) {
		u64 first = bit;

		if (!bit_is_set(words, width, bit))
			continue;
		while (bit_is_set(words, width, bit + 1))
			bit++;
		text_printf(out, "%s%" PRIu64, separator, first);
		if (bit > first)
			text_printf(out, "-%" PRIu64, bit);
		separator = ",";
	}
}

#define NAME_OF(names, index) ((index) < ARRAY_SIZE(names) ? (names)[index] : NULL)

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

enum { NOT_AVAILABLE = 1, HIT = 2, MISS = 4, LEVEL_NUMBER_NOT_AVAILABLE = 15 };

void print_level(struct text *out, u64 source)
{
	static const char *const by_bit[] = {
		[3] = "L1",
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
	u64 bits = bit_field(source, 5, 14), number = bit_field(source, 33, 4);
	const char *distance = NAME_OF(hops, bit_field(source, 43, 3));

	if (number && number != LEVEL_NUMBER_NOT_AVAILABLE) {
		text_printf(out, "%s%s%s%s", source & BIT(37) ? "Remote " : "",
			    distance ? distance : "", distance ? " " : "", by_number[number]);
	} else if (!print_alternatives(out, bits, by_bit, ARRAY_SIZE(by_bit))) {
		text_puts(out, "N/A");
		return;
	}
	text_printf(out, " %s", bits & HIT ? "hit" : bits & MISS ? "miss" : "");
}

void print_snoop(struct text *out, u64 source)
{
	static const char *const snoops[] = { "N/A", "None", "Hit", "Miss", "HitM", "Fwd", "Peer" };
	u64 snoop = bit_field(source, 19, 5) | bit_field(source, 38, 2) << 5;

	if (!print_alternatives(out, snoop, snoops, ARRAY_SIZE(snoops)))
		text_puts(out, "N/A");
}

void print_tlb(struct text *out, u64 source)
{
	static const char *const tlbs[] = { "N/A", [3] = "L1", "L2", "Walker", "Fault" };
	u64 tlb = bit_field(source, 26, 7);

	if (!print_alternatives(out, tlb, tlbs, ARRAY_SIZE(tlbs)))
		text_puts(out, "N/A");
	text_printf(out, "%s%s", tlb & HIT ? " hit" : "", tlb & MISS ? " miss" : "");
}

void print_lock(struct text *out, u64 source)
{
	u64 lock = bit_field(source, SOURCE_LOCK_SHIFT, SOURCE_LOCK_WIDTH);

	if (lock & NOT_AVAILABLE)
		text_puts(out, "N/A");
	else
		text_puts(out, lock ? "Yes" : "No");
}

void print_block(struct text *out, u64 source)
{
	enum { BLOCKED_BY_DATA = 2, BLOCKED_BY_ADDRESS = 4 };
	u64 block = bit_field(source, SOURCE_BLOCK_SHIFT, SOURCE_BLOCK_WIDTH);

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

	text_printf(out, "|OP %s|LVL ", operations[__builtin_ctzll(source | BIT(5))]);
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

const char *branch_outcome_name(const struct branch *branch)
{
	bool not_taken = branch_flag(branch, BRANCH_NOT_TAKEN);

	if (branch_flag(branch, BRANCH_PREDICTED))
		return not_taken ? "PN" : "P";
	if (branch_flag(branch, BRANCH_MISPRED))
		return not_taken ? "MN" : "M";
	return not_taken ? "N" : "-";
}

const char *branch_type_name(const struct branch *branch)
{
	static const char *const types[] = { "",	 "COND", "UNCOND",  "IND",    "CALL",
					     "IND_CALL", "RET",	 "SYSCALL", "SYSRET", "COND_CALL",
					     "COND_RET", "ERET", "IRQ",	    "SERROR", "NO_TX" };
	static const char *const extended[] = {
		"FAULT_ALGN", "FAULT_DATA", "FAULT_INST", "ARCH_1",
		"ARCH_2",     "ARCH_3",	    "ARCH_4",	  "ARCH_5"
	};
	const char *name = NAME_OF(types, branch_flag(branch, BRANCH_TYPE));

	if (!name)
		name = NAME_OF(extended, branch_flag(branch, BRANCH_NEW_TYPE));
	return name ? name : "";
}

const char *branch_speculation_name(const struct branch *branch)
{
	static const char *const names[] = { "", "SPEC_WRONG_PATH", "NON_SPEC_CORRECT_PATH",
					     "SPEC_CORRECT_PATH" };

	return names[branch_flag(branch, BRANCH_SPEC)];
}
