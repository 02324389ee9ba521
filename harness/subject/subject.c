// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/subject/subject.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "base/lines.h"
#include "image/elf_file.h"
#include "util/paths.h"

struct command subject_command(const struct subject *subject, const char *home, struct arena *arena)
{
	struct command command = { .seconds = subject->seconds };

	array_for_each(word, &subject->words.all)
		append(&command.words.all, *word);
	words_add(&command.environment, arena,
		  "LC_ALL=C TZ=UTC PERF_CONFIG_NOSYSTEM=1 PERF_CONFIG PERF_BUILDID_DIR "
		  "DEBUGINFOD_URLS XDG_CACHE_HOME XDG_CONFIG_HOME");
	append(&command.environment.all, format(arena, "HOME=%s", home));
	return command;
}

static void read_version(struct subject *s, const char *line)
{
	const char *number = strstr(line, "version") + strlen("version");

	s->version = make_printable(must(arena_strdup(&s->arena, line)));
	s->is_perfproof = starts_with(line, "perfproof");
	s->identity.is_perf = !s->is_perfproof;
	version_parse(number + strspn(number, " "), &s->identity.version);
}

/* "zstd: [ on  ]  # HAVE_ZSTD_SUPPORT". Older perfs tell some features only by the macro. */
static void read_build_option(struct subject *s, char *line)
{
	char *state = line, *macro = strchr(line, '#');
	const char *name = strsep(&state, ":");
	struct words *list;

	if (!state || !strchr(state, '['))
		return;
	list = strstr(state, "OFF") ? &s->built_without : &s->built_with;
	append(&list->all, must(arena_strdup(&s->arena, name)));
	if (macro && next_word(&macro) && *macro)
		append(&list->all, must(arena_strdup(&s->arena, next_word(&macro))));
}

/* Under qemu-user the last program on the command line is the perf. */
static void find_machine(struct subject *s)
{
	const struct arch *arch = NULL;
	struct utsname host = { 0 };
	struct elf_file file;

	s->identity.is_big_endian = HOST_BIG_ENDIAN;
	elf_version(EV_CURRENT);
	array_for_each(word, &s->words.all) {
		if (elf_open(&file, *word)) {
			arch = file.arch;
			s->identity.is_big_endian = file.format.big_endian;
		}
		elf_close(&file);
	}
	uname(&host);
	if (!arch)
		arch = arch_from_uname(host.machine);
	s->identity.arch = arch ? arch->name : must(arena_strdup(&s->arena, host.machine));
}

void subject_read_answer(struct subject *s, struct text *output)
{
	struct lines lines = { .text = *output };

	text_string(&lines.text);
	for (char *line; (line = lines_next(&lines));) {
		if (!s->version &&
		    (starts_with(line, "perf version") || starts_with(line, "perfproof version")))
			read_version(s, line);
		else
			read_build_option(s, line);
	}
	*output = lines.text;
}

/* The loader, a shell and an emulator's posix_spawn() all report it as status 127. */
static const char *why_not_started(struct process *process, struct arena *arena)
{
	const char *said = must(text_string(&process->err));

	if (process->ending == NEVER_STARTED)
		return strerror(process->code);
	if (process->ending != ENDED_BY_EXIT || process->code != 127)
		return NULL;
	return *said ? must(arena_strndup(arena, said, strcspn(said, "\n"))) :
		       "it, or a program that it needs, is missing";
}

int subject_open(struct subject *s, const char *given, const char *home, unsigned int seconds,
		 struct pp_error *error)
{
	const char *emulator = getenv("PERFPROOF_RUN"), *why;
	struct process process;
	struct command command;

	*s = (struct subject){ .given = given, .seconds = seconds };
	if (!given) {
		/* Under an emulator, the kernel cannot start this program by itself. */
		if (emulator)
			words_add(&s->words, &s->arena, emulator);
		given = own_path(&s->arena);
	}
	if (given && access(given, F_OK) == 0 && strchr(given, '/'))
		append(&s->words.all, given);
	else if (given)
		words_add(&s->words, &s->arena, given);
	if (!s->words.all.count)
		return fail(error, "--perf: no command is given");
	command = subject_command(s, home, &s->arena);
	words_add(&command.words, &s->arena, "version --build-options");
	process_run(&process, &command);
	subject_read_answer(s, &process.out);
	find_machine(s);
	why = why_not_started(&process, &s->arena);
	command_free(&command);
	process_free(&process);
	return why ? fail(error, "cannot run %s: %s", s->words.all.at[0], why) : 0;
}

const char *subject_describe(const struct subject *s, struct arena *arena)
{
	return format(arena, "%s (%s)", s->given ? s->given : "perfproof",
		      s->version ? s->version : "it gives no version");
}

void subject_free(struct subject *s)
{
	array_free(&s->words.all);
	array_free(&s->built_with.all);
	array_free(&s->built_without.all);
	arena_free(&s->arena);
}
