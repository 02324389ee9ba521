// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/loaded.h"

#include "image/plt.h"
#include "synth/host_maps.h"

enum { PAGE = 4096, WRAPPING = 128, LARGEST_VDSO = 64 << 10 };

/* The file that is made around a trampoline page: its headers, and then this much of the page. */
enum { WRAPPED = PAGE / 2 };

/* An ELF header, and a program header that loads the whole file at the address 0. */
static void write_wrapping(struct text *out, const struct elf_file *program)
{
	struct codec c = codec_writing(out, program->format);
	unsigned int word = program->format.word_size;
	bool is_64 = word == sizeof(u64);
	u64 header_size = is_64 ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
	u64 segment_size = is_64 ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr);

	text_add(out, program->bytes.data, EI_NIDENT);
	codec_number(&c, "e_type", ET_DYN, sizeof(u16));
	codec_number(&c, "e_machine", program->arch->machine, sizeof(u16));
	codec_number(&c, "e_version", EV_CURRENT, sizeof(u32));
	codec_number(&c, "e_entry", 0, word);
	codec_number(&c, "e_phoff", header_size, word);
	codec_number(&c, "e_shoff", 0, word);
	codec_number(&c, "e_flags", 0, sizeof(u32));
	codec_number(&c, "e_ehsize", header_size, sizeof(u16));
	codec_number(&c, "e_phentsize", segment_size, sizeof(u16));
	codec_number(&c, "e_phnum", 1, sizeof(u16));
	codec_pad(&c, header_size - out->size);

	codec_number(&c, "p_type", PT_LOAD, sizeof(u32));
	if (is_64)
		codec_number(&c, "p_flags", PF_R | PF_X, sizeof(u32));
	codec_number(&c, "p_offset", 0, word);
	codec_number(&c, "p_vaddr", 0, word);
	codec_number(&c, "p_paddr", 0, word);
	codec_number(&c, "p_filesz", WRAPPING + WRAPPED, word);
	codec_number(&c, "p_memsz", WRAPPING + WRAPPED, word);
	if (!is_64)
		codec_number(&c, "p_flags", PF_R | PF_X, sizeof(u32));
	codec_pad(&c, WRAPPING - out->size);
}

/* An older QEMU keeps its signal trampolines in a page of no file, so they are given one. */
static bool wrap_page(struct elf_file *file, const struct debuggee *d, pid_t thread, u64 page)
{
	struct text bytes = { 0 };
	bool ok;

	write_wrapping(&bytes, &d->out->binary);
	ok = debuggee_read(d, thread, page, must(text_extend(&bytes, WRAPPED)), WRAPPED) ==
		     WRAPPED &&
	     elf_open_bytes(file, "/trampoline", text_bytes(&bytes));
	text_free(&bytes);
	return ok;
}

/* QEMU relocates all of its vdso but .symtab, which is then wrong. .dynsym has the same names. */
static void drop_symbol_table(const struct elf_file *file, u8 *bytes)
{
	GElf_Shdr header;
	GElf_Ehdr elf;
	Elf_Scn *section = elf_section_of_type(file, SHT_SYMTAB, &header);

	if (section && gelf_getehdr(file->elf, &elf))
		memset(bytes + elf.e_shoff + elf_ndxscn(section) * elf.e_shentsize, 0,
		       elf.e_shentsize);
}

static bool read_vdso(struct elf_file *file, const struct debuggee *d, pid_t thread,
		      const struct host_map *map)
{
	u8 *bytes = must(arena_alloc(&d->out->arena, LARGEST_VDSO));
	size_t size = debuggee_read(d, thread, map->start - d->base, bytes,
				    (size_t)MIN(map->end - map->start, LARGEST_VDSO));
	const struct bytes content = { .data = bytes, .size = size };

	if (d->machine->emulator && elf_open_bytes(file, "[vdso]", content)) {
		drop_symbol_table(file, bytes);
		elf_close(file);
	}
	return elf_open_bytes(file, "[vdso]", content);
}

/*
 * Since 8.2 QEMU gives a program a vdso, which to the host is memory of no file. This renames and
 * narrows @map to that, if an ELF file begins shortly before @address. Addresses are the host's.
 */
static void find_emulated_vdso(const struct debuggee *d, pid_t thread, u64 address,
			       struct host_map *map)
{
	char magic[SELFMAG];

	for (u64 page = address & -(u64)PAGE; page >= map->start && address - page < LARGEST_VDSO;
	     page -= PAGE) {
		if (debuggee_read(d, thread, page - d->base, magic, SELFMAG) == SELFMAG &&
		    memcmp(magic, ELFMAG, SELFMAG) == 0) {
			map->start = page;
			strcpy(map->path, "[vdso]");
			return;
		}
	}
}

/* QEMU's own code is relocated to its place, so each place has its file. */
static const char *emulator_path(const struct debuggee *d, u64 address)
{
	return format(&d->out->arena, "/emulator-%" PRIx64, address / PAGE);
}

static bool load(struct loaded_files *files, struct debuggee *d, pid_t thread, struct sample_id id,
		 u64 address, const struct host_map *map)
{
	struct loaded_elf *elf = must(arena_alloc(&d->out->arena, sizeof(*elf)));
	u64 offset = address + d->base - map->start + map->offset, bias;
	const char *path = *map->path == '/' ? synth_path(d->out, map->path) : NULL;

	append(&files->owned, elf);
	if (same_string(map->path, "[vdso]") && read_vdso(&elf->file, d, thread, map)) {
		/* QEMU's may have no build id, so it could not be found under the usual name. */
		path = d->machine->emulator ? emulator_path(d, address) : "[vdso]";
	} else if (!*map->path && d->overshoots &&
		   wrap_page(&elf->file, d, thread, address & -(u64)PAGE)) {
		path = emulator_path(d, address);
		offset = WRAPPING + address % PAGE;
	} else if (!path || !elf_open(&elf->file, map->path)) {
		return false;
	}
	elf->origin = format(&d->out->arena, "%s", map->path);
	(void)must(elf_add_symbols(&elf->symbols, &elf->file,
				   elf_has_section(&elf->file, ".symtab") ? SHT_SYMTAB : SHT_DYNSYM,
				   &elf->file) &&
		   symbols_sort(&elf->symbols) && elf_add_plt_symbols(&elf->symbols, &elf->file));
	bias = synth_map(d->out, id, &elf->file, path, address, offset);
	array_for_each(segment, &elf->file.segments)
		if (segment->executable)
			append(&files->all, (struct loaded_file){
						    .start = bias + segment->address,
						    .end = bias + segment->address + segment->size,
						    .offset = segment->offset,
						    .bias = bias,
						    .elf = elf,
						    .is_sure = true,
					    });
	return true;
}

static struct loaded_file *find(struct loaded_files *files, u64 address)
{
	for (size_t i = files->all.count; i--;)
		if (address >= files->all.at[i].start && address < files->all.at[i].end)
			return &files->all.at[i];
	return NULL;
}

const struct loaded_file *loaded_file_at(struct loaded_files *files, struct debuggee *d,
					 pid_t thread, struct sample_id id, u64 address)
{
	struct loaded_file *file = find(files, address);
	struct host_map map;
	char maps[32];

	if (file && file->is_sure)
		return file;
	snprintf(maps, sizeof(maps), "/proc/%d/maps", thread);
	if (!host_map_find(maps, address + d->base, &map))
		return NULL;
	if (d->machine->emulator && !*map.path)
		find_emulated_vdso(d, thread, address + d->base, &map);
	if (file && same_string(file->elf->origin, map.path)) {
		file->is_sure = true;
		return file;
	}
	return load(files, d, thread, id, address, &map) ? find(files, address) : NULL;
}

const char *loaded_function(const struct loaded_file *file, u64 address)
{
	const struct symbol *symbol = symbols_find(&file->elf->symbols, address - file->bias);

	return symbol ? symbol->name : "?";
}

void loaded_files_doubt(struct loaded_files *files)
{
	array_for_each(file, &files->all)
		file->is_sure = false;
}

void loaded_files_free(struct loaded_files *files)
{
	array_for_each(elf, &files->owned) {
		symbols_free(&(*elf)->symbols);
		elf_close(&(*elf)->file);
	}
	array_free(&files->owned);
	array_free(&files->all);
}
