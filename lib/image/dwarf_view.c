// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of Elf_Ehdr and Elf_Shdr, in elf(5). */
#include "image/dwarf_view.h"

#include "data/codec.h"

/* The null section and the table of names come before the chosen ones. */
enum { NAMES_SECTION = 1, FIRST_CHOSEN_SECTION = 2 };

static void put(struct codec *out, u64 value, unsigned int size)
{
	codec_number(out, "", value, size);
}

static void put_file_header(struct codec *out, const struct elf_file *like, size_t nr_sections)
{
	unsigned int word = like->format.word_size;
	size_t size = gelf_fsize(like->elf, ELF_T_EHDR, 1, EV_CURRENT);

	text_add(out->out, like->bytes.data, EI_NIDENT);
	put(out, ET_DYN, sizeof(GElf_Half));
	put(out, like->machine, sizeof(GElf_Half));
	put(out, EV_CURRENT, sizeof(GElf_Word));
	put(out, 0, word); /* e_entry */
	put(out, 0, word); /* e_phoff */
	put(out, size, word); /* e_shoff */
	put(out, 0, sizeof(GElf_Word)); /* e_flags */
	put(out, size, sizeof(GElf_Half));
	put(out, 0, sizeof(GElf_Half)); /* e_phentsize */
	put(out, 0, sizeof(GElf_Half)); /* e_phnum */
	put(out, gelf_fsize(like->elf, ELF_T_SHDR, 1, EV_CURRENT), sizeof(GElf_Half));
	put(out, nr_sections, sizeof(GElf_Half));
	put(out, NAMES_SECTION, sizeof(GElf_Half));
}

static void put_section_header(struct codec *out, unsigned int word, const GElf_Shdr *header)
{
	put(out, header->sh_name, sizeof(GElf_Word));
	put(out, header->sh_type, sizeof(GElf_Word));
	put(out, header->sh_flags, word);
	put(out, header->sh_addr, word);
	put(out, header->sh_offset, word);
	put(out, header->sh_size, word);
	put(out, header->sh_link, sizeof(GElf_Word));
	put(out, header->sh_info, sizeof(GElf_Word));
	put(out, header->sh_addralign, word);
	put(out, header->sh_entsize, word);
}

/* Until it is pointed at its content, each chosen section is the file's first byte. */
static void write_headers(struct text *headers, const struct elf_file *like,
			  const struct dwarf_section *sections, size_t count)
{
	struct codec out = codec_writing(headers, like->format);
	unsigned int word = like->format.word_size;
	size_t total = FIRST_CHOSEN_SECTION + count;
	GElf_Shdr names = { .sh_type = SHT_STRTAB, .sh_size = 1 };
	GElf_Shdr chosen = { .sh_name = 1, .sh_size = 1 };

	put_file_header(&out, like, total);
	names.sh_offset = headers->size + gelf_fsize(like->elf, ELF_T_SHDR, total, EV_CURRENT);
	for (size_t i = 0; i < count; i++)
		names.sh_size += strlen(sections[i].name) + 1;
	put_section_header(&out, word, &(GElf_Shdr){ .sh_type = SHT_NULL });
	put_section_header(&out, word, &names);
	for (size_t i = 0; i < count; i++) {
		chosen.sh_type = sections[i].content.size ? SHT_PROGBITS : SHT_NOBITS;
		put_section_header(&out, word, &chosen);
		chosen.sh_name += (GElf_Word)strlen(sections[i].name) + 1;
	}
	text_putc(headers, '\0');
	for (size_t i = 0; i < count; i++)
		text_add(headers, sections[i].name, strlen(sections[i].name) + 1);
}

static bool point_at(Elf_Data *data, struct bytes content)
{
	if (!data)
		return false;
	data->d_buf = (void *)content.data;
	data->d_size = content.size;
	return true;
}

/* A section has two descriptors. Which one libdw reads depends on its version. */
static bool point_at_contents(Elf *elf, const struct dwarf_section *sections, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		Elf_Scn *section = elf_getscn(elf, FIRST_CHOSEN_SECTION + i);
		struct bytes content = sections[i].content;

		if (content.size && (!point_at(elf_getdata(section, NULL), content) ||
				     !point_at(elf_rawdata(section, NULL), content)))
			return false;
	}
	return true;
}

bool dwarf_view_open(struct dwarf_view *view, const struct elf_file *like,
		     const struct dwarf_section *sections, size_t count)
{
	*view = (struct dwarf_view){ 0 };
	write_headers(&view->headers, like, sections, count);
	if (!view->headers.failed)
		view->elf = elf_memory(view->headers.data, view->headers.size);
	if (view->elf && point_at_contents(view->elf, sections, count))
		view->dwarf = dwarf_begin_elf(view->elf, DWARF_C_READ, NULL);
	if (!view->dwarf)
		dwarf_view_close(view);
	return view->dwarf;
}

void dwarf_view_close(struct dwarf_view *view)
{
	dwarf_end(view->dwarf);
	elf_end(view->elf);
	text_free(&view->headers);
	*view = (struct dwarf_view){ 0 };
}
