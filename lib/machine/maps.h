/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An address space. Holding one keeps it as it is now, whatever is mapped later, and costs nothing:
 * it is a tree whose nodes are shared, and a change copies only the path to it. NULL is an empty
 * one.
 *
 * One thread holds, releases and changes address spaces; any thread may search one that is held.
 */
#ifndef PERFPROOF_MACHINE_MAPS_H
#define PERFPROOF_MACHINE_MAPS_H

#include "base/arena.h"

struct image;

struct map {
	u64 start, end;
	u64 offset; /* in the image, of @start */
	struct image *image;
	bool executable;
	/* Not NULL: a JIT image that may name, by address, what @image does not. */
	struct image *jit;
};

struct maps {
	struct map map;
	struct maps *below, *above;
	size_t holders;
	u32 priority;
};

/* Where the nodes come from. A zeroed one is ready; freeing it frees every address space. */
struct maps_pool {
	struct arena arena;
	struct maps *spare;
	size_t nr_spare;
	u64 random;
};

static inline struct maps *maps_hold(struct maps *maps)
{
	if (maps)
		maps->holders++;
	return maps;
}

void maps_release(struct maps_pool *pool, struct maps *maps);

/* Both give false when memory has run out, and then change nothing. */
/* Gives *@maps an address that no other holder's has, and leaves its content as it is. */
bool maps_make_distinct(struct maps_pool *pool, struct maps **maps);
/* Cuts away what @map overlaps, as mmap() does; with no image it only unmaps. */
bool maps_insert(struct maps_pool *pool, struct maps **maps, const struct map *map);

static inline const struct map *maps_find(const struct maps *maps, u64 address)
{
	while (maps && (address < maps->map.start || address >= maps->map.end))
		maps = address < maps->map.start ? maps->below : maps->above;
	return maps ? &maps->map : NULL;
}

/* The first map that ends after @address, or NULL. */
const struct map *maps_next(const struct maps *maps, u64 address);

static inline u64 map_offset(const struct map *map, u64 address)
{
	return address - map->start + map->offset;
}

#endif
