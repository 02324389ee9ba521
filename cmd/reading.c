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
		{ 'i', "input", "FILE", "the recording; - for a pipe (perf.data)",
		  .string = &r->options.input },
		{ 0, "symfs", "DIR", "the recorded machine's files", .string = &images->symfs,
		  .abbreviation = "sym" },
		{ 0, "buildid-dir", "DIR", "the build-id cache (~/.debug), or a perf archive",
		  .string = &images->cache },
		{ 0, "kallsyms", "FILE", "the kernel's symbols", .string = &images->kallsyms },
		{ 'k', "vmlinux", "FILE", "the kernel's ELF file", .string = &images->vmlinux },
		{ 0, "unwinder", "NAME", "cached, libdw or libunwind",
		  .string = &r->options.unwinder },
		{ 0, "inline", NULL, "show inlined calls, or --no-inline",
		  .flag = &r->options.inlines },
		{ 0, "max-stack", "N", "the most frames in a stack (127)",
		  NUMBER(&given.max_stack, 1, LARGEST_MAX_STACK), .abbreviation = "max" },
		{ 0, "itrace", "[LETTERS]",
		  "the samples to make of a trace: i100i b c r l g e f m t a M T Z",
		  .parse = parse_itrace, .target = &r->options.itrace },
		{ 0, "no-itrace", NULL, "leave a trace undecoded", .flag = &r->options.itrace.off },
		{ 0, "decoder", "NAME", "for CoreSight trace: builtin or opencsd",
		  .string = &r->options.itrace.decoder },
		{ 0, "time", "START,END", "only these seconds; or 10%/2, or 0%-10%",
		  .string = &given.time, .abbreviation = "tim" },
		{ 'C', "cpu", "LIST", "only these CPUs, such as 0,2-3", .string = &given.cpus },
		{ 0, "pid", "LIST", "only these processes", .string = &given.pids },
		{ 0, "tid", "LIST", "only these threads", .string = &given.tids },
		{ 'c', "comms", "LIST", "only threads with these names",
		  .string = &r->filter.comms },
		{ dsos_letter, "dsos", "LIST", "only samples in these files",
		  .string = &r->filter.dsos },
		{ 'S', "symbols", "LIST", "only samples in these functions, or at these addresses",
		  .string = &r->filter.symbols },
		{ 0, "addr-range", "N", "the bytes that an address in --symbols stands for (1)",
		  NUMBER(&r->filter.address_range, 0, UINT32_MAX) },
		{ 0, "header", NULL, "print the header first", .flag = &r->header },
		{ 0, "header-only", NULL, "print only the header", .flag = &r->header_only },
		{ 'I', "show-info", NULL, "print all of the header", .flag = &r->full_header },
		{ 'j', "jobs", "N", "threads (one for each CPU, up to 8)",
		  NUMBER(&given.jobs, 1, MOST_JOBS) },
		{ 'f', "force", NULL, "as in perf; a file's owner is never checked",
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
