// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "sched timehist" and "sched latency". The forms below name the items and their facts. Every
 * duration is in nanoseconds, as a record's time is. The idle task has neither a name nor ids, and
 * a task's pid is there only if it is not its tid.
 */
#include "base/parse.h"
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define WHEN "{time:t} [{cpu:d}] "
#define TASK "{comm:s}<[{tid:d}</{pid:d}>]> "
#define TARGET "{target_comm:s}<[{target_tid:d}</{target_pid:d}>]> "
#define THREAD_SUMMARY TASK "{parent:d} {switches:d} {run:t} "

enum { COLUMNS_BEFORE_VISUAL = 3 }; /* from the bracket that follows the CPU's number */

/* These facts are printed in milliseconds. */
static const char durations[] =
	"wait delay run before_migration shortest mean longest sleep iowait "
	"preempted idle window mean_delay longest_delay";

/* The lines that one command prints. */
struct line_form {
	const char *kind, *form;
	const char *key; /* the fact that identifies the item, if they come in any order */
	bool is_shared; /* all such lines add to one item */
};

struct line_forms {
	ARRAY(struct line_form) all;
	struct arena arena;
};

static bool accepts_sched(const struct words *arguments)
{
	return words_contain(arguments, "sched") &&
	       (words_contain(arguments, "timehist") || words_contain(arguments, "latency"));
}

static void add_form(struct line_forms *forms, const char *kind, const char *form, const char *key)
{
	append(&forms->all, ((struct line_form){ .kind = kind, .form = form, .key = key }));
}

static void add_total(struct line_forms *forms, const char *form)
{
	append(&forms->all,
	       ((struct line_form){ .kind = "totals", .form = form, .is_shared = true }));
}

static const char *form_of_switch(const struct words *arguments, struct arena *arena)
{
	struct text form = { 0 };

	text_puts(&form, WHEN TASK);
	if (words_contain(arguments, "--show-prio"))
		text_puts(&form, "<{earlier_prio:d}-\\>>{prio:d} ");
	text_puts(&form, "{wait:t} {delay:t} {run:t} ");
	if (has_flag(arguments, "-P", "--pre-migrations"))
		text_puts(&form, "{before_migration:t} ");
	if (words_contain(arguments, "--state"))
		text_puts(&form, "{state:w} ");
	if (has_flag(arguments, "-n", "--next"))
		text_puts(&form, "next: {next_comm:s}[{next_tid:d}] ");
	if (!words_contain(arguments, "--no-call-graph"))
		text_puts(&form, "<{function:w} <\\<- {function:w} >*>");
	return keep_text(arena, &form);
}

static void add_event_forms(struct line_forms *forms, const struct words *arguments)
{
	if (has_flag(arguments, "-w", "--wakeups"))
		add_form(forms, "wakeup", WHEN TASK "awakened: " TARGET, NULL);
	if (has_flag(arguments, "-M", "--migrations"))
		add_form(forms, "migration",
			 WHEN TASK "migrated: " TARGET "cpu {from:d} =\\> {to:d}", NULL);
	add_form(forms, "switch", form_of_switch(arguments, &forms->arena), NULL);
	add_form(forms, "loss", "{time:t} lost {lost:d} events on cpu {cpu:d}", NULL);
}

static void add_summary_forms(struct line_forms *forms, const struct words *arguments)
{
	if (words_contain(arguments, "--state"))
		add_form(forms, "thread",
			 THREAD_SUMMARY "{sleep:t} {iowait:t} {preempted:t} {delay:t}", "tid");
	else
		add_form(forms, "thread",
			 THREAD_SUMMARY "{shortest:t} {mean:t} {longest:t} {_:w} {migrations:d}",
			 "tid");
	add_form(forms, "cpu", "CPU {cpu:d} idle for {idle:t} msec ( {percent:w}%)", "cpu");
	add_total(forms, "Total number of unique tasks: {tasks:d}");
	add_total(forms, "Total number of context switches: {switches:d}");
	add_total(forms, "Total run time (msec): {run:t}");
	add_total(forms, "Total scheduling time (msec): {window:t} (x {_:d})");
}

static void add_latency_forms(struct line_forms *forms)
{
	add_form(forms, "latency",
		 "{comm:s}:<{tid:d}><({threads:d})> | {run:t} ms | {switches:d} | "
		 "avg: {mean_delay:t} ms | max: {longest_delay:t} ms | "
		 "max start: {longest_from:t} s | max end: {longest_to:t} s",
		 NULL);
	add_total(forms, "TOTAL: | {run:t} ms | {switches:d} |");
}

static void make_forms(struct line_forms *forms, const struct words *arguments)
{
	bool is_only_summary = has_flag(arguments, "-s", "--summary");

	*forms = (struct line_forms){ 0 };
	if (words_contain(arguments, "latency")) {
		add_latency_forms(forms);
		return;
	}
	if (!is_only_summary)
		add_event_forms(forms, arguments);
	if (is_only_summary || has_flag(arguments, "-S", "--with-summary"))
		add_summary_forms(forms, arguments);
}

static void free_forms(struct line_forms *forms)
{
	array_free(&forms->all);
	arena_free(&forms->arena);
}

static void tidy_facts(struct facts *facts, struct fact_item *item)
{
	enum { MILLISECONDS_IN_A_SECOND = 1000 };
	const struct fact *comm = item_fact(item, "comm", 0);

	if (comm && !item_fact(item, "tid", 0) &&
	    word_index("<idle> swapper", " ", comm->text) >= 0)
		item_remove(item, "comm");
	for (struct fact *fact = item->facts; fact < item->facts + item->nr_facts; fact++) {
		if (same_string(fact->name, "percent"))
			*fact = fraction_fact(facts, fact->name, fact->text);
		if (word_index(durations, " ", fact->name) < 0)
			continue;
		fact->number /= MILLISECONDS_IN_A_SECOND;
		fact->resolution /= MILLISECONDS_IN_A_SECOND;
	}
}

static struct fact_item *read_form(struct facts *facts, const struct line_form *f, const char *line)
{
	struct fact_item read = { 0 }, *item;
	const struct fact *key;

	if (!form_read(f->form, line, facts, &read))
		return NULL;
	tidy_facts(facts, &read);
	item = f->is_shared ? facts_find_or_add(facts, f->kind) : facts_add(facts, f->kind);
	item->line = line;
	key = f->key ? item_fact(&read, f->key, 0) : NULL;
	if (key) {
		item->key = format(&facts->arena, "%" PRIu64, key->number);
		item_remove(&read, f->key);
	}
	for (size_t i = 0; i < read.nr_facts; i++)
		item_add(facts, item, read.facts[i]);
	return item;
}

/* With -V a letter stands in the column of the CPU. Wipes it out, and returns that CPU, or -1. */
static long take_mark(char *line)
{
	char *bracket = strchr(line, ']');
	char *mark = bracket ? bracket + 1 + strspn(bracket + 1, " ") : NULL;

	if (!mark || !*mark || mark[1] != ' ')
		return -1;
	*mark = ' ';
	return mark - bracket - COLUMNS_BEFORE_VISUAL;
}

/* Headings have no figures but the CPUs of -V, and a CPU that never idled is called idle too. */
static bool is_heading(const char *line)
{
	return !strpbrk(line, "0123456789") || strstr(line, "wait time") ||
	       strstr(line, "entire time window");
}

static void read_sched(struct facts *facts, const struct words *arguments, char *output)
{
	bool has_visual = has_flag(arguments, "-V", "--cpu-visual");
	struct line_forms forms;

	make_forms(&forms, arguments);
	for (char *line; (line = next_output_line(&output));) {
		struct fact_item *item = NULL;
		long marked;

		if (is_heading(line))
			continue;
		marked = has_visual ? take_mark(line) : -1;
		array_for_each(form, &forms.all)
			item = item ? item : read_form(facts, form, line);
		if (!item)
			facts_add_unreadable(facts, line);
		else if (marked >= 0)
			item_add(facts, item, decimal_fact("marked_cpu", (u64)marked));
	}
	free_forms(&forms);
}

static bool shows_in_sched(const struct words *arguments, const char *kind, const char *name)
{
	struct line_forms forms;
	bool shows = false;

	if (name && same_string(name, "marked_cpu"))
		return has_flag(arguments, "-V", "--cpu-visual");
	make_forms(&forms, arguments);
	array_for_each(f, &forms.all)
		shows |= same_string(f->kind, kind) && (!name || form_has(f->form, name));
	free_forms(&forms);
	return shows;
}

const struct adapter sched_adapter = {
	.name = "sched",
	.noun = "lines",
	.accepts = accepts_sched,
	.read = read_sched,
	.shows = shows_in_sched,
};
