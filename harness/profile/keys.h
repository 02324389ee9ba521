/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The sort keys: what each says of a hit. Hits that agree in every key make one row. */
#ifndef PERFPROOF_HARNESS_PROFILE_KEYS_H
#define PERFPROOF_HARNESS_PROFILE_KEYS_H

#include "harness/profile/hits.h"

/* Two values are the same if their texts and their identities are. */
struct key_value {
	const char *text; /* as harness/adapter/cells.h spells it */
	const void *identity; /* tells apart what has one name, such as two static functions */
	u64 number; /* for the order; also a part of the identity */
	const char *name; /* for the order; NULL comes last */
	/* What its column also shows, or NULL: */
	const char *mode, *thread_name;
};

enum key_order { IN_ANY_ORDER, BY_NAME, SMALLEST_FIRST, LARGEST_FIRST };

/* Of which address a key speaks. */
enum key_subject { OF_CODE, OF_SOURCE, OF_TARGET, OF_DATA };

struct key_question {
	const struct sort_key *key;
	const struct hit *hit;
	const struct request *request;
	struct arena *arena;
};

struct sort_key {
	const char *name, *alias;
	struct key_value (*read)(const struct key_question *question);
	enum key_order order;
	enum key_subject subject;
	unsigned int part; /* which weight, or which part of a memory access */
	const char *field; /* of the sample */
	const char *filter; /* if this option names one value, the column may be left out */
	bool is_member; /* of a tracepoint; other events lack its column */
	bool shows_sum; /* its column has its number times the row's samples */
};

/* NULL if there is none. */
const struct sort_key *sort_key_named(const char *name);
/* The same, for a member of a tracepoint: "MEMBER" or "EVENT.MEMBER". */
const struct sort_key *sort_key_of_member(const struct profile *profile, const char *name);

/* "main+0x20", or without @with_offset "main". The address in its file if it has no name. */
const char *site_text(const struct site *site, bool with_offset, struct arena *arena);
const char *mode_name(enum cpu_mode mode);

#endif
