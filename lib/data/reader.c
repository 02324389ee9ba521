// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A record passes through three layers, each of which pulls from the one before: a file's stream,
 * file order (which joins the files of a directory), and time order (order.h). It is decoded only
 * when it is given out; until then it waits as a raw record.
 */
#include "data/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "data/file_header.h"
#include "data/order.h"
#include "data/simpleperf.h"
#include "data/sources.h"

/* The files of a directory mark no rounds; so many records of each stand for one. */
enum { DIRECTORY_ROUND = 256 };

/* How much may wait for its turn. Beyond that the older half is let go, in order or not. */
struct waiting_limit {
	size_t records, bytes;
};

/* Nothing else ends the wait in a recording that marks no rounds, so its limit is low. */
static const struct waiting_limit without_rounds = { .records = 1 << 20, .bytes = 96 << 20 };
/* With rounds, two of them wait, and their size goes with the CPUs and their buffers. */
static const struct waiting_limit with_rounds = { .records = 1 << 25, .bytes = (size_t)2 << 30 };
/* What one CPU can put in a first round, with perf's default buffer. */
static const struct waiting_limit of_one_buffer = { .records = 1 << 14, .bytes = 512 << 10 };

struct reader {
	struct header header;
	enum reader_order wanted;
	struct sources sources;
	struct arena scratch;
	struct reader_counts counts;

	/* The records of a pipe that were read for its header, and have still to be given. */
	ARRAY(struct raw_record) preamble;
	size_t preamble_next;
	struct order order;
	size_t current; /* the index of the file that is being read */
	size_t read_in_round; /* records of a directory */
	struct waiting_limit limit;
	size_t bytes_at_release; /* allocated when the limit was last reached; or 0 */
	struct simpleperf simpleperf;
	u64 last_time; /* the latest that has been given */
	bool drained; /* all files have ended, and only what waits is left */
	struct raw_record peeked; /* the next record, if it has a chunk */
};

static const struct event *event_of(const struct reader *r, const struct raw_record *raw)
{
	if (!record_from_kernel(raw->type))
		return NULL;
	return events_for_record(&r->header.events, raw->type, raw_body(raw), r->header.format);
}

/* 1 if it was decoded, 0 if it is damaged. */
static int decode(struct reader *r, const struct raw_record *raw, struct record *record,
		  struct arena *arena, struct pp_error *error)
{
	struct codec c = codec_reading(raw_body(raw), r->header.format, arena);

	record_init(record, raw->type, raw->misc, event_of(r, raw));
	record->payload =
		(struct bytes){ .data = raw->data + raw->size, .size = raw->payload_size };
	record_codec(&c, record);
	if (c.out_of_memory)
		return fail_memory(error);
	if (c.bad_field && raw->type == RECORD_SAMPLE && !record->event)
		damage_note(&r->sources.damage,
			    "%s: the SAMPLE record at byte %" PRIu64 " has the id of no event",
			    reader_path(r, raw->file), raw->offset);
	else if (c.bad_field)
		damage_note(&r->sources.damage,
			    "%s: the %s record at byte %" PRIu64
			    " is too short for its field \"%s\"",
			    reader_path(r, raw->file), record_type_name(raw->type), raw->offset,
			    c.bad_field);
	return !c.bad_field;
}

static int add_to_header(struct reader *r, const struct raw_record *raw, struct pp_error *error)
{
	const char *bad_field;
	struct record record;
	int result;

	arena_reset(&r->scratch);
	result = decode(r, raw, &record, &r->scratch, error);
	if (result <= 0 || header_add_record(&r->header, &record, &bad_field) == 0)
		return result;
	if (!bad_field)
		return fail_memory(error);
	damage_note(&r->sources.damage,
		    "%s: the feature at byte %" PRIu64 " is too short for its field \"%s\"",
		    reader_path(r, raw->file), raw->offset, bad_field);
	return 1;
}

static int add_private_record(struct reader *r, const struct raw_record *raw,
			      struct pp_error *error)
{
	switch (simpleperf_add_record(&r->simpleperf, &r->header, raw->type, raw_body(raw))) {
	case SIMPLEPERF_NO_MEMORY:
		return fail_memory(error);
	case SIMPLEPERF_TOO_SHORT:
		damage_note(&r->sources.damage,
			    "%s: simpleperf's record of type %u at byte %" PRIu64
			    " is too short for what it holds",
			    reader_path(r, raw->file), raw->type, raw->offset);
		break;
	case SIMPLEPERF_PASSED_OVER:
		r->counts.unknown_records++;
		return 1;
	case SIMPLEPERF_TAKEN:
		break;
	}
	r->counts.private_records++;
	return 1;
}

/* Counts a record, and learns from it. 1 if it is to be given, 0 if it is damaged. */
static int note_record(struct reader *r, const struct raw_record *raw, struct pp_error *error)
{
	if (!record_type_name(raw->type))
		return add_private_record(r, raw, error);
	r->counts.records[raw->type]++;
	/* Every perf that marks the end of its start also marks its rounds. */
	if (raw->type == RECORD_FINISHED_ROUND || raw->type == RECORD_FINISHED_INIT)
		r->limit = with_rounds;
	return record_adds_to_header(raw->type) ? add_to_header(r, raw, error) : 1;
}

static int read_from(struct reader *r, size_t source, struct raw_record *raw,
		     struct pp_error *error)
{
	for (;;) {
		int result = stream_next(&r->sources.all.at[source].stream, raw, error);

		if (result <= 0)
			return result;
		raw->file = (u16)source;
		result = note_record(r, raw, error);
		if (result > 0)
			return 1;
		chunk_release(raw->chunk);
		if (result < 0)
			return -1;
	}
}

/* A pipe's header is whole once a record comes that has to do with the events. */
static int read_preamble(struct reader *r, struct pp_error *error)
{
	struct raw_record raw;
	int result;

	while ((result = read_from(r, 0, &raw, error)) > 0) {
		if (!array_add(&r->preamble, raw)) {
			chunk_release(raw.chunk);
			return fail_memory(error);
		}
		if (record_from_kernel(raw.type) || raw.type == RECORD_AUXTRACE ||
		    r->sources.usage.allocated > without_rounds.bytes)
			break;
	}
	if (result < 0 || r->header.events.all.count)
		return MIN(result, 0);
	if (r->sources.damage.count)
		return fail(error, "%s", r->sources.damage.first.message);
	return fail(error, "%s: the pipe describes no events", reader_path(r, 0));
}

static struct reader *new_reader(enum reader_order order, struct pp_error *error)
{
	struct reader *r = calloc(1, sizeof(*r));

	if (!r) {
		(void)fail_memory(error);
		return NULL;
	}
	r->wanted = order;
	r->limit = without_rounds;
	return r;
}

/* Before the first round has ended, the header is all that says how large it may be. */
static void make_room_for_a_round(struct reader *r)
{
	size_t most_cpus = with_rounds.records / of_one_buffer.records;
	size_t cpus = MIN(r->header.features.cpus_online, most_cpus);

	if (r->sources.all.count > 1)
		r->limit = with_rounds;
	if (r->limit.records == with_rounds.records)
		return;
	r->limit.records = MAX(r->limit.records, cpus * of_one_buffer.records);
	r->limit.bytes += cpus * of_one_buffer.bytes;
}

/* @opened is the result of opening its first file. */
static struct reader *start(struct reader *r, int opened, struct pp_error *error)
{
	if (opened < 0 || file_header_read(&r->header, &r->sources.all.at[0].stream, error) < 0)
		goto failed;
	if (r->header.container == CONTAINER_PIPE && read_preamble(r, error) < 0)
		goto failed;
	if ((r->sources.is_directory || r->header.features.present[FEATURE_DIR_FORMAT]) &&
	    sources_open_others(&r->sources, error) < 0)
		goto failed;
	make_room_for_a_round(r);
	if (simpleperf_name_events(&r->header))
		return r;
	(void)fail_memory(error);
failed:
	reader_close(r);
	return NULL;
}

struct reader *reader_open(const char *path, enum reader_order order, struct pp_error *error)
{
	struct reader *r = new_reader(order, error);

	return r ? start(r, sources_open_first(&r->sources, path, error), error) : NULL;
}

/* What has been taken from the pipe is put back before the rest, each byte in its place. */
static int store_pipe(struct reader *r, struct pp_error *error)
{
	struct text taken = { 0 };
	int result;

	put_number(&taken, r->header.format.big_endian, PERF_MAGIC, sizeof(u64));
	put_number(&taken, r->header.format.big_endian, PIPE_HEADER_SIZE, sizeof(u64));
	array_for_each(raw, &r->preamble)
		if (raw->offset == taken.size)
			text_add(&taken, raw->data, (size_t)raw->size + raw->payload_size);
	if (taken.failed)
		result = fail_memory(error);
	else
		result = window_store(&r->sources.all.at[0].stream.file, text_bytes(&taken), error);
	text_free(&taken);
	return result;
}

/* Replaces a pipe or a compressed file by a plain copy, in which reading goes on where it was. */
static int store(struct reader *r, struct pp_error *error)
{
	struct window *file = &r->sources.all.at[0].stream.file;
	u64 offset = file->offset, limit = file->limit;

	if (r->header.container == CONTAINER_PIPE)
		return store_pipe(r, error);
	if (window_restart(file, 0, UINT64_MAX, error) < 0 ||
	    window_store(file, (struct bytes){ 0 }, error) < 0)
		return -1;
	window_seek(file, offset, MIN(limit, file->limit));
	return 0;
}

struct reader *reader_open_again(struct reader *first, struct pp_error *error)
{
	const struct window *file = &first->sources.all.at[0].stream.file;
	struct reader *r;
	int fd;

	if (!file->mappable && store(first, error) < 0)
		return NULL;
	fd = fcntl(file->fd, F_DUPFD_CLOEXEC, 0);
	if (fd < 0) {
		(void)fail(error, "%s: %s", file->path, strerror(errno));
		return NULL;
	}
	r = new_reader(first->wanted, error);
	if (r)
		return start(r, sources_add(&r->sources, fd, file->path, error), error);
	close(fd);
	return NULL;
}

void reader_sort(struct reader *r)
{
	r->wanted = IN_TIME_ORDER;
}

int reader_descriptor(const struct reader *r)
{
	return r->sources.all.at[0].stream.file.fd;
}

const struct event *reader_synthesize_event(struct reader *r, const struct event *event)
{
	const struct event *added = events_add(&r->header.events, event);

	r->header.events.nr_synthesized += added != NULL;
	return added;
}

void reader_close(struct reader *r)
{
	if (!r)
		return;
	while (r->preamble_next < r->preamble.count)
		chunk_release(r->preamble.at[r->preamble_next++].chunk);
	array_free(&r->preamble);
	chunk_release(r->peeked.chunk);
	order_free(&r->order);
	simpleperf_free(&r->simpleperf);
	sources_close(&r->sources);
	header_free(&r->header);
	arena_free(&r->scratch);
	free(r);
}

const struct header *reader_header(const struct reader *r)
{
	return &r->header;
}

const char *reader_path(const struct reader *r, u16 file)
{
	return r->sources.all.at[file].stream.file.path;
}

time_t reader_modified(const struct reader *r)
{
	return r->sources.modified;
}

int reader_progress(const struct reader *r)
{
	u64 done = 0, all = 0;

	array_for_each(source, &r->sources.all)
		window_add_progress(&source->stream.file, &done, &all);
	return all ? (int)(100.0 * (double)MIN(done, all) / (double)all) : -1;
}

struct reader_counts reader_counts(const struct reader *r)
{
	struct reader_counts counts = r->counts;

	for (unsigned int feature = NR_KNOWN_FEATURES; feature < NR_FEATURE_BITS; feature++)
		counts.unknown_features += r->header.features.present[feature];
	array_for_each(event, &r->header.events.all)
		counts.larger_attrs += (*event)->attr.size > ATTR_KNOWN_SIZE;
	return counts;
}

static int next_in_file_order(struct reader *r, struct raw_record *raw, struct pp_error *error)
{
	if (r->preamble_next < r->preamble.count) {
		*raw = r->preamble.at[r->preamble_next++];
		return 1;
	}
	while (r->current < r->sources.all.count) {
		int result = read_from(r, r->current, raw, error);

		if (result)
			return result;
		r->current = sources_choose(&r->sources);
	}
	return 0;
}

/* 0 for a record that has no place in time, and is given at once. */
static u64 time_of(const struct reader *r, const struct raw_record *raw)
{
	const struct event *event = record_type_name(raw->type) ? event_of(r, raw) : NULL;
	struct bytes body = raw_body(raw);
	struct cursor c;
	long offset;
	u64 time;

	/* Samples cannot be sorted among maps and names that have no time. */
	if (!event || !(event->attr.flags & ATTR_SAMPLE_ID_ALL))
		return 0;
	offset = sample_field_offset(&event->attr, SAMPLE_TIME, raw->type, body.size);
	if (offset < 0)
		return 0;
	c = cursor_at(body, (u64)offset, r->header.format);
	time = cursor_u64(&c);
	return time == UINT64_MAX ? 0 : time;
}

/* A buffer can be a little out of order in itself, so the limit lags a round behind. */
static bool end_directory_round(struct reader *r)
{
	u64 limit = r->order.round_limit;

	r->read_in_round = 0;
	r->order.round_limit = r->sources.all.at[r->current].newest;
	return order_release(&r->order, limit);
}

static bool too_much_waits(struct reader *r)
{
	enum { STEPS = 16 };
	size_t allocated = r->sources.usage.allocated;

	if (r->order.waiting.count >= r->limit.records)
		return true;
	if (allocated < r->limit.bytes) {
		r->bytes_at_release = 0;
		return false;
	}
	/* Chunks that the caller still holds are counted too, and releasing does not free those. */
	if (allocated < r->bytes_at_release + r->limit.bytes / STEPS)
		return false;
	r->bytes_at_release = allocated;
	return true;
}

static bool enqueue(struct reader *r, u64 time, const struct raw_record *raw)
{
	if (!order_add(&r->order, time, raw))
		return false;
	r->sources.all.at[raw->file].newest = time;
	if (r->sources.all.count > 1 && raw->file && ++r->read_in_round % DIRECTORY_ROUND == 0) {
		r->current = sources_choose(&r->sources);
		if (r->read_in_round >= DIRECTORY_ROUND * r->sources.all.count)
			return end_directory_round(r);
	}
	if (!too_much_waits(r))
		return true;
	r->counts.early_releases++;
	return order_release_older_half(&r->order);
}

static int next_in_time_order(struct reader *r, struct raw_record *raw, struct pp_error *error)
{
	for (;;) {
		const struct queued_record *ready = order_take(&r->order);
		int result;
		u64 time;

		if (ready) {
			r->counts.out_of_order += ready->time < r->last_time;
			r->last_time = MAX(r->last_time, ready->time);
			*raw = ready->raw;
			return 1;
		}
		result = r->drained ? 0 : next_in_file_order(r, raw, error);
		if (result < 0 || r->drained)
			return result;
		if (!result) {
			r->drained = true;
			if (!order_release(&r->order, UINT64_MAX))
				return fail_memory(error);
			continue;
		}
		/* A round in one file of a directory says nothing of the others. */
		if (raw->type == RECORD_FINISHED_ROUND && r->sources.all.count == 1 &&
		    !order_end_round(&r->order)) {
			chunk_release(raw->chunk);
			return fail_memory(error);
		}
		time = time_of(r, raw);
		if (!time)
			return 1;
		if (!enqueue(r, time, raw))
			return fail_memory(error);
	}
}

static int next_raw(struct reader *r, struct raw_record *raw, struct pp_error *error)
{
	if (r->peeked.chunk) {
		*raw = r->peeked;
		r->peeked.chunk = NULL;
		return 1;
	}
	if (r->wanted == IN_TIME_ORDER)
		return next_in_time_order(r, raw, error);
	return next_in_file_order(r, raw, error);
}

int reader_next_time(struct reader *r, u64 *time, struct pp_error *error)
{
	struct raw_record raw;
	int result = next_raw(r, &raw, error);

	*time = result > 0 ? time_of(r, &raw) : UINT64_MAX;
	if (result > 0)
		r->peeked = raw;
	return MIN(result, 0);
}

int reader_next(struct reader *r, struct record *record, struct raw_record *raw,
		struct arena *arena, struct pp_error *error)
{
	for (;;) {
		int result = next_raw(r, raw, error);

		if (result <= 0)
			return result;
		result = decode(r, raw, record, arena, error);
		if (result > 0)
			return 1;
		chunk_release(raw->chunk);
		/* The message on damage tells how many samples could be read. */
		if (raw->type == RECORD_SAMPLE)
			r->counts.records[RECORD_SAMPLE]--;
		if (result < 0)
			return -1;
	}
}

int reader_decode_again(struct reader *r, const struct raw_record *raw, struct record *record,
			struct arena *arena, struct pp_error *error)
{
	return decode(r, raw, record, arena, error);
}

int reader_check_damage(const struct reader *r, struct pp_error *error)
{
	u64 samples = r->counts.records[RECORD_SAMPLE];
	char more[64] = "";

	if (!r->sources.damage.count)
		return 0;
	if (r->sources.damage.count > 1)
		snprintf(more, sizeof(more), " (the first of %" PRIu64 " faults)",
			 r->sources.damage.count);
	return fail_as(error, PP_ERROR_DAMAGED, "%.900s%s; %" PRIu64 " sample%s read",
		       r->sources.damage.first.message, more, samples,
		       samples == 1 ? " was" : "s were");
}
