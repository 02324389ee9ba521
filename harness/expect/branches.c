// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/branches.h"

#include "harness/facts/rows.h"
#include "harness/profile/keys.h"
#include "harness/profile/sums.h"

enum { CONDITIONAL_BRANCH = 1, SMALL_PAGE = 4 << 10, HUGE_PAGE = 2 << 20 };

/* Branches that have something in common. */
struct branch_group {
	const char *name;
	const struct site *source; /* of the first */
	u64 count, cycles;
};

struct branch_groups {
	ARRAY(struct branch_group) all;
};

static void add_to_group(struct branch_groups *groups, const char *name,
			 const struct taken_branch *branch)
{
	size_t i = 0;

	while (i < groups->all.count && !same_string(groups->all.at[i].name, name))
		i++;
	if (i == groups->all.count)
		append(&groups->all,
		       (struct branch_group){ .name = name, .source = &branch->from });
	groups->all.at[i].count++;
	groups->all.at[i].cycles += branch->cycles;
}

static bool leaves_page(const struct taken_branch *branch, u64 size)
{
	return branch->from.address / size != branch->to.address / size;
}

void expect_branch_types(struct facts *facts, const struct hits *hits)
{
	struct branch_groups groups = { 0 };
	u64 total = 0;

	array_for_each(hit, &hits->all) {
		const struct taken_branch *branch = hit->branch;

		if (!branch || !branch->type)
			continue;
		total++;
		add_to_group(&groups, format(&facts->arena, "%" PRIu64, branch->type), branch);
		if (branch->type == CONDITIONAL_BRANCH)
			add_to_group(&groups,
				     branch->to.address > branch->from.address ? "forward" :
										 "backward",
				     branch);
		if (leaves_page(branch, HUGE_PAGE))
			add_to_group(&groups, "other-huge-page", branch);
		else if (leaves_page(branch, SMALL_PAGE))
			add_to_group(&groups, "other-page", branch);
	}
	array_for_each(group, &groups.all) {
		struct fact_item *item = facts_add(facts, KIND_BRANCH_TYPE);

		item->key = group->name;
		item_add(facts, item,
			 ratio_fact("share", group->count, total, TENTHS_OF_PERCENT,
				    &facts->arena));
	}
	array_free(&groups.all);
}

void expect_blocks(struct facts *facts, const struct hits *hits, const struct hits *all,
		   const struct fact_item *table)
{
	struct arena *arena = &facts->arena;
	struct branch_groups blocks = { 0 };
	u64 total = 0, total_of_means = 0, total_of_all = 0;

	array_for_each(hit, &all->all)
		total_of_all += hit->branch ? hit->branch->cycles : 0;
	array_for_each(hit, &hits->all)
		if (hit->branch && hit->branch->cycles)
			add_to_group(&blocks, site_text(&hit->branch->from, true, arena),
				     hit->branch);
	array_for_each(block, &blocks.all) {
		total += block->cycles;
		total_of_means += block->cycles / block->count;
	}
	array_for_each(block, &blocks.all) {
		struct fact_item *item = facts_add_under(facts, table, KIND_BLOCK, block->name);
		u64 mean = block->cycles / block->count;

		item->rank = (size_t)(total - block->cycles);
		item_add(facts, item, decimal_fact("cycles", block->cycles));
		item_add(facts, item,
			 ratio_fact("share", block->cycles, total, HUNDREDTHS_OF_PERCENT, arena));
		item_allow(facts, item,
			   ratio_fact("share", block->cycles, total_of_all, HUNDREDTHS_OF_PERCENT,
				      arena));
		item_add(facts, item, decimal_fact("mean", mean));
		item_add(facts, item,
			 ratio_fact("mean_share", mean, total_of_means, HUNDREDTHS_OF_PERCENT,
				    arena));
		if (block->source->region)
			item_add(facts, item, text_fact("file", site_file_name(block->source)));
	}
	array_free(&blocks.all);
}
