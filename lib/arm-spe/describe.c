// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/describe.h"

#include "arm-spe/record.h"

void spe_describe_events(struct text *out, u64 events)
{
	static const char *const names[64] = {
		[SPE_EXCEPTION] = "EXCEPTION-GEN",
		[SPE_RETIRED] = "RETIRED",
		[SPE_L1_ACCESS] = "L1D-ACCESS",
		[SPE_L1_MISS] = "L1D-REFILL",
		[SPE_TLB_ACCESS] = "TLB-ACCESS",
		[SPE_TLB_MISS] = "TLB-REFILL",
		[SPE_NOT_TAKEN] = "NOT-TAKEN",
		[SPE_MISPREDICTED] = "MISPRED",
		[SPE_LLC_ACCESS] = "LLC-ACCESS",
		[SPE_LLC_MISS] = "LLC-REFILL",
		[SPE_REMOTE] = "REMOTE-ACCESS",
		[SPE_MISALIGNED] = "ALIGNMENT",
		[SPE_TRANSACTIONAL] = "TXN",
		[SPE_PARTIAL_PREDICATE] = "SVE-PARTIAL-PRED",
		[SPE_EMPTY_PREDICATE] = "SVE-EMPTY-PRED",
		[SPE_L2_ACCESS] = "L2D-ACCESS",
		[SPE_L2_MISS] = "L2D-MISS",
		[SPE_MODIFIED] = "HITM",
		[SPE_RECENTLY_FETCHED] = "LFB",
		[SPE_SNOOPED] = "SNOOPED",
		[SPE_STREAMING_SVE] = "STREAMING-SVE",
		[SPE_SMCU] = "SMCU",
	};

	for (; events; events &= events - 1)
		if (names[__builtin_ctzll(events)])
			text_printf(out, " %s", names[__builtin_ctzll(events)]);
}

/* Each word that fits a subclass is printed. "#" is the length of its vectors or tiles. */
static const struct {
	u8 class, mask, value;
	const char *word;
} words[] = {
	{ .class = SPE_OTHER, .mask = 0x89, .value = 0x08, .word = "SVE-OTHER EVLEN #" },
	{ .class = SPE_OTHER, .mask = 0x89, .value = 0x88, .word = "SME-OTHER ETS #" },
	{ .class = SPE_OTHER, .mask = 0x0b, .value = 0x0a, .word = "FP" },
	{ .class = SPE_OTHER, .mask = 0x8d, .value = 0x0c, .word = "PRED" },
	{ .class = SPE_OTHER, .mask = 0x09, .value = 0x00, .word = "OTHER INSN-OTHER" },
	{ .class = SPE_OTHER, .mask = 0x01, .value = 0x01, .word = "OTHER COND-SELECT" },
	{ .class = SPE_MEMORY, .mask = 0x01, .value = 0x00, .word = "LD" },
	{ .class = SPE_MEMORY, .mask = 0x01, .value = 0x01, .word = "ST" },
	{ .class = SPE_MEMORY, .mask = 0xe6, .value = 0x06, .word = "AT" },
	{ .class = SPE_MEMORY, .mask = 0xea, .value = 0x0a, .word = "EXCL" },
	{ .class = SPE_MEMORY, .mask = 0xf2, .value = 0x12, .word = "AR" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x00, .word = "GP-REG" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x04, .word = "SIMD-FP" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x10, .word = "UNSPEC-REG" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x14, .word = "MTE-TAG" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x20, .word = "MEMCPY" },
	{ .class = SPE_MEMORY, .mask = 0xff, .value = 0x25, .word = "MEMSET" },
	{ .class = SPE_MEMORY, .mask = 0xfe, .value = 0x30, .word = "NV-SYSREG" },
	{ .class = SPE_MEMORY, .mask = 0xfa, .value = 0x40, .word = "GCS" },
	{ .class = SPE_MEMORY, .mask = 0x0a, .value = 0x08, .word = "EVLEN #" },
	{ .class = SPE_MEMORY, .mask = 0x0e, .value = 0x0c, .word = "PRED" },
	{ .class = SPE_MEMORY, .mask = 0x8a, .value = 0x88, .word = "SG" },
	{ .class = SPE_BRANCH, .mask = 0x00, .value = 0x00, .word = "B" },
	{ .class = SPE_BRANCH, .mask = 0x01, .value = 0x01, .word = "COND" },
	{ .class = SPE_BRANCH, .mask = 0x02, .value = 0x02, .word = "IND" },
	{ .class = SPE_BRANCH, .mask = 0x04, .value = 0x04, .word = "GCS" },
	{ .class = SPE_BRANCH, .mask = 0x18, .value = 0x08, .word = "CR-BL" },
	{ .class = SPE_BRANCH, .mask = 0x18, .value = 0x10, .word = "CR-RET" },
	{ .class = SPE_BRANCH, .mask = 0x18, .value = 0x18, .word = "CR-NON-BL-RET" },
};

/* In bits. Bits 6:4 of the subclass double the least length; a tile has bit 2 below those. */
static unsigned int vector_length(unsigned int class, u8 subclass)
{
	enum { IS_SME = 0x80, SHORTEST_VECTOR = 32, SMALLEST_TILE = 128 };
	u64 doublings = bit_field(subclass, 4, 3);

	if (class == SPE_OTHER && subclass & IS_SME)
		return (unsigned int)SMALLEST_TILE << (doublings << 1 | bit_field(subclass, 2, 1));
	return (unsigned int)SHORTEST_VECTOR << doublings;
}

void spe_describe_operation(struct text *out, unsigned int class, u8 subclass)
{

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (words[i].class != class || (subclass & words[i].mask) != words[i].value)
			continue;
		text_printf(out, " %.*s", (int)strcspn(words[i].word, "#"), words[i].word);
		if (strchr(words[i].word, '#'))
			text_unsigned(out, vector_length(class, subclass), 0);
	}
}

static void describe_address(struct text *out, unsigned int index, u64 payload)
{
	static const char *const names[] = { "PC", "TGT", "VA", "PA", "PBT" };
	bool not_secure = spe_is_not_secure(payload);

	if (index >= NR_SPE_ADDRESSES) {
		text_printf(out, " ADDR 0x%" PRIx64 " (%u)", payload, index);
		return;
	}
	text_printf(out, " %s 0x%" PRIx64, names[index],
		    index == SPE_VIRTUAL ? payload : bit_field(payload, 0, SPE_ADDRESS_BITS));
	if (index == SPE_PHYSICAL)
		text_printf(out, " ns=%d ch=%d pat=%x", not_secure, spe_tag_is_checked(payload),
			    spe_physical_tag(payload));
	else if (index != SPE_VIRTUAL)
		text_printf(out, " el%u ns=%d", spe_exception_level(payload), not_secure);
}

static void describe(struct text *out, const struct spe_packet *p)
{
	static const char *const counters[] = { "TOT", "ISSUE", "XLAT" };

	switch (p->size ? p->kind : SPE_BAD) {
	case SPE_PAD:
	case SPE_END:
		text_puts(out, p->kind == SPE_PAD ? " PAD" : " END");
		break;
	case SPE_TIMESTAMP:
	case SPE_SOURCE:
		text_printf(out, " %s %" PRIu64, p->kind == SPE_SOURCE ? "DATA-SOURCE" : "TS",
			    p->payload);
		break;
	case SPE_EVENTS:
		text_puts(out, " EV");
		spe_describe_events(out, p->payload);
		break;
	case SPE_CONTEXT:
		text_printf(out, " CONTEXT 0x%" PRIx64 " el%u", p->payload, p->index + 1);
		break;
	case SPE_OPERATION:
		if (p->index >= NR_SPE_CLASSES)
			text_printf(out, " OP-TYPE 0x%" PRIx64 " (%u)", p->payload, p->index);
		spe_describe_operation(out, p->index, (u8)p->payload);
		break;
	case SPE_ADDRESS:
		describe_address(out, p->index, p->payload);
		break;
	case SPE_COUNTER:
		text_printf(out, " LAT %" PRIu64 " %s", p->payload,
			    p->index < NR_SPE_COUNTERS ? counters[p->index] : "");
		break;
	default:
		text_puts(out,
			  p->size && p->kind == SPE_UNKNOWN ? " Unknown packet" : " Bad packet!");
	}
}

void spe_dump(struct text *out, struct bytes bytes, u64 offset)
{
	enum { COLUMNS = 16 };

	text_printf(out, ". ... ARM SPE data: size %#zx bytes\n", bytes.size);
	for (size_t at = 0, size; at < bytes.size; at += size) {
		struct spe_packet packet = spe_packet_read(
			(struct bytes){ .data = bytes.data + at, .size = bytes.size - at },
			offset + at);

		size = MAX(packet.size, 1);
		/* Padding fills a line. */
		while (!bytes.data[at] && size < COLUMNS && at + size < bytes.size &&
		       !bytes.data[at + size])
			size++;
		text_printf(out, ".  %08zx: ", at);
		for (size_t i = 0; i < size; i++)
			text_printf(out, " %02x", bytes.data[at + i]);
		text_fill(out, ' ', 3 * (COLUMNS - (long)size));
		describe(out, &packet);
		text_putc(out, '\n');
	}
}
