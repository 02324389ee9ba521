// SPDX-License-Identifier: LGPL-2.1-or-later
/* The tree is a treap: ordered by address, and balanced by random priorities. */
#include "machine/maps.h"

#include "base/hash.h"

/* More than one change can need, so that it cannot fail when it is half done. */
enum { RESERVE = 1024 };

static void add_spare(struct maps_pool *pool, struct maps *node)
{
	node->below = pool->spare;
	pool->spare = node;
	pool->nr_spare++;
}

static bool fill_reserve(struct maps_pool *pool)
{
	while (pool->nr_spare < RESERVE) {
		struct maps *node = arena_alloc(&pool->arena, sizeof(*node));

		if (!node)
			return false;
		add_spare(pool, node);
	}
	return true;
}

static struct maps *take_spare(struct maps_pool *pool, struct maps content)
{
	struct maps *node = pool->spare;

	pool->spare = node->below;
	pool->nr_spare--;
	*node = content;
	node->holders = 1;
	return node;
}

void maps_release(struct maps_pool *pool, struct maps *maps)
{
	if (!maps || --maps->holders)
		return;
	maps_release(pool, maps->below);
	maps_release(pool, maps->above);
	add_spare(pool, maps);
}

/* Trades a hold on @node for one on a node like it that nobody else holds. */
static struct maps *own(struct maps_pool *pool, struct maps *node)
{
	if (node->holders == 1)
		return node;
	node->holders--;
	maps_hold(node->below);
	maps_hold(node->above);
	return take_spare(pool, *node);
}

bool maps_make_distinct(struct maps_pool *pool, struct maps **maps)
{
	if (!fill_reserve(pool))
		return false;
	if (*maps)
		*maps = own(pool, *maps);
	return true;
}

/* Into the maps that start below @address, and the rest. */
static void split(struct maps_pool *pool, struct maps *tree, u64 address, struct maps **low,
		  struct maps **high)
{
	while (tree) {
		tree = own(pool, tree);
		if (tree->map.start < address) {
			*low = tree;
			low = &tree->above;
			tree = tree->above;
		} else {
			*high = tree;
			high = &tree->below;
			tree = tree->below;
		}
	}
	*low = *high = NULL;
}

/* All of @low lies below all of @high. It takes over the holds on both. */
static struct maps *join(struct maps_pool *pool, struct maps *low, struct maps *high)
{
	struct maps *tree, **link = &tree;

	while (low && high) {
		if (low->priority > high->priority) {
			*link = own(pool, low);
			link = &(*link)->above;
			low = *link;
		} else {
			*link = own(pool, high);
			link = &(*link)->below;
			high = *link;
		}
	}
	*link = low ? low : high;
	return tree;
}

static struct maps *append(struct maps_pool *pool, struct maps *tree, struct map map)
{
	if (map.start >= map.end || !map.image)
		return tree;
	/* Seeded by an address, so that no recording can be made to unbalance the tree. */
	pool->random = hash_mix(pool->random + 1, (uintptr_t)pool);
	return join(pool, tree,
		    take_spare(pool, (struct maps){ .map = map, .priority = (u32)pool->random }));
}

bool maps_insert(struct maps_pool *pool, struct maps **maps, const struct map *map)
{
	const struct map *first = maps_find(*maps, map->start);
	const struct map *last = maps_find(*maps, map->end - 1);
	/* What is left of the maps in which the new one begins and ends; either may be empty. */
	struct map head = first ? *first : *map, tail = last ? *last : *map;
	struct maps *low, *covered, *high;

	if (map->start >= map->end)
		return true;
	if (!fill_reserve(pool))
		return false;
	split(pool, *maps, head.start, &low, &high);
	split(pool, high, tail.end, &covered, &high);
	maps_release(pool, covered);
	head.end = map->start;
	tail.offset = map_offset(&tail, map->end);
	tail.start = map->end;
	low = append(pool, append(pool, append(pool, low, head), *map), tail);
	*maps = join(pool, low, high);
	return true;
}

const struct map *maps_next(const struct maps *maps, u64 address)
{
	const struct map *next = NULL;

	while (maps) {
		if (maps->map.end > address)
			next = &maps->map;
		maps = maps->map.end > address ? maps->below : maps->above;
	}
	return next;
}
