// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/source.h"

/* The fields of union perf_mem_data_src. */
#define LOAD BIT(1)
#define STORE BIT(2)
#define NO_LEVEL (BIT(5) | LEVEL_NUMBER(15))
#define HIT BIT(6)
#define MISS BIT(7)
#define L1 BIT(8)
#define L2 BIT(10)
#define L3 BIT(11)
#define RAM BIT(12)
#define NO_SNOOP_KNOWN BIT(19)
#define SNOOP_NONE BIT(20)
#define SNOOP_HIT BIT(21)
#define TLB_HIT BIT(27)
#define TLB_MISS BIT(28)
#define TLB_WALKER BIT(31)
#define LEVEL_NUMBER(n) ((u64)(n) << 33)
#define REMOTE BIT(37)
#define SNOOP_PEER BIT(39)

#define FROM_L1 (L1 | HIT | LEVEL_NUMBER(1) | SNOOP_NONE)
#define FROM_L2 (L2 | HIT | LEVEL_NUMBER(2) | SNOOP_NONE)
#define FROM_PEER_CORE (L2 | HIT | LEVEL_NUMBER(2) | SNOOP_PEER)
#define FROM_CLUSTER (L3 | HIT | LEVEL_NUMBER(3) | SNOOP_PEER)
#define FROM_SYSTEM_CACHE (L3 | HIT | LEVEL_NUMBER(3) | SNOOP_HIT)
#define FROM_REMOTE (NO_LEVEL | REMOTE | SNOOP_PEER)
#define FROM_DRAM (RAM | HIT | LEVEL_NUMBER(13) | SNOOP_NONE)

struct spe_sources {
	u64 meaning[16];
};

static const struct spe_sources neoverse = { { [0] = FROM_L1,
					       [8] = FROM_L2,
					       [9] = FROM_PEER_CORE,
					       [10] = FROM_CLUSTER,
					       [11] = FROM_SYSTEM_CACHE,
					       [12] = FROM_CLUSTER,
					       [13] = FROM_REMOTE,
					       [14] = FROM_DRAM } };
static const struct spe_sources ampere_one = { { [0] = FROM_PEER_CORE,
						 [3] = FROM_SYSTEM_CACHE,
						 [5] = FROM_REMOTE,
						 [7] = FROM_DRAM,
						 [8] = FROM_L1,
						 [9] = FROM_L2 } };

static const struct {
	u8 implementer;
	u16 part;
	const struct spe_sources *sources;
} cores[] = {
	{ 0x41, 0xd0c, &neoverse }, /* Neoverse N1 */
	{ 0x41, 0xd40, &neoverse }, /* Neoverse V1 */
	{ 0x41, 0xd49, &neoverse }, /* Neoverse N2 */
	{ 0x41, 0xd4f, &neoverse }, /* Neoverse V2 */
	{ 0x41, 0xd4c, &neoverse }, /* Cortex-X1C */
	{ 0x41, 0xd4e, &neoverse }, /* Cortex-X3 */
	{ 0x41, 0xd81, &neoverse }, /* Cortex-A720 */
	{ 0x41, 0xd85, &neoverse }, /* Cortex-X925 */
	{ 0x41, 0xd87, &neoverse }, /* Cortex-A725 */
	{ 0xc0, 0xac3, &ampere_one }, { 0xc0, 0xac4, &ampere_one },
};

const struct spe_sources *spe_sources_of(u64 midr)
{
	for (size_t i = 0; i < ARRAY_SIZE(cores); i++)
		if (cores[i].implementer == bit_field(midr, 24, 8) &&
		    cores[i].part == bit_field(midr, 4, 12))
			return cores[i].sources;
	return NULL;
}

/* The outermost level that the events mention. */
static u64 level_from_events(u64 events)
{
	static const struct {
		enum spe_event access, miss;
		u64 level;
	} levels[] = { { SPE_LLC_ACCESS, SPE_LLC_MISS, L3 },
		       { SPE_L2_ACCESS, SPE_L2_MISS, L2 },
		       { SPE_L1_ACCESS, SPE_L1_MISS, L1 } };
	u64 remote = events & BIT(SPE_REMOTE) ? REMOTE : 0;

	for (size_t i = 0; i < ARRAY_SIZE(levels); i++)
		if (events & (BIT(levels[i].access) | BIT(levels[i].miss)))
			return remote | levels[i].level |
			       (events & BIT(levels[i].miss) ? MISS : HIT);
	return remote;
}

u64 spe_data_source(const struct spe_record *r, const struct spe_sources *sources)
{
	bool stores = r->subclass & 1;
	u64 source = stores ? STORE : LOAD;

	if (!(r->has & SPE_HAS_OPERATION) || r->class != SPE_MEMORY)
		return 0;
	/* These cores say nothing about where a store went. */
	if (sources && stores)
		source |= NO_LEVEL | NO_SNOOP_KNOWN;
	else if (sources && r->has & SPE_HAS_SOURCE && r->source < ARRAY_SIZE(sources->meaning) &&
		 sources->meaning[r->source])
		source |= sources->meaning[r->source];
	else
		source |= level_from_events(r->events);
	if (r->events & (BIT(SPE_TLB_ACCESS) | BIT(SPE_TLB_MISS)))
		source |= TLB_WALKER | (r->events & BIT(SPE_TLB_MISS) ? TLB_MISS : TLB_HIT);
	return source;
}
