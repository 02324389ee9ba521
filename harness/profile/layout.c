// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/layout.h"

enum { EVENT_TYPE_TRACEPOINT = 2 };

struct layout_reader {
	struct table_layout *layout;
	const struct request *request;
	const struct profile *profile;
	const char *unknown;
};

static const char *const usual_keys[] = {
	[COUNTS_PERIODS] = "comm,dso,symbol",
	[COUNTS_BRANCHES] = "comm,dso_from,symbol_from,symbol_to,cycles",
	[COUNTS_WEIGHTS] = ("local_weight,mem,symbol,dso,symbol_daddr,dso_daddr,snoop,tlb,locked,"
			    "blocked,local_ins_lat,local_p_stage_cyc"),
};

static void add_once(struct table_columns *columns, struct table_column column)
{
	array_for_each(other, &columns->all)
		if (other->key == column.key && other->field == column.field)
			return;
	append(&columns->all, column);
}

static void add_all(struct table_columns *columns, const struct table_columns *more)
{
	array_for_each(column, &more->all)
		add_once(columns, *column);
}

/* Where a key and a field have one name, the option says which is meant. */
static struct table_column column_named(struct layout_reader *r, const char *name,
					bool prefers_field)
{
	struct table_column column = { .key = sort_key_named(name),
				       .field = summed_field_named(name) };
	bool needs_branch = column.key &&
			    (column.key->subject == OF_SOURCE || column.key->subject == OF_TARGET);

	if (!column.key && !column.field)
		column.key = sort_key_of_member(r->profile, name);
	if (column.field && prefers_field)
		column.key = NULL;
	if (column.key)
		column.field = NULL;
	if ((!column.key && !column.field) ||
	    (needs_branch && r->request->counted != COUNTS_BRANCHES))
		r->unknown = name;
	return column;
}

/* Each key has a level of a hierarchy to itself, but for those between braces. */
static void add_list(struct layout_reader *r, struct table_columns *columns, const char *list,
		     bool prefers_field)
{
	char *rest = must(arena_strdup(r->profile->arena, list));
	bool shares_level = false;

	for (char *name; (name = strsep(&rest, ","));) {
		bool opens = *name == '{', closes = ends_with(name, "}");
		struct table_column column;

		name[strlen(name) - closes] = '\0';
		column = column_named(r, name + opens, prefers_field);
		if (column.key && r->request->is_hierarchy) {
			r->layout->nr_levels += !shares_level;
			column.level = r->layout->nr_levels - 1;
		}
		shares_level = (shares_level || opens) && !closes;
		add_once(columns, column);
	}
}

static void add_overheads(struct layout_reader *r, struct table_columns *columns)
{
	bool is_by_latency = request_has(r->request, NULL, "--latency");

	if (r->request->has_children)
		add_list(r, columns,
			 is_by_latency ? "latency_children,overhead_children" : "overhead_children",
			 true);
	add_list(r, columns, is_by_latency ? "latency,overhead" : "overhead", true);
}

static void add_switched_fields(struct layout_reader *r, struct table_columns *columns)
{
	const struct request *request = r->request;

	if (request_has(request, NULL, "--show-cpu-utilization"))
		add_list(r, columns, "overhead_sys,overhead_us", true);
	if (request_has(request, "-n", "--show-nr-samples") || request_is_of(request, "mem"))
		add_list(r, columns, "sample", true);
	if (request_has(request, NULL, "--show-total-period"))
		add_list(r, columns, "period", true);
}

static bool has_only_tracepoints(const struct profile *profile)
{
	array_for_each(event, &profile->events)
		if (written_value(event->written, "type", 0) != EVENT_TYPE_TRACEPOINT)
			return false;
	return true;
}

/* A list that begins with a plus sign adds to the usual one. */
const char *layout_read(struct table_layout *layout, const struct request *request,
			const struct profile *profile)
{
	struct layout_reader r = { .layout = layout, .request = request, .profile = profile };
	const char *keys = request_value(request, "-s", "--sort");
	const char *fields = request_value(request, "-F", "--fields");
	bool has_own_fields = fields && *fields != '+';

	*layout = (struct table_layout){ 0 };
	if (!has_own_fields) {
		add_overheads(&r, &layout->shown);
		add_switched_fields(&r, &layout->shown);
		if (!keys || !strstr(keys, "overhead"))
			add_overheads(&r, &layout->sorted);
	}
	if (keys ? *keys == '+' : !has_own_fields)
		add_list(&r, &layout->sorted,
			 has_only_tracepoints(profile) ? "trace" : usual_keys[request->counted],
			 false);
	if (keys)
		add_list(&r, &layout->sorted, keys + (*keys == '+'), false);
	if (request_value(request, NULL, "--parent"))
		add_list(&r, &layout->sorted, "parent", false);
	if (request_has(request, NULL, "--phys-data"))
		add_list(&r, &layout->sorted, "phys_daddr", false);
	if (fields)
		add_list(&r, &layout->shown, fields + (*fields == '+'), true);
	add_all(&layout->shown, &layout->sorted);
	add_all(&layout->sorted, &layout->shown);
	layout->nr_levels = MAX(layout->nr_levels, 1);
	return r.unknown;
}

void layout_free(struct table_layout *layout)
{
	array_free(&layout->shown.all);
	array_free(&layout->sorted.all);
}
