/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The table behind record_codec(). */
#ifndef PERFPROOF_DATA_LAYOUTS_H
#define PERFPROOF_DATA_LAYOUTS_H

#include "base/build_id.h"
#include "data/abi.h"
#include "data/codec.h"

struct record;

struct record_layout {
	const char *name;
	void (*codec)(struct codec *c, struct record *record); /* NULL if there is no body */
};

extern const struct record_layout kernel_records[RECORD_CALLCHAIN_DEFERRED + 1];
extern const struct record_layout recorder_records[NR_RECORD_TYPES];

/* The 20 bytes in which a build id is kept. Its size is kept elsewhere, if at all. */
static inline void build_id_codec(struct codec *c, struct build_id *id)
{
	struct bytes bytes = build_id_bytes(id);

	codec_bytes(c, "build_id", &bytes, BUILD_ID_MAX);
	if (codec_fills(c))
		*id = build_id_from(bytes.data, bytes.size);
}

#endif
