// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/copy.h"

#include <unistd.h>

#include "data/reader.h"

static struct codec printer_to(struct text *line)
{
	return (struct codec){ .mode = CODEC_PRINT, .in.format.word_size = 8, .out = line };
}

/* @line has "name=value" for each field, and is freed. */
static struct fact_item *add_item(struct facts *facts, const char *kind, struct text *line)
{
	struct fact_item *item = facts_add(facts, kind);
	struct fields fields = { 0 };

	item->line = keep_text(&facts->arena, line);
	fields_split(&fields, must(arena_strdup(&facts->arena, item->line)));
	array_for_each(field, &fields.all)
		item_add(facts, item, written_fact(field->name, field->value));
	fields_free(&fields);
	return item;
}

static void add_record(struct facts *facts, struct record *record)
{
	const char *kind = record->type == RECORD_SAMPLE ? KIND_SAMPLE :
							   record_type_name(record->type);
	struct text line = { 0 };
	struct codec printer = printer_to(&line);

	text_printf(&line, "misc=%#x", record->misc);
	record_codec(&printer, record);
	add_item(facts, kind ? kind : "unknown record", &line);
}

static struct reader *open_copy(struct facts *facts, const char *path)
{
	struct pp_error error;
	struct reader *reader;

	if (access(path, F_OK) != 0)
		return NULL;
	reader = reader_open(path, IN_FILE_ORDER, &error);
	if (!reader)
		facts_add_unreadable(facts, must(arena_strdup(&facts->arena, error.message)));
	return reader;
}

void copy_read_records(struct facts *facts, const char *path)
{
	struct reader *reader = open_copy(facts, path);
	struct pp_error ignored;
	struct raw_record raw;
	struct record record;

	if (!reader)
		return;
	while (reader_next(reader, &record, &raw, &facts->arena, &ignored) > 0) {
		add_record(facts, &record);
		chunk_release(raw.chunk);
	}
	reader_close(reader);
}

void copy_read_features(struct facts *facts, const char *path)
{
	struct reader *reader = open_copy(facts, path);
	struct features features;

	if (!reader)
		return;
	features = reader_header(reader)->features;
	for (unsigned int i = 0; i < NR_FEATURE_BITS; i++) {
		struct text line = { 0 };
		struct codec printer = printer_to(&line);
		const char *kind;

		if (!features.present[i] || !feature_name(i))
			continue;
		kind = format(&facts->arena, KIND_FEATURE_PREFIX "%s", feature_name(i));
		feature_codec(&printer, i, &features);
		add_item(facts, kind, &line)->key = kind;
	}
	reader_close(reader);
}
