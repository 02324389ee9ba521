// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/rows.h"

#include "base/hash.h"

static const char *joint(const struct fact_item *above, const char *kind)
{
	if (same_string(above->kind, KIND_TABLE))
		return ": ";
	if (same_string(above->kind, KIND_CALL))
		return ";";
	return same_string(kind, KIND_CALL) ? " > " : " / ";
}

struct fact_item *facts_add_under(struct facts *facts, const struct fact_item *above,
				  const char *kind, const char *name)
{
	struct fact_item *item = facts_add(facts, kind);

	item->key = format(&facts->arena, "%s%s%s", above->key, joint(above, kind), name);
	item_add(facts, item, hex_fact(FACT_ABOVE, hash_bytes(0, above->key, strlen(above->key))));
	return item;
}
