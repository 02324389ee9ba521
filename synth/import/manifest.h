/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The manifest of a recorded fixture, from what its machine printed. docs/fixtures.md */
#ifndef PERFPROOF_SYNTH_IMPORT_MANIFEST_H
#define PERFPROOF_SYNTH_IMPORT_MANIFEST_H

#include "base/text.h"

/*
 * Adds its text to @out. The folder @fixture has origin.header and origin.script, and beside it is
 * symfs/ with the binaries that are to be kept. @command made the recording.
 */
int manifest_print(struct text *out, const char *fixture, const char *command,
		   struct pp_error *error);
/* Adds the "printer" line, from a file with that perf's answer to "version --build-options". */
int manifest_print_printer(struct text *out, const char *fixture, const char *build_options,
			   struct pp_error *error);

#endif
