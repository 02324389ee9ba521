// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/programs.h"

#include <unistd.h>

#include "util/chance.h"

int programs_open(struct programs *programs, const char *fixtures, struct arena *arena,
		  struct pp_error *error)
{
	static const struct program known[NR_PROGRAMS] = {
		{ .form = "le64", .machine = "x86_64" },
		{ .form = "le32", .machine = "i386" },
		{ .form = "be64", .machine = "s390x" },
	};

	for (size_t i = 0; i < NR_PROGRAMS; i++) {
		const char *symfs = format(arena, "%s/%s/symfs", fixtures, known[i].machine);
		const char *path = format(arena, "%s" PROGRAM_PATH, symfs);
		struct program *program = &programs->all[i];

		*program = known[i];
		program->binary = binary_open(path, symfs);
		if (!program->binary || !program->binary->functions.count)
			return fail(error, "cannot read the functions of %s; run make", path);
	}
	return 0;
}

int programs_describe(struct programs *programs, const char *folder, struct arena *arena,
		      struct pp_error *error)
{
	enum { PAGE = 0x1000 };
	const u64 usual = 0x7f0000021000;
	const struct described_program known[NR_DESCRIBED] = {
		{ .name = "gcc", .start = usual, .file_offset = PAGE },
		{ .name = "gcc",
		  .description = "gcc-chain",
		  .start = usual,
		  .file_offset = PAGE,
		  .has_chains = true },
		{ .name = "clang", .start = usual, .file_offset = PAGE },
		{ .name = "cxx", .start = usual, .file_offset = PAGE },
		{ .name = "clang-cxx", .start = usual, .file_offset = PAGE },
		{ .name = "lto", .start = usual, .file_offset = PAGE },
		{ .name = "rust", .start = usual, .file_offset = PAGE },
		{ .name = "clones", .start = usual, .file_offset = 2 * (u64)PAGE },
		{ .name = "dwarf4", .start = 0x7f0000201000, .file_offset = PAGE },
		{ .name = "fixed", .start = 0x401000, .file_offset = PAGE },
	};

	for (size_t i = 0; i < NR_DESCRIBED; i++) {
		struct described_program *program = &programs->described[i];
		const char *path =
			format(arena, "%s/%s.inc", folder,
			       known[i].description ? known[i].description : known[i].name);

		*program = known[i];
		if (access(path, F_OK) == 0 &&
		    statements_read(&program->samples, path, 1, arena, error) < 0)
			return -1;
	}
	return 0;
}

void programs_close(struct programs *programs)
{
	for (size_t i = 0; i < NR_DESCRIBED; i++)
		array_free(&programs->described[i].samples.all);
	for (size_t i = 0; i < NR_PROGRAMS; i++)
		if (programs->all[i].binary)
			binary_close(programs->all[i].binary);
}

const struct program *programs_find(const struct programs *programs, const char *form)
{
	for (size_t i = 0; i < NR_PROGRAMS; i++)
		if (same_string(programs->all[i].form, form))
			return &programs->all[i];
	return NULL;
}

u64 program_choose_offset(const struct program *program, u64 seed)
{
	const struct binary *binary = program->binary;
	const struct binary_function *function =
		&binary->functions.at[chance_below(seed, "function", binary->functions.count)];
	const u64 edges[] = { 0, 1, function->size - 1 };
	const u64 address = function->start + chance_of(seed, "edge", edges);

	array_for_each(segment, &binary->segments)
		if (address - segment->address < segment->size)
			return address - segment->address + segment->offset;
	return 0;
}

const char *program_function_at(const struct program *program, u64 offset, u64 *into)
{
	const char *name = NULL;
	u64 address;

	if (!binary_address_of(program->binary, offset, &address))
		return NULL;
	array_for_each(function, &program->binary->functions) {
		if (address != function->start && address - function->start >= function->size)
			continue;
		if (name || !function->size)
			return NULL;
		name = function->name;
		*into = address - function->start;
	}
	return name;
}
