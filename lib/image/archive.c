// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/archive.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/packed.h"
#include "base/parse.h"

enum { SHORTEST_ID = 8 }; /* in digits */

/* A file is at ".../ID/NAME", or at ".build-id/xx/REST/NAME". */
static struct build_id id_before(const char *start, const char *end)
{
	char digits[2 * BUILD_ID_MAX];
	struct build_id id = { 0 };
	const char *first = end;
	size_t count = 0;

	while (first > start && hex_digit_value(first[-1]) >= 0)
		first--;
	if ((size_t)(first - start) >= strlen("build-id/xx/") &&
	    starts_with(first - strlen("build-id/xx/"), "build-id/"))
		first -= strlen("xx/");
	for (; first < end && count < sizeof(digits); first++)
		if (*first != '/')
			digits[count++] = *first;
	for (; count >= SHORTEST_ID && id.size < count / 2; id.size++)
		id.data[id.size] = (u8)(hex_digit_value(digits[2 * id.size]) * 16 +
					hex_digit_value(digits[2 * id.size + 1]));
	return id;
}

static bool wants(void *context, const char *path, u64 offset, u64 size)
{
	static const char *const names[] = { "/elf", "/vdso", "/debug", "/kallsyms", "" };
	struct archived_cache *cache = context;
	const char *const *name = names;
	struct archived file = { .offset = offset, .size = size };

	while (!ends_with(path, *name))
		name++;
	file.name = *name;
	file.id = id_before(path, path + strlen(path) - strlen(*name));
	if (file.id.size && !array_add(&cache->files, file))
		cache->out_of_memory = true;
	return file.id.size;
}

int archived_cache_open(struct archived_cache *cache, const char *path, struct pp_error *error)
{
	int from = file_open_regular(path), fd;
	void *content;
	off_t size;

	if (from < 0)
		return fail(error, "--buildid-dir %s: %s", path, strerror(errno));
	fd = tar_copy(from, path, &(struct tar_reader){ .context = cache, .wants = wants }, error);
	close(from);
	if (fd < 0)
		return -1;
	size = lseek(fd, 0, SEEK_END);
	content = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
	close(fd);
	if (content && content != MAP_FAILED)
		cache->content = (struct bytes){ .data = content, .size = (size_t)size };
	if (cache->out_of_memory || content == MAP_FAILED)
		return fail_memory(error);
	if (!content)
		return fail(error, "--buildid-dir %s: this archive has no build-id cache in it",
			    path);
	return 0;
}

void archived_cache_close(struct archived_cache *cache)
{
	if (cache->content.data)
		munmap((void *)cache->content.data, cache->content.size);
	array_free(&cache->files);
}

struct bytes archived_file(const struct archived_cache *cache, const struct build_id *id,
			   const char *name)
{
	array_for_each(file, &cache->files)
		if (id->size && build_id_equal(&file->id, id) && same_string(file->name, name) &&
		    file->offset <= cache->content.size &&
		    file->size <= cache->content.size - file->offset)
			return (struct bytes){
				.data = cache->content.data + file->offset,
				.size = (size_t)file->size,
			};
	return (struct bytes){ 0 };
}
