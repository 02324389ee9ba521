// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/zstd.h"

#ifdef HAVE_ZSTD
#include <zstd.h>

struct zstd_decoder *zstd_decoder_new(const char *path, struct pp_error *error)
{
	ZSTD_DStream *stream = ZSTD_createDStream();

	(void)path;
	if (!stream)
		(void)fail_memory(error);
	return (struct zstd_decoder *)stream;
}

struct zstd_encoder *zstd_encoder_new(struct pp_error *error)
{
	ZSTD_CStream *stream = ZSTD_createCStream();

	if (!stream)
		(void)fail_memory(error);
	return (struct zstd_encoder *)stream;
}

void zstd_decoder_free(struct zstd_decoder *decoder)
{
	ZSTD_freeDStream((ZSTD_DStream *)decoder);
}

void zstd_encoder_free(struct zstd_encoder *encoder)
{
	ZSTD_freeCStream((ZSTD_CStream *)encoder);
}

const char *zstd_decoder_run(struct zstd_decoder *decoder, struct bytes *in, u8 *out, size_t room,
			     size_t *made)
{
	ZSTD_inBuffer from = { .src = in->data, .size = in->size, .pos = 0 };
	ZSTD_outBuffer to = { .dst = out, .size = room, .pos = 0 };
	size_t result = ZSTD_decompressStream((ZSTD_DStream *)decoder, &to, &from);

	if (from.pos)
		*in = (struct bytes){ .data = in->data + from.pos, .size = in->size - from.pos };
	*made = to.pos;
	return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

int zstd_encoder_run(struct zstd_encoder *encoder, struct bytes in, struct text *out,
		     struct pp_error *error)
{
	ZSTD_inBuffer from = { .src = in.data, .size = in.size, .pos = 0 };
	size_t left;

	do {
		size_t room = ZSTD_CStreamOutSize();
		ZSTD_outBuffer to = { .dst = text_extend(out, room), .size = room, .pos = 0 };

		if (!to.dst)
			return fail_memory(error);
		left = ZSTD_compressStream2((ZSTD_CStream *)encoder, &to, &from, ZSTD_e_flush);
		out->size -= room - to.pos;
		if (ZSTD_isError(left))
			return fail(error, "cannot compress: %s", ZSTD_getErrorName(left));
	} while (left);
	return 0;
}

#else

struct zstd_decoder *zstd_decoder_new(const char *path, struct pp_error *error)
{
	(void)fail(error, "%s: it is compressed, and this perfproof was built without libzstd",
		   path);
	return NULL;
}

struct zstd_encoder *zstd_encoder_new(struct pp_error *error)
{
	(void)fail(error, "cannot compress: this perfproof was built without libzstd");
	return NULL;
}

/* As there can be no decoder and no encoder, the rest have nothing to do. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

void zstd_decoder_free(struct zstd_decoder *decoder)
{
}

void zstd_encoder_free(struct zstd_encoder *encoder)
{
}

const char *zstd_decoder_run(struct zstd_decoder *decoder, struct bytes *in, u8 *out, size_t room,
			     size_t *made)
{
	return "no libzstd";
}

int zstd_encoder_run(struct zstd_encoder *encoder, struct bytes in, struct text *out,
		     struct pp_error *error)
{
	return -1;
}

#endif
