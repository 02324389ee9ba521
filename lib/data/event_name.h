/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Names for events in recordings that do not name them. */
#ifndef PERFPROOF_DATA_EVENT_NAME_H
#define PERFPROOF_DATA_EVENT_NAME_H

#include "data/attr.h"

/*
 * As the event would be given to "perf record -e". Up to perf 6.12 an event without modifiers left
 * out guests, so name_event() adds none for that alone; name_event_exactly() does, as perf 7.2
 * would.
 */
void name_event(struct text *out, const struct attr *attr);
void name_event_exactly(struct text *out, const struct attr *attr);

/* The kernel's constant for the attr's config, such as PERF_COUNT_SW_CPU_CLOCK; or nothing. */
void name_event_config(struct text *out, const struct attr *attr);

#endif
