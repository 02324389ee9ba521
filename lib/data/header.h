/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * All that a recording holds beside its records. A pipe sends it as records, before the others.
 *
 * A zeroed header is empty. It owns copies of whatever is added to it, so records may be released
 * afterwards. The reader fills one and the writer takes one; a change needs the only access.
 */
#ifndef PERFPROOF_DATA_HEADER_H
#define PERFPROOF_DATA_HEADER_H

#include "data/features.h"

enum container {
	CONTAINER_FILE,
	CONTAINER_PIPE,
};

enum {
	PIPE_HEADER_SIZE = 16,
	FEATURELESS_HEADER_SIZE = 72,
	FILE_HEADER_SIZE = 104,
	SECTION_SIZE = 16,
};

/* "PERFILE2" is a u64, so it tells the byte order. "PERFFILE" is a string, and does not. */
#define PERF_MAGIC UINT64_C(0x32454c4946524550)
#define OLD_PERF_MAGIC "PERFFILE"

struct section {
	u64 offset, size;
};

/* What follows the magic. */
struct file_header {
	u64 size, attr_size;
	struct section attrs, data, event_types;
};

struct header {
	enum container container;
	struct byte_format format;
	bool old_magic;
	struct section data;
	struct events events;
	struct features features;
	struct arena arena; /* holds the features */
};

/* "perf stat record" writes the feature too, with the type 0 for none. */
static inline bool header_is_compressed(const struct header *header)
{
	return header->features.present[FEATURE_COMPRESSED] && header->features.compression.type;
}

/* The layouts at the start of a file. */
void section_codec(struct codec *c, struct section *section);
void file_header_codec(struct codec *c, struct file_header *file);
/* The bitmap of features, in words of the writer's size. */
void feature_bits_codec(struct codec *c, bool present[NR_FEATURE_BITS]);

/*
 * Decodes a copy of one feature's section into the header. Returns 0, or -1 with the field at fault
 * in *@bad_field; that is NULL when memory has run out.
 */
int header_add_feature(struct header *header, unsigned int feature, struct bytes section,
		       const char **bad_field);
/* The same for a record. Most types add nothing. */
int header_add_record(struct header *header, const struct record *record, const char **bad_field);
/* Whether header_add_record() has a use for this type. */
bool record_adds_to_header(u32 type);

/* Makes the EVENT_DESC feature from the events. False when memory has run out. */
bool header_describe_events(struct header *header);

void header_free(struct header *header);

#endif
