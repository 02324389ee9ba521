// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layout is in section 7.3.5.3 of the DWARF 5 standard. */
#include "image/dwp.h"

enum { GNU_VERSION = 2, STANDARD_VERSION = 5 };

/* What a column is of. In version 2 the number of the range lists means macros. */
enum { COLUMN_INFO = 1, COLUMN_ABBREV = 3, COLUMN_STR_OFFSETS = 6, COLUMN_RNGLISTS = 8 };

struct package_index {
	struct byte_format format;
	unsigned int version;
	u32 nr_columns, nr_units, nr_slots;
	struct bytes ids, rows; /* of each slot in the hash table; rows count from 1 */
	struct bytes columns, offsets, sizes;
};

static bool read_index(struct cursor *c, struct package_index *index)
{
	struct cursor start = *c;
	u64 nr_cells;

	index->format = c->format;
	/* The older version is a word; the newer is half of one, and padding. */
	index->version = cursor_u32(c) == GNU_VERSION ? GNU_VERSION : cursor_u16(&start);
	index->nr_columns = cursor_u32(c);
	index->nr_units = cursor_u32(c);
	index->nr_slots = cursor_u32(c);
	nr_cells = (u64)index->nr_columns * index->nr_units;
	if (nr_cells > cursor_left(c))
		return false;
	index->ids = cursor_bytes(c, (u64)index->nr_slots * sizeof(u64));
	index->rows = cursor_bytes(c, (u64)index->nr_slots * sizeof(u32));
	index->columns = cursor_bytes(c, (u64)index->nr_columns * sizeof(u32));
	index->offsets = cursor_bytes(c, nr_cells * sizeof(u32));
	index->sizes = cursor_bytes(c, nr_cells * sizeof(u32));
	return !c->overrun && (index->version == GNU_VERSION || index->version == STANDARD_VERSION);
}

static u64 element(const struct package_index *index, struct bytes array, u64 at, unsigned int size)
{
	struct cursor c = cursor_at(array, at * size, index->format);

	return cursor_number(&c, size);
}

/* 0 if there is none. */
static u64 row_of(const struct package_index *index, u64 id)
{
	u32 mask = index->nr_slots - 1;
	u32 slot = (u32)id & mask;
	u32 step = ((u32)(id >> 32) & mask) | 1;

	for (u32 tries = 0; tries < index->nr_slots; tries++) {
		u64 row = element(index, index->rows, slot, sizeof(u32));

		if (!row || element(index, index->ids, slot, sizeof(u64)) == id)
			return row;
		slot = (slot + step) & mask;
	}
	return 0;
}

/* NR_DWO_SECTIONS for one that is not needed. */
static enum dwo_section section_of(const struct package_index *index, u32 column)
{
	switch (element(index, index->columns, column, sizeof(u32))) {
	case COLUMN_INFO:
		return DWO_INFO;
	case COLUMN_ABBREV:
		return DWO_ABBREV;
	case COLUMN_STR_OFFSETS:
		return DWO_STR_OFFSETS;
	case COLUMN_RNGLISTS:
		return index->version == STANDARD_VERSION ? DWO_RNGLISTS : NR_DWO_SECTIONS;
	default:
		return NR_DWO_SECTIONS;
	}
}

bool dwp_select_unit(struct cursor c, u64 id, struct bytes sections[NR_DWO_SECTIONS])
{
	struct package_index index;
	u64 row = read_index(&c, &index) ? row_of(&index, id) : 0;

	if (!row || row > index.nr_units)
		return false;
	for (u32 column = 0; column < index.nr_columns; column++) {
		enum dwo_section section = section_of(&index, column);
		u64 cell = (row - 1) * index.nr_columns + column;
		struct cursor part;

		if (section == NR_DWO_SECTIONS)
			continue;
		part = cursor_at(sections[section],
				 element(&index, index.offsets, cell, sizeof(u32)), index.format);
		sections[section] =
			cursor_bytes(&part, element(&index, index.sizes, cell, sizeof(u32)));
		if (part.overrun)
			return false;
	}
	return true;
}
