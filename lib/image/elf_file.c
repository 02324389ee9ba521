// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/elf_file.h"

#include <elfutils/libdwelf.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

static bool read_segments(struct elf_file *file)
{
	size_t count = 0;

	elf_getphdrnum(file->elf, &count);
	for (size_t i = 0; i < count; i++) {
		GElf_Phdr p;

		if (!gelf_getphdr(file->elf, (int)i, &p))
			break;
		if (p.p_type == PT_GNU_EH_FRAME)
			file->eh_frame_hdr = p.p_vaddr;
		if (p.p_type == PT_ARM_EXIDX)
			file->exidx = (struct segment){ p.p_offset, p.p_vaddr, p.p_filesz };
		if (p.p_type == PT_LOAD && p.p_filesz &&
		    !array_add(&file->segments, (struct segment){ p.p_offset, p.p_vaddr, p.p_filesz,
								  p.p_flags & PF_X }))
			return false;
	}
	return true;
}

/* libdw unpacks every debug section that it finds. These are large, and nothing here reads them. */
static void hide_unused_sections(const struct elf_file *file)
{
	static const char *const unused[] = { ".debug_loc", ".debug_mac", ".debug_pub" };
	GElf_Shdr header;

	for (Elf_Scn *s = NULL; (s = elf_nextscn(file->elf, s));) {
		if (!gelf_getshdr(s, &header) || !(header.sh_flags & SHF_COMPRESSED))
			continue;
		header.sh_type = SHT_NOBITS;
		for (size_t i = 0; i < ARRAY_SIZE(unused); i++)
			if (starts_with(elf_section_name(file, &header), unused[i]))
				gelf_update_shdr(s, &header);
	}
}

/* Closes @fd, as a recording can name more files than a process may have open. */
static bool open_descriptor(struct elf_file *file, const char *path, int fd)
{
	const void *id;
	GElf_Ehdr header;
	struct stat st;
	ssize_t size;
	bool ok;

	*file = (struct elf_file){ 0 };
	if (fd < 0)
		return false;
	file->elf = dwelf_elf_begin(fd);
	if (fstat(fd, &st) == 0) {
		file->inode = st.st_ino;
		file->modified = st.st_mtime;
	}
	ok = file->elf && elf_kind(file->elf) == ELF_K_ELF && gelf_getehdr(file->elf, &header);
	if (ok) {
		file->bytes.data = (const u8 *)elf_rawfile(file->elf, &file->bytes.size);
		elf_cntl(file->elf, ELF_C_FDDONE);
	}
	close(fd);
	file->path = strdup(path);
	if (!ok || !file->bytes.data || !file->path || !read_segments(file)) {
		elf_close(file);
		return false;
	}
	file->format.big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	file->format.word_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
	file->arch = arch_from_elf(header.e_machine, file->format.word_size);
	file->relocatable = header.e_type == ET_REL;
	file->entry = header.e_entry ? header.e_entry : UINT64_MAX / 2;
	hide_unused_sections(file);
	size = dwelf_elf_gnu_build_id(file->elf, &id);
	if (size > 0)
		file->id = build_id_from(id, (size_t)size);
	return true;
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
	return file->in_memory = open_descriptor(file, path, memory_file(bytes));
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

static Elf_Scn *find_section(const struct elf_file *file, const char *name, u32 type,
			     GElf_Shdr *header)
{
	for (Elf_Scn *s = NULL; file->elf && (s = elf_nextscn(file->elf, s));)
		if (gelf_getshdr(s, header) &&
		    (name ? same_string(elf_section_name(file, header), name) :
			    header->sh_type == type))
			return s;
	return NULL;
}

Elf_Scn *elf_section_named(const struct elf_file *file, const char *name, GElf_Shdr *header)
{
	return find_section(file, name, 0, header);
}

Elf_Scn *elf_section_of_type(const struct elf_file *file, u32 type, GElf_Shdr *header)
{
	return find_section(file, NULL, type, header);
}

struct bytes elf_section_bytes(const struct elf_file *file, const GElf_Shdr *header)
{
	struct cursor c = cursor_at(file->bytes, header->sh_offset, file->format);

	return cursor_bytes(&c, header->sh_type == SHT_NOBITS ? 0 : header->sh_size);
}

bool elf_has_section(const struct elf_file *file, const char *name)
{
	GElf_Shdr header;

	return elf_section_named(file, name, &header) && elf_section_bytes(file, &header).size;
}

bool elf_address(const struct elf_file *file, u64 offset, u64 *address)
{
	array_for_each(segment, &file->segments) {
		if (offset - segment->offset < segment->size) {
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
	struct cursor c = cursor_over(notes, (struct byte_format){ HOST_BIG_ENDIAN, sizeof(long) });

	while (cursor_left(&c)) {
		u64 name_size = cursor_u32(&c), size = cursor_u32(&c), type = cursor_u32(&c);
		struct bytes name = cursor_bytes(&c, ROUND_UP(name_size, 4));
		struct bytes content = cursor_bytes(&c, ROUND_UP(size, 4));

		if (!c.overrun && type == NT_GNU_BUILD_ID && name_size == 4 && name.data &&
		    !memcmp(name.data, "GNU", 4))
			return build_id_from(content.data, (size_t)size);
	}
	return (struct build_id){ 0 };
}
