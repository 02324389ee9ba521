/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A fix: a change to perf's source, stored as anchors and our own lines. docs/fixing.md describes
 * the format. This module only reads it; edit.h applies it to a tree.
 */
#ifndef PERFPROOF_HARNESS_FIX_FIX_H
#define PERFPROOF_HARNESS_FIX_FIX_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

enum { FIX_VERSION = 1 };

enum edit_kind {
	EDIT_ABOVE, /* adds lines above the definition and its comment */
	EDIT_BEFORE, /* adds lines before the matching line */
	EDIT_AFTER, /* adds lines after the matching lines */
	EDIT_REPLACE, /* puts lines, or none, in the place of the matching lines */
	EDIT_CHANGE, /* replaces the pattern itself, and keeps the rest of its line */
};

struct edit {
	enum edit_kind kind;
	const char *file; /* relative to the kernel tree, and never outside it */
	const char *definition; /* the function, struct or table; NULL for the whole file */
	const char *landmark; /* part of exactly one line there, or NULL */
	/* Part of exactly one line, or of the first below the landmark. NULL only for EDIT_ABOVE.
	 */
	const char *pattern;
	const char *last_pattern; /* part of the last of several lines, or NULL */
	ARRAY(const char *) lines; /* without line ends; exactly one for EDIT_CHANGE */
	unsigned int line_number; /* in the fix's own file, for messages */
};

/* A fix that was read has a subject, an explanation and at least one edit. */
struct fix {
	const char *path;
	const char *subject;
	struct text explanation;
	ARRAY(const char *) needs; /* the defects whose fixes must come first */
	ARRAY(struct edit) edits;
	struct arena arena;
};

/*
 * Fails, with the file and the line, if @path cannot be read, is of another version, or breaks the
 * format. @fix must be freed in either case.
 */
int fix_read(struct fix *fix, const char *path, struct pp_error *error);
void fix_free(struct fix *fix);

#endif
