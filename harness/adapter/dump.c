// SPDX-License-Identifier: LGPL-2.1-or-later
/* "report -D": an item for each record, and for each packet of a trace. */
#include "data/record.h"
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"
#include "harness/adapter/packet.h"
#include "harness/adapter/record.h"

static bool accepts_dump(const struct words *arguments)
{
	return words_contain(arguments, "-D") || words_contain(arguments, "--dump-raw-trace");
}

/*
 * "CPU TIME OFFSET [SIZE]: PERF_RECORD_...". An event need not sample both the CPU and the time,
 * and nothing says which a single number is. Only the one that the scenario has is compared.
 */
static void read_sample_id(struct facts *facts, struct fact_item *record, const char *start)
{
	bool is_sample = same_string(record->kind, KIND_SAMPLE);
	struct fact_item numbers = { 0 };

	if (!form_read("{number:d} <{number:d}> {_:x} [{_:x}]:", start, facts, &numbers))
		return;
	item_add(facts, record,
		 decimal_fact(is_sample ? "cpu" : "id.cpu", numbers.facts[0].number));
	item_add(facts, record,
		 decimal_fact(is_sample ? "time" : "id.time",
			      numbers.facts[numbers.nr_facts - 1].number));
}

static void read_dump_line(struct record_reader *reader, const char *line)
{
	const char *text = strstr(line, RECORD_PREFIX);
	struct facts *facts = reader->facts;
	struct fact_item *record = reader->item;

	if (text && strstr(line, "]:") && strstr(line, "]:") < text) {
		record = record_begin(reader, line, text);
		if (record)
			read_sample_id(facts, record,
				       squeeze_spaces(&facts->arena, line, (size_t)(text - line)));
	} else if (strstr(line, "raw event:")) {
		/* The bytes of the next record follow. */
		reader->item = NULL;
	} else if (record && same_string(record->kind, "AUXTRACE")) {
		packet_read_line(facts, line);
	} else if (record && same_string(record->kind, "AUXTRACE_INFO")) {
		trace_info_read_line(facts, line);
	} else {
		record_continue(reader, line);
	}
}

static void read_dump(struct facts *facts, const struct words *arguments, char *output)
{
	struct record_reader reader = { .facts = facts };
	const char *first = NULL;
	bool is_dump = false;

	(void)arguments;
	for (const char *line; (line = next_output_line(&output));) {
		if (is_blank(line) || line[strspn(line, " \t")] == '#')
			continue;
		first = first ? first : line;
		is_dump |= strstr(line, "event:") || strstr(line, "stats:");
		read_dump_line(&reader, line);
	}
	if (first && !is_dump && !facts->items.count)
		facts_add_unreadable(facts, first);
}

static bool shows_in_dump(const struct words *arguments, const char *kind, const char *name)
{
	bool is_sample = same_string(kind, KIND_SAMPLE);

	(void)arguments;
	if (is_packet_kind(kind))
		return true;
	if (!name)
		return is_sample || record_type_named(kind);
	if (same_string(name, is_sample ? "cpu" : "id.cpu") ||
	    same_string(name, is_sample ? "time" : "id.time"))
		return true;
	return record_shows(kind, name);
}

const struct adapter dump_adapter = {
	.name = "dump",
	.noun = "records",
	.accepts = accepts_dump,
	.read = read_dump,
	.shows = shows_in_dump,
};
