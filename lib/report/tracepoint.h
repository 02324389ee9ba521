/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Prints tracepoints' payloads with libtraceevent, from the formats in the recording. */
#ifndef PERFPROOF_REPORT_TRACEPOINT_H
#define PERFPROOF_REPORT_TRACEPOINT_H

#include "session/session.h"

struct tracepoints;

/* NULL when memory has run out. */
struct tracepoints *tracepoints_new(void);
void tracepoints_free(struct tracepoints *tracepoints);

/* Reads the TRACING_DATA feature, unless that is done. Damage does not fail it. */
int tracepoints_load(struct tracepoints *tracepoints, const struct header *header,
		     struct pp_error *error);
/* As reader_check_damage(), for formats that were needed. */
int tracepoints_check_damage(const struct tracepoints *tracepoints, struct pp_error *error);

/* Appends "system:event" for an attr's config, or nothing. */
void tracepoint_name(struct tracepoints *tracepoints, struct text *out, u64 config);
/* Appends the names of its own fields, between commas; or nothing. */
void tracepoint_field_names(struct tracepoints *tracepoints, struct text *out, u64 config);
/* Any thread may call this. The resolver names the kernel's functions. */
void tracepoint_print(struct tracepoints *tracepoints, struct text *out, const struct item *item,
		      struct resolver *resolver);

#endif
