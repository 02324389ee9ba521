/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* ETMv4 and ETE packets in the words of "perf report -D", so that two listings can be compared. */
#ifndef PERFPROOF_CS_ETM_PACKET_TEXT_H
#define PERFPROOF_CS_ETM_PACKET_TEXT_H

#include "cs-etm/packet.h"

/* Without a newline. */
void etm_packet_print(struct text *out, const struct etm_packet *packet,
		      const struct etm_config *config);

#endif
