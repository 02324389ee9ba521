// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/metadata.h"

#include <stdlib.h>

struct block {
	u64 cpu, midr, filterable_events;
};

static bool is_version_1(const struct numbers *info)
{
	return info->count < SPE_HEADER_WORDS;
}

/* Reads the block at word *@at, and moves past it. False if there is none with a MIDR. */
static bool next_block(const struct numbers *info, u64 *at, struct block *block)
{
	const u64 *words, *parameters;
	u64 count;

	if (*at >= info->count || info->count - *at <= SPE_CPU_WORDS)
		return false;
	words = info->at + *at;
	parameters = words + SPE_CPU_WORDS;
	count = MIN(words[SPE_NR_PARAMETERS], info->count - *at - SPE_CPU_WORDS);
	*block = (struct block){ .cpu = words[SPE_CPU], .midr = parameters[SPE_MIDR] };
	if (count > SPE_FILTERABLE_EVENTS)
		block->filterable_events = parameters[SPE_FILTERABLE_EVENTS];
	*at += SPE_CPU_WORDS + count;
	return true;
}

u64 spe_pmu_type(const struct numbers *info)
{
	if (!info->count)
		return 0;
	return is_version_1(info) ? info->at[0] : info->at[SPE_PMU_TYPE];
}

struct spe_core_traits spe_core_of(const struct numbers *info, const char *cpu_id, s32 cpu)
{
	u64 at = is_version_1(info) ? info->count : info->at[SPE_HEADER_SIZE];
	struct spe_core_traits common = { 0 };
	struct block block;

	if (cpu_id)
		common.sources = spe_sources_of(strtoull(cpu_id, NULL, 16));
	for (bool is_first = true; next_block(info, &at, &block); is_first = false) {
		struct spe_core_traits core = {
			.sources = spe_sources_of(block.midr),
			.tells_snoops = block.filterable_events & BIT(SPE_SNOOPED),
		};

		if (block.cpu == (u64)cpu)
			return core;
		if (is_first)
			common = core;
		if (core.sources != common.sources)
			common.sources = NULL;
		common.tells_snoops &= core.tells_snoops;
	}
	return common;
}

void spe_metadata_print(struct text *out, const struct numbers *info)
{
	struct block block;

	if (is_version_1(info)) {
		text_printf(out, "  PMU Type           %" PRIu64 "\n", spe_pmu_type(info));
		return;
	}
	text_printf(out, "  Header version     :%" PRIu64 "\n", info->at[SPE_VERSION]);
	text_printf(out, "  PMU type v2        :%" PRIu64 "\n", spe_pmu_type(info));
	for (u64 at = info->at[SPE_HEADER_SIZE]; next_block(info, &at, &block);) {
		text_printf(out, "    CPU #            :%" PRIu64 "\n", block.cpu);
		text_printf(out, "    MIDR             :%#" PRIx64 "\n", block.midr);
	}
}
