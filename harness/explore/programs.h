/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The real programs that a generated machine may map, so that its samples have names. */
#ifndef PERFPROOF_HARNESS_EXPLORE_PROGRAMS_H
#define PERFPROOF_HARNESS_EXPLORE_PROGRAMS_H

#include "harness/scenario/binary.h"
#include "util/statements.h"

#define PROGRAM_PATH "/w/workload"

enum { NR_PROGRAMS = 3, NR_DESCRIBED = 10 };

struct program {
	const char *form; /* of the recordings that can have it */
	const char *machine; /* its folder in fixtures/ */
	struct binary *binary;
};

/* A program of x86_64.source, with what fixtures/describe has found of each instruction. */
struct described_program {
	const char *name, *description;
	u64 start, file_offset; /* of the map that the description has */
	bool has_chains; /* in its samples, which else have a stack to unwind */
	struct statements
		samples; /* a "record" and a "means" for each; none if they are not there */
};

struct programs {
	struct program all[NR_PROGRAMS];
	struct described_program described[NR_DESCRIBED];
};

/* @programs is zeroed. Fails if one is not in @fixtures. Close them also then. */
int programs_open(struct programs *programs, const char *fixtures, struct arena *arena,
		  struct pp_error *error);
/* Reads the descriptions that @folder has. Fails on one with a mistake. */
int programs_describe(struct programs *programs, const char *folder, struct arena *arena,
		      struct pp_error *error);
void programs_close(struct programs *programs);
/* NULL if there is none for that form. */
const struct program *programs_find(const struct programs *programs, const char *form);

/* The offset in its file of some function's first, second or last byte. */
u64 program_choose_offset(const struct program *program, u64 seed);
/* The function at that offset of its file, and how far @into it. NULL unless there is just one. */
const char *program_function_at(const struct program *program, u64 offset, u64 *into);

#endif
