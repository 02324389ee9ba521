/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The names in a report: threads', files', functions' and lines'. Equal labels are stored once, so
 * they are compared by their addresses. One file can be several images, whose labels are the same.
 *
 * Not thread-safe. Where memory runs out, a function gives a label without a name and sets
 * @out_of_memory, so a caller checks once, when it has finished.
 */
#ifndef PERFPROOF_REPORT_LABELS_H
#define PERFPROOF_REPORT_LABELS_H

#include "base/memo.h"
#include "base/string_pool.h"
#include "report/call_tree.h"
#include "session/resolver.h"

struct label {
	struct call_label call; /* a label that is not a symbol's has only the name */
	s32 process; /* whose private memory it is in, where that matters; or 0 */
	char level; /* of privilege, as perf shows it: 'k' or '.'; 0 if it is not of an address */
	u32 rank; /* its place by name and then address, once labels_rank() has run */
};

/* What a sort key says of a sample. */
struct value {
	const struct label *label; /* or NULL */
	u64 number;
};

enum { RANK_OF_UNNAMED = UINT32_MAX, REMEMBERED_STRINGS = 1 << 10, REMEMBERED_FUNCTIONS = 1 << 14 };

struct known_function {
	const struct image *image;
	const struct label *label;
};

/* A zeroed one is empty. */
struct labels {
	struct hash all;
	struct string_pool names;
	struct arena arena;
	MEMO(const struct label *, REMEMBERED_STRINGS) strings;
	MEMO(struct known_function, REMEMBERED_FUNCTIONS) functions;
	bool out_of_memory;
};

/* The one label that is like @wanted, whose strings need not last. */
const struct label *label_add(struct labels *labels, const struct label *wanted);
/* These two give NULL for NULL. The second is faster, for a string that outlives @labels. */
const struct label *label_of_text(struct labels *labels, const char *text);
const struct label *label_of_lasting(struct labels *labels, const char *string);
/* The frame's function. If it has no name, the label has only the level. */
const struct label *label_of_function(struct labels *labels, const struct frame *frame);

char level_of_mode(enum cpu_mode mode);

/* After the last label is added. False when memory has run out. */
bool labels_rank(struct labels *labels);
void labels_free(struct labels *labels);

static inline u64 values_digest(u64 state, const struct value *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		state = hash_mix(state + (uintptr_t)values[i].label, values[i].number);
	return state;
}

static inline bool values_equal(const struct value *a, const struct value *b, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (a[i].label != b[i].label || a[i].number != b[i].number)
			return false;
	return true;
}

#endif
