/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Filling in a struct pp_error.
 *
 * Unless its header says otherwise, a function that takes one gives -1 or NULL when it fails, and
 * fills it in only then. The message is one line that names the file, the place and the cause. A
 * function that can fail only for want of memory takes none, and gives false or NULL.
 */
#ifndef PERFPROOF_BASE_ERROR_H
#define PERFPROOF_BASE_ERROR_H

#include <perfproof/error.h>

#include "base/types.h"

/* Control characters in the message become '?', since it may quote the input. */
void error_format(struct pp_error *error, enum pp_error_kind kind, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* These are expressions worth -1, for "return fail(...)". */
#define fail_as(error, kind, ...) (error_format(error, kind, __VA_ARGS__), -1)
#define fail(error, ...) fail_as(error, PP_ERROR_UNUSABLE, __VA_ARGS__)
#define fail_memory(error) fail_as(error, PP_ERROR_MEMORY, "out of memory")

#endif
