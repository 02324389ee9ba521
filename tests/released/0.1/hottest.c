// SPDX-License-Identifier: LGPL-2.1-or-later
/* Prints the hottest stacks of a recording: hottest perf.data [SYMFS]. It is C and C++ alike. */
#include <perfproof/perfproof.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 4096 };
static struct stack {
	char text[256];
	unsigned long count;
} stacks[MOST];

static int hotter(const void *a, const void *b)
{
	return ((const struct stack *)a)->count < ((const struct stack *)b)->count ? 1 : -1;
}

int main(int argc, char **argv)
{
	struct pp_options options = {
		sizeof(options), argc > 2 ? argv[2] : NULL, 0, 0, 0, 0, 5, 0
	};
	struct pp_error error;
	struct pp_recording *recording =
		pp_open(argc > 1 ? argv[1] : "perf.data", &options, &error);
	size_t count = 0, i;

	while (recording && pp_next(recording, &error) && count < MOST) {
		char *text = stacks[count].text, *end = text;
		const struct pp_frame *frame;

		for (i = 0; i < 5 && (frame = pp_frame(recording, i)); i++)
			end += sprintf(end, "%s%.45s", i ? " < " : "",
				       frame->function ? frame->function : "?");
		for (i = 0; strcmp(stacks[i].text, text) != 0;)
			i++;
		count += !stacks[i].count++;
	}
	pp_close(recording);
	qsort(stacks, count, sizeof(*stacks), hotter);
	for (i = 0; i < count && i < 10; i++)
		printf("%6lu  %s\n", stacks[i].count, stacks[i].text);
	if (count < MOST && error.kind)
		fprintf(stderr, "%s\n", error.message);
	return count < MOST && error.kind;
}
