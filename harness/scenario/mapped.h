/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Where a recording's files were mapped. It is what makes a frame's whole address and whole path
 * comparable, since some perfs print the address in memory and others the offset in the file.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_MAPPED_H
#define PERFPROOF_HARNESS_SCENARIO_MAPPED_H

#include "data/record.h"
#include "harness/facts/stack.h"
#include "harness/scenario/binary.h"

struct mapped_file {
	s32 pid;
	u64 start, end, offset;
	const char *path;
	struct binary *binary; /* NULL if the fixture lacks it */
	bool is_gone; /* its process has since run another program */
	bool replaces_another; /* another file was at its addresses before */
};

/* A zeroed one is empty. Once all is added, any thread may ask. */
struct mapped_files {
	const char *symfs; /* NULL if no binaries are wanted */
	ARRAY(struct mapped_file *) all; /* the oldest first */
	struct hash by_bias; /* start less offset */
	struct hash binaries;
	struct arena arena;
};

/* Takes what it needs of any record. They must come in the order of their times. */
void mapped_files_add(struct mapped_files *files, const struct record *record);
void mapped_files_free(struct mapped_files *files);

/* By the records so far; NULL if there is none. A process is taken to have its parent's too. */
const struct mapped_file *mapped_file_at(const struct mapped_files *files, s32 pid, u64 address);

/* Whether the two are equal, or one is an address and the other its offset in the file. */
bool mapped_same_place(const struct mapped_files *files, u64 a, u64 b);

/* NULL if the recording could have that frame. Otherwise "file", "address" or "symbol". */
const char *mapped_objection(const struct mapped_files *files, const struct fact_frame *frame);

#endif
