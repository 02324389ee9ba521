/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Something that was mapped into memory: a program, a library, the vdso, the kernel, a module or
 * JIT code. Its files are opened when it is first asked about, and each answer is kept. Any thread
 * may ask, and an answer lasts as long as the image.
 *
 * A place in an image is an offset: in the file for ELF files, from the start of the map for
 * modules, and else the address itself.
 *
 * No question fails. What cannot be found has an empty answer, and what was there but could not be
 * used, or a lack of memory, is noted in the warnings of the set (images.h).
 */
#ifndef PERFPROOF_IMAGE_IMAGE_H
#define PERFPROOF_IMAGE_IMAGE_H

#include "image/key.h"
#include "image/location.h"
#include "image/symbols.h"

struct image {
	struct image_key key;
	const char *name, *short_name; /* printable */
	size_t name_length;
};

struct place {
	const char *name; /* of the symbol, or NULL */
	size_t name_length;
	u64 offset; /* from the symbol */
	u64 size; /* of the symbol */
};

void image_place(struct image *image, u64 offset, struct place *place);
/* The architecture's mode bits of the function there. False if no symbol tells them. */
bool image_code_mode(struct image *image, u64 offset, unsigned int *mode);
/* Whether a JIT image has a name for any address from @start up to @end. */
bool image_names_any(struct image *jit, u64 start, u64 end);
/* The line and the inlined calls. Never NULL. */
const struct source_location *image_source(struct image *image, u64 offset);

/* The file that was mapped. If it is NULL, *@why says what became of the search. */
const struct elf_file *image_binary(struct image *image, enum search_result *why);
/* NULL if there is no separate debug file. */
const struct elf_file *image_debug_file(struct image *image);

/* As cfi_rule(), for an image that has a binary. NULL if there is no rule. */
const struct rule *image_rule(struct image *image, u64 offset, bool exact);
/* The bytes from there on, or none. A module's are those of its file, before relocation. */
struct bytes image_code(struct image *image, u64 offset);
/* The same for the kernel, from kcore, which has the modules too, or else from vmlinux. */
struct bytes image_kernel_code(struct image *kernel, u64 address);
/* That file, or NULL. */
const struct elf_file *image_kernel_file(struct image *kernel);

/* Counts the image among those that the warning @loss is about. */
void image_count_loss(struct image *image, const char *loss);

/* For the set of images, which owns what they share. */
struct image_commons;

/* The strings of @identity must last. NULL when memory has run out. */
struct image *image_new(struct image_commons *commons, const struct image *identity);
void image_free(struct image *image);

#endif
