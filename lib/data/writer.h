/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Writes a recording in any form that the reader reads, in either byte order.
 *
 * Records are written in the order given, and nothing checks that they make sense together. A call
 * fails with PP_ERROR_OUTPUT if the file cannot be written, and with PP_ERROR_UNUSABLE if a record
 * does not fit its layout or its size field. After a failure, only writer_abandon() may follow. For
 * one thread at a time.
 */
#ifndef PERFPROOF_DATA_WRITER_H
#define PERFPROOF_DATA_WRITER_H

#include "data/header.h"

struct writer;

struct writer_options {
	enum container container;
	struct byte_format format;
	bool old_magic;
	u32 attr_size; /* 0 for that of the largest attr. What does not fit is dropped */
	u32 compression; /* 0, RECORD_COMPRESSED or RECORD_COMPRESSED2 */
	u32 packed_size; /* not 0: a compressed record ends after so many bytes, even mid-record */
	bool left_out[NR_FEATURE_BITS]; /* features */
	bool corrects_features; /* the trace's index, and the size to unpack into */
	bool is_private; /* only its owner may read it, as with perf's own files */
	u64 cleared_flags, cleared_branch_types; /* in each attr */
	u16 threads; /* not 0 makes a directory, with this many files for the kernel's records */
};

/*
 * The file appears at @path only when writer_finish() succeeds. @header must outlive the writer.
 * A pipe takes its events and features now, and a file takes its features at the end.
 */
struct writer *writer_open(const char *path, const struct writer_options *options,
			   const struct header *header, struct pp_error *error);

int writer_add(struct writer *writer, const struct record *record, struct pp_error *error);
/* Writes the record without its last @cut bytes, as a test of readers. */
int writer_add_cut(struct writer *writer, const struct record *record, size_t cut,
		   struct pp_error *error);

/* Both free the writer. */
int writer_finish(struct writer *writer, struct pp_error *error);
void writer_abandon(struct writer *writer);

#endif
