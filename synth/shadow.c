// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/shadow.h"

/* A stack pointer that has risen further than this is on another stack. */
enum { LARGEST_STACK = 8 << 20 };
/*
 * In bytes. A signal frame is larger on every machine, and one instruction seldom moves sp so far.
 */
enum { TRAMPOLINE_SIZE = 32, SMALLEST_SIGNAL_FRAME = 256, LONGEST_INSTRUCTION = 16 };
enum { UNSIGNED_ADDRESS_BITS = 48 };

struct step {
	struct shadow *shadow;
	const struct debuggee *debuggee;
	const struct arch *arch;
	const struct stop *stop;
	u64 pc, sp;
};

static const struct shadow_frame *top(const struct shadow *s)
{
	return s->frames.count ? &s->frames.at[s->frames.count - 1] : NULL;
}

static struct shadow_frame pop(struct shadow *s)
{
	s->frames.count--;
	s->unchanged = MIN(s->unchanged, s->frames.count);
	return s->frames.at[s->frames.count];
}

static struct cursor read_at(const struct step *step, u64 address, u8 bytes[LONGEST_INSTRUCTION])
{
	size_t size = debuggee_read(step->debuggee, step->stop->thread, address, bytes,
				    LONGEST_INSTRUCTION);

	return cursor_over((struct bytes){ .data = bytes, .size = size },
			   step->debuggee->out->binary.format);
}

/* A conditional call may not be made, and x86's call to the next instruction only reads the pc. */
static bool follow_call(const struct step *step, struct shadow_frame from)
{
	u8 bytes[LONGEST_INSTRUCTION];
	unsigned int size =
		step->debuggee->machine->call(read_at(step, from.address, bytes), from.alternate);
	unsigned int link = step->arch->link_register;
	bool has_linked = link != NO_REGISTER &&
			  (step->stop->registers.value[link] & ~(u64)step->arch->mode_bits) ==
				  step->pc &&
			  step->shadow->link != step->stop->registers.value[link];

	if (!size || (step->pc == from.address + size && !has_linked) || step->pc == from.address)
		return false;
	append(&step->shadow->frames, (struct shadow_frame){ .address = from.address + size,
							     .sp = from.sp,
							     .kind = SHADOW_CALL });
	return true;
}

static void follow_return(const struct step *step)
{
	struct shadow *s = step->shadow;
	bool pushes_link = step->arch->link_register == NO_REGISTER, jumped = false;

	if (top(s) && top(s)->kind == SHADOW_TRAMPOLINE && step->pc == top(s)->address) {
		s->trampoline = pop(s).address;
		return;
	}
	if (top(s) && top(s)->kind == SHADOW_CALL && step->pc == top(s)->address &&
	    (pushes_link ? step->sp >= top(s)->sp : step->sp == top(s)->sp)) {
		pop(s);
		return;
	}
	/* longjmp and exceptions leave frames without returning from them. */
	while (top(s) && step->sp - top(s)->sp < LARGEST_STACK &&
	       (jumped || (step->sp > top(s)->sp && top(s)->kind == SHADOW_CALL))) {
		pop(s);
		jumped = true;
	}
}

/* If the signal was ignored, the thread has only gone on. */
static bool enter_handler(const struct step *step, struct shadow_frame from)
{
	u8 bytes[LONGEST_INSTRUCTION];
	struct cursor c = read_at(step, step->sp, bytes);
	unsigned int link = step->arch->link_register;
	u64 trampoline = link == NO_REGISTER ? cursor_word(&c) : step->stop->registers.value[link];

	if (from.sp - step->sp < SMALLEST_SIGNAL_FRAME ||
	    step->sp - from.sp < SMALLEST_SIGNAL_FRAME)
		return false;
	/* The handler's first instruction, which an emulator has run too, may have signed it. */
	if (step->arch->address_widths)
		trampoline &= BIT(UNSIGNED_ADDRESS_BITS) - 1;
	from.kind = SHADOW_INTERRUPTED;
	append(&step->shadow->frames, from);
	append(&step->shadow->frames,
	       (struct shadow_frame){ .address = trampoline & ~(u64)step->arch->mode_bits,
				      .sp = step->sp,
				      .kind = SHADOW_TRAMPOLINE });
	return true;
}

bool shadow_follow(struct shadow *s, const struct debuggee *d, const struct stop *stop)
{
	const struct arch *arch = d->machine->arch;
	const struct step step = {
		.shadow = s,
		.debuggee = d,
		.arch = arch,
		.stop = stop,
		.pc = stop->registers.value[arch->program_counter],
		.sp = stop->registers.value[arch->stack_pointer],
	};
	struct shadow_frame from = {
		.address = s->last.registers.value[arch->program_counter],
		.sp = s->last.registers.value[arch->stack_pointer],
		.kind = SHADOW_CALL,
		.alternate = s->last.alternate,
	};
	bool had_last = s->has_last, signalled = s->last.kind == STOP_SIGNAL;
	unsigned int system_call;
	u8 bytes[LONGEST_INSTRUCTION];

	s->link = arch->link_register == NO_REGISTER ? 0 :
						       s->last.registers.value[arch->link_register];
	s->last = *stop;
	s->has_last = true;
	if (!had_last || (signalled && enter_handler(&step, from)))
		return !had_last;
	system_call = d->machine->system_call(read_at(&step, from.address, bytes), from.alternate);
	from.address += system_call;
	/* That was sigreturn: the thread is back where the signal came. */
	if (system_call && s->trampoline && step.pc - s->trampoline >= TRAMPOLINE_SIZE &&
	    s->frames.count && top(s)->kind == SHADOW_INTERRUPTED) {
		s->trampoline = 0;
		from = pop(s);
	}
	if ((system_call && !d->overshoots) || !follow_call(&step, from))
		follow_return(&step);
	return system_call;
}
