/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The bits of a sample's data_src, by their places in the kernel's union perf_mem_data_src. */
#ifndef PERFPROOF_HARNESS_EXPLORE_ACCESS_BITS_H
#define PERFPROOF_HARNESS_EXPLORE_ACCESS_BITS_H

enum access_bit {
	BY_LOAD = 1,
	BY_STORE,

	LEVEL_UNKNOWN = 5,
	LEVEL_HIT,
	LEVEL_MISS,
	IN_L1,
	IN_FILL_BUFFER,
	IN_L2,
	IN_L3,
	IN_LOCAL_RAM,
	IN_REMOTE_RAM,
	IN_REMOTE_CACHE = 15,

	SNOOP_UNKNOWN = 19,
	SNOOP_NONE,
	SNOOP_HIT,
	SNOOP_MISS,
	SNOOP_MODIFIED,
	SNOOP_PEER = 39,

	LOCK_UNKNOWN = 24,
	IS_LOCKED,

	TLB_HIT = 27,
	TLB_MISS,
	IN_FIRST_TLB,
	IN_SECOND_TLB,
	BY_TABLE_WALK,
};

#endif
