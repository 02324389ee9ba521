// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/debug_info.h"

#include <elfutils/libdwelf.h>
#include <unistd.h>

/* What lines and inlined calls need. Variables' locations and macros are larger than all these. */
enum {
	INFO,
	ABBREV,
	STR,
	STR_OFFSETS,
	LINE_STR,
	ADDR,
	RANGES,
	RNGLISTS,
	ALT_LINK,
	LINE, /* last, so that it can be left unread */
	NR_SECTIONS
};

static const char *const section_names[NR_SECTIONS] = {
	[INFO] = ".debug_info",		[ABBREV] = ".debug_abbrev",
	[STR] = ".debug_str",		[STR_OFFSETS] = ".debug_str_offsets",
	[LINE] = ".debug_line",		[LINE_STR] = ".debug_line_str",
	[ADDR] = ".debug_addr",		[RANGES] = ".debug_ranges",
	[RNGLISTS] = ".debug_rnglists", [ALT_LINK] = ".gnu_debugaltlink",
};

/* Too short to hold a unit's length. */
static const struct bytes no_units = { .data = (const u8 *)"", .size = 1 };

static bool open_view(struct image_files *files, struct elf_file *file, struct dwarf_view *view,
		      struct dwarf_section sections[NR_SECTIONS], bool lines)
{
	for (size_t i = 0; i < NR_SECTIONS; i++)
		sections[i] = (struct dwarf_section){ .name = section_names[i] };
	files_read_sections(files, file, sections, lines ? NR_SECTIONS : LINE);
	/* The file that dwz makes may have only strings, which libdw takes for no DWARF at all. */
	if (!sections[INFO].content.size)
		sections[INFO].content = no_units;
	return dwarf_view_open(view, file, sections, NR_SECTIONS);
}

static void open_linked(struct debug_info *info, struct image_files *files, struct elf_file *file,
			bool lines)
{
	struct dwarf_section sections[NR_SECTIONS];

	if (!open_view(files, file, &info->view, sections, lines))
		return;
	info->dwarf = info->view.dwarf;
	info->splits.addresses = sections[ADDR].content;
	info->splits.ranges = sections[RANGES].content;
}

static int find_no_other_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
			      const char *file, const char *link, GElf_Word crc, char **found)
{
	(void)module, (void)data, (void)name, (void)base;
	(void)file, (void)link, (void)crc, (void)found;
	return -1;
}

static Dwfl_Module *report_module(Dwfl *relocator, const struct elf_file *file)
{
	int fd = elf_descriptor(file);
	Dwfl_Module *module;

	if (fd < 0)
		return NULL;
	/* It keeps the descriptor only if it succeeds. */
	module = dwfl_report_offline(relocator, "", file->path, fd);
	if (!module)
		close(fd);
	return module && dwfl_report_end(relocator, NULL, NULL) == 0 ? module : NULL;
}

static void open_relocatable(struct debug_info *info, struct image_files *files,
			     const struct elf_file *file)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = find_no_other_file,
						  .section_address = dwfl_offline_section_address };
	Dwfl_Module *module;
	Dwarf_Addr bias;

	info->relocator = dwfl_begin(&callbacks);
	if (!warnings_check_memory(files->warnings,
				   info->relocator && module_lay_out(&info->layout, file)))
		return;
	module = report_module(info->relocator, file);
	info->dwarf = module ? dwfl_module_getdwarf(module, &bias) : NULL;
	if (info->dwarf)
		info->relocated = dwarf_getelf(info->dwarf);
	else
		warnings_add(files->warnings, "%s: its debug information cannot be relocated: %s",
			     file->path, dwfl_errmsg(-1));
}

/*
 * Unless it is given the file that dwz made, libdw takes whatever the host has at that path, of
 * any build. So in place of a missing one it gets one that has nothing in it.
 */
static void open_empty_dwz(struct debug_info *info, const struct elf_file *like)
{
	struct dwarf_section section = { .name = section_names[INFO], .content = no_units };

	dwarf_view_open(&info->dwz_view, like, &section, 1);
}

static void attach_dwz(struct debug_info *info, struct image_files *files,
		       const struct elf_file *file)
{
	struct dwarf_section sections[NR_SECTIONS];
	const char *name = "the file that .debug_sup names";
	const void *bytes;
	ssize_t size = dwelf_dwarf_gnu_debugaltlink(info->dwarf, &name, &bytes);

	if (size <= 0 && !elf_has_section(file, ".debug_sup"))
		return;
	if (size > 0) {
		struct build_id id = build_id_from(bytes, (size_t)size);

		if (search_dwz_file(files->search, file, name, &id, &info->dwz))
			open_view(files, &info->dwz, &info->dwz_view, sections, false);
	}
	if (!info->dwz_view.dwarf) {
		warnings_add(files->warnings,
			     "%s: inlined calls may lack names, as %s was not found in this build",
			     file->path, name);
		open_empty_dwz(info, file);
	}
	dwarf_setalt(info->dwarf, info->dwz_view.dwarf);
}

void debug_info_open(struct debug_info *info, struct image_files *files, bool lines)
{
	struct elf_file *file = files_with_section(files, section_names[INFO]);

	*info = (struct debug_info){ .splits = { .files = files, .skeletons = file } };
	if (file && file->relocatable)
		open_relocatable(info, files, file);
	else if (file)
		open_linked(info, files, file, lines);
	if (file && info->dwarf)
		attach_dwz(info, files, file);
}

void debug_info_close(struct debug_info *info)
{
	split_finder_close(&info->splits);
	dwfl_end(info->relocator);
	module_layout_free(&info->layout);
	dwarf_view_close(&info->view);
	dwarf_view_close(&info->dwz_view);
	elf_close(&info->dwz);
}

bool debug_info_module_address(const struct debug_info *info, u64 offset, u64 *address)
{
	const struct module_section *section = module_section_at(&info->layout, offset);
	GElf_Shdr header;

	if (!section || !gelf_getshdr(elf_getscn(info->relocated, section->index), &header))
		return false;
	*address = header.sh_addr + offset - section->start;
	return true;
}
