// SPDX-License-Identifier: LGPL-2.1-or-later
/* "perfproof script": its options, and what the shorthands among them stand for. */
#include "report/script.h"

#include "cmd/reading.h"
#include "report/dump.h"

enum { CALL_TRACE_DSO_WIDTH = 50 };

struct script_command {
	struct script_options script;
	bool dump, call_trace, call_return_trace, instruction_trace;
};

static int choose_fields(void *choices, const char *list, struct pp_error *error)
{
	return fields_choose(choices, list, error);
}

static int choose_instruction_trace(void *target, const char *form, struct pp_error *error)
{
	struct script_command *c = target;

	c->instruction_trace = true;
	if (!form || !*form || same_string(form, "raw"))
		return fields_choose(&c->script.fields, "+insn,-event,-period", error);
	if (same_string(form, "disasm"))
		return fields_choose(&c->script.fields, "+disasm,-event,-period", error);
	return fail(error, "--insn-trace=%s: choose raw or disasm", form);
}

/* One option shows all the records of a kind. */
static void complete_shown(struct script_options *o)
{
	bool *shown = o->shown;

	shown[RECORD_FORK] = shown[RECORD_EXIT] = shown[RECORD_COMM];
	shown[RECORD_AUXTRACE_ERROR] = true;
	shown[RECORD_MMAP2] = shown[RECORD_MMAP];
	shown[RECORD_SWITCH_CPU_WIDE] = shown[RECORD_SWITCH];
	shown[RECORD_KSYMBOL] = shown[RECORD_BPF_METADATA] = shown[RECORD_BPF_EVENT];
	shown[RECORD_CALLCHAIN_DEFERRED] = o->keeps_chains_apart;
}

static int expand_call_trace(struct script_command *c, struct itrace *itrace,
			     struct pp_error *error)
{
	struct script_options *o = &c->script;

	o->nanoseconds = true;
	if (itrace_parse(itrace, "ce", error) < 0 ||
	    fields_choose(&o->fields, "-ip,-addr,-event,-period,+callindent", error) < 0)
		return -1;
	if (!c->call_return_trace) {
		o->dso_width = CALL_TRACE_DSO_WIDTH;
		return 0;
	}
	itrace->returns = itrace->calls;
	return fields_choose(&o->fields, "+flags", error);
}

/* The fields decide some of what is made of a trace. */
static void complete_itrace(struct script_command *c, struct itrace *itrace)
{
	struct script_options *o = &c->script;
	u64 chosen = fields_chosen(&o->fields);

	itrace->for_script = true;
	itrace->only_packets = c->dump;
	if (c->instruction_trace ||
	    (chosen & FIELD(DISASM) && !itrace->branches && !itrace->instructions)) {
		itrace->instructions = true;
		itrace->period = 1;
	}
	itrace->errors |= c->instruction_trace;
	/* The depth of calls cannot be known without the returns. */
	if ((chosen & FIELD(CALLINDENT) || o->sequence.graph_functions) && itrace->calls &&
	    !itrace->returns)
		itrace->returns = o->sequence.hides_returns = true;
}

static int prepare(struct reading *reading, void *context, struct pp_error *error)
{
	struct script_command *c = context;
	struct script_options *o = &c->script;

	if ((c->call_trace || c->call_return_trace) &&
	    expand_call_trace(c, &reading->options.itrace, error) < 0)
		return -1;
	complete_shown(o);
	complete_itrace(c, &reading->options.itrace);
	o->nanoseconds |= c->instruction_trace;
	reading->options.inlines &= !o->hide_stacks && !c->dump;
	reading->options.images.lines = fields_chosen(&o->fields) & FIELD(SRCLINE);
	reading->has_relative_times = o->sequence.since_first;
	reading->streams = true;
	return 0;
}

static int print(struct session *session, const struct reading *reading, void *context,
		 struct pp_error *error)
{
	const struct script_command *c = context;

	if (c->dump)
		return print_dump(stdout, session, true, error);
	return print_script(stdout, session, &c->script, &reading->filter, error);
}

enum status command_script(int argc, char **argv, const struct global_options *global)
{
	struct script_command c = { 0 };
	struct script_options *o = &c.script;
	const struct option options[] = {
		{ .letter = 'F',
		  .name = "fields",
		  .argument = "LIST",
		  .help = "the columns, such as comm,tid,ip,sym or +srcline",
		  .parse = choose_fields,
		  .target = &o->fields },
		{ .letter = 'G',
		  .name = "hide-call-graph",
		  .help = "print no stacks",
		  .flag = &o->hide_stacks },
		{ .name = "stop-bt",
		  .argument = "LIST",
		  .help = "print stacks only up to these functions",
		  .string = &o->last_functions },
		{ .name = "merge-callchains",
		  .help = "join deferred chains to their samples, or --no-merge-callchains",
		  .flag = &o->keeps_chains_apart,
		  .inverted = true },
		{ .letter = 'L',
		  .name = "Latency",
		  .help = "narrow columns for the name and the CPU",
		  .flag = &o->narrow },
		{ .name = "ns", .help = "print times to the nanosecond", .flag = &o->nanoseconds },
		{ .name = "reltime",
		  .help = "print times since the first",
		  .flag = &o->sequence.since_first },
		{ .name = "deltatime",
		  .help = "print times since the one before",
		  .flag = &o->sequence.since_previous },
		{ .name = "switch-on",
		  .argument = "EVENT",
		  .help = "print samples only after one of this event",
		  .string = &o->sequence.switch_on },
		{ .name = "switch-off",
		  .argument = "EVENT",
		  .help = "stop printing samples at one of this event",
		  .string = &o->sequence.switch_off },
		{ .name = "show-on-off-events",
		  .help = "print the samples that switch, too",
		  .flag = &o->sequence.shows_switches },
		{ .name = "insn-trace",
		  .argument = "[raw|disasm]",
		  .help = "print every instruction of a trace",
		  .parse = choose_instruction_trace,
		  .target = &c },
		{ .name = "call-trace",
		  .help = "print a trace's calls, indented",
		  .flag = &c.call_trace },
		{ .name = "call-ret-trace",
		  .help = "print a trace's calls and returns, indented",
		  .flag = &c.call_return_trace },
		{ .name = "graph-function",
		  .argument = "LIST",
		  .help = "only the calls of these functions, and what they call",
		  .string = &o->sequence.graph_functions },
		{ .name = "max-blocks",
		  .argument = "N",
		  .help = "the most blocks that brstackinsn shows of a sample",
		  NUMBER(&o->max_blocks, 0, UINT32_MAX) },
		{ .letter = 'D',
		  .name = "dump-raw-trace",
		  .help = "print every record in full",
		  .flag = &c.dump },
		{ .name = "show-task-events",
		  .help = "print COMM, FORK and EXIT",
		  .flag = &o->shown[RECORD_COMM] },
		{ .name = "show-mmap-events",
		  .help = "print MMAP and MMAP2",
		  .flag = &o->shown[RECORD_MMAP] },
		{ .name = "show-switch-events",
		  .help = "print SWITCH",
		  .flag = &o->shown[RECORD_SWITCH] },
		{ .name = "show-namespace-events",
		  .help = "print NAMESPACES",
		  .flag = &o->shown[RECORD_NAMESPACES] },
		{ .name = "show-cgroup-events",
		  .help = "print CGROUP",
		  .flag = &o->shown[RECORD_CGROUP] },
		{ .name = "show-lost-events",
		  .help = "print LOST",
		  .flag = &o->shown[RECORD_LOST] },
		{ .name = "show-round-events",
		  .help = "print FINISHED_ROUND",
		  .flag = &o->shown[RECORD_FINISHED_ROUND] },
		{ .name = "show-bpf-events",
		  .help = "print KSYMBOL, BPF_EVENT and BPF_METADATA",
		  .flag = &o->shown[RECORD_BPF_EVENT] },
		{ .name = "show-text-poke-events",
		  .help = "print TEXT_POKE",
		  .flag = &o->shown[RECORD_TEXT_POKE] },
		{ 0 },
	};
	struct command_line line = { .name = "script",
				     .synopsis = "[OPTION...]",
				     .example =
					     "-i s390x.data --symfs s390x-root -F comm,time,ip,sym",
				     .lists = { options } };
	struct reading reading = { .prepare = prepare, .print = print, .context = &c };

	return run_reading(&reading, &line, argc, argv, global);
}
