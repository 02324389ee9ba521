// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/plt.h"

#include "base/hash.h"
#include "base/text.h"
#include "image/demangle.h"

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
static const char *entry_name(struct symbols *symbols, const struct elf_table *names,
			      const GElf_Rela *relocation)
{
	GElf_Sym symbol;
	const char *name = elf_table_symbol(names, GELF_R_SYM(relocation->r_info), &symbol);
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
	struct elf_table relocations = elf_table_open(plt->file, section);
	struct elf_table names =
		elf_table_open(plt->file, elf_getscn(plt->file->elf, header->sh_link));

	for (size_t i = 0; i < relocations.count; i++) {
		GElf_Rela relocation = { 0 };
		GElf_Rel plain;
		size_t entry;

		if (header->sh_type == SHT_RELA)
			gelf_getrela(relocations.data, (int)i, &relocation);
		else if (gelf_getrel(relocations.data, (int)i, &plain))
			relocation =
				(GElf_Rela){ .r_offset = plain.r_offset, .r_info = plain.r_info };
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
