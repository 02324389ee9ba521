/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The choice among the engines that decode CoreSight trace. */
#ifndef PERFPROOF_CS_ETM_ENGINES_H
#define PERFPROOF_CS_ETM_ENGINES_H

#include "cs-etm/flow.h"

/* The default for NULL. NULL, with an error, if there is none of that name in this build. */
const struct flow_engine *flow_engine_named(const char *name, struct pp_error *error);

/*
 * A flow of @engine, or of another if that does not know the unit's protocol. Any thread may call
 * it. NULL, with an error, if memory has run out or no engine can decode the unit.
 */
struct flow *flow_new(const struct flow_engine *engine, const struct etm_unit *unit,
		      const struct flow_client *client, struct pp_error *error);

#endif
