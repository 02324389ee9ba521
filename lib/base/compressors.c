// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/compressors.h"

#include <stdlib.h>
#include <string.h>

static inline void advance(struct unpack_buffers *b, size_t in_left, size_t out_left)
{
	b->in += b->in_left - in_left;
	b->out += b->out_left - out_left;
	b->in_left = in_left;
	b->out_left = out_left;
}

#ifdef HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>

static void *gzip_begin(void)
{
	enum { WITH_GZIP_WRAPPER = 16 };
	z_stream *z = calloc(1, sizeof(*z));

	if (z && inflateInit2(z, MAX_WBITS + WITH_GZIP_WRAPPER) == Z_OK)
		return z;
	free(z);
	return NULL;
}

static enum unpack_result gzip_step(void *state, struct unpack_buffers *b)
{
	z_stream *z = state;
	int result;

	z->next_in = b->in;
	z->avail_in = (uInt)b->in_left;
	z->next_out = b->out;
	z->avail_out = (uInt)b->out_left;
	result = inflate(z, Z_NO_FLUSH);
	advance(b, z->avail_in, z->avail_out);
	if (result == Z_STREAM_END)
		return UNPACK_MEMBER_ENDED;
	return result == Z_OK || result == Z_BUF_ERROR ? UNPACK_MORE : UNPACK_DAMAGED;
}

static void gzip_end(void *state)
{
	inflateEnd(state);
	free(state);
}

#define GZIP_FUNCTIONS .begin = gzip_begin, .step = gzip_step, .end = gzip_end
#else
#define GZIP_FUNCTIONS
#endif

#ifdef HAVE_LZMA
#include <lzma.h>

static void *xz_begin(void)
{
	lzma_stream *x = calloc(1, sizeof(*x));

	if (x && lzma_stream_decoder(x, UINT64_MAX, 0) == LZMA_OK)
		return x;
	free(x);
	return NULL;
}

static enum unpack_result xz_step(void *state, struct unpack_buffers *b)
{
	lzma_stream *x = state;
	lzma_ret result;

	x->next_in = b->in;
	x->avail_in = b->in_left;
	x->next_out = b->out;
	x->avail_out = b->out_left;
	result = lzma_code(x, LZMA_RUN);
	advance(b, x->avail_in, x->avail_out);
	if (result == LZMA_STREAM_END)
		return UNPACK_MEMBER_ENDED;
	return result == LZMA_OK || result == LZMA_BUF_ERROR ? UNPACK_MORE : UNPACK_DAMAGED;
}

static void xz_end(void *state)
{
	lzma_end(state);
	free(state);
}

#define XZ_FUNCTIONS .begin = xz_begin, .step = xz_step, .end = xz_end
#else
#define XZ_FUNCTIONS
#endif

#ifdef HAVE_BZ2
#include <bzlib.h>

static void *bzip2_begin(void)
{
	bz_stream *z = calloc(1, sizeof(*z));

	if (z && BZ2_bzDecompressInit(z, 0, 0) == BZ_OK)
		return z;
	free(z);
	return NULL;
}

static enum unpack_result bzip2_step(void *state, struct unpack_buffers *b)
{
	bz_stream *z = state;
	int result;

	z->next_in = (char *)b->in;
	z->avail_in = (unsigned int)b->in_left;
	z->next_out = (char *)b->out;
	z->avail_out = (unsigned int)b->out_left;
	result = BZ2_bzDecompress(z);
	advance(b, z->avail_in, z->avail_out);
	if (result == BZ_STREAM_END)
		return UNPACK_MEMBER_ENDED;
	return result == BZ_OK ? UNPACK_MORE : UNPACK_DAMAGED;
}

static void bzip2_end(void *state)
{
	BZ2_bzDecompressEnd(state);
	free(state);
}

#define BZIP2_FUNCTIONS .begin = bzip2_begin, .step = bzip2_step, .end = bzip2_end
#else
#define BZIP2_FUNCTIONS
#endif

#ifdef HAVE_ZSTD
#include <zstd.h>

static void *zstd_begin(void)
{
	return ZSTD_createDStream();
}

static enum unpack_result zstd_step(void *state, struct unpack_buffers *b)
{
	ZSTD_inBuffer in = { .src = b->in, .size = b->in_left };
	ZSTD_outBuffer out = { .dst = b->out, .size = b->out_left };
	size_t result = ZSTD_decompressStream(state, &out, &in);

	advance(b, in.size - in.pos, out.size - out.pos);
	if (ZSTD_isError(result))
		return UNPACK_DAMAGED;
	return result ? UNPACK_MORE : UNPACK_MEMBER_ENDED;
}

static void zstd_end(void *state)
{
	ZSTD_freeDStream(state);
}

#define ZSTD_FUNCTIONS .begin = zstd_begin, .step = zstd_step, .end = zstd_end
#else
#define ZSTD_FUNCTIONS
#endif

static const struct compressor compressors[] = {
	{ .name = "gzip", .magic = "\x1f\x8b\x08", .library = "zlib", GZIP_FUNCTIONS },
	{ .name = "xz", .magic = "\xfd\x37zXZ", .library = "liblzma", XZ_FUNCTIONS },
	{ .name = "bzip2", .magic = "BZh", .library = "libbz2", BZIP2_FUNCTIONS },
	{ .name = "zstd", .magic = "\x28\xb5\x2f\xfd", .library = "libzstd", ZSTD_FUNCTIONS },
	/* pzstd begins with a frame that a decoder skips. */
	{ .name = "zstd", .magic = "\x50\x2a\x4d\x18", .library = "libzstd", ZSTD_FUNCTIONS },
};

const struct compressor *compressor_of(struct bytes start)
{
	for (size_t i = 0; start.data && i < ARRAY_SIZE(compressors); i++) {
		size_t size = strlen(compressors[i].magic);

		if (start.size >= size && memcmp(start.data, compressors[i].magic, size) == 0)
			return &compressors[i];
	}
	return NULL;
}
