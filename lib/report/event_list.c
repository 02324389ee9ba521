// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/event_list.h"

#include "data/event_name.h"
#include "report/attr_text.h"

struct lister {
	struct text out;
	const struct header *header;
	const struct event_list_options *options;
	struct tracepoints *tracepoints;
};

static void print_name(struct lister *l, const struct event *event)
{
	size_t start = l->out.size;

	if (event->is_unnamed && event->attr.type == EVENT_TRACEPOINT)
		tracepoint_name(l->tracepoints, &l->out, event->attr.config);
	if (l->out.size > start)
		return;
	if (event->is_unnamed)
		name_event_exactly(&l->out, &event->attr);
	else
		text_puts(&l->out, event->name);
}

/* The group of several events that the event with this index leads, or NULL. */
static const struct event_group *group_led_by(const struct header *header, size_t index)
{
	if (!header->features.present[FEATURE_GROUP_DESC])
		return NULL;
	array_for_each(group, &header->features.groups)
		if (group->leader == index && group->members > 1)
			return group;
	return NULL;
}

static void print_groups(struct lister *l)
{
	const struct events *events = &l->header->events;

	for (size_t next = 0; next < events->all.count;) {
		const struct event_group *group = group_led_by(l->header, next);
		size_t members = group ? MIN(group->members, events->all.count - next) : 1;

		if (group && !same_string(group->name, "{anon_group}"))
			text_printable(&l->out, group->name);
		text_puts(&l->out, group ? "{" : "");
		for (size_t i = 0; i < members; i++) {
			text_puts(&l->out, i ? "," : "");
			print_name(l, events->all.at[next++]);
		}
		text_puts(&l->out, group ? "}\n" : "\n");
	}
}

static void print_trace_fields(struct lister *l, const struct attr *attr)
{
	size_t start = l->out.size, names;

	if (attr->type != EVENT_TRACEPOINT) {
		text_puts(&l->out, "(not a tracepoint)");
		return;
	}
	text_puts(&l->out, "trace_fields: ");
	names = l->out.size;
	tracepoint_field_names(l->tracepoints, &l->out, attr->config);
	if (l->out.size > names)
		return;
	l->out.size = start;
	text_puts(&l->out, "(no trace field)");
}

static void print_event(struct lister *l, const struct event *event)
{
	const struct attr_style style = { .equals = ": ",
					  .types_as_constants = true,
					  .features = &l->header->features,
					  .tracepoints = l->tracepoints };
	const struct attr *attr = &event->attr;
	const char *rate = attr->flags & ATTR_FREQ ? "sample_freq" : "sample_period";

	print_name(l, event);
	if (l->options->attrs) {
		text_puts(&l->out, ": ");
		print_attr(&l->out, attr, &style);
	} else if (l->options->rates) {
		text_printf(&l->out, ": %s=%" PRIu64, rate, attr->sample_period);
	}
	if (l->options->trace_fields) {
		text_puts(&l->out, l->options->attrs || l->options->rates ? ", " : ": ");
		print_trace_fields(l, attr);
	}
	text_putc(&l->out, '\n');
}

static void print_all(struct lister *l, bool has_tracepoints)
{
	const struct events *events = &l->header->events;
	bool has_groups = false;

	if (l->options->groups)
		print_groups(l);
	for (size_t i = 0; !l->options->groups && i < events->all.count; i++) {
		print_event(l, events->all.at[i]);
		has_groups |= group_led_by(l->header, i) != NULL;
	}
	if (has_tracepoints && !l->options->trace_fields)
		text_puts(&l->out, "# Tip: use 'perf evlist --trace-fields' to show fields for "
				   "tracepoint events\n");
	if (has_groups)
		text_puts(&l->out, "# Tip: use 'perf evlist -g' to show group information\n");
}

int print_event_list(FILE *file, const struct header *header,
		     const struct event_list_options *options, struct pp_error *error)
{
	struct lister l = { .header = header,
			    .options = options,
			    .tracepoints = tracepoints_new() };
	bool has_tracepoints = false;
	int result = 0;

	if (!l.tracepoints)
		return fail_memory(error);
	array_for_each(event, &header->events.all)
		has_tracepoints |= (*event)->attr.type == EVENT_TRACEPOINT;
	/* Unless their fields are wanted, tracepoints can do without their formats. */
	if (has_tracepoints && tracepoints_load(l.tracepoints, header, error) < 0 &&
	    options->trace_fields)
		result = -1;
	if (!result) {
		print_all(&l, has_tracepoints);
		result = text_flush(&l.out, file, error);
	}
	if (!result && options->trace_fields)
		result = tracepoints_check_damage(l.tracepoints, error);
	text_free(&l.out);
	tracepoints_free(l.tracepoints);
	return result;
}
