/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An execution from QEMU's own debug log, for a qemu-aarch64 that does not load our plugin. The
 * log is turned into the files that the plugin would have written; see plugin/log.h.
 *
 * It costs about 80 bytes of scratch space for each instruction, or 800 with memory accesses. A
 * forked child writes into its parent's log, so a program that forks is refused.
 */
#ifndef PERFPROOF_SYNTH_DEBUG_LOG_H
#define PERFPROOF_SYNTH_DEBUG_LOG_H

#include "synth/output.h"

/* Adds to QEMU's options and environment what makes it write the log into @folder. */
void debug_log_request(struct command *qemu, struct arena *arena, const char *folder,
		       bool with_memory);
/* After QEMU has ended. It writes nothing if the program never ran. The error is @out's. */
bool debug_log_convert(struct synth_output *out, const char *folder);

#endif
