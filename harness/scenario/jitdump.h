/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The file in which a JIT compiler tells of its code, from "jitdump" and "jit" statements. */
#ifndef PERFPROOF_HARNESS_SCENARIO_JITDUMP_H
#define PERFPROOF_HARNESS_SCENARIO_JITDUMP_H

#include "harness/scenario/options.h"
#include "util/words.h"

/* What a dump's header says that its records depend on. */
struct jitdump {
	bool is_big_endian;
	u32 pid;
};

/* Both append to @content, and leave their mistakes in @options. */
void jitdump_begin(struct jitdump *dump, struct statement_options *options, struct text *content);
void jitdump_add(const struct jitdump *dump, struct statement_options *options,
		 struct text *content);

/* Adds "jitdump=WORD" for each record's type, and for "longer-header" and "big-endian". */
void jitdump_describe(const struct statements *statements, struct words *traits,
		      struct arena *arena);

#endif
