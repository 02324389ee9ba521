/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One sample of a recorded fixture: what its truth says, and what its recording adds to that. */
#ifndef PERFPROOF_HARNESS_SCENARIO_SAMPLE_H
#define PERFPROOF_HARNESS_SCENARIO_SAMPLE_H

#include "base/types.h"

/* What an unwinder meets at a frame. A case chooses samples by these, and a signature tells them.
 */
enum frame_trait {
	TRAIT_VDSO = 1 << 0,
	TRAIT_TRAMPOLINE = 1 << 1, /* of a signal handler */
	TRAIT_SIGNED = 1 << 2, /* its return address has a signature */
	TRAIT_REPLACED = 1 << 3, /* its file was mapped where another had been */
	TRAIT_SHIFTED = 1 << 4, /* its code is not where its file's offsets suggest */
	TRAIT_DEBUG_FRAME = 1 << 5, /* its unwind information is only in .debug_frame */
	TRAIT_NO_HEADER = 1 << 6, /* its file has no .eh_frame_hdr */
	TRAIT_MINI_DEBUG = 1 << 7, /* its file has .gnu_debugdata */
	/* The unwind tables do not lead to its caller, because... */
	TRAIT_NO_CFI = 1 << 8,
	TRAIT_WRONG_CFI = 1 << 9,
	TRAIT_BELOW_SP = 1 << 10, /* they need a slot below the stack pointer, which no dump has */
	TRAIT_UNTABLED = 1 << 11, /* one of those three holds for the sampled frame itself */
	TRAIT_CUT = 1 << 12, /* the dump ends before its caller */
};

/* In the order of their bits, between spaces. */
#define FRAME_TRAIT_NAMES                                                                            \
	"vdso trampoline signed replaced shifted debug-frame no-header mini-debug no-cfi wrong-cfi " \
	"below-sp untabled cut"

enum true_frame_kind {
	FRAME_SAMPLED,
	FRAME_INTERRUPTED, /* by a signal, before the instruction at its address */
	FRAME_CALLER, /* its address is the return address */
	FRAME_TRAMPOLINE, /* the same, but no call precedes it */
};

struct true_frame {
	u64 address;
	enum true_frame_kind kind;
	const char *file; /* or NULL */
};

struct true_sample {
	u64 time;
	s32 tid;
	bool is_in_truth, is_in_recording;

	/* From the truth. A step has its frames, and a sampled stack its phase and its leaf. */
	const char *scope; /* the function of a step, or the phase */
	struct true_frame *frames;
	size_t nr_frames;
	const char *leaf; /* "main+0x20", or "libc.so.6@743" with the place in its page */
	u64 nr_kernel_frames;
	u64 cut; /* not 0: the dump holds only this many frames */

	/* From the recording. */
	const u64 *kernel_frames; /* NULL if it does not have as many as the truth says */
	u64 pc; /* in user space; 0 if it is not known */
	const char *file; /* that has @pc, or NULL */

	/* From following the binaries' unwind tables; see tables.h. */
	size_t tabled; /* they decide only so many frames; SIZE_MAX if they decide the end too */
	const u16 *traits; /* of each frame that they reach */
	size_t nr_traits;
	u16 all_traits;
};

#endif
