/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the registers of an ETMv4 or ETE unit say about how its trace is to be read. */
#ifndef PERFPROOF_CS_ETM_CONFIG_H
#define PERFPROOF_CS_ETM_CONFIG_H

#include "cs-etm/metadata.h"

struct etm_config {
	bool is_ete;
	bool has_q_elements;
	bool uses_return_stack;
	bool traces_waits; /* WFI and WFE are P0 instructions */
	bool cycle_counts_commit; /* those packets also commit elements */
	bool transaction_start_is_p0;
	u8 context_id_size, vmid_size; /* in bytes, at most 4 */
	u32 most_speculative; /* P0 elements that are not yet committed; 0 if it never speculates */
};

static inline struct etm_config etm_config_of(const struct etm_unit *unit)
{
	/* Fields of TRCIDR0 and of TRCIDR2, by their lowest bit. */
	enum { QSUPP = 15, COMMOPT = 29, COMMTRANS = 30 };
	enum { CIDSIZE = 5, VMIDSIZE = 10, WFXMODE = 31 };
	u64 idr0 = unit->parameters[ETM4_IDR0], idr2 = unit->parameters[ETM4_IDR2];

	return (struct etm_config){
		.is_ete = unit->protocol == PROTOCOL_ETE,
		.has_q_elements = bit_field(idr0, QSUPP, 2),
		.uses_return_stack = unit->parameters[ETM_CONFIG] & ETM4_RETURN_STACK,
		.traces_waits = idr2 & BIT(WFXMODE),
		.cycle_counts_commit = !(idr0 & BIT(COMMOPT)),
		.transaction_start_is_p0 = !(idr0 & BIT(COMMTRANS)),
		.context_id_size = (u8)MIN(bit_field(idr2, CIDSIZE, 5), sizeof(u32)),
		.vmid_size = (u8)MIN(bit_field(idr2, VMIDSIZE, 5), sizeof(u32)),
		.most_speculative = (u32)unit->parameters[ETM4_IDR8],
	};
}

#endif
