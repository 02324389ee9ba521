// SPDX-License-Identifier: LGPL-2.1-or-later
#include "unwind/lookup.h"

const struct elf_file *binary_at(const struct map *map, enum pp_stack_end *end)
{
	enum search_result why = FILE_MISSING;
	const struct elf_file *binary = map ? image_binary(map->image, &why) : NULL;

	if (map && (map->image->key.kind == IMAGE_JIT || map->image->key.kind == IMAGE_MEMORY))
		*end = PP_STACK_NO_INFORMATION;
	else if (!binary)
		*end = why == FILE_DIFFERS ? PP_STACK_BUILD_ID_MISMATCH : PP_STACK_IMAGE_MISSING;
	return binary;
}

bool load_bias(const struct map *map, const struct elf_file *binary, u64 *bias)
{
	u64 most = 0, end = map_offset(map, map->end);

	/* Segments can share a page of the file, so several may overlap the map. */
	array_for_each(segment, &binary->segments) {
		u64 from = MAX(segment->offset, map->offset);
		u64 to = MIN(segment->offset + segment->size, end);

		if (from < to && to - from > most && segment->executable == map->executable) {
			most = to - from;
			*bias = map->start - map->offset + segment->offset - segment->address;
		}
	}
	return most;
}

static const struct map *code_at(const struct maps *maps, u64 return_address)
{
	const struct map *map = maps_find(maps, return_address - 1);

	return map && map->executable ? map : NULL;
}

const struct map *map_of_caller(const struct arch *arch, const struct maps *maps, u64 *address)
{
	const struct map *map;

	*address &= ~(u64)arch->mode_bits;
	map = code_at(maps, *address);
	for (const u8 *width = arch->address_widths; !map && width && *width; width++) {
		map = code_at(maps, *address & (BIT(*width) - 1));
		if (map)
			*address &= BIT(*width) - 1;
	}
	return map;
}

const struct rule *rule_at(struct known_rules *memo, const struct map *map, u64 pc, bool exact)
{
	u64 offset = map_offset(map, pc);
	const struct rule **rule;

	if (!memo_lookup(&memo->by_place, map->image, offset << 1 | exact, &rule))
		*rule = image_rule(map->image, offset, exact);
	return *rule;
}
