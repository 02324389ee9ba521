// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/binary.h"

#include <gelf.h>
#include <unistd.h>

#include "base/file.h"
#include "util/paths.h"

/* By its link, or by its build id. libdw's own search would also ask debuginfod servers. */
static int find_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
			   const char *path, const char *link, GElf_Word crc, char **found)
{
	struct binary *binary = *user;
	const unsigned char *id;
	struct text by_id = { 0 };
	GElf_Addr where;
	int size = dwfl_module_build_id(module, &id, &where), fd = -1;

	(void)name, (void)base, (void)path, (void)crc, (void)found;
	if (link)
		fd = file_open_regular(path_beside(&binary->arena, binary->path, link));
	if (fd >= 0 || size < 2)
		return fd;
	text_printf(&by_id, "%s/usr/lib/debug/.build-id/%02x/", binary->symfs, id[0]);
	text_hex_bytes(&by_id, (struct bytes){ .data = id + 1, .size = (size_t)size - 1 });
	text_puts(&by_id, ".debug");
	return file_open_regular(keep_text(&binary->arena, &by_id));
}

static void read_segments(struct binary *binary, Elf *elf)
{
	GElf_Phdr header;

	for (int i = 0; gelf_getphdr(elf, i, &header); i++) {
		const struct binary_segment *first;

		binary->has_frame_header |= header.p_type == PT_GNU_EH_FRAME;
		if (header.p_type != PT_LOAD)
			continue;
		append(&binary->segments, (struct binary_segment){ .offset = header.p_offset,
								   .size = header.p_filesz,
								   .address = header.p_vaddr });
		first = binary->segments.at;
		if (header.p_flags & PF_X &&
		    header.p_vaddr - header.p_offset != first->address - first->offset)
			binary->has_shifted_code = true;
	}
}

static void read_sections(struct binary *binary, Elf *elf)
{
	size_t names = 0;
	GElf_Shdr header;

	elf_getshdrstrndx(elf, &names);
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		const char *name;

		if (!gelf_getshdr(section, &header))
			continue;
		name = elf_strptr(elf, names, header.sh_name);
		binary->has_every_name |= header.sh_type == SHT_SYMTAB;
		binary->has_mini_debug_info |= name && same_string(name, ".gnu_debugdata");
	}
}

static void read_functions(struct binary *binary)
{
	int count = dwfl_module_getsymtab(binary->module);

	for (int i = 0; i < count; i++) {
		GElf_Addr start;
		GElf_Word section;
		GElf_Sym symbol;
		const char *name = dwfl_module_getsym_info(binary->module, i, &symbol, &start,
							   &section, NULL, NULL);
		int type = name ? GELF_ST_TYPE(symbol.st_info) : STT_FILE;

		/* Arm's lowest bit chooses the instruction set. */
		if (name && binary->arch)
			start &= ~(GElf_Addr)binary->arch->mode_bits;
		if ((type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE) &&
		    section != SHN_UNDEF && *name)
			append(&binary->functions, (struct binary_function){ .start = start,
									     .size = symbol.st_size,
									     .name = name });
	}
	(void)must(array_sort_by_key(&binary->functions));
}

static bool load(struct binary *binary)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = find_debug_file };
	int fd = file_open_regular(binary->path);
	GElf_Ehdr header;
	Dwarf_Addr bias;
	void **user;
	Elf *elf;

	if (fd < 0)
		return false;
	binary->dwfl = must(dwfl_begin(&callbacks));
	binary->module = dwfl_report_elf(binary->dwfl, binary->path, binary->path, fd, 0, true);
	if (!binary->module) {
		close(fd);
		return false;
	}
	dwfl_report_end(binary->dwfl, NULL, NULL);
	dwfl_module_info(binary->module, &user, NULL, NULL, NULL, NULL, NULL, NULL);
	*user = binary;
	elf = dwfl_module_getelf(binary->module, &bias);
	if (!elf || !gelf_getehdr(elf, &header))
		return false;
	binary->arch = arch_from_elf(header.e_machine, gelf_getclass(elf) == ELFCLASS64 ? 8 : 4);
	binary->is_big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	binary->bytes.data = (const u8 *)elf_rawfile(elf, &binary->bytes.size);
	read_segments(binary, elf);
	read_sections(binary, elf);
	read_functions(binary);
	return true;
}

struct binary *binary_open(const char *path, const char *symfs)
{
	struct binary *binary = must(calloc(1, sizeof(*binary)));

	binary->path = must(arena_strdup(&binary->arena, path));
	binary->symfs = must(arena_strdup(&binary->arena, symfs));
	if (load(binary))
		return binary;
	binary_close(binary);
	return NULL;
}

void binary_close(struct binary *binary)
{
	if (!binary)
		return;
	hash_for_each(slot, &binary->frames)
		free(((struct binary_frame *)slot->value)->row);
	hash_free(&binary->frames);
	array_free(&binary->segments);
	array_free(&binary->functions);
	dwfl_end(binary->dwfl);
	arena_free(&binary->arena);
	free(binary);
}

bool binary_address_of(const struct binary *binary, u64 offset, u64 *address)
{
	array_for_each(segment, &binary->segments) {
		if (offset - segment->offset < segment->size) {
			*address = offset - segment->offset + segment->address;
			return true;
		}
	}
	return false;
}

static Dwarf_Frame *find_row(Dwarf_CFI *table, u64 address)
{
	Dwarf_Frame *row;

	return table && dwarf_cfi_addrframe(table, address, &row) == 0 ? row : NULL;
}

const struct binary_frame *binary_frame(struct binary *binary, u64 address)
{
	struct binary_frame *frame = hash_get(&binary->frames, address);
	Dwarf_Addr bias;

	if (frame)
		return frame;
	frame = must(arena_alloc(&binary->arena, sizeof(*frame)));
	frame->row = find_row(dwfl_module_eh_cfi(binary->module, &bias), address);
	if (!frame->row) {
		frame->row = find_row(dwfl_module_dwarf_cfi(binary->module, &bias), address);
		frame->is_in_debug_frame = frame->row;
	}
	(void)must(hash_add(&binary->frames, address, frame));
	return frame;
}

/* A symbol table may have a version after a name, and ppc64's first ABI a dot before it. */
static bool is_same_function(const char *a, const char *b)
{
	size_t length;

	a += *a == '.';
	b += *b == '.';
	length = strcspn(a, "@");
	return length == strcspn(b, "@") && !memcmp(a, b, length);
}

static bool is_mangled(const char *name)
{
	return starts_with(name, "_Z") || starts_with(name, "_R") || starts_with(name, "caml");
}

static bool starts_at(const struct binary *binary, u64 start, const char *name)
{
	for (size_t i = array_count_up_to(&binary->functions, start); i--;) {
		const struct binary_function *function = &binary->functions.at[i];

		if (function->start != start)
			break;
		if (is_same_function(function->name, name) || is_mangled(function->name))
			return true;
	}
	return false;
}

/*
 * A stripped file does not know every name, and a debug file that we do not look for may add some.
 * So it can deny only a name that it has elsewhere, or an address that lies in another function.
 */
bool binary_denies_name(const struct binary *binary, u64 address, const char *name, u64 offset)
{
	/* A stub is named after what it leads to, and has no symbol of its own. */
	if (strstr(name, "@plt") || starts_at(binary, address - offset, name))
		return false;
	array_for_each(function, &binary->functions) {
		bool has_address = address - function->start < function->size;

		if (is_same_function(function->name, name))
			return true;
		if (has_address && (binary->has_every_name || function->start != address - offset))
			return true;
	}
	return false;
}
