// SPDX-License-Identifier: LGPL-2.1-or-later
/* libFuzzer's way in. The environment names the target and the fixtures. */
#include <stdlib.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	if (!fuzz_one(getenv("FUZZ_TARGET"), getenv("FUZZ_FIXTURES"), (struct bytes){ data, size }))
		abort();
	return 0;
}
