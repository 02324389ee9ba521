/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What a workload's source says about its stacks: a file such as
 * fixtures/workloads/workload.chains, with the return addresses of one build put in.
 * docs/fixtures.md has its statements.
 */
#ifndef PERFPROOF_SYNTH_IMPORT_CHAINS_H
#define PERFPROOF_SYNTH_IMPORT_CHAINS_H

#include "synth/import/call_sites.h"

struct chain_macro {
	const char *name, *frames;
};

struct chain_phase {
	const char *name;
	const char *threads, *places; /* patterns, between bars */
};

struct chains {
	/* Given: */
	const struct call_sites *calls;
	const char *callers; /* "unwound" or "recorded" */

	struct text truth; /* the "images" and "chain" lines */
	ARRAY(struct chain_macro) macros;
	ARRAY(struct chain_phase) phases;
	struct arena arena;
};

/* A mistake, or a call that the program lacks, is reported with its line. Free it also then. */
int chains_read(struct chains *chains, const char *path, struct pp_error *error);
void chains_free(struct chains *chains);

/* Of a thread's sample in that function, which may be NULL, and file. NULL if it is in none. */
const char *chains_phase_of(const struct chains *chains, const char *thread, const char *function,
			    const char *file);

#endif
