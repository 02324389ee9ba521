/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The set of a recording's images. One thread adds to it; any thread may ask about an image, or
 * warn.
 */
#ifndef PERFPROOF_IMAGE_IMAGES_H
#define PERFPROOF_IMAGE_IMAGES_H

#include "image/image.h"

struct images;

struct images_options {
	const char *symfs, *cache, *kallsyms, *vmlinux, *kcore;
	bool lines; /* image_source() gives them */
};

/* Fails if a file or directory that the options name cannot be used. */
struct images *images_new(const struct images_options *options, struct pp_error *error);
void images_free(struct images *images);
/* It may be changed only before the first image is added. */
struct search *images_search(struct images *images);

/* The one image with this key. NULL when memory has run out. */
struct image *images_add(struct images *images, const struct image_key *key, const char *name,
			 const char *short_name);

/* For what the user should know at the end, such as files that were refused. */
void images_warn(struct images *images, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sorted, and each once. No thread may be asking. */
size_t images_warnings(struct images *images, const char *const **warnings);
/* Whether some answer was incomplete because memory ran out. */
bool images_out_of_memory(struct images *images);

#endif
