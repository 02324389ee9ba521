// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/split.h"

#include <dwarf.h>

static void read_split_file(struct split_finder *finder, struct split_file *file)
{
	static const char *const names[NR_DWO_SECTIONS] = {
		[DWO_INFO] = ".debug_info.dwo",
		[DWO_ABBREV] = ".debug_abbrev.dwo",
		[DWO_STR_OFFSETS] = ".debug_str_offsets.dwo",
		[DWO_RNGLISTS] = ".debug_rnglists.dwo",
		[DWO_STR] = ".debug_str.dwo",
	};
	struct dwarf_section index = { .name = ".debug_cu_index" };

	for (size_t i = 0; i < NR_DWO_SECTIONS; i++)
		file->sections[i].name = names[i];
	files_read_sections(finder->files, &file->elf, file->sections, NR_DWO_SECTIONS);
	files_read_sections(finder->files, &file->elf, &index, 1);
	file->index = index.content;
}

static bool find_unit(Dwarf *dwarf, u64 wanted, Dwarf_Die *die)
{
	Dwarf_CU *unit = NULL;
	u8 type;
	u64 id;

	while (dwarf_get_units(dwarf, unit, &unit, NULL, &type, die, NULL) == 0)
		if (type == DW_UT_split_compile &&
		    !dwarf_cu_info(unit, NULL, NULL, NULL, NULL, &id, NULL, NULL) && id == wanted)
			return true;
	return false;
}

static bool open_unit_in(const struct split_file *file, u64 id, struct split_unit *unit)
{
	struct dwarf_section sections[NR_DWO_SECTIONS];
	struct bytes parts[NR_DWO_SECTIONS];

	for (size_t i = 0; i < NR_DWO_SECTIONS; i++)
		parts[i] = file->sections[i].content;
	/* A package has many units, and an index to each one's part of its sections. */
	if (file->index.size &&
	    !dwp_select_unit(cursor_over(file->index, file->elf.format), id, parts))
		return false;
	for (size_t i = 0; i < NR_DWO_SECTIONS; i++) {
		sections[i].name = file->sections[i].name;
		sections[i].content = parts[i];
	}
	if (!dwarf_view_open(&unit->view, &file->elf, sections, NR_DWO_SECTIONS) ||
	    !find_unit(unit->view.dwarf, id, &unit->die)) {
		dwarf_view_close(&unit->view);
		return false;
	}
	unit->tables.format = file->elf.format;
	unit->tables.entries = parts[DWO_INFO];
	unit->tables.ranges = parts[DWO_RNGLISTS];
	return true;
}

static bool open_from_package(struct split_finder *finder, const char *mapped, u64 id,
			      struct split_unit *unit)
{
	for (unsigned int place = 0; !finder->packages_opened && place < NR_DWP_PLACES; place++) {
		struct split_file *package = &finder->packages[place];

		if (!open_dwp_at(finder->files->search, place, mapped, finder->skeletons,
				 &package->elf))
			continue;
		/* Two places can be one, and a package is too large to unpack twice. */
		if (place && package->elf.inode == finder->packages[0].elf.inode)
			elf_close(&package->elf);
		else
			read_split_file(finder, package);
	}
	finder->packages_opened = true;
	for (unsigned int place = 0; place < NR_DWP_PLACES; place++)
		if (finder->packages[place].elf.elf &&
		    open_unit_in(&finder->packages[place], id, unit))
			return true;
	return false;
}

/* An attribute that DWARF 5 took over from GNU's extension. NULL if there is neither. */
static Dwarf_Attribute *either_attribute(Dwarf_Die *die, unsigned int standard, unsigned int gnu,
					 Dwarf_Attribute *attribute)
{
	return dwarf_attr(die, standard, attribute) ? attribute : dwarf_attr(die, gnu, attribute);
}

static bool open_from_dwo(struct split_finder *finder, const char *mapped, Dwarf_Die *skeleton,
			  u64 id, struct split_unit *unit)
{
	struct image_files *files = finder->files;
	Dwarf_Attribute attribute;
	const char *directory = dwarf_formstring(dwarf_attr(skeleton, DW_AT_comp_dir, &attribute));
	const char *name = dwarf_formstring(
		either_attribute(skeleton, DW_AT_dwo_name, DW_AT_GNU_dwo_name, &attribute));
	const char *loss = "are missing";

	if (!name || !*name)
		name = "one without a name";
	for (unsigned int place = 0; place < NR_DWO_PLACES; place++) {
		if (!open_dwo_at(files->search, place, mapped, directory, name, &unit->dwo.elf))
			continue;
		read_split_file(finder, &unit->dwo);
		if (open_unit_in(&unit->dwo, id, unit))
			return true;
		split_unit_close(unit);
		loss = "are damaged or of another build";
	}
	warnings_count(files->warnings, name,
		       "%s: inlined calls are not shown where its .dwo files %s",
		       files->key->file.path, loss);
	return false;
}

/* From the offset in @base on. Without the attribute that is all of it. */
static struct bytes part_from(struct bytes section, Dwarf_Attribute *base)
{
	Dwarf_Word offset = 0;
	struct cursor c;

	if (base && dwarf_formudata(base, &offset) != 0)
		return (struct bytes){ 0 };
	c = cursor_at(section, offset, (struct byte_format){ 0 });
	return cursor_bytes(&c, cursor_left(&c));
}

bool split_unit_open(struct split_finder *finder, Dwarf_Die *skeleton, struct split_unit *unit)
{
	struct split_tables *tables = &unit->tables;
	Dwarf_Attribute base;
	Dwarf_Half version;
	struct path mapped;
	u8 address_size;
	u64 id;

	if (dwarf_cu_info(skeleton->cu, &version, NULL, NULL, NULL, &id, &address_size, NULL) != 0)
		return false;
	former_path(&mapped, finder->files->key->file.path);
	if (!open_from_package(finder, mapped.text, id, unit) &&
	    !open_from_dwo(finder, mapped.text, skeleton, id, unit))
		return false;
	tables->version = version;
	tables->format.word_size = address_size;
	if (dwarf_lowpc(skeleton, &tables->base) != 0)
		tables->base = 0;
	tables->addresses =
		part_from(finder->addresses,
			  either_attribute(skeleton, DW_AT_addr_base, DW_AT_GNU_addr_base, &base));
	/* Before DWARF 5, a split unit's ranges stay in the skeleton's file. */
	if (version < 5)
		tables->ranges = part_from(finder->ranges,
					   dwarf_attr(skeleton, DW_AT_GNU_ranges_base, &base));
	return true;
}

void split_unit_close(struct split_unit *unit)
{
	dwarf_view_close(&unit->view);
	elf_close(&unit->dwo.elf);
	*unit = (struct split_unit){ 0 };
}

void split_finder_close(struct split_finder *finder)
{
	for (unsigned int place = 0; place < NR_DWP_PLACES; place++)
		elf_close(&finder->packages[place].elf);
}
