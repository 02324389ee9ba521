/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The true stacks of a fixture's samples. docs/fixtures.md */
#ifndef PERFPROOF_HARNESS_TRUTH_H
#define PERFPROOF_HARNESS_TRUTH_H

#include "harness/outcome.h"
#include "harness/samples.h"
#include "harness/statements.h"

/* Stands for @least to @most frames. */
struct chain_part {
	const char *text;
	const char *function; /* a pattern; or NULL, and then any function of... */
	const struct words *images; /* ...these; or NULL, and then anything */
	u64 returns[8]; /* the offsets of the function's return addresses; none for any offset */
	size_t nr_returns;
	u64 least, most;
};

struct chain {
	const char *phase;
	ARRAY(struct chain_part) parts;
};

struct true_sample {
	const char *tid, *time, *phase;
	u64 kernel_frames;
	const char *leaf; /* as frame_print() gives it */
	u64 cut; /* not 0: the dump holds only this many frames */
};

struct image_class {
	const char *name;
	struct words patterns;
};

struct truth {
	bool callers_may_be_exact; /* a caller is printed as its return address, or as that less one
				    */
	ARRAY(struct image_class *) classes;
	ARRAY(struct chain) chains;
	ARRAY(struct true_sample) samples;
	u64 digest;
};

/* Free it also when it fails. */
int truth_read(struct truth *truth, const char *path, struct arena *arena, struct pp_error *error);
void truth_free(struct truth *truth);

struct stack_match {
	enum verdict verdict; /* RIGHT, SHORT or WRONG */
	size_t reach; /* how many frames fit */
	const struct chain *chain; /* the one that fits best, or NULL */
};

/* Compares user frames with each of the phase's chains. */
struct stack_match truth_match(const struct truth *truth, const char *phase,
			       const struct printed_frame *frames, size_t count);

#endif
