/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the subcommands that read a recording have in common. */
#ifndef PERFPROOF_CMD_READING_H
#define PERFPROOF_CMD_READING_H

#include "cmd/commands.h"
#include "session/filter.h"

struct reading {
	struct session_options options;
	struct filter filter;
	bool header, header_only, full_header;
	bool has_relative_times; /* --time counts from the first sample */
	bool streams; /* it prints as it reads */
	bool is_structured; /* a header would spoil its output, so that goes to standard error */
	bool is_no_recording; /* then print() gets no session */
	bool tells_problems; /* itself, so that warnings would repeat it */
	/* Sets what depends on the subcommand's own options; or NULL. */
	int (*prepare)(struct reading *reading, void *context, struct pp_error *error);
	int (*print)(struct session *session, const struct reading *reading, void *context,
		     struct pp_error *error);
	void *context;
};

/* The recording to read when none is named. */
const char *default_input(void);

/* Parses the subcommand's options, which are line->lists[0], and the common ones; then runs it. */
enum status run_reading(struct reading *reading, struct command_line *line, int argc, char **argv,
			const struct global_options *global);

#endif
