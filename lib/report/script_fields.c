// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script_fields.h"

static const struct {
	const char *name;
	u64 needs; /* one of these sample fields */
} known[NR_SCRIPT_FIELDS] = {
	[FIELD_COMM] = { "comm", 0 },
	[FIELD_PID] = { "pid", SAMPLE_TID },
	[FIELD_TID] = { "tid", SAMPLE_TID },
	[FIELD_CPU] = { "cpu", SAMPLE_CPU },
	[FIELD_MISC] = { "misc", 0 },
	[FIELD_TOD] = { "tod", SAMPLE_TIME },
	[FIELD_TIME] = { "time", SAMPLE_TIME },
	[FIELD_PERIOD] = { "period", 0 },
	[FIELD_EVENT] = { "event", 0 },
	[FIELD_TRACE] = { "trace", 0 },
	[FIELD_FLAGS] = { "flags", 0 },
	[FIELD_INSNLEN] = { "insnlen", 0 },
	[FIELD_INSN] = { "insn", 0 },
	[FIELD_DISASM] = { "disasm", 0 },
	[FIELD_ADDR] = { "addr", SAMPLE_ADDR },
	[FIELD_DATA_SRC] = { "data_src", SAMPLE_DATA_SRC },
	[FIELD_WEIGHT] = { "weight", SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT },
	[FIELD_INS_LAT] = { "ins_lat", SAMPLE_WEIGHT_STRUCT },
	[FIELD_RETIRE_LAT] = { "retire_lat", SAMPLE_WEIGHT_STRUCT },
	[FIELD_CGROUP] = { "cgroup", SAMPLE_CGROUP },
	[FIELD_IP] = { "ip", SAMPLE_IP },
	[FIELD_SYM] = { "sym", 0 },
	[FIELD_SYMOFF] = { "symoff", 0 },
	[FIELD_DSO] = { "dso", 0 },
	[FIELD_DSOFF] = { "dsoff", 0 },
	[FIELD_SRCLINE] = { "srcline", 0 },
	[FIELD_UNWIND] = { "unwind", 0 },
	[FIELD_IREGS] = { "iregs", SAMPLE_REGS_INTR },
	[FIELD_UREGS] = { "uregs", SAMPLE_REGS_USER },
	[FIELD_BRSTACK] = { "brstack", 0 },
	[FIELD_BRSTACKSYM] = { "brstacksym", 0 },
	[FIELD_BRSTACKOFF] = { "brstackoff", 0 },
	[FIELD_PHYS_ADDR] = { "phys_addr", SAMPLE_PHYS_ADDR },
	[FIELD_DATA_PAGE_SIZE] = { "data_page_size", SAMPLE_DATA_PAGE_SIZE },
	[FIELD_CODE_PAGE_SIZE] = { "code_page_size", SAMPLE_CODE_PAGE_SIZE },
};

static const char *const type_names[NR_EVENT_TYPES] = {
	[EVENT_HARDWARE] = "hw:", [EVENT_SOFTWARE] = "sw:",	 [EVENT_TRACEPOINT] = "trace:",
	[EVENT_RAW] = "raw:",	  [EVENT_BREAKPOINT] = "break:",
};

static u64 field_named(const char *name, size_t length)
{
	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++)
		if (strlen(known[field].name) == length && !memcmp(known[field].name, name, length))
			return BIT(field);
	return 0;
}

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
		*(*list == '-' ? &choice->removed : &choice->added) |= field;
		list += relative + length;
		list += *list == ',';
	}
	return 0;
}

int fields_choose(struct field_choices *choices, const char *list, struct pp_error *error)
{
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

bool fields_chosen(const struct field_choices *choices, u64 fields)
{
	for (size_t type = 0; type < ARRAY_SIZE(choices->of); type++)
		if (choices->of[type].added & fields)
			return true;
	return false;
}

static const struct field_choice *choice_for(const struct field_choices *choices,
					     const struct event *event)
{
	return &choices->of[MIN(event->attr.type, NR_EVENT_TYPES)];
}

/* As in perf, these can be asked of any sample from a trace, and are zero if it has none. */
#define OF_ANY_TRACE (FIELD(CPU) | FIELD(ADDR) | FIELD(DATA_SRC) | FIELD(WEIGHT) | FIELD(PHYS_ADDR))

static u64 available(const struct event *event)
{
	u64 fields = 0;

	for (unsigned int field = 0; field < NR_SCRIPT_FIELDS; field++)
		if (!known[field].needs || event_samples(event, known[field].needs))
			fields |= BIT(field);
	return event->attr.type == EVENT_TRACEPOINT ? fields : fields & ~FIELD(TRACE);
}

int fields_check(const struct field_choices *choices, const struct header *header,
		 struct pp_error *error)
{
	u64 wanted = 0, had = FIELD(TRACE);

	array_for_each(event, &header->events.all) {
		wanted |= choice_for(choices, *event)->added;
		had |= available(*event) | ((*event)->synthesized ? OF_ANY_TRACE : 0);
	}
	if (wanted & ~had)
		return fail(error, "-F: the field \"%s\" was not recorded",
			    known[__builtin_ctzll(wanted & ~had)].name);
	if (wanted & FIELD(TOD) && !header->features.present[FEATURE_CLOCK_DATA])
		return fail(error, "-F: the field \"tod\" needs a recording made with -k");
	return 0;
}

u64 fields_of_event(const struct field_choices *choices, const struct event *event, bool stacks)
{
	const u64 location = FIELD(IP) | FIELD(SYM) | FIELD(SYMOFF) | FIELD(DSO);
	const struct field_choice *choice = choice_for(choices, event);
	u64 fields = FIELD(COMM) | FIELD(TID) | FIELD(CPU) | FIELD(TIME) | FIELD(EVENT);

	if (event->attr.type == EVENT_TRACEPOINT)
		fields |= FIELD(TRACE) | (stacks ? location : 0);
	else
		fields |= FIELD(PERIOD) | location;
	if (event->attr.type == EVENT_RAW)
		fields |= FIELD(ADDR) | FIELD(DATA_SRC) | FIELD(WEIGHT) | FIELD(INS_LAT) |
			  FIELD(RETIRE_LAT) | FIELD(PHYS_ADDR) | FIELD(DATA_PAGE_SIZE) |
			  FIELD(CODE_PAGE_SIZE);
	if (event_is_branches(event))
		fields |= FIELD(ADDR);
	fields = ((choice->replaces ? 0 : fields) | choice->added) & ~choice->removed;
	if (fields & FIELD(DSOFF))
		fields |= FIELD(DSO);
	return fields &
	       (available(event) | (event->synthesized ? choice->added & OF_ANY_TRACE : 0));
}
