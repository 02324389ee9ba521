// SPDX-License-Identifier: LGPL-2.1-or-later
#include "doctor/doctor.h"

#include "base/escape.h"
#include "doctor/findings.h"

/* The text for people stays short. JSON has everything. */
enum { SHOWN_OF_A_KIND = 4, SHOWN_STREAMS = 8 };

struct diagnosis {
	struct session *session;
	struct examination e;
	struct findings findings;
	struct text out;
};

typedef void fact_fn(struct text *out, const char *name, const char *value);

/* What the header says, each through @print. A value is NULL if it was not recorded. */
static void print_facts(struct diagnosis *d, fact_fn *print)
{
	const struct header *header = d->session->header;
	struct text line = { 0 };

	print(&d->out, "file", reader_path(d->session->reader, 0));
	text_puts(&line, header->format.big_endian ? "big-endian" : "little-endian");
	text_puts(&line, header->container == CONTAINER_PIPE ? " pipe" : " file");
	if (header_is_compressed(header))
		text_puts(&line, ", compressed");
	print(&d->out, "format", text_string(&line));
	print(&d->out, "arch", header->features.arch);
	print(&d->out, "kernel", header->features.os_release);
	print(&d->out, "perf", header->features.version);
	line.size = 0;
	array_for_each(event, &header->events.all) {
		if ((*event)->synthesized)
			continue;
		if (line.size)
			text_putc(&line, ' ');
		text_puts(&line, (*event)->name);
	}
	print(&d->out, "events", text_string(&line));
	d->out.failed |= line.failed;
	text_free(&line);
}

static double seconds_of(const struct examination *e)
{
	return (double)(e->last_time - e->first_time) / NSEC_PER_SEC;
}

static u64 stat_counts(const struct diagnosis *d)
{
	return reader_counts(d->session->reader).records[RECORD_STAT];
}

/* How many stacks end for each reason, with @quote around the reasons. Returns whether any do. */
static bool print_ends(struct diagnosis *d, const char *quote, const char *colon)
{
	const char *separator = "";

	for (enum pp_stack_end end = 0; end < ARRAY_SIZE(d->e.ends); end++) {
		if (!d->e.ends[end])
			continue;
		text_printf(&d->out, "%s%s%s%s%s%" PRIu64, separator, quote, pp_stack_end_name(end),
			    quote, colon, d->e.ends[end]);
		separator = ", ";
	}
	return *separator;
}

static void print_fact_as_json(struct text *out, const char *name, const char *value)
{
	text_printf(out, "\"%s\":", name);
	text_json(out, value);
	text_putc(out, ',');
}

static void print_streams_as_json(struct diagnosis *d)
{
	const struct trace *trace = session_trace(d->session);
	const struct trace_health *h;

	for (size_t i = 0; (h = merge_health(trace->merge, i)); i++) {
		text_puts(&d->out, i ? ",\n" : "\n");
		text_printf(&d->out,
			    "{\"kind\":\"%s\",\"cpu\":%d,\"tid\":%d,\"bytes\":%" PRIu64
			    ",\"decoded\":%" PRIu64 ",\"gaps\":%" PRIu64 ",\"overflows\":%" PRIu64
			    ",\"collisions\":%" PRIu64 ",\"truncated\":%" PRIu64
			    ",\"damaged\":%" PRIu64 ",\"without_code\":%" PRIu64 "}",
			    trace->decoder->name, h->cpu, h->tid, h->bytes, h->decoded, h->gaps,
			    h->overflows, h->collisions, h->truncated, h->damaged, h->without_code);
	}
}

static void print_as_json(struct diagnosis *d)
{
	struct text *out = &d->out;

	text_puts(out, "{\"version\":1,");
	print_facts(d, print_fact_as_json);
	text_printf(out,
		    "\"samples\":%" PRIu64 ",\"seconds\":%.3f,\"counts\":%" PRIu64 ",\"stacks\":{",
		    d->e.samples, seconds_of(&d->e), stat_counts(d));
	print_ends(d, "\"", ":");
	text_puts(out, "},\"trace\":[");
	print_streams_as_json(d);
	text_printf(out, "],\"dump_needed\":%" PRIu64 ",\"findings\":[", d->e.dump_needed);
	array_for_each(finding, &d->findings.all) {
		text_puts(out, finding == d->findings.all.at ? "\n" : ",\n");
		text_printf(out, "{\"kind\":\"%s\",\"count\":%" PRIu64 ",\"text\":", finding->kind,
			    finding->count);
		text_json(out, finding->text);
		text_puts(out, ",\"advice\":");
		text_json(out, finding->advice);
		text_putc(out, '}');
	}
	text_puts(out, "]}\n");
}

static void print_fact(struct text *out, const char *name, const char *value)
{
	text_printf(out, "%-8s ", name);
	text_printable(out, value ? value : "not recorded");
	text_putc(out, '\n');
}

/* Returns how many are left out. */
static size_t print_streams(struct diagnosis *d)
{
	const struct trace *trace = session_trace(d->session);
	const struct trace_health *h;
	size_t i;

	for (i = 0; (h = merge_health(trace->merge, i)); i++) {
		const char *owner = h->cpu < 0 ? "thread" : "CPU";
		s32 number = h->cpu < 0 ? h->tid : h->cpu;

		if (i < SHOWN_STREAMS)
			text_printf(&d->out,
				    "trace    %s of %s %d: %" PRIu64 " bytes, %" PRIu64
				    " %s, %" PRIu64 " losses, %" PRIu64 " damaged\n",
				    trace->decoder->name, owner, number, h->bytes, h->decoded,
				    trace->decoder->unit, trace_losses(h), h->damaged);
	}
	return i - MIN(i, SHOWN_STREAMS);
}

/* Returns how many are left out. */
static size_t print_findings(struct diagnosis *d)
{
	const char *kind = "";
	size_t of_kind = 0, hidden = 0;

	array_for_each(finding, &d->findings.all) {
		of_kind = same_string(kind, finding->kind) ? of_kind + 1 : 1;
		kind = finding->kind;
		if (of_kind > SHOWN_OF_A_KIND) {
			hidden++;
			continue;
		}
		text_printf(&d->out, "* %s\n", finding->text);
		if (*finding->advice)
			text_printf(&d->out, "  %s\n", finding->advice);
	}
	return hidden;
}

static void print_as_text(struct diagnosis *d)
{
	struct text *out = &d->out;
	size_t hidden;

	print_facts(d, print_fact);
	text_printf(out, "samples  %" PRIu64 " in %.3f s\n", d->e.samples, seconds_of(&d->e));
	if (stat_counts(d))
		text_printf(out,
			    "counts   %" PRIu64 ", from perf stat; perfproof script prints them\n",
			    stat_counts(d));
	text_puts(out, "stacks   ");
	if (!print_ends(d, "", ": "))
		text_puts(out, "none");
	text_putc(out, '\n');
	hidden = print_streams(d);
	text_putc(out, '\n');
	hidden += print_findings(d);
	if (!d->findings.all.count)
		text_puts(out, "Nothing is wrong.\n");
	if (hidden)
		text_printf(out, "... and %zu more; --json has them all.\n", hidden);
}

int print_diagnosis(FILE *file, struct session *session, const struct filter *filter, bool json,
		    struct pp_error *error)
{
	struct diagnosis d = { .session = session };
	int result = examine(&d.e, session, filter, error);

	if (!result)
		result = findings_make(&d.findings, &d.e, session, error);
	if (!result) {
		if (json)
			print_as_json(&d);
		else
			print_as_text(&d);
		result = text_flush(&d.out, file, error);
	}
	text_free(&d.out);
	findings_free(&d.findings);
	examination_free(&d.e);
	return result < 0 ? -1 : session_check_damage(session, error);
}
