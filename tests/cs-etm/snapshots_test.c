// SPDX-License-Identifier: GPL-2.0
/* Both engines on the corpus's snapshots of hardware and of Arm's models. */
#include "base/lines.h"
#include "cs-etm/builtin.h"
#include "cs-etm/frame.h"
#include "cs-etm/opencsd.h"
#include "tests/cs-etm/flow_log.h"
#include "tests/unit.h"

struct trace_source {
	struct etm_unit unit;
	struct text trace;
};

struct snapshot {
	const char *folder;
	const char *totals; /* the ranges and instructions that trc_pkt_lister finds */
	struct flow_log empty_log; /* with the code */
	ARRAY(struct trace_source) sources;
};

/* The values of a key in one of a snapshot's .ini files, where "(...)" may follow a key. */
static char *setting(const struct snapshot *s, const char *file, const char *key)
{
	struct ran ran =
		shell("tr -d '\\r' <%s/%s | sed -n 's/^%s\\((.*)\\)\\?=//p'", s->folder, file, key);

	return printed("%s", squeezed(ran.out));
}

static enum etm_protocol protocol_named(const char *type)
{
	if (starts_with(type, "ETE"))
		return PROTOCOL_ETE;
	if (starts_with(type, "ETM4"))
		return PROTOCOL_ETM4;
	return starts_with(type, "ETM3") ? PROTOCOL_ETM3 : PROTOCOL_PTM;
}

static void take_out_of_frames(struct text *trace, struct bytes frames, u64 wanted_id)
{
	struct frame_content c;
	u8 id = 0;

	for (size_t at = 0; at + FRAME_SIZE <= frames.size; at += FRAME_SIZE) {
		frame_read(frames.data + at, &id, &c);
		for (const struct frame_run *run = c.runs; run < c.runs + c.nr_runs; run++)
			if (run->id == wanted_id)
				text_add(trace, c.data + run->start, run->size);
	}
}

static void add_source(struct snapshot *s, const char *file, struct bytes buffer)
{
	struct trace_source source = { .unit.protocol = protocol_named(setting(s, file, "type")) };
	char *keys = printed("ETMCR ETMTRACEIDR ETMCCER ETMIDR");
	u64 *parameter = source.unit.parameters;

	if (source.unit.protocol >= PROTOCOL_ETM4)
		keys = printed("TRCCONFIGR TRCTRACEIDR TRCIDR0 TRCIDR1 TRCIDR2 TRCIDR8 "
			       "TRCAUTHSTATUS TRCDEVARCH");
	for (const char *key; (key = next_word(&keys));)
		*parameter++ = strtoull(setting(s, file, key), NULL, 0);
	if (source.unit.protocol == PROTOCOL_ETE)
		text_add(&source.trace, buffer.data, buffer.size);
	else
		take_out_of_frames(&source.trace, buffer, source.unit.parameters[ETM_TRACE_ID]);
	append(&s->sources, source);
}

/* As trc_pkt_lister, it takes the first buffer; of a snapshot with two sessions, the second's. */
static void read_snapshot(struct snapshot *s)
{
	struct ran listed = shell(
		"cd %s && { ls *_s2.ini || grep -lE '^type=(ETM|PTM|ETE)' *.ini; }", s->folder);
	char *devices = printed("%s", squeezed(listed.out));
	char *dumps = setting(s, "cpu_0.ini", "file");
	char *addresses = setting(s, "cpu_0.ini", "address");
	char *buffers = setting(s, "trace.ini", "file");
	struct bytes buffer = contents(printed("%s/%s", s->folder, next_word(&buffers)));

	for (const char *dump; (dump = next_word(&dumps));)
		append(&s->empty_log.code,
		       (struct code_span){ .start = strtoull(next_word(&addresses), NULL, 0),
					   .bytes = contents(printed("%s/%s", s->folder, dump)) });
	for (const char *device; (device = next_word(&devices));)
		add_source(s, device, buffer);
}

/* Those in the table of the corpus's README: each line is a name and its two totals. */
static char *snapshot_rows(void)
{
	static const char program[] = "$4 ~ /^[0-9]+$/ { print $2, $4, $5 }";

	return printed("%s", shell("awk -F ' *[|] *' '%s' %s/README.md", program, corpus()).out);
}

/* Passes over those that no engine in this build can decode. */
static bool next_snapshot(char **rows, struct snapshot *s)
{
	for (char *row; *(row = strsep(rows, "\n"));) {
		*s = (struct snapshot){
			.folder = printed("%s/opencsd/%s", corpus(), next_word(&row)),
			.empty_log.only_what_ran = true,
		};
		s->totals = row;
		read_snapshot(s);
		if (opencsd_flow_engine.open || s->sources.at[0].unit.protocol >= PROTOCOL_ETM4)
			return true;
	}
	return false;
}

static struct flow_log decoded(const struct snapshot *s, const struct flow_engine *engine)
{
	struct flow_log log = s->empty_log;

	array_for_each(source, &s->sources)
		log_flow(&log, engine, &source->unit, text_bytes(&source->trace), FRAME_SIZE - 1);
	return log;
}

static const char *totals(const struct flow_log *log)
{
	return printed("%" PRIu64 " %" PRIu64, log->ranges, log->instructions);
}

TEST(the_totals_are_those_of_the_corpus)
{
	char *rows = snapshot_rows();
	struct snapshot s;

	if (!*rows)
		SKIP(return, "no corpus is given");
	while (next_snapshot(&rows, &s)) {
		struct flow_log log = decoded(&s, &builtin_flow_engine);

		EXPECT_STREQ(s.totals, totals(&log))
		TH_LOG("in %s", s.folder);
	}
}

/* An OpenCSD that misses a snapshot's totals is too old to judge that one. */
TEST(the_engines_agree_on_what_ran)
{
	char *rows = snapshot_rows();
	struct snapshot s;
	size_t judged = 0;

	if (!*rows || !opencsd_flow_engine.open)
		SKIP(return, "it needs a corpus and OpenCSD");
	while (next_snapshot(&rows, &s)) {
		struct flow_log ours = decoded(&s, &builtin_flow_engine);
		struct flow_log theirs = decoded(&s, &opencsd_flow_engine);

		if (!same_string(s.totals, totals(&theirs))) {
			TH_LOG("this OpenCSD is wrong about %s", s.folder);
			continue;
		}
		EXPECT_SAME_LINES(text_string(&theirs.words), text_string(&ours.words), s.folder);
		judged++;
	}
	EXPECT_LT(0, judged);
}

static const char *listed(const struct snapshot *s, const struct flow_engine *engine)
{
	struct text listing = { 0 };

	array_for_each(source, &s->sources)
		list_flow(&listing, engine, &source->unit, text_bytes(&source->trace),
			  FRAME_SIZE - 1);
	return text_string(&listing);
}

TEST(the_engines_agree_on_every_packet)
{
	char *rows = snapshot_rows();
	struct snapshot s;

	NEED_LISTING_OF_OPENCSD();
	if (!*rows)
		SKIP(return, "no corpus is given");
	while (next_snapshot(&rows, &s))
		EXPECT_SAME_LINES(listed(&s, &opencsd_flow_engine),
				  listed(&s, &builtin_flow_engine), s.folder);
}

TEST_HARNESS_MAIN
