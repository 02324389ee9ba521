/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where a memory access was served, in perf's words. Every value of a data_src has a text. */
#ifndef PERFPROOF_REPORT_SOURCE_TEXT_H
#define PERFPROOF_REPORT_SOURCE_TEXT_H

#include "base/text.h"
#include "data/data_source.h"

/* The bits that each part's text depends on, and so those that its column sorts by. */
#define SOURCE_LEVEL_BITS                                               \
	(SOURCE_MASK(SOURCE_LEVEL) | SOURCE_MASK(SOURCE_LEVEL_NUMBER) | \
	 SOURCE_MASK(SOURCE_REMOTE) | SOURCE_MASK(SOURCE_HOPS))
#define SOURCE_SNOOP_BITS (SOURCE_MASK(SOURCE_SNOOP) | SOURCE_MASK(SOURCE_SNOOPX))
#define SOURCE_TLB_BITS SOURCE_MASK(SOURCE_TLB)
#define SOURCE_LOCK_BITS SOURCE_MASK(SOURCE_LOCK)
#define SOURCE_BLOCK_BITS SOURCE_MASK(SOURCE_BLOCK)

/* "L1 hit", "None", "Walker miss", "No" and " Data". */
void print_level(struct text *out, u64 data_src);
void print_snoop(struct text *out, u64 data_src);
void print_tlb(struct text *out, u64 data_src);
void print_lock(struct text *out, u64 data_src);
void print_block(struct text *out, u64 data_src);
/* "|OP LOAD|LVL L1 hit|SNP None|TLB L1 hit|LCK No|BLK  N/A" */
void print_data_source(struct text *out, u64 data_src);

#endif
