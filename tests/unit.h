/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's kselftest harness, for a test program. */
#ifndef PERFPROOF_TESTS_UNIT_H
#define PERFPROOF_TESTS_UNIT_H

#include <kselftest_harness.h>

/* The harness has one of its own. */
#undef ARRAY_SIZE

#include "tests/support.h"

/* Tests are not timed; this only ends one that hangs, also under an emulator. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 600

#define EXPECT_HAS(text, part)                                                  \
	do {                                                                    \
		const char *text_ = (text), *part_ = (part);                    \
		EXPECT_NE(NULL, strstr(text_, part_))                           \
		TH_LOG("\"%s\" is not in \"%.2000s\"", part_, squeezed(text_)); \
	} while (0)

#define EXPECT_LACKS(text, part)                                            \
	do {                                                                \
		const char *text_ = (text), *part_ = (part);                \
		EXPECT_EQ(NULL, strstr(text_, part_))                       \
		TH_LOG("\"%s\" is in \"%.2000s\"", part_, squeezed(text_)); \
	} while (0)

#define EXPECT_STATUS(run, expected)                            \
	do {                                                    \
		struct ran ran_ = (run);                        \
		EXPECT_EQ(expected, ran_.status)                \
		TH_LOG("it said: %.2000s", squeezed(ran_.err)); \
	} while (0)

#define NEED_PROGRAM(program)                                         \
	do {                                                          \
		if (!is_installed(program))                           \
			SKIP(return, "%s is not installed", program); \
	} while (0)

#endif
