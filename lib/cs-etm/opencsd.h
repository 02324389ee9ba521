/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The engine that has OpenCSD do the work, as perf does. It has the faults of that library. */
#ifndef PERFPROOF_CS_ETM_OPENCSD_H
#define PERFPROOF_CS_ETM_OPENCSD_H

#include "cs-etm/flow.h"

extern const struct flow_engine opencsd_flow_engine;

#endif
