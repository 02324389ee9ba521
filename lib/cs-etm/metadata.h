/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The trace units of a CoreSight recording, from its AUXTRACE_INFO and AUX_OUTPUT_HW_ID records. */
#ifndef PERFPROOF_CS_ETM_METADATA_H
#define PERFPROOF_CS_ETM_METADATA_H

#include "trace/aux.h"

#define ETM3_MAGIC UINT64_C(0x3030303030303030)
#define ETM4_MAGIC UINT64_C(0x4040404040404040)
#define ETE_MAGIC UINT64_C(0x5050505050505050)

enum etm_protocol { PROTOCOL_ETM3, PROTOCOL_PTM, PROTOCOL_ETM4, PROTOCOL_ETE };

/* A unit's parameters, in their order. */
enum { ETM_CONFIG, ETM_TRACE_ID, ETM3_CCER, ETM3_IDR, NR_ETM3_PARAMETERS };
enum {
	ETM4_IDR0 = 2,
	ETM4_IDR1,
	ETM4_IDR2,
	ETM4_IDR8,
	ETM4_AUTHSTATUS,
	ETM4_TS_SOURCE,
	ETE_DEVARCH = ETM4_TS_SOURCE,
	ETE_TS_SOURCE,
	NR_ETM_PARAMETERS
};

/* Bits of ETMCR, of TRCCONFIGR, and of the event's config. */
enum {
	ETM3_CONTEXT_ID_SIZE = 3 << 14,
	ETM4_CONTEXT_ID = 1 << 6,
	ETM4_VMID = 1 << 7,
	ETM4_TIMESTAMPS = 1 << 11,
	ETM4_RETURN_STACK = 1 << 12,
	ETM4_VMID_IS_THREAD = 1 << 15,
	ETM_OPTION_CONTEXT_ID = 1 << 14,
	ETM_OPTION_VMID = 1 << 15,
	ETM_OPTION_TIMESTAMPS = 1 << 28,
	ETM_OPTION_RETURN_STACK = 1 << 29,
};

/* The fields of an AUX_OUTPUT_HW_ID, by their lowest bit. From minor version 1 it has a sink. */
enum { HW_ID_SINK = 8, HW_ID_MINOR_VERSION = 56, HW_ID_MAJOR_VERSION = 60 };

struct etm_unit {
	enum etm_protocol protocol;
	u64 parameters[NR_ETM_PARAMETERS];
	s32 cpu;
	u8 id; /* 0 if it is not known */
	bool id_is_guessed; /* it is the header's, and a record that overrides it may be lost */
	bool has_sink; /* then the id is unique only in it */
	u32 sink;
	bool shares_clock; /* its timestamps are said to be those of TIME_CONV */
};

struct etm_metadata {
	u64 version;
	u32 pmu_type;
	ARRAY(struct etm_unit) units;
};

/* It fails on a version that is not known, or a damaged header. The caller frees the units. */
int etm_metadata_read(struct etm_metadata *metadata, const struct aux *aux, struct pp_error *error);
/* As "perf report -D" has it. */
void etm_metadata_print(struct text *out, const struct numbers *info);

/* Whether the trace of both is read in the same way. */
bool etm_units_alike(const struct etm_unit *a, const struct etm_unit *b);

/* Both give NULL if there is none. */
const struct etm_unit *etm_unit_of_cpu(const struct etm_metadata *metadata, s32 cpu);
/* The unit whose trace has this id, in the sink into which @near writes. @near may be NULL. */
const struct etm_unit *etm_unit_of_id(const struct etm_metadata *metadata,
				      const struct etm_unit *near, u8 id);

#endif
