// SPDX-License-Identifier: LGPL-2.1-or-later
/* perfproof patch: a catalogued defect's fix, as a patch against a kernel tree. docs/fixing.md */
#include "harness/fix/patch.h"

#include <unistd.h>

#include "cmd/commands.h"
#include "harness/fix/edit.h"
#include "harness/fix/series.h"
#include "util/paths.h"

struct patching {
	const char *share;
	bool apply, message, list;
	struct tree tree;
	struct series series;
	struct text out; /* printed only once every fix has applied */
	struct arena arena;
	struct pp_error error;
};

static const char *find_catalogue(struct patching *patching)
{
	const char *share = patching->share ? patching->share : find_own_share(&patching->arena);

	if (share)
		return format(&patching->arena, "%s/defects", share);
	(void)fail(&patching->error, "cannot find the catalogue; run make, or give --share DIR");
	return NULL;
}

static int list_fixes(struct patching *patching)
{
	enum { NAME_WIDTH = 24 };
	const char *catalogue = patching->series.catalogue;
	struct words paths = { 0 };
	int result = 0;

	words_add_paths(&paths, &patching->arena, catalogue, "*/fix");
	for (size_t i = 0; i < paths.all.count && result == 0; i++) {
		const char *path = paths.all.at[i], *name = path + strlen(catalogue) + 1;
		struct fix fix;

		result = fix_read(&fix, path, &patching->error);
		if (result == 0)
			text_printf(&patching->out, "%-*.*s %s\n", NAME_WIDTH,
				    (int)strcspn(name, "/"), name, fix.subject);
		fix_free(&fix);
	}
	array_free(&paths.all);
	return result;
}

static int show_message(struct patching *patching, const char *name)
{
	struct fix fix;
	int result = fix_find(&fix, patching->series.catalogue, name, &patching->error);

	if (result == 0)
		print_commit_message(&patching->out, &fix);
	fix_free(&fix);
	return result;
}

static int gather_series(struct patching *patching, int count, char **names)
{
	const char *root = patching->tree.root;

	if (access(format(&patching->arena, "%s/tools/perf", root), F_OK) < 0)
		return fail(&patching->error, "%s has no tools/perf; give a kernel tree with -C",
			    root);
	for (int i = 0; i < count; i++)
		if (series_add(&patching->series, names[i], &patching->error) < 0)
			return -1;
	return 0;
}

static enum status patch_tree(struct patching *patching)
{
	struct tree *tree = &patching->tree;
	size_t total = patching->series.fixes.count;

	for (size_t i = 0; i < total; i++) {
		const struct fix *fix = &patching->series.fixes.at[i];

		if (fix_apply(fix, tree, &patching->error) < 0) {
			warn("%s", patching->error.message);
			return STATUS_FAILED;
		}
		if (!patching->apply)
			print_patch(&patching->out, fix, tree, i + 1, total);
		tree_settle(tree);
	}
	if (patching->apply && tree_save(tree, &patching->error) < 0)
		return report_error(&patching->error);
	return STATUS_DONE;
}

static int leave_out(void *target, const char *name, struct pp_error *error)
{
	struct series *series = target;

	(void)error;
	append(&series->left_out.all, name);
	return 0;
}

static int check_usage(struct patching *patching, int names)
{
	struct pp_error *error = &patching->error;

	if (patching->apply + patching->message + patching->list > 1)
		return fail(error, "give only one of --apply, --message and --list");
	if (patching->list && names)
		return fail(error, "--list takes no name");
	if (!patching->list && !names)
		return fail(error, "name a defect; perfproof patch --list shows those with a fix");
	if (patching->message && names > 1)
		return fail(error, "--message takes one name");
	return 0;
}

static enum status run(struct patching *patching, int count, char **names)
{
	int result;

	if (check_usage(patching, count) < 0)
		return report_error(&patching->error);
	patching->series.catalogue = find_catalogue(patching);
	if (!patching->series.catalogue)
		return report_error(&patching->error);
	if (patching->list)
		result = list_fixes(patching);
	else if (patching->message)
		result = show_message(patching, names[0]);
	else
		result = gather_series(patching, count, names);
	if (result < 0)
		return report_error(&patching->error);
	return patch_tree(patching);
}

enum status command_patch(int argc, char **argv, const struct global_options *global)
{
	struct patching patching = { .tree.root = ".", .series.tree = &patching.tree };
	const struct option options[] = {
		{ .letter = 'C',
		  .name = "tree",
		  .argument = "DIR",
		  .help = "the kernel tree (default: the current folder)",
		  .string = &patching.tree.root },
		{ .name = "apply",
		  .help = "change the tree's files, and print nothing",
		  .flag = &patching.apply },
		{ .name = "without",
		  .argument = "DEFECT",
		  .help = "leave out this fix, which another needs",
		  .parse = leave_out,
		  .target = &patching.series },
		{ .name = "message",
		  .help = "print only the commit message",
		  .flag = &patching.message },
		{ .name = "list", .help = "list the fixes", .flag = &patching.list },
		{ .name = "share",
		  .argument = "DIR",
		  .help = "where defects/ is",
		  .string = &patching.share },
		{ 0 },
	};
	const struct command_line line = {
		.name = "patch",
		.synopsis = "[OPTION...] DEFECT|PATH...",
		.example = "-C linux stale-dwfl",
		.lists = { options },
		.takes_operands = true,
	};
	int count = options_parse(&line, argc, argv, &patching.error);
	enum status status;

	(void)global;
	if (count < 0)
		return count == OPTIONS_HELPED ? STATUS_DONE : report_error(&patching.error);
	status = run(&patching, count, argv);
	if (status == STATUS_DONE && text_flush(&patching.out, stdout, &patching.error) < 0)
		status = report_error(&patching.error);

	series_free(&patching.series);
	tree_free(&patching.tree);
	text_free(&patching.out);
	arena_free(&patching.arena);
	return status;
}
