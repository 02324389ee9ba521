// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/blank.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "base/file.h"
#include "image/elf_file.h"
#include "util/memory.h"

/* The loader's lazy resolver has no row for its first and last instructions. */
enum { LOADER_HEAD = 8, LOADER_TAIL = 64 };

/* The parts of a pointer's encoding. See the Linux Standard Base, "DWARF Extensions". */
enum { ENCODING_SIZE = 0x07, ENCODING_BASE = 0x70 };

struct blanker {
	struct elf_file file;
	GElf_Shdr text;
	struct text content;
	bool is_loader;
};

/* .eh_frame or .debug_frame. */
struct frame_table {
	Dwarf_CFI *rows;
	Elf_Data *data;
	u64 address;
	bool is_eh_frame;
};

static u64 read_encoded(struct cursor *c, u8 encoding)
{
	unsigned int size = c->format.word_size;
	u64 value, sign;

	if ((encoding & ENCODING_SIZE) >= DW_EH_PE_udata2)
		size = 2u << MIN((encoding & ENCODING_SIZE) - DW_EH_PE_udata2, 2);
	value = cursor_number(c, size);
	sign = encoding & DW_EH_PE_signed ? BIT(8 * size - 1) : 0;
	return (value ^ sign) - sign;
}

/* How the FDEs of a CIE give their addresses. */
static u8 address_encoding(const Dwarf_CIE *cie, struct byte_format format)
{
	struct bytes data = { .data = cie->augmentation_data, .size = cie->augmentation_data_size };
	struct cursor c = cursor_over(data, format);

	for (const char *letter = cie->augmentation; *letter; letter++) {
		if (*letter == 'R')
			return cursor_u8(&c);
		if (*letter == 'L')
			cursor_u8(&c);
		if (*letter == 'P')
			read_encoded(&c, cursor_u8(&c));
	}
	return DW_EH_PE_absptr;
}

static int read_entry(const struct blanker *b, const struct frame_table *table, Dwarf_Off offset,
		      Dwarf_Off *next, Dwarf_CFI_Entry *entry)
{
	return dwarf_next_cfi(b->file.bytes.data, table->data, table->is_eh_frame, offset, next,
			      entry);
}

/* The code that an FDE describes. False if it cannot be read. */
static bool read_range(const struct blanker *b, const struct frame_table *table,
		       const Dwarf_FDE *fde, u64 *start, u64 *end)
{
	struct bytes fields = { .data = fde->start, .size = (size_t)(fde->end - fde->start) };
	struct cursor c = cursor_over(fields, b->file.format);
	Dwarf_CFI_Entry common;
	Dwarf_Off next;
	u8 encoding;

	if (read_entry(b, table, fde->CIE_pointer, &next, &common) || !dwarf_cfi_cie_p(&common))
		return false;
	encoding = address_encoding(&common.cie, b->file.format);
	*start = read_encoded(&c, encoding);
	if ((encoding & ENCODING_BASE) == DW_EH_PE_pcrel)
		*start += table->address + (u64)(fde->start - (const u8 *)table->data->d_buf);
	*end = *start + read_encoded(&c, encoding);
	return !c.overrun;
}

static bool has_negative_size(Dwarf_Frame *row)
{
	Dwarf_Op *cfa;
	size_t count;

	return dwarf_frame_cfa(row, &cfa, &count) == 0 && count == 1 && cfa->atom == DW_OP_bregx &&
	       (s32)cfa->number2 < 0;
}

/*
 * A frame of negative size is a mistake, so the code must be read after all. And a loader's
 * lazy resolver may have only the row that it begins with, as on RISC-V.
 */
static bool can_be_trusted(const struct blanker *b, Dwarf_CFI *rows, u64 start, u64 end)
{
	size_t count = 0;

	for (Dwarf_Addr address = start, next; address < end; address = next, count++) {
		Dwarf_Frame *row;
		bool is_sound;

		if (dwarf_cfi_addrframe(rows, address, &row) != 0)
			return false;
		is_sound = dwarf_frame_info(row, NULL, &next, NULL) >= 0 && next > address &&
			   !has_negative_size(row);
		free(row);
		if (!is_sound)
			return false;
	}
	return count > 1 || !b->is_loader;
}

static void blank_function(struct blanker *b, u64 start, u64 end)
{
	if (b->is_loader) {
		start += LOADER_HEAD;
		end -= MIN(end, (u64)LOADER_TAIL);
	}
	if (start < end && start >= b->text.sh_addr && end - b->text.sh_addr <= b->text.sh_size)
		memset(b->content.data + b->text.sh_offset + (start - b->text.sh_addr), 0,
		       end - start);
}

static void blank_by_table(struct blanker *b, const char *name, Dwarf_CFI *rows)
{
	struct frame_table table = { .rows = rows, .is_eh_frame = same_string(name, ".eh_frame") };
	GElf_Shdr header;
	Elf_Scn *section = elf_section_named(&b->file, name, &header);
	Dwarf_CFI_Entry entry;
	u64 start, end;

	table.data = section && rows ? elf_getdata(section, NULL) : NULL;
	if (!table.data || !table.data->d_buf)
		return;
	table.address = header.sh_addr;
	for (Dwarf_Off offset = 0; read_entry(b, &table, offset, &offset, &entry) == 0;)
		if (!dwarf_cfi_cie_p(&entry) && read_range(b, &table, &entry.fde, &start, &end) &&
		    can_be_trusted(b, rows, start, end))
			blank_function(b, start, end);
}

static void blank_text(struct blanker *b)
{
	Dwarf_CFI *eh_frame = dwarf_getcfi_elf(b->file.elf);
	Dwarf *dwarf = dwarf_begin_elf(b->file.elf, DWARF_C_READ, NULL);

	blank_by_table(b, ".eh_frame", eh_frame);
	blank_by_table(b, ".debug_frame", dwarf ? dwarf_getcfi(dwarf) : NULL);
	dwarf_cfi_end(eh_frame);
	dwarf_end(dwarf);
}

int blank_code(const char *path, struct pp_error *error)
{
	struct blanker b = { .is_loader = starts_with(last_component(path), "ld") };
	int result;

	elf_version(EV_CURRENT);
	if (!elf_open(&b.file, path))
		return fail(error, "%s: there is no ELF file", path);
	text_add(&b.content, b.file.bytes.data, b.file.bytes.size);
	(void)must(!b.content.failed);
	if (elf_section_named(&b.file, ".text", &b.text) &&
	    elf_section_bytes(&b.file, &b.text).size)
		blank_text(&b);
	elf_close(&b.file);
	result = file_write(path, &b.content, error);
	text_free(&b.content);
	return result;
}
