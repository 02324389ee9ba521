/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A program that runs one instruction at a time: under ptrace, or under qemu-user's gdb stub.
 *
 * The caller sets the machine and the output, starts it in one of the two ways, calls next() until
 * all has ended, and then end(). A function that gives false has put its error in the output.
 */
#ifndef PERFPROOF_SYNTH_DEBUGGEE_H
#define PERFPROOF_SYNTH_DEBUGGEE_H

#include <sys/types.h>

#include "base/bit_pattern.h"
#include "synth/output.h"
#include "unwind/unwind.h"

/* So many registers, in perf's numbering, at this offset in the stub's reply to "g". */
struct stub_registers {
	u8 perf, count;
	u16 offset;
};

/* What the stepper and the importer must know of a machine beside its struct arch. */
struct stepped_machine {
	const struct arch *arch;
	bool big_endian;
	const char *uname; /* for the recording's header */
	const char *emulator, *triplet; /* qemu-user and the cross compiler; NULL under ptrace */
	u64 sampled; /* the registers that perf records: PERF_REGS_MASK in its source */
	struct stub_registers registers[3];
	struct stub_registers extra; /* asked for one by one; the offset is the stub's number */
	/*
	 * The length of the instruction if it is a call, or a system call; else 0. A call has
	 * returned when the pc is that far past it, and the stack pointer is as it was. So a jump
	 * that links and is never returned to, as in some PLTs, is no call.
	 */
	unsigned int (*call)(struct cursor code, bool alternate);
	unsigned int (*system_call)(struct cursor code, bool alternate);
	u16 status_offset; /* in that reply, and the bit there that means the alternate set */
	u32 alternate_bit;
	/* The store of a load-linked pair, which fails if it is stepped to. No mask if there is
	 * none. */
	struct bit_pattern exclusive_store;

	/* Only for importing a guest's recordings: */

	/* The frame above a signal handler, as SYMBOL+OFFSET. The symbol may be a shell pattern. */
	const char *trampoline;
	u16 least_signal_frame; /* not 0: a dump of so many bytes ends inside that frame */
	/* The types of IRELATIVE relocations that have an addend; none if it has no such type. */
	u32 ifunc_relocations[2];
};

/* NULL if there is none. */
const struct stepped_machine *stepped_machine_for(const struct elf_file *program);

enum stop_kind {
	STOP_STEPPED,
	STOP_SIGNAL, /* it will be delivered by the next step */
	STOP_BORN, /* of @parent */
	STOP_EXEC,
	STOP_ALL_ENDED,
};

struct stop {
	enum stop_kind kind;
	pid_t thread, parent;
	bool is_thread; /* what was born shares its parent's memory */
	struct register_file registers;
	bool alternate; /* it runs Thumb code */
};

struct debuggee {
	const struct stepped_machine *machine;
	struct synth_output *out;
	pid_t pid; /* on this host */
	u64 base; /* what to add to its addresses to get this host's */
	int signal; /* the last stop's */
	void *state;
	/* Each thread that has stopped is stepped again by the next call. */
	bool (*next)(struct debuggee *debuggee, struct stop *stop);
	void (*end)(struct debuggee *debuggee);
	/* A step over a system call also runs the next instruction. */
	bool overshoots;
	bool may_skip_loader;
};

bool debuggee_start_traced(struct debuggee *debuggee);
bool debuggee_start_emulated(struct debuggee *debuggee);
/* In a child: with no environment and no address randomisation. It does not return. */
void debuggee_exec(const struct words *command);
/* As many of the bytes as are mapped. */
size_t debuggee_read(const struct debuggee *debuggee, pid_t thread, u64 address, void *to,
		     size_t size);

#endif
