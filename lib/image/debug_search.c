// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/debug_search.h"

#include <elfutils/libdwelf.h>

#include "base/crc32.h"
#include "base/text.h"

static bool is_debug_file_of(const struct elf_file *file, const struct elf_file *binary, u32 crc)
{
	/* The link may have the binary's own name, and so lead back to it. */
	if (file->inode == binary->inode)
		return false;
	if (binary->id.size)
		return build_id_equal(&file->id, &binary->id);
	return crc32_of(file->bytes) == crc;
}

/* The places are those of "Separate Debug Files" in GDB's manual. */
static bool follow_debug_link(const struct search *search, const char *mapped,
			      const struct elf_file *binary, struct elf_file *file)
{
	/* What comes before and after the binary's directory. */
	static const struct {
		const char *before, *after;
	} places[] = {
		{ .before = "", .after = "" },
		{ .before = "", .after = ".debug/" },
		{ .before = DEBUG_ROOT, .after = "" },
	};
	GElf_Word crc = 0;
	const char *link = dwelf_elf_gnu_debuglink(binary->elf, &crc);
	struct path path;

	for (size_t i = 0; link && !strchr(link, '/') && i < ARRAY_SIZE(places); i++) {
		path_printf(&path, "%s%s%.*s%s%s", search_root(search), places[i].before,
			    directory_length(mapped), mapped, places[i].after, link);
		if (elf_open(file, path.text) && is_debug_file_of(file, binary, crc))
			return true;
		elf_close(file);
	}
	return false;
}

/* A distribution compresses its modules, but not their debug files. */
static int length_without_compression(const char *mapped)
{
	const char *extension = strstr(last_component(mapped), ".ko.");

	return (int)(extension ? (size_t)(extension - mapped) + strlen(".ko") : strlen(mapped));
}

/* OpenEmbedded needs no link. A package that installs to /lib knows nothing of a merged /usr. */
static bool open_by_custom(const char *root, const char *mapped, const struct build_id *id,
			   struct elf_file *file)
{
	struct path path;

	path_printf(&path, "%s%.*s.debug/%s", root, directory_length(mapped), mapped,
		    last_component(mapped));
	if (open_matching(file, path.text, id))
		return true;
	return starts_with(mapped, "/usr/lib/") &&
	       open_matching(
		       file,
		       path_printf(&path, "%s" DEBUG_ROOT "%s", root, mapped + strlen("/usr")), id);
}

bool search_debug_file(const struct search *search, const char *mapped,
		       const struct elf_file *binary, struct elf_file *file)
{
	static const char *const suffixes[] = { ".debug", "" };
	const struct build_id *id = &binary->id;
	const char *root = search_root(search);
	struct path path;

	if (open_cached(search, id, "/debug", file) ||
	    open_matching(file, path_by_build_id(&path, root, DEBUG_ROOT, id, ".debug"), id))
		return true;
	if (!stays_inside(mapped))
		return false;
	if (follow_debug_link(search, mapped, binary, file))
		return true;
	for (size_t i = 0; id->size && i < ARRAY_SIZE(suffixes); i++) {
		path_printf(&path, "%s" DEBUG_ROOT "%.*s%s", root,
			    length_without_compression(mapped), mapped, suffixes[i]);
		if (open_matching(file, path.text, id))
			return true;
	}
	return id->size && open_by_custom(root, mapped, id, file);
}

bool search_dwz_file(const struct search *search, const struct elf_file *debug, const char *name,
		     const struct build_id *id, struct elf_file *file)
{
	const char *root = search_root(search);
	struct path path;

	if (open_matching(file, path_by_build_id(&path, root, DEBUG_ROOT, id, ".debug"), id))
		return true;
	if (name[0] == '/')
		return stays_inside(name) &&
		       open_matching(file, path_printf(&path, "%s%s", root, name), id);
	path_printf(&path, "%.*s%s", directory_length(debug->path), debug->path, name);
	return open_matching(file, path.text, id);
}

static bool open_under_root(const struct search *search, const char *recorded,
			    struct elf_file *file)
{
	struct path path;

	return stays_inside(recorded) &&
	       elf_open(file, path_printf(&path, "%s%s", search_root(search), recorded));
}

bool open_dwo_at(const struct search *search, unsigned int place, const char *mapped,
		 const char *directory, const char *name, struct elf_file *file)
{
	enum { WHERE_IT_WAS_WRITTEN, RELATIVE_TO_BINARY, BESIDE_BINARY };
	struct path path;

	if (place == WHERE_IT_WAS_WRITTEN && (name[0] == '/' || !directory))
		path_printf(&path, "%s", name);
	else if (place == WHERE_IT_WAS_WRITTEN)
		path_printf(&path, "%s/%s", directory, name);
	else if (place == RELATIVE_TO_BINARY)
		path_printf(&path, "%.*s%s", directory_length(mapped), mapped, name);
	else
		path_printf(&path, "%.*s%s", directory_length(mapped), mapped,
			    last_component(name));
	return open_under_root(search, path.text, file);
}

bool open_dwp_at(const struct search *search, unsigned int place, const char *mapped,
		 const struct elf_file *debug, struct elf_file *file)
{
	enum { BESIDE_BINARY, UNDER_DEBUG_ROOT, BESIDE_DEBUG_FILE };
	struct path path;

	if (place == BESIDE_DEBUG_FILE)
		return elf_open(file, path_printf(&path, "%s.dwp", debug->path));
	if (place == UNDER_DEBUG_ROOT)
		path_printf(&path, DEBUG_ROOT "%s.dwp", mapped);
	else
		path_printf(&path, "%s.dwp", mapped);
	return open_under_root(search, path.text, file);
}
