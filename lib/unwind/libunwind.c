// SPDX-License-Identifier: LGPL-2.1-or-later
/* libunwind as an engine, for comparison. A build of it knows only the host's architecture. */
#include "unwind/engine.h"

#ifdef HAVE_UNWIND
#include <libunwind.h>

/* Exported for remote unwinders, but in no header. */
extern int UNW_OBJ(dwarf_search_unwind_table)(unw_addr_space_t space, unw_word_t ip,
					      unw_dyn_info_t *table, unw_proc_info_t *info,
					      int need_unwind_info, void *argument);

enum { EH_FRAME_HDR_SIZE = 12, TABLE_COUNT_OFFSET = 8, TABLE_ENTRY_SIZE = 8 };

/* On arm64, UNW_REG_IP is the link register's number. */
#ifdef __aarch64__
#define PROGRAM_COUNTER UNW_AARCH64_PC
#else
#define PROGRAM_COUNTER UNW_REG_IP
#endif

struct state {
	unw_addr_space_t space;
	const struct unwind_start *start;
	const struct elf_file *binary; /* the one whose tables are being read */
	u64 bias;
	bool beyond_dump;
};

static int find_procedure(unw_addr_space_t space, unw_word_t ip, unw_proc_info_t *info,
			  int need_unwind_info, void *argument)
{
	struct state *state = argument;
	const struct map *map = maps_find(state->start->maps, ip);
	unw_dyn_info_t table = { .format = UNW_INFO_FORMAT_REMOTE_TABLE };
	enum pp_stack_end why;
	struct code header;

	state->binary = binary_at(map, &why);
	if (!state->binary || !load_bias(map, state->binary, &state->bias) ||
	    !state->binary->eh_frame_hdr ||
	    !elf_code(state->binary, state->binary->eh_frame_hdr, &header))
		return -UNW_ENOINFO;
	table.start_ip = map->start;
	table.end_ip = map->end;
	table.u.rti.segbase = header.pc + state->bias;
	table.u.rti.table_data = table.u.rti.segbase + EH_FRAME_HDR_SIZE;
	table.u.rti.table_len = (size_t)code_u32(&header, TABLE_COUNT_OFFSET) * TABLE_ENTRY_SIZE /
				sizeof(unw_word_t);
	return UNW_OBJ(dwarf_search_unwind_table)(space, ip, &table, info, need_unwind_info,
						  argument);
}

/* A table's last word may run past its segment, so this reads the file and not the segment. */
static bool read_file_word(const struct state *state, u64 address, u64 *value)
{
	const struct map *map = maps_find(state->start->maps, address);
	const struct elf_file *binary = state->binary;
	enum pp_stack_end why;
	struct code code;
	struct cursor c;
	u64 offset;

	if (binary && elf_code(binary, address - state->bias, &code)) {
		offset = (u64)(code.bytes.data - binary->bytes.data) + code.pc - code.start;
	} else {
		binary = binary_at(map, &why);
		if (!binary)
			return false;
		offset = map_offset(map, address);
	}
	c = cursor_at(binary->bytes, offset, binary->format);
	*value = cursor_word(&c);
	return !c.overrun;
}

static int read_memory(unw_addr_space_t space, unw_word_t address, unw_word_t *word, int write,
		       void *argument)
{
	struct state *state = argument;
	const struct dump *dump = &state->start->dump;
	u64 value = 0;

	(void)space;
	if (write)
		return -UNW_EINVAL;
	if (!dump_read(dump, address, sizeof(*word), &value) &&
	    !read_file_word(state, address, &value)) {
		state->beyond_dump |= address >= dump->address;
		return -UNW_EINVAL;
	}
	*word = (unw_word_t)value;
	return 0;
}

static int read_register(unw_addr_space_t space, unw_regnum_t number, unw_word_t *word, int write,
			 void *argument)
{
	const struct unwind_start *start = ((struct state *)argument)->start;
	unsigned int reg = number == PROGRAM_COUNTER ? start->arch->program_counter :
						       arch_register(start->arch, (u64)number);

	(void)space;
	if (write)
		return 0;
	if (!register_known(&start->registers, reg))
		return -UNW_EBADREG;
	*word = (unw_word_t)start->registers.value[reg];
	return 0;
}

static void release_procedure(unw_addr_space_t space, unw_proc_info_t *info, void *argument)
{
	(void)space, (void)info, (void)argument;
}

static int no_dynamic_list(unw_addr_space_t space, unw_word_t *list, void *argument)
{
	(void)space, (void)list, (void)argument;
	return -UNW_ENOINFO;
}

static int no_float_register(unw_addr_space_t space, unw_regnum_t number, unw_fpreg_t *value,
			     int write, void *argument)
{
	(void)space, (void)number, (void)value, (void)write, (void)argument;
	return -UNW_EBADREG;
}

static enum pp_stack_end walk(void *argument, const struct unwind_start *start,
			      struct call_addresses *out)
{
	enum pp_stack_end end = PP_STACK_NO_INFORMATION;
	struct state *state = argument;
	unw_cursor_t cursor;
	unw_word_t pc;
	int result;

	*state = (struct state){ .space = state->space, .start = start };
	out->at[out->count++] = start->registers.value[start->arch->program_counter];
	result = unw_init_remote(&cursor, state->space, state);
	while (result >= 0 && (result = unw_step(&cursor)) > 0) {
		if (out->count == out->limit)
			return PP_STACK_DEPTH_LIMIT;
		if (unw_get_reg(&cursor, UNW_REG_IP, &pc) < 0 || !pc)
			break;
		out->at[out->count++] = pc - (unw_is_signal_frame(&cursor) <= 0);
	}
	if (state->beyond_dump)
		return PP_STACK_DUMP_EXHAUSTED;
	if (binary_at(maps_find(start->maps, out->at[out->count - 1]), &end) && !result)
		return PP_STACK_COMPLETE;
	return end;
}

static void *create(void)
{
	unw_accessors_t accessors = { .find_proc_info = find_procedure,
				      .put_unwind_info = release_procedure,
				      .get_dyn_info_list_addr = no_dynamic_list,
				      .access_mem = read_memory,
				      .access_reg = read_register,
				      .access_fpreg = no_float_register };
	struct state *state = calloc(1, sizeof(*state));

	if (state)
		state->space = unw_create_addr_space(&accessors, 0);
	if (state && state->space) {
		/* Its cache goes by address alone, and samples come from many address spaces. */
		unw_set_caching_policy(state->space, UNW_CACHE_NONE);
		return state;
	}
	free(state);
	return NULL;
}

static void destroy(void *state)
{
	unw_destroy_addr_space(((struct state *)state)->space);
	free(state);
}

const struct engine libunwind_engine = {
	.name = "libunwind",
	.create = create,
	.destroy = destroy,
	.walk = walk,
	.host_only = true,
};
#else
const struct engine libunwind_engine = { .name = "libunwind" };
#endif
