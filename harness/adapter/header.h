/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * "report --header-only": an item for each header feature, such as "header.HOSTNAME",
 * and one for each event. A line that no form describes is an item of KIND_HEADER_LINE.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_HEADER_H
#define PERFPROOF_HARNESS_ADAPTER_HEADER_H

#include "harness/adapter/adapter.h"

#define KIND_HEADER_LINE "header line"

/* For the other outputs, which may begin with a header. @line begins with '#'. */
void header_read_line(struct facts *facts, const char *line);
bool header_shows(const char *kind, const char *name);

#endif
