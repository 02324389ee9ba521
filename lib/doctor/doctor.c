// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/doctor.h"

#include "base/escape.h"
#include "doctor/examination.h"

enum { SHOWN_OF_A_KIND = 4, MOST_KINDS = 32 };

struct diagnosis {
	struct session *session;
	struct examination e;
	bool json;
	struct text out, line;
	struct kind {
		const char *name;
		size_t found;
	} kinds[MOST_KINDS];
	size_t findings, hidden;
};

static size_t count_one_of(struct diagnosis *d, const char *name)
{
	struct kind *kind = d->kinds;

	while (kind->name && !same_string(kind->name, name) && kind < d->kinds + MOST_KINDS - 1)
		kind++;
	kind->name = name;
	return ++kind->found;
}

static PRINTF_LIKE(5, 6) void find(struct diagnosis *d, const char *kind, u64 count,
				   const char *advice, const char *format, ...)
{
	char text[sizeof(struct pp_error)];
	va_list args;

	if (!count)
		return;
	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (d->json) {
		text_printf(&d->out, "%s\n{\"kind\":\"%s\",\"count\":%" PRIu64 ",\"text\":",
			    d->findings ? "," : "", kind, count);
		text_json(&d->out, text);
		text_puts(&d->out, ",\"advice\":");
		text_json(&d->out, advice);
		text_putc(&d->out, '}');
	} else if (count_one_of(d, kind) <= SHOWN_OF_A_KIND) {
		text_printf(&d->out, "* %s\n  %s\n", make_printable(text), advice);
	} else {
		d->hidden++;
	}
	d->findings++;
}

static void find_losses(struct diagnosis *d)
{
	const struct examination *e = &d->e;
	struct reader_counts counts = reader_counts(d->session->reader);
	u64 unknown = counts.unknown_records + counts.unknown_features + counts.larger_attrs;
	/* perf sums up at the end what the kernel has told along the way. */
	u64 lost = MAX(e->lost_records, e->lost_samples);
	struct pp_error damage;

	if (reader_check_damage(d->session->reader, &damage) < 0)
		find(d, "damage", 1,
		     "Save what is whole with: perfproof convert -i FILE -o fixed.data", "%s",
		     damage.message);
	find(d, "no-samples", !e->samples && !session_trace(d->session)->merge,
	     "Record for longer, or with a higher -F.", "There are no samples.");
	find(d, "lost", lost,
	     "Record with a larger buffer (-m), a lower -F, or a smaller stack dump.",
	     "%" PRIu64 " samples or other records were lost.", lost);
	find(d, "throttled", e->throttles,
	     "Record with a lower -F, or raise kernel.perf_event_max_sample_rate.",
	     "The kernel throttled sampling %" PRIu64 " times.", e->throttles);
	find(d, "unknown", unknown, "A later perfproof may read them.",
	     "%" PRIu64 " records, features or attrs are of a kind that is not known.", unknown);
	find(d, "out-of-order", counts.out_of_order,
	     "Record with -k mono, so that all CPUs have one clock.",
	     "%" PRIu64 " records came too late to be put in order.", counts.out_of_order);
}

static const char *advice_for(const struct lacking_image *l)
{
	if (l->image->key.kind == IMAGE_JIT)
		return "Have the runtime write this file, and keep it.";
	if (l->image->key.kind == IMAGE_KERNEL || l->image->key.kind == IMAGE_MODULE)
		return "Give --kallsyms a copy of that machine's /proc/kallsyms, read as root.";
	if (l->why == FILE_UNPROVEN || l->why == FILE_NEWER)
		return "This host has a file there, but nothing says it is the same; --symfs / uses it.";
	return "Run perf archive on that machine and give its tarball to --buildid-dir, or use --symfs.";
}

static void find_images(struct diagnosis *d)
{
	array_for_each(l, &d->e.lacking)
		find(d, (*l)->why == FILE_DIFFERS ? "mismatched-binary" : "missing-binary",
		     (*l)->samples, advice_for(*l),
		     "%s %s, which costs %" PRIu64 " samples (%.0f%%).", (*l)->image->name,
		     (*l)->why == FILE_DIFFERS ? "is another build" : "is missing", (*l)->samples,
		     100.0 * (double)(*l)->samples / (double)d->e.samples);
	find(d, "unmapped", d->e.unmapped,
	     "Start the program under perf, or record as root, so that its maps are seen.",
	     "%" PRIu64 " samples are where nothing is known to be mapped.", d->e.unmapped);
}

static void find_stack_ends(struct diagnosis *d)
{
	const u64 *ends = d->e.ends;
	u64 needed = d->e.dump_needed;
	char advice[128] = "Record with a larger dump, up to --call-graph dwarf,65528.";

	if (needed > LARGEST_DUMP)
		snprintf(advice, sizeof(advice),
			 "They need up to %" PRIu64
			 " bytes, and the most is dwarf,65528; use frame pointers.",
			 needed);
	else if (needed)
		snprintf(advice, sizeof(advice), "Record with --call-graph dwarf,%" PRIu64 ".",
			 needed);
	find(d, "dump-exhausted", ends[PP_STACK_DUMP_EXHAUSTED], advice,
	     "%" PRIu64 " stacks go beyond their dump.", ends[PP_STACK_DUMP_EXHAUSTED]);
	find(d, "no-unwind-information", ends[PP_STACK_NO_INFORMATION],
	     "script -F +unwind shows where; build that code with -fasynchronous-unwind-tables.",
	     "%" PRIu64 " stacks end in code without unwind information.",
	     ends[PP_STACK_NO_INFORMATION]);
	find(d, "depth-limit", ends[PP_STACK_DEPTH_LIMIT], "Give a larger --max-stack.",
	     "%" PRIu64 " stacks are deeper than the limit.", ends[PP_STACK_DEPTH_LIMIT]);
}

static void find_trace_faults(struct diagnosis *d)
{
	const struct merge *merge = session_trace(d->session)->merge;
	const struct trace_health *h;

	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		find(d, "trace-damage", h->damaged,
		     "What follows each damaged place is decoded; record again if it recurs.", "%s",
		     h->first_damage.message);
	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		find(d, "trace-loss", trace_losses(h),
		     "Record with a larger AUX buffer (-m,N), a filter, or a longer period.", "%s",
		     h->first_loss.message);
	for (size_t i = 0; (h = merge_health(merge, i)); i++)
		find(d, "trace-without-code", h->without_code,
		     "Give the binaries with --symfs or --buildid-dir; record with --kcore for the kernel.",
		     "%s", h->first_without_code.message);
}

static void describe_streams(struct diagnosis *d)
{
	const struct trace *trace = session_trace(d->session);
	const struct trace_health *h;
	size_t i;

	for (i = 0; (h = merge_health(trace->merge, i)); i++) {
		if (d->json)
			text_printf(&d->out,
				    "%s\n{\"kind\":\"%s\",\"cpu\":%d,\"tid\":%d,\"bytes\":%" PRIu64
				    ",\"decoded\":%" PRIu64 ",\"gaps\":%" PRIu64
				    ",\"overflows\":%" PRIu64 ",\"collisions\":%" PRIu64
				    ",\"truncated\":%" PRIu64 ",\"damaged\":%" PRIu64
				    ",\"without_code\":%" PRIu64 "}",
				    i ? "," : "", trace->decoder->name, h->cpu, h->tid, h->bytes,
				    h->decoded, h->gaps, h->overflows, h->collisions, h->truncated,
				    h->damaged, h->without_code);
		else if (i < 2 * SHOWN_OF_A_KIND)
			text_printf(&d->out,
				    "trace    %s of %s %d: %" PRIu64 " bytes, %" PRIu64
				    " %s, %" PRIu64 " losses, %" PRIu64 " damaged\n",
				    trace->decoder->name, h->cpu < 0 ? "thread" : "CPU",
				    h->cpu < 0 ? h->tid : h->cpu, h->bytes, h->decoded,
				    trace->decoder->unit, trace_losses(h), h->damaged);
		else
			d->hidden++;
	}
}

static void describe_field(struct diagnosis *d, const char *name, const char *value)
{
	text_printf(&d->out, d->json ? "\"%s\":" : "%-8s ", name);
	if (d->json)
		text_json(&d->out, value);
	else
		text_printable(&d->out, value ? value : "not recorded");
	text_puts(&d->out, d->json ? "," : "\n");
}

static void describe(struct diagnosis *d)
{
	const struct header *header = d->session->header;
	const struct features *f = &header->features;
	double seconds = (double)(d->e.last_time - d->e.first_time) / NSEC_PER_SEC;
	const char *separator = "";

	text_puts(&d->out, d->json ? "{\"version\":1," : "");
	describe_field(d, "file", reader_path(d->session->reader, 0));
	text_printf(&d->line, "%s-endian %s%s", header->format.big_endian ? "big" : "little",
		    header->container == CONTAINER_PIPE ? "pipe" : "file",
		    f->present[FEATURE_COMPRESSED] ? ", compressed" : "");
	describe_field(d, "format", text_string(&d->line));
	describe_field(d, "arch", f->arch);
	describe_field(d, "kernel", f->os_release);
	describe_field(d, "perf", f->version);
	d->line.size = 0;
	array_for_each(event, &header->events.all)
		if (!(*event)->synthesized)
			text_printf(&d->line, "%s%s", d->line.size ? " " : "", (*event)->name);
	describe_field(d, "events", text_string(&d->line));
	text_printf(&d->out,
		    d->json ? "\"samples\":%" PRIu64 ",\"seconds\":%.3f,\"stacks\":{" :
			      "samples  %" PRIu64 " in %.3f s\nstacks   ",
		    d->e.samples, seconds);
	for (enum pp_stack_end end = 0; end < ARRAY_SIZE(d->e.ends); end++) {
		if (!d->e.ends[end])
			continue;
		text_printf(&d->out, d->json ? "%s\"%s\":%" PRIu64 : "%s%s: %" PRIu64, separator,
			    pp_stack_end_name(end), d->e.ends[end]);
		separator = ", ";
	}
	text_puts(&d->out, d->json ? "},\"trace\":[" : *separator ? "\n" : "none\n");
	describe_streams(d);
	text_printf(&d->out, d->json ? "],\"dump_needed\":%" PRIu64 ",\"findings\":[" : "\n",
		    d->e.dump_needed);
}

int print_diagnosis(FILE *file, struct session *session, const struct filter *filter, bool json,
		    struct pp_error *error)
{
	struct diagnosis d = { session, .json = json };
	int result = examine(&d.e, session, filter, error);

	if (!result) {
		describe(&d);
		find_losses(&d);
		find_images(&d);
		find_stack_ends(&d);
		find_trace_faults(&d);
		text_puts(&d.out, json ? "]}\n" : d.findings ? "" : "Nothing is wrong.\n");
		if (d.hidden)
			text_printf(&d.out, "... and %zu more; --json has them all.\n", d.hidden);
		d.out.failed |= d.line.failed;
		result = text_flush(&d.out, file, error);
	}
	text_free(&d.out);
	text_free(&d.line);
	examination_free(&d.e);
	return result < 0 ? -1 : session_check_damage(session, error);
}
