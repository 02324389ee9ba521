// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * usage: autofdo RECORDING PROGRAM [SYMFS]
 *
 * Writes the branch profile of one program in AutoFDO's text format, which create_gcov and
 * create_llvm_prof read with --profiler=text. The recording has branch stacks (perf record -b) or a
 * CoreSight trace. PROGRAM is the last part of the program's path.
 *
 * The format is three lists, each after its length, with the program's own addresses in hex:
 *
 *	FIRST-LAST:COUNT	code that ran without a taken branch
 *	ADDRESS:COUNT		sampled instructions
 *	FROM->TO:COUNT		taken branches
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for twalk_r() and tdestroy() */
#endif
#include <inttypes.h>
#include <perfproof/reading.h>
#include <perfproof/sample.h>
#include <search.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From a trace, a sample of the last 64 branches for every 1000 instructions. */
#define TRACE_SAMPLES "i1000il64"

struct tally {
	uint64_t first, second, count;
};

struct list {
	const char *between; /* a tally's two addresses; NULL if it has one */
	void *tree;
	size_t length;
};

struct profile {
	struct pp_recording *recording;
	const char *program;
	struct list ranges, addresses, branches;
};

static int compare_tallies(const void *left, const void *right)
{
	const struct tally *a = left, *b = right;

	if (a->first != b->first)
		return a->first < b->first ? -1 : 1;
	return (a->second > b->second) - (a->second < b->second);
}

static void count(struct list *list, uint64_t first, uint64_t second)
{
	const struct tally wanted = { .first = first, .second = second };
	struct tally **found = tfind(&wanted, &list->tree, compare_tallies);

	if (!found) {
		struct tally *tally = malloc(sizeof(*tally));

		if (tally) {
			*tally = wanted;
			found = tsearch(tally, &list->tree, compare_tallies);
		}
		if (!found) {
			perror("autofdo");
			exit(EXIT_FAILURE);
		}
		list->length++;
	}
	(*found)->count++;
}

/* The program's own address for one of the last sample's. False if it is not in the program. */
static bool in_program(const struct profile *profile, uint64_t address, uint64_t *linked)
{
	const struct pp_location *location = pp_locate(profile->recording, address);
	const char *slash;

	if (!location->has_linked_address)
		return false;
	slash = strrchr(location->image, '/');
	*linked = location->linked_address;
	return strcmp(slash ? slash + 1 : location->image, profile->program) == 0;
}

/* The newest branch is first, so code ran from each one's target to the source of the one before.
 */
static void count_sample(struct profile *profile)
{
	uint64_t address, from = 0, to, later_from = 0;
	const struct pp_branch *branch;
	bool has_later = false;

	if (in_program(profile, pp_sample_fields(profile->recording)->ip, &address))
		count(&profile->addresses, address, 0);
	for (size_t i = 0; (branch = pp_branch(profile->recording, i)); i++) {
		bool has_from, has_to;

		if (branch->is_not_taken)
			continue;
		has_from = in_program(profile, branch->from, &from);
		has_to = in_program(profile, branch->to, &to);
		if (has_from && has_to)
			count(&profile->branches, from, to);
		if (has_to && has_later && to <= later_from)
			count(&profile->ranges, to, later_from);
		has_later = has_from;
		later_from = from;
	}
}

static void print_tally(const void *node, VISIT visit, void *list)
{
	const struct tally *tally = *(const struct tally *const *)node;
	const char *between = ((const struct list *)list)->between;

	if (visit != postorder && visit != leaf)
		return;
	printf("%" PRIx64, tally->first);
	if (between)
		printf("%s%" PRIx64, between, tally->second);
	printf(":%" PRIu64 "\n", tally->count);
}

static void print_and_free(struct list *list)
{
	printf("%zu\n", list->length);
	twalk_r(list->tree, print_tally, list);
	tdestroy(list->tree, free);
}

int main(int argc, char **argv)
{
	struct profile profile = { .ranges.between = "-", .branches.between = "->" };
	const struct pp_decoding decoding = { .size = sizeof(decoding), .itrace = TRACE_SAMPLES };
	struct pp_options options = { .size = sizeof(options) };
	struct pp_error error;

	if (argc != 3 && argc != 4) {
		fputs("usage: autofdo RECORDING PROGRAM [SYMFS]\n", stderr);
		return EXIT_FAILURE;
	}
	options.symfs = argv[3];
	profile.program = argv[2];
	profile.recording = pp_open_decoding(argv[1], &options, &decoding, &error);
	while (profile.recording && pp_next(profile.recording, &error))
		count_sample(&profile);
	pp_close(profile.recording);

	if (error.kind)
		fprintf(stderr, "autofdo: %s\n", error.message);
	else if (!profile.branches.length)
		fprintf(stderr, "autofdo: no branch is in %s, or its file was not found\n",
			argv[2]);
	if (!profile.branches.length)
		return EXIT_FAILURE;
	print_and_free(&profile.ranges);
	print_and_free(&profile.addresses);
	print_and_free(&profile.branches);
	return error.kind || fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
