// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/tables.h"

#include "harness/scenario/cfi_step.h"

enum { MOST_FRAMES = 256, USER_ADDRESS_BITS = 48 };

struct walk {
	struct true_sample *sample;
	const struct mapped_files *files;
	s32 pid;
	struct cfi_machine machine;
	u64 pc;
	bool is_exact; /* @pc is about to run; otherwise it is a return address */
	size_t depth;
	u16 traits[MOST_FRAMES];
};

static u16 traits_of_file(const struct mapped_file *file)
{
	const struct binary *binary = file->binary;
	u16 traits = 0;

	if (same_string(file->path, "[vdso]"))
		traits |= TRAIT_VDSO;
	if (file->replaces_another)
		traits |= TRAIT_REPLACED;
	if (binary && binary->has_shifted_code)
		traits |= TRAIT_SHIFTED;
	if (binary && !binary->has_frame_header)
		traits |= TRAIT_NO_HEADER;
	if (binary && binary->has_mini_debug_info)
		traits |= TRAIT_MINI_DEBUG;
	return traits;
}

/* Without a truth that says so, it is the one thing in a vdso that other code returns to. */
static bool is_trampoline(const struct walk *w)
{
	const struct true_sample *s = w->sample;
	size_t i = w->depth;

	if (!s->frames)
		return i && w->traits[i] & TRAIT_VDSO && !(w->traits[i - 1] & TRAIT_VDSO);
	return s->frames[i].kind == FRAME_TRAMPOLINE ||
	       (i + 1 < s->nr_frames && s->frames[i + 1].kind == FRAME_INTERRUPTED);
}

static Dwarf_Frame *find_row(struct walk *w)
{
	const struct mapped_file *file = mapped_file_at(w->files, w->pid, w->pc);
	const struct binary_frame *frame = NULL;
	u16 *traits = &w->traits[w->depth];
	u64 address;

	*traits = file ? traits_of_file(file) : 0;
	if (is_trampoline(w))
		*traits |= TRAIT_TRAMPOLINE;
	if (file && file->binary &&
	    binary_address_of(file->binary, w->pc - file->start + file->offset, &address))
		frame = binary_frame(file->binary, address - !w->is_exact);
	if (frame && frame->is_in_debug_frame)
		*traits |= TRAIT_DEBUG_FRAME;
	return frame ? frame->row : NULL;
}

static u64 plain_address(struct walk *w, u64 address)
{
	const struct arch *arch = w->machine.arch;

	if (arch->address_widths && address >> USER_ADDRESS_BITS) {
		w->traits[w->depth] |= TRAIT_SIGNED;
		address = bit_field(address, 0, USER_ADDRESS_BITS);
	}
	return address & ~(u64)arch->mode_bits;
}

/* Moves on to the caller, if the tables give the true one. Otherwise it marks why they do not. */
static bool step(struct walk *w)
{
	static const u16 obstacles[] = {
		[CFI_BELOW_SP] = TRAIT_BELOW_SP,
		[CFI_BEYOND_DUMP] = TRAIT_CUT,
		[CFI_UNKNOWN] = TRAIT_WRONG_CFI,
	};
	const struct true_sample *s = w->sample;
	bool has_caller = w->depth + 1 < s->nr_frames;
	Dwarf_Frame *row = find_row(w);
	u16 *traits = &w->traits[w->depth];
	enum cfi_result result;

	if (!row) {
		*traits |= TRAIT_NO_CFI;
		return false;
	}
	result = cfi_step(&w->machine, row, &w->pc, &w->is_exact);
	/* The truth knows how many frames the dump holds. */
	if (result == CFI_BEYOND_DUMP && has_caller && (!s->cut || w->depth + 1 < s->cut))
		result = CFI_UNKNOWN;
	if (result != CFI_FOUND) {
		*traits |= obstacles[result];
		return false;
	}
	w->pc = plain_address(w, w->pc);
	if (w->is_exact)
		*traits |= TRAIT_TRAMPOLINE;
	if (s->frames && w->pc != (has_caller ? s->frames[w->depth + 1].address : 0)) {
		*traits |= TRAIT_WRONG_CFI;
		return false;
	}
	/* An ordinary row for a trampoline hides that the next frame was interrupted. */
	if (s->frames && has_caller && s->frames[w->depth + 1].kind == FRAME_INTERRUPTED &&
	    !w->is_exact) {
		*traits |= TRAIT_WRONG_CFI;
		return false;
	}
	return w->pc;
}

void tables_follow(struct true_sample *sample, const struct record *record,
		   const struct mapped_files *files, struct arena *arena)
{
	const struct mapped_file *file = mapped_file_at(files, record->id.pid, sample->pc);
	struct walk w = {
		.sample = sample,
		.files = files,
		.pid = record->id.pid,
		.pc = sample->pc,
		.is_exact = true,
	};

	if (!record->sample.stack.size || !file)
		return;
	if (file->binary && cfi_machine_start(&w.machine, file->binary, record)) {
		while (step(&w) && w.depth + 1 < MOST_FRAMES)
			w.depth++;
	} else {
		w.traits[0] = traits_of_file(file) | TRAIT_NO_CFI;
	}
	if (w.traits[w.depth] & (TRAIT_NO_CFI | TRAIT_WRONG_CFI | TRAIT_BELOW_SP)) {
		sample->tabled = w.depth + 1;
		if (!w.depth)
			w.traits[0] |= TRAIT_UNTABLED;
	}
	sample->nr_traits = w.depth + 1;
	sample->traits = must(arena_copy(arena, w.traits, sample->nr_traits * sizeof(*w.traits)));
	for (size_t i = 0; i < sample->nr_traits; i++)
		sample->all_traits |= w.traits[i];
}
