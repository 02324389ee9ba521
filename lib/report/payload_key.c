// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/payload_key.h"

#include "base/parse.h"

#define RAW_SUFFIX "/raw"

struct payload_key {
	struct column column; /* first, so that each can be found from the other */
	const struct payload_formats *formats;
	const struct event *event; /* NULL for every one that has the field */
	bool raw;
};

static const struct payload_key *key_of(const struct column *column)
{
	return (const struct payload_key *)column;
}

static const struct payload_format *format_for(const struct payload_key *key,
					       const struct event *event)
{
	return !key->event || key->event == event ? payload_format_of(key->formats, event) : NULL;
}

bool payload_key_applies(const struct column *column, const struct event *event)
{
	return payload_field_named(format_for(key_of(column), event), column->name);
}

/* A print format often has a better text for a number: "prev_state=S". False if it has none. */
static bool add_printed(struct text *out, const char *printed, const char *name)
{
	size_t length = strlen(name);

	for (const char *word = printed; word && *word; word += strspn(word, " ")) {
		size_t size = strcspn(word, " ");

		if (size > length && !memcmp(word, name, length) && word[length] == '=') {
			text_add(out, word + length + 1, size - length - 1);
			return true;
		}
		word += size;
	}
	return false;
}

static struct value read_field(const struct column *column, const struct column_input *input)
{
	const struct record *record = &input->item->record;
	const struct payload_key *key = key_of(column);
	const struct payload_format *format = format_for(key, record->event);
	const struct payload_field *field = payload_field_named(format, column->name);
	struct payload_value value;
	const struct label *label;
	struct text text = { 0 };

	if (!field || !payload_read(format, field, record->sample.raw, &value))
		return (struct value){ 0 };
	if (key->raw || field->kind == PAYLOAD_STRING ||
	    !add_printed(&text, input->payload, field->name))
		payload_print(&text, field, &value);
	label = label_of_text(input->labels, text_string(&text));
	input->labels->out_of_memory |= text.failed;
	text_free(&text);
	return (struct value){ .label = label, .number = value.number };
}

static const struct column *make_column(struct payload_keys *keys, const struct payload_key *like,
					const struct payload_field *field)
{
	enum { HEX_PREFIX = 2, DIGITS_PER_BYTE = 2, WIDEST_STRING = 256 };
	bool is_number = field->kind != PAYLOAD_STRING && field->kind != PAYLOAD_BYTES;
	u32 width = is_number ? HEX_PREFIX + DIGITS_PER_BYTE * field->size : field->size;
	struct payload_key *key;

	array_for_each(made, &keys->made)
		if (same_string((*made)->name, field->name) && key_of(*made)->event == like->event)
			return *made;
	key = arena_copy(&keys->arena, like, sizeof(*key));
	if (!key)
		return NULL;
	key->column = (struct column){
		.name = field->name,
		.heading = field->name,
		.width = (int)MIN(width, WIDEST_STRING),
		.needs = key->raw ? NEEDS_DETAIL : NEEDS_PAYLOAD,
		.key = { .read_payload = read_field,
			 .absent = "N/A",
			 .by_number_alone = is_number,
			 .is_signed = field->kind == PAYLOAD_SIGNED,
			 .largest_first = true,
			 .last_name_first = true,
			 .right_aligned = true },
	};
	return array_add(&keys->made, &key->column) ? &key->column : NULL;
}

/* By its number, its whole name, or a part that only its name has. NULL if there is none. */
static const struct event *event_named(const struct events *events, const char *name)
{
	const struct event *found = NULL;
	size_t matches = 0;
	u64 number;

	if (*name == '%') {
		bool is_valid = parse_u64(name + 1, 10, &number) && number - 1 < events->all.count;

		return is_valid ? events->all.at[number - 1] : NULL;
	}
	array_for_each(event, &events->all) {
		if (same_string((*event)->name, name))
			return *event;
		if (strstr((*event)->name, name)) {
			found = *event;
			matches++;
		}
	}
	return matches == 1 ? found : NULL;
}

static bool add_event_fields(struct payload_keys *keys, const struct payload_key *like,
			     const struct event *event, const char *name)
{
	const struct payload_format *format = format_for(like, event);
	bool wants_all = same_string(name, ALL_PAYLOAD_FIELDS) || same_string(name, "*");

	for (size_t i = 0; format && i < format->count; i++) {
		const struct column *column;

		if (wants_all ? i < format->nr_common : !same_string(format->at[i].name, name))
			continue;
		column = make_column(keys, like, &format->at[i]);
		if (!column || !array_add(&keys->found, column))
			return false;
	}
	return true;
}

bool payload_keys_find(struct payload_keys *keys, const struct header *header, const char *name,
		       size_t length)
{
	struct payload_key like = { .formats = &keys->formats, .raw = keys->raw };
	char *field = arena_strndup(&keys->arena, name, length);

	keys->found.count = 0;
	if (!field || !payload_formats_read(&keys->formats, header))
		return false;
	if (ends_with(field, RAW_SUFFIX)) {
		field[length - strlen(RAW_SUFFIX)] = '\0';
		like.raw = true;
	}
	if (strchr(field, '.')) {
		like.event = event_named(&header->events, strsep(&field, "."));
		if (!like.event)
			return true;
	}
	array_for_each(event, &header->events.all)
		if (!add_event_fields(keys, &like, *event, field))
			return false;
	return true;
}

void payload_keys_free(struct payload_keys *keys)
{
	payload_formats_free(&keys->formats);
	array_free(&keys->made);
	array_free(&keys->found);
	arena_free(&keys->arena);
}
