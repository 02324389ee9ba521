// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/fields.h"

#include "base/lines.h"

static bool is_number_list(const char *value)
{
	return *value && strchr("-0123456789", *value) &&
	       !value[strspn(value, "-,0123456789abcdefx")];
}

const char *fields_split(struct fields *fields, char *line)
{
	for (;;) {
		bool quoted = line[strcspn(line, " \t\"")] == '"';
		char *name = next_quoted_word(&line), *value = name ? strchr(name, '=') : NULL;
		const char *separator;

		if (!name)
			return NULL;
		if (!value || value == name)
			return "each value needs a name, as in pid=7";
		*value++ = '\0';
		separator = !quoted && is_number_list(value) ? "," : "";
		while (value)
			if (!array_add(&fields->all,
				       (struct field){ .name = name,
						       .value = strsep(&value, separator),
						       .taken = false }))
				return "out of memory";
	}
}

void fields_free(struct fields *fields)
{
	array_free(&fields->all);
}

const char *fields_take(struct fields *fields, const char *name)
{
	if (fields->asked)
		text_printf(fields->asked, " %s", name);
	array_for_each(field, &fields->all) {
		if (!field->taken && same_string(field->name, name)) {
			field->taken = true;
			return field->value;
		}
	}
	return NULL;
}

const char *fields_get(const struct fields *fields, const char *name, size_t index)
{
	array_for_each(field, &fields->all)
		if (same_string(field->name, name) && !index--)
			return field->value;
	return NULL;
}

size_t fields_count(const struct fields *fields, const char *name)
{
	size_t count = 0;

	array_for_each(field, &fields->all)
		count += !field->taken && same_string(field->name, name);
	return count;
}

const char *fields_unused(const struct fields *fields)
{
	array_for_each(field, &fields->all)
		if (!field->taken)
			return field->name;
	return NULL;
}

bool fields_number(const char *value, u64 *number)
{
	bool negative = *value == '-';

	if (!parse_u64(value + negative, 0, number))
		return false;
	if (negative)
		*number = -*number;
	return true;
}
