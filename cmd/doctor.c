// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/doctor.h"

#include "cmd/reading.h"

static int prepare(struct reading *reading, void *json, struct pp_error *error)
{
	(void)error;
	reading->is_structured = *(bool *)json;
	reading->options.inlines = false;
	reading->options.itrace.instructions = true;
	return 0;
}

static int print(struct session *session, const struct reading *reading, void *json,
		 struct pp_error *error)
{
	return print_diagnosis(stdout, session, &reading->filter, *(bool *)json, error);
}

enum status command_doctor(int argc, char **argv, const struct global_options *global)
{
	bool json = false;
	const struct option options[] = {
		{ .name = "json",
		  .help = "print it for a program, with every finding",
		  .flag = &json },
		{ 0 },
	};
	struct command_line line = {
		.name = "doctor",
		.synopsis = "[OPTION...]",
		.example = "-i perf.data",
		.lists = { options },
	};
	struct reading reading = {
		.tells_problems = true, .prepare = prepare, .print = print, .context = &json
	};

	return run_reading(&reading, &line, argc, argv, global);
}
