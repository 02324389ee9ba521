// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/loaded.h"

#include "image/plt.h"
#include "synth/host_maps.h"

enum { PAGE = 4096, WRAPPING = 128, LARGEST_VDSO = 64 << 10 };

/* An older QEMU keeps its signal trampolines in a page of no file, so they are given one. */
static bool wrap_page(struct elf_file *file, const struct debuggee *d, pid_t thread, u64 page)
{
	const struct elf_file *program = &d->out->binary;
	unsigned int word = program->format.word_size, header_size = word == 8 ? 64 : 52;
	struct text bytes = { 0 };
	struct codec c = codec_writing(&bytes, program->format);
	const u64 fields[][2] = { { ET_DYN, 2 },
				  { program->arch->machine, 2 },
				  { EV_CURRENT, 4 },
				  { 0, word },
				  { header_size, word },
				  { 0, word },
				  { 0, 4 },
				  { header_size, 2 },
				  { word == 8 ? 56 : 32, 2 },
				  { 1, 2 },
				  { 0, 6 },
				  { PT_LOAD, 4 },
				  { PF_R | PF_X, word - 4 },
				  { 0, word },
				  { 0, word },
				  { 0, word },
				  { WRAPPING + PAGE / 2, word },
				  { WRAPPING + PAGE / 2, word },
				  { PF_R | PF_X, 8 - word } };
	bool ok;

	text_add(&bytes, program->bytes.data, EI_NIDENT);
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		codec_number(&c, "", fields[i][0], (unsigned int)fields[i][1]);
	codec_pad(&c, WRAPPING - bytes.size);
	ok = debuggee_read(d, thread, page, must(text_extend(&bytes, PAGE / 2)), PAGE / 2) ==
		     PAGE / 2 &&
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
