// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/script.h"

#include "cmd/reading.h"

static int choose_fields(void *choices, const char *list, struct pp_error *error)
{
	return fields_choose(choices, list, error);
}

static int prepare(struct reading *reading, void *context, struct pp_error *error)
{
	struct script_options *options = context;
	bool *shown = options->shown;
	struct itrace *itrace = &reading->options.itrace;

	shown[RECORD_FORK] = shown[RECORD_EXIT] = shown[RECORD_COMM];
	shown[RECORD_AUXTRACE_ERROR] = true;
	shown[RECORD_MMAP2] = shown[RECORD_MMAP];
	shown[RECORD_SWITCH_CPU_WIDE] = shown[RECORD_SWITCH];
	shown[RECORD_KSYMBOL] = shown[RECORD_BPF_EVENT];
	reading->options.inlines &= !options->hide_stacks;
	itrace->for_script = true;
	if (fields_chosen(&options->fields, FIELD(DISASM)) && !itrace->branches &&
	    !itrace->instructions) {
		itrace->instructions = true;
		itrace->period = 1;
	}
	reading->options.images.lines = fields_chosen(&options->fields, FIELD(SRCLINE));
	(void)error;
	reading->streams = true;
	return 0;
}

static int print(struct session *session, const struct reading *reading, void *options,
		 struct pp_error *error)
{
	return print_script(stdout, session, options, &reading->filter, error);
}

enum status command_script(int argc, char **argv, const struct global_options *global)
{
	struct script_options o = { 0 };
	const struct option options[] = {
		{ 'F', "fields", "LIST", "the columns, such as comm,tid,ip,sym or +srcline",
		  .parse = choose_fields, .target = &o.fields },
		{ 'G', "hide-call-graph", NULL, "print no stacks", .flag = &o.hide_stacks },
		{ 0, "ns", NULL, "print times to the nanosecond", .flag = &o.nanoseconds },
		{ 0, "show-task-events", NULL, "print COMM, FORK and EXIT",
		  .flag = &o.shown[RECORD_COMM] },
		{ 0, "show-mmap-events", NULL, "print MMAP and MMAP2",
		  .flag = &o.shown[RECORD_MMAP] },
		{ 0, "show-switch-events", NULL, "print SWITCH", .flag = &o.shown[RECORD_SWITCH] },
		{ 0, "show-namespace-events", NULL, "print NAMESPACES",
		  .flag = &o.shown[RECORD_NAMESPACES] },
		{ 0, "show-cgroup-events", NULL, "print CGROUP", .flag = &o.shown[RECORD_CGROUP] },
		{ 0, "show-lost-events", NULL, "print LOST", .flag = &o.shown[RECORD_LOST] },
		{ 0, "show-round-events", NULL, "print FINISHED_ROUND",
		  .flag = &o.shown[RECORD_FINISHED_ROUND] },
		{ 0, "show-bpf-events", NULL, "print KSYMBOL and BPF_EVENT",
		  .flag = &o.shown[RECORD_BPF_EVENT] },
		{ 0, "show-text-poke-events", NULL, "print TEXT_POKE",
		  .flag = &o.shown[RECORD_TEXT_POKE] },
		{ 0 },
	};
	struct command_line line = { "script",
				     "[OPTION...]",
				     "-i s390x.data --symfs s390x-root -F comm,time,ip,sym",
				     { options } };
	struct reading reading = { .prepare = prepare, .print = print, .context = &o };

	return run_reading(&reading, &line, argc, argv, global);
}
