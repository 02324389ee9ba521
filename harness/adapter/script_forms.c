// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/script_forms.h"

#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"

/* The parts of a sample's line, in their order. */
enum line_part { START, HEADING, BEFORE_PLACE, PLACE, AFTER_PLACE };

#define FACTS_OF_BRANCHES \
	"from to mispred predicted in_tx abort cycles branch_type new_type spec taken nr_entries"

/* In the order in which perf prints them, whatever that of -F. */
static const struct script_field {
	const char *name;
	enum line_part part;
	const char *form;
	const char *gives; /* the facts that wording.h makes of it, between spaces */
} script_fields[] = {
	{ "comm", START, "{comm:s} " },
	{ "pid", START, "{pid:d}</> " },
	{ "tid", START, "{tid:d} " },
	{ "cpu", START, "[{cpu:d}] " },
	{ "misc", START, "{mode:w} " },
	{ "tod", START, "{date:w} {time_of_day:w} " },
	{ "time", START, "{time:t}: " },
	{ "period", HEADING, "{period:d} " },
	{ "event", HEADING, "{event:w}: ", .gives = "modifiers" },
	{ "flags", HEADING, "{flags:s} ",
	  .gives = "branch is_missed is_not_taken is_transactional" },
	{ "trace", BEFORE_PLACE, "{trace:s} " },
	{ "addr", BEFORE_PLACE, "{addr:x} " },
	{ "data_src", BEFORE_PLACE, "{data_src:x} |{source_text:s} ",
	  .gives =
		  "operation level result snoop tlb numbered_level is_remote access.operation access.level "
		  "access.snoop access.tlb access.lock access.block" },
	{ "weight", BEFORE_PLACE, "{weight:d} " },
	{ "ins_lat", BEFORE_PLACE, "{ins_lat:d} " },
	{ "retire_lat", BEFORE_PLACE, "{retire_lat:d} " },
	{ "cgroup", BEFORE_PLACE, "{cgroup_path:w} " },
	{ "ip", PLACE, "{ip:x} " },
	{ "sym", PLACE, "{symbol:f}" },
	{ "symoff", PLACE, "<+0x{offset:x}>" },
	{ "dso", PLACE, " ({file:p}", .gives = "from_file to_file" },
	{ "dsoff", PLACE, "<+0x{in_file:x}>" },
	{ "iregs", AFTER_PLACE, " <ABI:{intr_abi:d} <{intr_register:w}:{intr_regs:x} >*>" },
	{ "uregs", AFTER_PLACE, " <ABI:{user_abi:d} <{user_register:w}:{user_regs:x} >*>" },
	{ "brstack", AFTER_PLACE, " <{entry:w} >*", .gives = FACTS_OF_BRANCHES },
	{ "brstacksym", AFTER_PLACE, " <{entry:w} >*", .gives = FACTS_OF_BRANCHES },
	{ "brstackoff", AFTER_PLACE, " <{entry:w} >*", .gives = FACTS_OF_BRANCHES },
	{ "insn", AFTER_PLACE, " <insn: {instruction:s}>" },
	{ "phys_addr", AFTER_PLACE, " {phys_addr:x}" },
	{ "data_page_size", AFTER_PLACE, " {data_page_size:z}" },
	{ "code_page_size", AFTER_PLACE, " {code_page_size:z}" },
	{ "unwind", AFTER_PLACE, "", .gives = "end" },
};

#define for_each_field(f)                                  \
	for (const struct script_field *f = script_fields; \
	     f < script_fields + ARRAY_SIZE(script_fields); f++)

/* What perf prints by default varies with the event, so each part but the first may be absent. */
#define DEFAULT_FIELDS "comm,tid,cpu,time,period,event,ip,sym,symoff,dso"
#define DEFAULT_START "{comm:s} <{pid:d}/>{tid:d} <[{cpu:d}]> {time:t}: "
#define DEFAULT_HEADING DEFAULT_START "<{period:d}> <{event:w}:> "
#define DEFAULT_PLACE "{ip:x} <{symbol:f}<+0x{offset:x}>> <({file:p})>"
#define DEFAULT_TARGET "{addr:x} {target_symbol:f}<+0x{target_offset:x}> ({target_file:p})"

static bool has_field(const char *fields, const char *name)
{
	return has_word(fields, ",+:", name, ",");
}

static bool knows_every_field(const char *fields)
{
	size_t given = 1, known = 0;

	for (const char *c = fields; *c; c++)
		given += *c == ',';
	for_each_field(f) known += has_word(fields, ",", f->name, ",");
	return known == given;
}

static const char *form_of_part(const char *fields, enum line_part part, struct arena *arena)
{
	struct text form = { 0 };

	for_each_field(f) if (f->part == part && has_field(fields, f->name))
		text_puts(&form, f->form);
	if (part == PLACE && has_field(fields, "dso"))
		text_putc(&form, ')');
	return keep_text(arena, &form);
}

static const char *form_of_target(const char *fields, struct arena *arena)
{
	if (!has_field(fields, "addr"))
		return "<=\\>>";
	return format(arena, "=\\> {addr:x} %s%s%s",
		      has_field(fields, "sym") ? "{target_symbol:f}" : "",
		      has_field(fields, "symoff") ? "<+0x{target_offset:x}>" : "",
		      has_field(fields, "dso") ? " ({target_file:p})" : "");
}

static void make_exact_forms(struct script_forms *forms, struct arena *arena)
{
	const char *fields = forms->fields;
	const char *heading = form_of_part(fields, HEADING, arena);
	const char *before = form_of_part(fields, BEFORE_PLACE, arena);
	const char *place = form_of_part(fields, PLACE, arena);
	const char *after = form_of_part(fields, AFTER_PLACE, arena);
	const char *target = form_of_target(fields, arena);

	forms->start = form_of_part(fields, START, arena);
	/* With a stack, the line ends where the place would be. */
	forms->sample = format(arena, "%s%s%s<%s%s>", forms->start, heading, before, place, after);
	forms->branch = format(arena, "%s%s%s %s%s", forms->start, heading, place, target, after);
	forms->frame = place;
	forms->after_stack = format(arena, "<%s>%s", target, after);
}

void script_forms_make(struct script_forms *forms, const struct words *arguments,
		       struct arena *arena)
{
	const char *fields = option_value(arguments, "-F", "--fields");

	if (fields && knows_every_field(fields)) {
		*forms = (struct script_forms){ .fields = fields, .is_exact = true };
		make_exact_forms(forms, arena);
		return;
	}
	*forms = (struct script_forms){
		.fields = fields ? fields : DEFAULT_FIELDS,
		.start = DEFAULT_START,
		.sample = DEFAULT_HEADING "<" DEFAULT_PLACE ">",
		.branch = DEFAULT_HEADING "{flags:s} " DEFAULT_PLACE " =\\> " DEFAULT_TARGET,
		.frame = DEFAULT_PLACE,
		.after_stack = "{text:s}",
	};
}

static bool asks_for(const char *fields, const char *name)
{
	bool adds_to_default = !fields || *fields == '+';

	return (fields && has_field(fields, name)) ||
	       (adds_to_default && has_field(DEFAULT_FIELDS, name));
}

bool script_shows_of_sample(const struct words *arguments, const char *name)
{
	const char *fields = option_value(arguments, "-F", "--fields");

	if (same_string(name, FACT_STACK))
		return asks_for(fields, "ip") && !words_contain(arguments, "-G") &&
		       !words_contain(arguments, "--hide-call-graph");
	if (starts_with(name, "trace."))
		return asks_for(fields, "trace");
	for_each_field(f)
	{
		bool gives = form_has(f->form, name) ||
			     (f->gives && has_word(f->gives, " ", name, " "));

		if (gives && asks_for(fields, f->name))
			return true;
	}
	return false;
}
