/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * struct perf_event_attr, at every size that it has had.
 *
 * The members have the kernel's names, and those that an older attr lacks are zero. A size outside
 * ATTR_FIRST_SIZE to ATTR_MAX_SIZE is rejected through the codec. A larger attr than is known here
 * keeps its tail, so that it can be written again unchanged.
 */
#ifndef PERFPROOF_DATA_ATTR_H
#define PERFPROOF_DATA_ATTR_H

#include "data/abi.h"
#include "data/codec.h"

enum { ATTR_FIRST_SIZE = 64, ATTR_KNOWN_SIZE = 176, ATTR_MAX_SIZE = 4096 };

struct attr {
	u32 type, size;
	u64 config, sample_period, sample_type, read_format;
	u64 flags; /* as attr_flags numbers them, whatever the file's order */
	u32 wakeup_events, bp_type;
	u64 config1, config2, branch_sample_type, sample_regs_user;
	u32 sample_stack_user;
	s32 clockid;
	u64 sample_regs_intr;
	u32 aux_watermark;
	u16 sample_max_stack;
	u32 aux_sample_size, aux_action;
	u64 sig_data, config3, config4;
	u16 simd_enabled, simd_pred_qwords, simd_vec_qwords;
	u32 simd_pred_intr, simd_pred_user;
	u64 simd_vec_intr, simd_vec_user;
	struct bytes unknown; /* what a newer attr has after these */
};

extern const struct bitfield attr_flags[];

/* An attr that takes up @room bytes, or as many as it says itself if that is 0. */
void attr_codec(struct codec *c, struct attr *attr, u32 room);

/* On a machine with several kinds of core: the PMU that a generic event is for. Else 0. */
static inline u32 attr_core_pmu(const struct attr *attr)
{
	bool is_generic = attr->type == EVENT_HARDWARE || attr->type == EVENT_HW_CACHE;

	return is_generic ? (u32)(attr->config >> 32) : 0;
}

/* The bytes that it takes up by its own word. */
static inline u32 attr_size(const struct attr *attr)
{
	return attr->size ? attr->size : ATTR_FIRST_SIZE;
}

#endif
