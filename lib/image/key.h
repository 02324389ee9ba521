/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What tells one image from another. */
#ifndef PERFPROOF_IMAGE_KEY_H
#define PERFPROOF_IMAGE_KEY_H

#include "image/search.h"

enum image_kind {
	IMAGE_FILE,
	IMAGE_VDSO,
	IMAGE_MEMORY, /* no file is behind it */
	IMAGE_JIT,
	IMAGE_KERNEL,
	IMAGE_MODULE,
	IMAGE_KERNEL_CODE, /* a BPF program or trampoline: one symbol, with the image's name */
};

/* The file's pid and the anchor are only hints, and those of the first key are kept. */
struct image_key {
	enum image_kind kind;
	struct wanted_file file;
	/* Where a module or kernel code is. For the kernel, where the symbol @anchor was. */
	u64 address;
	const char *anchor;
};

#endif
