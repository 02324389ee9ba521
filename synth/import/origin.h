/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the recording machine's perf printed about a fixture, read by the harness's adapters. */
#ifndef PERFPROOF_SYNTH_IMPORT_ORIGIN_H
#define PERFPROOF_SYNTH_IMPORT_ORIGIN_H

#include "harness/facts/facts.h"

/* Both add the facts of a file in the folder @fixture: origin.header, or origin.script. */
int origin_read_header(struct facts *facts, const char *fixture, struct pp_error *error);
int origin_read_samples(struct facts *facts, const char *fixture, struct pp_error *error);
/* The same, of a file that has each sample without its stack. */
int origin_read_leaves(struct facts *facts, const char *path, struct pp_error *error);

/* The value of the header's item with that key; or "". */
const char *origin_text(const struct facts *header, const char *key);

/* The place of a sample that was printed without a stack. False if it has none. */
bool origin_place(const struct fact_item *sample, struct fact_frame *place);

#endif
