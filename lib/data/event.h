/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The events of a recording, and which of them a record belongs to.
 *
 * A zeroed struct events is empty. It owns its events, which keep their addresses and their order
 * until it is freed, and each has a name. Nothing fails but for want of memory.
 */
#ifndef PERFPROOF_DATA_EVENT_H
#define PERFPROOF_DATA_EVENT_H

#include "base/array.h"
#include "base/hash.h"
#include "data/attr.h"

struct event {
	struct attr attr;
	struct numbers ids;
	const char *name;
	bool is_unnamed; /* by the recording, so that @name is made from the attr */
	bool synthesized; /* from a trace */
};

struct events {
	ARRAY(struct event *) all;
	size_t nr_synthesized; /* of them: those that the samples of a trace belong to */
	struct hash by_id;
	struct arena arena;
};

/* Adds a copy, named after its attr if it has no name. NULL when memory has run out. */
struct event *events_add(struct events *events, const struct event *event);
void events_free(struct events *events);

/* NULL when memory has run out. */
const char *event_rename(struct events *events, struct event *event, const char *name);
struct event *events_by_id(const struct events *events, u64 id);
/* The event of the kernel record with this @body, or NULL. */
const struct event *events_for_record(const struct events *events, u32 type, struct bytes body,
				      struct byte_format format);
u32 events_largest_attr(const struct events *events);
/* The event's place among the events, for arrays that run beside them. */
size_t event_index(const struct event *event);

static inline bool event_samples(const struct event *event, u64 fields)
{
	return event->attr.sample_type & fields;
}

/* Each sample is one branch, whose target is its addr. */
static inline bool event_is_branches(const struct event *event)
{
	return event->attr.type == EVENT_HARDWARE && event->attr.config == HARDWARE_BRANCHES &&
	       event->attr.sample_period == 1 && !(event->attr.flags & ATTR_FREQ);
}

static inline bool event_is_bpf_output(const struct event *event)
{
	return event->attr.type == EVENT_SOFTWARE && event->attr.config == SOFTWARE_BPF_OUTPUT;
}

/* That of "perf record --off-cpu", whose samples have their values in the raw data. */
static inline bool event_is_off_cpu(const struct event *event)
{
	return event_is_bpf_output(event) && event_samples(event, SAMPLE_RAW) &&
	       same_string(event->name, "offcpu-time");
}

/* Whether its samples have call stacks, or what it takes to find them. */
static inline bool event_has_stacks(const struct event *event)
{
	return event_samples(event, SAMPLE_CALLCHAIN | SAMPLE_STACK_USER) ||
	       event_is_off_cpu(event);
}

/* perf adds a dummy event to collect MMAP and COMM records. It has no samples. */
static inline bool event_is_dummy(const struct event *event)
{
	return event->attr.type == EVENT_SOFTWARE && event->attr.config == SOFTWARE_DUMMY;
}

#endif
