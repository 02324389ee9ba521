/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A signature describes a symptom: which facts differ, how, and in what kind of recording. It is a
 * list of conditions such as "how=wrong fact=clockid|sig_data foreign=yes", all of which must hold.
 * docs/defects.md has the keys.
 */
#ifndef PERFPROOF_HARNESS_CATALOGUE_SIGNATURE_H
#define PERFPROOF_HARNESS_CATALOGUE_SIGNATURE_H

#include "harness/catalogue/symptom.h"

enum relation {
	RELATION_IS, /* "=": one of the key's values matches one of the patterns */
	RELATION_IS_NOT, /* "!=": none does */
	RELATION_ABOVE, /* ">": one is a greater number */
};

struct condition {
	const char *key;
	enum relation relation;
	struct words patterns;
	bool is_of_setting; /* it is the same for every symptom of a test */
};

struct signature {
	ARRAY(struct condition) conditions;
};

/* Adds the conditions in @text, which it cuts up. Returns NULL, or the mistake. */
const char *signature_add(struct signature *signature, char *text, struct arena *arena);
void signature_free(struct signature *signature);

/* A mask of enum deviation: those that its "how=" names outright. */
unsigned int signature_deviations(const struct signature *signature);

/* A signature matches if both of these do. */
bool signature_fits_setting(const struct signature *signature, const struct setting *setting);
bool signature_fits_symptom(const struct signature *signature, const struct symptom *symptom);

#endif
