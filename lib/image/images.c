// SPDX-License-Identifier: LGPL-2.1-or-later
/* The set of a recording's images. */
#include <errno.h>
#include <stdarg.h>
#include <sys/stat.h>

#include "image/private.h"

static int check_directory(const char *option, const char *path, struct pp_error *error)
{
	struct stat st;

	if (path && stat(path, &st) < 0)
		return fail(error, "%s %s: %s", option, path, strerror(errno));
	if (path && !S_ISDIR(st.st_mode))
		return fail(error, "%s %s: not a directory", option, path);
	return 0;
}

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
	struct search *search = &images->search;
	const char *home = getenv("HOME"), *kallsyms;

	if (!keep(images, &search->symfs, options->symfs) ||
	    !keep(images, &search->cache, options->cache) ||
	    !keep(images, &search->vmlinux, options->vmlinux) ||
	    !keep(images, &images->kcore, options->kcore) ||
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
	images->kallsyms_given = kallsyms;
	return kallsyms ? lines_open(&images->kallsyms, kallsyms, error) : 0;
}

struct images *images_new(const struct images_options *options, struct pp_error *error)
{
	struct images *images = calloc(1, sizeof(*images));

	if (!images) {
		(void)fail_memory(error);
		return NULL;
	}
	elf_version(EV_CURRENT);
	images->lines = options->lines;
	pthread_mutex_init(&images->kallsyms_lock, NULL);
	pthread_mutex_init(&images->warnings_lock, NULL);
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
		image_close(slot->value);
	hash_free(&images->all);
	archived_cache_close(&images->search.archive);
	lines_close(&images->kallsyms);
	symbols_free(&images->kernel_symbols);
	symbols_free(&images->module_symbols);
	array_free(&images->warnings);
	arena_free(&images->warnings_arena);
	arena_free(&images->arena);
	pthread_mutex_destroy(&images->kallsyms_lock);
	pthread_mutex_destroy(&images->warnings_lock);
	free(images);
}

struct search *images_search(struct images *images)
{
	return &images->search;
}

static bool has_key(const void *image, const void *wanted)
{
	const struct image_key *a = &((const struct image *)image)->key, *b = wanted;

	return a->kind == b->kind && a->address == b->address && a->file.inode == b->file.inode &&
	       build_id_equal(&a->file.id, &b->file.id) && same_string(a->file.path, b->file.path);
}

struct image *images_add(struct images *images, const struct image_key *key, const char *name,
			 const char *short_name)
{
	u64 digest =
		hash_bytes(key->address ^ key->file.inode, key->file.path, strlen(key->file.path));
	struct image *image = hash_find(&images->all, digest, has_key, key);
	struct loaded_image *added;

	if (image)
		return image;
	added = arena_alloc(&images->arena, sizeof(*added));
	if (!added)
		return NULL;
	added->images = images;
	image = &added->image;
	image->key = *key;
	image->name = make_printable(arena_strdup(&images->arena, name));
	image->short_name = make_printable(arena_strdup(&images->arena, short_name));
	image->name_length = strlen(name);
	if (!image->name || !image->short_name ||
	    !keep(images, &image->key.file.path, key->file.path) ||
	    !keep(images, &image->key.anchor, key->anchor) ||
	    !hash_add(&images->all, digest, added))
		return NULL;
	/* They are held for a few microseconds, which is less than it takes to sleep. */
	added->lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
	added->rule_lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
	if (key->kind == IMAGE_KERNEL) {
		pthread_mutex_lock(&images->kallsyms_lock);
		images->kernel = image->key;
		pthread_mutex_unlock(&images->kallsyms_lock);
	}
	return image;
}

void images_warn(struct images *images, const char *format, ...)
{
	va_list args;
	char *warning;

	pthread_mutex_lock(&images->warnings_lock);
	va_start(args, format);
	warning = make_printable(arena_vprintf(&images->warnings_arena, format, args));
	va_end(args);
	if (!warning || !array_add(&images->warnings, warning))
		images->out_of_memory = true;
	pthread_mutex_unlock(&images->warnings_lock);
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

size_t images_warnings(struct images *images, const char *const **warnings)
{
	array_sort(&images->warnings, compare_strings);
	*warnings = images->warnings.at;
	return images->warnings.count;
}

bool images_out_of_memory(struct images *images)
{
	return images->out_of_memory;
}
