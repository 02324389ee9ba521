// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/printable.h"

void error_format(struct pp_error *error, enum pp_error_kind kind, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(error->message, sizeof(error->message), format, args);
	va_end(args);
	make_printable(error->message);
	error->kind = kind;
}
