// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/own.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/reduce/binaries.h"
#include "harness/reduce/gather.h"
#include "harness/reduce/stage.h"
#include "harness/reproduce/folder.h"
#include "util/fixture.h"
#include "util/orphans.h"
#include "util/paths.h"

/* Where "check --share DIR" looks for the case and its fixture. */
#define CASE_FILE "tests/reduced/difference.case"
#define GOLDEN_FILE "tests/reduced/golden/difference.reduced.txt"
#define MACHINE "fixtures/reduced/"
#define FIXTURE MACHINE "recording/"

struct reducer {
	const struct reduce_options *options;
	const char *scratch;
	struct subject subjects[NR_SIDES];
	struct replay replay;
	struct shrinker shrinker;
	struct search search;
	struct folder folder;
	bool is_self_contained;
	struct arena arena;
	struct pp_error *error;
};

static int add_link(struct reducer *r, const char *name, const char *target)
{
	const char *path = format(&r->arena, "%s/%s", r->folder.path, name);

	if (symlink(target, path) < 0)
		return fail(r->error, "%s: %s", path, strerror(errno));
	return 0;
}

static int add_fixture(struct reducer *r)
{
	bool has_kallsyms = access(replay_path(&r->replay, STAGE_KALLSYMS), F_OK) == 0;
	const char *symfs = format(&r->arena, "%s/" STAGE_SYMFS "/", r->folder.path);
	struct text manifest = { 0 };

	text_printf(&manifest, "version  %d\nmade     reduced\n", FIXTURE_VERSION);
	if (folder_add(&r->folder, FIXTURE "manifest", &manifest, r->error) < 0 ||
	    make_folders_above(symfs, r->error) < 0 ||
	    add_link(r, FIXTURE STAGE_RECORDING, "../../../" STAGE_RECORDING) < 0 ||
	    add_link(r, MACHINE STAGE_SYMFS, "../../" STAGE_SYMFS) < 0)
		return -1;
	return has_kallsyms ? add_link(r, MACHINE STAGE_KALLSYMS, "../../" STAGE_KALLSYMS) : 0;
}

static int add_case(struct reducer *r)
{
	const struct output_kind *kind = &r->replay.kind;
	struct text text = { 0 };

	text_puts(&text,
		  "# Two subjects disagreed on this recording. The golden file is what the second\n"
		  "# printed: confirm it, and say here what the case guards.\n"
		  "version   2\nfixtures  reduced/recording\nrun      ");
	array_for_each(word, &kind->arguments->all)
		text_printf(&text, " %s", *word);
	text_printf(&text, "\nexpect    golden %s\n", kind->adapter->name);
	if (folder_add(&r->folder, CASE_FILE, &text, r->error) < 0)
		return -1;
	text_puts(&text, text_string(&r->replay.runs[SIDE_GOOD].process.out));
	return folder_add(&r->folder, GOLDEN_FILE, &text, r->error) < 0 ? -1 : add_fixture(r);
}

static void print_list(struct text *out, const char *label, const struct words *words)
{
	array_for_each(word, &words->all) {
		text_printf(out, "  %-7s ", label);
		text_printable(out, *word);
		text_putc(out, '\n');
	}
}

static int add_contents(struct reducer *r)
{
	const struct inventory *left = &r->shrinker.left;
	struct words files = { 0 };
	struct text out = { 0 };

	stage_list(&r->replay, STAGE_SYMFS, &files);
	stage_list(&r->replay, STAGE_KALLSYMS, &files);
	stage_list(&r->replay, GATHERED_VMLINUX, &files);
	text_printf(&out,
		    "What remains, in %" PRIu64 " records, besides addresses and registers:\n",
		    left->records);
	print_list(&out, "name", &left->names);
	print_list(&out, "path", &left->paths);
	print_list(&out, "text", &left->notes);
	text_printf(&out, "  memory  %" PRIu64 " bytes of stacks and raw data\n", left->memory);
	print_list(&out, "string", &left->strings);
	if (left->trace)
		text_printf(&out, "  trace   %" PRIu64 " bytes\n", left->trace);
	print_list(&out, "copy", &files);
	array_free(&files.all);
	fputs(text_string(&out), stdout);
	return folder_add(&r->folder, "contents.txt", &out, r->error);
}

static int write_folder(struct reducer *r)
{
	struct replay *replay = &r->replay;
	const struct subject *good = replay->subjects[SIDE_GOOD];
	struct report report = {
		.title = format(&r->arena, "perf %s: %s", replay->kind.arguments->all.at[0],
				replay->finding.fault ? replay->finding.fault->text :
							"two programs disagree on this recording"),
		.difference = search_describe(&r->search),
		.reason = format(&r->arena,
				 "The expected answer is that of \"%s\".\n"
				 "Nobody has confirmed yet that it is the right one.\n",
				 good->version ? good->version : "another perf"),
		.more = r->is_self_contained ?
				"" :
				"\nThe difference needs files of the machine where it was found.\n",
	};

	if (folder_write(&r->folder, replay, &report, r->error) < 0 || add_case(r) < 0 ||
	    add_contents(r) < 0)
		return -1;
	printf("wrote %s (%" PRIu64 " bytes); read the list above before you send it\n",
	       r->folder.path, r->folder.size);
	return 1;
}

static int shrink_and_write(struct reducer *r)
{
	struct shrinker *shrinker = &r->shrinker;

	shrinker->deadline = time(NULL) + (time_t)r->options->budget;
	shrink_samples(shrinker);
	shrink_context(shrinker);
	if (shrinker->ran_out_of_time)
		fprintf(stderr, "The time is up; a greater --seconds would make it smaller.\n");
	if (r->options->scrubs)
		shrink_scrub(shrinker);
	r->is_self_contained = gather_binaries(&r->search, &shrinker->left);
	if (r->is_self_contained)
		prune_binaries(&r->replay, false);
	else
		fprintf(stderr, "Copies of the binaries do not show it, so the folder has none.\n");
	return stop_signal ? -1 : write_folder(r);
}

static int prepare(struct reducer *r)
{
	const struct reduce_options *o = r->options;

	if (folder_claim(&r->folder, r->error) < 0)
		return -1;
	r->scratch = make_scratch_folder(&r->arena, r->error);
	if (!r->scratch)
		return -1;
	r->replay.stage = format(&r->arena, "%s/stage", r->scratch);
	for (enum side side = SIDE_BAD; side < NR_SIDES; side++) {
		if (subject_open(&r->subjects[side], o->subjects[side], r->scratch,
				 (unsigned int)o->seconds, r->error) < 0)
			return -1;
		r->replay.subjects[side] = &r->subjects[side];
	}
	return stage_make(&r->replay, r->error);
}

int reduce_run(const struct reduce_options *options, struct pp_error *error)
{
	struct reducer r = {
		.options = options,
		.shrinker = { .replay = &r.replay, .progress = stderr },
		.search = { .options = &options->search, .shrinker = &r.shrinker },
		.folder = { .path = options->output },
		.error = error,
	};
	int result;

	catch_stop_signals();
	orphans_adopt();
	result = prepare(&r) < 0 ? -1 : search_run(&r.search, error);
	if (result > 0)
		result = shrink_and_write(&r);
	if (stop_signal)
		result = fail(error, "interrupted");
	if (result <= 0)
		folder_abandon(&r.folder);
	if (r.scratch)
		remove_tree(r.scratch);
	search_free(&r.search);
	inventory_free(&r.shrinker.left);
	replay_free(&r.replay);
	subject_free(&r.subjects[SIDE_BAD]);
	subject_free(&r.subjects[SIDE_GOOD]);
	arena_free(&r.arena);
	return result;
}
