/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* SPE records to samples. With whole_records, what a sample keeps is its struct spe_record. */
#ifndef PERFPROOF_ARM_SPE_DECODER_H
#define PERFPROOF_ARM_SPE_DECODER_H

#include "trace/decoder.h"

extern const struct trace_decoder arm_spe_decoder;

/* Metadata of version 2: four words, then for each CPU three words and its parameters. */
#define SPE_CPU_MAGIC UINT64_C(0x1010101010101010)
enum { SPE_HEADER_WORDS = 4, SPE_CPU_WORDS = 3 };
/* Bits of the event's config. */
enum { SPE_TIMESTAMPS = 1 << 0, SPE_PHYSICAL_ADDRESSES = 1 << 1 };

#endif
