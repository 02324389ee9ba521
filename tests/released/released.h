/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The folder 0.1/ has what that release offered and stored, and is never edited:
 *
 *   include/, hottest.c   its headers and its example
 *   members.c, .txt       a program that prints all of its structs, and what it printed then
 *   help, commands, make  its --help, its exit statuses, and its Makefile's targets and variables
 *   share.tar.xz          all of its cases, baselines and manifests, and one fixture of each kind
 *   judged                the tests that can run with those fixtures
 *   lossy.baseline        what it saved for a subject that drops lines
 */
#ifndef PERFPROOF_TESTS_RELEASED_RELEASED_H
#define PERFPROOF_TESTS_RELEASED_RELEASED_H

#include "tests/support.h"

static inline const char *released(const char *name)
{
	return printed("%s/tests/released/0.1/%s", source_tree(), name);
}

/* Into the scratch directory, which "--share ." then names. */
static inline struct ran unpack_released_share(void)
{
	return shell("tar -xf '%s'", released("share.tar.xz"));
}

#endif
