// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/gather.h"

#include "harness/reduce/stage.h"
#include "image/elf_file.h"
#include "util/paths.h"

#define DEBUG_FILES "/usr/lib/debug/.build-id"
#define STAGED_CACHE STAGE_SYMFS "/.debug"

/* A file that cannot be copied is as one that is not there: the trial says if it mattered. */
static bool add_file(struct trial *t, const char *from, const char *name)
{
	struct pp_error ignored;

	return from && stage_add(t, from, name, &ignored) == 0;
}

static void add_binary(struct trial *t, const char *from, const char *name)
{
	struct elf_file file;

	if (elf_open(&file, from))
		add_file(t, from, name);
	elf_close(&file);
}

/* The path comes from the recording, and must not lead out of the stage. */
static void add_from_root(struct trial *t, const char *root, const char *path)
{
	if (*path == '/' && !has_word(path, "/", "..", "/"))
		add_binary(t, format(&t->arena, "%s%s", root, path),
			   format(&t->arena, STAGE_SYMFS "%s", path));
}

/* Returns whether the cache had the kernel's symbols under that id. */
static bool add_from_cache(struct trial *t, const char *cache, const char *id)
{
	static const char *const names[] = { "elf", "vdso", "debug" };
	const char *entry = format(&t->arena, ".build-id/%.2s/%s", id, id + 2);

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		add_binary(t, format(&t->arena, "%s/%s/%s", cache, entry, names[i]),
			   format(&t->arena, STAGED_CACHE "/%s/%s", entry, names[i]));
	return add_file(t, format(&t->arena, "%s/%s/kallsyms", cache, entry), STAGE_KALLSYMS);
}

static const char *find_cache(struct trial *t, const struct symbol_sources *given)
{
	if (given->symfs)
		return format(&t->arena, "%s/.debug", given->symfs);
	return given->cache ? given->cache : format(&t->arena, "%s/.debug", t->home ? t->home : "");
}

bool gather_binaries(struct search *s, const struct inventory *left)
{
	const struct symbol_sources *given = &s->options->symbols;
	struct symbol_sources staged = { .symfs = IN_STAGE STAGE_SYMFS };
	struct trial *t = s->shrinker->trial;
	const char *root = given->symfs ? given->symfs : "", *home = t->home;
	const char *cache = find_cache(t, given);

	elf_version(EV_CURRENT);
	array_for_each(path, &left->paths.all)
		add_from_root(t, root, *path);
	array_for_each(id, &left->build_ids.all) {
		add_from_root(t, root,
			      format(&t->arena, DEBUG_FILES "/%.2s/%s.debug", *id, *id + 2));
		if (add_from_cache(t, cache, *id))
			staged.kallsyms = IN_STAGE STAGE_KALLSYMS;
	}
	if (add_file(t, given->kallsyms, STAGE_KALLSYMS))
		staged.kallsyms = IN_STAGE STAGE_KALLSYMS;
	if (add_file(t, given->vmlinux, GATHERED_VMLINUX))
		staged.vmlinux = IN_STAGE GATHERED_VMLINUX;
	t->home = NULL;
	search_use_symbols(s, &staged);
	if (trial_shows_finding(t))
		return true;
	remove_tree(trial_path(t, STAGE_SYMFS));
	remove_tree(trial_path(t, STAGE_KALLSYMS));
	remove_tree(trial_path(t, GATHERED_VMLINUX));
	t->home = home;
	staged = *given;
	staged.cache = cache; /* run.sh has an empty home */
	search_use_symbols(s, &staged);
	return false;
}
