// SPDX-License-Identifier: LGPL-2.1-or-later
/* The sections cited are those of the DWARF 5 standard. */
#include "image/split_ranges.h"

#include <dwarf.h>

#include "image/leb128.h"

/* 7.4 and 7.28: the size of a range table's header, which its array of offsets follows. */
#define DWARF64_MARK UINT32_MAX
enum { HEADER_SIZE_32 = 12, HEADER_SIZE_64 = 20 };

struct reading {
	const struct split_tables *tables;
	struct spans *spans;
	void *owner;
	enum ranges_result result; /* the first thing to go wrong */
};

static void note_damage(struct reading *r, bool damaged)
{
	if (damaged && r->result == RANGES_READ)
		r->result = RANGES_DAMAGED;
}

static void add_range(struct reading *r, const struct cursor *source, u64 start, u64 end)
{
	note_damage(r, source->overrun);
	if (r->result == RANGES_READ && !spans_add(r->spans, start, end, r->owner))
		r->result = RANGES_OUT_OF_MEMORY;
}

static u64 indexed_address(struct reading *r, u64 index)
{
	const struct split_tables *tables = r->tables;
	struct cursor c =
		cursor_at(tables->addresses, index * tables->format.word_size, tables->format);
	u64 address = cursor_word(&c);

	note_damage(r, c.overrun || index > tables->addresses.size);
	return address;
}

/* Where the attribute's value is encoded. */
static struct cursor value_of(const struct reading *r, const Dwarf_Attribute *attribute)
{
	const struct split_tables *tables = r->tables;

	return cursor_at(tables->entries, (u64)(attribute->valp - tables->entries.data),
			 tables->format);
}

static u64 address_of(struct reading *r, Dwarf_Attribute *attribute)
{
	struct cursor value = value_of(r, attribute);
	Dwarf_Word index = 0;

	if (attribute->form == DW_FORM_addrx || attribute->form == DW_FORM_GNU_addr_index)
		index = cursor_uleb(&value);
	else if (attribute->form >= DW_FORM_addrx1 && attribute->form <= DW_FORM_addrx4)
		note_damage(r, dwarf_formudata(attribute, &index) != 0);
	else
		note_damage(r, true);
	note_damage(r, value.overrun);
	return indexed_address(r, index);
}

/* 2.17.2. Compilers give the end as a length, which saves an entry in the table of addresses. */
static void read_one_range(struct reading *r, Dwarf_Attribute *low, Dwarf_Attribute *high)
{
	struct cursor value = value_of(r, high);
	u64 start = address_of(r, low);
	Dwarf_Word length = 0;

	note_damage(r, dwarf_formudata(high, &length) != 0);
	add_range(r, &value, start, start + length);
}

/* DWARF 4: pairs of words. Two zeros end them, and a first of all ones sets the base. */
static void read_pairs(struct reading *r, struct cursor *list)
{
	u64 all_ones = list->format.word_size == sizeof(u32) ? UINT32_MAX : UINT64_MAX;
	u64 base = r->tables->base;

	while (r->result == RANGES_READ) {
		u64 start = cursor_word(list);
		u64 end = cursor_word(list);

		if (!start && !end)
			return;
		if (start == all_ones)
			base = end;
		else
			add_range(r, list, base + start, base + end);
	}
}

/* 2.17.3. The kinds that hold a whole address need a linker, so no split unit has them. */
static void read_range_list(struct reading *r, struct cursor *list)
{
	u64 base = r->tables->base, start;
	bool is_dropped = false;

	while (r->result == RANGES_READ) {
		switch (cursor_u8(list)) {
		case DW_RLE_end_of_list:
			return;
		case DW_RLE_base_addressx:
			base = indexed_address(r, cursor_uleb(list));
			is_dropped = !base;
			break;
		case DW_RLE_startx_endx:
			start = indexed_address(r, cursor_uleb(list));
			add_range(r, list, start, indexed_address(r, cursor_uleb(list)));
			break;
		case DW_RLE_startx_length:
			start = indexed_address(r, cursor_uleb(list));
			add_range(r, list, start, start + cursor_uleb(list));
			break;
		case DW_RLE_offset_pair:
			start = base + cursor_uleb(list);
			/* Offsets from code that the linker dropped could hit other code. */
			if (is_dropped)
				cursor_uleb(list);
			else
				add_range(r, list, start, base + cursor_uleb(list));
			break;
		default:
			note_damage(r, true);
		}
	}
}

static u64 offset_of_list(struct reading *r, u64 index)
{
	struct cursor table = cursor_over(r->tables->ranges, r->tables->format);
	bool is_64_bit = cursor_u32(&table) == DWARF64_MARK;
	unsigned int width = is_64_bit ? sizeof(u64) : sizeof(u32);
	u64 array = is_64_bit ? HEADER_SIZE_64 : HEADER_SIZE_32;
	u64 offset;

	table = cursor_at(r->tables->ranges, array + index * width, r->tables->format);
	offset = cursor_number(&table, width);
	note_damage(r, table.overrun);
	return array + offset;
}

static void read_ranges(struct reading *r, Dwarf_Die *die, const Dwarf_Attribute *attribute)
{
	struct cursor value = value_of(r, attribute), list;
	u8 offset_size = 0;
	Dwarf_Die unit;
	u64 offset = 0;

	if (attribute->form == DW_FORM_rnglistx)
		offset = offset_of_list(r, cursor_uleb(&value));
	else if (attribute->form == DW_FORM_sec_offset &&
		 dwarf_diecu(die, &unit, NULL, &offset_size))
		offset = cursor_number(&value, offset_size);
	else
		note_damage(r, true);
	list = cursor_at(r->tables->ranges, offset, r->tables->format);
	if (r->tables->version >= 5)
		read_range_list(r, &list);
	else
		read_pairs(r, &list);
	note_damage(r, value.overrun || list.overrun);
}

enum ranges_result split_add_ranges(const struct split_tables *tables, Dwarf_Die *die,
				    struct spans *spans, void *owner)
{
	struct reading r = { .tables = tables, .spans = spans, .owner = owner };
	Dwarf_Attribute low, high, ranges;

	if (dwarf_attr(die, DW_AT_ranges, &ranges))
		read_ranges(&r, die, &ranges);
	else if (dwarf_attr(die, DW_AT_low_pc, &low) && dwarf_attr(die, DW_AT_high_pc, &high))
		read_one_range(&r, &low, &high);
	return r.result;
}
