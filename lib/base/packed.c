// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/packed.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"

bool is_packed(struct bytes start)
{
	static const char *const magics[] = { "\x1f\x8b\x08", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd",
					      "BZh" };

	for (size_t i = 0; start.data && i < ARRAY_SIZE(magics); i++)
		if (start.size >= strlen(magics[i]) &&
		    !memcmp(start.data, magics[i], strlen(magics[i])))
			return true;
	return false;
}

#ifdef HAVE_ARCHIVE
#include <archive.h>
#include <archive_entry.h>

enum { BLOCK = 64 << 10 };

struct copy {
	struct archive *archive;
	const char *path;
	int to;
	u64 size;
	struct pp_error *error;
};

static int cannot_unpack(const struct copy *c, enum pp_error_kind kind)
{
	const char *cause = c->archive ? archive_error_string(c->archive) : NULL;

	return fail_as(c->error, kind,
		       "%s: cannot be unpacked beyond byte %" PRIu64 " of its content: %s", c->path,
		       c->size, cause ? cause : "it is damaged");
}

static int cannot_write(const struct copy *c)
{
	return fail(c->error, "%s: cannot keep an unpacked copy: %s", c->path, strerror(errno));
}

static int start(struct copy *c, int fd, int (*support_format)(struct archive *))
{
	c->error->kind = PP_ERROR_NONE;
	c->to = file_temporary();
	if (c->to < 0)
		return cannot_write(c);
	c->archive = archive_read_new();
	if (!c->archive)
		return fail_memory(c->error);
	archive_read_support_filter_gzip(c->archive);
	archive_read_support_filter_bzip2(c->archive);
	archive_read_support_filter_xz(c->archive);
	archive_read_support_filter_zstd(c->archive);
	support_format(c->archive);
	lseek(fd, 0, SEEK_SET);
	return archive_read_open_fd(c->archive, fd, BLOCK) == ARCHIVE_OK ?
		       0 :
		       cannot_unpack(c, PP_ERROR_UNUSABLE);
}

static int copy_entry(struct copy *c)
{
	u8 block[BLOCK];
	la_ssize_t got;

	while ((got = archive_read_data(c->archive, block, sizeof(block))) > 0) {
		if (!file_write_all(c->to, (struct bytes){ block, (size_t)got }))
			return cannot_write(c);
		c->size += (u64)got;
	}
	return got ? cannot_unpack(c, c->size ? PP_ERROR_DAMAGED : PP_ERROR_UNUSABLE) : 0;
}

static int finish(struct copy *c, bool keeps)
{
	archive_read_free(c->archive);
	if (!keeps && c->to >= 0)
		close(c->to);
	return keeps ? c->to : -1;
}

int packed_copy(int fd, const char *path, struct pp_error *error)
{
	struct copy c = { .path = path, .error = error };
	struct archive_entry *entry;
	int result = start(&c, fd, archive_read_support_format_raw);

	if (!result)
		result = archive_read_next_header(c.archive, &entry) == ARCHIVE_OK ?
				 copy_entry(&c) :
				 cannot_unpack(&c, PP_ERROR_UNUSABLE);
	return finish(&c, !result || error->kind == PP_ERROR_DAMAGED);
}

int tar_copy(int fd, const char *path, const struct tar_reader *reader, struct pp_error *error)
{
	struct copy c = { .path = path, .error = error };
	int result = start(&c, fd, archive_read_support_format_tar), status;
	struct archive_entry *entry;

	while (!result && (status = archive_read_next_header(c.archive, &entry)) != ARCHIVE_EOF) {
		const char *name = status < ARCHIVE_WARN ? NULL : archive_entry_pathname(entry);

		if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY)
			result = cannot_unpack(&c, PP_ERROR_UNUSABLE);
		else if (name && archive_entry_filetype(entry) == AE_IFREG &&
			 reader->wants(reader->context, name, c.size,
				       (u64)archive_entry_size(entry)))
			result = copy_entry(&c);
	}
	if (result)
		error->kind = PP_ERROR_UNUSABLE;
	return finish(&c, !result);
}

#else

int packed_copy(int fd, const char *path, struct pp_error *error)
{
	(void)fd;
	return fail(error, "%s: unpack it first; this perfproof was built without libarchive",
		    path);
}

int tar_copy(int fd, const char *path, const struct tar_reader *reader, struct pp_error *error)
{
	(void)reader;
	return packed_copy(fd, path, error);
}

#endif
