// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script_fields.h"

static const char *const type_names[NR_EVENT_TYPES] = {
	[EVENT_HARDWARE] = "hw:", [EVENT_SOFTWARE] = "sw:",	 [EVENT_TRACEPOINT] = "trace:",
	[EVENT_RAW] = "raw:",	  [EVENT_BREAKPOINT] = "break:",
};

static u64 field_named(const char *name, size_t length)
{
	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++)
		if (strlen(script_fields[field].name) == length &&
		    memcmp(script_fields[field].name, name, length) == 0)
			return BIT(field);
	return 0;
}

/* "a,b" replaces the default fields, and "+a,-b" changes them. */
static int parse_choice(struct field_choice *choice, const char *list, struct pp_error *error)
{
	*choice = (struct field_choice){ .replaces = *list != '+' && *list != '-' };
	while (*list) {
		bool relative = *list == '+' || *list == '-';
		size_t length = strcspn(list + relative, ",");
		u64 field = field_named(list + relative, length);

		if (relative == choice->replaces)
			return fail(error, "-F: give each field a + or a -, or none of them");
		if (!field)
			return fail(error, "-F: the field \"%.*s\" is not supported", (int)length,
				    list + relative);
		if (*list == '-')
			choice->removed |= field;
		else
			choice->added |= field;
		list += relative + length;
		list += *list == ',';
	}
	return 0;
}

int fields_choose(struct field_choices *choices, const char *list, struct pp_error *error)
{
	/* The last choice is for the events of all other PMUs. */
	size_t first = 0, last = NR_EVENT_TYPES;
	const char *colon = strchr(list, ':');
	struct field_choice choice;

	if (colon) {
		while (first < NR_EVENT_TYPES &&
		       !(type_names[first] && starts_with(list, type_names[first])))
			first++;
		if (first == NR_EVENT_TYPES)
			return fail(error, "-F %s: the types are hw, sw, trace, raw and break",
				    list);
		last = first;
	} else if (!*list) {
		return fail(error, "-F: no fields are given");
	}
	if (parse_choice(&choice, colon ? colon + 1 : list, error) < 0)
		return -1;
	for (struct field_choice *c = &choices->of[first]; c <= &choices->of[last]; c++) {
		if (choice.replaces)
			*c = choice;
		c->added = (c->added | choice.added) & ~choice.removed;
		c->removed = (c->removed | choice.removed) & ~choice.added;
	}
	return 0;
}

u64 fields_chosen(const struct field_choices *choices)
{
	u64 fields = 0;

	for (size_t type = 0; type < ARRAY_SIZE(choices->of); type++)
		fields |= choices->of[type].added;
	return fields;
}

static const struct field_choice *choice_for(const struct field_choices *choices,
					     const struct event *event)
{
	return &choices->of[MIN(event->attr.type, NR_EVENT_TYPES)];
}

static bool is_recorded(const struct field_row *row, const struct event *event)
{
	return !row->needs || event_samples(event, row->needs);
}

static bool can_be_asked_for(const struct field_row *row, const struct event *event)
{
	return is_recorded(row, event) || (row->of_any_trace && event->synthesized);
}

static bool any_event_has(const struct header *header, const struct field_row *row)
{
	array_for_each(event, &header->events.all)
		if (can_be_asked_for(row, *event))
			return true;
	return false;
}

/* The code between two branches ran straight through only if every kind of branch was recorded. */
static bool has_every_branch(const struct header *header)
{
	array_for_each(event, &header->events.all)
		if ((*event)->synthesized || (*event)->attr.branch_sample_type & BRANCH_ANY)
			return true;
	return false;
}

int fields_check(const struct field_choices *choices, const struct header *header,
		 struct pp_error *error)
{
	const u64 blocks = FIELD(BRSTACKINSN) | FIELD(BRSTACKINSNLEN) | FIELD(BRSTACKDISASM);
	u64 wanted = 0;

	array_for_each(event, &header->events.all)
		wanted |= choice_for(choices, *event)->added;
	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++)
		if (wanted & BIT(field) && !any_event_has(header, &script_fields[field]))
			return fail(error, "-F: the field \"%s\" was not recorded",
				    script_fields[field].name);
	if (wanted & FIELD(TOD) && !header->features.present[FEATURE_CLOCK_DATA])
		return fail(error, "-F: the field \"tod\" needs a recording made with -k");
	if (wanted & blocks && !has_every_branch(header))
		return fail(error,
			    "-F: the instructions between branches need a recording made with -b");
	return 0;
}

static bool is_default(enum script_field field, const struct event *event, bool stacks)
{
	bool is_tracepoint = event->attr.type == EVENT_TRACEPOINT;

	switch (script_fields[field].shown) {
	case SHOWN_ALWAYS:
		return true;
	case SHOWN_UNLESS_TRACEPOINT:
		return !is_tracepoint;
	case SHOWN_AS_LOCATION:
		return !is_tracepoint || stacks;
	case SHOWN_FOR_RAW_EVENTS:
		/* A branch has its target in that field. */
		return event->attr.type == EVENT_RAW ||
		       (field == FIELD_ADDR && event_is_branches(event));
	default:
		return false;
	}
}

u64 fields_of_event(const struct field_choices *choices, const struct event *event, bool stacks)
{
	const struct field_choice *choice = choice_for(choices, event);
	u64 fields = 0;

	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++) {
		const struct field_row *row = &script_fields[field];
		bool by_name = choice->added & BIT(field) && can_be_asked_for(row, event);
		bool by_default = !choice->replaces && is_default(field, event, stacks) &&
				  is_recorded(row, event);

		if ((by_name || by_default) && (!row->suits || row->suits(event)))
			fields |= BIT(field);
	}
	fields &= ~choice->removed;
	return fields & FIELD(DSOFF) ? fields | FIELD(DSO) : fields;
}
