// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/elf_symbols.h"

#include "base/hash.h"
#include "base/text.h"

struct table {
	const struct elf_file *file;
	Elf_Data *data;
	size_t names, count;
};

static struct table open_table(const struct elf_file *file, Elf_Scn *section)
{
	struct table table = { .file = file };
	GElf_Shdr header;

	if (!section || !gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS)
		return table;
	table.data = elf_getdata(section, NULL);
	table.names = header.sh_link;
	if (table.data && header.sh_entsize)
		table.count = MIN(table.data->d_size / (size_t)header.sh_entsize, INT32_MAX);
	return table;
}

/* Its name, or NULL if it has none. */
static const char *read_symbol(const struct table *table, size_t index, GElf_Sym *symbol)
{
	const char *name = NULL;

	if (index < table->count && gelf_getsym(table->data, (int)index, symbol))
		name = elf_strptr(table->file->elf, table->names, symbol->st_name);
	return name && *name ? name : NULL;
}

static bool names_something(const GElf_Sym *symbol, const char *name, const char *section)
{
	unsigned int type = GELF_ST_TYPE(symbol->st_info);
	unsigned int visibility = GELF_ST_VISIBILITY(symbol->st_other);

	if (type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_OBJECT)
		return true;
	/* A label in assembly code; but "$x" and "$d" only say what kind of bytes follow. */
	return type == STT_NOTYPE && *name != '$' && visibility != STV_HIDDEN &&
	       visibility != STV_INTERNAL && (strstr(section, "text") || strstr(section, "data"));
}

static enum binding binding_of(const GElf_Sym *symbol)
{
	if (GELF_ST_BIND(symbol->st_info) == STB_WEAK)
		return BINDING_WEAK;
	return GELF_ST_BIND(symbol->st_info) == STB_GLOBAL ? BINDING_GLOBAL : BINDING_LOCAL;
}

/* A function descriptor begins with the address of the code. */
static bool follow_descriptor(const struct elf_file *binary, GElf_Sym *symbol, u64 *limit)
{
	struct code code;
	struct cursor c;

	if (!elf_code(binary, symbol->st_value, &code))
		return false;
	c = code_cursor(&code, 0);
	symbol->st_value = cursor_word(&c);
	if (c.overrun || !elf_code(binary, symbol->st_value, &code))
		return false;
	*limit = code.start + code.bytes.size;
	return true;
}

bool elf_add_symbols(struct symbols *symbols, const struct elf_file *file, u32 type,
		     const struct elf_file *binary)
{
	const char *descriptors = file->arch ? file->arch->descriptor_section : NULL;
	u64 mode_bits = file->arch ? file->arch->mode_bits : 0;
	GElf_Shdr header, section = { 0 };
	struct table table = open_table(file, elf_section_of_type(file, type, &header));
	const char *section_name = "";
	size_t section_index = SHN_UNDEF;

	for (size_t i = 0; i < table.count; i++) {
		GElf_Sym symbol;
		const char *name = read_symbol(&table, i, &symbol);
		u64 limit;

		if (!name || symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= SHN_LORESERVE)
			continue;
		if (symbol.st_shndx != section_index) {
			section_index = symbol.st_shndx;
			if (!gelf_getshdr(elf_getscn(file->elf, section_index), &section))
				section = (GElf_Shdr){ 0 };
			section_name = elf_section_name(file, &section);
		}
		limit = section.sh_addr + section.sh_size;
		if (!(section.sh_flags & SHF_ALLOC) ||
		    !names_something(&symbol, name, section_name) ||
		    (file->relocatable && !same_string(section_name, ".text")))
			continue;
		if (descriptors && same_string(section_name, descriptors) &&
		    !follow_descriptor(binary, &symbol, &limit))
			continue;
		if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
			symbol.st_value &= ~mode_bits;
		if (!symbols_add(symbols, symbol.st_value, symbol.st_size, limit,
				 binding_of(&symbol), name))
			return false;
	}
	return true;
}

bool is_plt_section(const char *name)
{
	return same_string(name, ".plt") || same_string(name, ".iplt") ||
	       starts_with(name, ".plt.");
}

/* The GOT slots that the PLT's entries jump through, each with the entry's symbol. */
struct plt {
	const struct elf_file *file;
	struct symbols entries;
	struct hash by_slot; /* gives an index plus one */
};

static bool find_entries(struct plt *plt, const GElf_Shdr *section, u64 got)
{
	const struct arch *arch = plt->file->arch;
	u64 end = section->sh_addr + elf_section_bytes(plt->file, section).size, slot;
	struct code code;

	if (!elf_code(plt->file, section->sh_addr, &code))
		return true;
	for (code.got = got; code.pc < end; code.pc += arch->plt_alignment)
		if (arch->plt_entry(&code, &slot) &&
		    (!symbols_add(&plt->entries, code.pc, 0, end, BINDING_GLOBAL, NULL) ||
		     !hash_set(&plt->by_slot, slot, (void *)(uintptr_t)plt->entries.all.count)))
			return false;
	return true;
}

/* A slot that no symbol fills is filled by a resolver function, whose address is the addend. */
static const char *entry_name(struct symbols *symbols, const struct table *names,
			      const GElf_Rela *relocation)
{
	GElf_Sym symbol;
	const char *name = read_symbol(names, GELF_R_SYM(relocation->r_info), &symbol);
	const struct symbol *resolver = name ? NULL : symbols_find(symbols, relocation->r_addend);

	if (resolver)
		name = resolver->name;
	if (!name)
		return arena_printf(&symbols->arena, "*ABS*+0x%" PRIx64 "@plt",
				    (u64)relocation->r_addend);
	return arena_printf(&symbols->arena, "%s@plt", demangle(&symbols->arena, name));
}

static bool name_entries(struct plt *plt, struct symbols *symbols, Elf_Scn *section,
			 const GElf_Shdr *header)
{
	struct table relocations = open_table(plt->file, section);
	struct table names = open_table(plt->file, elf_getscn(plt->file->elf, header->sh_link));

	for (size_t i = 0; i < relocations.count; i++) {
		GElf_Rela relocation = { 0 };
		GElf_Rel plain;
		size_t entry;

		if (header->sh_type == SHT_RELA)
			gelf_getrela(relocations.data, (int)i, &relocation);
		else if (gelf_getrel(relocations.data, (int)i, &plain))
			relocation = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
		entry = (uintptr_t)hash_get(&plt->by_slot, relocation.r_offset);
		if (!entry)
			continue;
		plt->entries.all.at[entry - 1].name = entry_name(symbols, &names, &relocation);
		if (!plt->entries.all.at[entry - 1].name)
			return false;
	}
	return true;
}

bool elf_add_plt_symbols(struct symbols *symbols, const struct elf_file *file)
{
	struct plt plt = { .file = file };
	GElf_Shdr header;
	u64 got = 0;
	bool ok = true;

	if (!file->arch || !file->arch->plt_entry)
		return true;
	if (elf_section_named(file, ".got.plt", &header) ||
	    elf_section_named(file, ".got", &header))
		got = header.sh_addr;
	for (Elf_Scn *s = NULL; ok && (s = elf_nextscn(file->elf, s));)
		if (gelf_getshdr(s, &header) && is_plt_section(elf_section_name(file, &header)))
			ok = find_entries(&plt, &header, got);
	for (Elf_Scn *s = NULL; ok && plt.entries.all.count && (s = elf_nextscn(file->elf, s));)
		if (gelf_getshdr(s, &header) &&
		    (header.sh_type == SHT_RELA || header.sh_type == SHT_REL))
			ok = name_entries(&plt, symbols, s, &header);
	ok = ok && symbols_sort(&plt.entries);
	array_for_each(entry, &plt.entries.all)
		if (ok && entry->name)
			ok = symbols_add(symbols, entry->start, entry->end - entry->start, 0,
					 BINDING_GLOBAL, entry->name);
	symbols_free(&plt.entries);
	hash_free(&plt.by_slot);
	return ok && symbols_sort(symbols);
}
