/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A command can start a process that leaves its group with setsid(), and so outlives it. Once
 * orphans_adopt() is called, the kernel makes such a process our child, and process_run() ends it.
 * Without that call the rest of these do nothing.
 */
#ifndef PERFPROOF_UTIL_ORPHANS_H
#define PERFPROOF_UTIL_ORPHANS_H

#include <sys/types.h>

/* Before any thread is started. The children that this process has now are never ended. */
void orphans_adopt(void);

/* Around the start of a command, which leads a session of its own. @pid is 0 if it failed. */
void orphans_before_spawn(void);
void orphans_after_spawn(pid_t pid);

/* The command @pid has been reaped: ends every child that belongs to no running command. */
void orphans_end(pid_t pid);

#endif
