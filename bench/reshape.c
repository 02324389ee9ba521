// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * usage: reshape pipe|zstd FROM TO, which writes a recording in that form; or
 *        reshape processes|maps|no-rounds TENTHS TO, which makes one up: of 10,000 processes, of
 *        100,000 maps in one process, or of 4 million samples with no FINISHED_ROUND.
 */
#include "base/parse.h"
#include "data/rewrite.h"

static int adjust(void *form, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	(void)reader, (void)error;
	options->container = CONTAINER_PIPE;
	options->compression = same_string(form, "zstd") ? RECORD_COMPRESSED : 0;
	return 0;
}

static int add(struct writer *w, const struct event *event, u32 type, u64 number, s32 pid,
	       struct pp_error *error)
{
	u64 address = 0x10000 + number * 0x2000;
	struct record r;

	record_init(&r, type, MODE_USER, event);
	/* Neighbours change places, as those of two CPUs do. */
	r.id = (struct sample_id){ pid, pid,
				   1000 + (number ^ 1) * 4 + (type == RECORD_SAMPLE) * 2 +
					   (type == RECORD_MMAP) };
	if (type == RECORD_FORK)
		r.task = (__typeof__(r.task)){ pid, pid - 1, pid, pid - 1 };
	else if (type == RECORD_MMAP)
		r.mmap = (struct mmap_record){ pid, pid, address, 0x1000, .path = "/made/up" };
	else
		r.sample.ip = address;
	return writer_add(w, &r, error);
}

static int make_up(int shape, u64 tenths, const char *path, struct pp_error *error)
{
	static const u64 counts[] = { 1000, 10000, 400000 };
	struct header header = { 0 };
	const struct event *event =
		events_add(&header.events,
			   &(struct event){ { EVENT_SOFTWARE, 128,
					      .sample_type = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME,
					      .flags = ATTR_SAMPLE_ID_ALL } });
	struct writer *w = event ? writer_open(path,
					       &(struct writer_options){ .format = { false, 8 } },
					       &header, error) :
				   NULL;
	int result = w ? 0 : -1;

	for (u64 i = 0; !result && i < counts[shape] * tenths; i++) {
		s32 pid = shape ? 1 : (s32)i + 2;

		if ((!shape && add(w, event, RECORD_FORK, i, pid, error) < 0) ||
		    (shape < 2 && add(w, event, RECORD_MMAP, i, pid, error) < 0))
			return -1;
		result = add(w, event, RECORD_SAMPLE, i, pid, error);
	}
	return result ? result : writer_finish(w, error);
}

int main(int argc, char **argv)
{
	struct pp_error error = { .message = "usage: reshape SHAPE FROM|TENTHS TO" };
	int shape = argc == 4 ? word_index("processes maps no-rounds", " ", argv[1]) : -1;
	u64 tenths;

	if (shape >= 0 && parse_u64(argv[2], 10, &tenths) &&
	    !make_up(shape, tenths, argv[3], &error))
		return 0;
	if (shape < 0 && argc == 4 &&
	    !rewrite_recording(argv[2], argv[3], &(struct rewriter){ argv[1], adjust }, &error))
		return 0;
	fprintf(stderr, "%s\n", error.message);
	return 2;
}
