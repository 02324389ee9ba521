// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/binaries.h"

#include <unistd.h>

bool binaries_are_at_home(const struct invocation *i)
{
	const char *machine = i->test->fixture.machine;

	return machine && access(format(i->arena, "%s/home", machine), F_OK) == 0;
}

const char *binaries_home(const struct invocation *i)
{
	const char *parent = binaries_are_at_home(i) ? i->test->fixture.machine : i->scratch;

	return format(i->arena, "%s/home", parent);
}

bool binaries_place(const struct invocation *i, struct command *command)
{
	const char *machine = i->test->fixture.machine;
	bool any = false;

	array_for_each(word, &command->words.all) {
		if (machine && starts_with(*word, "symfs/")) {
			*word = format(i->arena, "%s/%s", machine, *word);
			any = true;
		}
	}
	return any;
}

static void add_path_option(struct command *command, const char *name, const char *path)
{
	append(&command->words.all, name);
	append(&command->words.all, path);
}

/* Without binaries of its own a recording gets an empty symfs, so that the host's play no part. */
void binaries_add_options(const struct invocation *i, struct command *command)
{
	const char *machine = i->test->fixture.machine, *kallsyms;

	if (binaries_are_at_home(i))
		return;
	if (!machine) {
		add_path_option(command, "--symfs", binaries_home(i));
		return;
	}
	add_path_option(command, "--symfs", format(i->arena, "%s/symfs", machine));
	kallsyms = format(i->arena, "%s/kallsyms", machine);
	if (access(kallsyms, F_OK) == 0)
		add_path_option(command, "--kallsyms", kallsyms);
}
