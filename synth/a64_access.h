/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Where an A64 instruction reads or writes memory, worked out from the registers before it runs.
 *
 * Only the first address is given. An atomic operation counts as a store. Prefetches, cache and tag
 * operations, and the predicated accesses of SVE and SME, count as no access at all.
 */
#ifndef PERFPROOF_SYNTH_A64_ACCESS_H
#define PERFPROOF_SYNTH_A64_ACCESS_H

#include "synth/plugin/log.h"

/* As the base of an address, register 31 is the stack pointer. */
enum { A64_SP = 31, A64_REGISTERS };
/* The size of an SVE vector in a process that has not changed it, on Linux and under QEMU. */
enum { A64_VECTOR_BYTES = 64 };

/* False if @instruction accesses no memory. */
bool a64_access(const struct log_entry *instruction, const u64 registers[A64_REGISTERS],
		struct log_entry *access);

#endif
