// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/tasks.h"

#include "harness/adapter/form.h"
#include "harness/adapter/wording.h"

struct tasks_reader {
	struct facts *facts;
	u64 tid; /* whose maps follow */
	struct fact_item heading; /* of the counts: it has each event */
};

static void add_keyed(struct tasks_reader *r, struct fact_item item, const char *kind,
		      const char *key)
{
	item.kind = kind;
	item.key = format(&r->facts->arena, "%" PRId64 "%s%s", (s64)r->tid, *key ? " " : "", key);
	*facts_add(r->facts, NULL) = item;
}

static void add_counts(struct tasks_reader *r, const struct fact_item *row)
{
	const struct fact *event, *value;

	r->tid = item_fact(row, "tid", 0)->number;
	for (size_t i = 0; (value = item_fact(row, "value", i)); i++) {
		struct fact_item count = { .line = row->line };

		event = item_fact(&r->heading, "event", i);
		item_add(r->facts, &count, *value);
		item_add(r->facts, &count, *item_fact(row, "pid", 0));
		add_keyed(r, count, KIND_TASK_COUNT, event ? event->text : "");
	}
}

/* The counts come after the usual tables, which are passed over. */
static void read_line(struct tasks_reader *r, const char *line)
{
	struct fact_item item = { .line = line };

	if (form_read("# PID TID <{event:w} >*", line, r->facts, &r->heading))
		return;
	if (r->heading.nr_facts &&
	    form_read("{pid:d} {tid:d} <{value:d} >*", line, r->facts, &item)) {
		add_counts(r, &item);
	} else if (form_read("{pid:d} {tid:d} {parent:d} | {comm:s}", line, r->facts, &item)) {
		r->tid = item_fact(&item, "tid", 0)->number;
		add_keyed(r, item, KIND_TASK, "");
	} else if (form_read("{start:x}-{end:x} {permissions:w} {file_offset:x} {inode:d} {path:s}",
			     line, r->facts, &item)) {
		read_permissions(r->facts, &item);
		add_keyed(r, item, KIND_TASK_MAP,
			  format(&r->facts->arena, "%#" PRIx64, item.facts[0].number));
	}
}

void tasks_read(struct facts *facts, const char *output)
{
	char *rest = must(arena_strdup(&facts->arena, output));
	struct tasks_reader r = { .facts = facts };

	for (const char *line; (line = next_output_line(&rest));)
		read_line(&r, line);
}
