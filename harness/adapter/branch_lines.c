// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/branch_lines.h"

#include "harness/adapter/cells.h"
#include "harness/adapter/form.h"
#include "harness/adapter/wording.h"

static const char *key_of_type(const char *word, struct arena *arena)
{
	static const struct {
		const char *word, *key;
	} others[] = {
		{ .word = "COND_FWD", .key = "forward" },
		{ .word = "COND_BWD", .key = "backward" },
		{ .word = "CROSS_4K", .key = "other-page" },
		{ .word = "CROSS_2M", .key = "other-huge-page" },
	};
	u64 type;

	for (size_t i = 0; i < ARRAY_SIZE(others); i++)
		if (same_string(others[i].word, word))
			return others[i].key;
	return branch_type_named(word, &type) ? format(arena, "%" PRIu64, type) : word;
}

bool read_branch_type_line(struct facts *facts, const char *line)
{
	struct fact_item item = { .kind = KIND_BRANCH_TYPE, .line = line };

	if (!form_read("{type:w}: {share:w}", line, facts, &item) ||
	    !scale_number(item_fact(&item, "share", 0)))
		return false;
	item.key = key_of_type(item_fact(&item, "type", 0)->text, &facts->arena);
	*facts_add(facts, NULL) = item;
	return true;
}

bool read_block_line(struct facts *facts, const struct fact_item *table, const char *line)
{
	struct fact_item item = { 0 }, *block;

	if (!form_read("{share:w} {cycles:d} {mean_share:w} {mean:d} "
		       "[{_:s} -\\> {symbol:w}+{offset:d}] {file:w}",
		       line, facts, &item) ||
	    !scale_number(item_fact(&item, "share", 0)) ||
	    !scale_number(item_fact(&item, "mean_share", 0)))
		return false;
	block = facts_add_under(facts, table, KIND_BLOCK,
				format(&facts->arena, "%s+0x%" PRIx64,
				       item_fact(&item, "symbol", 0)->text,
				       item_fact(&item, "offset", 0)->number));
	block->line = line;
	for (size_t i = 0; i < item.nr_facts; i++)
		item_add(facts, block, item.facts[i]);
	return true;
}
