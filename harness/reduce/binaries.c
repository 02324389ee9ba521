// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/binaries.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parse.h"
#include "harness/reduce/stage.h"
#include "image/elf_file.h"

enum { SMALLEST_HOLLOW = 48 << 10 };

struct pruner {
	struct replay *replay;
	u64 digest; /* of the outputs, which must not change */
	struct hash words; /* in them */
};

/* Puts @content, or nothing if that is NULL, in the place of a file if that changes no output. */
static bool try_replacing(struct pruner *p, const char *path, struct text *content)
{
	const char *before = replay_path(p->replay, "before");
	struct pp_error ignored;

	if (stop_signal || rename(path, before) < 0)
		return false;
	if ((content && file_write(path, content, &ignored) < 0) ||
	    replay_digest(p->replay) != p->digest) {
		rename(before, path);
		return false;
	}
	unlink(before);
	return true;
}

static void note_words(struct pruner *p, const char *text)
{
	while (*text) {
		size_t length = strcspn(text, " \t\n/()[]+@");

		must(hash_set(&p->words, hash_bytes(0, text, length), p));
		text += length + (text[length] != '\0');
	}
}

static bool is_printed(const struct pruner *p, const char *word, size_t length)
{
	return hash_get(&p->words, hash_bytes(0, word, length));
}

static bool is_code_or_data(const char *section)
{
	return word_index(".text .rodata .data .data.rel.ro .gcc_except_table __libc_freeres_fn",
			  " ", section) >= 0;
}

/* Clears the code and the data between two offsets of the file. False if there was none. */
static bool clear_range(const struct elf_file *file, struct text *content, u64 first, u64 end)
{
	bool any = false;
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
		u64 from, to;

		if (!gelf_getshdr(section, &header) ||
		    !is_code_or_data(elf_section_name(file, &header)))
			continue;
		from = MAX(first, header.sh_offset);
		to = MIN(end, header.sh_offset + elf_section_bytes(file, &header).size);
		if (from < to) {
			memset(content->data + from, 0, to - from);
			any = true;
		}
	}
	return any;
}

/* An unwinder that reads code needs only a few functions, so a range that fails is halved. */
static void hollow_range(struct pruner *p, const char *path, u64 first, u64 end)
{
	u64 middle = first + (end - first) / 2;
	struct text content = { 0 };
	struct elf_file file;
	bool is_done = true;

	if (elf_open(&file, path)) {
		text_add(&content, file.bytes.data, file.bytes.size);
		is_done = content.failed || !clear_range(&file, &content, first, end);
	}
	elf_close(&file);
	is_done = is_done || try_replacing(p, path, &content);
	text_free(&content);
	if (is_done || end - first < 2 * SMALLEST_HOLLOW)
		return;
	hollow_range(p, path, first, middle);
	hollow_range(p, path, middle, end);
}

/* perf finds the kernel's bounds by name, and the end of a symbol by the start of the next. */
static void try_fewer_symbols(struct pruner *p, const char *path)
{
	struct text all = { 0 }, kept = { 0 };
	struct arena arena = { 0 };
	struct pp_error ignored;
	bool follows_kept = true;
	const char *rest = file_read(path, &all, &ignored) < 0 ? "" : text_string(&all);

	for (const char *line; (line = take_line(&rest, &arena));) {
		const char *name = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line;
		bool is_needed = is_printed(p, name, strcspn(name, "\t")) ||
				 word_index("_text _stext _etext _edata _end", " ", name) >= 0;

		if (is_needed || follows_kept)
			text_printf(&kept, "%s\n", line);
		follows_kept = is_needed;
	}
	if (kept.size)
		try_replacing(p, path, &kept);
	text_free(&all);
	text_free(&kept);
	arena_free(&arena);
}

/* perf leaves out a frame whose file it cannot open, so a file that is named stays. */
static void prune_file(struct pruner *p, const char *path, bool may_hollow)
{
	const char *name = last_component(path);
	struct stat st;

	/* What is read of a JIT map is a copy in /tmp, which would hide the loss of this one. */
	if (lstat(path, &st) < 0 || !S_ISREG(st.st_mode) ||
	    fnmatch("*/" STAGE_JIT_MAPS, path, 0) == 0)
		return;
	if (!is_printed(p, name, strlen(name)) && try_replacing(p, path, NULL))
		return;
	if (same_string(name, STAGE_KALLSYMS))
		try_fewer_symbols(p, path);
	else if (may_hollow && st.st_size > SMALLEST_HOLLOW)
		hollow_range(p, path, 0, (u64)st.st_size);
}

void prune_binaries(struct replay *replay, bool may_hollow)
{
	struct pruner p = { .replay = replay, .digest = replay_digest(replay) };
	struct words names = { 0 };

	for (enum side side = SIDE_BAD; side < NR_SIDES; side++)
		note_words(&p, text_string(&replay->runs[side].process.out));
	elf_version(EV_CURRENT);
	stage_list(replay, STAGE_SYMFS, &names);
	stage_list(replay, STAGE_HOME, &names);
	array_for_each(name, &names.all)
		prune_file(&p, replay_path(replay, *name), may_hollow);
	/* The command names this one, so it cannot go. */
	try_fewer_symbols(&p, replay_path(replay, STAGE_KALLSYMS));
	array_for_each(name, &names.all)
		if (access(replay_path(replay, *name), F_OK) != 0)
			unlink(replay_path(replay, *name));
	array_free(&names.all);
	hash_free(&p.words);
}
