// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/library.h"

#include "harness/explore/slots.h"

enum { TEXT_OFFSET = 0x1000 };

/* Where its symbols are. */
enum keeping { IN_ITSELF, ONLY_EXPORTED, BY_DEBUG_LINK, BY_BUILD_ID, EMBEDDED, NR_KEEPINGS };

#define ID_START "ab"
#define ID_REST "cdef0123456789abcdef0123456789abcdef01"

static enum keeping keeping_of(const struct sketch *sketch)
{
	if (!sketch_has(sketch, WITH_DEBUG_FILE))
		return IN_ITSELF;
	return 1 + chance_below(sketch->seed, "keeping", NR_KEEPINGS - 1);
}

static struct slotted_code code_of(const struct recorder *r)
{
	const enum keeping keeping = keeping_of(r->setup->sketch);

	return (struct slotted_code){
		.name = "named",
		.may_be_mangled = true,
		/* perf ends a symbol without a size at the next one of its own table. */
		.has_sizes = keeping == EMBEDDED,
		.is_exported = keeping != IN_ITSELF,
		.has_only_exported = keeping == ONLY_EXPORTED,
	};
}

u64 library_choose_offset(const struct recorder *r, u64 seed)
{
	const struct slotted_code code = code_of(r);

	return TEXT_OFFSET + slots_choose_offset(r, &code, seed);
}

void library_take_sample(struct recorder *r, u64 offset)
{
	const struct slotted_code code = code_of(r);

	if (offset - TEXT_OFFSET < SLOTS_SIZE)
		slots_take_sample(r, &code, offset - TEXT_OFFSET, &r->library_slots);
}

void library_use(struct recorder *r, u64 offset)
{
	if (offset - TEXT_OFFSET < SLOTS_SIZE)
		r->library_slots |= BIT((offset - TEXT_OFFSET) / SLOT_SIZE);
}

void step_library_symbol(struct recorder *r)
{
	r->library_slots |= BIT(chance_below(r->step->seed, "slot", NR_SLOTS));
}

/* A linker may put code at its offset, a page further, or anywhere. */
static void print_file(const struct recorder *r, bool is_embedded, const char *path,
		       const char *options, struct text *out)
{
	static const u64 addresses[] = { TEXT_OFFSET, 2 * (u64)TEXT_OFFSET, 0x34561000 };
	const u64 address = chance_of(r->setup->sketch->seed, "text", addresses);
	struct slotted_code code = code_of(r);

	code.leaves_out_exported = is_embedded;
	text_printf(out, "elf       %s arch=%s%s\n", path, r->setup->arch->of_elf, options);
	text_printf(out, "section   .text address=%#" PRIx64 " offset=%#x size=%#x\n", address,
		    TEXT_OFFSET, SLOTS_SIZE);
	slots_print_symbols(r, &code, r->library_slots, address, out);
	/* Every shared library has a .dynsym, even if none of its own symbols is there. */
	if (code.is_exported && !is_embedded)
		text_puts(out, "symbol    abort section=undefined dynamic=yes\n");
}

void library_print(const struct recorder *r, struct text *out)
{
	static const struct {
		const char *options;
		const char *debug_path, *debug_options;
	} files[NR_KEEPINGS] = {
		[IN_ITSELF] = { .options = "" },
		[ONLY_EXPORTED] = { .options = " part=stripped" },
		[BY_DEBUG_LINK] = { .options = " part=stripped debuglink=symfs/w/named.debug",
				    .debug_path = "symfs/w/named.debug",
				    .debug_options = " part=debug" },
		[BY_BUILD_ID] = { .options = " part=stripped build_id=" ID_START ID_REST,
				  .debug_path = "symfs/usr/lib/debug/.build-id/" ID_START
						"/" ID_REST ".debug",
				  .debug_options = " part=debug build_id=" ID_START ID_REST },
		[EMBEDDED] = { .options = " part=stripped debugdata=embedded",
			       .debug_path = "embedded",
			       .debug_options = " part=debug compression=xz" },
	};
	const enum keeping keeping = keeping_of(r->setup->sketch);

	if (!r->library_slots)
		return;
	if (files[keeping].debug_path)
		print_file(r, keeping == EMBEDDED, files[keeping].debug_path,
			   files[keeping].debug_options, out);
	print_file(r, false, "symfs" LIBRARY_PATH, files[keeping].options, out);
}
