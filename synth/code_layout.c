// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The lines that count look like these. The result of mmap() may follow some lines later.
 *
 *	start_code  0x0000005500000000
 *	entry       0x000000550283cc40
 *	812 openat(AT_FDCWD,"/lib/libc.so.6",O_RDONLY|O_CLOEXEC) = 3
 *	812 mmap(NULL,1761424,PROT_EXEC|PROT_READ,MAP_PRIVATE,3,0) = 0x0000005502880000
 */
#include "synth/code_layout.h"

#include <unistd.h>

#include "base/lines.h"

enum { MOST_ARGUMENTS = 6, ARGUMENTS_SIZE = 512 };
enum { ARG_ADDRESS, ARG_LENGTH, ARG_PROTECTION, ARG_FLAGS, ARG_DESCRIPTOR, ARG_OFFSET };

/* Of a system call that takes no string. */
struct arguments {
	char text[ARGUMENTS_SIZE];
	const char *at[MOST_ARGUMENTS];
};

static void split_arguments(struct arguments *arguments, const char *text)
{
	char *rest = arguments->text;

	snprintf(rest, ARGUMENTS_SIZE, "%.*s", (int)strcspn(text, ")"), text);
	for (size_t i = 0; i < MOST_ARGUMENTS; i++)
		arguments->at[i] = rest ? strsep(&rest, ",") : "";
}

/* In decimal, or in hexadecimal after "0x". A word such as NULL is 0. */
static u64 number(const char *text)
{
	return strtoull(text, NULL, 0);
}

/* False if the line has no result, or that of a call that failed. */
static bool find_result(const char *line, u64 *result)
{
	const char *equals = strrchr(line, '=');

	if (!equals || equals[1] != ' ' || equals[2] == '-')
		return false;
	*result = number(equals + 1);
	return true;
}

/* QEMU looks for an absolute path under its root first. NULL if the file is not there now. */
static const char *host_path(struct code_layout *layout, const char *directory, const char *path)
{
	struct synth_output *out = layout->out;
	const char *found = path;
	char *real;

	if (*path == '/' && out->root)
		found = format(&out->arena, "%s%s", out->root, path);
	else if (*path != '/' && directory)
		found = format(&out->arena, "%s/%s", directory, path);
	if (*path == '/' && access(found, F_OK) < 0)
		found = path;
	real = realpath(found, NULL);
	found = real ? format(&out->arena, "%s", real) : NULL;
	free(real);
	return found;
}

static const char *quoted_path(struct code_layout *layout, const char *directory, const char *text)
{
	const char *first = strchr(text, '"'), *last = strrchr(text, '"');
	char *path;

	if (first == last)
		return NULL;
	path = format(&layout->out->arena, "%.*s", (int)(last - first - 1), first + 1);
	return host_path(layout, directory, path) ?: path;
}

static void place_segments(struct code_layout *layout, const struct elf_file *file,
			   const char *path, u64 bias)
{
	array_for_each(segment, &file->segments)
		if (segment->executable)
			append(&layout->placed,
			       (struct placed_code){
				       .start = bias + segment->address,
				       .end = bias + segment->address + segment->size,
				       .offset = segment->offset,
				       .path = path,
			       });
}

/* @text is the lowest address of the program's code. */
static void place_program(struct code_layout *layout, const char *text)
{
	const struct elf_file *program = &layout->out->binary;
	u64 lowest = UINT64_MAX;

	array_for_each(segment, &program->segments)
		if (segment->executable)
			lowest = MIN(lowest, segment->address);
	place_segments(layout, program, layout->out->program, number(text) - lowest);
}

static const char *interpreter_of(const struct elf_file *program)
{
	GElf_Phdr header;

	for (int i = 0; gelf_getphdr(program->elf, i, &header); i++) {
		struct cursor c = cursor_at(program->bytes, header.p_offset, program->format);

		if (header.p_type == PT_INTERP)
			return cursor_string(&c);
	}
	return NULL;
}

/* @text is where the process begins, which is in the loader if the program has one. */
static void place_loader(struct code_layout *layout, const char *text)
{
	const char *name = interpreter_of(&layout->out->binary), *path;
	struct elf_file loader;

	if (!name)
		return;
	path = host_path(layout, NULL, name);
	if (!path || !elf_open(&loader, path)) {
		(void)synth_fail(layout->out, "cannot read %s, the program's loader", name);
		return;
	}
	place_segments(layout, &loader, path, number(text) - loader.entry);
	elf_close(&loader);
}

static void open_file(struct code_layout *layout, const char *text)
{
	const char *directory = layout->directory, *path;
	u64 descriptor;

	if (!find_result(text, &descriptor))
		return;
	if (!starts_with(text, "AT_FDCWD"))
		directory = hash_get(&layout->open_files, number(text));
	path = quoted_path(layout, directory, text);
	if (path)
		(void)must(hash_set(&layout->open_files, descriptor, (void *)path));
}

static void close_file(struct code_layout *layout, const char *text)
{
	(void)must(hash_set(&layout->open_files, number(text), "a file without a name"));
}

static void change_directory(struct code_layout *layout, const char *text)
{
	u64 result;

	if (!find_result(text, &result))
		return;
	if (*text == '"')
		layout->directory = quoted_path(layout, layout->directory, text);
	else
		layout->directory = hash_get(&layout->open_files, number(text));
}

static void map_memory(struct code_layout *layout, const char *text)
{
	struct arguments arguments;
	const char *path = NULL;

	split_arguments(&arguments, text);
	if (!strstr(arguments.at[ARG_PROTECTION], "PROT_EXEC"))
		return;
	if (!strstr(arguments.at[ARG_FLAGS], "MAP_ANONYMOUS"))
		path = hash_get(&layout->open_files, number(arguments.at[ARG_DESCRIPTOR])) ?:
			       "a file without a name";
	layout->mapping = (struct placed_code){
		.end = number(arguments.at[ARG_LENGTH]),
		.offset = number(arguments.at[ARG_OFFSET]),
		.path = path,
	};
}

static void finish_mapping(struct code_layout *layout, const char *line)
{
	struct placed_code *mapping = &layout->mapping;

	if (find_result(line, &mapping->start)) {
		mapping->end += mapping->start;
		append(&layout->placed, *mapping);
	}
	*mapping = (struct placed_code){ 0 };
}

static struct placed_code range_of(const struct arguments *arguments)
{
	u64 start = number(arguments->at[ARG_ADDRESS]);

	return (struct placed_code){ .start = start,
				     .end = start + number(arguments->at[ARG_LENGTH]) };
}

static bool overlap(const struct placed_code *a, const struct placed_code *b)
{
	return a->start < b->end && b->start < a->end;
}

static void unmap_memory(struct code_layout *layout, const char *text)
{
	struct arguments arguments;
	struct placed_code range;

	split_arguments(&arguments, text);
	range = range_of(&arguments);
	array_for_each(code, &layout->placed)
		code->was_unmapped |= overlap(code, &range);
}

/* Code that is made where a file once was must not be taken for that file's. */
static void protect_memory(struct code_layout *layout, const char *text)
{
	struct arguments arguments;
	struct placed_code range;
	bool is_reused = false;

	split_arguments(&arguments, text);
	range = range_of(&arguments);
	array_for_each(code, &layout->placed)
		if (overlap(code, &range))
			is_reused = code->was_unmapped;
	if (is_reused && strstr(arguments.at[ARG_PROTECTION], "PROT_EXEC"))
		append(&layout->placed, range);
}

static const struct {
	const char *beginning; /* after the pid, if the line has one */
	void (*learn)(struct code_layout *layout, const char *rest);
} lessons[] = {
	{ .beginning = "start_code ", .learn = place_program },
	{ .beginning = "entry ", .learn = place_loader },
	{ .beginning = " openat(", .learn = open_file },
	{ .beginning = " close(", .learn = close_file },
	{ .beginning = " chdir(", .learn = change_directory },
	{ .beginning = " fchdir(", .learn = change_directory },
	{ .beginning = " mmap(", .learn = map_memory },
	{ .beginning = " munmap(", .learn = unmap_memory },
	{ .beginning = " mprotect(", .learn = protect_memory },
};

void code_layout_learn(struct code_layout *layout, const char *line)
{
	const char *text = line + strspn(line, "0123456789");

	for (size_t i = 0; i < ARRAY_SIZE(lessons); i++)
		if (starts_with(text, lessons[i].beginning))
			lessons[i].learn(layout, text + strlen(lessons[i].beginning));
	if (layout->mapping.end && strstr(line, " = "))
		finish_mapping(layout, line);
}

static bool is_same_code(const struct placed_code *a, const struct placed_code *b)
{
	if (!a->path || !b->path)
		return a->path == b->path;
	return same_string(a->path, b->path) && a->start - a->offset == b->start - b->offset;
}

static const char *name_of(const struct placed_code *code)
{
	return code->path ?: "code of no file";
}

struct placed_code *code_layout_find(struct code_layout *layout, u64 address)
{
	struct placed_code *found = NULL;

	array_for_each(code, &layout->placed) {
		if (address < code->start || address >= code->end)
			continue;
		if (found && !is_same_code(found, code)) {
			(void)synth_fail(layout->out,
					 "%s ran where %s had; synth cannot tell them apart",
					 name_of(code), name_of(found));
			return NULL;
		}
		found = found ?: code;
	}
	if (!found || !found->path)
		return NULL;
	if (!found->file.elf && !elf_open(&found->file, found->path)) {
		(void)synth_fail(layout->out, "code ran from %s, which cannot be read as ELF",
				 found->path);
		return NULL;
	}
	return found;
}

void code_layout_free(struct code_layout *layout)
{
	array_for_each(code, &layout->placed)
		if (code->file.elf)
			elf_close(&code->file);
	array_free(&layout->placed);
	hash_free(&layout->open_files);
}
