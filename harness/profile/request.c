// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/request.h"

#include <ctype.h>

#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"

enum { USUAL_MOST_FRAMES = 127, USUAL_TIME_QUANTUM = 100000000 };
#define USUAL_LEAST_GRAPH_PERCENT 0.5
#define USUAL_PARENTS "^sys_|^do_page_fault"

bool request_has(const struct request *request, const char *letter, const char *name)
{
	return words_contain(request->arguments, name) ||
	       (letter && words_contain(request->arguments, letter));
}

const char *request_value(const struct request *request, const char *letter, const char *name)
{
	const struct words *words = request->arguments;

	if (letter)
		return option_value(words, letter, name);
	for (size_t i = 0; i + 1 < words->all.count; i++)
		if (same_string(words->all.at[i], name))
			return words->all.at[i + 1];
	return NULL;
}

static u64 number_or(const struct request *request, const char *name, u64 usual)
{
	const char *text = request_value(request, NULL, name);
	u64 number;

	return text && parse_u64(text, 10, &number) ? number : usual;
}

static u64 read_time_quantum(const struct request *request)
{
	static const struct named_number units[] = {
		{ .word = "s", .number = NSEC_PER_SEC },
		{ .word = "ms", .number = 1000000 },
		{ .word = "us", .number = 1000 },
		{ .word = NULL },
	};
	const char *text = request_value(request, NULL, "--time-quantum");
	u64 count, unit = 1;
	char *end;

	if (!text)
		return USUAL_TIME_QUANTUM;
	count = strtoull(text, &end, 10);
	number_named(units, end, &unit);
	return MAX(count * unit, 1);
}

/* The first number is the least percentage, and a second the most branches. */
static void read_graph_words(struct graph_request *graph, char *rest)
{
	size_t nr_numbers = 0;

	for (const char *word; (word = strsep(&rest, ","));) {
		int shape = word_index("none graph fractal flat folded", " ", word);
		int value = word_index("percent period count", " ", word);

		if (shape >= 0)
			graph->shape = (enum graph_shape)shape;
		else if (value >= 0)
			graph->value = (enum graph_value)value;
		else if (same_string(word, "caller") || same_string(word, "callee"))
			graph->callers_first = same_string(word, "caller");
		else if (same_string(word, "address"))
			graph->by_address = true;
		else if (same_string(word, "branch"))
			graph->with_branches = true;
		else if (isdigit((u8)*word) && !nr_numbers++)
			graph->least_percent = strtod(word, NULL);
		else if (isdigit((u8)*word))
			graph->most_branches = strtoull(word, NULL, 10);
	}
}

static void read_graph(struct request *r, bool has_stacks, struct arena *arena)
{
	const char *words = request_value(r, "-g", "--call-graph");
	bool is_history = request_has(r, NULL, "--branch-history");

	r->graph = (struct graph_request){
		.shape = has_stacks || is_history ? GRAPH_TREE : GRAPH_NONE,
		.least_percent = r->least_percent ? r->least_percent : USUAL_LEAST_GRAPH_PERCENT,
		.callers_first = !request_has(r, NULL, "--no-children") ||
				 request_has(r, "-G", "--inverted"),
		.by_address = is_history,
		.with_branches = is_history,
	};
	if (words)
		read_graph_words(&r->graph, must(arena_strdup(arena, words)));
}

void request_read(struct request *r, const struct words *arguments, const struct profile *profile)
{
	const char *percentage, *limit, *parents;
	bool has_stacks = false;

	*r = (struct request){ .arguments = arguments };
	array_for_each(event, &profile->events)
		has_stacks |= (event->sample_type & SAMPLE_CALLCHAIN) != 0;
	if (request_has(r, "-b", "--branch-stack"))
		r->counted = COUNTS_BRANCHES;
	else if (request_has(r, NULL, "--mem-mode") || request_is_of(r, "mem"))
		r->counted = COUNTS_WEIGHTS;
	percentage = request_value(r, NULL, "--percentage");
	limit = request_value(r, NULL, "--percent-limit");
	parents = request_value(r, NULL, "--parent");

	r->has_children = has_stacks && r->counted == COUNTS_PERIODS &&
			  !request_has(r, NULL, "--no-children");
	r->is_hierarchy = request_has(r, "-H", "--hierarchy");
	r->is_grouped = request_has(r, NULL, "--group");
	r->is_relative = percentage && same_string(percentage, "relative");
	r->hides_unresolved = request_has(r, "-U", "--hide-unresolved");
	r->least_percent = limit ? strtod(limit, NULL) : 0;
	r->most_frames = number_or(r, "--max-stack", USUAL_MOST_FRAMES);
	r->time_quantum = read_time_quantum(r);
	r->group_sort_index = number_or(r, "--group-sort-idx", 0);
	r->parent_pattern = parents ? parents : USUAL_PARENTS;
	r->ignored_callees = request_value(r, NULL, "--ignore-callees");
	read_graph(r, has_stacks, profile->arena);
}
