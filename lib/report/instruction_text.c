// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/instruction_text.h"

#include <pthread.h>

#include "machine/code.h"

enum { FLAGS_WIDTH = 24 };

static const char *kind_name(unsigned int kind)
{
	static const struct {
		unsigned int flags;
		const char *name;
	} names[] = {
		{ .flags = TRACE_CALL, .name = "call" },
		{ .flags = TRACE_RETURN, .name = "return" },
		{ .flags = TRACE_CONDITIONAL, .name = "jcc" },
		{ .flags = 0, .name = "jmp" },
		{ .flags = TRACE_CALL | TRACE_CONDITIONAL, .name = "call" },
		{ .flags = TRACE_RETURN | TRACE_CONDITIONAL, .name = "return" },
		{ .flags = TRACE_CALL | TRACE_INTERRUPT, .name = "int" },
		{ .flags = TRACE_RETURN | TRACE_INTERRUPT, .name = "iret" },
		{ .flags = TRACE_CALL | TRACE_SYSCALL, .name = "syscall" },
		{ .flags = TRACE_RETURN | TRACE_SYSCALL, .name = "sysret" },
		{ .flags = TRACE_CALL | TRACE_ASYNC | TRACE_INTERRUPT, .name = "hw int" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].flags == kind)
			return names[i].name;
	return "";
}

static const char *outcome_name(unsigned int outcome)
{
	if (outcome == TRACE_MISPREDICTED)
		return "/miss/";
	if (outcome == TRACE_NOT_TAKEN)
		return "/not_taken/";
	return outcome ? "/miss,not_taken/" : "";
}

void print_branch_flags(struct text *out, unsigned int flags)
{
	unsigned int edge = flags & (TRACE_BEGIN | TRACE_END);
	unsigned int outcome = flags & (TRACE_MISPREDICTED | TRACE_NOT_TAKEN);
	unsigned int kind = flags & ~(edge | outcome | TRACE_BRANCH);
	size_t start = out->size;

	text_puts(out, "  ");
	if (edge)
		text_puts(out, edge == TRACE_BEGIN ? "tr strt " : "tr end  ");
	if (flags && (kind || !edge))
		text_puts(out, kind_name(kind));
	text_puts(out, outcome_name(outcome));
	text_fill(out, ' ', MAX(FLAGS_WIDTH - (long)(out->size - start), 1));
}

struct instruction sampled_instruction(const struct view *view, enum cpu_mode mode, u64 address,
				       enum instruction_set set)
{
	struct instruction traced = { .mode = set == ISA_T32 };
	struct cursor code;

	if (!address)
		return (struct instruction){ 0 };
	if (set == ISA_UNKNOWN)
		return instruction_at(view, mode, address);
	traced.arch = set == ISA_A64 ? &arch_arm64 : &arch_arm;
	code = cursor_over(code_bytes(view, mode, address), (struct byte_format){ 0 });
	traced.bytes = cursor_bytes(&code, arch_instruction_size(traced.arch, code, traced.mode));
	return traced;
}

#ifdef HAVE_CAPSTONE
#include <capstone/capstone.h>

/* The instruction sets that Capstone 4 knows. */
static const struct dialect {
	u16 machine;
	unsigned int mode;
	bool big_endian;
	cs_arch capstone;
	cs_mode flags;
} dialects[] = {
	{ .machine = EM_AARCH64, .capstone = CS_ARCH_ARM64, .flags = CS_MODE_ARM },
	{ .machine = EM_ARM, .capstone = CS_ARCH_ARM, .flags = CS_MODE_ARM },
	{ .machine = EM_ARM, .mode = 1, .capstone = CS_ARCH_ARM, .flags = CS_MODE_THUMB },
	{ .machine = EM_X86_64, .capstone = CS_ARCH_X86, .flags = CS_MODE_64 },
	{ .machine = EM_386, .capstone = CS_ARCH_X86, .flags = CS_MODE_32 },
	{ .machine = EM_PPC64, .capstone = CS_ARCH_PPC, .flags = CS_MODE_64 },
	{ .machine = EM_PPC64, .big_endian = true, .capstone = CS_ARCH_PPC, .flags = CS_MODE_64 },
	{ .machine = EM_PPC, .big_endian = true, .capstone = CS_ARCH_PPC, .flags = CS_MODE_32 },
	{ .machine = EM_S390, .big_endian = true, .capstone = CS_ARCH_SYSZ },
};

/* Capstone fills tables of its own as it goes, so one thread uses it at a time. */
struct disassembler {
	pthread_mutex_t lock;
	csh handles[ARRAY_SIZE(dialects)]; /* 0 where this Capstone was built without it */
};

struct disassembler *disassembler_new(struct pp_error *error)
{
	struct disassembler *d = calloc(1, sizeof(*d));

	if (!d) {
		(void)fail_memory(error);
		return NULL;
	}
	pthread_mutex_init(&d->lock, NULL);
	for (size_t i = 0; i < ARRAY_SIZE(dialects); i++) {
		cs_mode order = dialects[i].big_endian ? CS_MODE_BIG_ENDIAN : CS_MODE_LITTLE_ENDIAN;

		if (cs_open(dialects[i].capstone, dialects[i].flags | order, &d->handles[i]))
			d->handles[i] = 0;
		else if (dialects[i].capstone == CS_ARCH_X86)
			cs_option(d->handles[i], CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
	}
	return d;
}

void disassembler_free(struct disassembler *d)
{
	if (!d)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(dialects); i++)
		if (d->handles[i])
			cs_close(&d->handles[i]);
	pthread_mutex_destroy(&d->lock);
	free(d);
}

static csh handle_for(const struct disassembler *d, const struct instruction *instruction)
{
	for (size_t i = 0; i < ARRAY_SIZE(dialects); i++)
		if (dialects[i].machine == instruction->arch->machine &&
		    dialects[i].mode == instruction->mode &&
		    dialects[i].big_endian == instruction->big_endian)
			return d->handles[i];
	return 0;
}

/* As an assembler would take it: a number where instructions are words, and else the bytes. */
static void print_undecoded(struct text *out, const struct instruction *instruction)
{
	struct bytes code = instruction->bytes;
	struct cursor c =
		cursor_over(code, (struct byte_format){ .big_endian = instruction->big_endian });

	if (instruction->arch->link_register != NO_REGISTER && code.size <= sizeof(u32)) {
		text_printf(out, ".inst %#" PRIx64, cursor_number(&c, (unsigned int)code.size));
		return;
	}
	text_printf(out, ".byte 0x%02x", cursor_u8(&c));
	while (cursor_left(&c))
		text_printf(out, ", 0x%02x", cursor_u8(&c));
}

void print_disassembly(struct text *out, struct disassembler *d,
		       const struct instruction *instruction, u64 address)
{
	csh handle = handle_for(d, instruction);
	struct bytes code = instruction->bytes;
	cs_insn *decoded = NULL;
	size_t count;

	pthread_mutex_lock(&d->lock);
	count = handle ? cs_disasm(handle, code.data, code.size, address, 1, &decoded) : 0;
	if (count && decoded->size == code.size) {
		text_puts(out, decoded->mnemonic);
		if (*decoded->op_str)
			text_printf(out, " %s", decoded->op_str);
	} else {
		print_undecoded(out, instruction);
	}
	if (count)
		cs_free(decoded, count);
	pthread_mutex_unlock(&d->lock);
}

#else

struct disassembler *disassembler_new(struct pp_error *error)
{
	(void)fail(error, "-F disasm: this perfproof was built without Capstone");
	return NULL;
}

/* As there can be no disassembler, the rest have nothing to do. */
void disassembler_free(struct disassembler *d)
{
	(void)d;
}

void print_disassembly(struct text *out, struct disassembler *d,
		       const struct instruction *instruction, u64 address)
{
	(void)out, (void)d, (void)instruction, (void)address;
}

#endif
