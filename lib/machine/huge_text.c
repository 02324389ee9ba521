// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/huge_text.h"

#include "image/image.h"

enum {
	SMALLEST_HUGE_PAGE = 1 << 20,
	LARGEST_BASE_PAGE = 64 << 10, /* a segment's map is rounded out to these */
};

static bool is_huge_anonymous_code(const struct map *map)
{
	return map && map->image->key.kind == IMAGE_JIT && map->start < map->end &&
	       map->start % SMALLEST_HUGE_PAGE == 0 && map->end % SMALLEST_HUGE_PAGE == 0;
}

static bool is_file_code(const struct map *map)
{
	return map && map->executable && map->image->key.kind == IMAGE_FILE;
}

static bool is_in_code_segment(struct image *image, u64 offset, u64 size)
{
	enum search_result why;
	const struct elf_file *binary = image_binary(image, &why);

	if (!binary)
		return false;
	array_for_each(segment, &binary->segments) {
		u64 start = segment->offset - segment->offset % LARGEST_BASE_PAGE;
		u64 end = ROUND_UP(segment->offset + segment->size, LARGEST_BASE_PAGE);

		if (segment->executable && offset >= start && offset < end && size <= end - offset)
			return true;
	}
	return false;
}

/* Makes @copy a map of the same file as @file, if it continues that. */
static bool adopt(const struct map *file, struct map *copy)
{
	u64 offset;

	if (!is_file_code(file))
		return false;
	offset = map_offset(file, copy->start);
	if (!is_in_code_segment(file->image, offset, copy->end - copy->start) ||
	    image_names_any(copy->image, copy->start, copy->end))
		return false;
	copy->image = file->image;
	copy->offset = offset;
	return true;
}

void huge_text_adopt(const struct maps *maps, struct map *map)
{
	if (!is_huge_anonymous_code(map))
		return;
	if (!adopt(maps_find(maps, map->start), map) &&
	    !adopt(maps_find(maps, map->start - 1), map))
		adopt(maps_find(maps, map->end), map);
}

bool huge_text_below(const struct maps *maps, struct map *map)
{
	const struct map *below;
	struct map copy;

	if (map->start % SMALLEST_HUGE_PAGE)
		return false;
	below = maps_find(maps, map->start - 1);
	if (!is_huge_anonymous_code(below))
		return false;
	copy = *below;
	if (!adopt(map, &copy))
		return false;
	*map = copy;
	return true;
}
