// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/source.h"

#include "data/data_source.h"

/* The values of linux/perf_event.h. */
#define LOAD SOURCE_BIT(SOURCE_OPERATION, 1)
#define STORE SOURCE_BIT(SOURCE_OPERATION, 2)

#define LEVEL_BITS SOURCE_MASK(SOURCE_LEVEL)
#define LEVEL(bit, number) \
	(SOURCE_BIT(SOURCE_LEVEL, bit) | (u64)(number) << SOURCE_LEVEL_NUMBER_SHIFT)
#define NO_LEVEL LEVEL(0, 15)
#define HIT SOURCE_BIT(SOURCE_LEVEL, 1)
#define MISS SOURCE_BIT(SOURCE_LEVEL, 2)
#define L1 LEVEL(3, 1)
#define FILL_BUFFER LEVEL(4, 12)
#define L2 LEVEL(5, 2)
#define L3 LEVEL(6, 3)
#define RAM LEVEL(7, 13)
#define RAM_ONE_HOP_AWAY LEVEL(8, 13)
#define L3_ONE_HOP_AWAY LEVEL(10, 3)
#define CACHE_TWO_HOPS_AWAY LEVEL(11, 11)
#define DEVICE LEVEL(12, 10)
#define REMOTE SOURCE_MASK(SOURCE_REMOTE)

#define NO_SNOOP_KNOWN SOURCE_BIT(SOURCE_SNOOP, 0)
#define SNOOP_NONE SOURCE_BIT(SOURCE_SNOOP, 1)
#define SNOOP_HIT SOURCE_BIT(SOURCE_SNOOP, 2)
#define SNOOP_MODIFIED SOURCE_BIT(SOURCE_SNOOP, 4)
#define SNOOP_PEER SOURCE_BIT(SOURCE_SNOOPX, 1)
#define SNOOP_BITS (NO_SNOOP_KNOWN | SNOOP_NONE | SNOOP_HIT | SNOOP_MODIFIED)

#define TLB_HIT SOURCE_BIT(SOURCE_TLB, 1)
#define TLB_MISS SOURCE_BIT(SOURCE_TLB, 2)
#define TLB_WALKER SOURCE_BIT(SOURCE_TLB, 5)

#define FROM_L1 (L1 | HIT | SNOOP_NONE)
#define FROM_L2 (L2 | HIT | SNOOP_NONE)
#define FROM_PEER_CORE (L2 | HIT | SNOOP_PEER)
#define FROM_CLUSTER (L3 | HIT | SNOOP_PEER)
#define FROM_SYSTEM_CACHE (L3 | HIT | SNOOP_HIT)
#define FROM_REMOTE (NO_LEVEL | REMOTE | SNOOP_PEER)
#define FROM_DRAM (RAM | HIT | SNOOP_NONE)

enum { NR_SOURCE_CODES = 32 };

/* By the payload of a load's data source packet; 0 for a code that has no meaning. */
struct spe_sources {
	u64 meaning[NR_SOURCE_CODES];
};

static const struct spe_sources neoverse = {
	.meaning[0] = FROM_L1,
	.meaning[8] = FROM_L2,
	.meaning[9] = FROM_PEER_CORE,
	.meaning[10] = FROM_CLUSTER,
	.meaning[11] = FROM_SYSTEM_CACHE,
	.meaning[12] = FROM_CLUSTER,
	.meaning[13] = FROM_REMOTE,
	.meaning[14] = FROM_DRAM,
};

static const struct spe_sources ampere_one = {
	.meaning[0] = FROM_PEER_CORE,
	.meaning[3] = FROM_SYSTEM_CACHE,
	.meaning[5] = FROM_REMOTE,
	.meaning[7] = FROM_DRAM,
	.meaning[8] = FROM_L1,
	.meaning[9] = FROM_L2,
};

static const struct spe_sources hisilicon = {
	.meaning[0] = FROM_PEER_CORE,
	.meaning[1] = FROM_PEER_CORE | SNOOP_MODIFIED,
	.meaning[2] = FROM_SYSTEM_CACHE,
	.meaning[3] = L3 | HIT | SNOOP_MODIFIED,
	.meaning[4] = L3_ONE_HOP_AWAY | HIT | SNOOP_PEER,
	.meaning[5] = L3_ONE_HOP_AWAY | HIT | SNOOP_PEER | SNOOP_MODIFIED,
	.meaning[6] = CACHE_TWO_HOPS_AWAY | REMOTE | SNOOP_PEER,
	.meaning[7] = CACHE_TWO_HOPS_AWAY | REMOTE | SNOOP_PEER | SNOOP_MODIFIED,
	.meaning[8] = FROM_DRAM,
	.meaning[9] = RAM_ONE_HOP_AWAY | HIT | REMOTE,
	.meaning[13] = DEVICE | HIT | SNOOP_NONE,
	.meaning[16] = FROM_L2,
	.meaning[17] = L2 | HIT | SNOOP_MODIFIED,
	.meaning[18] = FROM_L1,
};

/* MIDR_EL1 has the implementer in bits 31:24, and the part in bits 15:4. */
enum { ARM = 0x41, HISILICON = 0x48, NVIDIA = 0x4e, AMPERE = 0xc0 };

static const struct core {
	u8 implementer;
	u16 part;
	const struct spe_sources *sources;
} cores[] = {
	{ .implementer = ARM, .part = 0xd0c, .sources = &neoverse }, /* Neoverse N1 */
	{ .implementer = ARM, .part = 0xd40, .sources = &neoverse }, /* Neoverse V1 */
	{ .implementer = ARM, .part = 0xd44, .sources = &neoverse }, /* Cortex-X1 */
	{ .implementer = ARM, .part = 0xd49, .sources = &neoverse }, /* Neoverse N2 */
	{ .implementer = ARM, .part = 0xd4b, .sources = &neoverse }, /* Cortex-A78C */
	{ .implementer = ARM, .part = 0xd4c, .sources = &neoverse }, /* Cortex-X1C */
	{ .implementer = ARM, .part = 0xd4d, .sources = &neoverse }, /* Cortex-A715 */
	{ .implementer = ARM, .part = 0xd4e, .sources = &neoverse }, /* Cortex-X3 */
	{ .implementer = ARM, .part = 0xd4f, .sources = &neoverse }, /* Neoverse V2 */
	{ .implementer = ARM, .part = 0xd81, .sources = &neoverse }, /* Cortex-A720 */
	{ .implementer = ARM, .part = 0xd82, .sources = &neoverse }, /* Cortex-X4 */
	{ .implementer = ARM, .part = 0xd84, .sources = &neoverse }, /* Neoverse V3 */
	{ .implementer = ARM, .part = 0xd85, .sources = &neoverse }, /* Cortex-X925 */
	{ .implementer = ARM, .part = 0xd87, .sources = &neoverse }, /* Cortex-A725 */
	{ .implementer = ARM, .part = 0xd89, .sources = &neoverse }, /* Cortex-A720AE */
	{ .implementer = NVIDIA, .part = 0x010, .sources = &neoverse }, /* Olympus */
	{ .implementer = HISILICON, .part = 0xd06, .sources = &hisilicon }, /* HIP12 */
	{ .implementer = AMPERE, .part = 0xac4, .sources = &ampere_one }, /* AmpereOne A */
	/* The first AmpereOne is taken to have the same codes, though perf does not list it. */
	{ .implementer = AMPERE, .part = 0xac3, .sources = &ampere_one },
};

const struct spe_sources *spe_sources_of(u64 midr)
{
	for (const struct core *core = cores; core < cores + ARRAY_SIZE(cores); core++)
		if (core->implementer == bit_field(midr, 24, 8) &&
		    core->part == bit_field(midr, 4, 12))
			return core->sources;
	return NULL;
}

/* From the core outwards. A line that is still being fetched cannot be missed. */
static const struct cache {
	u64 access, miss; /* events */
	u64 level;
	bool only_loads;
} caches[] = {
	{ .access = BIT(SPE_L1_ACCESS), .miss = BIT(SPE_L1_MISS), .level = L1 },
	{ .access = BIT(SPE_RECENTLY_FETCHED), .level = FILL_BUFFER, .only_loads = true },
	{ .access = BIT(SPE_L2_ACCESS), .miss = BIT(SPE_L2_MISS), .level = L2 },
	{ .access = BIT(SPE_LLC_ACCESS), .miss = BIT(SPE_LLC_MISS), .level = L3 },
};

/* A load is served by the first cache that has its line. Otherwise the outermost one tells most. */
static u64 level_from_events(u64 events, bool stores)
{
	u64 level = NO_LEVEL;

	for (const struct cache *cache = caches; cache < caches + ARRAY_SIZE(caches); cache++) {
		if (events & cache->miss) {
			level = cache->level | MISS;
		} else if (events & cache->access && !(stores && cache->only_loads)) {
			level = cache->level | HIT;
			if (!stores)
				break;
		}
	}
	return level;
}

/* @source is what the packet said. A peer that gave the line is a snoop, whatever the events. */
static u64 snoop_from_events(u64 events, u64 source, const struct spe_core_traits *core)
{
	if (events & BIT(SPE_SNOOPED))
		return events & BIT(SPE_MODIFIED) ? SNOOP_MODIFIED : SNOOP_HIT;
	if (source & SNOOP_PEER)
		return 0;
	return core->tells_snoops ? SNOOP_NONE : NO_SNOOP_KNOWN;
}

static u64 source_from_packet(const struct spe_record *r, bool stores,
			      const struct spe_sources *sources)
{
	if (!sources)
		return 0;
	/* The known cores do not say where a store went. As in perf, their events are not asked. */
	if (stores)
		return NO_LEVEL | NO_SNOOP_KNOWN;
	if (!(r->has & SPE_HAS_SOURCE) || r->source >= NR_SOURCE_CODES)
		return 0;
	return sources->meaning[r->source];
}

u64 spe_data_source(const struct spe_record *r, const struct spe_core_traits *core)
{
	bool stores = r->subclass & SPE_IS_STORE;
	u64 source;

	if (!(r->has & SPE_HAS_OPERATION) || r->class != SPE_MEMORY)
		return 0;
	source = source_from_packet(r, stores, core->sources);
	if (!(source & LEVEL_BITS))
		source |= level_from_events(r->events, stores);
	if (!(source & SNOOP_BITS))
		source |= snoop_from_events(r->events, source, core);
	if (r->events & BIT(SPE_REMOTE))
		source |= REMOTE;
	if (r->events & BIT(SPE_TLB_MISS))
		source |= TLB_WALKER | TLB_MISS;
	else if (r->events & BIT(SPE_TLB_ACCESS))
		source |= TLB_WALKER | TLB_HIT;
	return source | (stores ? STORE : LOAD);
}
