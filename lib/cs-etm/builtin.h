/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Our own engine for the ETMv4 and ETE units of A-profile cores. Its stages are those that the
 * architecture describes, and each is a module:
 *
 *	bytes -> parser -> packets -> (here) -> elements -> speculation -> walker -> events
 *
 * It does not know the packets of data trace and conditional trace, which those cores do not have.
 */
#ifndef PERFPROOF_CS_ETM_BUILTIN_H
#define PERFPROOF_CS_ETM_BUILTIN_H

#include "cs-etm/flow.h"

extern const struct flow_engine builtin_flow_engine;

#endif
