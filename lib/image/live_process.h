/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A recorded process that still runs on this host and sees other files than we do: in a container,
 * a chroot, or a service with a /tmp of its own. Nothing in a recording tells of that, so its files
 * can be found only while it lives, and only by a user who may look into it.
 */
#ifndef PERFPROOF_IMAGE_LIVE_PROCESS_H
#define PERFPROOF_IMAGE_LIVE_PROCESS_H

#include <time.h>

#include "base/types.h"

struct live_process {
	char root[sizeof("/proc/-2147483648/root")]; /* leads to its "/" */
	s32 own_pid; /* as its getpid() gives it */
};

/*
 * False if there is no such process, if it sees our own files, or if it began after the time
 * @recorded and so only has the same pid. A time of 0 means now.
 */
bool live_process_find(struct live_process *process, s32 pid, time_t recorded);

#endif
