// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/options.h"

void options_open(struct statement_options *o, const struct statement *statement, bool has_operand,
		  struct arena *arena)
{
	char *rest = must(arena_strdup(arena, statement->rest));
	const char *operand = has_operand ? next_quoted_word(&rest) : NULL;

	*o = (struct statement_options){
		.statement = statement,
		.operand = operand ? operand : "",
		.arena = arena,
	};
	o->mistake = fields_split(&o->fields, rest);
}

void options_reject(struct statement_options *o, const char *mistake)
{
	if (!o->mistake)
		o->mistake = mistake;
}

int options_close(struct statement_options *o, struct pp_error *error)
{
	const char *unused = fields_unused(&o->fields);

	if (unused)
		options_reject(o, format(o->arena, "there is no place for \"%s\" here", unused));
	fields_free(&o->fields);
	return o->mistake ? statement_fail(o->statement, error, "%s", o->mistake) : 0;
}

const char *options_text(struct statement_options *o, const char *name, const char *otherwise)
{
	const char *value = fields_take(&o->fields, name);

	return value ? value : otherwise;
}

u64 options_number(struct statement_options *o, const char *name, u64 otherwise)
{
	const char *value = fields_take(&o->fields, name);
	u64 number;

	if (value && fields_number(value, &number))
		return number;
	if (value)
		options_reject(o, format(o->arena, "\"%s\" must be a number", name));
	return otherwise;
}

struct bytes options_hex(struct statement_options *o, const char *name)
{
	const char *digits = options_text(o, name, "");
	size_t size = (strlen(digits) + 1) / 2;
	u8 *data = must(arena_alloc(o->arena, size + 1));

	for (size_t i = 0; i < size; i++) {
		int high = hex_digit_value(digits[2 * i]), low = hex_digit_value(digits[2 * i + 1]);

		if (high < 0 || low < 0)
			options_reject(o, format(o->arena, "\"%s\" must be pairs of hex digits",
						 name));
		else
			data[i] = (u8)(high << 4 | low);
	}
	return (struct bytes){ .data = data, .size = size };
}

unsigned int options_choice(struct statement_options *o, const char *name, const char *choices)
{
	const char *value = fields_take(&o->fields, name);
	int index = value ? word_index(choices, "|", value) : 0;

	if (index >= 0)
		return (unsigned int)index;
	options_reject(o, format(o->arena, "\"%s\" must be one of %s", name, choices));
	return 0;
}
