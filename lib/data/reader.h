/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads a recording, be it a file, a pipe or a directory, as a header and a series of records.
 *
 * Damage never fails a call once the header is read: it is noted, reading goes on, and
 * reader_check_damage() reports it. Calls fail only when the system or memory does. A reader
 * belongs to one thread at a time.
 */
#ifndef PERFPROOF_DATA_READER_H
#define PERFPROOF_DATA_READER_H

#include <time.h>

#include "data/header.h"
#include "data/stream.h"

struct reader;

enum reader_order { IN_TIME_ORDER, IN_FILE_ORDER };

struct reader_counts {
	u64 records[NR_RECORD_TYPES];
	u64 unknown_records, unknown_features, larger_attrs;
	u64 private_records; /* of simpleperf, that added to the header */
	u64 out_of_order; /* records that were older than one already given */
	u64 early_releases; /* how often too many waited, so that some were given unsorted */
};

/* "-" is standard input. Of a pipe, the records that make up the header are read at once. */
struct reader *reader_open(const char *path, enum reader_order order, struct pp_error *error);
/* Every record's chunk must have been released. */
void reader_close(struct reader *reader);
/* A second reader of the same recording. The first must not have given a record yet. */
struct reader *reader_open_again(struct reader *reader, struct pp_error *error);
/* From now on in time order. It must not have given a record yet. */
void reader_sort(struct reader *reader);
/* Of its first file, for pread(). */
int reader_descriptor(const struct reader *reader);
/* Adds an event that no record belongs to. NULL when memory has run out. */
const struct event *reader_synthesize_event(struct reader *reader, const struct event *event);
/* The time of the next record: 0 if it has none, and UINT64_MAX at the end. */
int reader_next_time(struct reader *reader, u64 *time, struct pp_error *error);

/* The header of a pipe can grow with each reader_next(). Events keep their addresses. */
const struct header *reader_header(const struct reader *reader);
const char *reader_path(const struct reader *reader, u16 file);
time_t reader_modified(const struct reader *reader);
/* How much of it has been read, in percent; -1 for a pipe. */
int reader_progress(const struct reader *reader);
/* Of what has been read so far. */
struct reader_counts reader_counts(const struct reader *reader);

/*
 * 1 for a record, 0 at the end, -1 if reading failed. Its arrays are made in @arena, and its
 * strings and bytes lie in @raw's chunk, which the caller releases. A record that cannot be decoded
 * is noted as damage and passed over.
 */
int reader_next(struct reader *reader, struct record *record, struct raw_record *raw,
		struct arena *arena, struct pp_error *error);

/* Decodes once more a record that reader_next() gave. 1, or 0 if that fails now, or -1. */
int reader_decode_again(struct reader *reader, const struct raw_record *raw, struct record *record,
			struct arena *arena, struct pp_error *error);

/* 0 if all so far was sound, else -1 with an error of the kind PP_ERROR_DAMAGED. */
int reader_check_damage(const struct reader *reader, struct pp_error *error);

#endif
