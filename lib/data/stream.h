/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Cuts one file's bytes into records, and unpacks the compressed ones.
 *
 * A record that is given lies whole in its chunk, with its payload; its fields are not decoded yet.
 * Where a header makes no sense, or its size disagrees with the content, framing.h decides where
 * reading goes on. Damage inside compressed data loses all later compressed records, but not the
 * plain ones. For one thread at a time.
 */
#ifndef PERFPROOF_DATA_STREAM_H
#define PERFPROOF_DATA_STREAM_H

#include "data/framing.h"
#include "data/window.h"

struct stream {
	struct window file;
	struct byte_format format;
	struct damage *damage;
	struct framing framing;
	bool cut; /* the file ends before its header says that the records do */
	bool ended;

	struct zstd_decoder *decoder;
	bool inflating_lost; /* one zstd stream runs through all, so it cannot be taken up again */
	struct window inflated;
	struct raw_record packed; /* the compressed record being unpacked, while it has a chunk */
	struct bytes packed_left;
};

/* Takes over @fd. The records begin at the window's offset. */
void stream_init(struct stream *stream, int fd, const char *path, struct chunk_usage *usage,
		 struct damage *damage);
void stream_close(struct stream *stream);

/*
 * 1 for a record, 0 at the end, -1 if reading itself failed. A compressed record is given, and then
 * those inside it. Damage is noted, and reading goes on at the next sound record.
 */
int stream_next(struct stream *stream, struct raw_record *record, struct pp_error *error);

#endif
