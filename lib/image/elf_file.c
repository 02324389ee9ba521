// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/elf_file.h"

#include <elfutils/libdwelf.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/packed.h"
#include "base/text.h"
#include "image/unzstd.h"

#ifndef ELFCOMPRESS_ZSTD
#define ELFCOMPRESS_ZSTD 2
#endif

/* For a file without an entry point: far from any code, and safe to add an offset to. */
#define NO_ENTRY (UINT64_MAX / 2)

enum { LONGEST_SECTION_NAME = 64, NOTE_ALIGNMENT = 4 };

static bool read_segments(struct elf_file *file)
{
	u32 index_type = file->arch ? file->arch->index_segment_type : 0;
	size_t count = 0;
	GElf_Phdr header;

	elf_getphdrnum(file->elf, &count);
	for (size_t i = 0; i < count && gelf_getphdr(file->elf, (int)i, &header); i++) {
		struct segment segment = { .offset = header.p_offset,
					   .address = header.p_vaddr,
					   .size = header.p_filesz,
					   .memory_size = header.p_memsz,
					   .executable = header.p_flags & PF_X };

		if (header.p_type == PT_GNU_EH_FRAME)
			file->eh_frame_hdr = segment.address;
		if (index_type && header.p_type == index_type)
			file->unwind_index = segment;
		if (header.p_type == PT_LOAD && segment.size &&
		    !array_add(&file->segments, segment))
			return false;
	}
	return true;
}

/* The files of "perf inject --jit" have had no segments, and then .text says where the code is. */
static bool make_up_segment(struct elf_file *file)
{
	GElf_Shdr text;

	if (file->segments.count || file->relocatable || !elf_section_named(file, ".text", &text) ||
	    text.sh_type == SHT_NOBITS)
		return true;
	return array_add(&file->segments, (struct segment){ .address = text.sh_addr,
							    .offset = text.sh_offset,
							    .size = text.sh_size });
}

static bool read_headers(struct elf_file *file)
{
	GElf_Ehdr header;
	const void *id;
	ssize_t size;

	if (!gelf_getehdr(file->elf, &header))
		return false;
	file->format.big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	file->format.word_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? sizeof(u64) : sizeof(u32);
	file->machine = header.e_machine;
	file->arch = arch_from_elf(header.e_machine, file->format.word_size);
	file->relocatable = header.e_type == ET_REL;
	file->entry = header.e_entry ? header.e_entry : NO_ENTRY;
	size = dwelf_elf_gnu_build_id(file->elf, &id);
	if (size > 0)
		file->id = build_id_from(id, (size_t)size);
	return read_segments(file) && make_up_segment(file);
}

/* Maps the file, and makes libelf forget @fd. */
static void map_file(struct elf_file *file, int fd)
{
	file->elf = dwelf_elf_begin(fd);
	file->bytes = (struct bytes){ 0 };
	if (!file->elf)
		return;
	file->bytes.data = (const u8 *)elf_rawfile(file->elf, &file->bytes.size);
	elf_cntl(file->elf, ELF_C_FDDONE);
}

/* Puts what a zstd file holds in its place. Gives NULL, or why that cannot be done. */
static const char *map_unpacked_file(struct elf_file *file)
{
	int fd = memfd_create("elf", MFD_CLOEXEC);
	const char *cause;

	if (fd < 0)
		return "there is no room for it";
	cause = unzstd_elf_file(file->bytes, fd);
	if (!cause) {
		elf_end(file->elf);
		map_file(file, fd);
		file->in_memory = true;
	}
	close(fd);
	return cause;
}

/* The file itself is asked, since libdw gives only the content of those that it can unpack. */
static bool is_packed_file(int fd)
{
	u8 start[8];
	ssize_t size = pread(fd, start, sizeof(start), 0);

	return size > 0 && is_packed((struct bytes){ .data = start, .size = (size_t)size });
}

/* Programs map files of every kind, so one that is not meant to be ELF is not damaged. */
static const char *damage_of(struct bytes bytes, bool was_packed)
{
	if (bytes.data && bytes.size >= SELFMAG && !memcmp(bytes.data, ELFMAG, SELFMAG))
		return "its ELF header is damaged";
	return was_packed ? "it does not unpack to an ELF file" : NULL;
}

/* Closes @fd, as a recording can name more files than a process may have open. */
static bool open_descriptor(struct elf_file *file, const char *path, int fd)
{
	const char *damage = NULL;
	bool was_packed;
	struct stat st;

	*file = (struct elf_file){ 0 };
	if (fd < 0)
		return false;
	if (fstat(fd, &st) == 0) {
		file->inode = st.st_ino;
		file->modified = st.st_mtime;
	}
	was_packed = is_packed_file(fd);
	map_file(file, fd);
	close(fd);
	if (!file->elf)
		damage = "it is damaged, or does not unpack";
	else if (is_zstd(file->bytes))
		damage = map_unpacked_file(file);
	file->path = strdup(path);
	if (file->path && file->bytes.data && elf_kind(file->elf) == ELF_K_ELF &&
	    read_headers(file))
		return true;
	if (!damage)
		damage = damage_of(file->bytes, was_packed);
	elf_close(file);
	file->damage = damage;
	return false;
}

bool elf_open(struct elf_file *file, const char *path)
{
	return open_descriptor(file, path, file_open_regular(path));
}

static int memory_file(struct bytes bytes)
{
	int fd = memfd_create("elf", MFD_CLOEXEC);

	if (fd >= 0 && !file_write_all(fd, bytes)) {
		close(fd);
		fd = -1;
	}
	return fd;
}

bool elf_open_bytes(struct elf_file *file, const char *path, struct bytes bytes)
{
	bool opened = open_descriptor(file, path, memory_file(bytes));

	file->in_memory = opened;
	return opened;
}

int elf_descriptor(const struct elf_file *file)
{
	return file->in_memory ? memory_file(file->bytes) : file_open_regular(file->path);
}

void elf_close(struct elf_file *file)
{
	elf_end(file->elf);
	free(file->path);
	array_free(&file->segments);
	array_for_each(content, &file->unpacked)
		free(*content);
	array_free(&file->unpacked);
	*file = (struct elf_file){ 0 };
}

const char *elf_section_name(const struct elf_file *file, const GElf_Shdr *header)
{
	const char *name = NULL;
	size_t names;

	if (elf_getshdrstrndx(file->elf, &names) == 0)
		name = elf_strptr(file->elf, names, header->sh_name);
	return name ? name : "";
}

Elf_Scn *elf_section_named(const struct elf_file *file, const char *name, GElf_Shdr *header)
{
	for (Elf_Scn *s = NULL; file->elf && (s = elf_nextscn(file->elf, s));)
		if (gelf_getshdr(s, header) && same_string(elf_section_name(file, header), name))
			return s;
	return NULL;
}

Elf_Scn *elf_section_of_type(const struct elf_file *file, u32 type, GElf_Shdr *header)
{
	for (Elf_Scn *s = NULL; file->elf && (s = elf_nextscn(file->elf, s));)
		if (gelf_getshdr(s, header) && header->sh_type == type)
			return s;
	return NULL;
}

struct bytes elf_section_bytes(const struct elf_file *file, const GElf_Shdr *header)
{
	struct cursor c = cursor_at(file->bytes, header->sh_offset, file->format);

	return cursor_bytes(&c, header->sh_type == SHT_NOBITS ? 0 : header->sh_size);
}

/*
 * Of several with the name, the last: in a .dwo file, gcc gives each type unit a .debug_info.dwo of
 * its own, before that of the code.
 */
static Elf_Scn *section_with_content(const struct elf_file *file, const char *name,
				     GElf_Shdr *header)
{
	char gnu_name[LONGEST_SECTION_NAME];
	Elf_Scn *found = NULL;
	GElf_Shdr candidate;

	snprintf(gnu_name, sizeof(gnu_name), ".z%s", name + 1);
	for (Elf_Scn *s = NULL; file->elf && (s = elf_nextscn(file->elf, s));) {
		const char *its_name;

		if (!gelf_getshdr(s, &candidate) || candidate.sh_type == SHT_NOBITS ||
		    !candidate.sh_size)
			continue;
		its_name = elf_section_name(file, &candidate);
		if (same_string(its_name, name) || same_string(its_name, gnu_name)) {
			found = s;
			*header = candidate;
		}
	}
	return found;
}

bool elf_has_section(const struct elf_file *file, const char *name)
{
	GElf_Shdr header;

	return section_with_content(file, name, &header);
}

static const char *read_zstd_section(struct elf_file *file, const GElf_Shdr *header, u64 size,
				     struct bytes *content)
{
	struct cursor c = cursor_at(elf_section_bytes(file, header),
				    gelf_fsize(file->elf, ELF_T_CHDR, 1, EV_CURRENT), file->format);
	const char *cause;
	void *buffer;

	if (!size || size > PTRDIFF_MAX || size / ZSTD_HIGHEST_RATIO > cursor_left(&c))
		return "its header gives an impossible size";
	buffer = malloc((size_t)size);
	if (!buffer || !array_add(&file->unpacked, buffer)) {
		free(buffer);
		return "there is no room for it";
	}
	cause = unzstd_section(cursor_bytes(&c, cursor_left(&c)), buffer, (size_t)size);
	if (!cause)
		*content = (struct bytes){ .data = buffer, .size = (size_t)size };
	return cause;
}

/* libelf unpacks in place: afterwards the header and the data are those of a plain section. */
static bool unpack_zlib_section(const struct elf_file *file, Elf_Scn *section,
				const GElf_Shdr *header)
{
	if (header->sh_flags & SHF_COMPRESSED)
		return elf_compress(section, 0, 0) >= 0;
	if (starts_with(elf_section_name(file, header), ".z") &&
	    dwelf_scn_gnu_compressed_size(section) >= 0)
		return elf_compress_gnu(section, 0, 0) >= 0;
	return true;
}

const char *elf_read_section(struct elf_file *file, const char *name, struct bytes *content)
{
	GElf_Shdr header;
	GElf_Chdr packing;
	Elf_Scn *section = section_with_content(file, name, &header);
	const Elf_Data *data;

	*content = (struct bytes){ 0 };
	if (!section)
		return NULL;
	if (header.sh_flags & SHF_COMPRESSED && gelf_getchdr(section, &packing) &&
	    packing.ch_type == ELFCOMPRESS_ZSTD)
		return read_zstd_section(file, &header, packing.ch_size, content);
	data = unpack_zlib_section(file, section, &header) ? elf_getdata(section, NULL) : NULL;
	if (!data)
		return elf_errmsg(-1);
	if (data->d_buf)
		*content = (struct bytes){ .data = data->d_buf, .size = data->d_size };
	return NULL;
}

bool elf_address(const struct elf_file *file, u64 offset, u64 *address)
{
	array_for_each(segment, &file->segments) {
		if (offset - segment->offset < segment->size) {
			*address = offset - segment->offset + segment->address;
			return true;
		}
	}
	/* The last page that is mapped from the file also has the start of .bss. */
	array_for_each(segment, &file->segments) {
		if (offset - segment->offset < segment->memory_size) {
			*address = offset - segment->offset + segment->address;
			return true;
		}
	}
	return false;
}

bool elf_code(const struct elf_file *file, u64 address, struct code *code)
{
	array_for_each(segment, &file->segments) {
		struct cursor c = cursor_at(file->bytes, segment->offset, file->format);

		if (address - segment->address >= segment->size)
			continue;
		*code = (struct code){ .pc = address,
				       .start = segment->address,
				       .bytes = cursor_bytes(&c, segment->size),
				       .format = file->format };
		return true;
	}
	return false;
}

struct build_id build_id_in_notes(struct bytes notes)
{
	struct byte_format host = { .big_endian = HOST_BIG_ENDIAN, .word_size = sizeof(long) };
	struct cursor c = cursor_over(notes, host);

	while (cursor_left(&c)) {
		u64 name_size = cursor_u32(&c);
		u64 size = cursor_u32(&c);
		u32 type = cursor_u32(&c);
		struct bytes name = cursor_bytes(&c, ROUND_UP(name_size, NOTE_ALIGNMENT));
		struct bytes content = cursor_bytes(&c, ROUND_UP(size, NOTE_ALIGNMENT));

		if (!c.overrun && type == NT_GNU_BUILD_ID && name_size == sizeof(ELF_NOTE_GNU) &&
		    name.data && !memcmp(name.data, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU)))
			return build_id_from(content.data, (size_t)size);
	}
	return (struct build_id){ 0 };
}
