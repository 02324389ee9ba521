/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The calls in a program, by objdump and the table of machines. */
#ifndef PERFPROOF_SYNTH_IMPORT_CALL_SITES_H
#define PERFPROOF_SYNTH_IMPORT_CALL_SITES_H

#include "synth/debuggee.h"
#include "synth/import/binutils.h"

struct call_site {
	const char *caller;
	const char *callee; /* as objdump names it, such as "qsort@plt" */
	u64 return_offset; /* in the caller */
};

struct call_sites {
	const struct stepped_machine *machine;
	ARRAY(struct call_site) all; /* by address; only those whose target has a name */
	struct listing listing;
};

/* Fails if @objdump cannot read the program, or machines.c lacks it. Free it also then. */
int call_sites_read(struct call_sites *calls, const char *program, const char *objdump,
		    struct pp_error *error);
void call_sites_free(struct call_sites *calls);

#endif
