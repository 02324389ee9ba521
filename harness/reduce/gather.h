/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Copies to the stage the binaries that a user's recording names, so that it can leave the machine.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_GATHER_H
#define PERFPROOF_HARNESS_REDUCE_GATHER_H

#include "harness/reduce/search.h"

#define GATHERED_VMLINUX "vmlinux"

/*
 * Only ELF files and the kernel's symbols are copied, whatever the recording names. True if the
 * finding shows with them; the replay then uses them. Otherwise the replay is as it was.
 */
bool gather_binaries(struct search *search, const struct inventory *left);

#endif
