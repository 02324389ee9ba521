// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/adapter.h"

/* The first that accepts a command reads it, so the table of a plain "report" comes last. */
static const struct adapter *const adapters[] = {
	&accesses_adapter, &event_list_adapter, &build_id_list_adapter, &json_adapter,
	&stat_adapter,	   &sched_adapter,	&sched_map_adapter,	&changes_adapter,
	&header_adapter,   &dump_adapter,	&counts_adapter,	&annotate_adapter,
	&script_adapter,   &table_adapter,
};

const struct adapter *adapter_named(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(adapters); i++)
		if (same_string(adapters[i]->name, name))
			return adapters[i];
	return NULL;
}

const struct adapter *adapter_for(const struct words *arguments)
{
	for (size_t i = 0; i < ARRAY_SIZE(adapters); i++)
		if (adapters[i]->accepts(arguments))
			return adapters[i];
	return NULL;
}

void adapter_read(const struct adapter *adapter, struct facts *facts, const struct words *arguments,
		  const char *output)
{
	adapter->read(facts, arguments, must(arena_strdup(&facts->arena, output)));
}
