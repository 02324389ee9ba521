/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Source lines and inlined calls, as "script" and "report" show them. Only "truth source" asks for
 * these readings, so they are not in the table of adapters. Each cuts up @output.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_SOURCE_H
#define PERFPROOF_HARNESS_ADAPTER_SOURCE_H

#include "harness/facts/facts.h"

#define KIND_CALL_PATH "call-path"
#define UNKNOWN_LINE "?"

/* A sample's key is its number from 1. Each frame gives a "function", "inlined" and any "line". */
void source_read_samples(struct facts *facts, char *output);

/*
 * Of a report with -n and one sort key: a row has its "hundredths" and its "count". Each folded
 * call path is an item with its "count".
 */
void source_read_report(struct facts *facts, char *output, bool paths_have_lines);

/* What stands for a frame in the key of a row or a path. @function or @line may be NULL. */
const char *source_frame_name(struct arena *arena, const char *function, const char *line,
			      bool is_inlined);
/* Gives @row, the last of @facts, the key @name, and a number if others have that name. */
void source_key_row(struct facts *facts, struct fact_item *row, const char *name);

#endif
