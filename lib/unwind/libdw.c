// SPDX-License-Identifier: LGPL-2.1-or-later
/* libdwfl as an engine, for comparison. Its answers are passed on as they are, right or wrong. */
#include <elfutils/libdwfl.h>
#include <unistd.h>

#include "unwind/engine.h"

enum { ANY_THREAD = 1 };

struct state {
	Dwfl *dwfl;
	u64 digest; /* of the maps that it was told about */
	const struct unwind_start *start;
	struct call_addresses *out;
	bool beyond_dump;
};

/* A sample is presented as a process with one thread. */
static pid_t next_thread(Dwfl *dwfl, void *state, void **thread)
{
	(void)dwfl;
	if (*thread)
		return 0;
	*thread = state;
	return ANY_THREAD;
}

static bool read_memory(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *value, void *argument)
{
	struct state *state = argument;
	bool ok = dump_read(&state->start->dump, address, state->start->arch->word_size, value);

	(void)dwfl;
	state->beyond_dump |= !ok && address >= state->start->dump.address;
	return ok;
}

static bool set_registers(Dwfl_Thread *thread, void *argument)
{
	const struct unwind_start *start = ((struct state *)argument)->start;

	for (const struct register_range *r = start->arch->dwarf_to_perf; r->count; r++)
		for (unsigned int i = 0; i < r->count; i++)
			if (register_known(&start->registers, r->perf + i))
				dwfl_thread_state_registers(thread, (int)(r->dwarf + i), 1,
							    &start->registers.value[r->perf + i]);
	dwfl_thread_state_register_pc(thread, start->registers.value[start->arch->program_counter]);
	return true;
}

static int find_debug_file(Dwfl_Module *module, void **image, const char *name, Dwarf_Addr base,
			   const char *file, const char *link, GElf_Word crc, char **found)
{
	const struct elf_file *debug = image_debug_file(*image);

	(void)module, (void)name, (void)base, (void)file, (void)link, (void)crc, (void)found;
	return debug ? elf_descriptor(debug) : -1;
}

static void report_map(Dwfl *dwfl, const struct map *map)
{
	enum pp_stack_end why;
	const struct elf_file *binary = binary_at(map, &why);
	Dwfl_Module *module;
	void **image;
	u64 bias;
	int fd;

	if (!binary || !load_bias(map, binary, &bias))
		return;
	fd = elf_descriptor(binary);
	module = fd < 0 ? NULL :
			  dwfl_report_elf(dwfl, map->image->name, binary->path, fd, bias, true);
	if (module && dwfl_module_info(module, &image, NULL, NULL, NULL, NULL, NULL, NULL))
		*image = map->image;
	else if (fd >= 0)
		close(fd);
}

/* libdwfl needs its modules in ascending order, so it is told of them all before it walks. */
static bool describe_maps(struct state *state, const struct maps *maps)
{
	static const Dwfl_Callbacks files = { .find_debuginfo = find_debug_file };
	static const Dwfl_Thread_Callbacks thread = { .next_thread = next_thread,
						      .memory_read = read_memory,
						      .set_initial_registers = set_registers };
	const struct image *last = NULL;
	const struct map *map;
	u64 digest = 0;

	for (map = maps_next(maps, 0); map; map = maps_next(maps, map->end))
		if (map->executable)
			digest = hash_mix(hash_mix(digest, (uintptr_t)map->image), map->start);
	if (state->dwfl && digest == state->digest)
		return true;
	dwfl_end(state->dwfl);
	state->digest = digest;
	state->dwfl = dwfl_begin(&files);
	if (!state->dwfl)
		return false;
	for (map = maps_next(maps, 0); map; map = maps_next(maps, map->end)) {
		if (map->executable && map->image != last) {
			report_map(state->dwfl, map);
			last = map->image;
		}
	}
	return dwfl_report_end(state->dwfl, NULL, NULL) == 0 &&
	       dwfl_attach_state(state->dwfl, NULL, ANY_THREAD, &thread, state);
}

static int add_frame(Dwfl_Frame *frame, void *argument)
{
	struct call_addresses *out = ((struct state *)argument)->out;
	bool exact;
	u64 pc;

	if (out->count == out->limit || !dwfl_frame_pc(frame, &pc, &exact))
		return DWARF_CB_ABORT;
	/* A return address less one is inside its call. */
	out->at[out->count++] = pc - !exact;
	return DWARF_CB_OK;
}

static enum pp_stack_end walk(void *argument, const struct unwind_start *start,
			      struct call_addresses *out)
{
	enum pp_stack_end end = PP_STACK_NO_INFORMATION;
	struct state *state = argument;
	int result = -1;

	state->start = start;
	state->out = out;
	state->beyond_dump = false;
	if (describe_maps(state, start->maps))
		result = dwfl_getthread_frames(state->dwfl, ANY_THREAD, add_frame, state);
	if (!out->count)
		out->at[out->count++] = start->registers.value[start->arch->program_counter];
	if (result == DWARF_CB_ABORT && out->count == out->limit)
		return PP_STACK_DEPTH_LIMIT;
	if (state->beyond_dump)
		return PP_STACK_DUMP_EXHAUSTED;
	if (binary_at(maps_find(start->maps, out->at[out->count - 1]), &end) && !result)
		return PP_STACK_COMPLETE;
	return end;
}

static void *create(void)
{
	return calloc(1, sizeof(struct state));
}

static void destroy(void *state)
{
	dwfl_end(((struct state *)state)->dwfl);
	free(state);
}

const struct engine libdw_engine = {
	.name = "libdw",
	.create = create,
	.destroy = destroy,
	.walk = walk,
};
