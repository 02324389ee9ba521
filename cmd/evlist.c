// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/reading.h"
#include "report/event_list.h"

static int list(const char *input, const struct event_list_options *options, struct pp_error *error)
{
	struct reader *reader;
	int result;

	if (options->groups && (options->attrs || options->rates))
		return fail(error, "evlist: --group goes with neither --verbose nor --freq");
	reader = reader_open(input ? input : default_input(), IN_FILE_ORDER, error);
	if (!reader)
		return -1;
	result = print_event_list(stdout, reader_header(reader), options, error);
	if (!result)
		result = reader_check_damage(reader, error);
	reader_close(reader);
	return result;
}

enum status command_evlist(int argc, char **argv, const struct global_options *global)
{
	struct event_list_options o = { 0 };
	const char *input = NULL;
	bool ignored;
	const struct option options[] = {
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording; - for a pipe (perf.data)",
		  .string = &input },
		{ .letter = 'F',
		  .name = "freq",
		  .help = "show each event's period or frequency",
		  .flag = &o.rates },
		{ .letter = 'v',
		  .name = "verbose",
		  .help = "show all of each event's attr",
		  .flag = &o.attrs },
		{ .letter = 'g', .name = "group", .help = "show the groups", .flag = &o.groups },
		{ .name = "trace-fields",
		  .help = "show each tracepoint's fields",
		  .flag = &o.trace_fields },
		{ .letter = 'f',
		  .name = "force",
		  .help = "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	const struct command_line line = { .name = "evlist",
					   .synopsis = "[OPTION...]",
					   .example = "-v -i perf.data",
					   .lists = { options } };
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	(void)global;
	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result)
		result = list(input, &o, &error);
	return result < 0 ? report_error(&error) : STATUS_DONE;
}
