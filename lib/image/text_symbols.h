/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Symbols from text, whose buffer then holds their names. A line that is wrong is passed over, and
 * the first is reported with the kind PP_ERROR_DAMAGED.
 */
#ifndef PERFPROOF_IMAGE_TEXT_SYMBOLS_H
#define PERFPROOF_IMAGE_TEXT_SYMBOLS_H

#include "base/lines.h"
#include "image/symbols.h"

/* "ADDRESS TYPE NAME [MODULE]", as in /proc/kallsyms and System.map. */
int read_kallsyms(struct lines *lines, struct symbols *kernel, struct symbols *modules,
		  struct pp_error *error);

/* "ADDRESS SIZE NAME", as a JIT compiler writes to /tmp/perf-PID.map. */
int read_perf_map(struct lines *lines, struct symbols *symbols, struct pp_error *error);

#endif
