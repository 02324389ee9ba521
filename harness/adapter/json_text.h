/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads JSON as strictly as RFC 8259 has it, so that what a user's parser refuses is refused. */
#ifndef PERFPROOF_HARNESS_ADAPTER_JSON_TEXT_H
#define PERFPROOF_HARNESS_ADAPTER_JSON_TEXT_H

#include "util/memory.h"

struct json_value {
	const char *key; /* of an object's member; otherwise NULL */
	const char *text; /* a string in UTF-8, or a number or a literal as written; else NULL */
	const struct json_value *first, *next; /* inside an object or an array, and beside this */
};

/* NULL if @text is not one JSON value. Then *@mistake is the place in it that is wrong. */
const struct json_value *json_parse(const char *text, const char **mistake, struct arena *arena);

/* Both take NULL, and give NULL if there is none. Of equal keys, the first counts. */
const struct json_value *json_first(const struct json_value *value);
const struct json_value *json_member(const struct json_value *object, const char *key);

#endif
