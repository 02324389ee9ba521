// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/search.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/diff/kinds.h"
#include "harness/scenario/recording.h"
#include "util/paths.h"

enum { FIRST_STRETCH = 1000, LONGEST_STRETCH = 64000, STRETCH_GROWTH = 4 };

enum view { VIEW_SCRIPT, VIEW_REPORT, VIEW_HEADER };

static const char *const view_arguments[] = {
	[VIEW_SCRIPT] = "script --no-inline --ns",
	[VIEW_REPORT] = "report --stdio --no-children --no-inline -g none -n --sort comm,dso,sym",
	[VIEW_HEADER] = "report --header-only -I",
};

static void add_path(struct replay *replay, const char *option, const char *path)
{
	if (!path)
		return;
	append(&replay->arguments.all, option);
	append(&replay->arguments.all,
	       starts_with(path, IN_STAGE) ? path : absolute_path(&replay->arena, path));
}

void search_use_symbols(struct search *s, const struct symbol_sources *symbols)
{
	struct replay *replay = s->shrinker->replay;

	replay->arguments.all.count = 0;
	add_path(replay, "--buildid-dir", symbols->cache);
	array_for_each(word, &s->arguments.all)
		append(&replay->arguments.all, *word);
	append(&replay->arguments.all, "-f");
	add_path(replay, "-i", IN_STAGE STAGE_RECORDING);
	add_path(replay, "--symfs", symbols->symfs);
	add_path(replay, "--kallsyms", symbols->kallsyms);
	add_path(replay, "--vmlinux", symbols->vmlinux);
}

/* False if the user wants another. */
static bool choose_view(struct search *s, enum view view)
{
	const struct search_options *o = s->options;
	struct replay *replay = s->shrinker->replay;

	s->arguments.all.count = 0;
	words_add(&s->arguments, &replay->arena, view_arguments[view]);
	if (o->itrace && view != VIEW_HEADER)
		append(&s->arguments.all, format(&replay->arena, "--itrace=%s", o->itrace));
	replay->kind = (struct output_kind){ .adapter = adapter_for(&s->arguments),
					     .arguments = &s->arguments };
	search_use_symbols(s, &o->symbols);
	return !o->only || same_string(o->only, replay->kind.adapter->name);
}

static bool find_failure(struct search *s)
{
	struct replay *replay = s->shrinker->replay;
	const struct run_fault *bad = replay->runs[SIDE_BAD].fault,
			       *good = replay->runs[SIDE_GOOD].fault;
	const struct subject *first = replay->subjects[SIDE_BAD];

	if (!bad == !good || (s->options->kind && !strstr("runs that failed", s->options->kind)))
		return false;
	if (good) {
		replay->subjects[SIDE_BAD] = replay->subjects[SIDE_GOOD];
		replay->subjects[SIDE_GOOD] = first;
	}
	replay->finding.fault = bad ? bad : good;
	fprintf(s->shrinker->progress, "%s: %s %s\n", replay->kind.adapter->name,
		subject_describe(replay->subjects[SIDE_BAD], &replay->arena),
		replay->finding.fault->text);
	return true;
}

static void take(struct search *s, const struct difference *d)
{
	struct replay *replay = s->shrinker->replay;
	const char *kind = difference_item(d)->kind;
	bool is_a_sum = same_string(kind, KIND_ROW) || same_string(kind, KIND_TABLE);

	replay->finding = (struct finding){ .difference = d, .frames = { .files = &s->files } };
	replay->finding.is_loose = is_a_sum ||
				   !finding_make(&replay->finding, d, &replay->kind,
						 replay_outputs(replay), &replay->arena);
}

static bool find_difference(struct search *s)
{
	struct replay *replay = s->shrinker->replay;
	const char *wanted = s->options->kind;
	struct difference_kinds kinds;

	replay_run(replay);
	if (replay->runs[SIDE_BAD].fault || replay->runs[SIDE_GOOD].fault)
		return find_failure(s);
	comparison_free(&s->first);
	comparison_make(&s->first, &replay->kind, replay_outputs(replay), &s->files);
	sort_into_kinds(&kinds, &s->first.outcome, &replay->arena);
	array_for_each(kind, &kinds.all) {
		if (wanted && !strstr(kind->name, wanted))
			continue;
		fprintf(s->shrinker->progress, "%s: %s\n", replay->kind.adapter->name,
			make_printable(format(&replay->arena, "%s", kind->name)));
		take(s, kind->first);
		break;
	}
	array_free(&kinds.all);
	return replay->finding.difference;
}

static int search_stretches(struct search *s, struct pp_error *error)
{
	const char *staged = replay_path(s->shrinker->replay, STAGE_RECORDING);
	struct cut stretch = { .part = PART_SAMPLE, .is_inverse = true };
	struct inventory *left = &s->shrinker->left;

	for (u64 size = FIRST_STRETCH; !stop_signal;
	     size = MIN(size * STRETCH_GROWTH, LONGEST_STRETCH)) {
		stretch.first = stretch.end;
		stretch.end += size;
		inventory_free(left);
		if (cut_write(&stretch, s->options->input, staged, left, error) < 0)
			return -1;
		fprintf(s->shrinker->progress,
			"comparing %" PRIu64 " samples, from number %" PRIu64 "\n",
			left->counts[PART_SAMPLE], stretch.first + 1);
		if (find_difference(s))
			return 1;
		if (left->counts[PART_SAMPLE] < size)
			break;
	}
	return 0;
}

/* The stage gets a link to the input. A cut renames that link, and never writes through it. */
static int search_whole(struct search *s, enum view view, struct pp_error *error)
{
	struct replay *replay = s->shrinker->replay;
	const char *staged = replay_path(replay, STAGE_RECORDING), *input = s->options->input;

	if (!choose_view(s, view) || stop_signal)
		return 0;
	unlink(staged);
	if (symlink(absolute_path(&replay->arena, input), staged) < 0)
		return fail(error, "%s: %s", staged, strerror(errno));
	fprintf(s->shrinker->progress, "comparing the whole %s\n", replay->kind.adapter->name);
	if (!find_difference(s))
		return 0;
	if (!shrink_begin(s->shrinker))
		return fail(
			error,
			"%s: the difference goes when the recording is written again, so it lies "
			"in its compression, its layout or its damage; it cannot be reduced",
			input);
	return 1;
}

static void note_map(void *files, const struct header *header, const struct record *record)
{
	(void)header;
	mapped_files_add(files, record);
}

int search_run(struct search *s, struct pp_error *error)
{
	/* The samples come last, since by then each stretch of them has agreed. */
	static const enum view views[] = { VIEW_REPORT, VIEW_HEADER, VIEW_SCRIPT };
	const char *input = s->options->input;
	struct replay *replay = s->shrinker->replay;
	struct stat st;
	int result = 0;

	if (stat(input, &st) < 0)
		return fail(error, "%s: %s", input, strerror(errno));
	if (!S_ISREG(st.st_mode) && !S_ISDIR(st.st_mode))
		return fail(error, "%s: it is read several times; save it as a file", input);
	if (!recording_visit(input, note_map, &s->files))
		return fail(error, "%s cannot be read; perfproof doctor says why", input);
	/* The user's own home stays, for its build-id cache. */
	replay->home = getenv("HOME");
	replay->rules.may_be_silent = true;
	if (choose_view(s, VIEW_SCRIPT))
		result = search_stretches(s, error);
	for (size_t i = 0; !result && i < ARRAY_SIZE(views); i++)
		result = search_whole(s, views[i], error);
	if (!result && replay->runs[SIDE_BAD].fault && replay->runs[SIDE_GOOD].fault)
		return fail(error, "%s: neither subject can read it", input);
	if (!result)
		(void)fail(error, "%s: there is nothing to reduce: the two have no such difference",
			   input);
	return result;
}

struct difference_text search_describe(struct search *s)
{
	struct replay *replay = s->shrinker->replay;
	struct finding *finding = &replay->finding;
	const struct difference *now;

	if (finding->fault)
		return (struct difference_text){
			.where = "the run",
			.expected = "an ordinary end",
			.got = format(&replay->arena, "it %s", finding->fault->text),
		};
	replay_run(replay);
	comparison_make(&s->last, &replay->kind, replay_outputs(replay), &s->files);
	now = comparison_find(&s->last, finding->difference, true);
	if (now && finding->is_loose)
		finding_make(finding, now, &replay->kind, replay_outputs(replay), &replay->arena);
	return difference_describe(now ? now : finding->difference, &replay->arena);
}

void search_free(struct search *s)
{
	comparison_free(&s->first);
	comparison_free(&s->last);
	mapped_files_free(&s->files);
	array_free(&s->arguments.all);
}
