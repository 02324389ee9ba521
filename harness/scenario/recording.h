/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Looks into the recording that a subject is given. Of a damaged one, it takes what can be read. */
#ifndef PERFPROOF_HARNESS_SCENARIO_RECORDING_H
#define PERFPROOF_HARNESS_SCENARIO_RECORDING_H

#include "data/header.h"
#include "util/words.h"

typedef void record_visitor(void *context, const struct header *header,
			    const struct record *record);

/* Each record, in the order of their times. False if the file cannot be opened as a recording. */
bool recording_visit(const char *path, record_visitor *visit, void *context);

/*
 * Adds words such as "order=big" and "record=MMAP2", which say what kind of recording it is.
 * docs/defects.md lists them.
 */
void recording_describe(const char *path, struct words *traits, struct arena *arena);

#endif
