/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Text folded to fit a terminal of 80 columns. Control characters become '?'. */
#ifndef PERFPROOF_HARNESS_RESULTS_WRAP_H
#define PERFPROOF_HARNESS_RESULTS_WRAP_H

#include "util/memory.h"

enum { TERMINAL_WIDTH = 80 };

/* @label follows the indent on the first line, and later lines begin below its end. */
void wrap_text(struct text *out, int indent, const char *label, const char *text);
/* The same for a line of shell, which still works when it is pasted. */
void wrap_command(struct text *out, int indent, const char *line);

#endif
