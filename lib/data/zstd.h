/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The zstd stream that runs through a recording's COMPRESSED or COMPRESSED2 records. */
#ifndef PERFPROOF_DATA_ZSTD_H
#define PERFPROOF_DATA_ZSTD_H

#include "base/text.h"

struct inflater;
struct deflater;

/* Both give NULL, with an error, if memory has run out or this build has no zstd. */
struct inflater *inflater_new(const char *path, struct pp_error *error);
struct deflater *deflater_new(struct pp_error *error);
void inflater_free(struct inflater *inflater);
void deflater_free(struct deflater *deflater);

/* Takes from @in, and sets *@made. Returns NULL, or why the stream cannot be decoded. */
const char *inflater_run(struct inflater *inflater, struct bytes *in, u8 *out, size_t room,
			 size_t *made);
/* Appends all of @in to @out, flushed so that a reader can decode up to here. */
int deflater_run(struct deflater *deflater, struct bytes in, struct text *out,
		 struct pp_error *error);

#endif
