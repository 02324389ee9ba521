// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/rewrite.h"

#include "data/reader.h"

/* The writer makes these itself, from the header and from the records that were inside them. */
static bool belongs_to_container(const struct record *record, enum container from)
{
	if (record->type == RECORD_COMPRESSED || record->type == RECORD_COMPRESSED2)
		return true;
	return from == CONTAINER_PIPE &&
	       (record->type == RECORD_ATTR || record->type == RECORD_FEATURE ||
		record->type == RECORD_TRACING_DATA);
}

static int copy_records(struct reader *reader, struct writer *writer,
			const struct rewriter *rewriter, struct pp_error *error)
{
	struct arena arena = { 0 };
	struct raw_record raw;
	struct record record;
	int result;

	while ((result = reader_next(reader, &record, &raw, &arena, error)) > 0) {
		if (!belongs_to_container(&record, reader_header(reader)->container) &&
		    (!rewriter->change || rewriter->change(rewriter->context, &record)))
			result = writer_add(writer, &record, error);
		chunk_release(raw.chunk);
		arena_reset(&arena);
		if (result < 0)
			break;
	}
	arena_free(&arena);
	return result;
}

int rewrite_recording(const char *from, const char *to, const struct rewriter *rewriter,
		      struct pp_error *error)
{
	struct reader *reader = reader_open(from, IN_FILE_ORDER, error);
	struct writer_options options = { 0 };
	const struct header *header;
	struct writer *writer;
	int result = -1;

	if (!reader)
		return -1;
	header = reader_header(reader);
	if (rewriter->revise)
		header = rewriter->revise(rewriter->context, header);
	options.container = header->container;
	options.format = header->format;
	options.old_magic = header->old_magic;
	if (header_is_compressed(header))
		options.compression = RECORD_COMPRESSED;
	options.attr_size = events_largest_attr(&header->events);
	writer = rewriter->adjust(rewriter->context, &options, reader, error) ?
			 NULL :
			 writer_open(to, &options, header, error);
	if (writer && copy_records(reader, writer, rewriter, error) < 0)
		writer_abandon(writer);
	else if (writer)
		result = writer_finish(writer, error);
	if (!result)
		result = reader_check_damage(reader, error);
	reader_close(reader);
	return result;
}
