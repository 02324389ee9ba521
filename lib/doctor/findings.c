// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/findings.h"

#define NO_ADVICE ""

/* Below this share, chains that lack callers are those of a few prologues and of the loader. */
enum { LEAST_PERCENT_WITHOUT_FRAME_POINTER = 5 };

struct diagnoser {
	struct findings *findings;
	const struct examination *e;
	struct session *session;
	struct reader_counts counts;
};

/* Never NULL; a lack of memory is remembered. */
static PRINTF_LIKE(2, 3) const char *say(struct diagnoser *d, const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = make_printable(arena_vprintf(&d->findings->arena, format, args));
	va_end(args);
	d->findings->out_of_memory |= !text;
	return text ? text : "";
}

/* Does nothing if @count is 0. */
static void add(struct diagnoser *d, const char *kind, u64 count, const char *text,
		const char *advice)
{
	struct finding finding = { .kind = kind, .count = count, .text = text, .advice = advice };

	if (count && !array_add(&d->findings->all, finding))
		d->findings->out_of_memory = true;
}

/* The same, with a text that is the count and then @what. */
static void add_counted(struct diagnoser *d, const char *kind, u64 count, const char *what,
			const char *advice)
{
	if (count)
		add(d, kind, count, say(d, "%" PRIu64 " %s", count, what), advice);
}

/* The first event that takes samples, or NULL. */
static const struct event *sampling_event(const struct diagnoser *d)
{
	array_for_each(event, &d->session->header->events.all)
		if ((*event)->attr.sample_period && !event_is_dummy(*event) &&
		    !(*event)->synthesized)
			return *event;
	return NULL;
}

/* The option of "perf record" that takes fewer samples of this event, which may be NULL. */
static const char *lower_rate(const struct event *event)
{
	return event && event->attr.flags & ATTR_FREQ ? "a lower -F" : "a larger -c";
}

static void find_damage(struct diagnoser *d)
{
	struct pp_error damage;

	if (reader_check_damage(d->session->reader, &damage) < 0)
		add(d, "damage", 1, say(d, "%s", damage.message),
		    "Save what is whole with: perfproof convert -i FILE -o fixed.data");
}

static const char *advice_for_no_samples(const struct diagnoser *d)
{
	const struct event *event = sampling_event(d);

	/* Then there were some, and another finding says what became of them. */
	if (d->findings->all.count || batcher_lost(&d->session->batcher))
		return NO_ADVICE;
	if (event && event->attr.flags & ATTR_FREQ)
		return "Record for longer, or with a higher -F.";
	if (event && event->attr.sample_period > 1)
		return "Record for longer, or with a smaller -c.";
	return NO_ADVICE;
}

static void find_lack_of_samples(struct diagnoser *d)
{
	const struct examination *e = d->e;

	/* Counts and traces are what such a recording was made for. */
	if (e->samples || d->counts.records[RECORD_STAT] || d->counts.records[RECORD_AUXTRACE] ||
	    d->session->header->features.present[FEATURE_STAT])
		return;
	if (e->all_samples)
		add(d, "no-samples", 1,
		    say(d, "None of the %" PRIu64 " samples passes the filter.", e->all_samples),
		    "Leave out or widen the options that choose samples.");
	else if (e->dropped_by_bpf)
		add(d, "no-samples", 1,
		    say(d, "There are no samples: the recorder's filter dropped all %" PRIu64 ".",
			e->dropped_by_bpf),
		    "Record with a wider --filter, or none.");
	else
		add(d, "no-samples", 1, "There are no samples.", advice_for_no_samples(d));
}

/*
 * Samples are also lost in the hardware. Only LOST records, and perf's sum of them, mean a buffer.
 */
static const char *advice_for_loss(struct diagnoser *d)
{
	const struct event *event = sampling_event(d);
	bool buffer_was_full = d->session->batcher.lost_records ||
			       (event && event->attr.read_format & READ_LOST);

	if (!buffer_was_full)
		return NO_ADVICE;
	if (event && event_samples(event, SAMPLE_STACK_USER))
		return say(d, "Record with a larger buffer (-m), %s, or a smaller stack dump.",
			   lower_rate(event));
	return say(d, "Record with a larger buffer (-m), or %s.", lower_rate(event));
}

static void find_losses(struct diagnoser *d)
{
	const struct batcher *batcher = &d->session->batcher;

	add_counted(d, "lost", batcher_lost(batcher), "samples or other records were lost.",
		    advice_for_loss(d));
	add(d, "throttled", d->e->throttles,
	    say(d, "The kernel throttled sampling %" PRIu64 " times.", d->e->throttles),
	    say(d, "Record with %s, or raise kernel.perf_event_max_sample_rate.",
		lower_rate(d->e->throttled)));
	add_counted(d, "no-deferred-chain", batcher->backlog.without_chain,
		    "samples have no user frames: their deferred call chain never came.",
		    "Record with --call-graph fp, without defer.");
	add_counted(d, "unusable-samples", batcher->bad_off_cpu,
		    "off-CPU samples have too little data, and are left out.", NO_ADVICE);
	add_counted(d, "unusable-samples", batcher->counters.went_back,
		    "counter values are below the one before, and are left out.", NO_ADVICE);
}

static void find_unread(struct diagnoser *d)
{
	const struct reader_counts *counts = &d->counts;
	const struct trace *trace = session_trace(d->session);
	const char *lateness = "records came too late to be put in order.";

	add_counted(d, "unknown",
		    counts->unknown_records + counts->unknown_features + counts->larger_attrs,
		    "records, features or attrs are of a kind that is not known.", NO_ADVICE);
	if (trace->first_pass && !trace->decoder)
		add_counted(d, "unknown-trace", counts->records[RECORD_AUXTRACE],
			    "buffers hold a kind of trace that perfproof does not decode.",
			    NO_ADVICE);
	if (counts->early_releases)
		lateness = "records are out of order, as more had to wait than perfproof's limit.";
	add_counted(d, "out-of-order", counts->out_of_order, lateness, NO_ADVICE);
}

static const char *advice_for_image(const struct lacking_image *l)
{
	if (l->image->key.kind == IMAGE_JIT)
		return "Have the runtime write this file, and keep it.";
	if (l->image->key.kind == IMAGE_KERNEL || l->image->key.kind == IMAGE_MODULE)
		return "Give --kallsyms a copy of that machine's /proc/kallsyms, read as root.";
	if (l->why == FILE_UNPROVEN || l->why == FILE_NEWER)
		return "This host has a file there, but nothing says it is the same; --symfs / uses it.";
	if (l->why == FILE_REPLACED)
		return "Put a copy of the file that ran under --symfs, with \" (deleted)\" in its name.";
	return "Run perf archive on that machine and give its tarball to --buildid-dir, or use --symfs.";
}

static const char *state_of(const struct lacking_image *l)
{
	switch (l->why) {
	case FILE_DIFFERS:
		return "is another build";
	case FILE_DAMAGED:
		return "cannot be read";
	default:
		return "is missing";
	}
}

static void find_images(struct diagnoser *d, bool differing)
{
	const char *kind = differing ? "mismatched-binary" : "missing-binary";

	array_for_each(entry, &d->e->lacking) {
		const struct lacking_image *l = *entry;
		double percent = 100.0 * (double)l->samples / (double)d->e->samples;

		if ((l->why == FILE_DIFFERS) == differing)
			add(d, kind, l->samples,
			    say(d, "%s %s, which costs %" PRIu64 " samples (%.0f%%).",
				l->image->name, state_of(l), l->samples, percent),
			    advice_for_image(l));
	}
}

static bool is_about_lacking_image(const struct diagnoser *d, const char *warning)
{
	array_for_each(l, &d->e->lacking)
		if (starts_with(warning, (*l)->image->name))
			return true;
	return false;
}

/* What the other commands would warn of, such as debug information that cannot be read. */
static void find_unusable_files(struct diagnoser *d)
{
	const char *const *warnings;
	size_t count = images_warnings(d->session->images, &warnings);

	for (size_t i = 0; i < count; i++)
		if (!is_about_lacking_image(d, warnings[i]))
			add(d, "unusable-file", 1, warnings[i], NO_ADVICE);
}

static void find_unmapped(struct diagnoser *d)
{
	const u64 *unmapped = d->e->unmapped;
	const char *advice =
		"Start the program under perf, or record as root, so that its maps are seen.";

	/* The maps may have been among the lost records. */
	if (d->session->batcher.lost_records)
		advice = NO_ADVICE;
	add_counted(d, "unmapped", unmapped[UNMAPPED_PROCESS],
		    "samples are of a process that has no maps in the recording.", advice);
	add_counted(d, "unmapped", unmapped[UNMAPPED_GUEST],
		    "samples are of a guest or a hypervisor, whose maps are not known.", NO_ADVICE);
	add_counted(d, "unmapped", unmapped[UNMAPPED_ADDRESS],
		    "samples are where nothing is known to be mapped.", NO_ADVICE);
}

static const char *advice_for_dump(struct diagnoser *d)
{
	const struct examination *e = d->e;

	if (e->dump_used >= LARGEST_DUMP)
		return "No dump is larger. Build with frame pointers, and record with -g.";
	if (e->dump_needed > LARGEST_DUMP)
		return say(d,
			   "They need up to %" PRIu64 " bytes, and the most is dwarf,%d. "
			   "Build with frame pointers, and record with -g.",
			   e->dump_needed, LARGEST_DUMP);
	if (e->dump_needed)
		return say(d, "Record with --call-graph dwarf,%" PRIu64 ".", e->dump_needed);
	return say(d, "Record with a larger dump, up to --call-graph dwarf,%d.", LARGEST_DUMP);
}

static const char *advice_for_chain_limit(struct diagnoser *d)
{
	const struct attr *attr = d->e->causes[CAUSE_RECORDING_LIMIT].attr;

	if (attr && chain_limit(attr) < KERNEL_MAX_STACK)
		return say(d, "Record with --call-graph fp,%d.", KERNEL_MAX_STACK);
	return "Raise kernel.perf_event_max_stack, record with --call-graph fp,N, "
	       "and read with --max-stack N.";
}

static const struct {
	const char *kind;
	const char *what; /* follows "N stacks" */
	const char *advice; /* NULL if it depends on the recording */
	const char *(*advise)(struct diagnoser *d);
} stack_findings[NR_STACK_CAUSES] = {
	[CAUSE_DUMP_TOO_SMALL] = {
		.kind = "dump-exhausted",
		.what = "go beyond their dump",
		.advise = advice_for_dump,
	},
	[CAUSE_DUMP_NOT_FILLED] = {
		.kind = "dump-not-filled",
		.what = "end where the kernel stopped copying, at a page that was not in memory",
		.advice = NO_ADVICE,
	},
	[CAUSE_OTHER_STACK] = {
		.kind = "other-stack",
		.what = "go on in another stack, as after a signal on a sigaltstack(); no dump holds both",
		.advice = "Build with frame pointers, and record with -g.",
	},
	[CAUSE_GENERATED_CODE] = {
		.kind = "jit-code",
		.what = "end in JIT code, which has no unwind information",
		.advice = "Have the runtime keep frame pointers, and record with -g.",
	},
	[CAUSE_NO_UNWIND_TABLE] = {
		.kind = "no-unwind-information",
		.what = "end in code without unwind information",
		.advice = "script -F +unwind shows where; build that code with "
			  "-fasynchronous-unwind-tables, or with .cfi directives if it is assembly.",
	},
	[CAUSE_DEAD_END] = {
		.kind = "no-caller",
		.what = "end at a frame whose caller was not found",
		.advice = NO_ADVICE,
	},
	[CAUSE_READING_LIMIT] = {
		.kind = "depth-limit",
		.what = "are deeper than the limit",
		.advice = "Give a larger --max-stack.",
	},
	[CAUSE_RECORDING_LIMIT] = {
		.kind = "chain-limit",
		.what = "are as deep as the kernel would follow them",
		.advise = advice_for_chain_limit,
	},
	[CAUSE_NO_FRAME_POINTER] = {
		.kind = "no-frame-pointers",
		.what = "lack callers, as their code keeps no chain of frames",
		.advice = "Record with --call-graph dwarf, or build that code with frame pointers.",
	},
};

static void find_stack_cause(struct diagnoser *d, enum stack_cause cause)
{
	const struct cause_count *count = &d->e->causes[cause];
	const char *advice = stack_findings[cause].advice;
	const char *where = "";

	if (!count->stacks ||
	    (cause == CAUSE_NO_FRAME_POINTER &&
	     count->stacks * 100 < d->e->samples * LEAST_PERCENT_WITHOUT_FRAME_POINTER))
		return;
	if (!advice)
		advice = stack_findings[cause].advise(d);
	if (count->worst)
		where = say(d, " (%" PRIu64 " in %s)", count->in_worst, count->worst->name);
	add(d, stack_findings[cause].kind, count->stacks,
	    say(d, "%" PRIu64 " stacks %s%s.", count->stacks, stack_findings[cause].what, where),
	    advice);
}

/* A buffer that was full is the recorder's. The others are in the hardware, before any buffer. */
static const char *advice_for_trace_loss(const struct trace_health *h)
{
	if (h->truncated)
		return "Record with a larger AUX buffer (-m,N), or trace less with a filter.";
	if (h->collisions)
		return "Record with a longer period (-c).";
	if (h->overflows)
		return "Trace less, with a filter; a larger buffer does not help the trace unit.";
	return NO_ADVICE;
}

static void find_trace_faults(struct diagnoser *d)
{
	const struct merge *merge = session_trace(d->session)->merge;
	const struct trace_health *h;

	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		add(d, "trace-damage", h->damaged, h->first_damage.message, NO_ADVICE);
	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		add(d, "trace-loss", trace_losses(h), h->first_loss.message,
		    advice_for_trace_loss(h));
	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		add(d, "trace-without-code", h->without_code, h->first_without_code.message,
		    "Give the binaries with --symfs or --buildid-dir; record with --kcore for the kernel.");
}

int findings_make(struct findings *findings, const struct examination *examination,
		  struct session *session, struct pp_error *error)
{
	struct diagnoser d = { .findings = findings,
			       .e = examination,
			       .session = session,
			       .counts = reader_counts(session->reader) };

	find_damage(&d);
	find_lack_of_samples(&d);
	find_losses(&d);
	find_unread(&d);
	find_images(&d, true);
	find_images(&d, false);
	find_unusable_files(&d);
	find_unmapped(&d);
	for (enum stack_cause cause = CAUSE_NONE + 1; cause < NR_STACK_CAUSES; cause++)
		find_stack_cause(&d, cause);
	find_trace_faults(&d);
	return findings->out_of_memory ? fail_memory(error) : 0;
}

void findings_free(struct findings *findings)
{
	array_free(&findings->all);
	arena_free(&findings->arena);
}
