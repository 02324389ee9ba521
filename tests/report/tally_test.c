// SPDX-License-Identifier: GPL-2.0
/* "report" tallies a trace's samples as it decodes. "script", which truth judges, does not. */
#include "tests/unit.h"

static const char *counted(const char *input, const char *command, const char *filter)
{
	return shell("%s %s --itrace=i3i -i %s/plain/perf.data --symfs %s/symfs | %s | sort",
		     perfproof_command(), command, fixture(input), fixture(input), filter)
		.out;
}

TEST(report_counts_what_script_prints)
{
	static const char *const inputs[] = { "arm64.etm", "arm64.spe" };

	for (size_t i = 0; i < ARRAY_SIZE(inputs); i++) {
		const char *expected = counted(
			inputs[i], "script -F tid,cpu,ip,sym",
			"tr -d '[]' | awk '{ n[$1 \" \" $2 \" \" $4]++ } END { for (k in n) print n[k], n[k] * 3, k }'");

		EXPECT_LT(5, occurrences(expected, "\n"));
		EXPECT_STREQ(expected,
			     counted(inputs[i], "report -q -n --show-total-period -s pid,cpu,sym",
				     "awk 'NF { print $2, $3, $4 + 0, $5, $7 }'"));
	}
}

TEST_HARNESS_MAIN
