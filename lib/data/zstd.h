/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The zstd stream that runs through a recording's COMPRESSED or COMPRESSED2 records. */
#ifndef PERFPROOF_DATA_ZSTD_H
#define PERFPROOF_DATA_ZSTD_H

#include "base/text.h"

struct zstd_decoder;
struct zstd_encoder;

/* Both give NULL, with an error, if memory has run out or this build has no zstd. */
struct zstd_decoder *zstd_decoder_new(const char *path, struct pp_error *error);
struct zstd_encoder *zstd_encoder_new(struct pp_error *error);
void zstd_decoder_free(struct zstd_decoder *decoder);
void zstd_encoder_free(struct zstd_encoder *encoder);

/* Takes from @in, and sets *@made. Returns NULL, or why the stream cannot be decoded. */
const char *zstd_decoder_run(struct zstd_decoder *decoder, struct bytes *in, u8 *out, size_t room,
			     size_t *made);
/* Appends all of @in to @out, flushed so that a reader can decode up to here. */
int zstd_encoder_run(struct zstd_encoder *encoder, struct bytes in, struct text *out,
		     struct pp_error *error);

#endif
