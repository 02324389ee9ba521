/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What an unwinder is given, and what it must do. Each is one file, and one row of the table in
 * unwind.c.
 *
 * A walk cannot fail. It gives the frames that it is sure of, of which the sampled pc is always the
 * first, and the reason why there are no more. It reads the stack only from the dump.
 */
#ifndef PERFPROOF_UNWIND_ENGINE_H
#define PERFPROOF_UNWIND_ENGINE_H

#include "unwind/lookup.h"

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

#endif
