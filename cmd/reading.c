// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/reading.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cmd/remarks.h"
#include "cs-etm/engines.h"
#include "report/header_text.h"

struct arguments {
	u64 jobs, max_stack;
	const char *time, *cpus, *pids, *tids;
	bool ignored;
};

/*
 * perf reads a pipe on standard input when no file is named. Scripts and build tools leave one
 * there that is not meant so, which is why perf.data comes first.
 */
const char *default_input(void)
{
	struct stat st;

	if (fstat(STDIN_FILENO, &st) < 0 || !S_ISFIFO(st.st_mode))
		return "perf.data";
	if (access("perf.data", F_OK))
		return "-";
	warn("reading perf.data; -i - reads the pipe on standard input");
	return "perf.data";
}

static int parse_itrace(void *itrace, const char *letters, struct pp_error *error)
{
	return itrace_parse(itrace, letters, error);
}

static int interpret(struct reading *r, const struct arguments *given, struct pp_error *error)
{
	if ((given->cpus && ranges_parse(&r->filter.cpus, "--cpu", given->cpus, error) < 0) ||
	    (given->pids && ranges_parse(&r->filter.pids, "--pid", given->pids, error) < 0) ||
	    (given->tids && ranges_parse(&r->filter.tids, "--tid", given->tids, error) < 0) ||
	    filter_prepare(&r->filter, error) < 0)
		return -1;
	if (!flow_engine_named(r->options.itrace.decoder, error))
		return -1;
	r->options.jobs = (unsigned int)given->jobs;
	r->options.max_stack = (size_t)given->max_stack;
	if (!r->options.input)
		r->options.input = default_input();
	r->options.itrace.off |= r->header_only;
	return r->prepare ? r->prepare(r, r->context, error) : 0;
}

static int check_cpus(const struct session *session, struct pp_error *error)
{
	array_for_each(event, &session->header->events.all)
		if (event_samples(*event, SAMPLE_CPU))
			return 0;
	return fail(error, "--cpu: the samples have no CPU; record with -a or --sample-cpu");
}

static int print(struct reading *r, struct session *session, const struct arguments *given,
		 struct pp_error *error)
{
	if ((given->time &&
	     times_parse(&r->filter.times, given->time, &session->header->features, error) < 0) ||
	    (given->cpus && check_cpus(session, error) < 0))
		return -1;
	if (given->time && r->has_relative_times &&
	    times_make_absolute(&r->filter.times, given->time, &session->header->features, error) <
		    0)
		return -1;
	if ((r->header || r->header_only) &&
	    print_header(r->is_structured && !r->header_only ? stderr : stdout, session->reader,
			 r->full_header, error) < 0)
		return -1;
	if (r->header_only)
		return reader_check_damage(session->reader, error);
	if (isatty(STDERR_FILENO) && !(r->streams && isatty(STDOUT_FILENO)))
		session->progress = show_progress;
	return r->print(session, r, r->context, error);
}

enum status run_reading(struct reading *r, struct command_line *line, int argc, char **argv,
			const struct global_options *global)
{
	struct images_options *images = &r->options.images;
	struct arguments given = { 0 };
	/* To perf script, -d means something else. */
	const char dsos_letter = same_string(line->name, "script") ? 0 : 'd';
	const struct option common[] = {
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording; - for a pipe (perf.data)",
		  .string = &r->options.input },
		{ .name = "symfs",
		  .argument = "DIR",
		  .help = "the recorded machine's files",
		  .string = &images->symfs,
		  .abbreviation = "sym" },
		{ .name = "buildid-dir",
		  .argument = "DIR",
		  .help = "the build-id cache (~/.debug), or a perf archive",
		  .string = &images->cache },
		{ .name = "kallsyms",
		  .argument = "FILE",
		  .help = "the kernel's symbols",
		  .string = &images->kallsyms },
		{ .letter = 'k',
		  .name = "vmlinux",
		  .argument = "FILE",
		  .help = "the kernel's ELF file",
		  .string = &images->vmlinux },
		{ .name = "unwinder",
		  .argument = "NAME",
		  .help = "cached, libdw or libunwind",
		  .string = &r->options.unwinder },
		{ .name = "inline",
		  .help = "show inlined calls, or --no-inline",
		  .flag = &r->options.inlines },
		{ .name = "max-stack",
		  .argument = "N",
		  .help = "the most frames in a stack (127)",
		  NUMBER(&given.max_stack, 1, LARGEST_MAX_STACK),
		  .abbreviation = "max" },
		{ .name = "itrace",
		  .argument = "[LETTERS]",
		  .help = "the samples to make of a trace: i100i b c r l g e f m t a M T Z",
		  .parse = parse_itrace,
		  .target = &r->options.itrace },
		{ .name = "no-itrace",
		  .help = "leave a trace undecoded",
		  .flag = &r->options.itrace.off },
		{ .name = "decoder",
		  .argument = "NAME",
		  .help = "for CoreSight trace: builtin or opencsd",
		  .string = &r->options.itrace.decoder },
		{ .name = "time",
		  .argument = "START,END",
		  .help = "only these seconds; or 10%/2, or 0%-10%",
		  .string = &given.time,
		  .abbreviation = "tim" },
		{ .letter = 'C',
		  .name = "cpu",
		  .argument = "LIST",
		  .help = "only these CPUs, such as 0,2-3",
		  .string = &given.cpus },
		{ .name = "pid",
		  .argument = "LIST",
		  .help = "only these processes",
		  .string = &given.pids },
		{ .name = "tid",
		  .argument = "LIST",
		  .help = "only these threads",
		  .string = &given.tids },
		{ .letter = 'c',
		  .name = "comms",
		  .argument = "LIST",
		  .help = "only threads with these names",
		  .string = &r->filter.comms },
		{ .letter = dsos_letter,
		  .name = "dsos",
		  .argument = "LIST",
		  .help = "only samples in these files",
		  .string = &r->filter.dsos },
		{ .letter = 'S',
		  .name = "symbols",
		  .argument = "LIST",
		  .help = "only samples in these functions, or at these addresses",
		  .string = &r->filter.symbols },
		{ .name = "addr-range",
		  .argument = "N",
		  .help = "the bytes that an address in --symbols stands for (1)",
		  NUMBER(&r->filter.address_range, 0, UINT32_MAX) },
		{ .name = "header", .help = "print the header first", .flag = &r->header },
		{ .name = "header-only", .help = "print only the header", .flag = &r->header_only },
		{ .letter = 'I',
		  .name = "show-info",
		  .help = "print all of the header",
		  .flag = &r->full_header },
		{ .letter = 'j',
		  .name = "jobs",
		  .argument = "N",
		  .help = "threads (one for each CPU, up to 8)",
		  NUMBER(&given.jobs, 1, MOST_JOBS) },
		{ .letter = 'f',
		  .name = "force",
		  .help = "as in perf; a file's owner is never checked",
		  .flag = &given.ignored },
		{ 0 },
	};
	struct session *session = NULL;
	enum status status;
	bool can_repair;
	struct pp_error error;
	int result;

	line->lists[1] = common;
	images->cache = global->buildid_dir;
	r->options.inlines = true;
	result = options_parse(line, argc, argv, &error);
	line->lists[1] = NULL;
	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result)
		result = interpret(r, &given, &error);
	if (!result && r->is_no_recording) {
		if (given.time || given.cpus || given.pids || given.tids || r->filter.comms ||
		    r->filter.dsos || r->filter.symbols || r->filter.event)
			warn("a bare buffer is not filtered, so all its records are given");
		result = r->print(NULL, r, r->context, &error);
	} else if (!result) {
		session = session_open(&r->options, &error);
		result = session ? print(r, session, &given, &error) : -1;
	}
	if (session && !r->tells_problems && (!result || error.kind == PP_ERROR_DAMAGED))
		print_warnings(session);
	can_repair = session && result < 0 && error.kind == PP_ERROR_DAMAGED &&
		     !same_string(r->options.input, "-") &&
		     reader_check_damage(session->reader, &(struct pp_error){ 0 }) < 0;
	session_close(session);
	filter_free(&r->filter);
	status = result < 0 ? report_error(&error) : STATUS_DONE;
	if (can_repair)
		fprintf(stderr,
			"To save them as a valid file: perfproof convert -i %s -o fixed.data\n",
			r->options.input);
	return status;
}
