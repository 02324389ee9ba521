// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/reading.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "report/header_text.h"

struct words {
	u64 jobs, max_stack;
	const char *time, *cpus, *pids, *tids;
	bool ignored;
};

/* As in perf, a pipe on standard input is read when no file is named. */
static const char *default_input(void)
{
	struct stat st;

	return fstat(STDIN_FILENO, &st) == 0 && S_ISFIFO(st.st_mode) && access("perf.data", F_OK) ?
		       "-" :
		       "perf.data";
}

static int parse_itrace(void *itrace, const char *letters, struct pp_error *error)
{
	return itrace_parse(itrace, letters, error);
}

static int interpret(struct reading *r, const struct words *words, struct pp_error *error)
{
	if ((words->cpus && ranges_parse(&r->filter.cpus, "--cpu", words->cpus, error) < 0) ||
	    (words->pids && ranges_parse(&r->filter.pids, "--pid", words->pids, error) < 0) ||
	    (words->tids && ranges_parse(&r->filter.tids, "--tid", words->tids, error) < 0))
		return -1;
	r->options.jobs = (unsigned int)words->jobs;
	r->options.max_stack = (size_t)words->max_stack;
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

/* Short work shows none. */
static void show_progress(int percent)
{
	static time_t started, shown;
	time_t now = time(NULL);

	if (!started)
		started = now;
	if (percent == PROGRESS_DONE && shown)
		fputs("\r\033[K", stderr);
	if (percent == PROGRESS_DONE || now < started + 2 || now == shown)
		return;
	shown = now;
	if (percent < 0)
		fprintf(stderr, "\rreading for %lld s", (long long)(now - started));
	else
		fprintf(stderr, "\rreading: %d%%", percent);
}

static int print(struct reading *r, struct session *session, const struct words *words,
		 struct pp_error *error)
{
	if ((words->time &&
	     times_parse(&r->filter.times, words->time, &session->header->features, error) < 0) ||
	    (words->cpus && check_cpus(session, error) < 0))
		return -1;
	if ((r->header || r->header_only) &&
	    print_header(stdout, session->reader, r->full_header, error) < 0)
		return -1;
	if (r->header_only)
		return reader_check_damage(session->reader, error);
	if (isatty(STDERR_FILENO) && !(r->streams && isatty(STDOUT_FILENO)))
		session->progress = show_progress;
	return r->print(session, r, r->context, error);
}

static void warn_of_count(const char *path, u64 count, const char *what)
{
	if (count)
		warn("%s: %s: %" PRIu64, path, what, count);
}

static void warn_of_trace(const char *path, const struct trace_health *h)
{
	u64 losses = h->gaps + h->overflows + h->collisions + h->truncated;

	if (losses)
		warn("%s (places with a loss: %" PRIu64 ")", h->first_loss.message, losses);
	if (h->without_code)
		warn("%s (places without code: %" PRIu64 ")", h->first_without_code.message,
		     h->without_code);
	warn_of_count(path, h->unknown_packets, "trace packets of an unknown kind, passed over");
}

static void print_warnings(struct session *session)
{
	struct reader_counts counts = reader_counts(session->reader);
	const char *path = reader_path(session->reader, 0), *const * warnings;
	const struct trace *trace = &session->batcher.trace;
	const struct trace_health *health;
	size_t count = images_warnings(session->images, &warnings);

	for (size_t i = 0; i < count; i++)
		if (!i || !same_string(warnings[i], warnings[i - 1]))
			warn("%s", warnings[i]);
	warn_of_count(path, counts.unknown_records, "records of an unknown type, passed over");
	warn_of_count(path, counts.unknown_features, "unknown header features, passed over");
	warn_of_count(path, counts.larger_attrs, "events with unknown attr fields, passed over");
	warn_of_count(path, counts.out_of_order, "records that came too late to be put in order");
	if (!trace->decoder && trace->first_pass)
		warn_of_count(path, counts.records[RECORD_AUXTRACE],
			      "buffers of an unknown kind of trace, passed over");
	for (size_t i = 0; (health = merge_health(trace->merge, i)); i++)
		warn_of_trace(path, health);
}

enum status run_reading(struct reading *r, struct command_line *line, int argc, char **argv,
			const struct global_options *global)
{
	struct images_options *images = &r->options.images;
	struct words words = { 0 };
	const struct option common[] = {
		{ 'i', "input", "FILE", "the recording; - for a pipe (perf.data)",
		  .string = &r->options.input },
		{ 0, "symfs", "DIR", "the recorded machine's files", .string = &images->symfs },
		{ 0, "buildid-dir", "DIR", "the build-id cache (~/.debug), or a perf archive",
		  .string = &images->cache },
		{ 0, "kallsyms", "FILE", "the kernel's symbols", .string = &images->kallsyms },
		{ 'k', "vmlinux", "FILE", "the kernel's ELF file", .string = &images->vmlinux },
		{ 0, "unwinder", "NAME", "cached, libdw or libunwind",
		  .string = &r->options.unwinder },
		{ 0, "inline", NULL, "show inlined calls, or --no-inline",
		  .flag = &r->options.inlines },
		{ 0, "max-stack", "N", "the most frames in a stack (127)",
		  NUMBER(&words.max_stack, 1, LARGEST_MAX_STACK) },
		{ 0, "itrace", "[LETTERS]",
		  "the samples to make of a trace: i100i b c r l g e f m t a M Z",
		  .parse = parse_itrace, .target = &r->options.itrace },
		{ 0, "no-itrace", NULL, "leave a trace undecoded", .flag = &r->options.itrace.off },
		{ 0, "time", "START,END", "only these seconds; or 10%/2, or 0%-10%",
		  .string = &words.time },
		{ 'C', "cpu", "LIST", "only these CPUs, such as 0,2-3", .string = &words.cpus },
		{ 0, "pid", "LIST", "only these processes", .string = &words.pids },
		{ 0, "tid", "LIST", "only these threads", .string = &words.tids },
		{ 'c', "comms", "LIST", "only threads with these names",
		  .string = &r->filter.comms },
		{ 0, "header", NULL, "print the header first", .flag = &r->header },
		{ 0, "header-only", NULL, "print only the header", .flag = &r->header_only },
		{ 'I', "show-info", NULL, "print all of the header", .flag = &r->full_header },
		{ 'j', "jobs", "N", "threads (one for each CPU, up to 8)",
		  NUMBER(&words.jobs, 1, MOST_JOBS) },
		{ 'f', "force", NULL, "as in perf; a file's owner is never checked",
		  .flag = &words.ignored },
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
		result = interpret(r, &words, &error);
	if (!result && r->is_no_recording) {
		result = r->print(NULL, r, r->context, &error);
	} else if (!result) {
		session = session_open(&r->options, &error);
		result = session ? print(r, session, &words, &error) : -1;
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
