/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The unwind rules of one image, each compiled when it is first asked for, and kept.
 *
 * Not thread-safe. But only rules_open() calls libelf, so rules_at() needs no lock on the files.
 */
#ifndef PERFPROOF_IMAGE_RULES_H
#define PERFPROOF_IMAGE_RULES_H

#include "image/cfi.h"
#include "image/files.h"

/* A zeroed one is closed. */
struct rules {
	struct warnings *warnings; /* NULL until it is open */
	struct cfi cfi;
	struct dwarf_view debug_frame;
	struct hash by_offset, distinct;
};

/* The image has a binary. */
void rules_open(struct rules *rules, struct image_files *files);
void rules_close(struct rules *rules);

/* As cfi_rule(), for an offset in the file. NULL if there is no rule. */
const struct rule *rules_at(struct rules *rules, u64 offset, bool exact);

#endif
