/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The statements of a case: samples in a binary, and what binutils says of each. */
#ifndef PERFPROOF_SYNTH_IMPORT_DESCRIBE_H
#define PERFPROOF_SYNTH_IMPORT_DESCRIBE_H

#include "base/text.h"

/* What a sample of describe_lines() has beside its address. */
enum sample_shape {
	SHAPE_REGISTERS, /* and a stack that is too short to unwind */
	SHAPE_CHAIN, /* a recorded one, of one frame */
	SHAPE_KERNEL_CHAIN,
};
#define SAMPLE_SHAPES "registers|chain|kernel"

struct describe_options {
	const char *binary, *objdump;
	u64 bias; /* is added to the binary's addresses */
	enum sample_shape shape;
};

/* Each instruction for which GNU's and LLVM's addr2line give the same lines, with its frames. */
int describe_lines(struct text *out, const struct describe_options *options,
		   struct pp_error *error);
/* The first and the last instruction of each PLT entry that has a name. */
int describe_stubs(struct text *out, const struct describe_options *options,
		   struct pp_error *error);

#endif
