/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's kselftest harness, for a test program. */
#ifndef PERFPROOF_TESTS_UNIT_H
#define PERFPROOF_TESTS_UNIT_H

/* The harness has other uses for these names. */
#pragma push_macro("ARRAY_SIZE")
#pragma push_macro("format")
#undef ARRAY_SIZE
#undef format
#include <kselftest_harness.h>
#pragma pop_macro("ARRAY_SIZE")
#pragma pop_macro("format")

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
