/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * All that is known of perf: defects/NAME/defect, one file for each defect and each limit.
 * docs/defects.md has the format. Once it is read, any thread may use it.
 */
#ifndef PERFPROOF_HARNESS_CATALOGUE_CATALOGUE_H
#define PERFPROOF_HARNESS_CATALOGUE_CATALOGUE_H

#include "harness/catalogue/signature.h"

enum { DEFECT_VERSION = 1 };

/* A version of perf in which it was looked for. */
struct sighting {
	struct version version;
	bool has_it;
};

struct defect {
	const char *name;
	bool is_limit; /* perf never offered it, and says so or leaves it out */
	bool is_in_kernel; /* the one that recorded; its versions and places are then the kernel's
			    */
	const char *sentence;
	struct words places; /* in perf's source */
	ARRAY(struct sighting) sightings; /* the oldest first */
	struct words tests; /* patterns for those that can show it; the first is the one to try */
	struct signature common; /* conditions that hold for all of its signatures */
	ARRAY(struct signature) signatures;
};

struct catalogue {
	ARRAY(struct defect) defects; /* by name */
	struct arena arena;
};

/* A mistake is reported with its file and line. Free it also then. */
int catalogue_read(struct catalogue *catalogue, const char *directory, struct pp_error *error);
void catalogue_free(struct catalogue *catalogue);

/* NULL if there is none of that name. */
const struct defect *catalogue_find(const struct catalogue *catalogue, const char *name);

/*
 * A version that was never examined may have it if the nearest examined one on either side has.
 * So may one that is not known.
 */
bool defect_may_be_in(const struct defect *defect, struct version version);
/* "since 6.1 or earlier", or "new after 6.12"; and then perhaps ", gone by 7.2". */
const char *defect_history(const struct defect *defect, struct arena *arena);

#endif
