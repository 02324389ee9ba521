// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/elf_writer.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "data/codec.h"

enum { PAGE = 4096, TABLE_ALIGNMENT = 8 };

struct elf_writer {
	struct elf_description *d;
	Elf *elf;
	bool is_big_endian, is_64_bit;
	struct arena *arena;
};

static struct bytes keep_bytes(struct elf_writer *w, struct text *text)
{
	size_t size = text->size;
	const u8 *data = must(arena_copy(w->arena, text_string(text), size + 1));

	text_free(text);
	return (struct bytes){ .data = data, .size = size };
}

/* Gives the offset of @name in a table of strings. */
static u32 add_string(struct text *strings, const char *name)
{
	size_t offset;

	if (!strings->size)
		text_putc(strings, '\0');
	offset = strings->size;
	text_add(strings, name, strlen(name) + 1);
	return *name ? (u32)offset : 0;
}

static void add_segments(struct elf_description *d)
{
	if (d->segments.count || d->header.e_type == ET_REL)
		return;
	array_for_each(section, &d->sections) {
		const GElf_Shdr *header = &section->header;
		GElf_Phdr segment = {
			.p_type = PT_LOAD,
			.p_flags = PF_R,
			.p_offset = header->sh_offset,
			.p_vaddr = header->sh_addr,
			.p_paddr = header->sh_addr,
			.p_filesz = header->sh_type == SHT_NOBITS ? 0 : header->sh_size,
			.p_memsz = header->sh_size,
			.p_align = PAGE,
		};

		segment.p_flags |= header->sh_flags & SHF_WRITE ? PF_W : 0;
		segment.p_flags |= header->sh_flags & SHF_EXECINSTR ? PF_X : 0;
		if (header->sh_flags & SHF_ALLOC)
			append(&d->segments, segment);
	}
}

/* In a debug file the addresses stay, and the offsets mean nothing any more. */
static void drop_content(struct elf_description *d)
{
	array_for_each(section, &d->sections) {
		if (section->header.sh_flags & SHF_ALLOC) {
			section->header.sh_type = SHT_NOBITS;
			section->header.sh_offset = 0;
		}
	}
	array_for_each(segment, &d->segments) {
		segment->p_offset %= PAGE;
		segment->p_filesz = 0;
	}
}

static void add_build_id(struct elf_writer *w)
{
	struct bytes id = w->d->build_id;
	struct text note = { 0 };

	put_number(&note, w->is_big_endian, sizeof(ELF_NOTE_GNU), sizeof(u32));
	put_number(&note, w->is_big_endian, id.size, sizeof(u32));
	put_number(&note, w->is_big_endian, NT_GNU_BUILD_ID, sizeof(u32));
	text_add(&note, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU));
	text_add(&note, id.data, id.size);
	text_fill(&note, '\0', (long)(ROUND_UP(id.size, sizeof(u32)) - id.size));
	elf_add_section(w->d, w->d->note_section, SHT_NOTE, keep_bytes(w, &note));
}

static void put_symbol(struct elf_writer *w, struct text *table, GElf_Sym wide)
{
	Elf32_Sym narrow = {
		.st_name = wide.st_name,
		.st_value = (u32)wide.st_value,
		.st_size = (u32)wide.st_size,
		.st_info = wide.st_info,
		.st_other = wide.st_other,
		.st_shndx = wide.st_shndx,
	};
	Elf_Data data = {
		.d_buf = w->is_64_bit ? (void *)&wide : &narrow,
		.d_size = w->is_64_bit ? sizeof(wide) : sizeof(narrow),
		.d_type = ELF_T_SYM,
		.d_version = EV_CURRENT,
	};

	gelf_xlatetof(w->elf, &data, &data, w->d->header.e_ident[EI_DATA]);
	text_add(table, data.d_buf, data.d_size);
}

static void put_symbols(struct elf_writer *w, u32 type, bool locals, struct text *table,
			struct text *names)
{
	array_for_each(symbol, &w->d->symbols) {
		GElf_Sym entry = symbol->entry;
		bool is_local = GELF_ST_BIND(entry.st_info) == STB_LOCAL;

		if (is_local != locals || (type == SHT_DYNSYM && !symbol->is_dynamic))
			continue;
		entry.st_name = add_string(names, symbol->name);
		put_symbol(w, table, entry);
	}
}

/* A table begins with an empty entry, and has the local symbols before the others. */
static void add_symbol_table(struct elf_writer *w, u32 type, const char *name,
			     const char *name_of_strings)
{
	size_t entry_size = gelf_fsize(w->elf, ELF_T_SYM, 1, EV_CURRENT), nr_locals;
	struct text table = { 0 }, names = { 0 };
	GElf_Shdr *header;

	put_symbol(w, &table, (GElf_Sym){ 0 });
	put_symbols(w, type, true, &table, &names);
	nr_locals = table.size / entry_size;
	put_symbols(w, type, false, &table, &names);
	if (!names.size) {
		text_free(&table);
		return;
	}
	elf_add_section(w->d, name, type, keep_bytes(w, &table));
	header = &w->d->sections.at[w->d->sections.count - 1].header;
	header->sh_entsize = entry_size;
	header->sh_addralign = TABLE_ALIGNMENT;
	header->sh_info = (u32)nr_locals;
	header->sh_link = (u32)w->d->sections.count + 1;
	elf_add_section(w->d, name_of_strings, SHT_STRTAB, keep_bytes(w, &names));
}

static void add_section_names(struct elf_writer *w)
{
	struct elf_description *d = w->d;
	struct described_section *last;
	struct text names = { 0 };

	elf_add_section(d, ".shstrtab", SHT_STRTAB, (struct bytes){ 0 });
	array_for_each(section, &d->sections)
		section->header.sh_name = add_string(&names, section->name);
	last = &d->sections.at[d->sections.count - 1];
	last->content = keep_bytes(w, &names);
	last->header.sh_size = last->content.size;
	d->header.e_shstrndx = (u16)d->sections.count;
}

static u64 end_in_file(const GElf_Shdr *header)
{
	return header->sh_offset + (header->sh_type == SHT_NOBITS ? 0 : header->sh_size);
}

static const char *lay_out(struct elf_writer *w)
{
	struct elf_description *d = w->d;
	u64 header_size = gelf_fsize(w->elf, ELF_T_EHDR, 1, EV_CURRENT);
	u64 end = header_size + gelf_fsize(w->elf, ELF_T_PHDR, d->segments.count, EV_CURRENT);

	array_for_each(section, &d->sections) {
		const GElf_Shdr *header = &section->header;

		if (!header->sh_offset || header->sh_type == SHT_NOBITS)
			continue;
		if (header->sh_offset < end)
			return format(w->arena, "%s begins before the end of what precedes it",
				      section->name);
		end = end_in_file(header);
	}
	array_for_each(segment, &d->segments)
		end = MAX(end, segment->p_offset + segment->p_filesz);
	array_for_each(section, &d->sections) {
		if (section->header.sh_offset)
			continue;
		section->header.sh_offset = ROUND_UP(end, TABLE_ALIGNMENT);
		end = end_in_file(&section->header);
	}
	d->header.e_phoff = d->segments.count ? header_size : 0;
	d->header.e_shoff = ROUND_UP(end, TABLE_ALIGNMENT);
	return NULL;
}

static bool write_section(struct elf_writer *w, struct described_section *section)
{
	Elf_Scn *scn = elf_newscn(w->elf);
	Elf_Data *data = scn ? elf_newdata(scn) : NULL;

	if (!data)
		return false;
	data->d_type = ELF_T_BYTE;
	data->d_align = 1;
	data->d_size = section->header.sh_size;
	data->d_buf = must(arena_alloc(w->arena, data->d_size + 1));
	if (section->content.size)
		memcpy(data->d_buf, section->content.data, section->content.size);
	return gelf_update_shdr(scn, &section->header);
}

static bool write_all(struct elf_writer *w)
{
	struct elf_description *d = w->d;
	bool ok;

	d->header.e_version = EV_CURRENT;
	ok = gelf_update_ehdr(w->elf, &d->header) &&
	     (!d->segments.count || gelf_newphdr(w->elf, d->segments.count));
	for (size_t i = 0; ok && i < d->segments.count; i++)
		ok = gelf_update_phdr(w->elf, (int)i, &d->segments.at[i]);
	array_for_each(section, &d->sections)
		ok = ok && write_section(w, section);
	elf_flagelf(w->elf, ELF_C_SET, ELF_F_LAYOUT);
	return ok && elf_update(w->elf, ELF_C_WRITE) >= 0;
}

static const char *complete_and_write(struct elf_writer *w)
{
	struct elf_description *d = w->d;
	const char *mistake;

	if (!w->elf || !gelf_newehdr(w->elf, d->header.e_ident[EI_CLASS]))
		return elf_errmsg(-1);
	add_segments(d);
	if (d->part == ELF_DEBUG)
		drop_content(d);
	if (d->build_id.size)
		add_build_id(w);
	if (d->part != ELF_DEBUG)
		add_symbol_table(w, SHT_DYNSYM, ".dynsym", ".dynstr");
	if (d->part != ELF_STRIPPED)
		add_symbol_table(w, SHT_SYMTAB, ".symtab", ".strtab");
	add_section_names(w);
	mistake = lay_out(w);
	if (mistake)
		return mistake;
	return write_all(w) ? NULL : elf_errmsg(-1);
}

const char *elf_write(struct elf_description *d, struct text *out, struct arena *arena)
{
	struct elf_writer w = {
		.d = d,
		.is_big_endian = d->header.e_ident[EI_DATA] == ELFDATA2MSB,
		.is_64_bit = d->header.e_ident[EI_CLASS] == ELFCLASS64,
		.arena = arena,
	};
	int fd = file_temporary();
	struct pp_error error;
	const char *mistake;

	if (fd < 0)
		return format(arena, "cannot make a temporary file: %s", strerror(errno));
	elf_version(EV_CURRENT);
	w.elf = elf_begin(fd, ELF_C_WRITE, NULL);
	mistake = complete_and_write(&w);
	elf_end(w.elf);
	lseek(fd, 0, SEEK_SET);
	if (!mistake && file_read_rest(fd, "a temporary file", out, &error) < 0)
		mistake = must(arena_strdup(arena, error.message));
	close(fd);
	return mistake;
}
