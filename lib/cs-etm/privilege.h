/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Whose code a CPU is running, as its exception levels show: a program's, the kernel's, or that of
 * a guest. A guest uses the same addresses as its host, and its code is never at hand.
 */
#ifndef PERFPROOF_CS_ETM_PRIVILEGE_H
#define PERFPROOF_CS_ETM_PRIVILEGE_H

#include "machine/code.h"
#include "trace/decoder.h"

enum { LEVEL_UNKNOWN = -1, LEVEL_USER, LEVEL_KERNEL, LEVEL_HYPERVISOR };

struct privilege {
	int level;
	bool in_guest;
	/* What has been learnt of the host's kernel. */
	bool kernel_at_el2; /* then EL1 is a guest */
	bool kernel_is_thumb;
};

/* Where a trace begins. @has_threads_in_vmid is true only under a kernel at EL2. */
void privilege_begin(struct privilege *privilege, bool has_threads_in_vmid);
/* At a change of context. @level may be LEVEL_UNKNOWN. */
void privilege_change(struct privilege *privilege, int level, bool is_other_thread);

/* After code of the kernel was found and followed. */
static inline void privilege_saw_kernel(struct privilege *privilege, enum instruction_set set)
{
	/* A hypervisor of its own is mapped elsewhere, so none of its code is found. */
	privilege->kernel_at_el2 |= privilege->level == LEVEL_HYPERVISOR;
	privilege->kernel_is_thumb = set == ISA_T32;
}

/* ETMv3 and PTM do not tell the level, and then the maps decide. @thread may be NULL. */
static inline enum cpu_mode privilege_mode(const struct privilege *privilege,
					   const struct moment *thread, u64 address)
{
	if (privilege->level != LEVEL_UNKNOWN)
		return privilege->level == LEVEL_USER ? MODE_USER : MODE_KERNEL;
	return thread && maps_find(thread->view.user, address) ? MODE_USER : MODE_KERNEL;
}

/* Code that holds @address and is as it ran, or none. */
struct code_span privilege_code(const struct privilege *privilege, const struct moment *thread,
				u64 address);

#endif
