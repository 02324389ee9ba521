// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/search.h"

#include <elfutils/libdwelf.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"

#define DEBUG_ROOT "/usr/lib/debug"

struct path {
	char text[PATH_MAX];
};

/* Gives "" if it is too long. */
static PRINTF_LIKE(2, 3) const char *join(struct path *path, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (vsnprintf(path->text, sizeof(path->text), format, args) >= (int)sizeof(path->text))
		path->text[0] = '\0';
	va_end(args);
	return path->text;
}

static const char *root_of(const struct search *search)
{
	return search->symfs ? search->symfs : "";
}

/* A path from a recording must not climb out of symfs. */
static bool stays_inside(const char *path)
{
	return !strstr(path, "/../") && !starts_with(path, "../") && !ends_with(path, "/..");
}

static const char *by_build_id(struct path *path, const char *root, const char *directory,
			       const struct build_id *id, const char *suffix)
{
	char digits[2 * BUILD_ID_MAX + 1];

	for (size_t i = 0; i < id->size; i++)
		snprintf(digits + 2 * i, 3, "%02x", id->data[i]);
	path->text[0] = '\0';
	if (root && id->size > 1)
		join(path, "%s%s/.build-id/%.2s/%s%s", root, directory, digits, digits + 2, suffix);
	return path->text;
}

static bool open_matching(struct elf_file *file, const char *path, const struct build_id *id)
{
	if (elf_open(file, path) && build_id_equal(&file->id, id))
		return true;
	elf_close(file);
	return false;
}

/* The cache has a directory for each build id; before perf 4.8 it had the file itself there. */
static bool open_cached(const struct search *search, const struct build_id *id, const char *name,
			struct elf_file *file)
{
	struct bytes archived = archived_file(&search->archive, id, name);
	struct path path;

	if (archived.size && elf_open_bytes(file, "the archive's copy", archived) &&
	    build_id_equal(&file->id, id))
		return true;
	if (archived.size)
		elf_close(file);
	return open_matching(file, by_build_id(&path, search->cache, "", id, name), id) ||
	       (search->symfs &&
		open_matching(file, by_build_id(&path, search->symfs, "/.debug", id, name), id));
}

void search_set_origin(struct search *search, const char *uname_machine, const char *os_release)
{
	struct utsname host = { 0 };
	const struct arch *host_arch;

	uname(&host);
	host_arch = arch_from_uname(host.machine);
	search->arch = arch_from_uname(uname_machine);
	search->os_release = os_release && !strchr(os_release, '/') ? os_release : NULL;
	search->foreign = uname_machine && !same_string(uname_machine, host.machine) &&
			  !(host_arch && search->arch && host_arch->compat == search->arch);
	search->same_kernel = !search->foreign && os_release &&
			      same_string(os_release, host.release);
}

static bool fits_recording(const struct search *search, const struct elf_file *file)
{
	const struct arch *arch = search->arch;

	/* A 32-bit perf, or a personality, names the 32-bit architecture on a 64-bit kernel. */
	return !arch || file->arch == arch ||
	       (file->arch && (file->arch == arch->compat || file->arch->compat == arch));
}

static enum search_result judge(const struct search *search, const struct wanted_file *wanted,
				const struct elf_file *file)
{
	if (wanted->id.size)
		return build_id_equal(&file->id, &wanted->id) ? FILE_FOUND : FILE_DIFFERS;
	if (!fits_recording(search, file))
		return search->symfs ? FILE_DIFFERS : FILE_MISSING;
	if (search->symfs)
		return FILE_FOUND;
	if (!search->same_kernel &&
	    (search->foreign || !wanted->inode || wanted->inode != file->inode))
		return FILE_UNPROVEN;
	/* The inode cannot tell: a linker's output mostly gets that of the file before. */
	return search->recorded && file->modified > search->recorded ? FILE_NEWER : FILE_FOUND;
}

static enum search_result open_judged(const struct search *search, const char *path,
				      const struct wanted_file *wanted, struct elf_file *file)
{
	enum search_result result = elf_open(file, path) ? judge(search, wanted, file) :
							   FILE_MISSING;

	if (result != FILE_FOUND)
		elf_close(file);
	return result;
}

enum search_result search_binary(const struct search *search, const struct wanted_file *wanted,
				 struct elf_file *file)
{
	struct path path;

	if (open_cached(search, &wanted->id, "/elf", file) ||
	    open_cached(search, &wanted->id, "", file))
		return FILE_FOUND;
	if (wanted->path[0] != '/' || !stays_inside(wanted->path))
		return FILE_MISSING;
	return open_judged(search, join(&path, "%s%s", root_of(search), wanted->path), wanted,
			   file);
}

/* The section headers end the vdso. */
static bool open_own_vdso(struct elf_file *file)
{
	const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);

	return header &&
	       elf_open_bytes(file, "[vdso]",
			      (struct bytes){ (const u8 *)header,
					      header->e_shoff + (size_t)header->e_shnum *
									header->e_shentsize });
}

bool search_vdso(const struct search *search, const struct build_id *id, struct elf_file *file)
{
	if (open_cached(search, id, "/vdso", file) || open_cached(search, id, "/elf", file) ||
	    open_cached(search, id, "", file))
		return true;
	if (open_own_vdso(file) && (id->size ? build_id_equal(&file->id, id) : search->same_kernel))
		return true;
	elf_close(file);
	return false;
}

enum search_result search_vmlinux(const struct search *search, const struct build_id *id,
				  struct elf_file *file)
{
	static const char *const places[][2] = {
		{ "/boot/vmlinux-", "" },
		{ DEBUG_ROOT "/boot/vmlinux-", "" },
		{ "/lib/modules/", "/build/vmlinux" },
		{ DEBUG_ROOT "/lib/modules/", "/vmlinux" },
		{ DEBUG_ROOT "/boot/vmlinux-", ".debug" },
	};
	struct wanted_file wanted = { .id = *id };
	struct search trusting = *search;
	struct path path;

	if (search->vmlinux) {
		enum search_result result;

		trusting.symfs = "";
		result = open_judged(&trusting, search->vmlinux, &wanted, file);
		if (result != FILE_MISSING || !search->symfs)
			return result;
		join(&path, "%s/%s", search->symfs, search->vmlinux);
		return open_judged(search, path.text, &wanted, file);
	}
	if (open_cached(search, id, "/elf", file))
		return FILE_FOUND;
	for (size_t i = 0; id->size && search->os_release && i < ARRAY_SIZE(places); i++)
		if (open_matching(file,
				  join(&path, "%s%s%s%s", root_of(search), places[i][0],
				       search->os_release, places[i][1]),
				  id))
			return FILE_FOUND;
	return FILE_MISSING;
}

static bool open_lines(struct lines *lines, const char *path, const char *name)
{
	int fd = file_open_regular(path);
	struct pp_error ignored;
	bool ok = fd >= 0 && lines_read(lines, fd, name, &ignored) == 0;

	if (fd >= 0)
		close(fd);
	return ok;
}

static bool is_running_kernel(const struct search *search, const struct build_id *id)
{
	struct text notes = { 0 };
	struct build_id running;
	struct pp_error ignored;

	if (!id->size)
		return search->same_kernel && !search->symfs;
	file_read("/sys/kernel/notes", &notes, &ignored);
	running = build_id_in_notes(text_bytes(&notes));
	text_free(&notes);
	return build_id_equal(&running, id);
}

bool search_kallsyms(const struct search *search, const struct build_id *id, struct lines *lines)
{
	struct bytes archived = archived_file(&search->archive, id, "/kallsyms");
	const char *name = "the build-id cache's kallsyms";
	struct path path;

	if (archived.size) {
		*lines = (struct lines){ name };
		text_add(&lines->text, archived.data, archived.size);
		return *text_string(&lines->text);
	}

	/* The cache has the first copy that it was given, whose modules may have moved since. */
	return open_lines(lines, by_build_id(&path, search->cache, "", id, "/kallsyms"), name) ||
	       open_lines(lines, by_build_id(&path, search->symfs, "/.debug", id, "/kallsyms"),
			  name) ||
	       (is_running_kernel(search, id) &&
		open_lines(lines, "/proc/kallsyms", "/proc/kallsyms"));
}

bool search_perf_map(const struct search *search, const char *name, struct lines *lines)
{
	struct path path;

	return (search->symfs &&
		open_lines(lines, join(&path, "%s%s", search->symfs, name), name)) ||
	       (search->same_kernel && open_lines(lines, name, name));
}

static u32 crc32_of(struct bytes bytes)
{
	u32 table[256], crc = UINT32_MAX;

	for (u32 i = 0; i < ARRAY_SIZE(table); i++) {
		table[i] = i;
		for (int bit = 0; bit < 8; bit++)
			table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
	}
	for (size_t i = 0; i < bytes.size; i++)
		crc = crc >> 8 ^ table[(crc ^ bytes.data[i]) & 0xff];
	return ~crc;
}

static bool open_linked(const char *path, const struct elf_file *binary, u32 crc,
			struct elf_file *file)
{
	if (elf_open(file, path) && file->inode != binary->inode &&
	    (binary->id.size ? build_id_equal(&file->id, &binary->id) :
			       crc32_of(file->bytes) == crc))
		return true;
	elf_close(file);
	return false;
}

bool search_debug_file(const struct search *search, const char *mapped,
		       const struct elf_file *binary, struct elf_file *file)
{
	static const char *const places[][2] = { { "", "" },
						 { "", ".debug/" },
						 { DEBUG_ROOT, "" } };
	const struct build_id *id = &binary->id;
	const char *root = root_of(search);
	int directory = directory_length(mapped);
	struct path path;
	GElf_Word crc = 0;
	const char *link = dwelf_elf_gnu_debuglink(binary->elf, &crc);

	if (open_cached(search, id, "/debug", file) ||
	    open_matching(file, by_build_id(&path, root, DEBUG_ROOT, id, ".debug"), id))
		return true;
	if (mapped[0] != '/' || !stays_inside(mapped))
		return false;
	for (size_t i = 0; link && !strchr(link, '/') && i < ARRAY_SIZE(places); i++)
		if (open_linked(join(&path, "%s%s%.*s%s%s", root, places[i][0], directory, mapped,
				     places[i][1], link),
				binary, crc, file))
			return true;
	return id->size &&
	       (open_matching(file, join(&path, "%s" DEBUG_ROOT "%s.debug", root, mapped), id) ||
		open_matching(file, join(&path, "%s" DEBUG_ROOT "%s", root, mapped), id));
}

bool search_dwz_file(const struct search *search, const struct elf_file *debug, const char *name,
		     const struct build_id *id, struct elf_file *file)
{
	int directory = directory_length(debug->path);
	struct path path;

	if (open_matching(file, by_build_id(&path, root_of(search), DEBUG_ROOT, id, ".debug"), id))
		return true;
	if (name[0] == '/')
		return stays_inside(name) &&
		       open_matching(file, join(&path, "%s%s", root_of(search), name), id);
	return open_matching(file, join(&path, "%.*s%s", directory, debug->path, name), id);
}
