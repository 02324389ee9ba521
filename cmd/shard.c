// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/shard.h"

#include "base/parse.h"
#include "harness/case/plan.h"

int parse_shard(void *target, const char *value, struct pp_error *error)
{
	struct selection *selection = target;
	char copy[32], *total = copy;
	u64 shard, shards;

	snprintf(copy, sizeof(copy), "%s", value);
	if (!parse_u64(strsep(&total, "/"), 10, &shard) || !parse_u64(total, 10, &shards) ||
	    !shard || shard > shards || shards > UINT16_MAX)
		return fail(error, "--shard %s: expected I/N, with I from 1 to N", value);
	selection->shard = (unsigned int)shard;
	selection->shards = (unsigned int)shards;
	return 0;
}
