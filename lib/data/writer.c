// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A file is its header, the events' ids, their attrs, the records, a table of the features'
 * sections, and those sections. The header is written twice, as its sizes are known only at the
 * end. A pipe cannot go back, and sends all but the records as records before them.
 */
#include "data/writer.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "data/zstd.h"

/* In bytes: of compressed data in one record, and of records that wait to be compressed. */
enum { MOST_PACKED = RECORD_MAX_SIZE - 32, PACK_AFTER = 256 << 10 };
/* For the COMPRESSED feature. */
enum { DEFAULT_ZSTD_LEVEL = 3 };

struct output {
	struct new_file file;
	u64 size;
	struct zstd_encoder *encoder;
	struct text unpacked; /* records that wait to be compressed */
};

struct writer {
	struct writer_options options;
	const struct header *header;
	ARRAY(struct output) outputs; /* the first has the header */
	struct file_header file;
	struct features *features; /* a copy of the header's, made true of this file */
	ARRAY(struct auxtrace_place) auxtrace;
	struct text buffer;
	struct arena arena;
};

static int flush(struct writer *w, struct output *output, struct pp_error *error)
{
	char cause[256];

	output->size += w->buffer.size;
	if (text_flush(&w->buffer, output->file.stream, error) == 0)
		return 0;
	snprintf(cause, sizeof(cause), "%.255s", error->message);
	return fail_as(error, error->kind, "%s: %s", output->file.path, cause);
}

static int encode(struct writer *w, struct text *out, const struct record *record,
		  struct pp_error *error)
{
	const char *bad_field = record_encode(out, w->options.format, record);

	if (!bad_field)
		return 0;
	return fail(error, "%s: cannot write a record of type %u with this %s",
		    w->outputs.at[0].file.path, record->type, bad_field);
}

static int pack_piece(struct writer *w, struct output *output, struct bytes piece,
		      struct pp_error *error)
{
	struct text packed = { 0 };
	int result = zstd_encoder_run(output->encoder, piece, &packed, error);

	for (size_t done = 0; !result && done < packed.size; done += MOST_PACKED) {
		struct record record;

		record_init(&record, w->options.compression, 0, NULL);
		record.data = (struct bytes){
			.data = (u8 *)packed.data + done,
			.size = MIN(MOST_PACKED, packed.size - done),
		};
		result = encode(w, &w->buffer, &record, error);
	}
	text_free(&packed);
	return result;
}

static int pack(struct writer *w, struct output *output, struct pp_error *error)
{
	struct cursor left = cursor_over(text_bytes(&output->unpacked), w->options.format);
	size_t most = w->options.packed_size ? w->options.packed_size : SIZE_MAX;

	if (!cursor_left(&left))
		return 0;
	output->unpacked.size = 0;
	while (cursor_left(&left))
		if (pack_piece(w, output, cursor_bytes(&left, MIN(most, cursor_left(&left))),
			       error) < 0)
			return -1;
	return flush(w, output, error);
}

/* In a directory, the records of one CPU or thread stay in one file, as those of a buffer do. */
static struct output *output_for(struct writer *w, const struct record *record)
{
	u32 buffer = (u32)(record->id.cpu >= 0 ? record->id.cpu : record->id.tid);

	if (!w->options.threads || !record_from_kernel(record->type) || !record->id.time)
		return &w->outputs.at[0];
	return &w->outputs.at[1 + buffer % w->options.threads];
}

int writer_add_cut(struct writer *w, const struct record *record, size_t cut,
		   struct pp_error *error)
{
	struct output *output = output_for(w, record);
	bool packs = output->encoder && record_from_kernel(record->type);
	struct text *out = packs ? &output->unpacked : &w->buffer;
	size_t start;

	/* A plain record must not overtake those that wait to be compressed. */
	if (!packs && pack(w, output, error) < 0)
		return -1;
	start = out->size;
	if (encode(w, out, record, error) < 0)
		return -1;
	if (cut && cut + RECORD_HEADER_SIZE <= out->size - start) {
		out->size -= cut;
		patch_number(out, start + RECORD_SIZE_OFFSET, w->options.format.big_endian,
			     out->size - start, sizeof(u16));
	}
	if (record->type == RECORD_AUXTRACE &&
	    !array_add(&w->auxtrace,
		       (struct auxtrace_place){ .offset = output->size,
						.size = out->size - record->payload.size }))
		return fail_memory(error);
	if (packs && out->failed)
		return fail_memory(error);
	if (packs)
		return out->size < PACK_AFTER ? 0 : pack(w, output, error);
	return flush(w, output, error);
}

int writer_add(struct writer *w, const struct record *record, struct pp_error *error)
{
	return writer_add_cut(w, record, 0, error);
}

static struct event sized_event(const struct writer *w, const struct event *event)
{
	struct event copy = *event;

	/* The first attr had no size yet, and says so with a 0. */
	if (copy.attr.size || w->options.attr_size != ATTR_FIRST_SIZE)
		copy.attr.size = w->options.attr_size;
	copy.attr.flags &= ~w->options.cleared_flags;
	copy.attr.branch_sample_type &= ~w->options.cleared_branch_types;
	return copy;
}

/* Some features describe the file itself, and cannot be copied from another. */
static int update_features(struct writer *w, struct pp_error *error)
{
	const struct features *from = &w->header->features;
	struct features *f = arena_copy(&w->arena, from, sizeof(*from));

	if (f)
		f->events.at = arena_array(&w->arena, from->events.count, sizeof(*f->events.at));
	if (!f || !f->events.at)
		return fail_memory(error);
	for (u32 i = 0; i < from->events.count; i++)
		f->events.at[i] = sized_event(w, &from->events.at[i]);
	f->event_attr_size = w->options.attr_size;
	f->auxtrace.at = w->auxtrace.at;
	f->auxtrace.count = w->auxtrace.count;
	f->present[FEATURE_BUILD_ID] |= f->build_ids.count > 0;
	f->present[FEATURE_AUXTRACE] |= w->options.corrects_features && w->auxtrace.count;
	f->present[FEATURE_DIR_FORMAT] = w->options.threads;
	f->directory_version = 1;
	if (w->options.compression && !f->present[FEATURE_COMPRESSED])
		f->compression = (__typeof__(f->compression)){
			.version = 0,
			.type = PACKED_BY_ZSTD,
			.level = DEFAULT_ZSTD_LEVEL,
			.ratio = 1,
			.buffer_size = 2 * PACK_AFTER,
		};
	/* perf unpacks each record into a buffer of this size. */
	if (w->options.corrects_features)
		f->compression.buffer_size = MAX(f->compression.buffer_size, 2 * PACK_AFTER);
	f->present[FEATURE_COMPRESSED] = w->options.compression;
	for (u32 feature = 0; feature < NR_FEATURE_BITS; feature++)
		f->present[feature] &= !w->options.left_out[feature];
	w->features = f;
	return 0;
}

static void put_file_header(struct writer *w)
{
	struct codec c = codec_writing(&w->buffer, w->options.format);

	if (w->options.old_magic)
		text_puts(&w->buffer, OLD_PERF_MAGIC);
	else
		codec_number(&c, "magic", PERF_MAGIC, sizeof(u64));
	file_header_codec(&c, &w->file);
	if (w->options.container == CONTAINER_FILE)
		feature_bits_codec(&c, w->features->present);
}

static int send_feature(struct writer *w, unsigned int feature, struct pp_error *error)
{
	struct text section = { 0 };
	struct codec c = codec_writing(&section, w->options.format);
	struct record record;
	int result;

	feature_codec(&c, feature, w->features);
	record_init(&record, feature == FEATURE_TRACING_DATA ? RECORD_TRACING_DATA : RECORD_FEATURE,
		    0, NULL);
	if (feature == FEATURE_TRACING_DATA) {
		codec_pad(&c, -section.size % RECORD_ALIGNMENT);
		record.payload = text_bytes(&section);
	} else {
		record.feature.id = feature;
		record.feature.data = text_bytes(&section);
	}
	result = section.failed ? fail_memory(error) : writer_add(w, &record, error);
	text_free(&section);
	return result;
}

/*
 * An empty feature ends those of a pipe. Its number is one more than the last that the writer knew,
 * and a reader takes it for the mark only if it is above all that came before. The least is that of
 * perf 6.1 to 6.12, which accept no higher one.
 */
static int send_features(struct writer *w, struct pp_error *error)
{
	unsigned int mark = FEATURE_PMU_CAPS + 1;
	struct record record;

	for (unsigned int feature = 0; feature < NR_FEATURE_BITS; feature++) {
		if (!w->features->present[feature] || feature == FEATURE_BUILD_ID ||
		    feature == FEATURE_AUXTRACE)
			continue;
		if (send_feature(w, feature, error) < 0)
			return -1;
		mark = MAX(mark, feature + 1);
	}
	record_init(&record, RECORD_FEATURE, 0, NULL);
	record.feature.id = mark;
	return writer_add(w, &record, error);
}

static int start_pipe(struct writer *w, struct pp_error *error)
{
	struct record record;

	w->file.size = PIPE_HEADER_SIZE;
	put_file_header(w);
	array_for_each(event, &w->header->events.all) {
		record_init(&record, RECORD_ATTR, 0, NULL);
		record.attr = sized_event(w, *event);
		if (writer_add(w, &record, error) < 0)
			return -1;
	}
	if (send_features(w, error) < 0)
		return -1;
	array_for_each(entry, &w->features->build_ids) {
		record_init(&record, RECORD_BUILD_ID, entry->misc, NULL);
		record.build_id = entry->file;
		if (writer_add(w, &record, error) < 0)
			return -1;
	}
	return 0;
}

static int start_file(struct writer *w, struct pp_error *error)
{
	struct codec c = codec_writing(&w->buffer, w->options.format);
	struct section ids = { .offset = FILE_HEADER_SIZE, .size = 0 };

	w->file.size = FILE_HEADER_SIZE;
	w->file.attr_size = w->options.attr_size + SECTION_SIZE;
	put_file_header(w);
	array_for_each(event, &w->header->events.all)
		codec_numbers(&c, "ids", &(*event)->ids, (*event)->ids.count, sizeof(u64));
	w->file.attrs.offset = w->buffer.size;
	array_for_each(event, &w->header->events.all) {
		struct event copy = sized_event(w, *event);

		ids = (struct section){
			.offset = ids.offset + ids.size,
			.size = copy.ids.count * sizeof(u64),
		};
		attr_codec(&c, &copy.attr, w->options.attr_size);
		section_codec(&c, &ids);
	}
	w->file.attrs.size = w->buffer.size - w->file.attrs.offset;
	w->file.data.offset = w->buffer.size;
	return flush(w, &w->outputs.at[0], error);
}

static int finish_file(struct writer *w, struct pp_error *error)
{
	struct codec c = codec_writing(&w->buffer, w->options.format);
	struct output *output = &w->outputs.at[0];
	bool big_endian = w->options.format.big_endian;
	size_t entry = 0;

	if (update_features(w, error) < 0)
		return -1;
	w->file.data.size = output->size - w->file.data.offset;
	for (unsigned int feature = 0; feature < NR_FEATURE_BITS; feature++)
		if (w->features->present[feature])
			codec_pad(&c, SECTION_SIZE);
	for (unsigned int feature = 0; feature < NR_FEATURE_BITS; feature++) {
		size_t start = w->buffer.size;

		if (!w->features->present[feature])
			continue;
		feature_codec(&c, feature, w->features);
		patch_number(&w->buffer, entry, big_endian, output->size + start, sizeof(u64));
		patch_number(&w->buffer, entry + sizeof(u64), big_endian, w->buffer.size - start,
			     sizeof(u64));
		entry += SECTION_SIZE;
	}
	if (flush(w, output, error) < 0)
		return -1;
	if (fseeko(output->file.stream, 0, SEEK_SET) < 0)
		return fail_as(error, PP_ERROR_OUTPUT, "%s: cannot write: %s", output->file.path,
			       strerror(errno));
	put_file_header(w);
	return flush(w, output, error);
}

static int add_output(struct writer *w, const char *path, struct pp_error *error)
{
	struct output *output;

	if (!path || !array_add(&w->outputs, (struct output){ 0 }))
		return fail_memory(error);
	output = &w->outputs.at[w->outputs.count - 1];
	if (w->options.compression) {
		output->encoder = zstd_encoder_new(error);
		if (!output->encoder)
			return -1;
	}
	if (new_file_open(&output->file, path, error) < 0)
		return -1;
	if (w->options.is_private)
		new_file_set_mode(&output->file, S_IRUSR | S_IWUSR);
	return 0;
}

static int add_outputs(struct writer *w, const char *path, struct pp_error *error)
{
	if (!w->options.threads)
		return add_output(w, arena_strdup(&w->arena, path), error);
	if (mkdir(path, 0777) < 0)
		return fail_as(error, PP_ERROR_OUTPUT, "%s: %s", path, strerror(errno));
	if (add_output(w, arena_printf(&w->arena, "%s/data", path), error) < 0)
		return -1;
	for (unsigned int n = 0; n < w->options.threads; n++)
		if (add_output(w, arena_printf(&w->arena, "%s/data.%u", path, n), error) < 0)
			return -1;
	return 0;
}

struct writer *writer_open(const char *path, const struct writer_options *options,
			   const struct header *header, struct pp_error *error)
{
	struct writer *w = calloc(1, sizeof(*w));

	if (!w) {
		(void)fail_memory(error);
		return NULL;
	}
	w->options = *options;
	w->header = header;
	if (!options->attr_size)
		w->options.attr_size = events_largest_attr(&header->events);
	if (w->options.attr_size < ATTR_FIRST_SIZE || w->options.attr_size > ATTR_MAX_SIZE)
		(void)fail(error, "%s: an attr cannot have %u bytes", path, w->options.attr_size);
	else if (!update_features(w, error) && !add_outputs(w, path, error) &&
		 !(options->container == CONTAINER_PIPE ? start_pipe : start_file)(w, error))
		return w;
	writer_abandon(w);
	return NULL;
}

int writer_finish(struct writer *w, struct pp_error *error)
{
	int result = 0;

	array_for_each(output, &w->outputs)
		result = result < 0 ? -1 : pack(w, output, error);
	/* A data size of 0 is the sign of a recorder that was killed. */
	if (!result && w->outputs.at[0].size == w->file.data.offset)
		result = writer_add(w, &(struct record){ .type = RECORD_FINISHED_INIT }, error);
	if (!result && w->options.container == CONTAINER_FILE)
		result = finish_file(w, error);
	/* The file with the header comes last, so that a directory that has one is whole. */
	for (size_t i = w->outputs.count; !result && i--;)
		result = new_file_commit(&w->outputs.at[i].file, error);
	writer_abandon(w);
	return result;
}

void writer_abandon(struct writer *w)
{
	if (!w)
		return;
	array_for_each(output, &w->outputs) {
		new_file_discard(&output->file);
		zstd_encoder_free(output->encoder);
		text_free(&output->unpacked);
	}
	array_free(&w->outputs);
	array_free(&w->auxtrace);
	text_free(&w->buffer);
	arena_free(&w->arena);
	free(w);
}
