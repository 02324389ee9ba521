// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arch/disassembler.h"

#include <elf.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/parse.h"

bool mnemonic_always_branches(const char *mnemonic)
{
	return word_index("jmp jmpq call callq ret retq b bl br blr bx blx", " ", mnemonic) >= 0;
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
