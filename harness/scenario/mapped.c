// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/mapped.h"

#include "util/paths.h"

struct opened_binary {
	const char *path;
	struct binary *binary; /* or NULL */
};

static bool has_path(const void *opened, const void *path)
{
	return same_string(((const struct opened_binary *)opened)->path, path);
}

/* A vdso is kept as perf keeps it, in the cache of build ids. */
static struct binary *open_binary(struct mapped_files *files, const char *path)
{
	struct words found = { 0 };
	struct binary *binary = NULL;

	if (*path == '/')
		return binary_open(format(&files->arena, "%s%s", files->symfs, path), files->symfs);
	if (same_string(path, "[vdso]"))
		words_add_paths(&found, &files->arena, files->symfs, ".debug/.build-id/*/*/vdso");
	if (found.all.count == 1)
		binary = binary_open(found.all.at[0], files->symfs);
	array_free(&found.all);
	return binary;
}

static struct binary *binary_of(struct mapped_files *files, const char *path)
{
	u64 key = hash_bytes(0, path, strlen(path));
	struct opened_binary *opened = hash_find(&files->binaries, key, has_path, path);

	if (!opened) {
		opened = must(arena_alloc(&files->arena, sizeof(*opened)));
		*opened =
			(struct opened_binary){ .path = path, .binary = open_binary(files, path) };
		(void)must(hash_add(&files->binaries, key, opened));
	}
	return opened->binary;
}

static bool replaces_another(const struct mapped_files *files, const struct mapped_file *file)
{
	array_for_each(each, &files->all) {
		const struct mapped_file *old = *each;

		if (old->pid == file->pid && !old->is_gone && old->binary &&
		    old->binary != file->binary && old->start < file->end && file->start < old->end)
			return true;
	}
	return false;
}

static bool has_same_extent(const void *known, const void *added)
{
	const struct mapped_file *a = known, *b = added;

	return a->start == b->start && a->end == b->end;
}

static void add_map(struct mapped_files *files, const struct mmap_record *map)
{
	struct mapped_file file = {
		.pid = map->pid,
		.start = map->start,
		.end = map->start + map->length,
		/* Some kernels give the vdso's address as its offset. */
		.offset = same_string(map->path, "[vdso]") ? 0 : map->file_offset,
	};
	bool is_known =
		hash_find(&files->by_bias, file.start - file.offset, has_same_extent, &file);
	struct mapped_file *kept;

	if (is_known && !files->symfs)
		return;
	kept = must(arena_copy(&files->arena, &file, sizeof(file)));
	if (!is_known)
		(void)must(hash_add(&files->by_bias, file.start - file.offset, kept));
	if (!files->symfs)
		return;
	kept->path = must(arena_strdup(&files->arena, map->path));
	kept->binary = binary_of(files, kept->path);
	kept->replaces_another = kept->binary && replaces_another(files, kept);
	append(&files->all, kept);
}

void mapped_files_add(struct mapped_files *files, const struct record *record)
{
	if (record->type == RECORD_MMAP || record->type == RECORD_MMAP2)
		add_map(files, &record->mmap);
	if (record->type == RECORD_COMM && record->misc & MISC_COMM_EXEC)
		array_for_each(file, &files->all)
			(*file)->is_gone |= (*file)->pid == record->comm.pid;
}

void mapped_files_free(struct mapped_files *files)
{
	hash_for_each(slot, &files->binaries)
		binary_close(((struct opened_binary *)slot->value)->binary);
	hash_free(&files->binaries);
	hash_free(&files->by_bias);
	array_free(&files->all);
	arena_free(&files->arena);
}

static bool has_address(const void *mapped, const void *address)
{
	const struct mapped_file *file = mapped;

	return *(const u64 *)address - file->start < file->end - file->start;
}

const struct mapped_file *mapped_file_at(const struct mapped_files *files, s32 pid, u64 address)
{
	const struct mapped_file *inherited = NULL;

	for (size_t i = files->all.count; i--;) {
		const struct mapped_file *file = files->all.at[i];

		if (!has_address(file, &address))
			continue;
		if (file->pid == pid && !file->is_gone)
			return file;
		if (file->pid != pid && !inherited)
			inherited = file;
	}
	return inherited;
}

bool mapped_same_place(const struct mapped_files *files, u64 a, u64 b)
{
	return a == b || hash_find(&files->by_bias, a - b, has_address, &a) ||
	       hash_find(&files->by_bias, b - a, has_address, &b);
}

/* The kernel, a stack, or anonymous memory, for which perf makes up the name of a JIT's map. */
static bool is_no_mapped_path(const char *path)
{
	return (*path != '/' && !same_string(path, "[vdso]")) || starts_with(path, "/tmp/perf-");
}

static bool may_have_name(const struct mapped_file *file, u64 offset,
			  const struct fact_frame *frame)
{
	u64 address;

	if (!frame->symbol || !frame->has_offset || !file->binary)
		return true;
	return binary_address_of(file->binary, offset, &address) &&
	       !binary_denies_name(file->binary, address, frame->symbol, frame->offset);
}

const char *mapped_objection(const struct mapped_files *files, const struct fact_frame *frame)
{
	const char *objection = "file";

	if (!frame->file || frame->inlined || is_no_mapped_path(frame->file))
		return NULL;
	array_for_each(each, &files->all) {
		const struct mapped_file *file = *each;
		const u64 offsets[] = { frame->address - file->start + file->offset,
					frame->address };

		if (!same_string(file->path, frame->file))
			continue;
		if (same_string(objection, "file"))
			objection = "address";
		for (size_t i = 0; i < ARRAY_SIZE(offsets); i++) {
			if (offsets[i] - file->offset >= file->end - file->start)
				continue;
			if (may_have_name(file, offsets[i], frame))
				return NULL;
			objection = "symbol";
		}
	}
	return objection;
}
