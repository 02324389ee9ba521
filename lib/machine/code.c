// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/code.h"
#include "image/image.h"

const struct map *code_map(const struct view *view, enum cpu_mode mode, u64 address)
{
	const struct map *map = maps_find(mode == MODE_USER ? view->user : view->modules, address);

	return map || mode == MODE_USER ? map : view->kernel;
}

struct bytes code_bytes(const struct view *view, enum cpu_mode mode, u64 address)
{
	const struct map *map = code_map(view, mode, address);
	struct bytes code;

	if (!map)
		return (struct bytes){ 0 };
	/* A copy of /proc/kcore has the modules too, and as they were after patching. */
	if (mode != MODE_USER)
		return image_kernel_code(view->kernel->image, address);
	code = image_code(map->image, map_offset(map, address));
	code.size = (size_t)MIN(code.size, map->end - address);
	return code;
}
