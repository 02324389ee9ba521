/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Symbols from text, whose buffer then holds their names. Each function gives 0 or -1. A line that
 * is wrong is passed over, and the first is reported with the kind PP_ERROR_DAMAGED; after that
 * error, unlike PP_ERROR_MEMORY, the result can be used.
 */
#ifndef PERFPROOF_IMAGE_TEXT_SYMBOLS_H
#define PERFPROOF_IMAGE_TEXT_SYMBOLS_H

#include "base/lines.h"
#include "image/jit_code.h"

/* "ADDRESS TYPE NAME [MODULE]", as in /proc/kallsyms and System.map. It sorts both tables. */
int read_kallsyms(struct lines *lines, struct symbols *kernel, struct symbols *modules,
		  struct pp_error *error);

/* "ADDRESS SIZE NAME", as a JIT compiler writes to /tmp/perf-PID.map. */
int read_perf_map(struct lines *lines, struct jit_code *code, struct pp_error *error);

#endif
