// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/file_header.h"

#include <elf.h>
#include <fnmatch.h>
#include <unistd.h>

enum {
	SNIFFED = 256, /* of a file that is no recording, to say what it is */
	MAGIC_SIZE = 8,
	MOST_KEPT = 256 << 20, /* of the ends of a compressed file */
};

struct file {
	struct header *header;
	struct stream *stream;
	struct window *window;
	const char *path;
	u64 size;
	struct pp_error *error;

	/* Of a compressed file, which allows no seeking: what lies before and after the records. */
	bool has_ends;
	struct text head, tail;
	u64 tail_offset;
};

static bool is_header_size(u64 size)
{
	return size == PIPE_HEADER_SIZE || size == FEATURELESS_HEADER_SIZE ||
	       size == FILE_HEADER_SIZE;
}

/* Its header, or a time such as "12.000345:". */
static bool is_script_text(struct bytes start)
{
	char text[SNIFFED + 1] = "";

	memcpy(text, start.data, MIN(start.size, SNIFFED));
	return starts_with(text, "# ========") ||
	       !fnmatch("*[0-9].[0-9][0-9][0-9][0-9][0-9][0-9]*: *", text, 0);
}

static int not_a_recording(const struct file *f, struct bytes start)
{
	const char *why = "it does not begin with PERFILE2";

	if (!start.data || !start.size)
		return fail(f->error, "%s: it is empty, not a perf recording", f->path);
	if (start.size >= SELFMAG && memcmp(start.data, ELFMAG, SELFMAG) == 0)
		why = "it is an ELF file";
	else if (is_script_text(start))
		why = "it is text that perf printed; give the perf.data that it came from";
	return fail(f->error, "%s: not a perf recording: %s", f->path, why);
}

static int cut_in_header(const struct file *f, size_t size)
{
	return fail(f->error, "%s: cut off at byte %zu, inside the file's header", f->path, size);
}

/* The attr's size cannot tell the order of a PERFFILE, as it grows; the header's size can. */
static int read_magic(struct file *f)
{
	struct header *header = f->header;
	struct bytes start;

	if (window_fill(f->window, PIPE_HEADER_SIZE, f->error) < 0)
		return -1;
	start = window_bytes(f->window);
	header->old_magic = start.data && start.size >= MAGIC_SIZE &&
			    !memcmp(start.data, OLD_PERF_MAGIC, MAGIC_SIZE);
	for (int big_endian = 0; big_endian < 2; big_endian++) {
		struct cursor c = cursor_over(start, (struct byte_format){ .big_endian = big_endian,
									   .word_size = 8 });
		bool magic = cursor_u64(&c) == PERF_MAGIC;
		u64 size = cursor_u64(&c);

		if ((magic || header->old_magic) && c.overrun)
			return cut_in_header(f, start.size);
		if (magic || (header->old_magic && is_header_size(size))) {
			header->format = f->stream->format = c.format;
			header->container = size == PIPE_HEADER_SIZE ? CONTAINER_PIPE :
								       CONTAINER_FILE;
			return 0;
		}
	}
	if (header->old_magic)
		return fail(f->error, "%s: the header's size at byte 8 is not a known one",
			    f->path);
	if (window_fill(f->window, SNIFFED, f->error) < 0)
		return -1;
	return not_a_recording(f, window_bytes(f->window));
}

/* Appends to @kept the part of the window's view that lies in [@from, @to). */
static void keep_part(struct text *kept, const struct window *w, u64 from, u64 to)
{
	u64 first = MAX(from, w->offset), end = MIN(to, w->offset + window_size(w));

	if (first < end)
		text_add(kept, window_bytes(w).data + (first - w->offset), (size_t)(end - first));
}

/*
 * The features come after the records, and are needed first. So a compressed file is unpacked
 * twice, and the first pass keeps only its two ends. Returns 0 if they are too large to keep.
 */
static int keep_ends(struct file *f)
{
	struct window *w = f->window;
	struct file_header file = { 0 };
	struct codec c;

	if (window_fill(w, FILE_HEADER_SIZE, f->error) < 0)
		return -1;
	c = codec_reading(window_bytes(w), f->header->format, NULL);
	codec_pad(&c, MAGIC_SIZE);
	file_header_codec(&c, &file);
	if (!file.data.size ||
	    __builtin_add_overflow(file.data.offset, file.data.size, &f->tail_offset))
		f->tail_offset = UINT64_MAX;
	while (window_size(w)) {
		keep_part(&f->head, w, 0, MAX(file.data.offset, FILE_HEADER_SIZE));
		keep_part(&f->tail, w, f->tail_offset, UINT64_MAX);
		if (f->head.failed || f->tail.failed)
			return fail_memory(f->error);
		if (f->head.size + f->tail.size > MOST_KEPT)
			return 0;
		window_advance(w, window_size(w));
		if (window_fill(w, 1, f->error) < 0)
			return -1;
	}
	f->size = w->offset;
	f->has_ends = true;
	return 1;
}

/* Makes view() work. A file that comes through a pipe has to be stored for that. */
static int reach_sections(struct file *f)
{
	if (window_can_restart(f->window)) {
		int kept = keep_ends(f);

		if (kept)
			return MIN(kept, 0);
		if (window_restart(f->window, 0, UINT64_MAX, f->error) < 0)
			return -1;
	}
	if (!f->window->mappable && window_store(f->window, (struct bytes){ 0 }, f->error) < 0)
		return -1;
	f->size = f->window->limit;
	return 0;
}

static bool view_ends(const struct file *f, struct section section, struct bytes *bytes)
{
	struct cursor c = cursor_at(text_bytes(&f->head), section.offset, f->header->format);

	if (section.offset >= f->tail_offset)
		c = cursor_at(text_bytes(&f->tail), section.offset - f->tail_offset, c.format);
	*bytes = cursor_bytes(&c, section.size);
	return !c.overrun || !section.size;
}

/* 1 and its bytes, which last until the next call; 0 if the section is not all in the file. */
static int view(struct file *f, struct section section, struct bytes *bytes)
{
	if (section.offset > f->size || section.size > f->size - section.offset)
		return 0;
	if (f->has_ends)
		return view_ends(f, section, bytes);
	window_seek(f->window, section.offset, section.offset + section.size);
	if (window_fill(f->window, section.size, f->error) < 0)
		return -1;
	*bytes = window_bytes(f->window);
	return 1;
}

/* As view(), but it is an error if the section is not there, and the bytes are a lasting copy. */
static int load(struct file *f, const char *what, struct section section, struct codec *c)
{
	struct bytes bytes;
	int result = view(f, section, &bytes);

	if (!result)
		return fail(f->error,
			    "%s: cut off at byte %" PRIu64
			    ", before the end of the %s at byte %" PRIu64,
			    f->path, f->size, what, section.offset);
	if (result < 0)
		return -1;
	bytes.data = arena_copy(&f->header->arena, bytes.data, bytes.size);
	if (!bytes.data)
		return fail_memory(f->error);
	*c = codec_reading(bytes, f->header->format, &f->header->arena);
	return 0;
}

static int read_events(struct file *f, const struct file_header *file)
{
	struct codec attrs, ids;
	u64 id_bytes = 0;

	if (file->attr_size < ATTR_FIRST_SIZE + SECTION_SIZE ||
	    file->attr_size > ATTR_MAX_SIZE + SECTION_SIZE)
		return fail(f->error,
			    "%s: the attr size at byte 16 is %" PRIu64 ", which cannot be", f->path,
			    file->attr_size);
	if (load(f, "event list", file->attrs, &attrs) < 0)
		return -1;
	while (cursor_left(&attrs.in) >= file->attr_size) {
		struct event event = { 0 };
		struct section section = { 0 };

		attr_codec(&attrs, &event.attr, (u32)file->attr_size - SECTION_SIZE);
		section_codec(&attrs, &section);
		if (load(f, "event ids", section, &ids) < 0)
			return -1;
		id_bytes += section.size;
		if (id_bytes > f->size)
			return fail(f->error,
				    "%s: the event ids at byte %" PRIu64 " overlap others", f->path,
				    section.offset);
		codec_numbers(&ids, "ids", &event.ids, section.size / sizeof(u64), sizeof(u64));
		if (ids.out_of_memory || !events_add(&f->header->events, &event))
			return fail_memory(f->error);
	}
	if (!f->header->events.all.count)
		return fail(f->error, "%s: the header lists no events", f->path);
	return 0;
}

/* Until 3.11 a table of configs and names stood here. */
static int read_event_types(struct file *f, struct section section)
{
	enum { ENTRY_SIZE = 72 };
	struct bytes bytes = { 0 };
	int result = view(f, section, &bytes);
	struct cursor table = cursor_over(bytes, f->header->format);

	while (result > 0 && cursor_left(&table) >= ENTRY_SIZE) {
		struct codec c = codec_reading(cursor_bytes(&table, ENTRY_SIZE), table.format,
					       &f->header->arena);
		const char *bad_field;
		struct record record;

		record_init(&record, RECORD_EVENT_TYPE, 0, NULL);
		record_codec(&c, &record);
		if (header_add_record(f->header, &record, &bad_field) < 0)
			return fail_memory(f->error);
	}
	return MIN(result, 0);
}

/*
 * Nothing says how wide the words of the feature bitmap are, and in a big-endian file it matters.
 * Features 1 to 31 outnumber the later ones, so the half with more bits in it is the low one.
 */
static u8 guess_word_size(struct cursor c)
{
	int first = __builtin_popcount(cursor_u32(&c)), second = __builtin_popcount(cursor_u32(&c));

	return c.format.big_endian && first > second ? 4 : 8;
}

static int read_feature(struct file *f, unsigned int feature, struct section section)
{
	const char *name = feature_name(feature) ? feature_name(feature) : "unknown";
	const char *bad_field;
	struct bytes bytes;
	int result = view(f, section, &bytes);

	if (!result)
		damage_note(f->stream->damage,
			    "%s: cut off at byte %" PRIu64 ", before the end of the %s feature",
			    f->path, f->size, name);
	/* A recorder that could not find something out has left its section empty. */
	if (result > 0 && !bytes.size && !feature_is_flag(feature))
		return 0;
	if (result <= 0 || !header_add_feature(f->header, feature, bytes, &bad_field))
		return MIN(result, 0);
	if (!bad_field)
		return fail_memory(f->error);
	damage_note(f->stream->damage,
		    "%s: the %s feature at byte %" PRIu64 " is too short for its field \"%s\"",
		    f->path, name, section.offset, bad_field);
	return 0;
}

static int read_features(struct file *f, const bool present[NR_FEATURE_BITS])
{
	struct section entry = {
		.offset = f->header->data.offset + f->header->data.size,
		.size = SECTION_SIZE,
	};

	for (unsigned int feature = 0; feature < NR_FEATURE_BITS; feature++) {
		struct section section = { .offset = UINT64_MAX, .size = 0 };
		struct bytes bytes;
		int result = present[feature] ? view(f, entry, &bytes) : 0;

		if (result > 0) {
			struct codec c = codec_reading(bytes, f->header->format, NULL);

			section_codec(&c, &section);
			entry.offset += SECTION_SIZE;
		}
		if (result < 0 || (present[feature] && read_feature(f, feature, section) < 0))
			return -1;
	}
	return 0;
}

static int read_sections(struct file *f)
{
	bool present[NR_FEATURE_BITS] = { 0 };
	struct header *header = f->header;
	struct file_header file = { 0 };
	struct bytes bytes = { 0 };
	struct codec c;
	bool unfinished;
	u64 data_end;

	if (view(f, (struct section){ .offset = 0, .size = MIN(f->size, FILE_HEADER_SIZE) },
		 &bytes) < 0)
		return -1;
	c = codec_reading(bytes, header->format, NULL);
	codec_pad(&c, MAGIC_SIZE);
	file_header_codec(&c, &file);
	if (file.size >= FILE_HEADER_SIZE) {
		header->format.word_size = c.in.format.word_size = guess_word_size(c.in);
		feature_bits_codec(&c, present);
	}
	if (c.bad_field)
		return cut_in_header(f, bytes.size);
	if (file.size < FEATURELESS_HEADER_SIZE || file.data.offset < file.size)
		return fail(f->error, "%s: the header's sizes at byte 8 contradict each other",
			    f->path);
	if (read_events(f, &file) < 0 || read_event_types(f, file.event_types) < 0)
		return -1;
	header->data = file.data;
	file.data.offset = MIN(file.data.offset, f->size);
	f->stream->cut = header->data.offset > f->size ||
			 file.data.size > f->size - file.data.offset;
	/* The recorder fills in the size of the data, and the features, as it ends. */
	unfinished = !file.data.size && file.data.offset < f->size;
	if (unfinished)
		damage_note(f->stream->damage,
			    "%s: the data size at byte 48 is 0, so the recorder did not finish",
			    f->path);
	if (unfinished || f->stream->cut)
		file.data.size = f->size - file.data.offset;
	else if (read_features(f, present) < 0)
		return -1;
	data_end = file.data.offset + file.data.size;
	if (f->has_ends)
		return window_restart(f->window, file.data.offset, data_end, f->error);
	window_seek(f->window, file.data.offset, data_end);
	return 0;
}

static int read_header(struct file *f)
{
	if (window_unpack(f->window, f->stream->damage, f->error) < 0 || read_magic(f) < 0)
		return -1;
	if (f->header->container == CONTAINER_FILE)
		return reach_sections(f) < 0 ? -1 : read_sections(f);
	window_advance(f->window, PIPE_HEADER_SIZE);
	return 0;
}

int file_header_read(struct header *header, struct stream *stream, struct pp_error *error)
{
	struct file f = {
		.header = header,
		.stream = stream,
		.window = &stream->file,
		.path = stream->file.path,
		.error = error,
	};
	int result = read_header(&f);

	stream->framing.events = &header->events;
	text_free(&f.head);
	text_free(&f.tail);
	/* If unpacking failed, what is wrong with the content is only a symptom of that. */
	if (result < 0 && error->kind == PP_ERROR_UNUSABLE && stream->damage->count)
		return fail(error, "%s", stream->damage->first.message);
	return result;
}
