/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Adds samples up into rows, by the keys that the user sorts on. */
#ifndef PERFPROOF_REPORT_HISTOGRAM_H
#define PERFPROOF_REPORT_HISTOGRAM_H

#include "report/call_tree.h"
#include "session/filter.h"

enum sort_key {
	KEY_COMM,
	KEY_PID,
	KEY_CPU,
	KEY_DSO,
	KEY_SYMBOL,
	KEY_SRCLINE,
	KEY_TRACE,
	KEY_LATENCY,
	KEY_LEVEL,
	KEY_SNOOP,
	KEY_TLB,
	KEY_DATA,
	KEY_PHYSICAL,
	NR_SORT_KEYS
};

struct sort_keys {
	enum sort_key at[NR_SORT_KEYS];
	size_t count;
};

static inline bool sorts_by(const struct sort_keys *keys, enum sort_key key)
{
	for (size_t i = 0; i < keys->count; i++)
		if (keys->at[i] == key)
			return true;
	return false;
}

/* Only one of each exists in a histogram. */
struct access_key {
	u64 latency, data_src, address, physical, offset;
	const char *symbol; /* of the data, and @offset in it; or NULL */
	u64 in_kernel;
};

/* What is not sorted on is zero. The strings come from one pool, but for the function's name. */
struct row_key {
	const struct event *event;
	const char *comm, *image, *line, *trace;
	struct call_label function; /* without a name, its address is an offset in the image */
	s32 tid, cpu;
	const struct access_key *access; /* NULL unless a key from KEY_LATENCY on is sorted by */
};

struct row {
	struct row_key key;
	const char *comm; /* the thread's last name */
	enum cpu_mode mode;
	struct weight self;
	u64 children; /* the period of the samples with this row anywhere in their stack */
	u64 last_sample; /* a stack counts once, however often it passes through */
	size_t depth; /* of the longest stack from here */
	struct call_node calls;
};

struct histogram {
	/* The caller sets these. */
	struct sort_keys keys;
	bool children, call_trees, callers_first;
	bool by_latency; /* a sample counts as its weight, and not as its period */

	ARRAY(struct row *) all;
	/* By the event's index. As in perf, they count threads that the filter left out. */
	ARRAY(struct weight) totals;
	u64 lost_samples;
	struct hash rows, accesses;
	struct call_trees trees;
	struct string_pool strings;
	struct arena arena;
};

int histogram_fill(struct histogram *histogram, struct session *session,
		   const struct filter *filter, struct pp_error *error);
void histogram_free(struct histogram *histogram);

#endif
