// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/files.h"

#include <errno.h>

#include "image/debug_search.h"

static void warn_of_refusal(struct image_files *files, const char *name)
{
	struct warnings *warnings = files->warnings;
	const char *difference = files->key->file.id.size ? "build id" : "architecture";

	switch (files->found) {
	case FILE_DIFFERS:
		warnings_add(
			warnings,
			"%s is not the file that was recorded (its %s differs), so it is not used",
			name, difference);
		break;
	case FILE_UNPROVEN:
		warnings_add(warnings,
			     "%s is not used: the recording is from another system, and has no "
			     "build id for it; --symfs / uses this host's files regardless",
			     name);
		break;
	case FILE_NEWER:
		warnings_add(warnings,
			     "%s is not used: it is newer than the recording, which has no "
			     "build id for it; --symfs / uses it regardless",
			     name);
		break;
	case FILE_REPLACED:
		warnings_add(warnings,
			     "%s: the file that is now at that path is not used, as the recording "
			     "has no build id to show that it is the same",
			     name);
		break;
	case FILE_DAMAGED:
		warnings_add(warnings, "%s is not used: %s", name, files->binary.damage);
		break;
	case FILE_FOUND:
	case FILE_MISSING:
		break;
	}
}

static enum search_result find_vdso(struct image_files *files)
{
	const struct wanted_file *wanted = &files->key->file;

	/*
	 * Without a build id only the host's own can be had, which is no use to a 32-bit process.
	 */
	if (!wanted->id.size && !same_string(wanted->path, "[vdso]"))
		return FILE_MISSING;
	return search_vdso(files->search, &wanted->id, &files->binary) ? FILE_FOUND : FILE_MISSING;
}

static void find_binary(struct image_files *files)
{
	const struct image_key *key = files->key;

	files->found = FILE_MISSING;
	errno = 0;
	if (key->kind == IMAGE_FILE || key->kind == IMAGE_MODULE) {
		files->found = search_binary(files->search, &key->file, &files->binary);
		warn_of_refusal(files, key->file.path);
	} else if (key->kind == IMAGE_KERNEL) {
		files->found = search_vmlinux(files->search, &key->file.id, &files->binary);
		warn_of_refusal(files, files->search->vmlinux);
	} else if (key->kind == IMAGE_VDSO) {
		files->found = find_vdso(files);
	}
	/* Otherwise a file that could not be opened for lack of memory would pass for missing. */
	warnings_check_memory(files->warnings, errno != ENOMEM);
}

struct elf_file *files_binary(struct image_files *files)
{
	if (!files->binary_searched)
		find_binary(files);
	files->binary_searched = true;
	return files->binary.elf ? &files->binary : NULL;
}

struct elf_file *files_debug(struct image_files *files)
{
	const struct elf_file *binary = files_binary(files);
	struct path mapped;

	if (!files->debug_searched && binary && !elf_has_section(binary, ".debug_info"))
		search_debug_file(files->search, former_path(&mapped, files->key->file.path),
				  binary, &files->debug);
	files->debug_searched = true;
	return files->debug.elf ? &files->debug : NULL;
}

struct elf_file *files_with_section(struct image_files *files, const char *name)
{
	struct elf_file *file = files_binary(files);

	if (file && !elf_has_section(file, name))
		file = files_debug(files);
	return file && elf_has_section(file, name) ? file : NULL;
}

void files_read_sections(struct image_files *files, struct elf_file *file,
			 struct dwarf_section *sections, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const char *cause = elf_read_section(file, sections[i].name, &sections[i].content);
		struct path instance;

		if (cause)
			warnings_count(files->warnings,
				       path_printf(&instance, "%s (%s)", sections[i].name, cause),
				       "%s: debug sections that cannot be read", file->path);
	}
}

void files_close(struct image_files *files)
{
	elf_close(&files->binary);
	elf_close(&files->debug);
}
