/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* perf's words for the parts of a memory access, and for the abort of a transaction. */
#ifndef PERFPROOF_HARNESS_ADAPTER_ACCESS_WORDS_H
#define PERFPROOF_HARNESS_ADAPTER_ACCESS_WORDS_H

#include "harness/facts/terms.h"

/* "Remote L3 hit" is "hit+l3+remote". A word that is not known is a term as it is. */
const char *read_access_words(const char *text, struct arena *arena);

#endif
