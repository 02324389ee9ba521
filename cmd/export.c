// SPDX-License-Identifier: LGPL-2.1-or-later
#include "export/export.h"

#include "base/file.h"
#include "cmd/reading.h"

enum format { NO_FORMAT = -1, FOLDED, JSON, CSV, SVG };
enum { NOT_RAW = -1 };

struct exporting {
	int format, raw;
	const char *output;
};

static int write_to(FILE *file, struct session *session, const struct reading *reading,
		    const struct exporting *e, struct pp_error *error)
{
	static __typeof__(export_json) *const formats[] = {
		[FOLDED] = export_folded,
		[JSON] = export_json,
		[CSV] = export_csv,
		[SVG] = export_flame_graph,
	};

	if (!session)
		return export_raw_spe(file, reading->options.input, error);
	return formats[e->format](file, session, &reading->filter, error);
}

static int check_event(const struct session *session, const char *name, struct pp_error *error)
{
	array_for_each(event, &session->header->events.all)
		if (event_is_named(*event, name))
			return 0;
	return fail(error,
		    "--event %s: the recording has no such event; perfproof doctor lists them",
		    name);
}

static int print(struct session *session, const struct reading *reading, void *context,
		 struct pp_error *error)
{
	const struct exporting *e = context;
	struct pp_error damage;
	struct new_file file;
	int result;

	if (session && reading->filter.event &&
	    check_event(session, reading->filter.event, error) < 0)
		return -1;
	if (!e->output)
		return write_to(stdout, session, reading, e, error);
	if (file_check_output(e->output, reading->options.input, error) < 0 ||
	    new_file_open(&file, e->output, error) < 0)
		return -1;
	result = write_to(file.stream, session, reading, e, &damage);
	/* What could be read of a damaged recording is kept. */
	if (result < 0 && damage.kind != PP_ERROR_DAMAGED)
		new_file_discard(&file);
	else if (new_file_commit(&file, error) < 0)
		return -1;
	if (result < 0)
		*error = damage;
	return result;
}

static int prepare(struct reading *reading, void *context, struct pp_error *error)
{
	const struct exporting *e = context;
	struct itrace *itrace = &reading->options.itrace;

	if (e->format == NO_FORMAT)
		return fail(error, "export: give --to folded, json, csv or svg");
	if (e->raw != NOT_RAW && e->format != CSV)
		return fail(error, "export: --raw goes only with --to csv");
	reading->is_no_recording = e->raw != NOT_RAW;
	reading->is_structured = e->format != FOLDED && !e->output;
	reading->streams = !e->output && (e->format == JSON || e->format == CSV);
	itrace->whole_records = e->format == CSV;
	/*
	 * A trace has no samples until some kind is chosen, and no stacks until they are asked for.
	 */
	itrace->instructions |= !itrace_chooses(itrace);
	if (e->format == CSV)
		reading->options.inlines = false;
	else if (e->format != JSON && !itrace->frames)
		itrace->frames = DEFAULT_MAX_STACK;
	return 0;
}

enum status command_export(int argc, char **argv, const struct global_options *global)
{
	struct exporting e = { .format = NO_FORMAT, .raw = NOT_RAW };
	struct reading reading = { .prepare = prepare, .print = print, .context = &e };
	const struct option options[] = {
		{ .name = "to",
		  .argument = "folded|json|csv|svg",
		  .help = "the format",
		  .choice = &e.format },
		{ .letter = 'o',
		  .name = "output",
		  .argument = "FILE",
		  .help = "where to write it (standard output)",
		  .string = &e.output },
		{ .name = "event",
		  .argument = "NAME",
		  .help = "only this event (for folded and svg, the first with a sample)",
		  .string = &reading.filter.event },
		{ .name = "raw",
		  .argument = "spe",
		  .help = "the input is a bare buffer of such packets",
		  .choice = &e.raw },
		{ 0 },
	};
	struct command_line line = {
		.name = "export",
		.synopsis = "--to FORMAT [OPTION...]",
		.example = "--to svg -i perf.data -o flame.svg",
		.lists = { options },
	};

	return run_reading(&reading, &line, argc, argv, global);
}
