/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The threads and address spaces of the recorded machine, as they are after each record.
 *
 * One thread applies the records, in time order. No record is an error: one about a thread that is
 * not known brings it into being. A guest's maps are not followed.
 */
#ifndef PERFPROOF_MACHINE_MACHINE_H
#define PERFPROOF_MACHINE_MACHINE_H

#include "base/string_pool.h"
#include "machine/mapping.h"

/*
 * What a thread saw at one moment. It lasts until the next record, or while its maps are held.
 * Views whose @user is the same have the same @jit.
 */
struct view {
	const char *comm;
	struct maps *user, *modules;
	const struct map *kernel; /* its range may be empty, where the recording does not give it */
	struct image
		*jit; /* if it has inherited JIT code: the names of what it has compiled since */
};

struct machine {
	struct mapper mapper;
	struct hash threads, processes, cgroups;
	struct string_pool names;
	struct maps_pool pool;
	struct maps *modules;
	const struct map *kernel;
	bool has_guests;
	struct arena arena;
};

void machine_init(struct machine *machine, const struct header *header, struct images *images);
void machine_free(struct machine *machine);

/* Each returns false when memory has run out. */
bool machine_apply(struct machine *machine, const struct record *record);
bool machine_view(struct machine *machine, s32 pid, s32 tid, struct view *view);

/* NULL if no record has named it. */
const char *machine_cgroup(const struct machine *machine, u64 id);

#endif
