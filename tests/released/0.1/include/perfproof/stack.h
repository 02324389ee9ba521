/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Why a call stack ends where it does. */
#ifndef PERFPROOF_STACK_H
#define PERFPROOF_STACK_H

enum pp_stack_end {
	PP_STACK_COMPLETE = 0, /* at the thread's first function */
	PP_STACK_DUMP_EXHAUSTED = 1, /* the next frame is beyond the recorded part of the stack */
	PP_STACK_NO_INFORMATION = 2, /* the code has no usable unwind information */
	PP_STACK_IMAGE_MISSING = 3, /* the file with the code was not found */
	PP_STACK_BUILD_ID_MISMATCH = 4, /* the file that was found is another build */
	PP_STACK_DEPTH_LIMIT = 5,
	PP_STACK_AS_RECORDED = 6, /* the kernel or the hardware made it, and did not say */
};

#ifdef __cplusplus
extern "C"
#endif
	const char *
	pp_stack_end_name(enum pp_stack_end end);

#endif
