/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Making a fix's edits in a tree that is held in memory. Nothing is guessed or matched loosely. */
#ifndef PERFPROOF_HARNESS_FIX_EDIT_H
#define PERFPROOF_HARNESS_FIX_EDIT_H

#include "harness/fix/fix.h"
#include "harness/fix/tree.h"

/* Whether the tree has our very lines. It cannot tell if the defect was mended in another way. */
bool fix_is_made(const struct fix *fix, struct tree *tree);

/*
 * Marks the edits in @tree, which must be settled. Fails, naming the edit and the cause, if the
 * tree has the fix already, a file cannot be read, an anchor matches no place or several, or two
 * edits replace the same line. The tree may then hold some of the edits, and must not be saved.
 */
int fix_apply(const struct fix *fix, struct tree *tree, struct pp_error *error);

#endif
