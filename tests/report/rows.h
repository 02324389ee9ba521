/* SPDX-License-Identifier: GPL-2.0 */
/* For the tests of report's tables: a synthetic kernel, and a way to state the expected rows. */
#ifndef PERFPROOF_TESTS_REPORT_ROWS_H
#define PERFPROOF_TESTS_REPORT_ROWS_H

#include "tests/unit.h"

#define KERNEL_MAP                                                                   \
	"record MMAP misc=1 pid=-1 start=0x1000 length=0x100000 file_offset=0x1000 " \
	"path=[kernel.kallsyms]_text\n"

/* Writes the file "recording", and the names of its kernel's functions. */
static inline void record_as(const char *form, const char *statements)
{
	put_text("kallsyms", "1000 T _text\n1100 T alpha\n1200 T beta\n1280 T gamma\n"
			     "1300 T delta\n1400 T sys_call\n1500 T end\n");
	recording("recording", form, statements);
}

static inline struct ran report(const char *options)
{
	return perfproof("report -i recording --kallsyms kallsyms %s", options);
}

/* The rows without their padding, with ";" after each. */
static inline const char *rows(const char *options)
{
	return squeezed(report(printed("-q %s | sed -e '/^ *$/d' -e 's/ *$/;/'", options)).out);
}

#define EXPECT_ROWS(options, expected)        \
	EXPECT_STREQ(expected, rows(options)) \
	TH_LOG("report %s: %s", options, report(options).err)

#define EXPECT_REFUSED(options, cause)                \
	do {                                          \
		struct ran refusal = report(options); \
                                                      \
		EXPECT_STATUS(refusal, 2);            \
		EXPECT_HAS(refusal.err, cause);       \
		EXPECT_STREQ("", refusal.out);        \
	} while (0)

#endif
