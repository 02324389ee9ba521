// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/selection.h"

#include "report/column_values.h"

#define DEFAULT_PARENT "^sys_|^do_page_fault"

enum { LONGEST_REGEX_ERROR = 128 };

static int pattern_compile(struct pattern *pattern, const char *option, const char *text,
			   struct pp_error *error)
{
	char cause[LONGEST_REGEX_ERROR];
	int result;

	if (!text)
		return 0;
	result = regcomp(&pattern->regex, text, REG_EXTENDED | REG_NOSUB);
	pattern->is_set = !result;
	if (!result)
		return 0;
	if (result == REG_ESPACE)
		return fail_memory(error);
	regerror(result, &pattern->regex, cause, sizeof(cause));
	return fail(error, "%s %s: %s", option, text, cause);
}

static bool pattern_matches(struct pattern *pattern, const struct frame *frame)
{
	const char *name = frame_function(frame);
	bool *matches;

	if (!name)
		return false;
	if (!memo_lookup(&pattern->matches, name, 0, &matches))
		*matches = regexec(&pattern->regex, name, 0, NULL, 0) == 0;
	return *matches;
}

static int check_event(const struct header *header, const char *option, const char *name,
		       struct pp_error *error)
{
	if (!name)
		return 0;
	array_for_each(event, &header->events.all)
		if (event_is_named(*event, name))
			return 0;
	return fail(error, "%s %s: the recording has no such event", option, name);
}

static int parse_numbers(struct ranges *ranges, const char *option, const char *list,
			 struct pp_error *error)
{
	return list ? ranges_parse(ranges, option, list, error) : 0;
}

int selection_open(struct selection *s, const struct selection_options *o,
		   const struct layout *layout, const struct header *header, struct pp_error *error)
{
	const char *parent = o->parent;

	s->options = o;
	s->is_off = o->switch_on;
	if (!layout->filters_rows)
		s->part_of_name = o->symbol_filter;
	if (!parent && layout->needs & NEEDS_PARENT)
		parent = DEFAULT_PARENT;
	if (pattern_compile(&s->parent, "--parent", parent, error) < 0 ||
	    pattern_compile(&s->ignore_callees, "--ignore-callees", o->ignore_callees, error) < 0 ||
	    parse_numbers(&s->sockets, "--socket-filter", o->sockets, error) < 0 ||
	    parse_numbers(&s->parallelism, "--parallelism", o->parallelism, error) < 0 ||
	    check_event(header, "--switch-on", o->switch_on, error) < 0)
		return -1;
	return check_event(header, "--switch-off", o->switch_off, error);
}

void selection_close(struct selection *s)
{
	if (s->parent.is_set)
		regfree(&s->parent.regex);
	if (s->ignore_callees.is_set)
		regfree(&s->ignore_callees.regex);
	array_free(&s->sockets.all);
	array_free(&s->parallelism.all);
}

bool selection_needs_stacks(const struct selection *s)
{
	return s->parent.is_set || s->ignore_callees.is_set;
}

bool selection_needs_each_sample(const struct selection *s)
{
	return selection_needs_stacks(s) || s->options->switch_on || s->options->switch_off;
}

/* The samples of the two events that switch are themselves ignored, unless they are asked for. */
static bool is_switched_off(struct selection *s, const struct event *event)
{
	const char *awaited = s->is_off ? s->options->switch_on : s->options->switch_off;

	if (!awaited || !event_is_named(event, awaited))
		return s->is_off;
	s->is_off = !s->is_off;
	return !s->options->show_on_off_events;
}

bool selection_ignores(struct selection *s, const struct column_input *input)
{
	if (is_switched_off(s, input->item->record.event))
		return true;
	return s->options->hide_unresolved && !frame_function(input->frames[SUBJECT_CODE]);
}

void selection_follow_stack(struct selection *s, struct column_input *input)
{
	struct frames *stack = &input->stack;

	input->parent = NULL;
	for (size_t i = 0; s->parent.is_set && !input->parent && i < stack->count; i++)
		if (pattern_matches(&s->parent, &stack->at[i]))
			input->parent =
				label_of_lasting(input->labels, frame_function(&stack->at[i]));

	/* Of several that match, the outermost takes the sample. */
	for (size_t left = s->ignore_callees.is_set ? stack->count : 0; left; left--) {
		if (!pattern_matches(&s->ignore_callees, &stack->at[left - 1]))
			continue;
		stack->at += left - 1;
		if (stack->counts)
			stack->counts += left - 1;
		stack->count -= left - 1;
		input->frames[SUBJECT_CODE] = stack->at;
		break;
	}
}

bool selection_hides(const struct selection *s, const struct column_input *input)
{
	const char *name = frame_function(input->frames[SUBJECT_CODE]);

	if (s->options->exclude_other && !input->parent)
		return true;
	if (s->part_of_name && (!name || !strstr(name, s->part_of_name)))
		return true;
	if (s->options->sockets && !in_ranges(&s->sockets, read_socket(input)))
		return true;
	return !in_ranges(&s->parallelism, input->parallelism);
}
