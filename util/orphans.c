// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/orphans.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/parse.h"
#include "util/memory.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_adopting;
/* The sessions whose processes are left alone: our own, and those of the running commands. */
static ARRAY(pid_t) spared;

static bool is_child(pid_t pid)
{
	siginfo_t info;

	return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Returns whether @visit was true for any. Not every kernel has a list of a task's children. */
static bool for_each_child(bool (*visit)(pid_t pid))
{
	DIR *processes = opendir("/proc");
	bool any = false;
	u64 pid;

	if (!processes)
		return false;
	for (const struct dirent *entry; (entry = readdir(processes));)
		if (parse_u64(entry->d_name, 10, &pid) && is_child((pid_t)pid))
			any |= visit((pid_t)pid);
	closedir(processes);
	return any;
}

static bool spare(pid_t pid)
{
	append(&spared, getsid(pid));
	return true;
}

static bool end_if_orphan(pid_t pid)
{
	pid_t session = getsid(pid);

	array_for_each(other, &spared)
		if (*other == session || *other == pid)
			return false;
	if (kill(pid, SIGKILL) < 0)
		return false;
	while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
		continue;
	return true;
}

void orphans_adopt(void)
{
	is_adopting = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
	spare(getpid());
	for_each_child(spare);
}

void orphans_before_spawn(void)
{
	pthread_mutex_lock(&lock);
}

void orphans_after_spawn(pid_t pid)
{
	if (is_adopting && pid)
		append(&spared, pid);
	pthread_mutex_unlock(&lock);
}

void orphans_end(pid_t pid)
{
	if (!is_adopting)
		return;
	pthread_mutex_lock(&lock);
	for (size_t i = 0; i < spared.count; i++)
		if (spared.at[i] == pid)
			spared.at[i] = spared.at[--spared.count];
	/* The children of one that is ended become ours in their turn. */
	while (for_each_child(end_if_orphan))
		continue;
	pthread_mutex_unlock(&lock);
}
