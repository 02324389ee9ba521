// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/kernel.h"

#include "harness/explore/slots.h"
#include "harness/explore/steps.h"

/* The places of its parts, from its start. The first page has only the symbol that anchors it. */
enum {
	CORE_PLACE = 0x1000,
	GAP_PLACE = 0x800000,
	MODULES_PLACE = 0x1000000,
	PROGRAMS_PLACE = 0x2000000
};
enum {
	NR_PROGRAMS_MADE = 4,
	PROGRAM_SIZE = 0x80,
	PROGRAM_ONE_IN = 4,
	GAP_ONE_IN = 8,
	EMPTY_ONE_IN = 4,
	UNNAMED_BITS = 20
};
enum { MODULE_TEXT_OFFSET = 0x100, MOVED_AT_BOOT = 0x600000 };
enum { KSYMBOL_BPF = 1, KSYMBOL_OUT_OF_LINE = 2, KSYMBOL_DROPPED = 1 };

/* The core comes first. */
static const char *const part_names[NR_KERNEL_PARTS] = { "core", "ext4", "snd_pcm" };

static bool has_names(const struct sketch *sketch)
{
	return sketch_has(sketch, WITH_KERNEL) && sketch_has(sketch, WITH_KERNEL_NAMES);
}

static bool has_vmlinux(const struct sketch *sketch)
{
	return has_names(sketch) && sketch_has(sketch, WITH_VMLINUX);
}

/* Beside a vmlinux, the subject would look for a module's file on its own machine. */
static unsigned int count_parts(const struct sketch *sketch)
{
	return sketch_has(sketch, WITH_MODULES) && !has_vmlinux(sketch) ? NR_KERNEL_PARTS : 1;
}

static u64 kernel_start(const struct setup *setup)
{
	return setup->is_32_bit ? 0xc1000000ULL : 0xffffffff81000000ULL;
}

/* The modules touch each other. */
static u64 start_of(const struct setup *setup, unsigned int part)
{
	return kernel_start(setup) +
	       (part ? MODULES_PLACE + (part - 1ULL) * SLOTS_SIZE : CORE_PLACE);
}

static struct slotted_code code_of(const struct sketch *sketch, unsigned int part)
{
	const bool has_file = part ? chance_one_in(sketch->seed, part_names[part], 2) :
				     has_vmlinux(sketch);

	return (struct slotted_code){ .name = part_names[part], .is_listed = !has_file };
}

void ask_kernel(struct query *query, struct text *command)
{
	ask_script(query, command);
	if (!has_vmlinux(query->setup->sketch))
		return;
	query_put_in_place(query);
	text_puts(command, " --vmlinux symfs/boot/image");
}

u64 kernel_choose_address(const struct recorder *r, u64 seed)
{
	const struct sketch *sketch = r->setup->sketch;
	/* perf names no module until a sample has been in the core, which would hide all else. */
	const unsigned int part =
		chance_below(seed, "part", r->has_shown_kernel ? count_parts(sketch) : 1);
	const struct slotted_code code = code_of(sketch, part);

	if (!has_names(sketch))
		return kernel_start(r->setup) + chance_edge(seed, "address", UNNAMED_BITS);
	if (r->has_shown_kernel && chance_one_in(seed, "gap", GAP_ONE_IN))
		return kernel_start(r->setup) + GAP_PLACE;
	if (r->has_shown_kernel && r->live_programs &&
	    chance_one_in(seed, "program", PROGRAM_ONE_IN))
		return kernel_start(r->setup) + PROGRAMS_PLACE +
		       chance_below(seed, "inside", (size_t)NR_PROGRAMS_MADE * PROGRAM_SIZE);
	return start_of(r->setup, part) + slots_choose_offset(r, &code, seed);
}

static const char *program_name(const struct recorder *r, u64 number)
{
	return format(r->query->arena, "bpf_prog_0123456789abcdef_made%" PRIu64, number);
}

static void take_program_sample(struct recorder *r, u64 offset)
{
	const bool is_live = r->live_programs & BIT(offset / PROGRAM_SIZE);

	recorder_means(r, "symbol", is_live ? program_name(r, offset / PROGRAM_SIZE) : "[unknown]");
	if (is_live)
		recorder_means_number(r, "offset", offset % PROGRAM_SIZE);
}

void kernel_take_sample(struct recorder *r, u64 address)
{
	const struct sketch *sketch = r->setup->sketch;
	const u64 programs = kernel_start(r->setup) + PROGRAMS_PLACE;

	if (!has_names(sketch))
		return;
	if (address == kernel_start(r->setup) + GAP_PLACE)
		recorder_means(r, "symbol", "[unknown]");
	if (address >= programs)
		take_program_sample(r, address - programs);
	for (unsigned int part = 0; part < NR_KERNEL_PARTS; part++) {
		const struct slotted_code code = code_of(sketch, part);
		const u64 offset = address - start_of(r->setup, part);

		if (offset >= SLOTS_SIZE)
			continue;
		slots_take_sample(r, &code, offset, &r->kernel_slots[part]);
		if (!part && code.is_listed)
			recorder_means(r, "file", "[kernel.kallsyms]");
	}
}

/* Code without any bytes comes and goes, and changes no name. */
static void write_empty_code(struct recorder *r)
{
	recorder_number(r, "addr", kernel_choose_address(r, r->step->seed));
	text_printf(&r->line, " length=0 type=%d flags=%u name=empty", KSYMBOL_OUT_OF_LINE,
		    chance_below(r->step->seed, "flags", KSYMBOL_DROPPED + 1));
	recorder_end(r);
}

void step_kernel_code(struct recorder *r)
{
	const u64 number = chance_below(r->step->seed, "program", NR_PROGRAMS_MADE);

	if (!has_names(r->setup->sketch))
		return;
	recorder_begin(r, "KSYMBOL", 0);
	if (chance_one_in(r->step->seed, "empty", EMPTY_ONE_IN)) {
		write_empty_code(r);
		return;
	}
	recorder_number(r, "addr", kernel_start(r->setup) + PROGRAMS_PLACE + number * PROGRAM_SIZE);
	text_printf(&r->line, " length=%d type=%d flags=%d name=%s", PROGRAM_SIZE, KSYMBOL_BPF,
		    r->live_programs & BIT(number) ? KSYMBOL_DROPPED : 0, program_name(r, number));
	recorder_end(r);
	r->live_programs ^= BIT(number);
}

static void print_kallsyms(const struct recorder *r, struct text *out)
{
	text_printf(out, "file      kallsyms\nline      %" PRIx64 " T _text\n",
		    kernel_start(r->setup));
	for (unsigned int part = 0; part < NR_KERNEL_PARTS; part++) {
		const struct slotted_code code = code_of(r->setup->sketch, part);

		if (code.is_listed)
			slots_print_lines(r, &code, r->kernel_slots[part], start_of(r->setup, part),
					  part ? code.name : NULL, out);
		/* The model of tables gives the last name no bytes. */
		if (!part && sketch_is_table(r->setup->sketch))
			text_printf(out, "line      %" PRIx64 " T _etext\n",
				    start_of(r->setup, part) + SLOTS_SIZE);
	}
}

static void print_vmlinux(const struct recorder *r, struct text *out)
{
	const struct sketch *sketch = r->setup->sketch;
	const struct slotted_code code = code_of(sketch, 0);
	const u64 start = kernel_start(r->setup) -
			  (chance_one_in(sketch->seed, "moved", 2) ? MOVED_AT_BOOT : 0);

	text_printf(out, "elf       symfs/boot/image type=exec arch=%s\n", r->setup->arch->of_elf);
	text_printf(out, "section   .text address=%#" PRIx64 " offset=%#x size=%#x\n", start,
		    CORE_PLACE, CORE_PLACE + SLOTS_SIZE);
	text_printf(out, "symbol    _text value=%#" PRIx64 " type=label\n", start);
	slots_print_symbols(r, &code, r->kernel_slots[0], start + CORE_PLACE, out);
}

/* The recorder makes these up itself, with a sample id of zeros. */
static void print_map(u64 start, u64 length, u64 offset, const char *path, struct text *out)
{
	text_printf(out,
		    "record    MMAP misc=%d pid=-1 tid=0 start=%#" PRIx64 " length=%#" PRIx64
		    " file_offset=%#" PRIx64 " path=%s\n",
		    IN_KERNEL, start, length, offset, path);
}

static void print_module(const struct recorder *r, unsigned int part, struct text *out)
{
	const struct slotted_code code = code_of(r->setup->sketch, part);
	const char *path = format(r->query->arena, "/lib/modules/1.0/%s.ko", code.name);

	if (!code.is_listed) {
		text_printf(out, "elf       symfs%s type=rel arch=%s\n", path,
			    r->setup->arch->of_elf);
		text_printf(out, "section   .text offset=%#x size=%#x\n", MODULE_TEXT_OFFSET,
			    SLOTS_SIZE);
		slots_print_symbols(r, &code, r->kernel_slots[part], 0, out);
	}
	print_map(start_of(r->setup, part), SLOTS_SIZE, 0, path, out);
}

void kernel_print(const struct recorder *r, struct text *out)
{
	const u64 start = kernel_start(r->setup);

	if (!has_names(r->setup->sketch))
		return;
	if (has_vmlinux(r->setup->sketch))
		print_vmlinux(r, out);
	else
		print_kallsyms(r, out);
	print_map(start, CORE_PLACE + SLOTS_SIZE, start, "[kernel.kallsyms]_text", out);
	for (unsigned int part = 1; part < NR_KERNEL_PARTS; part++)
		if (r->kernel_slots[part])
			print_module(r, part, out);
}
