/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A reproducer's folder: the files of a replay's stage, run.sh, and the text of a report.
 * docs/reporting.md lists them. Only a folder that is new or empty is ever written to.
 */
#ifndef PERFPROOF_HARNESS_REPRODUCE_FOLDER_H
#define PERFPROOF_HARNESS_REPRODUCE_FOLDER_H

#include "harness/reduce/replay.h"

/* A stage of so few bytes is sent as it is. */
enum { SMALL_STAGE = 90 << 10 };

struct folder {
	const char *path;
	bool may_have_pieces; /* see script.h */
	bool is_claimed, is_new;
	u64 size; /* of the files so far */
};

/* What only the maker of a finding can say of it. */
struct report {
	const char *title;
	struct difference_text difference;
	const char *reason; /* why the expected answer is the right one; whole lines */
	const char *more; /* whole lines that end the report */
};

/* Makes the folder, before the work begins. Fails if there is anything in it. */
int folder_claim(struct folder *folder, struct pp_error *error);
/* After a failure: leaves the path as it was before. */
void folder_abandon(struct folder *folder);

/* Adds a file, and empties @content. */
int folder_add(struct folder *folder, const char *name, struct text *content,
	       struct pp_error *error);
/*
 * Runs the replay once more and writes its files, run.sh and report.txt. Fails unless that run.sh
 * then says bad of the bad subject, and good of the good one if that is known to be right.
 */
int folder_write(struct folder *folder, struct replay *replay, const struct report *report,
		 struct pp_error *error);

#endif
