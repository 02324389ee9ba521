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

static bool has_own_machine(struct test_site site)
{
	const struct test_case *c = site.test->c;

	return c->has_files || c->binaries != BINARIES_BY_SYMFS || c->preparations.all.count;
}

const char *binaries_machine(struct test_site site)
{
	if (has_own_machine(site))
		return format(site.arena, "%s/machine", site.scratch);
	return site.test->fixture.machine;
}

static const char *in_machine(struct test_site site, const char *name)
{
	return format(site.arena, "%s/%s", binaries_machine(site), name);
}

static bool machine_has(struct test_site site, const char *name)
{
	return binaries_machine(site) && access(in_machine(site, name), F_OK) == 0;
}

static int add_link(const char *path, const char *target, struct pp_error *error)
{
	if (make_folders_above(path, error) < 0)
		return -1;
	return symlink(target, path) < 0 ? fail(error, "%s: %s", path, strerror(errno)) : 0;
}

/* What the case does not bring is the fixture's. */
static int link_to_fixture(struct test_site site, const char *name, struct pp_error *error)
{
	const char *fixture = site.test->fixture.machine, *target;

	if (!fixture || machine_has(site, name))
		return 0;
	target = absolute_path(site.arena, format(site.arena, "%s/%s", fixture, name));
	return access(target, F_OK) == 0 ? add_link(in_machine(site, name), target, error) : 0;
}

/* Each file gets its own link, so that what the subject adds to the cache stays in the scratch. */
static int fill_cache(struct test_site site, struct pp_error *error)
{
	const char *symfs = in_machine(site, "symfs");
	struct words cached = { 0 };
	int result = 0;

	words_add_paths(&cached, site.arena, symfs, ".debug/.build-id/*/*/*");
	array_for_each(file, &cached.all) {
		const char *path =
			format(site.arena, "%s%s", binaries_home(site), *file + strlen(symfs));

		if (!result)
			result = add_link(path, *file, error);
	}
	array_free(&cached.all);
	return result;
}

static int share_jit_map(struct binaries *b, struct test_site site, const char *map,
			 unsigned int seconds, struct pp_error *error)
{
	const char *name = last_component(map);
	struct text content = { 0 };
	struct shared_file file;
	int result;

	if (strtoull(name + strlen("perf-"), NULL, 10) < FIRST_IMPOSSIBLE_PID)
		return fail(error, "%s: %s could be a live process's; choose a pid from %d on",
			    site.test->c->path, name, FIRST_IMPOSSIBLE_PID);
	result = file_read(map, &content, error);
	if (!result)
		b->obstacle = shared_file_acquire(&file, format(site.arena, "/tmp/%s", name),
						  text_bytes(&content), seconds, site.arena);
	if (!result && !b->obstacle)
		append(&b->jit_maps, file);
	text_free(&content);
	return result;
}

/* In the order of their names, so that two tests cannot each wait for the other. */
int binaries_share_jit_maps(struct binaries *b, struct test_site site, unsigned int seconds,
			    struct pp_error *error)
{
	struct words maps = { 0 };
	int result = 0;

	if (site.test->c->has_files)
		words_add_paths(&maps, site.arena, binaries_machine(site), JIT_MAP_PREFIX "*.map");
	array_for_each(map, &maps.all)
		if (!result && !b->obstacle)
			result = share_jit_map(b, site, *map, seconds, error);
	array_free(&maps.all);
	return result;
}

int binaries_write_machine(struct test_site site, struct pp_error *error)
{
	const struct test_case *c = site.test->c;

	if (!has_own_machine(site))
		return 0;
	if (make_folders_above(in_machine(site, "home/"), error) < 0 ||
	    own_files_write(&c->statements, binaries_machine(site), site.test->fixture.machine,
			    error) < 0)
		return -1;
	if (link_to_fixture(site, "symfs", error) < 0 ||
	    link_to_fixture(site, "kallsyms", error) < 0 ||
	    make_folders_above(in_machine(site, "symfs/"), error) < 0)
		return -1;
	return c->binaries == BINARIES_IN_CACHE ? fill_cache(site, error) : 0;
}

int binaries_prepare(struct binaries *b, struct test_site site, struct pp_error *error)
{
	const struct test_case *c = site.test->c;

	b->obstacle = own_files_obstacle(&c->statements);
	return b->obstacle ? 0 : binaries_write_machine(site, error);
}

void binaries_release(struct binaries *b)
{
	array_for_each(file, &b->jit_maps)
		shared_file_release(file);
	array_free(&b->jit_maps);
}

bool binaries_are_at_home(struct test_site site)
{
	return machine_has(site, "home");
}

const char *binaries_home(struct test_site site)
{
	if (binaries_are_at_home(site))
		return in_machine(site, "home");
	return format(site.arena, "%s/home", site.scratch);
}

struct statements binaries_place_in_records(struct test_site site,
					    const struct statements *statements)
{
	struct statements placed = *statements;

	placed.all.at = must(arena_copy(site.arena, statements->all.at,
					statements->all.count * sizeof(*statements->all.at)));
	array_for_each(s, &placed.all) {
		const char *field = strstr(s->rest, PATH_IN_PLACE), *name;
		int length;

		if (!field || !binaries_machine(site))
			continue;
		name = field + strlen("path=");
		length = (int)strcspn(name, " \t");
		s->rest = format(site.arena, "%.*s\"%s/%.*s\"%s", (int)(name - s->rest), s->rest,
				 absolute_path(site.arena, binaries_machine(site)), length, name,
				 name + length);
	}
	return placed;
}

bool binaries_place(struct test_site site, struct command *command)
{
	bool names_binary = false;

	if (!binaries_machine(site))
		return false;
	array_for_each(word, &command->words.all) {
		if (starts_with(*word, "symfs/")) {
			*word = in_machine(site, *word);
			names_binary = true;
		} else if (starts_with(*word, "machine/")) {
			*word = in_machine(site, *word + strlen("machine/"));
		}
	}
	array_for_each(change, &command->environment.all) {
		const char *path = strstr(*change, PATH_IN_VARIABLE);

		if (path)
			*change = format(site.arena, "%.*s=%s", (int)(path - *change), *change,
					 in_machine(site, path + strlen(PATH_IN_VARIABLE)));
	}
	return names_binary;
}

static void add_path_option(struct command *command, const char *name, const char *path)
{
	append(&command->words.all, name);
	append(&command->words.all, path);
}

/* Without binaries of its own a recording gets an empty symfs, so that the host's play no part. */
void binaries_add_options(struct test_site site, struct command *command)
{
	if (!binaries_machine(site)) {
		add_path_option(command, "--symfs", binaries_home(site));
		return;
	}
	/* Such a fixture has everything as "perf archive" brings it. */
	if (!has_own_machine(site) && binaries_are_at_home(site))
		return;
	if (site.test->c->binaries == BINARIES_BY_SYMFS)
		add_path_option(command, "--symfs", in_machine(site, "symfs"));
	if (machine_has(site, "kallsyms"))
		add_path_option(command, "--kallsyms", in_machine(site, "kallsyms"));
}
