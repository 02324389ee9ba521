// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/gather.h"

#include "harness/reduce/stage.h"
#include "image/elf_file.h"
#include "util/paths.h"

#define DEBUG_FILES "/usr/lib/debug/.build-id"
#define STAGED_CACHE STAGE_SYMFS "/.debug"

/* A file that cannot be copied is as one that is not there: the replay says if it mattered. */
static bool add_file(struct replay *replay, const char *from, const char *name)
{
	struct pp_error ignored;

	return from && stage_add(replay, from, name, &ignored) == 0;
}

static void add_binary(struct replay *replay, const char *from, const char *name)
{
	struct elf_file file;

	if (elf_open(&file, from))
		add_file(replay, from, name);
	elf_close(&file);
}

/* The path comes from the recording, and must not lead out of the stage. */
static void add_from_root(struct replay *replay, const char *root, const char *path)
{
	if (*path == '/' && !has_word(path, "/", "..", "/"))
		add_binary(replay, format(&replay->arena, "%s%s", root, path),
			   format(&replay->arena, STAGE_SYMFS "%s", path));
}

/* Returns whether the cache had the kernel's symbols under that id. */
static bool add_from_cache(struct replay *replay, const char *cache, const char *id)
{
	static const char *const names[] = { "elf", "vdso", "debug" };
	const char *entry = format(&replay->arena, ".build-id/%.2s/%s", id, id + 2);

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		add_binary(replay, format(&replay->arena, "%s/%s/%s", cache, entry, names[i]),
			   format(&replay->arena, STAGED_CACHE "/%s/%s", entry, names[i]));
	return add_file(replay, format(&replay->arena, "%s/%s/kallsyms", cache, entry),
			STAGE_KALLSYMS);
}

static const char *find_cache(struct replay *replay, const struct symbol_sources *given)
{
	if (given->symfs)
		return format(&replay->arena, "%s/.debug", given->symfs);
	return given->cache ? given->cache :
			      format(&replay->arena, "%s/.debug", replay->home ? replay->home : "");
}

bool gather_binaries(struct search *s, const struct inventory *left)
{
	const struct symbol_sources *given = &s->options->symbols;
	struct symbol_sources staged = { .symfs = IN_STAGE STAGE_SYMFS };
	struct replay *replay = s->shrinker->replay;
	const char *root = given->symfs ? given->symfs : "", *home = replay->home;
	const char *cache = find_cache(replay, given);

	elf_version(EV_CURRENT);
	array_for_each(path, &left->paths.all)
		add_from_root(replay, root, *path);
	array_for_each(id, &left->build_ids.all) {
		add_from_root(replay, root,
			      format(&replay->arena, DEBUG_FILES "/%.2s/%s.debug", *id, *id + 2));
		if (add_from_cache(replay, cache, *id))
			staged.kallsyms = IN_STAGE STAGE_KALLSYMS;
	}
	if (add_file(replay, given->kallsyms, STAGE_KALLSYMS))
		staged.kallsyms = IN_STAGE STAGE_KALLSYMS;
	if (add_file(replay, given->vmlinux, GATHERED_VMLINUX))
		staged.vmlinux = IN_STAGE GATHERED_VMLINUX;
	replay->home = NULL;
	search_use_symbols(s, &staged);
	if (replay_shows_finding(replay))
		return true;
	remove_tree(replay_path(replay, STAGE_SYMFS));
	remove_tree(replay_path(replay, STAGE_KALLSYMS));
	remove_tree(replay_path(replay, GATHERED_VMLINUX));
	replay->home = home;
	staged = *given;
	staged.cache = cache; /* run.sh has an empty home */
	search_use_symbols(s, &staged);
	return false;
}
