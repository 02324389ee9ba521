// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/packed.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"

enum { BLOCK = 64 << 10, LONGEST_MAGIC = 8 };

static int cannot_write(const char *path, struct pp_error *error)
{
	return fail(error, "%s: cannot keep an unpacked copy: %s", path, strerror(errno));
}

/* Damage is no failure once there is something to keep. */
static int unpack_into(int to, struct unpacker *unpacker, const char *path, struct pp_error *error)
{
	bool any = false;
	u8 block[BLOCK];
	ssize_t got;

	while ((got = unpacker_read(unpacker, block, sizeof(block), error)) > 0) {
		if (!file_write_all(to, (struct bytes){ .data = block, .size = (size_t)got }))
			return cannot_write(path, error);
		any = true;
	}
	if (!got)
		error->kind = PP_ERROR_NONE;
	else if (error->kind == PP_ERROR_DAMAGED && !any)
		error->kind = PP_ERROR_UNUSABLE;
	return error->kind == PP_ERROR_NONE || error->kind == PP_ERROR_DAMAGED ? 0 : -1;
}

int packed_copy(int fd, const char *path, struct pp_error *error)
{
	u8 magic[LONGEST_MAGIC];
	ssize_t got = pread(fd, magic, sizeof(magic), 0);
	struct bytes start = { .data = magic, .size = (size_t)MAX(got, 0) };
	struct unpacker *unpacker = unpacker_open(fd, start, path, error);
	int to;

	if (!unpacker)
		return -1;
	to = file_temporary();
	if (to < 0) {
		cannot_write(path, error);
	} else if (unpack_into(to, unpacker, path, error) < 0) {
		close(to);
		to = -1;
	}
	unpacker_close(unpacker);
	return to;
}

#ifdef HAVE_ARCHIVE
#include <archive.h>
#include <archive_entry.h>

struct copy {
	struct archive *archive;
	const char *path;
	int to;
	u64 size;
	struct pp_error *error;
};

static int cannot_unpack(const struct copy *c)
{
	const char *cause = archive_error_string(c->archive);

	if (!cause)
		cause = "it is damaged";
	return fail(c->error, "%s: cannot be unpacked beyond byte %" PRIu64 " of its content: %s",
		    c->path, c->size, cause);
}

static int open_archive(struct copy *c, int fd)
{
	c->error->kind = PP_ERROR_NONE;
	c->to = file_temporary();
	if (c->to < 0)
		return cannot_write(c->path, c->error);
	c->archive = archive_read_new();
	if (!c->archive)
		return fail_memory(c->error);
	archive_read_support_filter_gzip(c->archive);
	archive_read_support_filter_bzip2(c->archive);
	archive_read_support_filter_xz(c->archive);
	archive_read_support_filter_zstd(c->archive);
	archive_read_support_format_tar(c->archive);
	lseek(fd, 0, SEEK_SET);
	return archive_read_open_fd(c->archive, fd, BLOCK) == ARCHIVE_OK ? 0 : cannot_unpack(c);
}

static int copy_entry(struct copy *c)
{
	u8 block[BLOCK];
	la_ssize_t got;

	while ((got = archive_read_data(c->archive, block, sizeof(block))) > 0) {
		if (!file_write_all(c->to, (struct bytes){ .data = block, .size = (size_t)got }))
			return cannot_write(c->path, c->error);
		c->size += (u64)got;
	}
	return got ? cannot_unpack(c) : 0;
}

int tar_copy(int fd, const char *path, const struct tar_reader *reader, struct pp_error *error)
{
	struct copy c = { .path = path, .error = error };
	int result = open_archive(&c, fd), status;
	struct archive_entry *entry;

	while (!result && (status = archive_read_next_header(c.archive, &entry)) != ARCHIVE_EOF) {
		const char *name = status < ARCHIVE_WARN ? NULL : archive_entry_pathname(entry);

		if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
			result = cannot_unpack(&c);
		else if (name && archive_entry_filetype(entry) == AE_IFREG &&
			 reader->wants(reader->context, name, c.size,
				       (u64)archive_entry_size(entry)))
			result = copy_entry(&c);
	}
	archive_read_free(c.archive);
	if (!result)
		return c.to;
	if (c.to >= 0)
		close(c.to);
	return -1;
}

#else

int tar_copy(int fd, const char *path, const struct tar_reader *reader, struct pp_error *error)
{
	(void)fd, (void)reader;
	return fail(error, "%s: unpack it first; this perfproof was built without libarchive",
		    path);
}

#endif
