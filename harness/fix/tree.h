/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The files of a kernel tree that fixes touch, held in memory with the edits made so far. Only
 * tree_save() changes anything on disk.
 *
 * An edit never moves a line. It marks the line as removed, or hangs new ones on it, so that the
 * anchors of one fix do not depend on each other and a patch needs no search for differences.
 * tree_settle() then makes the edited text the one that the next fix sees.
 */
#ifndef PERFPROOF_HARNESS_FIX_TREE_H
#define PERFPROOF_HARNESS_FIX_TREE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

/* Texts have no line end. */
struct source_line {
	const char *text;
	bool removed;
	ARRAY(const char *) added; /* after this line, or in its place */
};

/* Line 0 is no part of the file. It only takes what is added before line 1. */
struct source_file {
	const char *path; /* relative to the tree */
	bool changed; /* by a fix that has been settled */
	ARRAY(struct source_line) lines;
};

/* Set @root; the rest begins zeroed. */
struct tree {
	const char *root;
	ARRAY(struct source_file *) files;
	struct arena arena;
};

/*
 * Reads the file the first time that it is asked for. NULL if it cannot be read, or is not text
 * whose every line ends in a lone line feed, as the kernel's files do.
 */
struct source_file *tree_file(struct tree *tree, const char *path, struct pp_error *error);

static inline bool is_edited(const struct source_line *line)
{
	return line->removed || line->added.count;
}

void tree_settle(struct tree *tree);
/* Replaces the changed files by their settled text, but none before all are written out. */
int tree_save(struct tree *tree, struct pp_error *error);
void tree_free(struct tree *tree);

#endif
