/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Where records begin and end, when the sizes in their headers cannot be trusted. perf.data has no
 * checksum, so a size that has grown would swallow the next records without a trace. But a record's
 * content implies a size too, and headers are regular enough to be recognised.
 *
 * Nothing here fails: what cannot be checked is taken to be right.
 */
#ifndef PERFPROOF_DATA_FRAMING_H
#define PERFPROOF_DATA_FRAMING_H

#include "data/raw_record.h"
#include "data/record.h"

/* So many records in a row make a place sound, and they fit in so many bytes. */
enum { SOUND_RECORDS = 3, SOUND_SPAN = SOUND_RECORDS * RECORD_MAX_SIZE };

/* Records of known types follow one another from here; or, with @at_end, exactly to the end. */
bool records_are_sound(struct cursor bytes, bool at_end);

/* For one stream. A zeroed one checks nothing until it is given the events. */
struct framing {
	const struct events *events;
	u32 checked_size[NR_RECORD_TYPES]; /* the last that was right, so most need no check */
	struct arena arena;
	struct text encoded;
};

/*
 * A size, other than @record's own, that its content allows and after which a header could begin;
 * or 0. @bytes begin with the record's header, and hold as much as is at hand.
 */
u32 framing_other_size(struct framing *framing, const struct raw_record *record,
		       struct cursor bytes);
void framing_free(struct framing *framing);

#endif
