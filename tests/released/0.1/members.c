// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * usage: members RECORDING SYMFS KALLSYMS
 * Calls every function of release 0.1, and prints every member of its structs.
 */
#include <inttypes.h>
#include <perfproof/perfproof.h>
#include <stdio.h>

enum { MOST_FRAMES = 4, SAMPLES_BETWEEN_LINES = 16 };

static void print_sample(struct pp_recording *recording, const struct pp_sample *sample)
{
	const struct pp_frame *frame;

	printf("%s %s %" PRIu64 " %" PRIu64 " %d/%d cpu=%d frames=%zu end=%d %s\n", sample->event,
	       sample->comm, sample->time, sample->period, sample->pid, sample->tid, sample->cpu,
	       sample->nr_frames, sample->stack_end, pp_stack_end_name(sample->stack_end));
	for (size_t i = 0; (frame = pp_frame(recording, i)); i++)
		printf("\t%" PRIx64 " %s+%" PRIx64 " %s kernel=%d inlined=%d\n", frame->address,
		       frame->function ? frame->function : "?", frame->offset,
		       frame->image ? frame->image : "?", frame->is_kernel, frame->is_inlined);
}

int main(int argc, char **argv)
{
	struct pp_options options = { .size = sizeof(options),
				      .unwinder = "cached",
				      .max_stack = MOST_FRAMES,
				      .flags = PP_INLINES };
	struct pp_recording *recording;
	const struct pp_sample *sample;
	struct pp_error error;
	int count = 0;

	if (argc != 4)
		return 2;
	options.symfs = options.buildid_dir = argv[2];
	options.kallsyms = argv[3];
	recording = pp_open(argv[1], &options, &error);
	while (recording && (sample = pp_next(recording, &error)))
		if (count++ % SAMPLES_BETWEEN_LINES == 0)
			print_sample(recording, sample);
	pp_close(recording);
	printf("%d samples, error %d\n", count, error.kind);
	return 0;
}
