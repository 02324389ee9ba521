/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* How libperfproof reports a failure. */
#ifndef PERFPROOF_ERROR_H
#define PERFPROOF_ERROR_H

enum pp_error_kind {
	PP_ERROR_NONE = 0,
	PP_ERROR_UNUSABLE = 1, /* wrong arguments, or nothing could be read */
	PP_ERROR_DAMAGED = 2, /* part of the input was lost; the rest was delivered */
	PP_ERROR_MEMORY = 3,
	PP_ERROR_OUTPUT = 4, /* a result could not be written */
};

struct pp_error {
	enum pp_error_kind kind;
	char message[1024]; /* one line: the file, the place and the cause */
};

#endif
