/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An open ELF file, of any class and byte order. A zeroed one is closed.
 *
 * libelf is not thread-safe, so whatever takes or gives a section needs the owner's lock. The
 * fields do not change while the file is open: any thread may read them, and call elf_address() and
 * elf_code().
 */
#ifndef PERFPROOF_IMAGE_ELF_FILE_H
#define PERFPROOF_IMAGE_ELF_FILE_H

#include <gelf.h>

#include "arch/arch.h"
#include "base/array.h"
#include "base/build_id.h"

struct segment {
	u64 offset, address, size;
	u64 memory_size; /* with the zeros that follow its content */
	bool executable;
};

struct elf_file {
	Elf *elf; /* NULL if it is not open */
	const char *damage; /* if opening failed although the file is ELF or compressed: why */
	char *path;
	struct bytes bytes;
	const struct arch *arch; /* NULL if it is not supported */
	struct byte_format format;
	u16 machine;
	bool relocatable, in_memory;
	struct build_id id;
	u64 inode;
	time_t modified;
	u64 entry;
	u64 eh_frame_hdr; /* its address, or 0 */
	struct segment unwind_index; /* the architecture's own; its size is 0 if there is none */
	ARRAY(struct segment) segments;
	ARRAY(void *) unpacked; /* the contents of zstd sections */
};

/* False if there is no ELF file at @path. One compressed with gzip, xz or zstd is unpacked. */
bool elf_open(struct elf_file *file, const char *path);
/* The same, for a file inside another. */
bool elf_open_bytes(struct elf_file *file, const char *path, struct bytes bytes);
/* A new descriptor of the file, or -1. */
int elf_descriptor(const struct elf_file *file);
void elf_close(struct elf_file *file);

/* Each gives NULL if there is no such section, and else fills @header. */
Elf_Scn *elf_section_named(const struct elf_file *file, const char *name, GElf_Shdr *header);
Elf_Scn *elf_section_of_type(const struct elf_file *file, u32 type, GElf_Shdr *header);
/* Never NULL. */
const char *elf_section_name(const struct elf_file *file, const GElf_Shdr *header);
/* As they are in the file; none if the file does not hold them. */
struct bytes elf_section_bytes(const struct elf_file *file, const GElf_Shdr *header);
/* Whether it is there and has content. ".debug_x" is also found as GNU's older ".zdebug_x". */
bool elf_has_section(const struct elf_file *file, const char *name);
/*
 * Such a section's content, unpacked if need be; it lasts until the file is closed. Gives NULL,
 * also for a section that is absent and so is empty, or else why it cannot be read.
 */
const char *elf_read_section(struct elf_file *file, const char *name, struct bytes *content);

/* The address to which the byte at @offset is linked. False if no segment loads it. */
bool elf_address(const struct elf_file *file, u64 offset, u64 *address);
/* Fills in the pc and the segment around it. False if there is none. */
bool elf_code(const struct elf_file *file, u64 address, struct code *code);

/* The build id in a series of ELF notes of the host's order, or none. */
struct build_id build_id_in_notes(struct bytes notes);

#endif
