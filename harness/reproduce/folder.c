// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/folder.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "harness/reduce/copying.h"
#include "harness/reduce/stage.h"
#include "harness/reproduce/script.h"
#include "util/paths.h"

enum { SHORTEST_GAP = 8 * PIECE_BLOCK, LONGEST_QUOTE = 600, SECONDS_TO_SPARE = 30 };

static bool is_empty_folder(const char *path)
{
	DIR *folder = opendir(path);
	size_t entries = 0;

	if (!folder)
		return false;
	for (const struct dirent *entry; (entry = readdir(folder));)
		entries += !same_string(entry->d_name, ".") && !same_string(entry->d_name, "..");
	closedir(folder);
	return !entries;
}

int folder_claim(struct folder *f, struct pp_error *error)
{
	f->is_new = mkdir(f->path, ACCESSPERMS) == 0;
	if (!f->is_new && errno != EEXIST)
		return fail(error, "%s: %s", f->path, strerror(errno));
	if (!f->is_new && !is_empty_folder(f->path))
		return fail(error, "%s is in the way; give -o a folder that is new or empty",
			    f->path);
	f->is_claimed = true;
	return 0;
}

void folder_abandon(struct folder *f)
{
	struct arena arena = { 0 };
	struct words paths = { 0 };

	if (!f->is_claimed)
		return;
	words_add_paths(&paths, &arena, f->path, "*");
	array_for_each(path, &paths.all)
		remove_tree(*path);
	if (f->is_new)
		rmdir(f->path);
	array_free(&paths.all);
	arena_free(&arena);
}

int folder_add(struct folder *f, const char *name, struct text *content, struct pp_error *error)
{
	struct arena arena = { 0 };
	const char *path = format(&arena, "%s/%s", f->path, name);
	int result = make_folders_above(path, error);

	f->size += content->size;
	if (!result)
		result = file_write(path, content, error);
	text_free(content);
	arena_free(&arena);
	return result;
}

/* How many bytes from @at on are whole blocks of zeros. The last block never counts. */
static size_t measure_gap(const struct text *content, size_t at)
{
	static const char zeros[PIECE_BLOCK];
	size_t end = at;

	while (end + PIECE_BLOCK < content->size &&
	       memcmp(content->data + end, zeros, PIECE_BLOCK) == 0)
		end += PIECE_BLOCK;
	return end - at;
}

static size_t end_of_piece(const struct text *content, size_t at)
{
	while (at < content->size && measure_gap(content, at) < SHORTEST_GAP)
		at += PIECE_BLOCK;
	return MIN(at, content->size);
}

static int add_pieces(struct folder *f, struct replay *replay, const char *name,
		      const struct text *content, struct pp_error *error)
{
	for (size_t at = 0; at < content->size;) {
		size_t end = end_of_piece(content, at);
		struct text piece = { 0 };

		text_add(&piece, content->data + at, end - at);
		if (folder_add(f,
			       format(&replay->arena, PIECES_FOLDER "/%s@%zu", name,
				      at / PIECE_BLOCK),
			       &piece, error) < 0)
			return -1;
		at = end + measure_gap(content, end);
	}
	return 0;
}

static int add_staged(struct folder *f, struct replay *replay, const char *name,
		      struct pp_error *error)
{
	const char *from = replay_path(replay, name),
		   *to = format(&replay->arena, "%s/%s", f->path, name);
	bool may_split = f->may_have_pieces && !starts_with(name, STAGE_RECORDING);
	struct text content = { 0 };
	struct stat st;
	int result;

	if (lstat(from, &st) == 0 && S_ISLNK(st.st_mode))
		return make_folders_above(to, error) < 0 ? -1 : copy_link(from, to, error);
	result = file_read(from, &content, error);
	if (!result && may_split && end_of_piece(&content, 0) < content.size)
		result = add_pieces(f, replay, name, &content, error);
	else if (!result)
		result = folder_add(f, name, &content, error);
	text_free(&content);
	return result;
}

static int add_stage(struct folder *f, struct replay *replay, struct pp_error *error)
{
	struct words names = { 0 };
	int result = 0;

	stage_list(replay, ".", &names);
	/* Pieces are a nuisance to whoever runs perf by hand, so a small folder has none. */
	f->may_have_pieces &= stage_size(replay) > SMALL_STAGE;
	for (size_t i = 0; !result && i < names.all.count; i++)
		result = add_staged(f, replay, names.all.at[i] + strlen("./"), error);
	array_free(&names.all);
	return result;
}

static bool has_pieces(const struct folder *f, struct replay *replay)
{
	return access(format(&replay->arena, "%s/" PIECES_FOLDER, f->path), F_OK) == 0;
}

static bool make_patterns(struct patterns *patterns, struct replay *replay)
{
	if (words_contain(&replay->arguments, IN_STAGE STAGE_COPY))
		return patterns_make_of_copy(patterns, replay);
	return (!replay->finding.is_lone && patterns_make(patterns, replay)) ||
	       patterns_make_alone(patterns, replay);
}

static int add_script(struct folder *f, struct replay *replay, struct patterns *patterns,
		      struct pp_error *error)
{
	const char *path = format(&replay->arena, "%s/run.sh", f->path);
	struct text script = { 0 };
	struct stat st;

	if (!replay->finding.fault && !make_patterns(patterns, replay))
		return fail(error, "the difference is in nothing that a script could check");
	print_run_script(&script, replay, patterns, has_pieces(f, replay));
	if (folder_add(f, "run.sh", &script, error) < 0)
		return -1;
	if (stat(path, &st) < 0 || chmod(path, st.st_mode | S_IXUSR | S_IXGRP | S_IXOTH) < 0)
		return fail(error, "%s: %s", path, strerror(errno));
	return 0;
}

static int try_script(struct folder *f, struct replay *replay, enum side side,
		      struct pp_error *error)
{
	const struct subject *subject = replay->subjects[side];
	struct command command = { .seconds = subject->seconds + SECONDS_TO_SPARE };
	int wanted = side == SIDE_BAD ? SCRIPT_BAD : SCRIPT_GOOD;
	struct process process;

	append(&command.words.all, "sh");
	append(&command.words.all,
	       absolute_path(&replay->arena, format(&replay->arena, "%s/run.sh", f->path)));
	array_for_each(word, &subject->words.all)
		append(&command.words.all, *word);
	append(&command.environment.all, "KEEP");
	process_run(&process, &command);
	command_free(&command);
	process_free(&process);
	if (process.ending == ENDED_BY_EXIT && process.code == wanted)
		return 0;
	return fail(error, "run.sh gave %d and not %d for %s; does its output vary between runs?",
		    process.code, wanted, subject_describe(subject, &replay->arena));
}

static void print_field(struct text *out, struct replay *replay, const char *label,
			const char *value)
{
	text_printf(out, "    %-9s %s\n", label,
		    make_printable(format(&replay->arena, "%.*s", LONGEST_QUOTE, value)));
}

static void print_build(struct text *out, struct replay *replay)
{
	const struct subject *perf = replay->subjects[SIDE_BAD];
	const char *unwinder = perf->identity.unwinder;
	struct text lacking = { 0 };

	text_printf(out, "The perf is \"%s\", built for %s.\n\n",
		    perf->version ? perf->version : "of no version", perf->identity.arch);
	array_for_each(option, &perf->built_without.all)
		if (!starts_with(*option, "HAVE_"))
			text_printf(&lacking, "%s%s", lacking.size ? " " : "", *option);
	if (unwinder && *unwinder)
		print_field(out, replay, "unwinder", unwinder);
	print_field(out, replay, "without", lacking.size ? text_string(&lacking) : "nothing");
	text_free(&lacking);
}

static int add_report(struct folder *f, struct replay *replay, const struct report *report,
		      const struct patterns *patterns, struct pp_error *error)
{
	struct text out = { 0 };

	text_puts(&out, "Subject: ");
	text_printable(&out, report->title);
	text_puts(&out, "\n\nIn the attached folder, run:\n\n");
	print_commands_by_hand(&out, replay);
	text_putc(&out, '\n');
	print_field(&out, replay, "where", report->difference.where);
	print_field(&out, replay, "expected", report->difference.expected);
	print_field(&out, replay, "got", report->difference.got);
	text_printf(&out, "\n%s\n", report->reason);
	text_puts(&out,
		  "\"./run.sh PERF\" exits 1 if that perf has the fault, 0 if not, and 125 if it\n"
		  "cannot tell, so it suits \"git bisect run\".\n");
	if (replay->finding.is_lone && patterns->wrong.expression)
		text_puts(&out, "It knows only the wrong answer, and takes any other for right.\n");
	if (patterns->has_whole_lines)
		text_puts(&out, "It checks whole lines, so another wording may mislead it.\n");
	if (has_pieces(f, replay))
		text_puts(
			&out,
			"Large binaries come in pieces, without their code. To run the command by\n"
			"hand, use the folder that \"KEEP=1 ./run.sh PERF\" leaves.\n");
	text_putc(&out, '\n');
	print_build(&out, replay);
	text_puts(&out, report->more);
	return folder_add(f, "report.txt", &out, error);
}

int folder_write(struct folder *f, struct replay *replay, const struct report *report,
		 struct pp_error *error)
{
	struct patterns patterns = { 0 };

	replay_run(replay);
	if (add_stage(f, replay, error) < 0 || add_script(f, replay, &patterns, error) < 0 ||
	    add_report(f, replay, report, &patterns, error) < 0 ||
	    try_script(f, replay, SIDE_BAD, error) < 0)
		return -1;
	if (replay->runs[SIDE_GOOD].fault || replay->finding.is_lone)
		return 0;
	return try_script(f, replay, SIDE_GOOD, error);
}
