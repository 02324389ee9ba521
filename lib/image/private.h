/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the files behind image.h share. */
#ifndef PERFPROOF_IMAGE_PRIVATE_H
#define PERFPROOF_IMAGE_PRIVATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/hash.h"
#include "image/cfi.h"
#include "image/image.h"

struct images {
	struct search search;
	const char *kcore;
	bool lines;
	struct hash all;
	struct arena arena;
	atomic_bool out_of_memory;

	pthread_mutex_t kallsyms_lock;
	struct lines kallsyms;
	bool kallsyms_given, kallsyms_read;
	struct symbols kernel_symbols, module_symbols;
	struct image_key kernel;

	pthread_mutex_t warnings_lock;
	ARRAY(const char *) warnings;
	struct arena warnings_arena;
};

/* Locks are taken in this order: rule_lock, lock, then those of struct images. */
struct loaded_image {
	struct image image;
	struct images *images;

	pthread_mutex_t lock;
	atomic_bool searched; /* then @found and @binary do not change */
	enum search_result found;
	struct elf_file binary, debug, debugdata, dwz, kcore;
	bool debug_searched, dwarf_opened;
	struct lines perf_map;
	atomic_bool symbols_loaded; /* then these three do not change */
	struct symbols own_symbols;
	struct symbols *shared_symbols; /* kallsyms, if that is where its symbols are */
	u64 bias; /* what to add to an offset, where no segment says */
	Dwarf *dwz_dwarf;
	struct source source;
	struct hash sources;

	atomic_bool code_searched; /* of the kernel; then these do not change */
	const struct elf_file *code;
	u64 code_bias;

	pthread_mutex_t rule_lock;
	bool cfi_opened;
	struct cfi cfi;
	Dwarf *frame_dwarf;
	struct hash rules, distinct_rules;
};

static inline struct loaded_image *loaded(struct image *image)
{
	return (struct loaded_image *)image;
}

/* What to add to an address of the recorded kernel, to find it among these symbols. */
u64 kernel_shift(struct images *images, const struct symbols *symbols, const struct image_key *key);

/* With the image's lock held. */
void image_search(struct loaded_image *image);
void image_search_debug(struct loaded_image *image);
void image_load_symbols(struct loaded_image *image);
void image_close(struct loaded_image *image);

#endif
