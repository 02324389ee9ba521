// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/binaries.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "harness/scenario/own_files.h"

#define PATH_IN_PLACE "path=symfs/"
#define PATH_IN_VARIABLE "=machine/"
#define JIT_MAP_PREFIX "symfs/tmp/perf-"

/* PID_MAX_LIMIT of Linux. No process has a pid from here on, so none has a JIT map of that name. */
enum { FIRST_IMPOSSIBLE_PID = 4 << 20 };

static bool has_own_machine(const struct invocation *i)
{
	const struct test_case *c = i->test->c;

	return c->has_files || c->binaries != BINARIES_BY_SYMFS || c->preparations.all.count;
}

const char *binaries_machine(const struct invocation *i)
{
	if (has_own_machine(i))
		return format(i->arena, "%s/machine", i->scratch);
	return i->test->fixture.machine;
}

static const char *in_machine(const struct invocation *i, const char *name)
{
	return format(i->arena, "%s/%s", binaries_machine(i), name);
}

static bool machine_has(const struct invocation *i, const char *name)
{
	return binaries_machine(i) && access(in_machine(i, name), F_OK) == 0;
}

static int add_link(const char *path, const char *target, struct pp_error *error)
{
	if (make_folders_above(path, error) < 0)
		return -1;
	return symlink(target, path) < 0 ? fail(error, "%s: %s", path, strerror(errno)) : 0;
}

/* What the case does not bring is the fixture's. */
static int borrow(const struct invocation *i, const char *name, struct pp_error *error)
{
	const char *lender = i->test->fixture.machine, *target;

	if (!lender || machine_has(i, name))
		return 0;
	target = absolute_path(i->arena, format(i->arena, "%s/%s", lender, name));
	return access(target, F_OK) == 0 ? add_link(in_machine(i, name), target, error) : 0;
}

/* Each file gets its own link, so that what the subject adds to the cache stays in the scratch. */
static int fill_cache(const struct invocation *i, struct pp_error *error)
{
	const char *symfs = in_machine(i, "symfs");
	struct words cached = { 0 };
	int result = 0;

	words_add_paths(&cached, i->arena, symfs, ".debug/.build-id/*/*/*");
	array_for_each(file, &cached.all) {
		const char *path =
			format(i->arena, "%s%s", binaries_home(i), *file + strlen(symfs));

		if (!result)
			result = add_link(path, *file, error);
	}
	array_free(&cached.all);
	return result;
}

static int lend_jit_map(struct binaries *b, const struct invocation *i, const char *map,
			struct pp_error *error)
{
	const char *name = last_component(map);
	struct text content = { 0 };
	struct loan loan;
	int result;

	if (strtoull(name + strlen("perf-"), NULL, 10) < FIRST_IMPOSSIBLE_PID)
		return fail(error, "%s: %s could be a live process's; choose a pid from %d on",
			    i->test->c->path, name, FIRST_IMPOSSIBLE_PID);
	result = file_read(map, &content, error);
	if (!result)
		b->obstacle = loan_begin(&loan, format(i->arena, "/tmp/%s", name),
					 text_bytes(&content), i->subject->seconds, i->arena);
	if (!result && !b->obstacle)
		append(&b->loans, loan);
	text_free(&content);
	return result;
}

/* In the order of their names, so that two tests cannot each wait for the other. */
static int lend_jit_maps(struct binaries *b, const struct invocation *i, struct pp_error *error)
{
	struct words maps = { 0 };
	int result = 0;

	if (i->test->c->has_files)
		words_add_paths(&maps, i->arena, binaries_machine(i), JIT_MAP_PREFIX "*.map");
	array_for_each(map, &maps.all)
		if (!result && !b->obstacle)
			result = lend_jit_map(b, i, *map, error);
	array_free(&maps.all);
	return result;
}

int binaries_write_machine(const struct invocation *i, struct pp_error *error)
{
	const struct test_case *c = i->test->c;

	if (!has_own_machine(i))
		return 0;
	if (make_folders_above(in_machine(i, "home/"), error) < 0 ||
	    own_files_write(&c->statements, binaries_machine(i), i->test->fixture.machine, error) <
		    0)
		return -1;
	if (borrow(i, "symfs", error) < 0 || borrow(i, "kallsyms", error) < 0 ||
	    make_folders_above(in_machine(i, "symfs/"), error) < 0)
		return -1;
	return c->binaries == BINARIES_IN_CACHE ? fill_cache(i, error) : 0;
}

int binaries_prepare(struct binaries *b, const struct invocation *i, struct pp_error *error)
{
	const struct test_case *c = i->test->c;

	b->obstacle = own_files_obstacle(&c->statements);
	if (b->obstacle || !has_own_machine(i))
		return 0;
	if (binaries_write_machine(i, error) < 0)
		return -1;
	/* What such a command fails to do is found missing by the one that is judged. */
	array_for_each(arguments, &c->preparations.all)
		(void)invocation_works(i, *arguments);
	return lend_jit_maps(b, i, error);
}

void binaries_release(struct binaries *b)
{
	array_for_each(loan, &b->loans)
		loan_end(loan);
	array_free(&b->loans);
}

bool binaries_are_at_home(const struct invocation *i)
{
	return machine_has(i, "home");
}

const char *binaries_home(const struct invocation *i)
{
	if (binaries_are_at_home(i))
		return in_machine(i, "home");
	return format(i->arena, "%s/home", i->scratch);
}

struct statements binaries_place_in_records(const struct invocation *i,
					    const struct statements *statements)
{
	struct statements placed = *statements;

	placed.all.at = must(arena_copy(i->arena, statements->all.at,
					statements->all.count * sizeof(*statements->all.at)));
	array_for_each(s, &placed.all) {
		const char *field = strstr(s->rest, PATH_IN_PLACE), *name;
		int length;

		if (!field || !binaries_machine(i))
			continue;
		name = field + strlen("path=");
		length = (int)strcspn(name, " \t");
		s->rest = format(i->arena, "%.*s\"%s/%.*s\"%s", (int)(name - s->rest), s->rest,
				 absolute_path(i->arena, binaries_machine(i)), length, name,
				 name + length);
	}
	return placed;
}

bool binaries_place(const struct invocation *i, struct command *command)
{
	bool names_binary = false;

	if (!binaries_machine(i))
		return false;
	array_for_each(word, &command->words.all) {
		if (starts_with(*word, "symfs/")) {
			*word = in_machine(i, *word);
			names_binary = true;
		} else if (starts_with(*word, "machine/")) {
			*word = in_machine(i, *word + strlen("machine/"));
		}
	}
	array_for_each(change, &command->environment.all) {
		const char *path = strstr(*change, PATH_IN_VARIABLE);

		if (path)
			*change = format(i->arena, "%.*s=%s", (int)(path - *change), *change,
					 in_machine(i, path + strlen(PATH_IN_VARIABLE)));
	}
	return names_binary;
}

static void add_path_option(struct command *command, const char *name, const char *path)
{
	append(&command->words.all, name);
	append(&command->words.all, path);
}

/* Without binaries of its own a recording gets an empty symfs, so that the host's play no part. */
void binaries_add_options(const struct invocation *i, struct command *command)
{
	if (!binaries_machine(i)) {
		add_path_option(command, "--symfs", binaries_home(i));
		return;
	}
	/* Such a fixture has everything as "perf archive" brings it. */
	if (!has_own_machine(i) && binaries_are_at_home(i))
		return;
	if (i->test->c->binaries == BINARIES_BY_SYMFS)
		add_path_option(command, "--symfs", in_machine(i, "symfs"));
	if (machine_has(i, "kallsyms"))
		add_path_option(command, "--kallsyms", in_machine(i, "kallsyms"));
}
