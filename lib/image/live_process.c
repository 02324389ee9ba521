// SPDX-License-Identifier: LGPL-2.1-or-later
/* The files that are read here are described in proc(5). */
#include "image/live_process.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"

enum {
	STAT_FIELD_AFTER_COMM = 3,
	STAT_FIELD_START_TIME = 22,
	CLOCK_SLACK = 2, /* seconds; each of the times that are compared is rounded */
	LONGEST_PROC_PATH = 64,
};

static bool differs_from_ours(s32 pid, const char *entry)
{
	char path[LONGEST_PROC_PATH];
	struct stat theirs, ours;

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, entry);
	if (stat(path, &theirs) < 0)
		return false;
	snprintf(path, sizeof(path), "/proc/self/%s", entry);
	if (stat(path, &ours) < 0)
		return false;
	return theirs.st_dev != ours.st_dev || theirs.st_ino != ours.st_ino;
}

/* If it cannot be read, @lines has none. */
static void open_entry(struct lines *lines, s32 pid, const char *entry)
{
	char path[LONGEST_PROC_PATH];
	struct pp_error ignored;

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, entry);
	lines_open(lines, path, &ignored);
	lines->path = entry;
}

static bool read_start_ticks(s32 pid, u64 *ticks)
{
	const char *word = NULL;
	struct lines lines;
	char *rest;
	bool ok;

	open_entry(&lines, pid, "stat");
	/* The command's name is in parentheses, and may hold any character. */
	rest = lines.text.size ? memrchr(lines.text.data, ')', lines.text.size) : NULL;
	if (rest) {
		next_word(&rest);
		for (int field = STAT_FIELD_AFTER_COMM; field <= STAT_FIELD_START_TIME; field++)
			word = next_word(&rest);
	}
	ok = word && parse_u64(word, 10, ticks);
	lines_close(&lines);
	return ok;
}

static bool began_by(s32 pid, time_t moment)
{
	struct timespec since_boot;
	time_t booted;
	u64 ticks;

	if (!read_start_ticks(pid, &ticks) || clock_gettime(CLOCK_BOOTTIME, &since_boot) < 0)
		return false;
	booted = time(NULL) - since_boot.tv_sec;
	return booted + (time_t)(ticks / (u64)sysconf(_SC_CLK_TCK)) <= moment + CLOCK_SLACK;
}

/* "NStgid:" is followed by its id in each pid namespace, from ours inwards. */
static s32 innermost_pid(s32 pid)
{
	u64 innermost = (u64)pid;
	struct lines lines;

	open_entry(&lines, pid, "status");
	for (char *line; (line = lines_next(&lines));) {
		if (!same_string(next_word(&line), "NStgid:"))
			continue;
		for (const char *word; (word = next_word(&line));)
			parse_u64(word, 10, &innermost);
	}
	lines_close(&lines);
	return (s32)innermost;
}

bool live_process_find(struct live_process *process, s32 pid, time_t recorded)
{
	if (pid <= 0 || (recorded && !began_by(pid, recorded)))
		return false;
	if (!differs_from_ours(pid, "root") && !differs_from_ours(pid, "ns/mnt") &&
	    !differs_from_ours(pid, "ns/pid"))
		return false;
	snprintf(process->root, sizeof(process->root), "/proc/%d/root", pid);
	process->own_pid = innermost_pid(pid);
	return true;
}
