// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/packet_text.h"

/* What a packet is called. The first row that fits decides. */
static const struct title {
	enum etm_packet_kind kind;
	u8 mask, value; /* of the header */
	const char *text;
} titles[] = {
#define ALL(packet_kind, title)                               \
	{                                                     \
		.kind = PACKET_##packet_kind, .text = (title) \
	}
#define SOME(packet_kind, header_mask, header, title)                                   \
	{                                                                               \
		.kind = PACKET_##packet_kind, .mask = (header_mask), .value = (header), \
		.text = (title)                                                         \
	}
#define ONE(packet_kind, header, title) SOME(packet_kind, 0xff, header, title)
	ALL(A_SYNC, "ASYNC : Alignment Synchronisation."),
	ALL(TRACE_INFO, "TRACE_INFO : Trace Info."),
	ALL(TRACE_ON, "TRACE_ON : Trace On."),
	ALL(DISCARD, "DISCARD : Discard."),
	ALL(OVERFLOW, "OVERFLOW : Overflow."),
	ALL(TIMESTAMP, "TIMESTAMP : Timestamp."),
	ALL(TIMESTAMP_MARKER, "TS_MARKER : Timestamp Marker"),
	SOME(CYCLES, 0xfe, HEADER_CYCLES_1, "CCNT_F1 : Cycle Count format 1."),
	SOME(CYCLES, 0xfe, HEADER_CYCLES_2, "CCNT_F2 : Cycle Count format 2."),
	ALL(CYCLES, "CCNT_F3 : Cycle Count format 3."),
	ALL(EVENT, "EVENT : Trace Event."),
	ALL(IGNORE, "IGNORE : Ignore."),
	ALL(INSTRUMENTATION, "ITE : Instrumentation"),
	SOME(ATOMS, 0xfe, 0xf6, "ATOM_F1 : Atom format 1."),
	SOME(ATOMS, 0xfc, 0xd8, "ATOM_F2 : Atom format 2."),
	SOME(ATOMS, 0xf8, 0xf8, "ATOM_F3 : Atom format 3."),
	SOME(ATOMS, 0xfc, 0xdc, "ATOM_F4 : Atom format 4."),
	SOME(ATOMS, 0xdf, 0xd5, "ATOM_F5 : Atom format 5."),
	SOME(ATOMS, 0xfe, 0xd6, "ATOM_F5 : Atom format 5."),
	ALL(ATOMS, "ATOM_F6 : Atom format 6."),
	ALL(COMMIT, "COMMIT : Commit"),
	ONE(CANCEL, HEADER_CANCEL_1, "CANCEL_F1 : Cancel Format 1."),
	ONE(CANCEL, HEADER_CANCEL_1 + 1, "CANCEL_F1_MISPRED : Cancel Format 1 + Mispredict."),
	SOME(CANCEL, 0xfc, HEADER_MISPREDICT, "MISPREDICT : Mispredict."),
	SOME(CANCEL, 0xfc, HEADER_CANCEL_2, "CANCEL_F2 : Cancel Format 2."),
	ALL(CANCEL, "CANCEL_F3 : Cancel Format 3."),
	ALL(CONTEXT, "CTXT : Context Packet."),
	ALL(Q, "Q : Q Packet."),
	ALL(EXCEPTION, "EXCEPT : Exception."),
	ALL(EXCEPTION_RETURN, "EXCEPT_RTN : Exception Return."),
	ALL(RESET, "PE_RESET : PE Reset."),
	ALL(TRANSACTION_START, "TRANS_ST : Transaction Start."),
	ALL(TRANSACTION_COMMIT, "TRANS_COMMIT : Transaction Commit."),
	ALL(TRANSACTION_FAILURE, "TRANS_FAIL : Transaction Fail."),
	ALL(BAD, "RESERVED : Reserved Packet Header, or a payload that does not fit it"),
};

static void print_atoms(struct text *out, struct atoms atoms)
{
	for (u32 i = 0; i < atoms.count; i++)
		text_putc(out, atoms.taken >> i & 1 ? 'E' : 'N');
}

static void print_address(struct text *out, const struct etm_packet *p, bool with_sent_bits)
{
	text_printf(out, "; Addr=0x%016" PRIX64, p->address.value);
	if (with_sent_bits)
		text_printf(out, " ~[0x%" PRIX64 "]", bit_field(p->address.value, 0, p->sent_bits));
}

static const char *security_state(const struct etm_context *context)
{
	if (context->is_root_or_realm)
		return context->is_secure ? "Root" : "Realm";
	return context->is_secure ? "S" : "NS";
}

static void print_context(struct text *out, const struct etm_context *context)
{
	text_printf(out, "Ctxt: %sEL%u, %s; ", context->is_aarch32 ? "AArch32, " : "AArch64,",
		    context->level, security_state(context));
	if (context->has_context_id)
		text_printf(out, "CID=0x%08x; ", context->context_id);
	if (context->has_vmid)
		text_printf(out, "VMID=0x%04x; ", context->vmid);
}

/* The titles of these packets are put together from their forms. */
static void print_address_packet(struct text *out, const struct etm_packet *p)
{
	bool is_source = p->kind == PACKET_SOURCE_ADDRESS;
	bool is_short = p->sent_bits && p->sent_bits <= LONGEST_SHORT_ADDRESS;
	const char *tag = is_source ? "SRC_ADDR" : "ADDR";
	const char *name = is_source ? "Source Address" : "Address";
	int set = p->address.is_thumb;

	if (p->has_context) {
		tag = "ADDR_CTXT";
		name = "Address & Context";
	}
	if (!p->sent_bits)
		text_printf(out, "%s_MATCH : Exact %s Match., [%d]", tag, name, p->header & 3);
	else if (is_short)
		text_printf(out, "%s_S_IS%d : %s, Short, IS%d.", tag, set, name, set);
	else
		text_printf(out, "%s_L_%uIS%d : %s, Long, %u bit, IS%d.", tag, p->sent_bits, set,
			    name, p->sent_bits, set);
	print_address(out, p, is_short);
	if (!is_short)
		text_puts(out, "; ");
	if (p->has_context)
		print_context(out, &p->context);
}

static void print_trace_info(struct text *out, const struct etm_packet *p, bool is_ete)
{
	enum { COUNTS_CYCLES = 1 << 0, IN_TRANSACTION = 1 << 6 };

	text_printf(out, "; INFO=0x%" PRIx64 " { CC.%d", p->value, !!(p->value & COUNTS_CYCLES));
	if (is_ete)
		text_printf(out, ", TSTATE.%d", !!(p->value & IN_TRANSACTION));
	text_puts(out, " }");
	if (p->value & COUNTS_CYCLES)
		text_printf(out, "; CC_THRESHOLD=0x%x", p->cycles);
}

static void print_cancel(struct text *out, const struct etm_packet *p)
{
	bool cancels = p->count || p->has_count;

	text_puts(out, "; ");
	if (p->atoms.count) {
		text_puts(out, "Atom: ");
		print_atoms(out, p->atoms);
		text_puts(out, ", ");
	}
	if (cancels)
		text_printf(out, "Cancel(%u)", p->count);
	if (p->mispredicts)
		text_puts(out, cancels ? ", Mispredict" : "Mispredict");
}

static void print_q(struct text *out, const struct etm_packet *p)
{
	if (p->has_count)
		text_printf(out, "; Count(%u)", p->count);
	else
		text_puts(out, "; Count(Unknown)");
	if (p->has_address && !p->sent_bits)
		text_printf(out, "; [%d]", p->header - HEADER_Q_MATCH);
	if (p->has_address)
		print_address(out, p, p->sent_bits);
}

static void print_exception(struct text *out, const struct etm_packet *p)
{
	static const char *const names[] = {
		[0] = "PE Reset",     [1] = "Debug Halt",  [2] = "Call",       [3] = "Trap",
		[4] = "System Error", [6] = "Inst Debug",  [7] = "Data Debug", [10] = "Alignment",
		[11] = "Inst Fault",  [12] = "Data Fault", [14] = "IRQ",       [15] = "FIQ",
	};
	const char *name = p->value < ARRAY_SIZE(names) ? names[p->value] : NULL;

	text_printf(out, ";  %s; Ret Addr Follows%s;", name ? name : "Reserved",
		    p->address_is_target ? ", Match Prev" : "");
}

static void print_fields(struct text *out, const struct etm_packet *p, bool is_ete)
{
	switch (p->kind) {
	case PACKET_ADDRESS:
	case PACKET_SOURCE_ADDRESS:
		print_address_packet(out, p);
		break;
	case PACKET_TRACE_INFO:
		print_trace_info(out, p, is_ete);
		break;
	case PACKET_TIMESTAMP:
		text_printf(out, "; Updated val = 0x%" PRIx64, p->value);
		if (p->has_cycles)
			text_printf(out, "; CC=0x%x", p->cycles);
		break;
	case PACKET_CYCLES:
		text_printf(out, "; Count=0x%x", p->cycles);
		break;
	case PACKET_INSTRUMENTATION:
		text_printf(out, "; EL%u; Payload=0x%" PRIx64, p->context.level, p->value);
		break;
	case PACKET_ATOMS:
		text_puts(out, "; ");
		print_atoms(out, p->atoms);
		break;
	case PACKET_COMMIT:
		text_printf(out, "; Commit(%u)", p->count);
		break;
	case PACKET_CANCEL:
		print_cancel(out, p);
		break;
	case PACKET_CONTEXT:
		text_puts(out, p->has_context ? "; " : "; Ctxt: Same");
		if (p->has_context)
			print_context(out, &p->context);
		break;
	case PACKET_Q:
		print_q(out, p);
		break;
	case PACKET_EXCEPTION:
		print_exception(out, p);
		break;
	default:
		break;
	}
}

void etm_packet_print(struct text *out, const struct etm_packet *p, const struct etm_config *config)
{
	text_puts(out, "I_");
	for (const struct title *title = titles; title < titles + ARRAY_SIZE(titles); title++) {
		if (title->kind == p->kind && (p->header & title->mask) == title->value) {
			text_puts(out, title->text);
			break;
		}
	}
	print_fields(out, p, config->is_ete);
}
