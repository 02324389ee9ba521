/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The CRC-32 of ISO 3309, which .gnu_debuglink has of its debug file. */
#ifndef PERFPROOF_BASE_CRC32_H
#define PERFPROOF_BASE_CRC32_H

#include "base/types.h"

u32 crc32_of(struct bytes bytes);

#endif
