/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An output as a reproducer's script sees it. Punctuation, padding, "0x" and leading zeros are
 * taken out, each word stands between spaces, and each line ends with ";".
 */
#ifndef PERFPROOF_HARNESS_REPRODUCE_OUTPUT_WORDS_H
#define PERFPROOF_HARNESS_REPRODUCE_OUTPUT_WORDS_H

#include "util/words.h"

/* For the regular expressions that are matched against it. */
#define REST_OF_LINE "[^;]*;"

/* The shell's own way to the same words, as a filter. */
extern const char words_filter[];

/*
 * For a fault that may lie in a sign, as of a number or of an array: makes a word of each, before
 * the rest of the punctuation goes.
 */
const char *spell_signs(const char *output, struct arena *arena);
extern const char signs_filter[];

bool is_small_hex(char c);
/* The next word at or after @text, which must not be inside one. It is empty at the end. */
const char *find_word(const char *text, size_t *length);
/* Each word, and a space after it. */
void print_words(struct text *out, const char *text);
const char *words_of_output(const char *output, struct arena *arena);

/* As awk's gsub() counts: from the left, and no two overlap. */
size_t count_matches(const char *expression, const char *words);

#endif
