/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Something that was mapped into memory: a program, a library, the vdso, the kernel, a module or
 * JIT code. Its files are opened when it is first asked about, and each answer is kept.
 *
 * A place in an image is an offset: in the file for ELF files and modules, else the address itself.
 * One thread adds images; any thread may ask about them.
 */
#ifndef PERFPROOF_IMAGE_IMAGE_H
#define PERFPROOF_IMAGE_IMAGE_H

#include "image/search.h"
#include "image/source.h"
#include "image/symbols.h"

struct images;

enum image_kind {
	IMAGE_FILE,
	IMAGE_VDSO,
	IMAGE_MEMORY, /* no file is behind it */
	IMAGE_JIT,
	IMAGE_KERNEL,
	IMAGE_MODULE,
	IMAGE_KERNEL_CODE, /* a BPF program or trampoline: one symbol, with the image's name */
};

struct image_key {
	enum image_kind kind;
	struct wanted_file file;
	/* Where a module or kernel code is. For the kernel, where the symbol @anchor was. */
	u64 address;
	const char *anchor;
};

struct image {
	struct image_key key;
	const char *name, *short_name; /* printable */
	size_t name_length;
};

struct place {
	const char *name; /* of the symbol, or NULL */
	size_t name_length;
	u64 offset; /* from the symbol */
};

struct images_options {
	const char *symfs, *cache, *kallsyms, *vmlinux, *kcore;
	bool lines; /* image_source() gives them */
};

/* Fails if a file or directory that the options name cannot be used. */
struct images *images_new(const struct images_options *options, struct pp_error *error);
void images_free(struct images *images);
/* Before the first image is added. */
struct search *images_search(struct images *images);

/* The one image with this key. NULL when memory has run out. */
struct image *images_add(struct images *images, const struct image_key *key, const char *name,
			 const char *short_name);

/* For what the user should know at the end, such as files that were refused. Any thread may. */
void images_warn(struct images *images, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sorted. No thread may be asking. */
size_t images_warnings(struct images *images, const char *const **warnings);
/* Whether some answer was incomplete because memory ran out. */
bool images_out_of_memory(struct images *images);

void image_place(struct image *image, u64 offset, struct place *place);
/* The line and the inlined calls. Never NULL. */
const struct source_location *image_source(struct image *image, u64 offset);

/* The file that was mapped. If it is NULL, *@why says what became of the search. */
const struct elf_file *image_binary(struct image *image, enum search_result *why);
/* NULL if there is no separate debug file. */
const struct elf_file *image_debug_file(struct image *image);

/* As cfi_rule(), for an image that has a binary. NULL if there is no rule. */
const struct rule *image_rule(struct image *image, u64 offset, bool exact);
/* Both give the bytes from there on, or none. The kernel's come from kcore or vmlinux. */
struct bytes image_code(struct image *image, u64 offset);
struct bytes image_kernel_code(struct image *kernel, u64 address);

#endif
