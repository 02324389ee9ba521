// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "sched map": a "turn" for each line, with its "time" and the "cpu" that switched. For each CPU
 * that runs a task, it has that CPU as "busy" and the task as "running". A line that introduces a
 * task has its "comm" too.
 */
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_TURN "turn"

/* A CPU's column is a star or a space, a task's short name, and a space. */
enum { INDENT = 2, SHORT_NAME = 2, COLUMN = SHORT_NAME + 2 };

struct named_task {
	const char *short_name;
	u64 tid;
};

struct map_reader {
	struct facts *facts;
	ARRAY(struct named_task) tasks;
};

static bool accepts_sched_map(const struct words *arguments)
{
	return words_contain(arguments, "sched") && words_contain(arguments, "map");
}

static void learn_name(struct map_reader *r, struct fact_item *turn)
{
	const struct fact *name = item_fact(turn, "short_name", 0),
			  *tid = item_fact(turn, "tid", 0);

	if (name && tid->number)
		append(&r->tasks,
		       ((struct named_task){ .short_name = name->text, .tid = tid->number }));
	else
		item_remove(turn, "comm");
	item_remove(turn, "short_name");
	item_remove(turn, "tid");
}

static bool read_column(struct map_reader *r, struct fact_item *turn, const char *column, u64 cpu)
{
	if (*column == '*')
		item_add(r->facts, turn, decimal_fact("cpu", cpu));
	array_for_each(task, &r->tasks) {
		if (starts_with(column + 1, task->short_name)) {
			item_add(r->facts, turn, decimal_fact("busy", cpu));
			item_add(r->facts, turn, decimal_fact("running", task->tid));
			return true;
		}
	}
	return strchr(". ", column[1]);
}

/* The columns end where the word before "secs" begins. */
static const char *find_time(const char *line)
{
	const char *time = strstr(line, " secs");

	while (time && time > line && time[-1] != ' ')
		time--;
	return time;
}

static bool read_turn(struct map_reader *r, const char *line)
{
	struct fact_item turn = { .kind = KIND_TURN, .line = line };
	const char *time = find_time(line);

	if (!time || !form_read("{time:t} secs <{short_name:w} =\\> {comm:s}:{tid:d}>", time,
				r->facts, &turn))
		return false;
	learn_name(r, &turn);
	for (size_t cpu = 0; INDENT + (cpu + 1) * COLUMN <= (size_t)(time - line); cpu++)
		if (!read_column(r, &turn, line + INDENT + cpu * COLUMN, cpu))
			return false;
	*facts_add(r->facts, KIND_TURN) = turn;
	return true;
}

static void read_sched_map(struct facts *facts, const struct words *arguments, char *output)
{
	struct map_reader r = { .facts = facts };

	(void)arguments;
	for (const char *line; (line = next_output_line(&output));)
		if (!is_blank(line) && !read_turn(&r, line))
			facts_add_unreadable(facts, line);
	array_free(&r.tasks);
}

static bool shows_in_sched_map(const struct words *arguments, const char *kind, const char *name)
{
	(void)arguments, (void)name;
	return same_string(kind, KIND_TURN);
}

const struct adapter sched_map_adapter = {
	.name = "sched-map",
	.noun = "lines",
	.accepts = accepts_sched_map,
	.read = read_sched_map,
	.shows = shows_in_sched_map,
};
