// SPDX-License-Identifier: LGPL-2.1-or-later
/* The machines that can be stepped. */
#include "synth/a64.h"
#include "synth/debuggee.h"

#define MFLR_R0 0x7c0802a6
#define STWU_R1 0x9421

static unsigned int x86_call(struct cursor c, bool alternate)
{
	size_t before = cursor_left(&c);
	u8 opcode = cursor_u8(&c), modrm, base;

	(void)alternate;
	while (opcode && (strchr("\x66\x67\x3e\x2e\x64\x65\xf2", opcode) ||
			  (c.format.word_size == 8 && opcode >> 4 == 4)))
		opcode = cursor_u8(&c);
	if (opcode == 0xe8)
		return (unsigned int)(before - cursor_left(&c)) + 4;
	modrm = cursor_u8(&c);
	if (opcode != 0xff || (modrm >> 3 & 7) != 2)
		return 0;
	base = (modrm >> 6 != 3 && (modrm & 7) == 4 ? cursor_u8(&c) : modrm) & 7;
	return (unsigned int)(before - cursor_left(&c)) +
	       (modrm >> 6 == 1					? 1 :
		modrm >> 6 == 2 || (!(modrm >> 6) && base == 5) ? 4 :
								  0);
}

static unsigned int x86_system_call(struct cursor c, bool alternate)
{
	u16 opcode = cursor_u16(&c);

	(void)alternate;
	return opcode == 0x050f || opcode == 0x80cd || opcode == 0x340f ? 2 : 0;
}

static unsigned int arm64_call(struct cursor c, bool alternate)
{
	enum a64_kind kind = a64_kind(cursor_u32(&c));

	(void)alternate;
	return kind == A64_CALL || kind == A64_INDIRECT_CALL ? 4 : 0;
}

static unsigned int arm64_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return a64_kind(cursor_u32(&c)) == A64_SVC ? 4 : 0;
}

static unsigned int arm_call(struct cursor c, bool thumb)
{
	u32 opcode = cursor_u32(&c);

	if (thumb)
		return (opcode & 0xff87) == 0x4780	   ? 2 :
		       (opcode & 0xc000f800) == 0xc000f000 ? 4 :
							     0;
	return bit_field(opcode, 24, 4) == 0xb || opcode >> 25 == 0x7d ||
			       (opcode & 0x0ffffff0) == 0x012fff30 ?
		       4 :
		       0;
}

static unsigned int arm_system_call(struct cursor c, bool thumb)
{
	u32 opcode = cursor_u32(&c);

	return thumb ? ((u16)opcode == 0xdf00) * 2 : (opcode == 0xef000000) * 4;
}

/* "bcl 20,31" only reads the pc, and so does clang's "bl" to what is no new function. */
static unsigned int ppc_call(struct cursor c, bool alternate)
{
	u32 i = cursor_u32(&c), next = cursor_u32(&c), operation = i >> 1 & 1023;

	(void)alternate;
	if (i == 0x48000005 && c.format.word_size == 4 && next != MFLR_R0 && next >> 16 != STWU_R1)
		return 0;
	return i & 1 && (i >> 26 == 18 || (i >> 26 == 16 && i >> 16 != 0x429f) ||
			 (i >> 26 == 19 && (operation == 16 || operation == 528))) ?
		       4 :
		       0;
}

static unsigned int ppc_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return cursor_u32(&c) >> 26 == 17 ? 4 : 0;
}

/* With another link register than r14, these only read the pc. */
static unsigned int s390_call(struct cursor c, bool alternate)
{
	u16 opcode = cursor_u16(&c);

	(void)alternate;
	return opcode == 0xc0e5				? 6 :
	       opcode == 0xa7e5 || opcode >> 4 == 0x4de ? 4 :
	       opcode >> 4 == 0x0de			? 2 :
							  0;
}

static unsigned int s390_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return cursor_u8(&c) == 0x0a ? 2 : 0;
}

#define PPC_CODE ppc_call, ppc_system_call, .exclusive_mask = 0xfc00013f, 0x7c00012d
#define PPC_SAMPLED (BIT(44) - 1)

static const struct stepped_machine machines[] = {
	{ &arch_x86_64, false, "x86_64", NULL, NULL, 0xff0fff, .call = x86_call, x86_system_call },
	{ &arch_i386, false, "i686", NULL, NULL, 0xfff, .call = x86_call, x86_system_call },
	{ &arch_arm64,
	  false,
	  "aarch64",
	  "qemu-aarch64",
	  "aarch64-linux-gnu",
	  BIT(33) - 1,
	  { { 0, 33, 0 } },
	  { 0 },
	  arm64_call,
	  arm64_system_call,
	  .exclusive_mask = 0x3fc00000,
	  0x08000000 },
	{ &arch_arm,
	  false,
	  "armv7l",
	  "qemu-arm",
	  "arm-linux-gnueabihf",
	  0xffff,
	  { { 0, 16, 0 } },
	  { 0 },
	  arm_call,
	  arm_system_call,
	  64,
	  1 << 5 },
	{ &arch_ppc64,
	  false,
	  "ppc64le",
	  "qemu-ppc64le",
	  "powerpc64le-linux-gnu",
	  PPC_SAMPLED,
	  { { 0, 34, 0 }, { 36, 1, 276 }, { 35, 1, 284 } },
	  { 0 },
	  PPC_CODE },
	{ &arch_ppc64,
	  true,
	  "ppc64",
	  "qemu-ppc64",
	  "powerpc64-linux-gnu",
	  PPC_SAMPLED,
	  { { 0, 34, 0 }, { 36, 1, 276 }, { 35, 1, 284 } },
	  { 0 },
	  PPC_CODE },
	{ &arch_ppc32,
	  true,
	  "ppc",
	  "qemu-ppc",
	  "powerpc-linux-gnu",
	  PPC_SAMPLED,
	  { { 0, 34, 0 }, { 36, 1, 140 }, { 35, 1, 144 } },
	  { 0 },
	  PPC_CODE },
	{ &arch_s390x,
	  true,
	  "s390x",
	  "qemu-s390x",
	  "s390x-linux-gnu",
	  BIT(34) - 1,
	  { { 32, 2, 0 }, { 0, 16, 16 } },
	  { 16, 16, 35 },
	  s390_call,
	  s390_system_call },
};

const struct stepped_machine *stepped_machine_for(const struct elf_file *program)
{
	for (size_t i = 0; i < ARRAY_SIZE(machines); i++)
		if (machines[i].arch == program->arch &&
		    machines[i].big_endian == program->format.big_endian)
			return &machines[i];
	return NULL;
}
