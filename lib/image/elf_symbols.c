// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/elf_symbols.h"

#include "base/text.h"
#include "image/module.h"

struct elf_table elf_table_open(const struct elf_file *file, Elf_Scn *section)
{
	struct elf_table table = { .file = file };
	GElf_Shdr header;

	if (!section || !gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS)
		return table;
	table.data = elf_getdata(section, NULL);
	table.names = header.sh_link;
	if (table.data && header.sh_entsize)
		table.count = MIN(table.data->d_size / (size_t)header.sh_entsize, INT32_MAX);
	return table;
}

const char *elf_table_symbol(const struct elf_table *table, size_t index, GElf_Sym *symbol)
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

/* The section of the symbol in hand. Neighbours in a table mostly share it. */
struct symbol_section {
	size_t index;
	const char *name;
	bool is_loaded;
	u64 base; /* what to add to its symbols' values */
	u64 end;
};

static struct symbol_section section_at(const struct elf_file *file,
					const struct module_layout *layout, size_t index)
{
	struct symbol_section section = { .index = index, .name = "" };
	const struct module_section *placed;
	GElf_Shdr header;

	if (!gelf_getshdr(elf_getscn(file->elf, index), &header))
		return section;
	section.name = elf_section_name(file, &header);
	if (!file->relocatable) {
		section.is_loaded = header.sh_flags & SHF_ALLOC;
		section.end = header.sh_addr + header.sh_size;
		return section;
	}
	placed = module_section_numbered(layout, index);
	if (placed) {
		section.is_loaded = true;
		section.base = placed->start;
		section.end = placed->start + placed->size;
	}
	return section;
}

static bool add_symbol(struct symbols *symbols, const GElf_Sym *symbol, const char *name, u64 limit,
		       u64 mode_bits)
{
	unsigned int type = GELF_ST_TYPE(symbol->st_info);
	bool is_function = type == STT_FUNC || type == STT_GNU_IFUNC;
	u64 mode = is_function ? symbol->st_value & mode_bits : 0;
	struct symbol *added;

	if (!symbols_add(symbols, symbol->st_value - mode, symbol->st_size, limit,
			 binding_of(symbol), name))
		return false;
	added = &symbols->all.at[symbols->all.count - 1];
	added->is_label = type == STT_NOTYPE;
	if (is_function)
		added->mode = (u8)(FUNCTION_MODE | mode);
	return true;
}

static bool add_table(struct symbols *symbols, const struct elf_table *table,
		      const struct module_layout *layout, const struct elf_file *binary)
{
	const struct arch *arch = table->file->arch;
	const char *descriptors = arch ? arch->descriptor_section : NULL;
	u64 mode_bits = arch ? arch->mode_bits : 0;
	struct symbol_section section = { .index = SHN_UNDEF, .name = "" };

	for (size_t i = 0; i < table->count; i++) {
		GElf_Sym symbol;
		const char *name = elf_table_symbol(table, i, &symbol);
		u64 limit;

		if (!name || symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= SHN_LORESERVE)
			continue;
		if (symbol.st_shndx != section.index)
			section = section_at(table->file, layout, symbol.st_shndx);
		if (!section.is_loaded || !names_something(&symbol, name, section.name))
			continue;
		limit = section.end;
		if (descriptors && same_string(section.name, descriptors) &&
		    !follow_descriptor(binary, &symbol, &limit))
			continue;
		symbol.st_value += section.base;
		if (!add_symbol(symbols, &symbol, name, limit, mode_bits))
			return false;
	}
	return true;
}

bool elf_add_symbols(struct symbols *symbols, const struct elf_file *file, u32 type,
		     const struct elf_file *binary)
{
	GElf_Shdr header;
	struct elf_table table = elf_table_open(file, elf_section_of_type(file, type, &header));
	struct module_layout layout = { 0 };
	bool ok = module_lay_out(&layout, file) && add_table(symbols, &table, &layout, binary);

	module_layout_free(&layout);
	return ok;
}
