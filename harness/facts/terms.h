/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A value that is a set, such as all that is known of where a load was served from. It is written
 * as its terms in the order of the alphabet, between plus signs, so that equal sets are equal
 * texts.
 */
#ifndef PERFPROOF_HARNESS_FACTS_TERMS_H
#define PERFPROOF_HARNESS_FACTS_TERMS_H

#include "util/words.h"

/* The empty set, and any other value that is not known. */
#define VALUE_UNKNOWN "unknown"

struct terms {
	struct words words;
	struct arena *arena;
};

/* Adds one term, or several between plus signs. NULL and "" add nothing. */
void terms_add(struct terms *terms, const char *more);
/* Gives the set's text, and frees the rest. */
const char *terms_finish(struct terms *terms);

static inline bool terms_include(const char *set, const char *term)
{
	return has_word(set, "+", term, "+");
}

#endif
