// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/metadata.h"

#include "cs-etm/frame.h"

enum { VERSION, TYPE_AND_CPUS, SNAPSHOT, HEADER_WORDS };
enum { BLOCK_MAGIC, BLOCK_CPU, BLOCK_COUNT };
enum { LAST_VERSION = 2, ID_UNUSED_BIT = 31 };
enum { ETMIDR_ARCHITECTURE = 8, PTM_ARCHITECTURE = 3 }; /* a field of four bits, and its value */
enum { VIRTUAL_COUNTER = 1 }; /* a TS_SOURCE: the counter that TIME_CONV is about */

struct block {
	u64 magic, cpu, count;
	const u64 *parameters;
};

/* Version 0 has no count of parameters. */
static bool next_block(const struct numbers *info, u64 *at, struct block *block)
{
	bool has_count = info->at[VERSION];
	u64 start = *at + BLOCK_COUNT + has_count;

	if (start > info->count)
		return false;
	*block = (struct block){
		.magic = info->at[*at + BLOCK_MAGIC],
		.cpu = info->at[*at + BLOCK_CPU],
		.parameters = info->at + start,
	};
	if (has_count)
		block->count = info->at[*at + BLOCK_COUNT];
	else
		block->count = block->magic == ETM3_MAGIC ? NR_ETM3_PARAMETERS : ETE_DEVARCH;
	*at = start + block->count;
	return block->count <= info->count - start &&
	       (block->magic == ETM3_MAGIC || block->magic == ETM4_MAGIC ||
		block->magic == ETE_MAGIC);
}

static struct etm_unit unit_from(const struct block *block)
{
	struct etm_unit unit = { .protocol = PROTOCOL_ETM4, .cpu = (s32)block->cpu };
	const u64 *p = unit.parameters;
	size_t time_source;

	memcpy(unit.parameters, block->parameters,
	       (size_t)MIN(block->count, NR_ETM_PARAMETERS) * sizeof(u64));
	if (block->magic == ETE_MAGIC)
		unit.protocol = PROTOCOL_ETE;
	else if (block->magic == ETM3_MAGIC &&
		 bit_field(p[ETM3_IDR], ETMIDR_ARCHITECTURE, 4) == PTM_ARCHITECTURE)
		unit.protocol = PROTOCOL_PTM;
	else if (block->magic == ETM3_MAGIC)
		unit.protocol = PROTOCOL_ETM3;
	time_source = unit.protocol == PROTOCOL_ETE ? ETE_TS_SOURCE : ETM4_TS_SOURCE;
	unit.shares_clock = p[time_source] == VIRTUAL_COUNTER;
	/*
	 * A perf that expects the kernel to send ids still writes the one that older kernels use.
	 */
	unit.id = p[ETM_TRACE_ID] % NR_TRACE_IDS;
	unit.id_is_guessed = p[ETM_TRACE_ID] & BIT(ID_UNUSED_BIT);
	return unit;
}

/* A kernel that sends ids does not use those that the header has. */
static int take_hardware_ids(struct etm_metadata *m, const struct aux *aux, struct pp_error *error)
{
	array_for_each(unit, &m->units)
		unit->id = aux->hardware_ids.count ? 0 : unit->id;
	array_for_each(id, &aux->hardware_ids) {
		struct etm_unit *unit = (struct etm_unit *)etm_unit_of_cpu(m, id->cpu);

		if (bit_field(id->value, HW_ID_MAJOR_VERSION, 4))
			return fail(
				error,
				"%s: an AUX_OUTPUT_HW_ID record has a version that is not known",
				aux->path);
		if (!unit)
			continue;
		unit->id = id->value % NR_TRACE_IDS;
		unit->id_is_guessed = false;
		unit->has_sink = bit_field(id->value, HW_ID_MINOR_VERSION, 4);
		unit->sink = (u32)(id->value >> HW_ID_SINK);
	}
	return 0;
}

int etm_metadata_read(struct etm_metadata *m, const struct aux *aux, struct pp_error *error)
{
	const struct numbers *info = &aux->info;
	u64 at = HEADER_WORDS;
	struct block block;

	if (info->count < HEADER_WORDS || info->at[VERSION] > LAST_VERSION)
		return fail(
			error,
			"%s: the CoreSight header has a version that is not known; --no-itrace reads the rest",
			aux->path);
	m->version = info->at[VERSION];
	m->pmu_type = (u32)(info->at[TYPE_AND_CPUS] >> 32);
	while (m->units.count < MAX((u32)info->at[TYPE_AND_CPUS], 1)) {
		if (!next_block(info, &at, &block))
			return fail(
				error,
				"%s: the CoreSight header is damaged at trace unit %zu; --no-itrace reads the rest",
				aux->path, m->units.count);
		if (!array_add(&m->units, unit_from(&block)))
			return fail_memory(error);
	}
	return take_hardware_ids(m, aux, error);
}

static const char *parameter_name(u64 magic, size_t index)
{
	static const char *const etm3[NR_ETM_PARAMETERS] = { "ETMCR", "ETMTRACEIDR", "ETMCCER",
							     "ETMIDR" };
	static const char *const ete[] = { "TRCCONFIGR",    "TRCTRACEIDR", "TRCIDR0",
					   "TRCIDR1",	    "TRCIDR2",	   "TRCIDR8",
					   "TRCAUTHSTATUS", "TRCDEVARCH",  "TS_SOURCE" };
	const char *const *names = magic == ETM3_MAGIC ? etm3 : ete;

	if (magic == ETM4_MAGIC && index >= ETM4_TS_SOURCE)
		index += ETE_TS_SOURCE - ETM4_TS_SOURCE;
	return index < NR_ETM_PARAMETERS && names[index] ? names[index] : "Unknown parameter";
}

void etm_metadata_print(struct text *out, const struct numbers *info)
{
	static const char *const header[] = { "Header version", "PMU type/num cpus", "Snapshot" };
	struct block block;
	u64 at;

	if (info->count < HEADER_WORDS)
		return;
	for (at = 0; at < HEADER_WORDS; at++)
		text_printf(out, "\t%-31s%" PRIx64 "\n", header[at], info->at[at]);
	while (next_block(info, &at, &block)) {
		text_printf(out, "\t%-31s%" PRIx64 "\n\t%-31s%" PRIu64 "\n", "Magic number",
			    block.magic, "CPU", block.cpu);
		if (info->at[VERSION])
			text_printf(out, "\t%-31s%" PRIx64 "\n", "NR_TRC_PARAMS", block.count);
		for (size_t i = 0; i < block.count; i++)
			text_printf(out, "\t%-31s%" PRIx64 "\n", parameter_name(block.magic, i),
				    block.parameters[i]);
	}
}

bool etm_units_alike(const struct etm_unit *a, const struct etm_unit *b)
{
	for (size_t i = 0; i < NR_ETM_PARAMETERS; i++)
		if (i != ETM_TRACE_ID && a->parameters[i] != b->parameters[i])
			return false;
	return a->protocol == b->protocol;
}

const struct etm_unit *etm_unit_of_cpu(const struct etm_metadata *m, s32 cpu)
{
	array_for_each(unit, &m->units)
		if (unit->cpu == cpu)
			return unit;
	return NULL;
}

const struct etm_unit *etm_unit_of_id(const struct etm_metadata *m, const struct etm_unit *near,
				      u8 id)
{
	if (near && near->id == id)
		return near;
	array_for_each(unit, &m->units)
		if (unit->id == id &&
		    (!near || !unit->has_sink || (near->has_sink && near->sink == unit->sink)))
			return unit;
	return NULL;
}
