/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From a sample's addresses to frames with names. A resolver belongs to one thread.
 *
 * Nothing here fails: an address that is not known gives a frame without an image or a name. If
 * memory runs out, a stack is cut short and the resolver's out_of_memory is set.
 */
#ifndef PERFPROOF_SESSION_RESOLVER_H
#define PERFPROOF_SESSION_RESOLVER_H

#include "machine/machine.h"
#include "unwind/unwind.h"

struct frame {
	u64 ip;
	struct image *image; /* NULL if nothing was mapped there */
	u64 offset; /* in the image, or else the ip */
	struct place place;
	const struct source_location *source; /* if the options ask for it; or NULL */
	const struct inlined_call *inlined; /* not NULL: this is a call inlined at the place */
	bool follows_inlined; /* the frames before it are the calls inlined at its place */
	enum cpu_mode mode;
};

struct stack {
	ARRAY(struct frame) frames; /* the innermost first */
	enum pp_stack_end end;
	u64 first_sp, last_sp; /* of the part that was unwound; 0 if not known */
};

struct resolver_options {
	const struct engine *engine;
	size_t max_stack; /* as in perf, for the recorded chain and the unwound part each */
	bool sources; /* every frame gets its source, and not only those of a stack with inlines */
	bool inlines; /* a stack has a frame for each inlined call */
};

enum { KNOWN_PLACES = 1 << 14 };

struct resolver {
	const struct resolver_options *options;
	const struct search *search;
	MEMO(struct place, KNOWN_PLACES) places;
	MEMO(const struct source_location *, KNOWN_PLACES) sources;
	struct known_rules chain_rules;
	void *engine_state;
	struct call_addresses addresses;
	struct stack stack;
	size_t nr_recorded; /* frames of the recorded chain, without the inlined calls */
	bool out_of_memory;
};

struct resolver *resolver_new(const struct resolver_options *options, const struct search *search);
void resolver_free(struct resolver *resolver);

/* A hint that this sample will soon be resolved. It changes no result. */
void resolver_expect(struct resolver *resolver, const struct view *view,
		     const struct record *sample);

void resolve_address(struct resolver *resolver, const struct view *view, enum cpu_mode mode,
		     u64 address, struct frame *frame);
/* For an address that may be on the other side of a system call, such as a branch's. */
void resolve_any_address(struct resolver *resolver, const struct view *view, enum cpu_mode mode,
			 u64 address, struct frame *frame);
/* The result lasts until the next call. */
const struct stack *resolve_stack(struct resolver *resolver, const struct view *view,
				  const struct record *sample);

/* The same, but a sample that has no stack gets one of its own address. */
const struct stack *resolve_some_stack(struct resolver *resolver, const struct view *view,
				       const struct record *sample);

/* NULL if it has no name. */
static inline const char *frame_function(const struct frame *frame)
{
	if (frame->inlined)
		return frame->inlined->function;
	return frame->place.name;
}

/*
 * "file.c:12", or NULL. It is the line of the instruction itself, unless the inlined calls have
 * frames of their own: then each frame has the line in its own function.
 */
static inline const char *frame_line(const struct frame *frame)
{
	if (frame->inlined)
		return frame->inlined->line;
	if (!frame->source)
		return NULL;
	return frame->follows_inlined ? frame->source->line : innermost_line(frame->source);
}

#endif
