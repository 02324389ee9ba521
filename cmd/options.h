/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Command lines, read the way perf reads them.
 *
 * A value follows its option as the next word, after "=", or right after a letter. Letters of flags
 * can be joined, and a long name can be cut to a beginning that no other has. "--" ends the
 * options. The help is made from the same tables, so it cannot lack an option. A mistake is an
 * error that names the option.
 */
#ifndef PERFPROOF_CMD_OPTIONS_H
#define PERFPROOF_CMD_OPTIONS_H

#include "base/error.h"

/* The exit statuses. */
enum status {
	STATUS_DONE = 0,
	STATUS_FAILED = 1,
	STATUS_CANNOT_RUN = 2,
	STATUS_DAMAGED = 3,
	STATUS_ALL_SKIPPED = 4,
};

/*
 * One of @flag, @string, @number, @choice and @parse says what to do with it. "--no-NAME" clears a
 * flag, or sets one that is @inverted. A list of options ends with one that has no help.
 */
struct option {
	char letter;
	const char *name;
	const char *argument; /* its name in the help; in brackets if it may be left out */
	const char *help;
	bool *flag;
	const char **string;
	int (*parse)(void *target, const char *value, struct pp_error *error);
	void *target;
	bool inverted;
	u64 *number, least, most;
	int *choice; /* gets the index of the value among those in @argument, "a|b|c" */
	/* A released beginning of @name, which means it though a newer option begins so too. */
	const char *abbreviation;
};

#define NUMBER(place, from, to) .number = (place), .least = (from), .most = (to)

struct command_line {
	const char *name, *synopsis, *example;
	const struct option *lists[3];
	bool takes_operands;
};

enum { OPTIONS_HELPED = -2 };

/* Moves the operands to the front of @argv and returns their number; or -1, or OPTIONS_HELPED. */
int options_parse(const struct command_line *line, int argc, char **argv, struct pp_error *error);

/* Prints the error, and returns the status that goes with it. */
enum status report_error(const struct pp_error *error);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
