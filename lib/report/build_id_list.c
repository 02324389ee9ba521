// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/build_id_list.h"

struct listed_file {
	const char *path;
	struct build_id id;
};

struct listing {
	ARRAY(struct listed_file) files;
	struct hash seen; /* by image */
};

static int accept(void *context, struct item *item, struct pp_error *error)
{
	(void)context, (void)error;
	return item->record.type == RECORD_SAMPLE;
}

static bool add_image(struct listing *l, struct image *image)
{
	struct listed_file file;

	if (!image || hash_get(&l->seen, (uintptr_t)image))
		return true;
	file = (struct listed_file){ .path = image->name, .id = image->key.file.id };
	/* A module without a build id is named "[NAME]" elsewhere. */
	if (image->key.kind == IMAGE_MODULE && image->key.file.path)
		file.path = image->key.file.path;
	return hash_add(&l->seen, (uintptr_t)image, image) && array_add(&l->files, file);
}

/* It runs on one thread, so it can add to the list itself. */
static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	array_for_each(item, &batch->items) {
		const struct record *record = &item->record;
		const struct stack *stack = resolve_stack(resolver, &item->view, record);
		struct frame own;

		array_for_each(frame, &stack->frames)
			if (!add_image(context, frame->image))
				return false;
		resolve_address(resolver, &item->view, record_mode(record), record->sample.ip,
				&own);
		if (!add_image(context, own.image))
			return false;
	}
	return true;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	(void)context, (void)batch, (void)error;
	return 0;
}

/* In a pipe, "perf inject -b" gives a file's id at its first sample, which is after its map. */
static void add_late_ids(struct listing *l, const struct features *features)
{
	array_for_each(file, &l->files)
		array_for_each(entry, &features->build_ids)
			if (!file->id.size && same_string(file->path, entry->file.path))
				file->id = entry->file.id;
}

static int list_hits(struct listing *l, struct session *session, struct pp_error *error)
{
	const struct consumer consumer = {
		.context = l, .accept = accept, .work = work, .finish = finish
	};
	int result;

	session->jobs = 1;
	result = session_run(session, &consumer, error);
	add_late_ids(l, &session->header->features);
	return result;
}

static int list_header(struct listing *l, const struct features *features, struct pp_error *error)
{
	array_for_each(entry, &features->build_ids) {
		const struct listed_file file = { .path = entry->file.path, .id = entry->file.id };

		if (!array_add(&l->files, file))
			return fail_memory(error);
	}
	return 0;
}

static int compare_files(const void *left, const void *right)
{
	const struct listed_file *a = left, *b = right;
	int by_path = strcmp(a->path, b->path);

	return by_path ? by_path : memcmp(a->id.data, b->id.data, BUILD_ID_MAX);
}

static void print_files(struct text *out, struct listing *l)
{
	array_sort(&l->files, compare_files);
	array_for_each(file, &l->files) {
		if (file > l->files.at && compare_files(file - 1, file) == 0)
			continue;
		text_hex_bytes(out, build_id_bytes(&file->id));
		text_fill(out, ' ', 2L * (BUILD_ID_MAX - file->id.size) + 1);
		text_printable(out, file->path);
		text_putc(out, '\n');
	}
}

int print_build_ids(FILE *file, struct session *session, bool hits, struct pp_error *error)
{
	const struct features *features = &session->header->features;
	struct listing l = { 0 };
	struct text out = { 0 };
	int result;

	if (features->present[FEATURE_BUILD_ID] && (!hits || features->present[FEATURE_AUXTRACE]))
		result = list_header(&l, features, error);
	else
		result = list_hits(&l, session, error);
	if (!result) {
		print_files(&out, &l);
		result = text_flush(&out, file, error);
	}
	text_free(&out);
	array_free(&l.files);
	hash_free(&l.seen);
	return result < 0 ? -1 : session_check_damage(session, error);
}
