/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The fields of a sample's data_src, which is the kernel's union perf_mem_data_src. That is laid
 * out so that it is the same u64 in either byte order.
 *
 * A level is given twice, by a bit and by a number; so is a snoop, in two fields of bits. In each
 * field of bits but SOURCE_SNOOPX, the lowest one says that nothing is known.
 */
#ifndef PERFPROOF_DATA_DATA_SOURCE_H
#define PERFPROOF_DATA_DATA_SOURCE_H

#include "base/types.h"

/* clang-format off */
enum {
	SOURCE_OPERATION_SHIFT = 0,	SOURCE_OPERATION_WIDTH = 5,
	SOURCE_LEVEL_SHIFT = 5,		SOURCE_LEVEL_WIDTH = 14,
	SOURCE_SNOOP_SHIFT = 19,	SOURCE_SNOOP_WIDTH = 5,
	SOURCE_LOCK_SHIFT = 24,		SOURCE_LOCK_WIDTH = 2,
	SOURCE_TLB_SHIFT = 26,		SOURCE_TLB_WIDTH = 7,
	SOURCE_LEVEL_NUMBER_SHIFT = 33,	SOURCE_LEVEL_NUMBER_WIDTH = 4,
	SOURCE_REMOTE_SHIFT = 37,	SOURCE_REMOTE_WIDTH = 1,
	SOURCE_SNOOPX_SHIFT = 38,	SOURCE_SNOOPX_WIDTH = 2,
	SOURCE_BLOCK_SHIFT = 40,	SOURCE_BLOCK_WIDTH = 3,
	SOURCE_HOPS_SHIFT = 43,		SOURCE_HOPS_WIDTH = 3,
};
/* clang-format on */

/* Each takes the name of a field, such as SOURCE_TLB. */
#define SOURCE_FIELD(data_src, field) bit_field(data_src, field##_SHIFT, field##_WIDTH)
#define SOURCE_MASK(field) ((BIT(field##_WIDTH) - 1) << field##_SHIFT)
#define SOURCE_BIT(field, bit) BIT(field##_SHIFT + (bit))

#endif
