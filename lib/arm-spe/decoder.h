/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * SPE records to samples. Each AUX area is a stream, and a record gives a sample for each wanted
 * event that it has. Damage costs only the records that it touches. With whole_records, what a
 * sample keeps is its struct spe_record.
 */
#ifndef PERFPROOF_ARM_SPE_DECODER_H
#define PERFPROOF_ARM_SPE_DECODER_H

#include "arm-spe/metadata.h"
#include "trace/decoder.h"

extern const struct trace_decoder arm_spe_decoder;

/* Bits of the event's config. */
enum { SPE_TIMESTAMPS = 1 << 0, SPE_PHYSICAL_ADDRESSES = 1 << 1 };

#endif
