// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/images.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/stat.h>

#include "image/commons.h"

struct images {
	struct image_commons commons;
	struct hash all; /* by the digest of the key */
	struct arena arena; /* for strings */
};

static int check_directory(const char *option, const char *path, struct pp_error *error)
{
	struct stat st;

	if (path && stat(path, &st) < 0)
		return fail(error, "%s %s: %s", option, path, strerror(errno));
	if (path && !S_ISDIR(st.st_mode))
		return fail(error, "%s %s: not a directory", option, path);
	return 0;
}

/* A file in the place of the cache's directory is the tarball of "perf archive". */
static int open_cache(struct search *search, struct pp_error *error)
{
	struct stat st;

	if (search->cache && stat(search->cache, &st) == 0 && S_ISREG(st.st_mode))
		return archived_cache_open(&search->archive, search->cache, error);
	return check_directory("--buildid-dir", search->cache, error);
}

static int check_vmlinux(const struct search *search, struct pp_error *error)
{
	struct elf_file file;

	if (!search->vmlinux)
		return 0;
	if (search_vmlinux(search, &(struct build_id){ 0 }, &file) != FILE_FOUND)
		return fail(error, "--vmlinux %s: there is no such ELF file", search->vmlinux);
	elf_close(&file);
	return 0;
}

static bool keep(struct images *images, const char **copy, const char *string)
{
	*copy = string ? arena_strdup(&images->arena, string) : NULL;
	return *copy || !string;
}

static int configure(struct images *images, const struct images_options *options,
		     struct pp_error *error)
{
	struct image_commons *commons = &images->commons;
	struct search *search = &commons->search;
	const char *home = getenv("HOME"), *kallsyms;

	commons->lines = options->lines;
	if (!keep(images, &search->symfs, options->symfs) ||
	    !keep(images, &search->cache, options->cache) ||
	    !keep(images, &search->vmlinux, options->vmlinux) ||
	    !keep(images, &commons->kcore, options->kcore) ||
	    !keep(images, &kallsyms, options->kallsyms))
		return fail_memory(error);
	if (check_directory("--symfs", options->symfs, error) < 0 ||
	    open_cache(search, error) < 0 || check_vmlinux(search, error) < 0)
		return -1;
	if (!search->cache && !search->symfs && home) {
		search->cache = arena_printf(&images->arena, "%s/.debug", home);
		if (!search->cache)
			return fail_memory(error);
	}
	commons->kallsyms.given = kallsyms;
	return kallsyms ? lines_open(&commons->kallsyms.lines, kallsyms, error) : 0;
}

struct images *images_new(const struct images_options *options, struct pp_error *error)
{
	struct images *images = calloc(1, sizeof(*images));

	if (!images) {
		(void)fail_memory(error);
		return NULL;
	}
	elf_version(EV_CURRENT);
	warnings_init(&images->commons.warnings);
	pthread_mutex_init(&images->commons.kallsyms.lock, NULL);
	if (configure(images, options, error) == 0)
		return images;
	images_free(images);
	return NULL;
}

void images_free(struct images *images)
{
	if (!images)
		return;
	hash_for_each(slot, &images->all)
		image_free(slot->value);
	hash_free(&images->all);
	archived_cache_close(&images->commons.search.archive);
	kallsyms_free(&images->commons.kallsyms);
	warnings_free(&images->commons.warnings);
	arena_free(&images->arena);
	free(images);
}

struct search *images_search(struct images *images)
{
	return &images->commons.search;
}

static bool has_key(const void *image, const void *wanted)
{
	const struct image_key *a = &((const struct image *)image)->key, *b = wanted;

	return a->kind == b->kind && a->address == b->address && a->file.inode == b->file.inode &&
	       build_id_equal(&a->file.id, &b->file.id) && same_string(a->file.path, b->file.path);
}

static struct image *new_image(struct images *images, const struct image_key *key, const char *name,
			       const char *short_name)
{
	struct image identity = {
		.key = *key,
		.name = make_printable(arena_strdup(&images->arena, name)),
		.short_name = make_printable(arena_strdup(&images->arena, short_name)),
	};

	if (!identity.name || !identity.short_name ||
	    !keep(images, &identity.key.file.path, key->file.path) ||
	    !keep(images, &identity.key.anchor, key->anchor))
		return NULL;
	identity.name_length = strlen(identity.name);
	return image_new(&images->commons, &identity);
}

struct image *images_add(struct images *images, const struct image_key *key, const char *name,
			 const char *short_name)
{
	struct kallsyms *kallsyms = &images->commons.kallsyms;
	u64 digest =
		hash_bytes(key->address ^ key->file.inode, key->file.path, strlen(key->file.path));
	struct image *image = hash_find(&images->all, digest, has_key, key);

	if (image)
		return image;
	image = new_image(images, key, name, short_name);
	if (!image)
		return NULL;
	if (!hash_add(&images->all, digest, image)) {
		image_free(image);
		return NULL;
	}
	if (key->kind == IMAGE_KERNEL) {
		pthread_mutex_lock(&kallsyms->lock);
		kallsyms->kernel = image->key;
		pthread_mutex_unlock(&kallsyms->lock);
	}
	return image;
}

void images_warn(struct images *images, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	warnings_vadd(&images->commons.warnings, NULL, format, args);
	va_end(args);
}

size_t images_warnings(struct images *images, const char *const **warnings)
{
	return warnings_lines(&images->commons.warnings, warnings);
}

bool images_out_of_memory(struct images *images)
{
	return images->commons.warnings.out_of_memory;
}
