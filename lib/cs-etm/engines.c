// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/engines.h"

#include "cs-etm/builtin.h"
#include "cs-etm/opencsd.h"

/* The default comes first. */
static const struct flow_engine *const engines[] = { &builtin_flow_engine, &opencsd_flow_engine };

const struct flow_engine *flow_engine_named(const char *name, struct pp_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(engines); i++) {
		if (name && !same_string(name, engines[i]->name))
			continue;
		if (engines[i]->open)
			return engines[i];
		(void)fail(error, "--decoder %s: this perfproof was built without it", name);
		return NULL;
	}
	(void)fail(error, "--decoder %s: choose builtin or opencsd", name);
	return NULL;
}

static bool can_decode(const struct flow_engine *engine, const struct etm_unit *unit)
{
	return engine->open && (unit->protocol >= PROTOCOL_ETM4 || engine->knows_old_protocols);
}

struct flow *flow_new(const struct flow_engine *engine, const struct etm_unit *unit,
		      const struct flow_client *client, struct pp_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(engines) && !can_decode(engine, unit); i++)
		engine = engines[i];
	if (can_decode(engine, unit))
		return engine->open(unit, client, error);
	(void)fail(error, "ETMv3 and PTM need libopencsd, and this perfproof was built without it; "
			  "--no-itrace reads all but the trace");
	return NULL;
}
