/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* SPE packets in perf's words. */
#ifndef PERFPROOF_ARM_SPE_DESCRIBE_H
#define PERFPROOF_ARM_SPE_DESCRIBE_H

#include "arm-spe/packet.h"

/* A line for each packet, as "perf report -D" has them. @offset is in the AUX area. */
void spe_dump(struct text *out, struct bytes bytes, u64 offset);
/* Both put a space before each word: " RETIRED L1D-ACCESS", " LD GP-REG". */
void spe_describe_events(struct text *out, u64 events);
void spe_describe_operation(struct text *out, unsigned int class, u8 subclass);

#endif
