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
	window_close(&stream->inflated);
	window_close(&stream->file);
}

enum { SOUND_RECORDS = 3, RECORDS_AHEAD = 4 };

enum cut_result { CUT_FAILED = -1, CUT_SHORT, CUT_DONE, CUT_NONSENSE };

/* Trace and tracepoint formats are too long for a record, so they follow one that counts them. */
static u64 payload_size(const struct raw_record *record, struct cursor *body)
{
	if (record->type == RECORD_AUXTRACE)
		return cursor_u64(body);
	return record->type == RECORD_TRACING_DATA ? cursor_u32(body) : 0;
}

static enum cut_result cut_record(struct window *w, struct byte_format format,
				  struct raw_record *record, struct pp_error *error)
{
	struct cursor c;
	u64 payload;

	*record = (struct raw_record){ .offset = w->offset };
	if (window_size(w) < RECORD_HEADER_SIZE && window_fill(w, RECORD_HEADER_SIZE, error) < 0)
		return CUT_FAILED;
	c = cursor_over(window_bytes(w), format);
	record->type = cursor_u32(&c);
	record->misc = cursor_u16(&c);
	record->size = cursor_u16(&c);
	if (c.overrun)
		return CUT_SHORT;
	if (record->type >= RECORD_FIRST_SIMPLEPERF && record->type < RECORD_FIRST_SIMPLEPERF + 256)
		record->size |= (u32)record->misc << 16;
	if (record->size < RECORD_HEADER_SIZE || !record->type || record->type >> 16)
		return CUT_NONSENSE;
	if (window_size(w) < record->size && window_fill(w, record->size, error) < 0)
		return CUT_FAILED;
	if (window_size(w) < record->size)
		return CUT_SHORT;
	record->data = window_bytes(w).data;
	c = cursor_over(raw_body(record), format);
	payload = payload_size(record, &c);
	if (c.overrun || payload > INT32_MAX)
		return CUT_NONSENSE;
	if (payload && window_fill(w, record->size + payload, error) < 0)
		return CUT_FAILED;
	if (window_size(w) < record->size + payload)
		return CUT_SHORT;
	record->payload_size = (u32)payload;
	record->data = window_bytes(w).data;
	record->chunk = chunk_hold(w->chunk);
	window_advance(w, record->size + record->payload_size);
	/* Large records are mostly of one size, and too far apart for the CPU to guess. */
	if (window_size(w) / RECORDS_AHEAD > record->size)
		prefetch(window_bytes(w).data + (size_t)RECORDS_AHEAD * record->size, 128);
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
		enum cut_result result = cut_record(w, s->format, record, error);

		record->offset = s->packed.offset;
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

	if (window_size(w))
		damage_note(s->damage, "%s: cut off at byte %" PRIu64 ", inside a%s%s record",
			    w->path, w->offset + window_size(w), type ? " " : "", type ? type : "");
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

/* Some records of known types follow one another from here, or run exactly to the end. */
static bool is_sound(struct cursor c, bool at_end)
{
	for (int i = 0; i < SOUND_RECORDS; i++) {
		u32 type = cursor_u32(&c);
		u16 misc = cursor_u16(&c), size = cursor_u16(&c);

		if (!record_type_name(type) || (misc & MISC_MODE_MASK) > MODE_GUEST_USER ||
		    misc & 0x0ff8 || size < RECORD_HEADER_SIZE ||
		    (size % 4 && type != RECORD_COMPRESSED) ||
		    (size == RECORD_HEADER_SIZE && record_from_kernel(type)))
			return false;
		cursor_bytes(&c, size - RECORD_HEADER_SIZE);
		if (c.overrun)
			return false;
		if (type == RECORD_AUXTRACE ? size == 48 : at_end && !cursor_left(&c))
			return true;
	}
	return true;
}

static int find_sound_record(struct stream *s, const struct raw_record *bad, struct pp_error *error)
{
	const size_t span = (size_t)SOUND_RECORDS * RECORD_MAX_SIZE;
	struct window *w = &s->file;

	do {
		window_advance(w, 1);
		if (window_size(w) < span && window_fill(w, 2 * span, error) < 0)
			return -1;
	} while (window_size(w) &&
		 !is_sound(cursor_over(window_bytes(w), s->format), window_size(w) < span));
	damage_note(s->damage,
		    "%s: no record begins at byte %" PRIu64 " (type %u, size %u), so %" PRIu64
		    " bytes are passed over",
		    w->path, bad->offset, bad->type, bad->size, w->offset - bad->offset);
	s->inflating_lost = s->decoder;
	return 0;
}

int stream_next(struct stream *s, struct raw_record *record, struct pp_error *error)
{
	int result = s->packed.chunk && !s->ended ? next_inflated(s, record, error) : 0;
	enum cut_result cut;

	if (result || s->ended)
		return result;
	while ((cut = cut_record(&s->file, s->format, record, error)) == CUT_NONSENSE)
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
