/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a sample's registers and stack dump to the addresses of its callers. */
#ifndef PERFPROOF_UNWIND_UNWIND_H
#define PERFPROOF_UNWIND_UNWIND_H

#include <perfproof/stack.h>

#include "base/memo.h"
#include "image/image.h"
#include "machine/maps.h"

struct register_file {
	u64 known; /* a bit for each value */
	u64 value[MAX_REGISTERS];
};

static inline bool register_known(const struct register_file *registers, unsigned int reg)
{
	return reg < MAX_REGISTERS && registers->known & BIT(reg);
}

/* The stack, in the target's byte order, from the sampled stack pointer up. */
struct dump {
	u64 address;
	struct bytes bytes;
	struct byte_format format;
};

static inline bool dump_read(const struct dump *dump, u64 address, unsigned int size, u64 *value)
{
	struct cursor c = cursor_at(dump->bytes, address - dump->address, dump->format);

	*value = cursor_number(&c, size);
	return !c.overrun;
}

/* The pc and the stack pointer are known, and the pc is in a file of this architecture. */
struct unwind_start {
	const struct arch *arch;
	const struct maps *maps;
	struct register_file registers;
	struct dump dump;
};

/* As perf prints them: the pc of a frame that called is its return address less one. */
struct call_addresses {
	u64 *at;
	size_t count, limit;
	u64 last_sp; /* of the outermost frame that was reached, if the engine tells; else 0 */
};

/* An engine's state belongs to one thread. */
struct engine {
	const char *name;
	void *(*create)(void);
	void (*destroy)(void *state);
	/* Appends the first frame and its callers. */
	enum pp_stack_end (*walk)(void *state, const struct unwind_start *start,
				  struct call_addresses *out);
	bool host_only; /* it unwinds no other architecture */
};

extern const struct engine cached_engine, libdw_engine, libunwind_engine;

/* NULL, with an error, if there is none of that name in this build. */
const struct engine *engine_named(const char *name, struct pp_error *error);

/* As engine->walk(), but it also knows the code that begins a process, which has no caller. */
enum pp_stack_end engine_walk(const struct engine *engine, void *state,
			      const struct unwind_start *start, struct call_addresses *out);

/* The file behind @map, which may be NULL. If there is none, *@end says why. */
const struct elf_file *binary_at(const struct map *map, enum pp_stack_end *end);

/* What is added to the file's addresses in this map of it. False if it maps no segment. */
bool load_bias(const struct map *map, const struct elf_file *binary, u64 *bias);

/* The executable map that a return address leads to, without its signature; or NULL. */
const struct map *map_of_caller(const struct arch *arch, const struct maps *maps, u64 *address);

enum { REMEMBERED_RULES = 1 << 15 };

/* A zeroed one is empty. */
struct known_rules {
	MEMO(const struct rule *, REMEMBERED_RULES) by_place;
};

/* As image_rule(), through one thread's memo. */
const struct rule *rule_at(struct known_rules *memo, const struct map *map, u64 pc, bool exact);

#endif
