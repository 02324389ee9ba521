// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/truth.h"

#include "util/fixture.h"
#include "util/statements.h"

enum { MOST_CPUS = 4096, LONGEST_RANGE = 1 << 24 };

/* The steps of a program are a microsecond apart, from 5 s on. */
#define FIRST_STEP_TIME (5 * NSEC_PER_SEC)
enum { STEP_TIME = 1000 };

struct stepped_thread {
	s32 tid;
	ARRAY(struct true_frame) callers; /* the outermost first */
};

struct truth_reader {
	struct scenario *scenario;
	struct arena *arena;
	struct words class_names; /* beside the scenario's file_classes */
	struct hash threads;
	struct stepped_thread *thread;
	const char *function;
	u64 steps;
	bool is_running; /* a slice of a trace has begun */
};

/* Each reader of a line gives false if it makes no sense. */

static bool read_callers(struct truth_reader *r, char *rest)
{
	r->scenario->callers_are_recorded = same_string(rest, "recorded");
	return r->scenario->callers_are_recorded || same_string(rest, "unwound");
}

static bool read_images(struct truth_reader *r, char *rest)
{
	struct words *patterns = must(arena_alloc(r->arena, sizeof(*patterns)));
	const char *name = next_word(&rest);

	if (!name)
		return false;
	words_add(patterns, r->arena, rest);
	append(&r->class_names.all, name);
	append(&r->scenario->file_classes, patterns);
	return true;
}

static const struct words *class_named(const struct truth_reader *r, const char *name)
{
	for (size_t i = 0; i < r->class_names.all.count; i++)
		if (same_string(r->class_names.all.at[i], name))
			return r->scenario->file_classes.at[i];
	return NULL;
}

/* "main", "main+0x20|0x48", "[libc]" or "?", and then perhaps "{1,3}". */
static bool parse_pattern(const struct truth_reader *r, char *word, struct frame_pattern *pattern)
{
	char *repeat = word, *offsets = strsep(&repeat, "{");

	pattern->least = pattern->most = 1;
	if (repeat && (!parse_u64(strsep(&repeat, ","), 10, &pattern->least) ||
		       !parse_u64(strsep(&repeat, "}"), 10, &pattern->most) ||
		       pattern->least > pattern->most))
		return false;
	if (same_string(word, "?"))
		return true;
	if (*word == '[') {
		pattern->files = class_named(r, word);
		return pattern->files;
	}
	pattern->function = strsep(&offsets, "+");
	while (offsets)
		if (pattern->nr_returns == MOST_RETURN_SITES ||
		    !parse_u64(strsep(&offsets, "|"), 16, &pattern->returns[pattern->nr_returns++]))
			return false;
	return true;
}

static bool read_chain(struct truth_reader *r, char *rest)
{
	struct true_chain *chain = must(array_extend(&r->scenario->chains));

	*chain = (struct true_chain){ .phase = next_word(&rest) };
	for (char *word; (word = next_word(&rest));) {
		struct frame_pattern *pattern = must(arena_alloc(r->arena, sizeof(*pattern)));

		pattern->text = must(arena_strdup(r->arena, word));
		if (!parse_pattern(r, word, pattern))
			return false;
		append(&chain->frames, (struct frame_rule){ .pattern = pattern });
	}
	return chain->frames.count;
}

static bool parse_cut(const char *rest, u64 *cut)
{
	return !*rest || (starts_with(rest, "cut=") && parse_u64(rest + strlen("cut="), 10, cut));
}

static bool read_sample(struct truth_reader *r, char *rest)
{
	struct true_sample sample = { .is_in_truth = true, .tabled = SIZE_MAX };
	const char *tid = next_word(&rest), *time = next_word(&rest);
	u64 number;

	sample.scope = next_word(&rest);
	if (!sample.scope || !fields_number(tid, &number) || !parse_time(time, &sample.time) ||
	    !parse_u64(next_word(&rest), 10, &sample.nr_kernel_frames) ||
	    sample.nr_kernel_frames > UINT16_MAX)
		return false;
	sample.tid = (s32)number;
	sample.leaf = next_word(&rest);
	if (!sample.leaf || !parse_cut(rest, &sample.cut))
		return false;
	append(&r->scenario->samples, sample);
	return true;
}

static bool read_thread(struct truth_reader *r, char *rest)
{
	u64 tid;

	if (!parse_u64(rest, 10, &tid))
		return false;
	r->thread = hash_get(&r->threads, tid);
	if (!r->thread) {
		r->thread = must(arena_alloc(r->arena, sizeof(*r->thread)));
		r->thread->tid = (s32)tid;
		(void)must(hash_add(&r->threads, tid, r->thread));
	}
	return true;
}

static bool read_function(struct truth_reader *r, char *rest)
{
	r->function = rest;
	return true;
}

static bool read_keep(struct truth_reader *r, char *rest)
{
	u64 count;

	if (!r->thread || !parse_u64(rest, 10, &count) || count > r->thread->callers.count)
		return false;
	r->thread->callers.count = (size_t)count;
	return true;
}

/* "ADDRESS OFFSET-IN-FILE". The offset also follows from the recording's maps. */
static bool parse_frame(const struct truth_reader *r, char **rest, struct true_frame *frame)
{
	u64 offset;

	return r->thread && parse_u64(next_word(rest), 16, &frame->address) &&
	       parse_u64(next_word(rest), 16, &offset);
}

static bool read_outer_frame(struct truth_reader *r, char *rest, enum true_frame_kind kind)
{
	struct true_frame frame = { .kind = kind };

	if (!parse_frame(r, &rest, &frame) || *rest)
		return false;
	append(&r->thread->callers, frame);
	return true;
}

static bool read_caller(struct truth_reader *r, char *rest)
{
	return read_outer_frame(r, rest, FRAME_CALLER);
}

static bool read_interrupted(struct truth_reader *r, char *rest)
{
	return read_outer_frame(r, rest, FRAME_INTERRUPTED);
}

static bool read_trampoline(struct truth_reader *r, char *rest)
{
	return read_outer_frame(r, rest, FRAME_TRAMPOLINE);
}

static bool read_step(struct truth_reader *r, char *rest)
{
	struct true_frame leaf = { .kind = FRAME_SAMPLED };
	struct true_sample step = { .is_in_truth = true, .scope = r->function, .tabled = SIZE_MAX };

	if (!parse_frame(r, &rest, &leaf) || !parse_cut(rest, &step.cut))
		return false;
	step.time = FIRST_STEP_TIME + r->steps++ * STEP_TIME;
	step.tid = r->thread->tid;
	step.nr_frames = r->thread->callers.count + 1;
	step.frames = must(arena_array(r->arena, step.nr_frames, sizeof(*step.frames)));
	step.frames[0] = leaf;
	for (size_t i = 1; i < step.nr_frames; i++)
		step.frames[i] = r->thread->callers.at[step.nr_frames - 1 - i];
	append(&r->scenario->samples, step);
	return true;
}

static bool read_order(struct truth_reader *r, char *rest)
{
	r->scenario->has_no_order_between_cpus = same_string(rest, "by-cpu");
	return r->scenario->has_no_order_between_cpus;
}

static bool read_run(struct truth_reader *r, char *rest)
{
	u64 cpu, tid;

	if (!parse_u64(next_word(&rest), 10, &cpu) || cpu >= MOST_CPUS ||
	    !parse_u64(rest, 10, &tid))
		return false;
	append(&r->scenario->executions.all,
	       (struct execution){ .kind = EXECUTION_RUN, .cpu = (s32)cpu, .tid = (s32)tid });
	r->is_running = true;
	return true;
}

static bool read_range(struct truth_reader *r, char *rest)
{
	struct execution range = { .kind = EXECUTION_RANGE };

	if (!r->is_running || !parse_u64(next_word(&rest), 16, &range.start) ||
	    !parse_u64(next_word(&rest), 10, &range.count) || !range.count ||
	    range.count >= LONGEST_RANGE)
		return false;
	range.branch = rest;
	append(&r->scenario->executions.all, range);
	return true;
}

static bool read_stop(struct truth_reader *r, char *rest)
{
	u64 cpu;

	if (!parse_u64(rest, 10, &cpu) || cpu >= MOST_CPUS)
		return false;
	append(&r->scenario->executions.all,
	       (struct execution){ .kind = EXECUTION_STOP, .cpu = (s32)cpu });
	return true;
}

static bool read_operation(struct truth_reader *r, char *rest)
{
	struct fields *fields = must(array_extend(&r->scenario->operations));

	*fields = (struct fields){ 0 };
	return !fields_split(fields, rest);
}

static const struct truth_line {
	const char *keyword;
	bool (*read)(struct truth_reader *reader, char *rest);
	const char *usage;
} truth_lines[] = {
	{ "callers", read_callers, "unwound or recorded" },
	{ "images", read_images, "[NAME] PATTERN..." },
	{ "chain", read_chain, "PHASE FRAME..." },
	{ "sample", read_sample, "TID TIME PHASE KERNEL-FRAMES LEAF [cut=N]" },
	{ "thread", read_thread, "TID" },
	{ "in", read_function, "FUNCTION" },
	{ "keep", read_keep, "the number of the thread's callers that remain" },
	{ "caller", read_caller, "ADDRESS OFFSET, after a \"thread\"" },
	{ "interrupted", read_interrupted, "ADDRESS OFFSET, after a \"thread\"" },
	{ "trampoline", read_trampoline, "ADDRESS OFFSET, after a \"thread\"" },
	{ "at", read_step, "ADDRESS OFFSET [cut=N], after a \"thread\"" },
	{ "order", read_order, "by-cpu" },
	{ "run", read_run, "CPU TID" },
	{ "range", read_range, "ADDRESS COUNT KIND, after a \"run\"" },
	{ "stop", read_stop, "CPU" },
	{ "record", read_operation, "NAME=VALUE..." },
};

static int read_line(struct truth_reader *r, const struct statement *s, struct pp_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(truth_lines); i++) {
		if (!says(s, truth_lines[i].keyword))
			continue;
		if (truth_lines[i].read(r, s->rest))
			return 0;
		return statement_fail(s, error, "after \"%s\", expected %s", s->keyword,
				      truth_lines[i].usage);
	}
	return statement_unknown(s, error);
}

int truth_read(struct scenario *scenario, const char *path, struct pp_error *error)
{
	struct truth_reader r = { .scenario = scenario,
				  .arena = &scenario->arena,
				  .function = "?" };
	struct statements statements = { 0 };
	int result = statements_read(&statements, path, FIXTURE_VERSION, r.arena, error);

	scenario->truth_digest = statements.digest;
	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = read_line(&r, &statements.all.at[i], error);
	hash_for_each(slot, &r.threads)
		array_free(&((struct stepped_thread *)slot->value)->callers);
	hash_free(&r.threads);
	array_free(&r.class_names.all);
	array_free(&statements.all);
	return result;
}

int truth_digest_lines(const char *path, u64 *digest, struct pp_error *error)
{
	struct lines lines;
	int result = lines_open(&lines, path, error);

	for (const char *line; !result && (line = lines_next_statement(&lines));)
		*digest = hash_bytes(*digest, line, strlen(line));
	lines_close(&lines);
	return result;
}
