/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How each of perf's commands is given its recording, and where it prints. */
#ifndef PERFPROOF_HARNESS_RUN_CONVENTION_H
#define PERFPROOF_HARNESS_RUN_CONVENTION_H

#include "util/words.h"

enum input_style {
	INPUT_BY_OPTION, /* -i FILE */
	INPUT_AS_OPERANDS,
	INPUT_FROM_WORKLOAD, /* it has no input, and measures true(1) on the live machine */
};

/* All false and zero is the way of "script" and "report". */
struct convention {
	const char *command, *subcommand; /* the latter is NULL if any will do */
	enum input_style input;
	bool lacks_force; /* -f */
	bool lacks_symbol_options; /* --symfs and --kallsyms */
	bool prints_to_stderr;
};

/* Never NULL. */
const struct convention *convention_of(const struct words *arguments);

#endif
