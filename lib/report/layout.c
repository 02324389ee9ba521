// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/layout.h"

#include <strings.h>

#include "base/parse.h"

#define DEFAULT_KEYS "comm,dso,symbol"
#define TRACEPOINT_KEYS "trace"
#define BRANCH_KEYS "comm,dso_from,symbol_from,symbol_to,cycles"
#define MEMORY_KEYS "local_weight,mem,symbol,dso,symbol_daddr,phys_daddr,snoop,tlb"
#define HISTORY_KEYS \
	"srcline,symbol,dso,callchain_branch_predicted,callchain_branch_abort,callchain_branch_cycles"
#define SEPARATORS ", {}"

enum { WIDEST_COLUMN = 4096 };

struct layout_builder {
	struct layout *layout;
	const struct table_options *options;
	const struct header *header; /* NULL in a sketch */
	struct payload_keys *payload_keys;
	bool may_name_payloads;
	struct pp_error *error;
	bool has_stacks, has_branches, has_data_sources, has_switches, only_tracepoints;
	size_t level; /* of the next key */
};

/* As in perf, the start of a name is enough, in either case. */
static const struct column *find_of_kind(const struct layout_builder *m, const char *name,
					 size_t length, bool is_field)
{
	const struct column *first = NULL;

	for (const struct column *c = columns; c->name; c++) {
		if (c->is_field != is_field || strncasecmp(c->name, name, length) != 0)
			continue;
		if (c->needs & NEEDS_MEMORY_MODE && !m->options->memory)
			continue;
		if (!c->name[length])
			return c;
		if (!first)
			first = c;
	}
	return first;
}

/* Some names are both a key's and a field's. --sort means the key, and --fields the field. */
static const struct column *find(const struct layout_builder *m, const char *name, size_t length,
				 bool prefer_field)
{
	const struct column *column = find_of_kind(m, name, length, prefer_field);

	return column ? column : find_of_kind(m, name, length, !prefer_field);
}

static void add_once(struct column_list *list, struct placed_column *placed)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->at[i] == placed)
			return;
	list->at[list->count++] = placed;
}

/* A column has one place, however often it is named. */
static struct placed_column *place(struct layout_builder *m, const struct column *column)
{
	struct layout *l = m->layout;
	struct placed_column *placed = l->all;

	while (placed < l->all + l->count && placed->column != column)
		placed++;
	if (placed->column)
		return placed;
	l->count++;
	*placed = (struct placed_column){ .column = column, .heading = column->heading };
	l->needs |= column->needs;
	if (!column->is_field) {
		placed->level = m->level;
		placed->index = l->keys.count;
		l->subjects |= BIT(column->key.subject);
		add_once(&l->keys, placed);
	}
	return placed;
}

/* For a name that column.c has as a field's. */
static struct placed_column *place_field(struct layout_builder *m, const char *name)
{
	const struct column *column = columns;

	while (!column->is_field || !same_string(column->name, name))
		column++;
	return place(m, column);
}

static void add_named(struct layout_builder *m, struct column_list *list, const char *name)
{
	add_once(list, place_field(m, name));
}

static int refuse_name(const struct layout_builder *m, const char *option, const char *name,
		       size_t length)
{
	struct text known = { 0 };

	for (const struct column *c = columns; c->name; c++)
		if (find(m, c->name, strlen(c->name), false) == c)
			text_printf(&known, " %s", c->name);
	error_format(
		m->error, PP_ERROR_UNUSABLE,
		"%s: the key \"%.*s\" is not supported; the keys are a tracepoint's fields, and%s",
		option, (int)length, name, text_string(&known));
	text_free(&known);
	return -1;
}

static const char *option_of(const struct layout_builder *m, const struct column_list *list)
{
	return list == &m->layout->shown ? "--fields" : "--sort";
}

static int add_payload_keys(struct layout_builder *m, struct column_list *list, const char *name,
			    size_t length)
{
	struct payload_keys *keys = m->payload_keys;

	if (!m->header)
		return m->may_name_payloads ? 0 : refuse_name(m, option_of(m, list), name, length);
	if (!payload_keys_find(keys, m->header, name, length))
		return fail_memory(m->error);
	if (!keys->found.count)
		return refuse_name(m, option_of(m, list), name, length);
	if (keys->made.count > MOST_PAYLOAD_KEYS)
		return fail(m->error, "%s: a report can have at most %d fields of tracepoints",
			    option_of(m, list), MOST_PAYLOAD_KEYS);
	array_for_each(column, &keys->found)
		add_once(list, place(m, *column));
	return 0;
}

static int add_name(struct layout_builder *m, struct column_list *list, const char *name,
		    size_t length)
{
	const struct column *column = find(m, name, length, list == &m->layout->shown);

	if (!column)
		return add_payload_keys(m, list, name, length);
	if (m->options->raw_trace && column->needs & NEEDS_PAYLOAD)
		return add_payload_keys(m, list, ALL_PAYLOAD_FIELDS, strlen(ALL_PAYLOAD_FIELDS));
	add_once(list, place(m, column));
	return 0;
}

/* In a hierarchy each key is a level of its own, but those between braces share one. */
static int add_names(struct layout_builder *m, struct column_list *list, const char *names)
{
	bool in_braces = false;

	if (!names[strspn(names, SEPARATORS)])
		return refuse_name(m, option_of(m, list), "", 0);
	while (*names) {
		size_t length = strcspn(names, SEPARATORS);

		if (length && add_name(m, list, names, length) < 0)
			return -1;
		if (*names == '{' || *names == '}')
			in_braces = *names == '{';
		if (!in_braces)
			m->level++;
		names += MAX(length, 1);
	}
	return 0;
}

static const char *default_keys(const struct layout_builder *m)
{
	if (m->options->branch_history)
		return HISTORY_KEYS;
	if (m->layout->branches)
		return BRANCH_KEYS;
	if (m->options->memory)
		return MEMORY_KEYS;
	return m->only_tracepoints ? TRACEPOINT_KEYS : DEFAULT_KEYS;
}

static bool replaces_default(const char *names)
{
	return names && *names != '+';
}

static bool mentions(const char *names, const char *word)
{
	return names && strcasestr(names, word);
}

static void add_overheads(struct layout_builder *m, struct column_list *list)
{
	bool children = m->layout->children, latency = m->options->latency;

	if (children && latency)
		add_named(m, list, "latency_children");
	if (children)
		add_named(m, list, "overhead_children");
	if (latency)
		add_named(m, list, "latency");
	add_named(m, list, "overhead");
}

static bool is_placed(const struct layout *l, const char *name)
{
	for (size_t i = 0; i < l->count; i++)
		if (same_string(l->all[i].column->name, name))
			return true;
	return false;
}

static int add_sorted(struct layout_builder *m)
{
	const struct table_options *o = m->options;
	struct column_list *sorted = &m->layout->sorted;
	bool names_a_share = mentions(o->sort, "overhead") || mentions(o->sort, "latency");

	if (!replaces_default(o->fields) && (o->latency || !names_a_share))
		add_overheads(m, sorted);
	if (!o->sort)
		return replaces_default(o->fields) ? 0 : add_names(m, sorted, default_keys(m));
	if (replaces_default(o->sort))
		return add_names(m, sorted, o->sort);
	if (add_names(m, sorted, default_keys(m)) < 0)
		return -1;
	return add_names(m, sorted, o->sort + 1);
}

static void add_default_fields(struct layout_builder *m)
{
	static const char *const overheads[] = { "overhead_children", "overhead" };
	const struct table_options *o = m->options;
	struct layout *l = m->layout;

	if (o->latency)
		add_overheads(m, &l->shown);
	for (size_t i = 0; i < ARRAY_SIZE(overheads); i++)
		if (is_placed(l, overheads[i]))
			add_named(m, &l->shown, overheads[i]);
	if (l->children && is_placed(l, "overhead"))
		place_field(m, "overhead")->heading = "Self";
	if (o->show_cpu_utilization) {
		add_named(m, &l->shown, "overhead_sys");
		add_named(m, &l->shown, "overhead_us");
	}
	if (o->show_samples)
		add_named(m, &l->shown, "sample");
	if (o->show_period)
		add_named(m, &l->shown, "period");
}

/* Whatever is sorted by is also shown, and the other way round. */
static int add_columns(struct layout_builder *m)
{
	const struct table_options *o = m->options;
	struct layout *l = m->layout;

	if (add_sorted(m) < 0)
		return -1;
	if (o->selection.parent && add_names(m, &l->sorted, "parent") < 0)
		return -1;
	if (!replaces_default(o->fields))
		add_default_fields(m);
	if (o->fields && add_names(m, &l->shown, o->fields + (*o->fields == '+')) < 0)
		return -1;
	for (size_t i = 0; i < l->sorted.count; i++)
		add_once(&l->shown, l->sorted.at[i]);
	for (size_t i = 0; i < l->shown.count; i++)
		add_once(&l->sorted, l->shown.at[i]);
	return 0;
}

/* Gives each field its index among a row's sums: a shared one, or the first of its own. */
static void place_sums(struct layout *l)
{
	size_t next = NR_SHARED_SUMS;

	for (struct placed_column *p = l->all; p < l->all + l->count; p++) {
		const struct output_field *field = &p->column->field;

		if (!p->column->is_field)
			continue;
		p->index = field->sum;
		if (!field_own_sums(field))
			continue;
		p->index = next;
		next += field_own_sums(field);
		add_once(&l->own_sums, p);
	}
	l->nr_sums = l->own_sums.count || l->needs & NEEDS_SWITCHES ? next : NR_PLAIN_SUMS;
}

const struct placed_column *layout_key(const struct layout *l, const char *name)
{
	for (size_t i = 0; i < l->keys.count; i++)
		if (!l->keys.at[i]->column->key.read_payload &&
		    same_string(l->keys.at[i]->column->name, name))
			return l->keys.at[i];
	return NULL;
}

static bool is_one_name(const char *names)
{
	return names && !strchr(names, ',') && !starts_with(names, "file://");
}

/* As in perf, some key always stays. The rows of callers are not filtered, and need their names. */
static void leave_out_constant_keys(struct layout *l, const struct filter *filter,
				    bool is_hierarchy)
{
	const struct placed_column *dso = layout_key(l, "dso"), *symbol = layout_key(l, "symbol");
	size_t constant = 0;

	for (size_t i = 0; i < l->keys.count; i++) {
		struct placed_column *key = l->keys.at[i];

		if (key == dso && is_one_name(filter->dsos))
			key->only_value = filter->dsos;
		if (key == symbol && is_one_name(filter->symbols))
			key->only_value = filter->symbols;
		constant += key->only_value != NULL;
	}
	if (is_hierarchy || l->branches || constant == l->keys.count)
		return;
	for (size_t i = 0; i < l->keys.count; i++) {
		struct placed_column *key = l->keys.at[i];

		key->is_left_out = key->only_value && !(key == symbol && l->children);
	}
}

/* Numbers the levels without gaps. */
static void number_levels(struct layout *l, bool is_hierarchy)
{
	size_t given = 0;

	l->nr_levels = 1;
	for (size_t i = 0; i < l->keys.count; i++) {
		struct placed_column *key = l->keys.at[i];

		if (is_hierarchy && i && key->level != given)
			l->nr_levels++;
		given = key->level;
		key->level = l->nr_levels - 1;
	}
}

static int fix_widths(struct layout *l, const char *list, struct pp_error *error)
{
	const char *rest = list;

	for (size_t i = 0; i < l->shown.count && *rest; i++) {
		char *end;
		long width = strtol(rest, &end, 10);

		if ((*end && *end != ',') || width < 0 || width > WIDEST_COLUMN)
			return fail(error,
				    "--column-widths %s: expected numbers up to %d between commas",
				    list, WIDEST_COLUMN);
		l->shown.at[i]->fixed_width = (int)width;
		rest = *end ? end + 1 : end;
	}
	return 0;
}

static void describe_recording(struct layout_builder *m, const struct header *header)
{
	/* A sketch has no recording yet, and takes it that anything may have been recorded. */
	m->has_stacks = m->has_branches = m->has_data_sources = m->has_switches = !header;
	m->only_tracepoints = header;
	if (!header)
		return;
	array_for_each(event, &header->events.all) {
		m->has_stacks |= event_has_stacks(*event);
		m->has_branches |= event_samples(*event, SAMPLE_BRANCH_STACK);
		m->has_data_sources |= event_samples(*event, SAMPLE_DATA_SRC);
		m->has_switches |= (*event)->attr.flags & ATTR_CONTEXT_SWITCH;
		if ((*event)->attr.type != EVENT_TRACEPOINT && !event_is_dummy(*event))
			m->only_tracepoints = false;
	}
}

static int lay_out(struct layout_builder *m, bool branches)
{
	const struct table_options *o = m->options;
	struct layout *l = m->layout;

	*l = (struct layout){ .branches = branches };
	l->children = m->has_stacks && !o->no_children && !o->memory && !branches;
	l->branch_history = o->graph.with_branches && !branches;
	l->call_graphs = (m->has_stacks || l->branch_history) && o->graph.style != GRAPH_NONE &&
			 !branches;
	l->callers_first = o->graph.order == ORDER_CALLER ||
			   (o->graph.order == ORDER_DEFAULT && l->children);
	return add_columns(m);
}

static int check_recorded(const struct layout_builder *m)
{
	const struct layout *l = m->layout;

	if (m->options->memory && !m->has_data_sources)
		return fail(
			m->error,
			"--mem-mode: the samples have no data source; record with perf mem record");
	if ((l->branches || l->branch_history) && !m->has_branches)
		return fail(
			m->error,
			"the samples have no branches; record with -b, or use --itrace=il on a trace");
	if (l->needs & NEEDS_PARENT && !m->has_stacks && !l->branch_history)
		return fail(m->error,
			    "the samples have no stacks to find a parent in; record with -g");
	if (l->needs & NEEDS_SWITCHES && !m->has_switches)
		return fail(m->error,
			    "latency and parallelism need context switches; record with --latency");
	return 0;
}

/* All but what depends on the filter. */
static int make(struct layout_builder *m)
{
	const struct table_options *o = m->options;
	struct layout *l = m->layout;

	describe_recording(m, m->header);
	if (lay_out(m, o->branches && !o->branch_history) < 0)
		return -1;
	/* To ask for a branch's key is to ask for branches. */
	if (l->needs & NEEDS_BRANCH && !l->branches && lay_out(m, true) < 0)
		return -1;
	if (l->needs & NEEDS_HISTORY && !l->branch_history)
		return fail(m->error, "the callchain_branch keys need --branch-history");
	if (l->branches && o->memory)
		return fail(m->error, "--mem-mode: a report is of memory accesses or of branches");
	if (o->separator && (!*o->separator || *o->separator == '.'))
		return fail(m->error, "--field-separator: expected a separator other than \".\"");

	if (o->selection.exclude_other)
		l->needs |= NEEDS_PARENT;
	if (o->selection.parallelism)
		l->needs |= NEEDS_SWITCHES;
	if (l->call_graphs && o->graph.key != GRAPH_BY_FUNCTION)
		l->needs |= NEEDS_LINES;
	l->graph_repeats_row = l->keys.count && l->keys.at[0] == layout_key(l, "symbol") &&
			       !l->callers_first && !o->fields;
	l->filters_rows = o->selection.symbol_filter && l->children && layout_key(l, "symbol");
	place_sums(l);
	if (o->widths && fix_widths(l, o->widths, m->error) < 0)
		return -1;
	return check_recorded(m);
}

int layout_make(struct layout *l, const struct table_options *options, const struct filter *filter,
		const struct header *header, struct payload_keys *payload_keys,
		struct pp_error *error)
{
	struct layout_builder m = { .layout = l,
				    .options = options,
				    .header = header,
				    .payload_keys = payload_keys,
				    .error = error };

	if (make(&m) < 0)
		return -1;
	leave_out_constant_keys(l, filter, options->hierarchy);
	number_levels(l, options->hierarchy);
	return 0;
}

int layout_sketch(struct layout *l, const struct table_options *options, bool may_name_payloads,
		  struct pp_error *error)
{
	struct layout_builder m = { .layout = l,
				    .options = options,
				    .may_name_payloads = may_name_payloads,
				    .error = error };

	return make(&m);
}
