/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A fixture keeps of a system library only what an unwinder needs. */
#ifndef PERFPROOF_SYNTH_IMPORT_BLANK_H
#define PERFPROOF_SYNTH_IMPORT_BLANK_H

#include "base/error.h"

/*
 * Replaces the ELF file by one whose .text is zeroed wherever its call frame information can be
 * trusted, so that no unwinder needs to read it. Headers, symbols, unwind tables and stubs stay.
 */
int blank_code(const char *path, struct pp_error *error);

#endif
