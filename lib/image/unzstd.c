// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/unzstd.h"

#include <elf.h>

#include "base/file.h"

bool is_zstd(struct bytes bytes)
{
	static const u8 magic[] = { 0x28, 0xb5, 0x2f, 0xfd };

	return bytes.size >= sizeof(magic) && !memcmp(bytes.data, magic, sizeof(magic));
}

#ifdef HAVE_ZSTD
#include <zstd.h>

#define LARGEST_FILE BIT(32)

enum { BLOCK_SIZE = 64 << 10 };

const char *unzstd_section(struct bytes packed, void *content, size_t size)
{
	size_t result = ZSTD_decompress(content, size, packed.data, packed.size);

	if (ZSTD_isError(result))
		return ZSTD_getErrorName(result);
	return result == size ? NULL : "it is shorter than its header says";
}

static const char *copy_stream(ZSTD_DStream *stream, ZSTD_inBuffer *in, int fd)
{
	u8 block[BLOCK_SIZE];
	size_t wanted;
	u64 total = 0;

	do {
		ZSTD_outBuffer out = { .dst = block, .size = sizeof(block) };

		wanted = ZSTD_decompressStream(stream, &out, in);
		if (ZSTD_isError(wanted))
			return ZSTD_getErrorName(wanted);
		if (wanted && !out.pos && in->pos == in->size)
			return "it is cut off";
		if (!total && out.pos >= SELFMAG && memcmp(block, ELFMAG, SELFMAG) != 0)
			return "it holds no ELF file";
		total += out.pos;
		if (total > LARGEST_FILE)
			return "it holds more than 4 GiB";
		if (!file_write_all(fd, (struct bytes){ .data = block, .size = out.pos }))
			return "there is no room for it";
	} while (wanted || in->pos < in->size);
	return NULL;
}

const char *unzstd_elf_file(struct bytes packed, int fd)
{
	ZSTD_inBuffer in = { .src = packed.data, .size = packed.size };
	ZSTD_DStream *stream = ZSTD_createDStream();
	const char *cause = stream ? copy_stream(stream, &in, fd) : "out of memory";

	ZSTD_freeDStream(stream);
	return cause;
}

#else

static const char without_zstd[] = "this perfproof was built without libzstd";

const char *unzstd_section(struct bytes packed, void *content, size_t size)
{
	(void)packed, (void)content, (void)size;
	return without_zstd;
}

const char *unzstd_elf_file(struct bytes packed, int fd)
{
	(void)packed, (void)fd;
	return without_zstd;
}

#endif
