// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/stream.h"

#include <sys/stat.h>

#include "data/record.h"
#include "data/zstd.h"

void stream_init(struct stream *stream, int fd, const char *path, struct chunk_usage *usage,
		 struct damage *damage)
{
	struct stat st;

	*stream = (struct stream){
		.file = { .usage = usage, .path = path, .fd = fd },
		.inflated = { .usage = usage, .path = path, .fd = -1 },
		.damage = damage,
	};
	if (fstat(fd, &st) == 0 && S_ISREG(st.st_mode)) {
		stream->file.mappable = true;
		stream->file.limit = (u64)st.st_size;
	}
}

void stream_close(struct stream *stream)
{
	chunk_release(stream->packed.chunk);
	zstd_decoder_free(stream->decoder);
	framing_free(&stream->framing);
	window_close(&stream->inflated);
	window_close(&stream->file);
}

enum {
	RECORDS_AHEAD = 4, /* how far ahead the input is fetched into the cache */
	LEAST_AHEAD = 2048, /* in bytes */
	PREFETCHED = 128,
	TRACING_DATA_SIZE = RECORD_HEADER_SIZE + sizeof(u32), /* without its padding */
};

enum cut_result { CUT_FAILED = -1, CUT_SHORT, CUT_DONE, CUT_NONSENSE };

/*
 * Trace and tracepoint formats are too long for a record, so they follow one that counts them.
 * Older versions of simpleperf put the formats inside the record; that is then taken to end where
 * they begin.
 */
static bool find_payload(struct raw_record *record, struct byte_format format)
{
	struct cursor body = cursor_over(raw_body(record), format);
	u64 size = record->type == RECORD_AUXTRACE ? cursor_u64(&body) : cursor_u32(&body);

	if (record->type == RECORD_TRACING_DATA && size > sizeof(u32) &&
	    size <= cursor_left(&body)) {
		size = cursor_left(&body);
		record->size = TRACING_DATA_SIZE;
	}
	record->payload_size = (u32)size;
	return !body.overrun && size <= INT32_MAX;
}

/* Whether sound records lie between two offsets of the view; @to may be beyond its end. */
static bool is_sound_between(const struct stream *s, const struct window *w, size_t from, size_t to)
{
	struct bytes bytes = window_bytes(w);

	bytes.size = MIN(bytes.size, to);
	return records_are_sound(cursor_at(bytes, from, s->format), true);
}

/* Corrects the size in a header, if sound records follow the content and not the header's end. */
static int check_size(struct stream *s, struct window *w, struct raw_record *record,
		      struct pp_error *error)
{
	u32 said = record->size;
	u32 size = framing_other_size(&s->framing, record, cursor_over(window_bytes(w), s->format));

	if (!size)
		return 0;
	if (window_fill(w, MAX(size, said) + SOUND_SPAN, error) < 0)
		return -1;
	if (!is_sound_between(s, w, size, SIZE_MAX) && !is_sound_between(s, w, size, said))
		return 0;
	if (size > said && is_sound_between(s, w, said, SIZE_MAX))
		return 0;
	damage_note(s->damage,
		    "%s: the %s record at byte %" PRIu64
		    " gives its size as %u, but ends after %u bytes; reading goes on there",
		    w->path, record_type_name(record->type), record->offset, said, size);
	record->size = size;
	return 0;
}

/*
 * The processor does not guess across pages. Large records are mostly of one size, so that a later
 * one's header can be found; small ones are fetched whole.
 */
static void fetch_ahead(const struct window *w, size_t record_size)
{
	size_t ahead = MAX(RECORDS_AHEAD * record_size, LEAST_AHEAD);

	if (window_size(w) > ahead + PREFETCHED)
		prefetch(window_bytes(w).data + ahead, PREFETCHED);
}

/* Takes the next record from @w, which is the file or what its compressed records hold. */
static enum cut_result cut_record(struct stream *s, struct window *w, struct raw_record *record,
				  struct pp_error *error)
{
	bool is_file = w == &s->file;
	struct cursor c;
	size_t size;

	*record = (struct raw_record){ .offset = is_file ? w->offset : s->packed.offset };
	if (window_size(w) < RECORD_HEADER_SIZE && window_fill(w, RECORD_HEADER_SIZE, error) < 0)
		return CUT_FAILED;
	c = cursor_over(window_bytes(w), s->format);
	record->type = cursor_u32(&c);
	record->misc = cursor_u16(&c);
	record->size = cursor_u16(&c);
	if (c.overrun)
		return CUT_SHORT;
	/* simpleperf's own records can be larger, and have the upper half of the size in misc. */
	if (record_from_simpleperf(record->type))
		record->size |= (u32)record->misc << 16;
	if (record->size < RECORD_HEADER_SIZE || !record->type || record->type > UINT16_MAX)
		return CUT_NONSENSE;
	if (window_size(w) < record->size && window_fill(w, record->size, error) < 0)
		return CUT_FAILED;
	/* A record that runs past the end of the file may only say so. */
	if ((is_file || window_size(w) >= record->size) && check_size(s, w, record, error) < 0)
		return CUT_FAILED;
	if (window_size(w) < record->size)
		return CUT_SHORT;
	record->data = window_bytes(w).data;
	if ((record->type == RECORD_AUXTRACE || record->type == RECORD_TRACING_DATA) &&
	    !find_payload(record, s->format))
		return CUT_NONSENSE;
	size = (size_t)record->size + record->payload_size;
	if (window_size(w) < size && window_fill(w, size, error) < 0)
		return CUT_FAILED;
	if (window_size(w) < size)
		return CUT_SHORT;
	/* Filling may have moved the bytes. */
	record->data = window_bytes(w).data;
	record->chunk = chunk_hold(w->chunk);
	window_advance(w, size);
	fetch_ahead(w, record->size);
	return CUT_DONE;
}

static int end_stream(struct stream *s)
{
	s->ended = true;
	return 0;
}

/* 1 for a record, 0 when the compressed record has no more. */
static int next_inflated(struct stream *s, struct raw_record *record, struct pp_error *error)
{
	struct window *w = &s->inflated;
	const char *problem = NULL;
	size_t made = 1;

	while (!problem) {
		enum cut_result result = cut_record(s, w, record, error);

		if (result == CUT_DONE || result == CUT_FAILED)
			return result;
		if (result == CUT_NONSENSE) {
			problem = "what they hold is not a record";
			break;
		}
		if (!made && !s->packed_left.size) {
			chunk_release(s->packed.chunk);
			s->packed.chunk = NULL;
			return 0;
		}
		if (window_make_room(w, error) < 0)
			return -1;
		problem = zstd_decoder_run(s->decoder, &s->packed_left, w->chunk->data + w->end,
					   w->chunk->size - w->end, &made);
		w->end += made;
	}
	damage_note(s->damage, "%s: the compressed data at byte %" PRIu64 " are damaged: %s",
		    w->path, s->packed.offset, problem);
	chunk_release(s->packed.chunk);
	s->packed.chunk = NULL;
	s->inflating_lost = true;
	return 0;
}

static int start_inflating(struct stream *s, const struct raw_record *raw, struct pp_error *error)
{
	struct codec c = codec_reading(raw_body(raw), s->format, NULL);
	struct record record;

	if (!s->decoder)
		s->decoder = zstd_decoder_new(s->file.path, error);
	if (!s->decoder) {
		chunk_release(raw->chunk);
		return -1;
	}
	record_init(&record, raw->type, raw->misc, NULL);
	record_codec(&c, &record);
	s->packed = *raw;
	s->packed_left = record.data;
	chunk_hold(raw->chunk);
	return 1;
}

static void note_cut(struct stream *s, const struct raw_record *record)
{
	const struct window *w = &s->file;
	const char *type = record_type_name(record->type);

	if (window_size(w) && type)
		damage_note(s->damage, "%s: cut off at byte %" PRIu64 ", inside a %s record",
			    w->path, w->offset + window_size(w), type);
	else if (window_size(w))
		damage_note(s->damage, "%s: cut off at byte %" PRIu64 ", inside a record", w->path,
			    w->offset + window_size(w));
	else if (window_size(&s->inflated) && !s->inflating_lost)
		damage_note(s->damage, "%s: cut off at byte %" PRIu64 ", inside compressed data",
			    w->path, w->offset);
	else if (s->cut)
		damage_note(s->damage, "%s: cut off at byte %" PRIu64 ", between two records",
			    w->path, w->offset);
}

/* "perf record -o - >file 2>&1" leaves its closing remarks among the records. */
static bool skip_remark(struct window *w, struct pp_error *error)
{
	static const char start[] = "[ perf record: ";
	enum { LONGEST = 256 };
	struct bytes bytes;
	const u8 *end;

	if (window_fill(w, LONGEST, error) < 0)
		return false;
	bytes = window_bytes(w);
	if (!bytes.data || bytes.size < strlen(start) ||
	    memcmp(bytes.data, start, strlen(start)) != 0)
		return false;
	end = memchr(bytes.data, '\n', MIN(bytes.size, LONGEST));
	if (end)
		window_advance(w, (size_t)(end + 1 - bytes.data));
	return end;
}

/* Passes over one byte at a time, because nothing says how much of the file is damaged. */
static int find_sound_record(struct stream *s, const struct raw_record *bad, struct pp_error *error)
{
	const size_t span = SOUND_SPAN;
	struct window *w = &s->file;

	do {
		window_advance(w, 1);
		if (window_size(w) < span && window_fill(w, 2 * span, error) < 0)
			return -1;
	} while (window_size(w) && !records_are_sound(cursor_over(window_bytes(w), s->format),
						      window_size(w) < span));
	damage_note(s->damage,
		    "%s: no record begins at byte %" PRIu64 " (type %u, size %u), so %" PRIu64
		    " bytes are passed over",
		    w->path, bad->offset, bad->type, bad->size, w->offset - bad->offset);
	/* What was passed over may have been a part of the zstd stream. */
	s->inflating_lost = s->decoder;
	return 0;
}

int stream_next(struct stream *s, struct raw_record *record, struct pp_error *error)
{
	int result = s->packed.chunk && !s->ended ? next_inflated(s, record, error) : 0;
	enum cut_result cut;

	if (result || s->ended)
		return result;
	while ((cut = cut_record(s, &s->file, record, error)) == CUT_NONSENSE)
		if (!skip_remark(&s->file, error) && find_sound_record(s, record, error) < 0)
			return -1;
	if (cut == CUT_FAILED)
		return -1;
	if (cut == CUT_SHORT) {
		note_cut(s, record);
		return end_stream(s);
	}
	if (s->inflating_lost)
		return 1;
	if (record->type == RECORD_COMPRESSED || record->type == RECORD_COMPRESSED2)
		return start_inflating(s, record, error);
	return 1;
}
