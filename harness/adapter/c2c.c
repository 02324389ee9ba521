// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/c2c.h"

#include "base/lines.h"
#include "harness/adapter/cells.h"
#include "harness/adapter/form.h"

/* Of all accesses. */
static const char *const totals_of_all[] = {
	"Total records : {accesses:d}",
	"Locked Load/Store Operations : {locked:d}",
	"Load Operations : {loads:d}",
	"Loads - uncacheable : {uncached_loads:d}",
	"Loads - IO : {io_loads:d}",
	"Loads - Miss : {missed_loads:d}",
	"Load Fill Buffer Hit : {fill_buffer_hits:d}",
	"Load L1D hit : {l1_hits:d}",
	"Load L2D hit : {l2_hits:d}",
	"Load LLC hit : {local_hits:d}",
	"Load Local HITM : {local_modified:d}",
	"Load Remote HITM : {remote_modified:d}",
	"Load Remote HIT : {remote_hits:d}",
	"Load Local DRAM : {local_ram:d}",
	"Load Remote DRAM : {remote_ram:d}",
	"Load MESI State Exclusive : {exclusive_ram:d}",
	"Load MESI State Shared : {shared_ram:d}",
	"Load LLC Misses : {beyond_local_caches:d}",
	"Load access blocked by data : {blocked_by_data:d}",
	"Load access blocked by address : {blocked_by_address:d}",
	"Load HIT Local Peer : {local_peer:d}",
	"Load HIT Remote Peer : {remote_peer:d}",
	"LLC Misses to Local DRAM : {%local_ram:w}",
	"LLC Misses to Remote DRAM : {%remote_ram:w}",
	"LLC Misses to Remote cache (HIT) : {%remote_hits:w}",
	"LLC Misses to Remote cache (HITM) : {%remote_modified:w}",
	"Store Operations : {stores:d}",
	"Store - uncacheable : {uncached_stores:d}",
	"Store L1D Hit : {l1_stores:d}",
	"Store L1D Miss : {missed_stores:d}",
	"Store No available memory level : {unplaced_stores:d}",
	NULL,
};

/* Of those to lines that CPUs contend for. */
static const char *const totals_of_shared[] = {
	"Total Shared Cache Lines : {lines:d}",
	"Load HITs on shared lines : {loads:d}",
	"Fill Buffer Hits on shared lines : {fill_buffer_hits:d}",
	"L1D hits on shared lines : {l1_hits:d}",
	"L2D hits on shared lines : {l2_hits:d}",
	"LLC hits on shared lines : {local_hits:d}",
	"Load hits on peer cache or nodes : {peer:d}",
	"Locked Access on shared lines : {locked:d}",
	"Store HITs on shared lines : {stores:d}",
	"Store L1D hits on shared lines : {l1_stores:d}",
	"Store No available memory level : {unplaced_stores:d}",
	NULL,
};

/* "total", "local" and "remote" are of the loads that found the line modified, or in a peer. */
#define CACHE_LINE                                                                               \
	"{index:d} {line:x} {node:w} {_:d} {%share:w} {total:d} {local:d} {remote:d} "           \
	"{accesses:d} {loads:d} {stores:d} {l1_stores:d} {missed_stores:d} {unplaced_stores:d} " \
	"{fill_buffer_hits:d} {l1_hits:d} {l2_hits:d} {l3_hits:d} {local_modified:d} "           \
	"{remote_hits:d} {remote_modified:d} {local_ram:d} {remote_ram:d}"
#define LINE_HEADING                                                                          \
	"{index:d} {remote:d} {local:d} {l1_stores:d} {missed_stores:d} {unplaced_stores:d} " \
	"{line:x}"
#define OFFSET_START                                                                     \
	"{%remote:w} {%local:w} {%l1_stores:w} {%missed_stores:w} {%unplaced_stores:w} " \
	"{offset:x} {node:w} {_:d} "
#define OFFSET_MEANS "{remote_weight:d} {local_weight:d} {plain_weight:d} {accesses:d} {cpus:d} "

struct c2c_reader {
	struct facts *facts;
	const char *offset_form;
	const char *section; /* the kind of its totals; NULL among the tables */
	u64 line; /* whose offsets follow */
};

bool c2c_coalesces_by(const struct words *arguments, const char *what)
{
	const char *fields = option_value(arguments, "-c", "--coalesce");

	return word_index(fields ? fields : "iaddr", ",", what) >= 0;
}

const char *c2c_offset_key(const struct fact_item *item, struct arena *arena)
{
	static const char *const names[] = { "pid", "tid", "ip" };
	struct text key = { 0 };

	text_printf(&key, "%#" PRIx64 "+%#" PRIx64, item_fact(item, "line", 0)->number,
		    item_fact(item, "offset", 0)->number);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!item_fact(item, names[i], 0))
			continue;
		text_putc(&key, ' ');
		fact_print(&key, item_fact(item, names[i], 0), NULL);
	}
	return keep_text(arena, &key);
}

/* A fact whose name begins with "%" is a percentage, in units of its last digit. */
static bool read_facts(struct c2c_reader *r, const char *form, const char *line,
		       struct fact_item *item)
{
	if (!form_read(form, line, r->facts, item))
		return false;
	for (struct fact *fact = item->facts; fact < item->facts + item->nr_facts; fact++)
		if (*fact->name == '%' && !fact_is_number(fact))
			scale_number(fact);
	return true;
}

static void read_total(struct c2c_reader *r, const char *line)
{
	struct fact_item *item = facts_find_or_add(r->facts, r->section);
	const char *const *form = same_string(r->section, KIND_ALL_ACCESSES) ? totals_of_all :
									       totals_of_shared;

	while (*form && !read_facts(r, *form, line, item))
		form++;
}

static void read_row(struct c2c_reader *r, const char *line)
{
	struct fact_item row = { .line = line };

	if (read_facts(r, CACHE_LINE, line, &row))
		row.kind = KIND_CACHE_LINE;
	else if (read_facts(r, LINE_HEADING, line, &row))
		row.kind = KIND_LINE_HEADING;
	if (row.kind) {
		r->line = item_fact(&row, "line", 0)->number;
		row.key = format(&r->facts->arena, "%#" PRIx64, r->line);
	} else if (read_facts(r, r->offset_form, line, &row)) {
		row.kind = KIND_LINE_OFFSET;
		item_add(r->facts, &row, hex_fact("line", r->line));
		row.key = c2c_offset_key(&row, &r->facts->arena);
	} else {
		facts_add_unreadable(r->facts, line);
		return;
	}
	*facts_add(r->facts, NULL) = row;
}

static const char *form_of_offset(const struct words *arguments, struct arena *arena)
{
	bool by_code = c2c_coalesces_by(arguments, "iaddr");

	return format(arena, "%s%s%s%s" OFFSET_MEANS "%s%s<{cpu_node:d} >*", OFFSET_START,
		      c2c_coalesces_by(arguments, "pid") ? "{pid:d} " : "",
		      c2c_coalesces_by(arguments, "tid") ? "{tid:d}:{comm:w} " : "",
		      by_code ? "{ip:x} " : "", by_code ? "[{_:w}] {symbol:w} " : "",
		      by_code || c2c_coalesces_by(arguments, "dso") ? "{file:w} " : "");
}

void c2c_read(struct facts *facts, const struct words *arguments, const char *output)
{
	char *rest = must(arena_strdup(&facts->arena, output));
	struct c2c_reader r = {
		.facts = facts,
		.offset_form = form_of_offset(arguments, &facts->arena),
		.section = KIND_ALL_ACCESSES,
	};

	for (const char *line; (line = next_output_line(&rest));) {
		const char *text = squeezed_line(&facts->arena, line);

		if (starts_with(text, "Global Shared"))
			r.section = KIND_SHARED_ACCESSES;
		else if (*text == '#')
			r.section = NULL;
		else if (r.section)
			read_total(&r, line);
		else if (*text >= '0' && *text <= '9')
			read_row(&r, line);
	}
}
