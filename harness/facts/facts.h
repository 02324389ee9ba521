/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * All the facts of one output, expected or seen, as a list of items. An item is one thing that has
 * facts: a sample, a row, a header feature, a record. A fact's name may repeat in an item, as the
 * registers of a sample do, and then the order of those facts matters.
 *
 * Everything that is added is kept in the list's arena. Out of memory ends the program.
 */
#ifndef PERFPROOF_HARNESS_FACTS_FACTS_H
#define PERFPROOF_HARNESS_FACTS_FACTS_H

#include "base/string_pool.h"
#include "harness/facts/fact.h"
#include "harness/facts/stack.h"

/* The kinds of item that are not named after a type of record. */
#define KIND_FEATURE_PREFIX "header." /* and then its name, which a type of record may share */
#define KIND_SAMPLE "sample"
#define KIND_EVENT "event"
#define KIND_TABLE "table"
#define KIND_ROW "row"
#define KIND_UNREADABLE "unreadable" /* a line that the adapter could make nothing of */

#define FACT_STACK "stack" /* the name that stands for an item's frames */

struct fact_item {
	const char *kind;
	const char
		*key; /* its identity among the items of its kind; NULL if it has only an order */
	const char *where; /* for people, where its kind and key say too little */
	struct fact *facts;
	size_t nr_facts, room;

	/* Only in what was seen: */
	const char *line; /* the first that it was read from */
	const struct fact_frame *frames;
	size_t nr_frames;

	/* Only in what is expected: */
	const struct expected_stack *stack; /* or NULL */
	size_t rank; /* items with keys must come in the order of their ranks; equal ones in any */
	bool optional; /* it may be left out */
	bool unjudged; /* it may be left out, and whatever is said of it counts for nothing */
	bool complete; /* the facts that it lacks are zero, and a zero need not be printed */
	bool stated; /* as for a fact */
};

struct facts {
	ARRAY(struct fact_item *) items;
	struct string_pool names;
	struct arena arena;
};

struct fact_item *facts_add(struct facts *facts, const char *kind);
/* The first item of that kind, which is added if there is none. */
struct fact_item *facts_find_or_add(struct facts *facts, const char *kind);
void facts_add_unreadable(struct facts *facts, const char *line);
/* Keeps the items for which @keeps is true. It may change them. */
void facts_filter(struct facts *facts, bool (*keeps)(const void *context, struct fact_item *item),
		  const void *context);
void facts_free(struct facts *facts);

/* The pointer that these return lasts until the item next changes. */
struct fact *item_add(struct facts *facts, struct fact_item *item, struct fact fact);
/* Value number @index of @name, or NULL. */
struct fact *item_fact(const struct fact_item *item, const char *name, size_t index);
/* Removes every fact of that name. */
void item_remove(struct fact_item *item, const char *name);
/* Lets @other, whose name is that of a fact in the item, be right too. */
void item_allow(struct facts *facts, struct fact_item *item, struct fact other);

/* The key of a sample: its time, to the microsecond, which is what every perf can print. */
const char *sample_key(struct arena *arena, u64 time);
/* Its facts as "name=value", between spaces. */
void item_print(struct text *out, const struct fact_item *item);

#endif
