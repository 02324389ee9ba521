// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/table.h"
#include "report/value_text.h"

static const struct {
	const char *name, *heading;
} columns[NR_SORT_KEYS] = {
	[KEY_COMM] = { "comm", "Command" },
	[KEY_PID] = { "pid", "    Pid:Command" },
	[KEY_CPU] = { "cpu", "CPU" },
	[KEY_DSO] = { "dso", "Shared Object" },
	[KEY_SYMBOL] = { "symbol", "Symbol" },
	[KEY_SRCLINE] = { "srcline", "Source:Line" },
	[KEY_TRACE] = { "trace", "Trace output" },
	[KEY_LATENCY] = { "local_weight", "Local Weight" },
	[KEY_LEVEL] = { "mem", "Memory access" },
	[KEY_SNOOP] = { "snoop", "Snoop" },
	[KEY_TLB] = { "tlb", "TLB access" },
	[KEY_DATA] = { "symbol_daddr", "Data Symbol" },
	[KEY_PHYSICAL] = { "phys_daddr", "Data Physical Address" },
};

int sort_keys_parse(struct sort_keys *keys, const char *list, struct pp_error *error)
{
	static const struct sort_keys defaults = { { KEY_COMM, KEY_DSO, KEY_SYMBOL }, 3 };

	*keys = *list == '+' ? defaults : (struct sort_keys){ 0 };
	list += *list == '+';
	do {
		size_t length = strcspn(list, ", ");
		enum sort_key key = 0;

		/* As in perf, the start of a name is enough. */
		while (key < NR_SORT_KEYS &&
		       (!length || strncmp(columns[key].name, list, length) != 0))
			key++;
		if (key == NR_SORT_KEYS)
			return fail(
				error,
				"--sort: the key \"%.*s\" is not supported; the keys are comm, pid, "
				"cpu, dso, symbol, srcline, trace, local_weight, mem, snoop, tlb, symbol_daddr and phys_daddr",
				(int)length, list);
		if (!sorts_by(keys, key))
			keys->at[keys->count++] = key;
		list += length + strspn(list + length, ", ");
	} while (*list);
	return 0;
}

enum { ROWS_AHEAD = 8 };

/* What mostly decides a row's place is copied out of it, as the rows do not fit in the cache. */
struct ranked_row {
	u64 children, self, address;
	const struct row *row;
	const struct row *twin; /* rows with the same twin differ only in their address */
};

struct table {
	const struct table_options *options;
	const struct histogram *histogram;
	int address_digits;
	int widths[NR_SORT_KEYS];
	ARRAY(struct ranked_row) ranked; /* of one event */
	const struct row *twins[64];
	struct text out, cell;
};

/* As "%#.*x". */
static void print_address(struct table *t, u64 address)
{
	size_t start;

	text_puts(&t->cell, address ? "0x" : "");
	start = t->cell.size;
	text_hex(&t->cell, address, t->address_digits);
	for (; !t->cell.failed && t->cell.data[start] == ' '; start++)
		t->cell.data[start] = '0';
}

static void print_access(struct table *t, const struct access_key *a, enum sort_key key)
{
	struct text *out = &t->cell;

	if (key == KEY_LATENCY)
		text_unsigned(out, a->latency, 0);
	else if (key == KEY_PHYSICAL)
		text_printf(out, "[.] %#.*" PRIx64, t->address_digits, a->physical);
	else if (key == KEY_DATA && a->symbol)
		text_printf(out, "[%c] %s+0x%" PRIx64, a->in_kernel ? 'k' : '.', a->symbol,
			    a->offset);
	else if (key == KEY_DATA)
		text_printf(out, "[%c] %#.*" PRIx64, a->in_kernel ? 'k' : '.', t->address_digits,
			    a->address);
	else
		(key == KEY_LEVEL ? print_level :
		 key == KEY_SNOOP ? print_snoop :
				    print_tlb)(out, a->data_src);
}

static const char *cell(struct table *t, const struct row *row, enum sort_key key)
{
	const struct call_label *function = &row->key.function;
	struct text *out = &t->cell;

	out->size = 0;
	switch (key) {
	case KEY_COMM:
		return row->key.comm;
	case KEY_PID:
		text_printf(out, "%7d:%s", row->key.tid, row->comm);
		break;
	case KEY_CPU:
		text_printf(out, "%.3d", row->key.cpu);
		break;
	case KEY_DSO:
		return row->key.image ? row->key.image : "[unknown]";
	case KEY_SYMBOL:
		text_add(out, (char[]){ '[', "Hk.HguHH"[row->mode], ']', ' ' }, 4);
		if (function->name) {
			text_puts(out, function->name);
			text_puts(out, function->inlined ? " (inlined)" : "");
		} else {
			print_address(t, function->address);
		}
		break;
	case KEY_SRCLINE:
		return row->key.line;
	case KEY_TRACE:
		return row->key.trace ? row->key.trace : "N/A";
	default:
		print_access(t, row->key.access, key);
	}
	return text_string(out);
}

/* What has no name comes last. */
static int compare_names(const char *a, const char *b)
{
	return a && b && a != b ? strcmp(a, b) : !a - !b;
}

static int compare_by(const struct row_key *a, const struct row_key *b, enum sort_key key)
{
	int order;

	switch (key) {
	case KEY_COMM:
		return compare_names(a->comm, b->comm);
	case KEY_PID:
		return COMPARE(a->tid, b->tid);
	case KEY_CPU:
		return COMPARE(a->cpu, b->cpu);
	case KEY_DSO:
		return compare_names(a->image, b->image);
	case KEY_SYMBOL:
		order = compare_names(a->function.name, b->function.name);
		return order ? order : COMPARE(a->function.address, b->function.address);
	case KEY_SRCLINE:
		return compare_names(a->line, b->line);
	case KEY_TRACE:
		return compare_names(a->trace, b->trace);
	case KEY_LATENCY:
		return COMPARE(a->access->latency, b->access->latency);
	case KEY_DATA:
		return COMPARE(a->access->address, b->access->address);
	case KEY_PHYSICAL:
		return COMPARE(a->access->physical, b->access->physical);
	default:
		return COMPARE(a->access->data_src, b->access->data_src);
	}
}

static int compare_rows(const void *left, const void *right, void *context)
{
	const struct ranked_row *a = left, *b = right;
	const struct histogram *h = context;
	int order = COMPARE(b->children, a->children);

	/* Of two with the same total, the caller comes first. */
	if (!order && h->children && h->call_trees)
		order = h->callers_first ? COMPARE(b->row->depth, a->row->depth) :
					   COMPARE(a->row->depth, b->row->depth);
	if (!order)
		order = COMPARE(b->self, a->self);
	if (!order && a->twin == b->twin)
		return COMPARE(a->address, b->address);
	for (size_t i = 0; !order && i < h->keys.count; i++)
		order = compare_by(&a->row->key, &b->row->key, h->keys.at[i]);
	return order;
}

/* A stripped program gives a row for each address. */
static const struct row *twin_of(struct table *t, const struct row *row)
{
	const struct row_key *key = &row->key;
	const struct row **twin = &t->twins[hash_mix((uintptr_t)key->comm, (uintptr_t)key->image) %
					    ARRAY_SIZE(t->twins)];
	bool same = *twin;

	if (key->function.name)
		return row;
	for (size_t i = 0; same && i < t->histogram->keys.count; i++)
		same = t->histogram->keys.at[i] == KEY_SYMBOL ||
		       !compare_by(key, &(*twin)->key, t->histogram->keys.at[i]);
	if (!same)
		*twin = row;
	return *twin;
}

static bool rank_rows(struct table *t, const struct event *event)
{
	const struct histogram *h = t->histogram;

	t->ranked.count = 0;
	for (size_t i = 0; i < h->keys.count; i++)
		t->widths[h->keys.at[i]] = (int)strlen(columns[h->keys.at[i]].heading);
	array_for_each(listed, &h->all) {
		const struct row *row = *listed;

		if (row->key.event != event)
			continue;
		if (!array_add(&t->ranked,
			       (struct ranked_row){ h->children ? row->children : 0,
						    row->self.period, row->key.function.address,
						    row, twin_of(t, row) }))
			return false;
		for (const enum sort_key *key = h->keys.at; key < h->keys.at + h->keys.count;
		     key++) {
			int length = (int)strlen(cell(t, row, *key));

			t->widths[*key] = MAX(t->widths[*key], length);
		}
	}
	if (t->ranked.count)
		qsort_r(t->ranked.at, t->ranked.count, sizeof(*t->ranked.at), compare_rows,
			(void *)h);
	return true;
}

static void print_heading(struct table *t, const char *name, int width, bool dots)
{
	if (t->out.size && t->out.data[t->out.size - 1] == '#')
		text_putc(&t->out, ' ');
	else
		text_puts(&t->out, "  ");
	if (dots)
		text_fill(&t->out, '.', abs(width));
	else
		text_column(&t->out, name, width);
}

static void print_headings(struct table *t, bool dots)
{
	const struct sort_keys *keys = &t->histogram->keys;

	text_putc(&t->out, '#');
	if (t->histogram->children)
		print_heading(t, "Children", 8, dots);
	print_heading(t, t->histogram->children ? "Self" : "Overhead", 8, dots);
	if (t->options->show_samples)
		print_heading(t, "Samples", 12, dots);
	if (t->options->show_period)
		print_heading(t, "Period", 12, dots);
	for (const enum sort_key *key = keys->at; key < keys->at + keys->count; key++)
		print_heading(t, columns[*key].heading, -t->widths[*key], dots);
	text_putc(&t->out, '\n');
}

static void print_title(struct table *t, const char *name, struct weight total)
{
	const char *unit = " KMG";

	for (; total.samples > 1000 && unit[1]; unit++)
		total.samples /= 1000;
	text_printf(&t->out,
		    "# Samples: %" PRIu64 "%c of event '%s'\n# Event count (approx.): %" PRIu64
		    "\n#\n",
		    total.samples, *unit, name, total.period);
	print_headings(t, false);
	print_headings(t, true);
	text_puts(&t->out, "#\n");
}

static double percent(u64 part, u64 whole)
{
	return whole ? 100.0 * (double)part / (double)whole : 0;
}

/* Most rows of a large table are too small to show. */
static void print_percent(struct text *out, double value)
{
	if (value < 0.004)
		text_puts(out, "     0.00%");
	else
		text_printf(out, "  %7.2f%%", value);
}

static void print_row(struct table *t, const struct row *row, u64 total)
{
	const struct histogram *h = t->histogram;
	const struct sort_keys *keys = &h->keys;

	if (percent(h->children ? row->children : row->self.period, total) <
	    t->options->percent_limit)
		return;
	if (h->children)
		print_percent(&t->out, percent(row->children, total));
	print_percent(&t->out, percent(row->self.period, total));
	if (t->options->show_samples)
		text_unsigned(&t->out, row->self.samples, 14);
	if (t->options->show_period)
		text_unsigned(&t->out, row->self.period, 14);
	for (size_t i = 0; i < keys->count; i++) {
		text_puts(&t->out, "  ");
		text_column(&t->out, cell(t, row, keys->at[i]),
			    i + 1 < keys->count || keys->at[i] < KEY_SYMBOL ?
				    -t->widths[keys->at[i]] :
				    0);
	}
	text_putc(&t->out, '\n');
	if (h->call_trees)
		call_tree_print(&t->out, &row->calls, &t->options->graph, total,
				keys->at[0] == KEY_SYMBOL && !h->callers_first);
}

static int print_all(struct table *t, FILE *file, const struct header *header,
		     struct pp_error *error)
{
	const struct histogram *h = t->histogram;

	if (!t->options->quiet)
		text_printf(&t->out, "#\n# Total Lost Samples: %" PRIu64 "\n#\n", h->lost_samples);
	array_for_each(total, &h->totals) {
		const struct event *event = header->events.all.at[total - h->totals.at];

		if (!total->samples)
			continue;
		if (!rank_rows(t, event))
			return fail_memory(error);
		if (!t->options->quiet)
			print_title(t, event->name, *total);
		for (size_t i = 0; i < t->ranked.count; i++) {
			if (i + ROWS_AHEAD < t->ranked.count)
				prefetch(t->ranked.at[i + ROWS_AHEAD].row,
					 offsetof(struct row, calls));
			print_row(t, t->ranked.at[i].row, total->period);
			if (t->out.size > TEXT_FLUSH_AFTER && text_flush(&t->out, file, error) < 0)
				return -1;
		}
		text_puts(&t->out, "\n\n");
	}
	t->out.failed |= t->cell.failed;
	return text_flush(&t->out, file, error);
}

static void choose_defaults(struct histogram *h, const struct table_options *options,
			    const struct header *header)
{
	bool stacks = false, only_tracepoints = true;

	array_for_each(event, &header->events.all) {
		stacks |= event_has_stacks(*event);
		only_tracepoints &= (*event)->attr.type == EVENT_TRACEPOINT ||
				    event_is_dummy(*event);
	}
	h->keys = options->keys;
	h->by_latency = options->memory;
	if (!h->keys.count && options->memory)
		h->keys = (struct sort_keys){ { KEY_LATENCY, KEY_LEVEL, KEY_SYMBOL, KEY_DSO,
						KEY_DATA, KEY_PHYSICAL, KEY_SNOOP, KEY_TLB },
					      8 };
	else if (!h->keys.count && only_tracepoints)
		h->keys = (struct sort_keys){ { KEY_TRACE }, 1 };
	else if (!h->keys.count)
		h->keys = (struct sort_keys){ { KEY_COMM, KEY_DSO, KEY_SYMBOL }, 3 };
	h->children = stacks && !options->memory && !options->no_children;
	h->call_trees = stacks && options->graph.style != GRAPH_NONE;
	h->callers_first = options->graph.order == ORDER_CALLER ||
			   (options->graph.order == ORDER_DEFAULT && h->children);
}

static bool has_data_sources(const struct header *header)
{
	array_for_each(event, &header->events.all)
		if (event_samples(*event, SAMPLE_DATA_SRC))
			return true;
	return false;
}

int print_tables(FILE *file, struct session *session, const struct table_options *options,
		 const struct filter *filter, struct pp_error *error)
{
	struct histogram histogram = { 0 };
	struct table t = { options, &histogram, 2 * (int)session_word_size(session) };
	int result;

	if (options->memory && !has_data_sources(session->header))
		return fail(
			error,
			"--mem-mode: the samples have no data source; record with perf mem record");
	choose_defaults(&histogram, options, session->header);
	result = histogram_fill(&histogram, session, filter, error);
	if (!result)
		result = print_all(&t, file, session->header, error);
	text_free(&t.out);
	text_free(&t.cell);
	array_free(&t.ranked);
	histogram_free(&histogram);
	return result < 0 ? -1 : session_check_damage(session, error);
}
