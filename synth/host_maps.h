/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One line of /proc/PID/maps. The QEMU plugin uses this too, so it needs only libc. */
#ifndef PERFPROOF_SYNTH_HOST_MAPS_H
#define PERFPROOF_SYNTH_HOST_MAPS_H

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/types.h"

struct host_map {
	u64 start, end, offset;
	char path[PATH_MAX]; /* empty if it is anonymous */
};

static inline bool host_map_find(const char *maps, u64 address, struct host_map *map)
{
	FILE *file = fopen(maps, "re");
	char line[PATH_MAX + 128], *rest;
	bool found = false;

	while (file && !found && fgets(line, sizeof(line), file)) {
		map->start = strtoull(line, &rest, 16);
		map->end = strtoull(rest + 1, &rest, 16);
		map->offset = strtoull(rest + strlen(" rwxp "), &rest, 16);
		rest += strcspn(rest, "/[\n");
		snprintf(map->path, sizeof(map->path), "%.*s", (int)strcspn(rest, "\n"), rest);
		found = address >= map->start && address < map->end;
	}
	if (file)
		fclose(file);
	return found;
}

#endif
