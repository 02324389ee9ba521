/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The text of a reproducer's run.sh, which needs only a POSIX shell and its tools. */
#ifndef PERFPROOF_HARNESS_REPRODUCE_SCRIPT_H
#define PERFPROOF_HARNESS_REPRODUCE_SCRIPT_H

#include "harness/reproduce/pattern.h"

/* As "git bisect run" takes them. */
enum script_status { SCRIPT_GOOD = 0, SCRIPT_BAD = 1, SCRIPT_CANNOT_TELL = 125 };

/* A binary that is mostly zeros is stored as pieces: NAME@N begins at block N of NAME. */
enum { PIECE_BLOCK = 4096 };
#define PIECES_FOLDER "pieces"

/* @patterns are unused if the replay's finding is how the run ends. */
void print_run_script(struct text *out, struct replay *replay, const struct patterns *patterns,
		      bool has_pieces);
/* The replay's commands, as indented lines for a shell that is in the folder. */
void print_commands_by_hand(struct text *out, struct replay *replay);

#endif
