// SPDX-License-Identifier: LGPL-2.1-or-later
#include "unwind/unwind.h"

const char *pp_stack_end_name(enum pp_stack_end end)
{
	static const char *const names[] = {
		[PP_STACK_COMPLETE] = "complete",
		[PP_STACK_DUMP_EXHAUSTED] = "dump exhausted",
		[PP_STACK_NO_INFORMATION] = "no unwind information",
		[PP_STACK_IMAGE_MISSING] = "image missing",
		[PP_STACK_BUILD_ID_MISMATCH] = "build id mismatch",
		[PP_STACK_DEPTH_LIMIT] = "depth limit",
		[PP_STACK_AS_RECORDED] = "as recorded",
	};

	return (size_t)end < ARRAY_SIZE(names) ? names[end] : "unknown";
}

const struct engine *engine_named(const char *name, struct pp_error *error)
{
	static const struct engine *const engines[] = { &cached_engine, &libdw_engine,
							&libunwind_engine };

	for (size_t i = 0; i < ARRAY_SIZE(engines); i++) {
		if (name && !same_string(name, engines[i]->name))
			continue;
		if (engines[i]->walk)
			return engines[i];
		(void)fail(error, "--unwinder %s: this perfproof was built without it", name);
		return NULL;
	}
	(void)fail(error, "--unwinder %s: choose cached, libdw or libunwind", name);
	return NULL;
}

/*
 * Whether @pc is in the code at its file's entry point. A dynamic loader has no call frame
 * information there, nor a symbol once it is stripped. But its stub is short, and the rest of the
 * file has some.
 */
static bool is_entry_code(const struct maps *maps, u64 pc)
{
	enum { LONGEST_STUB = 128 };
	const struct map *map = maps_find(maps, pc);
	enum pp_stack_end why;
	const struct elf_file *binary = binary_at(map, &why);
	u64 offset, address, distance;
	struct place place;

	if (!binary || !binary->arch)
		return false;
	offset = map_offset(map, pc);
	if (!elf_address(binary, offset, &address))
		return false;
	distance = address - (binary->entry & ~(u64)binary->arch->mode_bits);
	image_place(map->image, offset, &place);
	if (place.name && !same_string(place.name, "_dl_start_user"))
		return place.offset == distance && same_string(place.name, "_start");
	return distance < LONGEST_STUB && binary->eh_frame_hdr &&
	       !image_rule(map->image, offset - distance, true);
}

enum pp_stack_end engine_walk(const struct engine *engine, void *state,
			      const struct unwind_start *start, struct call_addresses *out)
{
	enum pp_stack_end end = engine->walk(state, start, out);

	if (end == PP_STACK_NO_INFORMATION && out->count &&
	    is_entry_code(start->maps, out->at[out->count - 1]))
		return PP_STACK_COMPLETE;
	return end;
}
