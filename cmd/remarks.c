// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/remarks.h"

#include <time.h>

#include "cmd/options.h"

void show_progress(int percent)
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

static void warn_of_count(const char *path, u64 count, const char *what)
{
	if (count)
		warn("%s: %s: %" PRIu64, path, what, count);
}

/* One line for each kind of fault, however many CPUs have it. */
static void warn_of_trace(const char *path, const struct merge *merge)
{
	const char *first_loss = NULL, *first_without_code = NULL;
	u64 losses = 0, without_code = 0, unknown_packets = 0;
	const struct trace_health *h;

	for (size_t i = 0; (h = merge_health(merge, i)); i++) {
		if (!first_loss && trace_losses(h))
			first_loss = h->first_loss.message;
		if (!first_without_code && h->without_code)
			first_without_code = h->first_without_code.message;
		losses += trace_losses(h);
		without_code += h->without_code;
		unknown_packets += h->unknown_packets;
	}
	if (first_loss)
		warn("%s (places with a loss: %" PRIu64 ")", first_loss, losses);
	if (first_without_code)
		warn("%s (places without code: %" PRIu64 ")", first_without_code, without_code);
	warn_of_count(path, unknown_packets, "trace packets of an unknown kind, passed over");
}

static void warn_of_samples(const char *path, const struct batcher *b)
{
	warn_of_count(path, batcher_lost(b),
		      "samples or other records that were lost in recording");
	warn_of_count(path, b->backlog.without_chain,
		      "samples whose deferred user call chain never came");
	warn_of_count(path, b->backlog.set_aside,
		      "samples given out of order, as their deferred call chain was too far off");
	warn_of_count(path, b->counters.went_back, "counter values that went back, passed over");
	warn_of_count(path, b->bad_off_cpu, "off-CPU samples with too little data, passed over");
}

void print_warnings(struct session *session)
{
	struct reader_counts counts = reader_counts(session->reader);
	const char *path = reader_path(session->reader, 0);
	const char *const *warnings;
	const struct trace *trace = session_trace(session);
	size_t count = images_warnings(session->images, &warnings);

	for (size_t i = 0; i < count; i++)
		warn("%s", warnings[i]);
	warn_of_count(path, counts.unknown_records, "records of an unknown type, passed over");
	warn_of_count(path, counts.unknown_features, "unknown header features, passed over");
	warn_of_count(path, counts.larger_attrs, "events with unknown attr fields, passed over");
	warn_of_count(path, counts.out_of_order, "records that came too late to be put in order");
	warn_of_samples(path, &session->batcher);
	if (!session->uses_counts)
		warn_of_count(path, counts.records[RECORD_STAT],
			      "counts of perf stat, which only script prints");
	if (!trace->decoder && trace->first_pass)
		warn_of_count(path, counts.records[RECORD_AUXTRACE],
			      "buffers of an unknown kind of trace, passed over");
	warn_of_trace(path, trace->merge);
}
