// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/privilege.h"

#include "cs-etm/instruction.h"

/* How much of a module's file is searched at once for a branch without a target. */
enum { UNLINKED_BYTES_AT_ONCE = 1024 };

void privilege_begin(struct privilege *p, bool has_threads_in_vmid)
{
	p->level = LEVEL_UNKNOWN;
	p->in_guest = false;
	p->kernel_at_el2 |= has_threads_in_vmid;
}

/* EL0 is a guest's if EL1 was: the way to a program of the host leads through the host's kernel. */
void privilege_change(struct privilege *p, int level, bool is_other_thread)
{
	if (level != LEVEL_UNKNOWN)
		p->level = level;
	if (p->level > LEVEL_USER)
		p->in_guest = p->kernel_at_el2 && p->level == LEVEL_KERNEL;
	else if (is_other_thread)
		p->in_guest = false;
}

/*
 * In a module's file, a branch that the loader has yet to relocate leads to itself. Following it
 * would invent a loop, so the code ends before it.
 */
static struct code_span linked_part(const struct code_span *span, u64 address,
				    enum instruction_set set)
{
	struct code_span part = { .start = address, .bytes = span_from(span, address) };
	struct instruction instruction;
	size_t size = 0;

	while (size < UNLINKED_BYTES_AT_ONCE &&
	       instruction_read(&instruction, span_from(span, address + size), set) &&
	       (instruction.kind != INSTRUCTION_DIRECT || instruction.displacement))
		size += instruction.size;
	part.bytes.size = size;
	return part;
}

struct code_span privilege_code(const struct privilege *p, const struct moment *thread, u64 address)
{
	struct code_span span;

	if (!thread || p->in_guest)
		return (struct code_span){ 0 };
	span = code_span(&thread->view, privilege_mode(p, thread, address), address);
	if (!span.is_unlinked)
		return span;
	/* Only a 64-bit kernel has modules above 4 GB. A 32-bit one is all A32, or all T32. */
	if (address > UINT32_MAX)
		return linked_part(&span, address, ISA_A64);
	return linked_part(&span, address, p->kernel_is_thumb ? ISA_T32 : ISA_A32);
}
