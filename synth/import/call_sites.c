// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/call_sites.h"

static void add_if_call(struct call_sites *calls, const struct elf_file *program,
			const struct listed_instruction *i)
{
	struct code code;
	unsigned int length;

	if (!i->target || !elf_code(program, i->address, &code))
		return;
	length = calls->machine->call(code_cursor(&code, 0), false);
	if (length)
		append(&calls->all,
		       (struct call_site){ .caller = i->function,
					   .callee = i->target,
					   .return_offset = i->address + length - i->start });
}

int call_sites_read(struct call_sites *calls, const char *path, const char *objdump,
		    struct pp_error *error)
{
	struct elf_file program;
	int result;

	*calls = (struct call_sites){ .listing = { .path = path, .objdump = objdump } };
	elf_version(EV_CURRENT);
	if (!elf_open(&program, path))
		return fail(error, "%s: there is no ELF file", path);
	calls->machine = stepped_machine_for(&program);
	if (!calls->machine) {
		elf_close(&program);
		return fail(error, "%s: synth/machines.c has no row for its architecture", path);
	}
	result = listing_read_instructions(&calls->listing, error);
	array_for_each(instruction, &calls->listing.instructions)
		add_if_call(calls, &program, instruction);
	elf_close(&program);
	return result;
}

void call_sites_free(struct call_sites *calls)
{
	array_free(&calls->all);
	listing_free(&calls->listing);
}
