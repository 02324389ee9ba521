// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/discoveries.h"

#include <ctype.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "harness/explore/compose.h"
#include "harness/explore/reduce.h"

enum { TRIES_IN_A_TIMEOUT = 20 };

struct pursuit {
	struct discoveries *discoveries;
	const char *symptom;
	unsigned int seconds; /* for one try */
	const struct test_result *latest; /* that showed it */
	struct test_result own; /* @latest, once a smaller sketch has shown it */
};

static bool is_repeat(const struct discoveries *discoveries, const struct sketch *sketch,
		      const char *symptom)
{
	array_for_each(known, &discoveries->all)
		if (known->question == sketch->question && same_string(known->symptom, symptom) &&
		    !(known->ingredients & ~sketch->ingredients))
			return true;
	return false;
}

static bool is_overdue(const struct discoveries *discoveries)
{
	return discoveries->deadline && monotonic_ns() > discoveries->deadline;
}

static bool still_shows(void *context, const struct sketch *sketch)
{
	struct pursuit *p = context;
	struct test_result result;

	if (stop_signal || is_overdue(p->discoveries))
		return false;
	judge_sketch(p->discoveries->judge, sketch, p->discoveries->slot, p->seconds, &result);
	if (stop_signal || !result.fails || !result.symptom ||
	    !same_string(result.symptom, p->symptom)) {
		test_result_free(&result);
		return false;
	}
	test_result_free(&p->own);
	p->own = result;
	p->latest = &p->own;
	return true;
}

/*
 * Each try that still hangs lasts as long as it may, so those get a part of the time. What is left
 * must then outlast all of it, or else the subject was only slow, and the sketch stays as it was.
 */
static void reduce_hang(struct pursuit *p, struct sketch *sketch)
{
	const struct test_result *first = p->latest;
	const unsigned int whole = p->seconds;
	struct sketch smaller = sketch_without_steps(sketch, 0, 0);

	p->seconds = MAX(whole / TRIES_IN_A_TIMEOUT, 1);
	sketch_reduce(&smaller, still_shows, p);
	p->seconds = whole;
	if (still_shows(p, &smaller)) {
		sketch_free(sketch);
		*sketch = smaller;
	} else {
		sketch_free(&smaller);
		p->latest = first;
	}
}

static bool holds_other_text(const char *path, struct text *text)
{
	struct text old = { 0 };
	struct pp_error ignored;
	bool differs = access(path, F_OK) == 0 &&
		       (file_read(path, &old, &ignored) < 0 ||
			!same_string(text_string(&old), text_string(text)));

	text_free(&old);
	return differs;
}

static const char *choose_path(struct discoveries *discoveries, const struct discovery *discovery,
			       struct text *text)
{
	struct arena *arena = &discoveries->arena;
	char *name = format(arena, "%s-%s", question_name(discovery->question), discovery->symptom);
	const char *path;

	for (char *c = name; *c; c++)
		*c = isalnum((u8)*c) ? (char)tolower((u8)*c) : '-';
	path = format(arena, "%s/%s.case", discoveries->folder, name);
	for (unsigned int count = 2; holds_other_text(path, text); count++)
		path = format(arena, "%s/%s-%u.case", discoveries->folder, name, count);
	return path;
}

static void print_detail(const char *label, const char *detail)
{
	struct text line = { 0 };

	if (!detail)
		return;
	text_printable(&line, detail);
	printf("  %-9s %s\n", label, text_string(&line));
	text_free(&line);
}

static void announce(const char *path, u64 number, const struct test_result *result)
{
	printf("new: %s (scenario %" PRIu64 ")\n", path, number);
	print_detail("run", result->fault);
	print_detail("at", result->first.where);
	print_detail("expected", result->first.expected);
	print_detail("got", result->first.got);
	array_for_each(message, &result->messages.all)
		print_detail("stderr", *message);
	fflush(stdout);
}

int discoveries_add(struct discoveries *discoveries, struct sketch *sketch, u64 number,
		    const struct test_result *result, struct pp_error *error)
{
	struct pursuit pursuit = { .discoveries = discoveries,
				   .symptom = result->symptom,
				   .seconds = discoveries->judge->seconds,
				   .latest = result };
	struct discovery discovery = { .question = sketch->question };
	struct text text = { 0 };
	const char *path;
	int status;

	if (is_repeat(discoveries, sketch, result->symptom)) {
		discoveries->repeats++;
		return 0;
	}
	if (same_string(result->symptom, deviation_name(DEVIATION_HANG)))
		reduce_hang(&pursuit, sketch);
	else
		sketch_reduce(sketch, still_shows, &pursuit);
	discovery.symptom = must(arena_strdup(&discoveries->arena, result->symptom));
	discovery.ingredients = sketch->ingredients;
	append(&discoveries->all, discovery);
	text_printf(&text, "# Synthetic: scenario %" PRIu64 " of seed %" PRIu64 ", reduced: %s.\n",
		    number, discoveries->seed, discovery.symptom);
	compose_case(sketch, &text);
	path = choose_path(discoveries, &discovery, &text);
	status = file_write(path, &text, error);
	if (status == 0)
		announce(path, number, pursuit.latest);
	text_free(&text);
	test_result_free(&pursuit.own);
	return status;
}

void discoveries_free(struct discoveries *discoveries)
{
	array_free(&discoveries->all);
	arena_free(&discoveries->arena);
}
