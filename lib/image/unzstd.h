/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Unpacks the zstd in ELF files, which libelf can do only from 0.189 on, and only if it was built
 * so. Each function gives NULL when it succeeds, and else the cause, in words that last.
 */
#ifndef PERFPROOF_IMAGE_UNZSTD_H
#define PERFPROOF_IMAGE_UNZSTD_H

#include "base/types.h"

bool is_zstd(struct bytes bytes);

/* No block of 4 bytes holds more than 128 KiB. */
enum { ZSTD_HIGHEST_RATIO = 32 << 10 };

/* Fills @content, whose @size must be exactly that of what is packed. */
const char *unzstd_section(struct bytes packed, void *content, size_t size);
/* Writes to @fd. It refuses what is no ELF file, or is larger than 4 GiB. */
const char *unzstd_elf_file(struct bytes packed, int fd);

#endif
