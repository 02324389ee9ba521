/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Looks in a user's recording for a difference between two subjects, and sets up a replay of it.
 * The recording is only read. Its samples are searched a stretch at a time, so that what follows
 * need not run on all of a large one.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_SEARCH_H
#define PERFPROOF_HARNESS_REDUCE_SEARCH_H

#include "harness/reduce/shrink.h"

/* Where the subjects find the recording's binaries. Each may be NULL. */
struct symbol_sources {
	const char *symfs, *cache, *kallsyms, *vmlinux;
};

struct search_options {
	const char *input;
	struct symbol_sources symbols;
	const char *itrace; /* or NULL */
	const char *only; /* "script", "report" or "header"; NULL for all */
	const char *kind; /* a part of the name that "diff" gives its kind; NULL for any */
};

struct search {
	/* Given: */
	const struct search_options *options;
	struct shrinker *shrinker; /* its replay has two subjects and an empty stage */

	/* Found: */
	struct words arguments; /* without the files */
	struct mapped_files files;
	struct comparison first, last; /* that the finding points into */
};

/*
 * 1 if the stage now has a recording that shows a finding; 0 if the two agree; -1 on failure.
 * @error says why in the last two cases. If only the good subject fails, the two change sides.
 */
int search_run(struct search *search, struct pp_error *error);
/* Makes the replay's command again, with other symbols. Their paths may be in the stage. */
void search_use_symbols(struct search *search, const struct symbol_sources *symbols);
/* The finding as it is in the recording that is on the stage now. */
struct difference_text search_describe(struct search *search);
void search_free(struct search *search);

#endif
