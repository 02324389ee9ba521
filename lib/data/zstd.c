// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/zstd.h"

#ifdef HAVE_ZSTD
#include <zstd.h>

struct inflater *inflater_new(const char *path, struct pp_error *error)
{
	ZSTD_DStream *stream = ZSTD_createDStream();

	(void)path;
	if (!stream)
		(void)fail_memory(error);
	return (struct inflater *)stream;
}

struct deflater *deflater_new(struct pp_error *error)
{
	ZSTD_CStream *stream = ZSTD_createCStream();

	if (!stream)
		(void)fail_memory(error);
	return (struct deflater *)stream;
}

void inflater_free(struct inflater *inflater)
{
	ZSTD_freeDStream((ZSTD_DStream *)inflater);
}

void deflater_free(struct deflater *deflater)
{
	ZSTD_freeCStream((ZSTD_CStream *)deflater);
}

const char *inflater_run(struct inflater *inflater, struct bytes *in, u8 *out, size_t room,
			 size_t *made)
{
	ZSTD_inBuffer from = { in->data, in->size, 0 };
	ZSTD_outBuffer to = { out, room, 0 };
	size_t result = ZSTD_decompressStream((ZSTD_DStream *)inflater, &to, &from);

	if (from.pos)
		*in = (struct bytes){ in->data + from.pos, in->size - from.pos };
	*made = to.pos;
	return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

int deflater_run(struct deflater *deflater, struct bytes in, struct text *out,
		 struct pp_error *error)
{
	ZSTD_inBuffer from = { in.data, in.size, 0 };
	size_t left;

	do {
		size_t room = ZSTD_CStreamOutSize();
		ZSTD_outBuffer to = { text_extend(out, room), room, 0 };

		if (!to.dst)
			return fail_memory(error);
		left = ZSTD_compressStream2((ZSTD_CStream *)deflater, &to, &from, ZSTD_e_flush);
		out->size -= room - to.pos;
		if (ZSTD_isError(left))
			return fail(error, "cannot compress: %s", ZSTD_getErrorName(left));
	} while (left);
	return 0;
}

#else

struct inflater *inflater_new(const char *path, struct pp_error *error)
{
	(void)fail(error, "%s: it is compressed, and this perfproof was built without libzstd",
		   path);
	return NULL;
}

struct deflater *deflater_new(struct pp_error *error)
{
	(void)fail(error, "cannot compress: this perfproof was built without libzstd");
	return NULL;
}

/* As there can be no inflater and no deflater, the rest have nothing to do. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

void inflater_free(struct inflater *inflater)
{
}

void deflater_free(struct deflater *deflater)
{
}

const char *inflater_run(struct inflater *inflater, struct bytes *in, u8 *out, size_t room,
			 size_t *made)
{
	return "no libzstd";
}

int deflater_run(struct deflater *deflater, struct bytes in, struct text *out,
		 struct pp_error *error)
{
	return -1;
}

#endif
