// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The machines that can be stepped: which instructions are calls, and where QEMU's stub has the
 * registers. The truth of a fixture rests on this file, so it shares no decoding with lib/arch.
 */
#include "synth/a64.h"
#include "synth/debuggee.h"

enum {
	X86_CALL_RELATIVE = 0xe8,
	X86_GROUP_5 = 0xff, /* a call, if ModRM's middle field is: */
	X86_CALL_INDIRECT = 2,
	X86_REX = 4, /* the upper half of the prefix */
	/* Both bytes, the first in the lower half. */
	X86_SYSCALL = 0x050f,
	X86_SYSENTER = 0x340f,
	X86_INT_80 = 0x80cd,
};
enum { MOD_NO_DISPLACEMENT, MOD_8_BITS, MOD_32_BITS, MOD_REGISTER };
enum { RM_HAS_SIB = 4, BASE_IS_DISPLACEMENT = 5 };
#define X86_PREFIXES "\x66\x67\x3e\x2e\x64\x65\xf2"

static bool is_x86_prefix(u8 byte, unsigned int word_size)
{
	return (byte && strchr(X86_PREFIXES, byte)) || (word_size == 8 && byte >> 4 == X86_REX);
}

static unsigned int x86_call(struct cursor c, bool alternate)
{
	size_t before = cursor_left(&c);
	u8 opcode = cursor_u8(&c), modrm, mod, base;
	unsigned int displacement = 0;

	(void)alternate;
	while (is_x86_prefix(opcode, c.format.word_size))
		opcode = cursor_u8(&c);
	if (opcode == X86_CALL_RELATIVE)
		return (unsigned int)(before - cursor_left(&c)) + 4;
	modrm = cursor_u8(&c);
	if (opcode != X86_GROUP_5 || bit_field(modrm, 3, 3) != X86_CALL_INDIRECT)
		return 0;
	mod = modrm >> 6;
	base = modrm & 7;
	if (mod != MOD_REGISTER && base == RM_HAS_SIB)
		base = cursor_u8(&c) & 7;
	if (mod == MOD_8_BITS)
		displacement = 1;
	else if (mod == MOD_32_BITS || (mod == MOD_NO_DISPLACEMENT && base == BASE_IS_DISPLACEMENT))
		displacement = 4;
	return (unsigned int)(before - cursor_left(&c)) + displacement;
}

static unsigned int x86_system_call(struct cursor c, bool alternate)
{
	u16 opcode = cursor_u16(&c);

	(void)alternate;
	return opcode == X86_SYSCALL || opcode == X86_INT_80 || opcode == X86_SYSENTER ? 2 : 0;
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

/* A wide Thumb instruction has its first halfword in the lower half. */
#define THUMB_BLX_REGISTER BIT_PATTERN(0xff87, 0x4780)
#define THUMB_BL_OR_BLX BIT_PATTERN(0xc000f800, 0xc000f000)
#define ARM_BL BIT_PATTERN(0x0f000000, 0x0b000000)
#define ARM_BLX BIT_PATTERN(0xfe000000, 0xfa000000)
#define ARM_BLX_REGISTER BIT_PATTERN(0x0ffffff0, 0x012fff30)

static unsigned int thumb_call(u32 opcode)
{
	if (fits_pattern(opcode, THUMB_BLX_REGISTER))
		return 2;
	return fits_pattern(opcode, THUMB_BL_OR_BLX) ? 4 : 0;
}

static unsigned int arm_call(struct cursor c, bool thumb)
{
	u32 opcode = cursor_u32(&c);
	bool calls = fits_pattern(opcode, ARM_BL) || fits_pattern(opcode, ARM_BLX) ||
		     fits_pattern(opcode, ARM_BLX_REGISTER);

	if (thumb)
		return thumb_call(opcode);
	return calls ? 4 : 0;
}

#define THUMB_SVC_0 0xdf00
#define ARM_SVC_0 0xef000000

static unsigned int arm_system_call(struct cursor c, bool thumb)
{
	if (thumb)
		return cursor_u16(&c) == THUMB_SVC_0 ? 2 : 0;
	return cursor_u32(&c) == ARM_SVC_0 ? 4 : 0;
}

/* Primary opcodes, and the extended ones of PPC_TO_REGISTER. */
enum { PPC_BC = 16, PPC_SC, PPC_B, PPC_TO_REGISTER, PPC_BCLR = 16, PPC_BCCTR = 528 };
enum { PPC_OPCODE_SHIFT = 26, PPC_LINKS = 1 };
#define PPC_BL_NEXT 0x48000005
#define PPC_MFLR_R0 0x7c0802a6
/* Upper halves. */
#define PPC_BCL_20_31 0x429f
#define PPC_STWU_R1 0x9421

/* "bcl 20,31" only reads the pc, and so does clang's "bl" to what is no new function. */
static unsigned int ppc_call(struct cursor c, bool alternate)
{
	u32 i = cursor_u32(&c), next = cursor_u32(&c), primary = i >> PPC_OPCODE_SHIFT;
	u64 extended = bit_field(i, 1, 10);
	bool begins_function = next == PPC_MFLR_R0 || next >> 16 == PPC_STWU_R1;
	bool branches =
		primary == PPC_B || (primary == PPC_BC && i >> 16 != PPC_BCL_20_31) ||
		(primary == PPC_TO_REGISTER && (extended == PPC_BCLR || extended == PPC_BCCTR));

	(void)alternate;
	if (i == PPC_BL_NEXT && c.format.word_size == 4 && !begins_function)
		return 0;
	return branches && i & PPC_LINKS ? 4 : 0;
}

static unsigned int ppc_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return cursor_u32(&c) >> PPC_OPCODE_SHIFT == PPC_SC ? 4 : 0;
}

/* The first 16 bits, or the first 12. With another link register, these only read the pc. */
enum {
	S390_BRASL_R14 = 0xc0e5,
	S390_BRAS_R14 = 0xa7e5,
	S390_BAS_R14 = 0x4de,
	S390_BASR_R14 = 0xde
};
enum { S390_SVC = 0x0a };

static unsigned int s390_call(struct cursor c, bool alternate)
{
	u16 opcode = cursor_u16(&c);

	(void)alternate;
	if (opcode == S390_BRASL_R14)
		return 6;
	if (opcode == S390_BRAS_R14 || opcode >> 4 == S390_BAS_R14)
		return 4;
	return opcode >> 4 == S390_BASR_R14 ? 2 : 0;
}

static unsigned int s390_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return cursor_u8(&c) == S390_SVC ? 2 : 0;
}

/* The low 12 bits. Only a link in ra makes a call: a PLT entry, for one, links t1. */
enum { RISCV_JAL_RA = 0x0ef, RISCV_JALR_RA = 0x0e7, RISCV_ECALL = 0x73 };
#define RISCV_C_JALR BIT_PATTERN(0xf07f, 0x9002)
enum { RISCV_C_EBREAK = 0x9002 }; /* as that, but with no register */

static unsigned int riscv_call(struct cursor c, bool alternate)
{
	u16 low = cursor_u16(&c);
	bool is_c_jalr = fits_pattern(low, RISCV_C_JALR) && low != RISCV_C_EBREAK;

	(void)alternate;
	if (is_c_jalr)
		return 2;
	low &= BIT(12) - 1;
	return low == RISCV_JAL_RA || low == RISCV_JALR_RA ? 4 : 0;
}

static unsigned int riscv_system_call(struct cursor c, bool alternate)
{
	(void)alternate;
	return cursor_u32(&c) == RISCV_ECALL ? 4 : 0;
}

/* In the vdso, under names such as __kernel_rt_sigreturn and __kernel_sigtramp32. */
#define KERNEL_TRAMPOLINE "__kernel_*sig*+0x0"

/* perf's numbers. */
enum { PPC_CTR = 35, PPC_LINK, PPC_SAMPLED = 44 };
enum { S390_FP0 = 16, S390_MASK = 32 };
/* From AX to SS. The kernel refuses the other segment registers. */
#define X86_SAMPLED (BIT(12) - 1)
#define X86_R8_TO_R15 (BIT(24) - BIT(16))

/*
 * The stub has r0 to r31, nip and msr; then the 4 bytes of cr, and then lr and ctr. The exclusive
 * stores are stwcx. and stdcx.
 */
#define PPC_MACHINE(word)                                                            \
	.sampled = BIT(PPC_SAMPLED) - 1,                                             \
	.registers = { { .perf = 0, .count = 34, .offset = 0 },                      \
		       { .perf = PPC_LINK, .count = 1, .offset = 34 * (word) + 4 },  \
		       { .perf = PPC_CTR, .count = 1, .offset = 35 * (word) + 4 } }, \
	.call = ppc_call, .system_call = ppc_system_call,                            \
	.exclusive_store = { .mask = 0xfc00013f, .value = 0x7c00012d },              \
	.trampoline = KERNEL_TRAMPOLINE

static const struct stepped_machine machines[] = {
	{
		.arch = &arch_x86_64,
		.uname = "x86_64",
		.sampled = X86_SAMPLED | X86_R8_TO_R15,
		.call = x86_call,
		.system_call = x86_system_call,
		.trampoline = "[libc]",
		.ifunc_relocations = { R_X86_64_IRELATIVE },
	},
	{
		.arch = &arch_i386,
		.uname = "i686",
		.sampled = X86_SAMPLED,
		.call = x86_call,
		.system_call = x86_system_call,
		.trampoline = KERNEL_TRAMPOLINE,
	},
	{
		.arch = &arch_arm64,
		.uname = "aarch64",
		.emulator = "qemu-aarch64",
		.triplet = "aarch64-linux-gnu",
		.sampled = BIT(33) - 1,
		.registers = { { .perf = 0, .count = 33, .offset = 0 } },
		.call = arm64_call,
		.system_call = arm64_system_call,
		.exclusive_store = { .mask = 0x3fc00000, .value = 0x08000000 }, /* stxr, stlxr */
		.trampoline = KERNEL_TRAMPOLINE,
		.least_signal_frame = 4096,
		.ifunc_relocations = { R_AARCH64_IRELATIVE },
	},
	{
		.arch = &arch_arm,
		.uname = "armv7l",
		.emulator = "qemu-arm",
		.triplet = "arm-linux-gnueabihf",
		.sampled = BIT(16) - 1,
		.registers = { { .perf = 0, .count = 16, .offset = 0 } },
		.call = arm_call,
		.system_call = arm_system_call,
		.status_offset = 16 * 4,
		.alternate_bit = BIT(5), /* T, in the CPSR */
		.trampoline = "[libc]",
	},
	{
		.arch = &arch_ppc64,
		.uname = "ppc64le",
		.emulator = "qemu-ppc64le",
		.triplet = "powerpc64le-linux-gnu",
		PPC_MACHINE(8),
		.ifunc_relocations = { R_PPC64_IRELATIVE, R_PPC64_JMP_IREL },
	},
	{
		.arch = &arch_ppc64,
		.big_endian = true,
		.uname = "ppc64",
		.emulator = "qemu-ppc64",
		.triplet = "powerpc64-linux-gnu",
		PPC_MACHINE(8),
		.ifunc_relocations = { R_PPC64_IRELATIVE, R_PPC64_JMP_IREL },
	},
	{
		.arch = &arch_ppc32,
		.big_endian = true,
		.uname = "ppc",
		.emulator = "qemu-ppc",
		.triplet = "powerpc-linux-gnu",
		PPC_MACHINE(4),
		.ifunc_relocations = { R_PPC_IRELATIVE },
	},
	{
		.arch = &arch_s390x,
		.big_endian = true,
		.uname = "s390x",
		.emulator = "qemu-s390x",
		.triplet = "s390x-linux-gnu",
		.sampled = BIT(34) - 1,
		.registers = { { .perf = S390_MASK, .count = 2, .offset = 0 },
			       { .perf = 0, .count = 16, .offset = 2 * 8 } },
		.extra = { .perf = S390_FP0, .count = 16, .offset = 35 },
		.call = s390_call,
		.system_call = s390_system_call,
		.trampoline = KERNEL_TRAMPOLINE,
		.ifunc_relocations = { R_390_IRELATIVE },
	},
	{
		.arch = &arch_riscv64,
		.uname = "riscv64",
		.emulator = "qemu-riscv64",
		.triplet = "riscv64-linux-gnu",
		.sampled = BIT(32) - 1,
		/* The stub has x0 to x31 and then the pc, which perf has in the place of x0. */
		.registers = { { .perf = 1, .count = 31, .offset = 8 },
			       { .perf = 0, .count = 1, .offset = 32 * 8 } },
		.call = riscv_call,
		.system_call = riscv_system_call,
		.exclusive_store = { .mask = 0xf800007f, .value = 0x1800002f }, /* sc */
		.trampoline = "__vdso_rt_sigreturn+0x0",
		.ifunc_relocations = { R_RISCV_IRELATIVE },
	},
};

const struct stepped_machine *stepped_machine_for(const struct elf_file *program)
{
	for (size_t i = 0; i < ARRAY_SIZE(machines); i++)
		if (machines[i].arch == program->arch &&
		    machines[i].big_endian == program->format.big_endian)
			return &machines[i];
	return NULL;
}
