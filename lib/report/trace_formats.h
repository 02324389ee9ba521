/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Hands a recording's tracepoint formats to libtraceevent, but for those that would crash it. */
#ifndef PERFPROOF_REPORT_TRACE_FORMATS_H
#define PERFPROOF_REPORT_TRACE_FORMATS_H

#include "base/cursor.h"

/* libtraceevent trusts the offsets in a payload, which have 16 bits, and so do their lengths. */
enum { PAYLOAD_ROOM = 3 << 16 };

struct tep_handle;

/* NULL when memory has run out. @whole says that nothing was cut off or left out. */
struct tep_handle *trace_formats_read(struct bytes tracing_data, bool *whole);

#endif
