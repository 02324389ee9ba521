// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/script.h"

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
	"work=$(cd \"$work\" && pwd)\n"
	"trap '[ -n \"$KEEP\" ] && echo \"kept $work\" || rm -rf \"$work\"' EXIT\n"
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

static const char watched_run[] = " >\"$work/out\" 2>\"$work/err\" &\n"
				  "perf=$!\n"
				  "(\n"
				  "\twhile [ $((seconds -= 1)) -ge 0 ]; do\n"
				  "\t\tsleep 1\n"
				  "\t\tkill -0 $perf || exit\n"
				  "\tdone\n"
				  "\t: >\"$work/late\"\n"
				  "\tkill -9 $perf\n"
				  ") >/dev/null 2>&1 &\n"
				  "watch=$!\n"
				  "wait $perf 2>/dev/null\n"
				  "status=$?\n"
				  "kill -9 $watch 2>/dev/null\n"
				  "wait $watch 2>/dev/null\n"
				  "head -n 40 \"$work/out\"\n"
				  "tail -n 10 \"$work/err\" >&2\n"
				  "\n";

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

void print_trial_command(struct text *out, const struct trial *t, const char *perf,
			 const char *folder)
{
	if (t->input) {
		text_puts(out, "cat ");
		print_word(out, t->input, folder);
		text_puts(out, " | ");
	}
	text_puts(out, perf);
	array_for_each(word, &t->arguments.all) {
		text_putc(out, ' ');
		print_word(out, *word, folder);
	}
}

/* A perf that was built without what the recording needs is neither good nor bad. */
static void print_needs(struct text *out, struct trial *t)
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

	recording_describe(trial_path(t, STAGE_RECORDING), &traits, &t->arena);
	text_puts(out, "lacks() {\n"
		       "\tgrep -q \"$1: *\\[ OFF\" \"$work/version\" &&\n"
		       "\t\t! grep -q \"$1: *\\[ on\" \"$work/version\"\n"
		       "}\n");
	for (size_t i = 0; i < ARRAY_SIZE(needs); i++) {
		const char *option = needs[i].option;

		if (words_contain(&traits, needs[i].trait) &&
		    !words_contain(&t->subjects[SIDE_BAD]->built_without, option))
			text_printf(out, "lacks %s && unsure \"it was built without %s\"\n", option,
				    option);
	}
	array_free(&traits.all);
}

static void print_run(struct text *out, struct trial *t)
{
	text_putc(out, '\n');
	array_for_each(change, &t->environment.all) {
		text_puts(out, strchr(*change, '=') ? "export " : "unset ");
		print_quoted(out, *change);
		text_putc(out, '\n');
	}
	text_printf(out, "seconds=%u\n", t->subjects[SIDE_BAD]->seconds);
	print_trial_command(out, t, "\"$@\"", "\"$work\"/");
	text_puts(out, watched_run);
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

static void print_ending_check(struct text *out, struct trial *t)
{
	const struct run_fault *fault = t->finding.fault;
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
	print_right_statuses(out, t->rules.statuses);
	text_puts(out,
		  ") ;;\n*) unsure \"it failed in another way, with status $status\" ;;\nesac\n");
	if (how == DEVIATION_SILENT)
		text_puts(out, "[ -s \"$work/out\" ] || bad \"it printed nothing\"\n");
	if (how != DEVIATION_MESSAGE)
		return;
	array_for_each(message, &t->rules.messages->all) {
		text_puts(out, "grep -q -F -e ");
		print_quoted(out, *message);
		text_puts(out, " \"$work/err\" || bad \"it did not say why\"\n");
	}
}

static void print_fact_check(struct text *out, const struct patterns *p)
{
	if (p->is_of_copy)
		text_puts(out,
			  "\n# The bytes of the copy, in hex.\nwords() {\n"
			  "\tod -A n -v -t x1 \"$work/" STAGE_COPY "\" | tr -s ' \\n' '  '\n}\n");
	else
		text_printf(out,
			    "\n# The output without punctuation, padding, 0x and leading zeros.\n"
			    "# Each line ends in \";\".\nwords() {\n\t%s \"$work/out\"\n}\n",
			    words_filter);
	text_puts(out, "count() {\n"
		       "\twords | awk -v wanted=\"$1\" \\\n"
		       "\t\t'{ all = all $0 } END { print gsub(wanted, \"\", all) }'\n"
		       "}\n\n");
	if (p->wrong.expression)
		text_printf(out,
			    "wrong='%s'\n[ \"$(count \"$wrong\")\" -gt %zu ] && "
			    "bad \"it gives the wrong answer\"\n",
			    p->wrong.expression, p->wrong.count);
	if (!p->right.expression) {
		text_puts(out, "good \"the wrong answer is gone\"\n");
		return;
	}
	text_printf(out,
		    "right='%s'\n[ \"$(count \"$right\")\" -ge %zu ] && "
		    "good \"it gives the right answer\"\n",
		    p->right.expression, p->right.count);
	if (p->wrong.expression)
		text_puts(out, "unsure \"it gives neither the right answer nor that wrong one\"\n");
	else
		text_puts(out, "bad \"the right answer is missing\"\n");
}

void print_run_script(struct text *out, struct trial *t, const struct patterns *patterns,
		      bool has_pieces)
{
	text_puts(out, introduction);
	if (has_pieces)
		text_puts(out, assembly);
	text_puts(out, version_check);
	print_needs(out, t);
	print_run(out, t);
	print_ending_check(out, t);
	if (t->finding.fault)
		text_puts(out, "good \"it ran as it should\"\n");
	else
		print_fact_check(out, patterns);
}
