/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a sample's registers and stack dump to the addresses of its callers. */
#ifndef PERFPROOF_UNWIND_UNWIND_H
#define PERFPROOF_UNWIND_UNWIND_H

#include "unwind/engine.h"

/* The default if @name is NULL. NULL, with an error, if this build has none of that name. */
const struct engine *engine_named(const char *name, struct pp_error *error);

/* As engine->walk(), but it also knows the code that begins a process, which has no caller. */
enum pp_stack_end engine_walk(const struct engine *engine, void *state,
			      const struct unwind_start *start, struct call_addresses *out);

#endif
