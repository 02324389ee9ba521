// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * usage: reshape pipe|zstd FROM TO, which writes a recording in that form; or
 *        reshape processes|maps|no-rounds|stacks TENTHS TO, which makes one up. Ten tenths are
 *        10,000 processes; 100,000 maps in one process; 4 million samples with no FINISHED_ROUND;
 *        or 50,000 distinct stacks, each of 120 calls among 1,000 functions.
 */
#include "base/parse.h"
#include "data/rewrite.h"

enum shape { PROCESSES, MAPS, NO_ROUNDS, STACKS };
#define SHAPE_NAMES "processes maps no-rounds stacks"

enum { FIRST_ADDRESS = 0x10000, MAP_SIZE = 0x1000, MAP_DISTANCE = 0x2000, ATTR_SIZE = 128 };
enum { STACK_DEPTH = 120, FUNCTIONS = 1000, FUNCTION_SIZE = 16 };

static int adjust(void *form, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	(void)reader, (void)error;
	options->container = CONTAINER_PIPE;
	options->compression = same_string(form, "zstd") ? RECORD_COMPRESSED : 0;
	return 0;
}

static void make_up_stack(struct sample *sample, u64 number, u64 chain[1 + STACK_DEPTH])
{
	chain[0] = CONTEXT_USER;
	for (u64 i = 1; i <= STACK_DEPTH; i++)
		chain[i] = FIRST_ADDRESS +
			   hash_mix(hash_mix(1, number), i) % FUNCTIONS * FUNCTION_SIZE;
	sample->ip = chain[1];
	sample->callchain = (struct numbers){ .at = chain, .count = 1 + STACK_DEPTH };
}

/* Neighbours change places, as those of two CPUs do. A fork comes first, and a sample last. */
static u64 time_of(u32 type, u64 number)
{
	enum { START = 1000, STEP = 4 };
	u64 time = START + (number ^ 1) * STEP;

	if (type == RECORD_FORK)
		return time;
	return type == RECORD_MMAP ? time + 1 : time + 2;
}

static int add(struct writer *w, const struct event *event, u32 type, u64 number, s32 pid,
	       struct pp_error *error)
{
	u64 address = FIRST_ADDRESS + number * MAP_DISTANCE, chain[1 + STACK_DEPTH];
	struct record r;

	record_init(&r, type, MODE_USER, event);
	r.id = (struct sample_id){ .pid = pid, .tid = pid, .time = time_of(type, number) };
	if (type == RECORD_FORK) {
		r.task.pid = r.task.tid = pid;
		r.task.ppid = r.task.ptid = pid - 1;
	} else if (type == RECORD_MMAP) {
		r.mmap = (struct mmap_record){ .pid = pid,
					       .tid = pid,
					       .start = address,
					       .length = MAP_SIZE,
					       .path = "/made/up" };
	} else if (event_samples(event, SAMPLE_CALLCHAIN)) {
		make_up_stack(&r.sample, number, chain);
	} else {
		r.sample.ip = address;
	}
	return writer_add(w, &r, error);
}

static int make_up(enum shape shape, u64 tenths, const char *path, struct pp_error *error)
{
	static const u64 in_a_tenth[] = {
		[PROCESSES] = 1000, [MAPS] = 10000, [NO_ROUNDS] = 400000, [STACKS] = 5000
	};
	const struct writer_options options = { .format.word_size = sizeof(u64) };
	struct event like = { .attr = { .type = EVENT_SOFTWARE,
					.size = ATTR_SIZE,
					.sample_period = 1,
					.sample_type = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME,
					.flags = ATTR_SAMPLE_ID_ALL } };
	struct header header = { 0 };
	const struct event *event;
	struct writer *w;

	if (shape == STACKS)
		like.attr.sample_type |= SAMPLE_CALLCHAIN;
	event = events_add(&header.events, &like);
	w = event ? writer_open(path, &options, &header, error) : NULL;
	if (!w)
		return -1;

	for (u64 i = 0; i < in_a_tenth[shape] * tenths; i++) {
		s32 pid = shape == PROCESSES ? (s32)i + 2 : 1;

		if (shape == PROCESSES && add(w, event, RECORD_FORK, i, pid, error) < 0)
			return -1;
		if ((shape == PROCESSES || shape == MAPS) &&
		    add(w, event, RECORD_MMAP, i, pid, error) < 0)
			return -1;
		if (add(w, event, RECORD_SAMPLE, i, pid, error) < 0)
			return -1;
	}
	return writer_finish(w, error);
}

int main(int argc, char **argv)
{
	struct pp_error error = { .message = "usage: reshape SHAPE FROM|TENTHS TO" };
	int shape = argc == 4 ? word_index(SHAPE_NAMES, " ", argv[1]) : -1;
	u64 tenths;

	if (shape >= 0 && parse_u64(argv[2], 10, &tenths) &&
	    !make_up(shape, tenths, argv[3], &error))
		return 0;
	if (shape < 0 && argc == 4 &&
	    !rewrite_recording(argv[2], argv[3],
			       &(struct rewriter){ .context = argv[1], .adjust = adjust }, &error))
		return 0;
	fprintf(stderr, "%s\n", error.message);
	return 2;
}
