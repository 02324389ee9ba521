/* SPDX-License-Identifier: GPL-2.0 */
/* Subjects that are made to be wrong, for the tests of the harness. */
#ifndef PERFPROOF_TESTS_HARNESS_SUBJECTS_H
#define PERFPROOF_TESTS_HARNESS_SUBJECTS_H

#include "tests/support.h"

/* A script that prints @version when it is asked for one, and otherwise runs @commands. */
static inline const char *script_subject(const char *name, const char *version,
					 const char *commands)
{
	const char *path = put_text(
		name, printed("#!/bin/sh\n[ \"$1\" = version ] && exec printf '%s\\n'\n%s\n",
			      version, commands));

	shell("chmod +x %s", path);
	return path;
}

/* perfproof itself, with a filter on its output. It claims to be that perf. */
static inline const char *perf_with_filter(const char *name, const char *version,
					   const char *filter)
{
	return script_subject(name, printed("perf version %s", version),
			      printed("%s \"$@\" | %s", perfproof_command(), filter));
}

/* The same, as a perf of which nothing is known. */
static inline const char *subject(const char *name, const char *filter)
{
	return perf_with_filter(name, "99.0", filter);
}

#endif
