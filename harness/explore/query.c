// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/query.h"

#include "harness/adapter/adapter.h"

static void add_time(struct text *command, u64 time)
{
	text_printf(command, "%" PRIu64 ".%09" PRIu64, (u64)(time / NSEC_PER_SEC),
		    (u64)(time % NSEC_PER_SEC));
}

void query_add_window(const struct query *query, struct text *command)
{
	text_putc(command, ' ');
	add_time(command, query->setup->sketch->window_start);
	text_putc(command, ',');
	add_time(command, query->setup->sketch->window_end);
}

/* In a report, what the other filters leave out still counts in the percentages. */
static enum query_filter choose_filter(const struct setup *setup)
{
	static const enum query_filter of_script[] = { BY_TID, BY_PID, BY_COMM, BY_CPU, BY_TIME };
	static const enum query_filter of_report[] = { BY_CPU, BY_TIME };
	const struct sketch *sketch = setup->sketch;
	enum query_filter filter = chance_of(sketch->seed, "filter", of_script);

	if (sketch->question == ASK_REPORT)
		filter = chance_of(sketch->seed, "filter", of_report);
	if (!sketch_has(sketch, WITH_FILTER) ||
	    (filter == BY_CPU && !(setup->common_type & SAMPLE_CPU)) ||
	    (filter == BY_TIME && !(setup->common_type & SAMPLE_TIME)))
		return BY_NOTHING;
	return filter;
}

static void add_filter(struct query *query, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;

	query->filter = choose_filter(query->setup);
	query->wanted = FIRST_TID + (int)chance_below(sketch->seed, "wanted", 2);
	switch (query->filter) {
	case BY_NOTHING:
		break;
	case BY_TID:
		text_printf(command, " --tid %d", query->wanted);
		break;
	case BY_PID:
		text_printf(command, " --pid %d", query->wanted);
		break;
	case BY_COMM:
		text_puts(command, " --comms " WANTED_COMM);
		break;
	case BY_CPU:
		query->wanted = (int)chance_of(sketch->seed, "wanted", query->setup->cpus);
		text_printf(command, " --cpu %d", query->wanted);
		break;
	case BY_TIME:
		text_puts(command, " --time");
		query_add_window(query, command);
		break;
	}
}

bool query_passes(const struct query *query, const struct sighted *sample)
{
	const struct sketch *sketch = query->setup->sketch;

	switch (query->filter) {
	case BY_TID:
		return sample->task->tid == query->wanted;
	case BY_PID:
		return sample->task->pid == query->wanted;
	case BY_COMM:
		return sample->task->comm && same_string(sample->task->comm, WANTED_COMM);
	case BY_CPU:
		return (int)sample->cpu == query->wanted;
	case BY_TIME:
		return sample->time >= sketch->window_start && sample->time <= sketch->window_end;
	default:
		return true;
	}
}

static void add_script_fields(const struct setup *setup, struct text *command)
{
	enum { LEFT_OUT_ONE_IN = 5 };
	static const struct {
		const char *name;
		u64 needs; /* one of these */
	} fields[] = {
		{ .name = "comm", .needs = SAMPLE_TID },
		{ .name = "pid", .needs = SAMPLE_TID },
		{ .name = "cpu", .needs = SAMPLE_CPU },
		{ .name = "time", .needs = SAMPLE_TIME },
		{ .name = "period", .needs = SAMPLE_PERIOD },
		{ .name = "addr", .needs = SAMPLE_ADDR },
		{ .name = "weight", .needs = SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT },
		{ .name = "phys_addr", .needs = SAMPLE_PHYS_ADDR },
		{ .name = "data_page_size", .needs = SAMPLE_DATA_PAGE_SIZE },
		{ .name = "code_page_size", .needs = SAMPLE_CODE_PAGE_SIZE },
	};
	const u64 seed = setup->sketch->seed;
	/* On purpose, perf adds "sym" to the fields of a pipe that has stacks or branches. */
	const bool is_pipe = sketch_has(setup->sketch, WITH_PIPE);
	const bool has_names = setup->program || sketch_has(setup->sketch, WITH_LIBRARY) ||
			       sketch_has(setup->sketch, WITH_KERNEL_NAMES);

	/* Without the event between them, a name and the numbers can be read in several ways. */
	text_puts(command, " -F tid,event,ip");
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		if (setup->common_type & fields[i].needs &&
		    !chance_one_in(seed, fields[i].name, LEFT_OUT_ONE_IN))
			text_printf(command, ",%s", fields[i].name);
	/* The adapter cannot tell where the first of these pairs ends and the second begins. */
	if (setup->common_type & SAMPLE_REGS_INTR)
		text_puts(command, ",iregs");
	else if (setup->common_type & SAMPLE_REGS_USER)
		text_puts(command, ",uregs");
	if (setup->common_type & SAMPLE_BRANCH_STACK && !is_pipe)
		text_puts(command, ",brstack");
	else
		text_puts(command, has_names || is_pipe ? ",sym,symoff,dso" : ",dso");
}

void query_condition(struct query *query, const char *keyword, const char *form, ...)
{
	va_list arguments;
	const char *rest;

	va_start(arguments, form);
	rest = must(arena_vprintf(query->arena, form, arguments));
	va_end(arguments);
	text_printf(&query->conditions, "%-9s %s\n", keyword, rest);
}

void query_put_in_place(struct query *query)
{
	if (!query->is_in_place)
		query_condition(query, "binaries", "in-place");
	query->is_in_place = true;
}

void query_inject_first(struct query *query, const char *options)
{
	/* In the file that it makes of a pipe, perf damages the table of build ids. */
	const char *pipes = *options ? " -i - -o -" : " -i -";
	const struct sketch *sketch = query->setup->sketch;
	const int first_length = (int)strcspn(options, "= ");

	if (*options)
		query_condition(query, "requires", "option inject %.*s", first_length, options);
	query_condition(query, "through", "inject%s%s%s", *options ? " " : "", options,
			sketch_has(sketch, WITH_PIPE) ? pipes : "");
	query->is_rewritten = true;
}

static void maybe_inject_first(struct query *query)
{
	static const char *const options[] = { "", "-b", "--buildid-all" };
	const struct sketch *sketch = query->setup->sketch;

	/* No perf can read its own copy of a header in the other byte order, or copy a deferred
	 * chain. */
	if (sketch_has(sketch, WITH_INJECT) && !sketch_has(sketch, WITH_BIG_ENDIAN) &&
	    !query->setup->is_directory && !query->setup->defers_chains)
		query_inject_first(query, chance_of(sketch->seed, "inject", options));
}

void ask_script(struct query *query, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;

	text_puts(command, "script --ns");
	add_script_fields(query->setup, command);
	maybe_inject_first(query);
	if (sketch_has(sketch, WITH_TIME))
		query->oracle = "truth values by-time";
	if (query->setup->defers_chains)
		query_condition(query, "requires", "option script --merge-callchains");
	if (sketch_has(sketch, WITH_CALLCHAIN)) {
		query->shows_stacks = chance_one_in(sketch->seed, "stacks", 2);
		if (!query->shows_stacks)
			text_puts(command, " -G");
	}
	add_filter(query, command);
	if (sketch_has(sketch, WITH_RECORDS_SHOWN) && query->filter == BY_NOTHING)
		text_puts(command, " --show-task-events --show-mmap-events --show-switch-events");
}

void ask_report(struct query *query, struct text *command)
{
	static const char *const modelled[] = { "comm", "dso", "comm,dso" };
	static const char *const others[] = { "pid", "dso,sym", "comm,dso,sym", "cpu", "period" };
	const struct sketch *sketch = query->setup->sketch;
	const char *keys = chance_of(sketch->seed, "keys", modelled);
	const char *totals = "-n --show-total-period --no-children";

	if (sketch_is_twin(sketch))
		keys = chance_of(sketch->seed, "keys", others);
	query->adds_up_callers = query->setup->common_type & SAMPLE_CALLCHAIN &&
				 chance_one_in(sketch->seed, "children", 2);
	if (query->adds_up_callers)
		totals = "--children";
	query->sorts_by_comm = strstr(keys, "comm");
	query->sorts_by_file = strstr(keys, "dso");
	text_printf(command, "report --stdio %s -g none --sort %s", totals, keys);
	if (sketch_has(sketch, WITH_BRANCHES))
		text_puts(command, " --no-branch-stack");
	maybe_inject_first(query);
	add_filter(query, command);
}

void ask_dump(struct query *query, struct text *command)
{
	(void)query;
	text_puts(command, "report --stdio -D");
}

void ask_header(struct query *query, struct text *command)
{
	(void)query;
	text_puts(command, "report --header-only -I");
}

void ask_inject(struct query *query, struct text *command)
{
	const struct sketch *sketch = query->setup->sketch;

	text_puts(command, "inject");
	/* It then takes each record apart. It also tries to unwind, and drops the ends of rounds.
	 */
	if (sketch_has(sketch, WITH_INJECT) && !sketch_has(sketch, STEP_ROUND)) {
		query_condition(query, "requires", "option inject --build-ids");
		text_puts(command, " -b");
	}
	query->oracle = "truth copy";
}

void ask_evlist(struct query *query, struct text *command)
{
	query_condition(query, "requires", "option evlist --verbose");
	text_puts(command, "evlist -v");
}

void ask_json(struct query *query, struct text *command)
{
	query_condition(query, "requires", "option data convert --to-json");
	text_puts(command, "data convert --to-json /dev/stdout");
	if (sketch_has(query->setup->sketch, WITH_TIME))
		query->oracle = "truth values by-time";
}

void query_choose(struct query *query, const struct setup *setup, query_asker *ask,
		  struct arena *arena)
{
	struct text command = { 0 };

	*query = (struct query){
		.setup = setup, .arena = arena, .fixtures = setup->form, .oracle = "truth values"
	};
	ask(query, &command);
	query->command = keep_text(arena, &command);
	words_add(&query->arguments, arena, query->command);
}

void query_free(struct query *query)
{
	array_free(&query->arguments.all);
	array_free(&query->rows);
	array_free(&query->hit_paths.all);
	text_free(&query->conditions);
}

bool query_shows(const struct query *query, const char *kind, const char *name)
{
	const struct sketch *sketch = query->setup->sketch;
	const struct adapter *adapter = adapter_for(&query->arguments);

	return adapter && !sketch_is_twin(sketch) && adapter->shows(&query->arguments, kind, name);
}

static const char *columns_of(const struct query *query, const struct task *task, const char *path)
{
	struct text columns = { 0 };

	if (query->sorts_by_comm && task->comm)
		text_printf(&columns, " %s", task->comm);
	else if (query->sorts_by_comm)
		text_printf(&columns, " :%d", task->tid);
	if (query->sorts_by_file)
		text_printf(&columns, " %s", path ? last_component(path) : UNKNOWN_FILE);
	return keep_text(query->arena, &columns);
}

static struct query_row *row_of(struct query *query, const char *event, const char *columns)
{
	array_for_each(row, &query->rows)
		if (same_string(row->event, event) && same_string(row->columns, columns))
			return row;
	append(&query->rows, (struct query_row){ .event = event, .columns = columns });
	return &query->rows.at[query->rows.count - 1];
}

/* A sample counts once in a row, however many of its frames are there. */
static void include_sample(const struct query *query, struct query_row *row, u64 period)
{
	if (row->last_sample != query->nr_samples)
		row->inclusive_period += period;
	row->last_sample = query->nr_samples;
}

static void note_hit(struct query *query, const char *path)
{
	if (path && !words_contain(&query->hit_paths, path))
		append(&query->hit_paths.all, path);
}

void query_count(struct query *query, const struct sighted *sample, const char *event, u64 period)
{
	struct query_row *row = row_of(query, event, columns_of(query, sample->task, sample->path));

	query->nr_samples++;
	note_hit(query, sample->path);
	for (unsigned int i = 0; i < sample->nr_callers; i++)
		note_hit(query, sample->callers[i]);
	row->samples++;
	row->period += period;
	include_sample(query, row, period);
	for (unsigned int i = 0; query->adds_up_callers && i < sample->nr_callers; i++) {
		row = row_of(query, event, columns_of(query, sample->task, sample->callers[i]));
		include_sample(query, row, period);
	}
}

/* A share of all of an event, rounded as printf() rounds it. */
static void print_share(const struct query *query, const char *event, u64 period, struct text *out)
{
	u64 total = 0;
	const char *percentage;

	array_for_each(row, &query->rows)
		if (same_string(row->event, event))
			total += row->period;
	percentage = format(query->arena, "%.2f", 100.0 * (double)period / (double)total);
	text_printf(out, " hundredths=%.0f", strtod(percentage, NULL) * 100);
}

void query_print_rows(const struct query *query, struct text *out)
{
	if (query->setup->sketch->question != ASK_REPORT)
		return;
	array_for_each(row, &query->rows) {
		text_printf(out, "fact      row key=\"%s:%s\"", row->event, row->columns);
		if (query->adds_up_callers)
			print_share(query, row->event, row->inclusive_period, out);
		print_share(query, row->event, row->period, out);
		if (!query->adds_up_callers)
			text_printf(out, " count=%" PRIu64 " count=%" PRIu64, row->samples,
				    row->period);
		text_putc(out, '\n');
	}
}

void query_print(const struct query *query, struct text *out)
{
	const struct sketch *sketch = query->setup->sketch;

	text_printf(out, "fixtures  %s\n", query->fixtures);
	text_add(out, query->conditions.data, query->conditions.size);
	text_printf(out, "run       %s\n", query->command);
	if (sketch_is_twin(sketch)) {
		text_printf(out, "second    run %s\n", query->command);
		text_puts(out, "second    rewrite endian=little word_size=8 container=file"
			       " compression=none\n");
		text_printf(out, "expect    parity second %s\n", query->arguments.all.at[0]);
		return;
	}
	if (sketch_has(sketch, WITH_PIPE) && !query->is_rewritten)
		text_puts(out, "stdin     recording\n");
	text_printf(out, "expect    %s\n", query->oracle);
}
