// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/module.h"

#include "base/text.h"

/* The file has these as placeholders. The loader makes them as large as the far calls need. */
static bool is_sized_by_loader(const char *name)
{
	return same_string(name, ".plt") || same_string(name, ".stubs") ||
	       same_string(name, ".text.ftrace_trampoline");
}

bool module_lay_out(struct module_layout *layout, const struct elf_file *file)
{
	const u64 code_flags = SHF_ALLOC | SHF_EXECINSTR;
	GElf_Shdr header;
	u64 end = 0;

	for (Elf_Scn *s = NULL; file->relocatable && (s = elf_nextscn(file->elf, s));) {
		struct module_section section = { .index = elf_ndxscn(s) };
		const char *name;
		u64 alignment;

		if (!gelf_getshdr(s, &header))
			break;
		name = elf_section_name(file, &header);
		if ((header.sh_flags & code_flags) != code_flags || starts_with(name, ".init"))
			continue;
		alignment = MAX(header.sh_addralign, 1);
		section.start = ROUND_UP(end, alignment);
		section.size = header.sh_size;
		section.bytes = elf_section_bytes(file, &header);
		if (is_sized_by_loader(name) || section.start < end ||
		    __builtin_add_overflow(section.start, section.size, &end))
			break;
		if (section.size && !array_add(&layout->sections, section))
			return false;
	}
	return true;
}

void module_layout_free(struct module_layout *layout)
{
	array_free(&layout->sections);
}

const struct module_section *module_section_at(const struct module_layout *layout, u64 offset)
{
	size_t count = array_count_up_to(&layout->sections, offset);
	const struct module_section *section = count ? &layout->sections.at[count - 1] : NULL;

	return section && offset - section->start < section->size ? section : NULL;
}

static int compare_index(const void *index, const void *section)
{
	return COMPARE(*(const size_t *)index, ((const struct module_section *)section)->index);
}

const struct module_section *module_section_numbered(const struct module_layout *layout,
						     size_t index)
{
	if (!layout->sections.count)
		return NULL;
	return bsearch(&index, layout->sections.at, layout->sections.count,
		       sizeof(*layout->sections.at), compare_index);
}
