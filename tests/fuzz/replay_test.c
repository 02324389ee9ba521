// SPDX-License-Identifier: GPL-2.0
/* The inputs that fuzzing has found faults with. Under the sanitizers, such a fault ends the test.
 */
#include "tests/fuzz/targets.h"
#include "tests/unit.h"
#include "util/paths.h"

TEST(found_inputs)
{
	struct words paths = { 0 };
	struct arena arena = { 0 };

	words_add_paths(&paths, &arena, built("share/tests/fuzz/found"), "*");
	EXPECT_LT(0, paths.all.count);
	array_for_each(path, &paths.all) {
		char *target = printed("%s", last_component(*path));

		EXPECT_TRUE(
			fuzz_one(strsep(&target, "-"), built("share/fixtures"), contents(*path)));
	}
}

TEST_HARNESS_MAIN
