// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/script.h"

#include "harness/reduce/stage.h"
#include "harness/reproduce/output_words.h"
#include "harness/run/convention.h"
#include "harness/scenario/recording.h"

enum { NR_STATUSES = 256 };

static const char introduction[] =
	"#!/bin/sh\n"
	"# usage: run.sh [PERF [ARGUMENT...]]\n"
	"# Exits 1 if that perf has the fault in report.txt, 0 if it has not, and 125 if this\n"
	"# cannot tell, as \"git bisect run\" wants. KEEP=1 keeps the files that perf read.\n"
	"[ $# -gt 0 ] || set -- perf\n"
	"export LC_ALL=C TZ=UTC PERF_CONFIG_NOSYSTEM=1\n"
	"unset CDPATH PERF_CONFIG PERF_BUILDID_DIR DEBUGINFOD_URLS XDG_CACHE_HOME XDG_CONFIG_HOME\n"
	"\n"
	"good() { echo \"good: $1\"; exit 0; }\n"
	"bad() { echo \"bad: $1\"; exit 1; }\n"
	"unsure() { echo \"cannot tell: $1\"; exit 125; }\n"
	"\n"
	"here=$(cd \"$(dirname \"$0\")\" && pwd) || unsure \"its own folder is not found\"\n"
	"work=${TMPDIR:-/tmp}/reproducer.$$\n"
	"mkdir -m 700 \"$work\" || unsure \"there is no place to work in\"\n"
	"work=$(cd \"$work\" && pwd -P) shared=\n"
	"trap 'rm -f $shared; [ -n \"$KEEP\" ] && echo \"kept $work\" || rm -rf \"$work\"' EXIT\n"
	"trap 'exit 130' HUP INT TERM\n"
	"[ -e \"$here/" STAGE_RECORDING "\" ] || unsure \"" STAGE_RECORDING " is missing\"\n"
	"cp -RP \"$here/.\" \"$work\" && chmod -R u+w \"$work\" ||\n"
	"\tunsure \"the files cannot be copied\"\n"
	"mkdir -p \"$work/" STAGE_HOME "\" \"$work/" STAGE_SYMFS "\"\n"
	"export HOME=\"$work/" STAGE_HOME "\"\n";

static const char assembly[] =
	"\n"
	"# The code of a large binary is left out. NAME@N is the part from block N on.\n"
	"(cd \"$work/" PIECES_FOLDER "\" && find . -type f) | while read -r piece; do\n"
	"\tmkdir -p \"$work/${piece%/*}\"\n"
	"\tdd if=\"$work/" PIECES_FOLDER "/$piece\" of=\"$work/${piece%@*}\" \\\n"
	"\t\tbs=4096 seek=\"${piece##*@}\" conv=notrunc 2>/dev/null || exit\n"
	"done || unsure \"the binaries cannot be put together\"\n";

static const char version_check[] =
	"\n"
	"\"$@\" version --build-options >\"$work/version\" 2>&1 </dev/null\n"
	"grep -q '^perf.* version' \"$work/version\" || unsure \"$1 does not run, or is no perf\"\n";

static const char jit_maps[] =
	"\n"
	"# perf reads a JIT map only from /tmp. No process can have the pid in its name.\n"
	"for map in \"$work\"/" STAGE_JIT_MAPS "; do\n"
	"\tplace=/tmp/${map##*/}\n"
	"\tcmp -s \"$map\" \"$place\" && continue\n"
	"\t(set -C && cat \"$map\" >\"$place\") || unsure \"$place is in the way\"\n"
	"\tshared=\"$shared $place\"\n"
	"done\n";

static const char entry[] = "\n"
			    "# The recording names its binaries under " CURRENT_FOLDER ".\n"
			    "for word; do\n"
			    "\tshift\n"
			    "\tcase $word in [!/]*/*) [ -e \"$word\" ] && word=$PWD/$word ;; esac\n"
			    "\tset -- \"$@\" \"$word\"\n"
			    "done\n"
			    "cd \"$work\" || unsure \"there is no place to work in\"\n";

static const char watch[] = "# Waits for the perf that was just started, or ends it in time.\n"
			    "finish() {\n"
			    "\tperf=$!\n"
			    "\t(\n"
			    "\t\twhile [ $((seconds -= 1)) -ge 0 ]; do\n"
			    "\t\t\tsleep 1\n"
			    "\t\t\tkill -0 $perf || exit\n"
			    "\t\tdone\n"
			    "\t\t: >\"$work/late\"\n"
			    "\t\tkill -9 $perf\n"
			    "\t) >/dev/null 2>&1 &\n"
			    "\twatch=$!\n"
			    "\twait $perf 2>/dev/null\n"
			    "\tstatus=$?\n"
			    "\tkill -9 $watch 2>/dev/null\n"
			    "\twait $watch 2>/dev/null\n"
			    "\ttail -n 10 \"$work/err\" >&2\n"
			    "}\n"
			    "\n";

/* As a replay does, so that no word depends on where the folder is. */
static const char relative_paths[] =
	"awk '{\n"
	"\t\twhile ((at = index($0, work)))\n"
	"\t\t\t$0 = substr($0, 1, at - 1) substr($0, at + length(work))\n"
	"\t\tgsub(here, \"\")\n"
	"\t\tprint\n"
	"\t}' work=\"$work\" here='" CURRENT_FOLDER "' \"$work/out\"";

static void print_quoted(struct text *out, const char *word)
{
	const struct command alone = { .words = { .all = { .at = &word, .count = 1 } } };

	command_print(out, &alone, 0);
}

static void print_word(struct text *out, const char *word, const char *folder)
{
	if (starts_with(word, IN_STAGE)) {
		text_puts(out, folder);
		word += strlen(IN_STAGE);
	}
	print_quoted(out, word);
}

/* With @perf for the subject, and @folder before each path. */
static void print_step(struct text *out, const struct replay_step *step, const char *perf,
		       const char *folder)
{
	if (step->input) {
		text_puts(out, "cat ");
		print_word(out, step->input, folder);
		text_puts(out, " | ");
	}
	text_puts(out, perf);
	array_for_each(word, &step->arguments.all) {
		text_putc(out, ' ');
		print_word(out, *word, folder);
	}
	if (step->output) {
		text_puts(out, " >");
		print_word(out, step->output, folder);
	}
}

static void print_environment(struct text *out, struct replay *replay, const char *indent,
			      const char *folder)
{
	array_for_each(change, &replay->environment.all) {
		int length = (int)length_to_value(*change);

		text_printf(out, "%s%s ", indent, strchr(*change, '=') ? "export" : "unset");
		print_quoted(out, format(&replay->arena, "%.*s", length, *change));
		if ((*change)[length])
			print_word(out, *change + length, folder);
		text_putc(out, '\n');
	}
}

static bool has_any(struct replay *replay, const char *pattern)
{
	struct words paths = { 0 };
	bool is_found;

	words_add_paths(&paths, &replay->arena, replay->stage, pattern);
	is_found = paths.all.count;
	array_free(&paths.all);
	return is_found;
}

void print_commands_by_hand(struct text *out, struct replay *replay)
{
	const struct replay_step judged = { .arguments = replay->arguments,
					    .input = replay->input };

	if (replay->steps.count || has_any(replay, STAGE_HOME "/.[!.]*"))
		text_puts(out, "    export HOME=$PWD/" STAGE_HOME "; mkdir -p \"$HOME\"\n");
	print_environment(out, replay, "    ", "$PWD/");
	if (has_any(replay, STAGE_JIT_MAPS))
		text_puts(out, "    cp " STAGE_JIT_MAPS " /tmp\n");
	for (size_t i = 0; i <= replay->steps.count; i++) {
		text_puts(out, "    ");
		print_step(out, i < replay->steps.count ? &replay->steps.at[i] : &judged, "perf",
			   "");
		text_putc(out, '\n');
	}
}

/* A perf that was built without what the recording needs is neither good nor bad. */
static void print_needs(struct text *out, struct replay *replay)
{
	static const struct {
		const char *trait, *option;
	} needs[] = {
		{ .trait = "feature=COMPRESSED", .option = "zstd" },
		{ .trait = "feature=TRACING_DATA", .option = "libtraceevent" },
		{ .trait = "trace=etm", .option = "libopencsd" },
		{ .trait = "trace=spe", .option = "aux" },
		{ .trait = "samples=stack", .option = "unwind" },
	};
	struct words traits = { 0 };

	recording_describe(replay_path(replay, STAGE_RECORDING), &traits, &replay->arena);
	text_puts(out, "lacks() {\n"
		       "\tgrep -q \"$1: *\\[ OFF\" \"$work/version\" &&\n"
		       "\t\t! grep -q \"$1: *\\[ on\" \"$work/version\"\n"
		       "}\n");
	for (size_t i = 0; i < ARRAY_SIZE(needs); i++) {
		const char *option = needs[i].option;

		if (words_contain(&traits, needs[i].trait) &&
		    !words_contain(&replay->subjects[SIDE_BAD]->built_without, option))
			text_printf(out, "lacks %s && unsure \"it was built without %s\"\n", option,
				    option);
	}
	array_free(&traits.all);
}

static void print_watched(struct text *out, const struct replay_step *step)
{
	print_step(out, step, "\"$@\"", "\"$work\"/");
	text_printf(out, "%s 2>\"$work/err\" &\nfinish\n", step->output ? "" : " >\"$work/out\"");
}

static void print_run(struct text *out, struct replay *replay)
{
	text_putc(out, '\n');
	print_environment(out, replay, "", "\"$work\"/");
	text_printf(out, "seconds=%u\n", replay->subjects[SIDE_BAD]->seconds);
	text_puts(out, watch);
	array_for_each(step, &replay->steps) {
		print_watched(out, step);
		if (!step->may_fail)
			text_puts(out, "[ $status = 0 ] || unsure \"it could not rewrite it\"\n");
	}
	print_watched(out, &(struct replay_step){ .arguments = replay->arguments,
						  .input = replay->input });
	if (convention_of(&replay->arguments)->prints_to_stderr)
		text_puts(out, "cat \"$work/err\" >>\"$work/out\"\n");
	else if (!replay->prints_binary)
		text_puts(out, "head -n 40 \"$work/out\"\n");
	text_putc(out, '\n');
}

/* The statuses of a run that went well, as the patterns of a "case". */
static void print_right_statuses(struct text *out, const bool *statuses)
{
	const char *separator = "";

	for (int status = 0; status < NR_STATUSES; status++) {
		if (statuses ? statuses[status] : !status) {
			text_printf(out, "%s%d", separator, status);
			separator = " | ";
		}
	}
}

static void print_ending_check(struct text *out, struct replay *replay)
{
	const struct run_fault *fault = replay->finding.fault;
	enum deviation how = fault ? fault->how : DEVIATION_WRONG;
	bool never_ends = how == DEVIATION_HANG || how == DEVIATION_FLOOD;

	text_printf(out, "[ -e \"$work/late\" ] && %s \"it did not finish\"\n",
		    never_ends ? "bad" : "unsure");
	if (how == DEVIATION_SANITISER)
		text_puts(out, "grep -q -e Sanitizer -e ': runtime error: ' \"$work/err\" &&\n"
			       "\tbad \"a sanitiser has a report\"\n");
	text_puts(out, "case $status in\n");
	/* A shell gives 128 plus the signal; perf's own errors are 256 less an errno. */
	if (how == DEVIATION_CRASH)
		text_puts(out, "13[0-9] | 14[0-9] | 15[0-9]) bad \"it was killed by signal "
			       "$((status - 128))\" ;;\n");
	if (how == DEVIATION_STATUS)
		text_printf(out, "%s) bad \"it exited with status $status\" ;;\n", fault->detail);
	print_right_statuses(out, replay->rules.statuses);
	text_puts(out,
		  ") ;;\n*) unsure \"it failed in another way, with status $status\" ;;\nesac\n");
	if (how == DEVIATION_SILENT)
		text_puts(out, "[ -s \"$work/out\" ] || bad \"it printed nothing\"\n");
	if (how != DEVIATION_MESSAGE)
		return;
	array_for_each(message, &replay->rules.messages->all) {
		text_puts(out, "grep -q -F -e ");
		print_quoted(out, *message);
		text_puts(out, " \"$work/err\" || bad \"it did not say why\"\n");
	}
}

static void print_words_function(struct text *out, const struct patterns *p)
{
	if (p->is_of_copy) {
		text_puts(out,
			  "\n# The bytes of the copy, in hex.\nwords() {\n"
			  "\tod -A n -v -t x1 \"$work/" STAGE_COPY "\" | tr -s ' \\n' '  '\n}\n");
		return;
	}
	text_printf(out,
		    "\n# The output without punctuation, padding, 0x and leading zeros.\n"
		    "# Each line ends in \";\".%s\nwords() {\n\t%s |\n\t\t",
		    p->has_signs ? " Letters stand for signs and brackets." : "", relative_paths);
	if (p->has_signs)
		text_printf(out, "%s |\n\t\t", signs_filter);
	text_printf(out, "%s\n}\n", words_filter);
}

static void print_fact_check(struct text *out, const struct patterns *p)
{
	print_words_function(out, p);
	text_puts(out, "count() {\n"
		       "\twords | awk -v wanted=\"$1\" \\\n"
		       "\t\t'{ all = all $0 } END { print gsub(wanted, \"\", all) }'\n"
		       "}\n\n");
	if (p->wrong.expression)
		text_printf(out,
			    "wrong='%s'\n[ \"$(count \"$wrong\")\" -ge %zu ] && "
			    "bad \"it gives the wrong answer\"\n",
			    p->wrong.expression, p->wrong.count);
	if (!p->right.expression) {
		text_puts(out, "good \"the wrong answer is gone\"\n");
		return;
	}
	text_printf(out,
		    "right='%s'\n[ \"$(count \"$right\")\" -gt %zu ] && "
		    "good \"it gives the right answer\"\n",
		    p->right.expression, p->right.count);
	if (p->wrong.expression)
		text_puts(out, "unsure \"it gives neither the right answer nor that wrong one\"\n");
	else
		text_puts(out, "bad \"the right answer is missing\"\n");
}

void print_run_script(struct text *out, struct replay *replay, const struct patterns *patterns,
		      bool has_pieces)
{
	text_puts(out, introduction);
	if (has_pieces)
		text_puts(out, assembly);
	text_puts(out, version_check);
	print_needs(out, replay);
	if (has_any(replay, STAGE_JIT_MAPS))
		text_puts(out, jit_maps);
	if (replay->is_in_place)
		text_puts(out, entry);
	print_run(out, replay);
	print_ending_check(out, replay);
	if (replay->finding.fault)
		text_puts(out, "good \"it ran as it should\"\n");
	else
		print_fact_check(out, patterns);
}
