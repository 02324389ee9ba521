// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/sharing.h"

#include "harness/profile/access.h"
#include "harness/profile/filter.h"

#define LOCAL_MODIFIED "load hit l2 snoop-modified|load hit l3 snoop-modified"
#define REMOTE_MODIFIED "load remote cache snoop-modified"
#define LOCAL_PEER "load hit l2 snoop-peer|load hit l3 snoop-peer"
#define REMOTE_PEER "load remote cache snoop-peer"
#define REMOTE_HIT "load remote cache snoop-hit|" REMOTE_PEER
#define LAST_LEVEL_HIT "load hit l3 !snoop-modified"

const struct access_counter access_counters[] = {
	{ .name = "accesses", .rule = "" },
	{ .name = "locked", .rule = "lock-yes" },
	{ .name = "blocked_by_data", .rule = "block-data" },
	{ .name = "blocked_by_address", .rule = "block-address" },

	{ .name = "loads", .rule = "load" },
	{ .name = "uncached_loads", .rule = "load hit uncached" },
	{ .name = "io_loads", .rule = "load hit io" },
	{ .name = "missed_loads", .rule = "load miss" },
	{ .name = "fill_buffer_hits", .rule = "load hit fill-buffer" },
	{ .name = "l1_hits", .rule = "load hit l1" },
	{ .name = "l2_hits", .rule = "load hit l2 !snoop-modified" },
	{ .name = "l3_hits", .rule = LAST_LEVEL_HIT },
	{ .name = "local_hits", .rule = LAST_LEVEL_HIT "|" LOCAL_MODIFIED },
	{ .name = "remote_hits", .rule = REMOTE_HIT },
	{ .name = "local_ram", .rule = "load hit ram !remote" },
	{ .name = "remote_ram", .rule = "load hit ram remote" },
	{ .name = "exclusive_ram", .rule = "load hit ram !snoop-hit" },
	{ .name = "shared_ram", .rule = "load hit ram snoop-hit" },
	{ .name = "beyond_local_caches", .rule = "load hit ram|" REMOTE_HIT "|" REMOTE_MODIFIED },

	{ .name = "local_modified", .rule = LOCAL_MODIFIED },
	{ .name = "remote_modified", .rule = REMOTE_MODIFIED },
	{ .name = "modified", .rule = LOCAL_MODIFIED "|" REMOTE_MODIFIED },
	{ .name = "local_peer", .rule = LOCAL_PEER },
	{ .name = "remote_peer", .rule = REMOTE_PEER },
	{ .name = "peer", .rule = LOCAL_PEER "|" REMOTE_PEER },
	{ .name = "plain_loads", .rule = "load !snoop-modified !snoop-peer" },

	{ .name = "stores", .rule = "store" },
	{ .name = "uncached_stores", .rule = "store hit uncached" },
	{ .name = "l1_stores", .rule = "store hit l1" },
	{ .name = "missed_stores", .rule = "store miss l1" },
	{ .name = "unplaced_stores", .rule = "store " VALUE_UNKNOWN },
	{ .name = NULL },
};

static bool has_term(u64 source, const char *term, struct arena *arena)
{
	static const char *const prefixes[NR_ACCESS_PARTS] = {
		[ACCESS_OPERATION] = "", [ACCESS_LEVEL] = "",	  [ACCESS_SNOOP] = "snoop-",
		[ACCESS_TLB] = "tlb-",	 [ACCESS_LOCK] = "lock-", [ACCESS_BLOCK] = "block-",
	};

	for (enum access_part part = 0; part < NR_ACCESS_PARTS; part++)
		if (starts_with(term, prefixes[part]) &&
		    terms_include(access_terms(source, part, arena), term + strlen(prefixes[part])))
			return true;
	return false;
}

static bool obeys(u64 source, const char *rule, struct arena *arena)
{
	char *choices = must(arena_strdup(arena, rule));

	for (char *terms; (terms = strsep(&choices, "|"));) {
		bool holds = true;

		for (const char *term; holds && (term = next_word(&terms));)
			holds = has_term(source, term + (*term == '!'), arena) != (*term == '!');
		if (holds)
			return true;
	}
	return false;
}

struct access_sums count_accesses(const struct access_list *list, const char *name,
				  struct arena *arena)
{
	const struct access_counter *counter = access_counters;
	struct access_sums sums = { 0 };

	while (counter->name && !same_string(counter->name, name))
		counter++;
	array_for_each(sample, &list->all) {
		if (counter->name &&
		    obeys(sample_value(*sample, "data_src"), counter->rule, arena)) {
			sums.count++;
			sums.weight += (*sample)->weights[0];
		}
	}
	return sums;
}

s64 node_of_cpu(const struct profile *profile, s32 cpu)
{
	const struct written *nodes = profile_feature(profile, "NUMA_TOPOLOGY");

	for (size_t i = 0; nodes && i < fields_count(&nodes->fields, "cpus"); i++)
		if (is_in_ranges(fields_get(&nodes->fields, "cpus", i), (u64)cpu))
			return (s64)written_value(nodes, "node", i);
	return -1;
}

/* Each node has one word of bits, for the blocks of memory that are its own. */
s64 node_of_memory(const struct profile *profile, u64 address)
{
	const struct written *nodes = profile_feature(profile, "MEM_TOPOLOGY");
	u64 size = nodes ? written_value(nodes, "block_size", 0) : 0;

	for (size_t i = 0; size && i < fields_count(&nodes->fields, "blocks"); i++)
		if (address / size < 64 && written_value(nodes, "blocks", i) & BIT(address / size))
			return (s64)written_value(nodes, "node", i);
	return -1;
}
