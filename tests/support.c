// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "harness/scenario/generate.h"

static struct arena arena;
static char *root;

static void give_up(const char *what, const char *why)
{
	fprintf(stderr, "# %s: %s\n", what, why);
	abort();
}

__attribute__((constructor)) static void make_root(void)
{
	const char *parent = getenv("TMPDIR");

	root = printed("%s/perfproof-unit-XXXXXX", parent && *parent ? parent : "/tmp");
	if (!mkdtemp(root))
		give_up(root, strerror(errno));
}

/* Tests leave by _exit(), so only the program that started them comes here. */
__attribute__((destructor)) static void remove_root(void)
{
	remove_tree(root);
}

char *printed(const char *format, ...)
{
	va_list args;
	char *string;

	va_start(args, format);
	string = must(arena_vprintf(&arena, format, args));
	va_end(args);
	return string;
}

const char *scratch(const char *name)
{
	const char *directory = printed("%s/%d", root, getpid());

	mkdir(directory, 0755);
	return *name ? printed("%s/%s", directory, name) : directory;
}

const char *built(const char *name)
{
	const char *given = getenv("PERFPROOF_BUILD");
	char *directory = realpath(given ? given : "build", NULL);
	const char *path;

	if (!directory)
		give_up("the build directory", "not found; set PERFPROOF_BUILD");
	path = printed("%s/%s", directory, name);
	free(directory);
	return path;
}

const char *put_bytes(const char *name, struct bytes content)
{
	char *path = printed("%s", scratch(name));
	struct text text = { 0 };
	struct pp_error error;

	for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(path, 0755);
		*slash = '/';
	}
	text_add(&text, content.data, content.size);
	if (file_write(path, &text, &error) < 0)
		give_up(name, error.message);
	text_free(&text);
	return path;
}

const char *put_text(const char *name, const char *content)
{
	return put_bytes(name, (struct bytes){ (const u8 *)content, strlen(content) });
}

struct bytes contents(const char *path)
{
	struct text text = { 0 };
	struct pp_error error;

	if (file_read(path, &text, &error) < 0)
		give_up("cannot read", error.message);
	text_string(&text);
	return text_bytes(&text);
}

const char *recording(const char *name, const char *form, const char *text)
{
	const char *source = put_text(printed("%s.txt", name), text), *path = scratch(name);
	struct statements statements = { 0 };
	struct pp_error error;

	if (statements_read(&statements, source, 1, &arena, &error) < 0 ||
	    generate_recording(&statements, form, path, &error) < 0)
		give_up("cannot write", error.message);
	array_free(&statements.all);
	return path;
}

struct ran shell(const char *format, ...)
{
	struct command command = { .seconds = 500 };
	struct process process;
	va_list args;

	va_start(args, format);
	words_add(&command.words, &arena, "sh -c");
	append(&command.words.all,
	       printed("cd \"$HOME\" || exit\n%s", must(arena_vprintf(&arena, format, args))));
	va_end(args);
	append(&command.environment.all, printed("HOME=%s", scratch("")));
	append(&command.environment.all, printed("TMPDIR=%s", scratch("")));
	words_add(&command.environment, &arena, "LC_ALL=C TZ=UTC MAKEFLAGS MAKELEVEL");
	process_run(&process, &command);
	if (process.ending != ENDED_BY_EXIT && process.ending != ENDED_BY_SIGNAL)
		give_up(command.words.all.at[2], "it did not run to its end");
	command_free(&command);
	return (struct ran){ process.code + (process.ending == ENDED_BY_SIGNAL ? 128 : 0),
			     keep_text(&arena, &process.out), keep_text(&arena, &process.err) };
}

bool is_emulated(void)
{
	const char *runner = getenv("PERFPROOF_RUN");

	return runner && *runner;
}

const char *perfproof_command(void)
{
	return is_emulated() ? printed("%s '%s'", getenv("PERFPROOF_RUN"), built("perfproof")) :
			       printed("'%s'", built("perfproof"));
}

bool cannot_step_here(struct ran synth)
{
	return strstr(synth.err, "ptrace is not allowed here") ||
	       strstr(synth.err, "only on an x86-64 host") ||
	       (strstr(synth.err, "from the package qemu-user") && !is_installed("qemu-aarch64"));
}

bool is_installed(const char *program)
{
	return shell("command -v '%s'", program).status == 0;
}

size_t occurrences(const char *text, const char *part)
{
	size_t count = 0;

	for (; (text = strstr(text, part)); text += strlen(part))
		count++;
	return count;
}

const char *squeezed(const char *text)
{
	return squeeze_spaces(&arena, text, strlen(text));
}

static const char *from_environment(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : "/nonexistent";
}

const char *source_tree(void)
{
	return from_environment("PERFPROOF_SOURCE");
}

const char *corpus(void)
{
	return from_environment("PERFPROOF_CORPUS");
}

const char *fixture(const char *name)
{
	return built(printed("share/fixtures/%s", name));
}
