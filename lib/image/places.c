// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/places.h"

#include <stdarg.h>
#include <sys/utsname.h>

#include "base/text.h"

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

bool stays_inside(const char *path)
{
	size_t depth = 0;

	if (*path != '/')
		return false;
	while (*path) {
		size_t length = strcspn(++path, "/");

		if (length == strlen("..") && starts_with(path, "..")) {
			if (!depth)
				return false;
			depth--;
		} else if (length > 1 || (length && *path != '.')) {
			depth++;
		}
		path += length;
	}
	return true;
}

const char *path_printf(struct path *path, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (vsnprintf(path->text, sizeof(path->text), format, args) >= (int)sizeof(path->text))
		path->text[0] = '\0';
	va_end(args);
	return path->text;
}

const char *build_id_digits(const struct build_id *id, char digits[BUILD_ID_DIGITS_SIZE])
{
	digits[0] = '\0';
	for (size_t i = 0; i < id->size; i++)
		snprintf(digits + 2 * i, sizeof("xx"), "%02x", id->data[i]);
	return digits;
}

const char *path_by_build_id(struct path *path, const char *root, const char *directory,
			     const struct build_id *id, const char *suffix)
{
	char digits[BUILD_ID_DIGITS_SIZE];

	path->text[0] = '\0';
	if (!root || id->size < 2)
		return path->text;
	build_id_digits(id, digits);
	return path_printf(path, "%s%s/.build-id/%.2s/%s%s", root, directory, digits, digits + 2,
			   suffix);
}

static bool keep_if_matching(struct elf_file *file, const struct build_id *id)
{
	if (build_id_equal(&file->id, id))
		return true;
	elf_close(file);
	return false;
}

bool open_matching(struct elf_file *file, const char *path, const struct build_id *id)
{
	return elf_open(file, path) && keep_if_matching(file, id);
}

bool open_cached(const struct search *search, const struct build_id *id, const char *name,
		 struct elf_file *file)
{
	struct bytes archived = archived_file(&search->archive, id, name);
	struct path path;

	if (archived.size && elf_open_bytes(file, "the archive's copy", archived) &&
	    keep_if_matching(file, id))
		return true;
	return open_matching(file, path_by_build_id(&path, search->cache, "", id, name), id) ||
	       open_matching(file, path_by_build_id(&path, search->symfs, "/.debug", id, name), id);
}
