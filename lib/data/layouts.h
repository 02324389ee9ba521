/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The table behind record_codec(). */
#ifndef PERFPROOF_DATA_LAYOUTS_H
#define PERFPROOF_DATA_LAYOUTS_H

#include "data/record.h"

struct record_layout {
	const char *name;
	void (*codec)(struct codec *c, struct record *record); /* NULL if there is no body */
};

extern const struct record_layout kernel_records[RECORD_CALLCHAIN_DEFERRED + 1];
extern const struct record_layout recorder_records[NR_RECORD_TYPES];

/* The 20 bytes in which a build id is kept. Its size is kept elsewhere, if at all. */
void build_id_codec(struct codec *c, struct build_id *id);

#endif
