// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/search.h"

#include <dirent.h>
#include <link.h>
#include <linux/magic.h>
#include <sys/auxv.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "base/file.h"
#include "image/live_process.h"

static const char deleted_mark[] = " (deleted)";
static const char cached_kallsyms[] = "the build-id cache's kallsyms";

bool is_deleted_path(const char *recorded)
{
	return ends_with(recorded, deleted_mark);
}

const char *former_path(struct path *path, const char *recorded)
{
	size_t length = strlen(recorded);

	if (is_deleted_path(recorded))
		length -= strlen(deleted_mark);
	return path_printf(path, "%.*s", (int)length, recorded);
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
	enum search_result result;

	if (!elf_open(file, path))
		return file->damage ? FILE_DAMAGED : FILE_MISSING;
	result = judge(search, wanted, file);
	if (result != FILE_FOUND)
		elf_close(file);
	return result;
}

/* A program that was installed again, or only renamed over, is often the same build. */
static enum search_result open_successor(const struct search *search, const char *root,
					 const struct wanted_file *wanted, struct elf_file *file)
{
	struct path former, path;
	enum search_result result;

	path_printf(&path, "%s%s", root, former_path(&former, wanted->path));
	result = open_judged(search, path.text, wanted, file);
	if (result == FILE_MISSING || wanted->id.size)
		return result;
	elf_close(file);
	return FILE_REPLACED;
}

static enum search_result open_under(const struct search *search, const char *root,
				     const struct wanted_file *wanted, struct elf_file *file)
{
	struct path path;
	enum search_result result =
		open_judged(search, path_printf(&path, "%s%s", root, wanted->path), wanted, file);

	if (result == FILE_MISSING && is_deleted_path(wanted->path))
		return open_successor(search, root, wanted, file);
	return result;
}

static bool find_live_process(const struct search *search, const struct wanted_file *wanted,
			      struct live_process *process)
{
	return search->same_kernel && live_process_find(process, wanted->pid, search->recorded);
}

enum search_result search_binary(const struct search *search, const struct wanted_file *wanted,
				 struct elf_file *file)
{
	struct live_process process;

	/*
	 * The cache has a directory for each build id; before perf 4.8 the file itself was there.
	 */
	if (open_cached(search, &wanted->id, "/elf", file) ||
	    open_cached(search, &wanted->id, "", file))
		return FILE_FOUND;
	if (!stays_inside(wanted->path))
		return FILE_MISSING;
	if (!search->symfs && find_live_process(search, wanted, &process)) {
		enum search_result result = open_under(search, process.root, wanted, file);

		/* Only a build id could show that our own file at that path is the same. */
		if (result == FILE_FOUND || (result != FILE_MISSING && !wanted->id.size))
			return result;
	}
	return open_under(search, search_root(search), wanted, file);
}

static bool open_own_vdso(struct elf_file *file)
{
	const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
	struct bytes bytes = { .data = (const u8 *)header };

	if (!header)
		return false;
	/* The section headers end it. */
	bytes.size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
	return elf_open_bytes(file, "[vdso]", bytes);
}

bool search_vdso(const struct search *search, const struct build_id *id, struct elf_file *file)
{
	if (open_cached(search, id, "/vdso", file) || open_cached(search, id, "/elf", file) ||
	    open_cached(search, id, "", file))
		return true;
	if (!open_own_vdso(file))
		return false;
	if (id->size ? build_id_equal(&file->id, id) : search->same_kernel)
		return true;
	elf_close(file);
	return false;
}

/* The user's word is proof enough, unless a build id speaks against it. */
static enum search_result open_given_vmlinux(const struct search *search, const struct build_id *id,
					     struct elf_file *file)
{
	struct wanted_file wanted = { .id = *id };
	struct search trusting = *search;
	enum search_result result;
	struct path path;

	trusting.symfs = "";
	result = open_judged(&trusting, search->vmlinux, &wanted, file);
	if (result != FILE_MISSING || !search->symfs)
		return result;
	path_printf(&path, "%s/%s", search->symfs, search->vmlinux);
	return open_judged(search, path.text, &wanted, file);
}

enum search_result search_vmlinux(const struct search *search, const struct build_id *id,
				  struct elf_file *file)
{
	/* What comes before and after the kernel's release. */
	static const struct {
		const char *before, *after;
	} places[] = {
		{ .before = "/boot/vmlinux-", .after = "" },
		{ .before = DEBUG_ROOT "/boot/vmlinux-", .after = "" },
		{ .before = "/lib/modules/", .after = "/build/vmlinux" },
		{ .before = DEBUG_ROOT "/lib/modules/", .after = "/vmlinux" },
		{ .before = DEBUG_ROOT "/boot/vmlinux-", .after = ".debug" },
	};
	struct path path;

	if (search->vmlinux)
		return open_given_vmlinux(search, id, file);
	if (open_cached(search, id, "/elf", file))
		return FILE_FOUND;
	for (size_t i = 0; id->size && search->os_release && i < ARRAY_SIZE(places); i++) {
		path_printf(&path, "%s%s%s%s", search_root(search), places[i].before,
			    search->os_release, places[i].after);
		if (open_matching(file, path.text, id))
			return FILE_FOUND;
	}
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

/* "perf buildid-cache --kcore" keeps a folder for each boot, with its kallsyms. */
static bool open_kallsyms_of_boot(const struct search *search, const struct build_id *id,
				  const char *anchor, u64 address, struct lines *lines)
{
	char digits[BUILD_ID_DIGITS_SIZE], anchor_line[PATH_MAX];
	struct path boots, path;
	bool found = false;
	DIR *folder;

	if (!search->cache || !id->size || !anchor)
		return false;
	snprintf(anchor_line, sizeof(anchor_line), "%" PRIx64 " T %s\n", address, anchor);
	folder = opendir(path_printf(&boots, "%s/[kernel.kcore]/%s", search->cache,
				     build_id_digits(id, digits)));
	if (!folder)
		return false;
	for (const struct dirent *boot; !found && (boot = readdir(folder));) {
		path_printf(&path, "%s/%s/kallsyms", boots.text, boot->d_name);
		if (!open_lines(lines, path.text, cached_kallsyms))
			continue;
		found = strstr(text_string(&lines->text), anchor_line);
		if (!found)
			lines_close(lines);
	}
	closedir(folder);
	return found;
}

bool search_kallsyms(const struct search *search, const struct build_id *id, const char *anchor,
		     u64 address, struct lines *lines)
{
	struct bytes archived = archived_file(&search->archive, id, "/kallsyms");
	const char *name = cached_kallsyms;
	struct path path;

	if (archived.size) {
		*lines = (struct lines){ .path = name };
		text_add(&lines->text, archived.data, archived.size);
		return *text_string(&lines->text);
	}

	if (open_kallsyms_of_boot(search, id, anchor, address, lines))
		return true;
	/* The cache has the first copy that it was given, whose modules may have moved since. */
	return open_lines(lines, path_by_build_id(&path, search->cache, "", id, "/kallsyms"),
			  name) ||
	       open_lines(lines, path_by_build_id(&path, search->symfs, "/.debug", id, "/kallsyms"),
			  name) ||
	       (is_running_kernel(search, id) &&
		open_lines(lines, "/proc/kallsyms", "/proc/kallsyms"));
}

const char *kcore_beside(struct path *path, const char *kallsyms)
{
	struct statfs fs;

	path_printf(path, "%.*skcore", directory_length(kallsyms), kallsyms);
	/* The one in /proc is as large as the address space, and cannot be mapped. */
	if (statfs(path->text, &fs) < 0 || fs.f_type == PROC_SUPER_MAGIC)
		return NULL;
	return path->text;
}

bool search_perf_map(const struct search *search, const struct wanted_file *wanted,
		     struct lines *lines)
{
	const char *name = wanted->path;
	struct live_process process;
	struct path path;

	if (search->symfs &&
	    open_lines(lines, path_printf(&path, "%s%s", search->symfs, name), name))
		return true;
	/*
	 * A process writes to the /tmp that it sees, and names the file after the pid that it sees.
	 */
	if (find_live_process(search, wanted, &process)) {
		path_printf(&path, "%s/tmp/perf-%d.map", process.root, process.own_pid);
		if (open_lines(lines, path.text, name))
			return true;
	}
	return search->same_kernel && open_lines(lines, name, name);
}
