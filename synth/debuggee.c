// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/debuggee.h"

#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <unistd.h>

void debuggee_exec(const struct words *command)
{
	char **words = must(calloc(command->all.count + 1, sizeof(*words)));

	memcpy(words, command->all.at, command->all.count * sizeof(*words));
	signal(SIGPIPE, SIG_DFL);
	personality(ADDR_NO_RANDOMIZE);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	/* Stack dumps reach up to the environment, which is not for publishing. */
	execvpe(words[0], words, (char *[]){ NULL });
	perror(words[0]);
	_exit(127);
}

size_t debuggee_read(const struct debuggee *d, pid_t thread, u64 address, void *to, size_t size)
{
	struct iovec local = { .iov_base = to, .iov_len = size }, remote = {
		.iov_base = (void *)(uintptr_t)(address + d->base),
		.iov_len = size,
	};
	ssize_t got = process_vm_readv(thread, &local, 1, &remote, 1, 0);
	return (size_t)MAX(got, 0);
}
