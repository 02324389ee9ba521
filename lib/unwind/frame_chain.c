// SPDX-License-Identifier: LGPL-2.1-or-later
#include "unwind/frame_chain.h"

enum { LINK_ENTRY = 1 << 1, FIRST_SAVED_ENTRY = 1 << 2 };

static bool in_same_function(const struct map *map, u64 a, u64 b)
{
	struct place first, second;

	if (b < map->start || b >= map->end)
		return false;
	image_place(map->image, map_offset(map, a), &first);
	image_place(map->image, map_offset(map, b), &second);
	return first.name && second.name && a - first.offset == b - second.offset;
}

/* The chain is the pc, the link register, and the return address saved in each older frame. */
static u8 needless_entries(const struct arch *arch, const struct map *map, const struct rule *rule,
			   const u64 *chain)
{
	bool has_frame = !is_register(&rule->cfa, arch->stack_pointer) || rule->cfa.offset;
	bool saved = rule->return_address.in_memory;
	u8 drop = has_frame && !saved ? FIRST_SAVED_ENTRY : 0;

	if (has_frame && saved)
		return LINK_ENTRY;
	/* The return address has a copy, so the link register may have been used since. */
	if (!is_register(&rule->return_address, arch->link_register) &&
	    in_same_function(map, chain[0], chain[1] - 1))
		return has_frame ? LINK_ENTRY : drop | LINK_ENTRY;
	return drop;
}

struct chain_correction correct_chain(struct known_rules *memo, const struct maps *maps,
				      const u64 *chain, size_t count, u64 link)
{
	struct chain_correction correction = { 0 };
	const struct map *map = maps_find(maps, chain[0]);
	enum pp_stack_end why;
	const struct elf_file *binary = binary_at(map, &why);
	const struct arch *arch = binary ? binary->arch : NULL;
	const struct rule *rule;

	if (!arch || arch->chain_style == CHAIN_WHOLE)
		return correction;
	rule = rule_at(memo, map, chain[0], true);
	if (!rule || rule->flags & RULE_SIGNAL)
		return correction;
	if (arch->chain_style == CHAIN_HAS_LINK) {
		if (count > 1)
			correction.drop = needless_entries(arch, map, rule, chain);
	} else if (is_register(&rule->return_address, arch->link_register) &&
		   map_of_caller(arch, maps, &link)) {
		correction.insert = link - 1;
	}
	return correction;
}
