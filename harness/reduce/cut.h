/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A cut writes a recording again, less something. It does not know whether that matters. */
#ifndef PERFPROOF_HARNESS_REDUCE_CUT_H
#define PERFPROOF_HARNESS_REDUCE_CUT_H

#include "util/words.h"

/* A cut removes those of one kind of part whose numbers, from 0, are in a range. */
enum part {
	PART_SAMPLE,
	PART_SIDE_RECORD, /* maps, names, switches and the like; never what describes a trace */
	PART_TRACE_BUFFER,
	PART_EVENT, /* with its records */
	PART_FEATURE, /* but for those without which perf reads the samples differently */
	PART_BUILD_ID,
	PART_MEMORY, /* 8 bytes of a sample's stack or raw data, which become zeros */
	PART_NAME, /* of a thread, a file or the host, which is replaced wherever it stands */
	NR_PARTS,
};

struct cut {
	enum part part;
	u64 first, end;
	bool is_inverse; /* it removes those outside the range */
	u64 time; /* not 0: it also removes the samples of any other microsecond */
	u64 most_stack; /* not 0: it also ends each dump of a stack after so many bytes */
};

/* What a recording holds. A zeroed one is empty. */
struct inventory {
	u64 counts[NR_PARTS];
	u64 records, longest_stack;
	u64 memory; /* in bytes: the words of stacks and of raw data that are not zero */
	u64 trace; /* in bytes */
	struct words names, paths; /* each once; the paths are those of maps */
	struct words notes; /* other text, such as the command line */
	struct words strings; /* in that memory; only the first few */
	struct words build_ids; /* in hex */
	struct arena arena;
};

/*
 * @left, which must be zeroed and then freed, gets what @to holds. Of a damaged recording, what can
 * be read is written. The result is never compressed, nor a directory.
 */
int cut_write(const struct cut *cut, const char *from, const char *to, struct inventory *left,
	      struct pp_error *error);
void inventory_free(struct inventory *inventory);

#endif
