/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a generated case asks of the subject: its command, and what that command will show. */
#ifndef PERFPROOF_HARNESS_EXPLORE_QUERY_H
#define PERFPROOF_HARNESS_EXPLORE_QUERY_H

#include "harness/explore/model.h"
#include "harness/explore/setup.h"
#include "util/words.h"

enum { MOST_CALLERS = 100 };

/* What the model says of one sample. */
struct sighted {
	const struct task *task;
	unsigned int cpu;
	u64 time;
	const char *path; /* of the file that is mapped at its address, or NULL */
	const char *callers[MOST_CALLERS]; /* the same for each of those */
	unsigned int nr_callers;
};

enum query_filter { BY_NOTHING, BY_TID, BY_PID, BY_COMM, BY_CPU, BY_TIME };

struct query_row {
	const char *event, *columns;
	u64 samples, period;
	u64 inclusive_period; /* of the samples that have it anywhere in their stacks */
	size_t last_sample; /* that added to that, from 1 */
};

struct query {
	const struct setup *setup;
	struct arena *arena;
	const char *command;
	struct words arguments; /* the same */
	const char *fixtures, *oracle;
	struct text conditions; /* statements that come before "run" */
	bool is_rewritten; /* the command reads a copy that the subject makes */
	bool is_in_place; /* the subject gets no --symfs, so records have the files' whole paths */
	enum query_filter filter;
	int wanted; /* the tid, pid or CPU that passes the filter */
	bool shows_stacks, adds_up_callers, sorts_by_comm, sorts_by_file;
	ARRAY(struct query_row) rows;
	struct words hit_paths; /* of the files that those samples or their callers are in */
	size_t nr_samples; /* that passed the filter */
};

/* The name that a filter by name asks for. */
#define WANTED_COMM "worker"

/* Writes the command. It may also set the query's oracle, fixtures and conditions. */
typedef void query_asker(struct query *query, struct text *command);

query_asker ask_script, ask_report, ask_dump, ask_header, ask_inject, ask_evlist, ask_json;

/* Its strings are made in @arena. */
void query_choose(struct query *query, const struct setup *setup, query_asker *ask,
		  struct arena *arena);
/* Adds a line to its conditions. */
void query_condition(struct query *query, const char *keyword, const char *form, ...)
	PRINTF_LIKE(3, 4);
/* Adds the value of --time for the sketch's window. */
void query_add_window(const struct query *query, struct text *command);
void query_put_in_place(struct query *query);
/* The subject first rewrites the recording with "inject" and these options. */
void query_inject_first(struct query *query, const char *options);
void query_free(struct query *query);

/* Whether a case may state that fact of an item of that kind. */
bool query_shows(const struct query *query, const char *kind, const char *name);
bool query_passes(const struct query *query, const struct sighted *sample);
/* Adds a sample that passes to the table of @event. */
void query_count(struct query *query, const struct sighted *sample, const char *event, u64 period);

/* The statements that say what is run and how it is judged; the rows that a report must have. */
void query_print(const struct query *query, struct text *out);
void query_print_rows(const struct query *query, struct text *out);

#endif
