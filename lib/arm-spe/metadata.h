/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The AUXTRACE_INFO record of an SPE recording. Version 1 has two words: the PMU's type, and
 * whether each CPU has a buffer. Version 2 has a header, and then a block for each CPU.
 *
 * Nothing here fails: what a short or damaged record does not say is taken as not known.
 */
#ifndef PERFPROOF_ARM_SPE_METADATA_H
#define PERFPROOF_ARM_SPE_METADATA_H

#include "arm-spe/source.h"
#include "data/record.h"

/* The words of version 2: its header, a CPU's block, and the parameters that end a block. */
enum { SPE_VERSION, SPE_HEADER_SIZE, SPE_PMU_TYPE, SPE_NR_CPUS, SPE_HEADER_WORDS };
enum { SPE_MAGIC, SPE_CPU, SPE_NR_PARAMETERS, SPE_CPU_WORDS };
enum { SPE_MIDR, SPE_CPU_PMU_TYPE, SPE_SHORTEST_INTERVAL, SPE_FILTERABLE_EVENTS };
#define SPE_CPU_MAGIC UINT64_C(0x1010101010101010)

u64 spe_pmu_type(const struct numbers *info);
/*
 * Of the core @cpu. For -1, or a CPU without a block, it is what all the cores have in common.
 * Version 1 has only @cpu_id, the header's CPUID feature, to go by; that may be NULL.
 */
struct spe_core_traits spe_core_of(const struct numbers *info, const char *cpu_id, s32 cpu);
/* As "perf report -D" has it. */
void spe_metadata_print(struct text *out, const struct numbers *info);

#endif
