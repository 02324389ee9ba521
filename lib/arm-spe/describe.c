// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/describe.h"

void spe_describe_events(struct text *out, u64 events)
{
	static const char *const names[64] = {
		"EXCEPTION-GEN", "RETIRED",	     "L1D-ACCESS",
		"L1D-REFILL",	 "TLB-ACCESS",	     "TLB-REFILL",
		"NOT-TAKEN",	 "MISPRED",	     "LLC-ACCESS",
		"LLC-REFILL",	 "REMOTE-ACCESS",    "ALIGNMENT",
		[16] = "TXN",	 "SVE-PARTIAL-PRED", "SVE-EMPTY-PRED",
		"L2D-ACCESS",	 "L2D-MISS",	     "HITM",
		"LFB",		 "SNOOPED",	     "STREAMING-SVE",
		"SMCU"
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
	{ SPE_OTHER, 0x89, 0x08, "SVE-OTHER EVLEN #" },
	{ SPE_OTHER, 0x89, 0x88, "SME-OTHER ETS #" },
	{ SPE_OTHER, 0x0b, 0x0a, "FP" },
	{ SPE_OTHER, 0x8d, 0x0c, "PRED" },
	{ SPE_OTHER, 0x09, 0x00, "OTHER INSN-OTHER" },
	{ SPE_OTHER, 0x01, 0x01, "OTHER COND-SELECT" },
	{ SPE_MEMORY, 0x01, 0x00, "LD" },
	{ SPE_MEMORY, 0x01, 0x01, "ST" },
	{ SPE_MEMORY, 0xe6, 0x06, "AT" },
	{ SPE_MEMORY, 0xea, 0x0a, "EXCL" },
	{ SPE_MEMORY, 0xf2, 0x12, "AR" },
	{ SPE_MEMORY, 0xfe, 0x00, "GP-REG" },
	{ SPE_MEMORY, 0xfe, 0x04, "SIMD-FP" },
	{ SPE_MEMORY, 0xfe, 0x10, "UNSPEC-REG" },
	{ SPE_MEMORY, 0xfe, 0x14, "MTE-TAG" },
	{ SPE_MEMORY, 0xfe, 0x20, "MEMCPY" },
	{ SPE_MEMORY, 0xff, 0x25, "MEMSET" },
	{ SPE_MEMORY, 0xfe, 0x30, "NV-SYSREG" },
	{ SPE_MEMORY, 0xfa, 0x40, "GCS" },
	{ SPE_MEMORY, 0x0a, 0x08, "EVLEN #" },
	{ SPE_MEMORY, 0x0e, 0x0c, "PRED" },
	{ SPE_MEMORY, 0x8a, 0x88, "SG" },
	{ SPE_BRANCH, 0x00, 0x00, "B" },
	{ SPE_BRANCH, 0x01, 0x01, "COND" },
	{ SPE_BRANCH, 0x02, 0x02, "IND" },
	{ SPE_BRANCH, 0x04, 0x04, "GCS" },
	{ SPE_BRANCH, 0x18, 0x08, "CR-BL" },
	{ SPE_BRANCH, 0x18, 0x10, "CR-RET" },
	{ SPE_BRANCH, 0x18, 0x18, "CR-NON-BL-RET" },
};

void spe_describe_operation(struct text *out, unsigned int class, u8 subclass)
{
	bool is_tile = class == SPE_OTHER && subclass & 0x80;
	unsigned int length =
		is_tile ? 128U << (bit_field(subclass, 4, 3) << 1 | bit_field(subclass, 2, 1)) :
			  32U << bit_field(subclass, 4, 3);

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (words[i].class != class || (subclass & words[i].mask) != words[i].value)
			continue;
		text_printf(out, " %.*s", (int)strcspn(words[i].word, "#"), words[i].word);
		if (strchr(words[i].word, '#'))
			text_unsigned(out, length, 0);
	}
}

static void describe_address(struct text *out, unsigned int index, u64 payload)
{
	static const char *const names[] = { "PC", "TGT", "VA", "PA", "PBT" };
	unsigned int top = (unsigned int)(payload >> 56);

	if (index >= NR_SPE_ADDRESSES) {
		text_printf(out, " ADDR 0x%" PRIx64 " (%u)", payload, index);
		return;
	}
	text_printf(out, " %s 0x%" PRIx64, names[index],
		    index == SPE_VIRTUAL ? payload : bit_field(payload, 0, 56));
	if (index == SPE_PHYSICAL)
		text_printf(out, " ns=%u ch=%u pat=%x", top >> 7, top >> 6 & 1, top & 15);
	else if (index != SPE_VIRTUAL)
		text_printf(out, " el%u ns=%u", top >> 5 & 3, top >> 7);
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
			(struct bytes){ bytes.data + at, bytes.size - at }, offset + at);

		size = MAX(packet.size, 1);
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
