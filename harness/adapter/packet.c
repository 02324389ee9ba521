// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/packet.h"

#include "base/lines.h"
#include "harness/adapter/form.h"

/* The SPE packets that hold one value. */
static const char *const spe_values[] = {
	"PC {pc:x} el{level:d} ns={nonsecure:d}",
	"TGT {target:x} el{level:d} ns={nonsecure:d}",
	"VA {va:x}",
	"PA {pa:x} ns={nonsecure:d} ch={checked:d} pat={tag:x}",
	"LAT {total:d} TOT",
	"LAT {issue:d} ISSUE",
	"LAT {translation:d} XLAT",
	"CONTEXT {context:x} el{level:d}",
	"DATA-SOURCE {source:d}",
	"TS {timestamp:d}",
};

/* The bits of an events packet, from the Arm architecture's description of it. */
static const struct named_number spe_events[] = {
	{ "EXCEPTION-GEN", 0 },	    { "RETIRED", 1 },	      { "L1D-ACCESS", 2 },
	{ "L1D-REFILL", 3 },	    { "TLB-ACCESS", 4 },      { "TLB-REFILL", 5 },
	{ "NOT-TAKEN", 6 },	    { "MISPRED", 7 },	      { "LLC-ACCESS", 8 },
	{ "LLC-REFILL", 9 },	    { "REMOTE-ACCESS", 10 },  { "ALIGNMENT", 11 },
	{ "SVE-PARTIAL-PRED", 17 }, { "SVE-EMPTY-PRED", 18 }, { NULL },
};

/* The words of an operation packet. One that only repeats what the others say is not here. */
static const struct operation_word {
	const char *word, *name, *value;
} operation_words[] = {
	{ "OTHER", "class", "other" },	   { "SVE-OTHER", "class", "vector" },
	{ "LD", "class", "load" },	   { "ST", "class", "store" },
	{ "B", "class", "branch" },	   { "GP-REG", "data", "general" },
	{ "SIMD-FP", "data", "simd" },	   { "UNSPEC-REG", "data", "unspecified" },
	{ "NV-SYSREG", "data", "system" }, { "MTE-TAG", "data", "tag" },
	{ "MEMCPY", "data", "copy" },	   { "MEMSET", "data", "set" },
	{ "COND", "conditional", "1" },	   { "COND-SELECT", "conditional", "1" },
	{ "IND", "indirect", "1" },	   { "AT", "atomic", "1" },
	{ "EXCL", "exclusive", "1" },	   { "AR", "ordered", "1" },
	{ "FP", "floating", "1" },	   { "PRED", "predicated", "1" },
	{ "SG", "gather", "1" },
};

static void read_spe_events(struct facts *facts, struct fact_item *packet, char *words)
{
	u64 events = 0, bit;

	for (const char *word; (word = next_word(&words));)
		if (number_named(spe_events, word, &bit))
			events |= BIT(bit);
	item_add(facts, packet, hex_fact("events", events));
}

static void read_spe_operation(struct facts *facts, struct fact_item *packet, char *words)
{
	for (const char *word; (word = next_word(&words));) {
		if (same_string(word, "EVLEN") && *words)
			item_add(facts, packet, written_fact("vector_bits", next_word(&words)));
		for (size_t i = 0; i < ARRAY_SIZE(operation_words); i++)
			if (same_string(operation_words[i].word, word))
				item_add(facts, packet,
					 written_fact(operation_words[i].name,
						      operation_words[i].value));
	}
}

static bool is_hex_byte(const char *text)
{
	return hex_digit_value(text[0]) >= 0 && hex_digit_value(text[1]) >= 0 && text[2] == ' ';
}

/* "52 01 00 EV EXCEPTION-GEN". Padding and the end of a record say nothing. */
static void read_spe_packet(struct facts *facts, const char *line, const char *rest)
{
	struct fact_item *packet;
	struct text bytes = { 0 };
	char *words;

	for (; is_hex_byte(rest); rest += strlen("52 "))
		text_add(&bytes, rest, 2);
	words = must(arena_strdup(&facts->arena, rest));
	if (same_string(words, "PAD") || same_string(words, "END")) {
		text_free(&bytes);
		return;
	}
	packet = facts_add(facts, strstr(words, "Bad packet") ? KIND_BAD_PACKET : KIND_SPE_PACKET);
	packet->line = line;
	item_add(facts, packet, text_fact("bytes", keep_text(&facts->arena, &bytes)));
	for (size_t i = 0; i < ARRAY_SIZE(spe_values); i++)
		if (form_read(spe_values[i], words, facts, packet))
			return;
	if (starts_with(words, "EV "))
		read_spe_events(facts, packet, words);
	else
		read_spe_operation(facts, packet, words);
}

/* The names are OpenCSD's. Other packets have only their place and their trace id. */
static const char *const etm_packets[] = {
	"I_ASYNC {type=sync}{_:s}",
	"I_TRACE_INFO {type=info}{_:s}",
	"I_TRACE_ON {type=on}{_:s}",
	("I_ADDR_CTXT_L_64IS0 {type=address}{_:s} Addr={address:x}; Ctxt: AArch{bits:d},"
	 "EL{level:d}, <NS{nonsecure=1}><S>; <CID={context:x};> <VMID={vmid:x};>{_:s}"),
};

static void read_etm_packet(struct facts *facts, struct fact_item *start)
{
	const char *text = item_fact(start, "text", 0)->text;
	bool is_bad = starts_with(text, "I_RESERVED") || starts_with(text, "I_BAD");
	struct fact_item *packet = facts_add(facts, NULL);

	*packet = *start;
	packet->kind = is_bad ? KIND_BAD_PACKET : KIND_ETM_PACKET;
	item_remove(packet, "text");
	for (size_t i = 0; i < ARRAY_SIZE(etm_packets); i++)
		if (form_read(etm_packets[i], text, facts, packet))
			return;
}

void packet_read_line(struct facts *facts, const char *line)
{
	struct fact_item start = { .line = line };

	if (form_read(". {_:x}: {rest:s}", line, facts, &start))
		read_spe_packet(facts, line, start.facts[0].text);
	else if (form_read("Idx:{offset:d}; ID:{trace_id:x}; {text:s}", line, facts, &start))
		read_etm_packet(facts, &start);
}

void trace_info_read_line(struct facts *facts, const char *line)
{
	static const char *const unit_lines[] = {
		"TRCCONFIGR {TRCCONFIGR:x}", "TRCIDR0 {TRCIDR0:x}", "TRCIDR1 {TRCIDR1:x}",
		"TRCIDR2 {TRCIDR2:x}",	     "TRCIDR8 {TRCIDR8:x}", "TS_SOURCE {time_source:x}",
	};
	struct fact_item *last = facts->items.at[facts->items.count - 1];
	struct fact_item first = { .line = line };

	if (form_read("Header version {version:x}", line, facts, &first))
		first.kind = KIND_ETM_TRACE;
	else if (form_read("CPU {cpu:d}", line, facts, &first))
		first.kind = KIND_ETM_UNIT;
	if (first.kind)
		*facts_add(facts, NULL) = first;
	else if (same_string(last->kind, KIND_ETM_TRACE))
		form_read("PMU type/num cpus {type_and_count:x}", line, facts, last);
	else if (same_string(last->kind, KIND_ETM_UNIT))
		for (size_t i = 0; i < ARRAY_SIZE(unit_lines); i++)
			form_read(unit_lines[i], line, facts, last);
}

bool is_packet_kind(const char *kind)
{
	return word_index(KIND_SPE_PACKET " " KIND_ETM_PACKET " " KIND_ETM_TRACE " " KIND_ETM_UNIT,
			  " ", kind) >= 0;
}
