// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/code.h"

#include "image/image.h"

const struct map *code_map(const struct view *view, enum cpu_mode mode, u64 address)
{
	const struct map *map;

	if (mode == MODE_USER)
		return maps_find(view->user, address);
	map = maps_find(view->modules, address);
	return map ? map : view->kernel;
}

static struct code_span user_span(const struct map *map)
{
	struct bytes bytes = image_code(map->image, map->offset);

	bytes.size = (size_t)MIN(bytes.size, map->end - map->start);
	return (struct code_span){ .start = map->start, .bytes = bytes };
}

/* A copy of /proc/kcore comes first: it has the modules too, linked and patched as they ran. */
static struct code_span kernel_span(const struct view *view, const struct map *map, u64 address)
{
	struct image *kernel = view->kernel->image;
	struct code_span span = { .start = map->start };

	span.bytes = image_kernel_code(kernel, map->start);
	if (span_from(&span, address).size)
		return span;
	span = (struct code_span){ .start = address, .bytes = image_kernel_code(kernel, address) };
	if (span.bytes.size || map->image->key.kind != IMAGE_MODULE)
		return span;
	span.bytes = image_code(map->image, map_offset(map, address));
	span.is_unlinked = true;
	return span;
}

struct code_span code_span(const struct view *view, enum cpu_mode mode, u64 address)
{
	const struct map *map = code_map(view, mode, address);
	struct code_span span;

	if (!map)
		return (struct code_span){ 0 };
	if (mode == MODE_USER)
		span = user_span(map);
	else
		span = kernel_span(view, map, address);
	return span_from(&span, address).size ? span : (struct code_span){ 0 };
}

struct bytes code_bytes(const struct view *view, enum cpu_mode mode, u64 address)
{
	struct code_span span = code_span(view, mode, address);

	return span_from(&span, address);
}
