// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth source": the case states the functions and lines of each sample, from the innermost out,
 * and this works out what "script" or "report" must show of them. docs/case-files.md
 */
#include "harness/adapter/source.h"
#include "harness/adapter/adapter.h"
#include "harness/expect/oracles.h"
#include "harness/scenario/written.h"

struct source_frame {
	const char *function, *line;
	const char *host; /* the symbol that has its code */
	bool is_inlined;
};

struct source_sample {
	const struct statement *statement;
	const char *file; /* the last that was mapped before it, or NULL */
	ARRAY(struct source_frame) frames;
};

struct tally {
	const char *name;
	const char *host; /* what is inlined into two functions has a row for each */
	size_t self, children;
	const struct source_sample *last; /* that was counted among the children */
};

struct source_model {
	struct judgement *j;
	ARRAY(struct source_sample) samples;
	ARRAY(struct tally) tallies;
};

static bool has_option(const struct source_model *m, const char *option)
{
	return words_contain(&m->j->arguments, option);
}

static void take_field(struct source_model *m, struct source_sample *sample,
		       const struct field *field)
{
	struct source_frame frame = { .function = field->value, .line = UNKNOWN_LINE };

	if (same_string(field->name, "line")) {
		sample->frames.at[sample->frames.count - 1].line =
			has_option(m, "--full-source-path") ? field->value :
							      last_component(field->value);
		return;
	}
	frame.is_inlined = same_string(field->name, "inlined");
	append(&sample->frames, frame);
	array_for_each(each, &sample->frames)
		if (!frame.is_inlined && !each->host)
			each->host = frame.function;
}

static int take_frames(struct source_model *m, const struct statement *s)
{
	struct source_sample *sample;
	struct fields fields = { 0 };
	const char *problem;

	if (!m->samples.count)
		return statement_fail(s, m->j->error, "\"means\" must follow a sample");
	sample = &m->samples.at[m->samples.count - 1];
	problem = fields_split(&fields, must(arena_strdup(arena_of(m->j), s->rest)));
	array_for_each(field, &fields.all) {
		if (word_index(sample->frames.count ? "inlined symbol line" : "inlined symbol", " ",
			       field->name) < 0)
			problem = "expected inlined=NAME or symbol=NAME, and after each its line=";
		else
			take_field(m, sample, field);
	}
	fields_free(&fields);
	return problem ? statement_fail(s, m->j->error, "%s", problem) : 0;
}

static int take_samples(struct source_model *m)
{
	const char *file = NULL;

	array_for_each(s, &m->j->test->c->statements.all) {
		struct written w;

		if (says(s, "means") && take_frames(m, s) < 0)
			return -1;
		if (!written_read(&w, s, arena_of(m->j)))
			continue;
		if (starts_with(w.type, "MMAP"))
			file = fields_get(&w.fields, "path", 0);
		if (same_string(w.type, "SAMPLE"))
			append(&m->samples, (struct source_sample){ .statement = s, .file = file });
		written_free(&w);
	}
	array_for_each(sample, &m->samples)
		if (!sample->frames.count || sample->frames.at[sample->frames.count - 1].is_inlined)
			return statement_fail(
				sample->statement, m->j->error,
				"a sample needs a \"means\" whose last frame is a symbol");
	return 0;
}

/* Without its inlined calls, a frame has the name of its symbol and the innermost line. */
static struct source_frame flat_frame(const struct source_frame *innermost)
{
	return (struct source_frame){ .function = innermost->host,
				      .line = innermost->line,
				      .host = innermost->host };
}

static void flatten(struct source_sample *sample)
{
	bool begins_frame = true;
	size_t kept = 0;

	array_for_each(frame, &sample->frames) {
		bool ends_frame = !frame->is_inlined;

		if (begins_frame)
			sample->frames.at[kept++] = flat_frame(frame);
		begins_frame = ends_frame;
	}
	sample->frames.count = kept;
}

/* To name the function that has the code, and not the one that is inlined there, is no lie. */
static void allow_as_short(struct source_model *m, struct fact *fact, struct fact less)
{
	fact->vaguer = must(arena_copy(arena_of(m->j), &less, sizeof(less)));
}

static void expect_sample(struct source_model *m, const struct source_sample *sample)
{
	const char *fields = option_value(&m->j->arguments, "-F", "--fields");
	struct fact_item *item = facts_add(&m->j->expected.facts, KIND_SAMPLE);
	const struct statement *s = sample->statement;

	item->where = format(arena_of(m->j), "the sample of %s, line %u", last_component(s->path),
			     s->line);
	item->rank = m->j->expected.facts.items.count;
	item->key = format(arena_of(m->j), "%zu", item->rank);
	/* It is not printed, and is there for the catalogue's signatures. */
	if (sample->file)
		add_fact(m->j, item, text_fact("file", sample->file))->optional = true;
	array_for_each(frame, &sample->frames) {
		struct fact function = text_fact("function", frame->function);
		struct fact inlined = decimal_fact("inlined", frame->is_inlined);

		function.type = FACT_SYMBOL;
		if (frame->is_inlined) {
			allow_as_short(m, &function, text_fact("function", frame->host));
			allow_as_short(m, &inlined, decimal_fact("inlined", false));
		}
		add_fact(m->j, item, function);
		add_fact(m->j, item, inlined);
		if (fields && has_word(fields, ",", "srcline", ","))
			add_fact(m->j, item, text_fact("line", frame->line))->optional =
				same_string(frame->line, UNKNOWN_LINE);
		if (has_option(m, "-G"))
			break;
	}
}

static struct tally *tally_of(struct source_model *m, const char *name, const char *host)
{
	array_for_each(tally, &m->tallies)
		if (same_string(tally->name, name) && same_string(tally->host, host))
			return tally;
	append(&m->tallies, (struct tally){ .name = name, .host = host });
	return &m->tallies.at[m->tallies.count - 1];
}

static struct tally *row_of(struct source_model *m, const char *key, const struct source_frame *f)
{
	struct arena *arena = arena_of(m->j);

	if (same_string(key, "sym"))
		return tally_of(m, source_frame_name(arena, f->function, NULL, f->is_inlined),
				f->host);
	if (same_string(key, "srcfile"))
		return tally_of(m, must(arena_strndup(arena, f->line, strcspn(f->line, ":"))), "");
	return tally_of(m, f->line, "");
}

static void count_in_rows(struct source_model *m, const char *key,
			  const struct source_sample *sample)
{
	struct source_frame own = flat_frame(sample->frames.at);

	row_of(m, key, &own)->self++;
	if (!has_option(m, "--children"))
		return;
	array_for_each(frame, &sample->frames) {
		struct tally *row = row_of(m, key, frame);

		row->children += row->last != sample;
		row->last = sample;
	}
}

static void count_path(struct source_model *m, const char *graph,
		       const struct source_sample *sample)
{
	bool from_caller = has_word(graph, ",", "caller", ",");
	bool has_lines = has_word(graph, ",", "srcline", ",");
	size_t count = sample->frames.count;
	struct text path = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct source_frame *f = &sample->frames.at[from_caller ? count - 1 - i : i];

		text_printf(&path, "%s%s", i ? ";" : "",
			    source_frame_name(arena_of(m->j), f->function,
					      has_lines ? f->line : NULL, f->is_inlined));
	}
	tally_of(m, keep_text(arena_of(m->j), &path), "")->self++;
}

static void add_share(struct source_model *m, struct fact_item *row, size_t count)
{
	const char *percent =
		format(arena_of(m->j), "%.2f", 100.0 * (double)count / (double)m->samples.count);

	add_fact(m->j, row, hundredths_fact("hundredths", percent));
}

static int larger_first(const void *one, const void *other)
{
	const struct tally *a = one, *b = other;

	return COMPARE(MAX(b->children, b->self), MAX(a->children, a->self));
}

/* It is not printed, and is there for the catalogue's signatures. */
static void add_hosts(struct source_model *m, struct fact_item *row, const char *name)
{
	size_t hosts = 0;

	array_for_each(tally, &m->tallies)
		hosts += same_string(tally->name, name);
	add_fact(m->j, row, decimal_fact("hosts", hosts))->optional = true;
}

/* A row's rank is that of its first share, so equal ones may come in any order. */
static void expect_tallies(struct source_model *m, const char *kind)
{
	bool is_row = same_string(kind, KIND_ROW);

	if (m->tallies.count)
		qsort(m->tallies.at, m->tallies.count, sizeof(*m->tallies.at), larger_first);
	array_for_each(tally, &m->tallies) {
		struct fact_item *item = facts_add(&m->j->expected.facts, kind);

		source_key_row(&m->j->expected.facts, item, tally->name);
		if (is_row && has_option(m, "--children"))
			add_share(m, item, tally->children);
		if (is_row) {
			add_share(m, item, tally->self);
			item->rank = m->samples.count - MAX(tally->children, tally->self);
		}
		add_fact(m->j, item, decimal_fact("count", tally->self));
		add_hosts(m, item, tally->name);
	}
	append(&m->j->expected.exhaustive.all, kind);
}

static int expect_report(struct source_model *m, char *output)
{
	const char *key = option_value(&m->j->arguments, "-s", "--sort");
	const char *graph = option_value(&m->j->arguments, "-g", "--call-graph");
	bool has_paths = graph && starts_with(graph, "folded");

	if (!has_paths && (!key || word_index("sym srcline srcfile", " ", key) < 0))
		return fail(m->j->error,
			    "%s: \"truth source\" needs -g folded, or -s sym, srcline or srcfile",
			    m->j->test->c->path);
	array_for_each(sample, &m->samples) {
		if (has_paths)
			count_path(m, graph, sample);
		else
			count_in_rows(m, key, sample);
	}
	expect_tallies(m, has_paths ? KIND_CALL_PATH : KIND_ROW);
	m->j->noun = has_paths ? "paths" : "rows";
	source_read_report(&m->j->seen, output, has_paths && has_word(graph, ",", "srcline", ","));
	return 0;
}

static int expect_output(struct source_model *m)
{
	char *output = must(arena_strdup(&m->j->seen.arena, m->j->output));

	if (!has_option(m, "--inline"))
		array_for_each(sample, &m->samples)
			flatten(sample);
	if (has_option(m, "report"))
		return expect_report(m, output);
	array_for_each(sample, &m->samples)
		expect_sample(m, sample);
	append(&m->j->expected.exhaustive.all, KIND_SAMPLE);
	m->j->noun = "samples";
	source_read_samples(&m->j->seen, output);
	return 0;
}

int expect_source(struct judgement *j)
{
	struct source_model m = { .j = j };
	int result = take_samples(&m) < 0 ? -1 : expect_output(&m);

	array_for_each(sample, &m.samples)
		array_free(&sample->frames);
	array_free(&m.samples);
	array_free(&m.tallies);
	return result;
}
