/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The packets of a trace, and the description of its units, as "report -D" lists them. */
#ifndef PERFPROOF_HARNESS_ADAPTER_PACKET_H
#define PERFPROOF_HARNESS_ADAPTER_PACKET_H

#include "harness/facts/facts.h"

#define KIND_SPE_PACKET "spe-packet"
#define KIND_ETM_PACKET "etm-packet"
#define KIND_ETM_TRACE "etm-trace" /* what AUXTRACE_INFO says of the whole */
#define KIND_ETM_UNIT "etm-unit" /* and of each CPU */
#define KIND_BAD_PACKET "bad-packet" /* one that the subject calls invalid */

/* A line after an AUXTRACE record, or after an AUXTRACE_INFO record. Others are passed over. */
void packet_read_line(struct facts *facts, const char *line);
void trace_info_read_line(struct facts *facts, const char *line);

bool is_packet_kind(const char *kind);

#endif
