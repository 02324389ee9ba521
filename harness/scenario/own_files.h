/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The files that a case brings: text, ELF files, copies and links. They make up a folder that is
 * laid out as a machine's in fixtures/ is. docs/case-files.md
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_OWN_FILES_H
#define PERFPROOF_HARNESS_SCENARIO_OWN_FILES_H

#include "util/statements.h"

/* Whether it is "file", "elf" or "link", or one of the statements that go on with those. */
bool describes_own_file(const struct statement *statement);

/* NULL, or why this build cannot write those files. */
const char *own_files_obstacle(const struct statements *statements);

/*
 * Writes them into @folder, and nowhere else. "from=" names a file in @folder or else in @fallback,
 * which may be NULL. A mistake is reported with its statement's place.
 */
int own_files_write(const struct statements *statements, const char *folder, const char *fallback,
		    struct pp_error *error);

#endif
