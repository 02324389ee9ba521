// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/origin.h"

#include "base/file.h"
#include "harness/adapter/adapter.h"

/* The commands with which qemu/inside/record prints them. */
#define HEADER_COMMAND "report --header-only -I"
#define SAMPLES_COMMAND "script -F comm,pid,tid,time,period,event,ip,sym,symoff,dso"
#define LEAVES_COMMAND "script -G -F tid,time,ip,sym,symoff,dso --show-mmap-events"

static int read_output(struct facts *facts, const char *path, const char *command,
		       struct pp_error *error)
{
	struct words arguments = { 0 };
	struct text content = { 0 };
	int result = file_read(path, &content, error);

	words_add(&arguments, &facts->arena, command);
	if (!result)
		adapter_read(adapter_for(&arguments), facts, &arguments, text_string(&content));
	array_free(&arguments.all);
	text_free(&content);
	return result;
}

int origin_read_header(struct facts *facts, const char *fixture, struct pp_error *error)
{
	return read_output(facts, format(&facts->arena, "%s/origin.header", fixture),
			   HEADER_COMMAND, error);
}

int origin_read_samples(struct facts *facts, const char *fixture, struct pp_error *error)
{
	return read_output(facts, format(&facts->arena, "%s/origin.script", fixture),
			   SAMPLES_COMMAND, error);
}

int origin_read_leaves(struct facts *facts, const char *path, struct pp_error *error)
{
	return read_output(facts, path, LEAVES_COMMAND, error);
}

const char *origin_text(const struct facts *header, const char *key)
{
	array_for_each(each, &header->items) {
		const struct fact_item *item = *each;

		if (item->key && same_string(item->key, key) && item->nr_facts && item->facts->text)
			return item->facts->text;
	}
	return "";
}

bool origin_place(const struct fact_item *sample, struct fact_frame *place)
{
	const struct fact *ip = item_fact(sample, "ip", 0), *file = item_fact(sample, "file", 0);
	const struct fact *symbol = item_fact(sample, "symbol", 0);
	const struct fact *offset = item_fact(sample, "offset", 0);

	if (!same_string(sample->kind, KIND_SAMPLE) || !ip || !file)
		return false;
	*place = (struct fact_frame){ .address = ip->number, .file = file->text };
	if (symbol && offset && !same_string(symbol->text, "[unknown]")) {
		place->symbol = symbol->text;
		place->offset = offset->number;
		place->has_offset = true;
	}
	return true;
}
