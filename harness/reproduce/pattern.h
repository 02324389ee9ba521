/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Turns a finding into what a shell script can check: two regular expressions, one for the right
 * answer and one for the wrong one, and how often each may match.
 *
 * They are matched against an output's words alone; see output_words.h. A pattern has only the
 * words that carry the fact, which are found by changing each and asking the adapter.
 */
#ifndef PERFPROOF_HARNESS_REPRODUCE_PATTERN_H
#define PERFPROOF_HARNESS_REPRODUCE_PATTERN_H

#include "harness/reduce/replay.h"

struct pattern {
	const char *expression; /* NULL if there is none */
	/*
	 * Its matches in the bad output. A mended perf has more of the right one and fewer of the
	 * wrong one, but need not have as many as the good subject, which may choose otherwise
	 * elsewhere.
	 */
	size_t count;
};

struct patterns {
	struct pattern right, wrong;
	bool is_of_copy; /* they are for the bytes of the file that is written, in hex */
	bool has_signs; /* they are for the output after spell_signs() */
	bool has_whole_lines; /* no adapter could say which words matter */
};

/* From the replay's last run. False if nothing tells its two outputs apart. */
bool patterns_make(struct patterns *patterns, struct replay *replay);

/* The same, for a command that writes a copy of the recording. */
bool patterns_make_of_copy(struct patterns *patterns, struct replay *replay);

/* The same from the bad output alone: the lines of a lone finding's item, or else all lines. */
bool patterns_make_alone(struct patterns *patterns, struct replay *replay);

#endif
