/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A fix as text for people and for git. Neither form names an author or signs off for anybody. */
#ifndef PERFPROOF_HARNESS_FIX_PATCH_H
#define PERFPROOF_HARNESS_FIX_PATCH_H

#include "harness/fix/fix.h"
#include "harness/fix/tree.h"

/* The subject and the explanation, as "git commit -F" takes them. */
void print_commit_message(struct text *out, const struct fix *fix);

/*
 * The message, and the edits that are marked in @tree as a unified diff. It is patch @number,
 * counted from 1, in a series of @total.
 */
void print_patch(struct text *out, const struct fix *fix, const struct tree *tree, size_t number,
		 size_t total);

#endif
