/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Runs a command under limits of time and output, and keeps what it prints. Any thread may.
 *
 * The command gets a session of its own, and whatever is left in its process group is killed when
 * it ends; orphans.h deals with the rest. Running cannot fail: struct process tells how it ended.
 */
#ifndef PERFPROOF_UTIL_PROCESS_H
#define PERFPROOF_UTIL_PROCESS_H

#include <signal.h>

#include "util/words.h"

enum { DEFAULT_MOST_OUTPUT = 512 << 20 };

struct command {
	struct words words;
	struct words environment; /* "NAME=value" is added, and "NAME" removed; the last counts */
	const char *input; /* a file that is piped to it, or NULL */
	bool prints_binary; /* its output is kept as it is, and is no string */
	unsigned int seconds;
	size_t most_output; /* in bytes, on both streams together; 0 for the default */
};

enum ending { ENDED_BY_EXIT, ENDED_BY_SIGNAL, ENDED_BY_TIME, ENDED_BY_SIZE, NEVER_STARTED };

struct process {
	enum ending ending;
	int code; /* the exit status, the signal, or errno */
	struct text out, err; /* with "?" in the place of each NUL */
};

/* The number of a signal that asked the tool to stop; then every process is ended. */
extern volatile sig_atomic_t stop_signal;
void catch_stop_signals(void);

void process_run(struct process *process, const struct command *command);
void process_free(struct process *process);
/* How it ended, such as "did not finish in 5 s". NULL if it exited, or never started. */
const char *process_problem(const struct process *process, unsigned int seconds,
			    struct arena *arena);
/* ", saying: " and the last line of its standard error; or nothing. */
const char *process_last_words(struct process *process, struct arena *arena);
void command_free(struct command *command);

/* As it would be typed to a shell, with the changes to the environment from @first_change on. */
void command_print(struct text *out, const struct command *command, size_t first_change);

#endif
