// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/generate.h"

#include "data/rewrite.h"
#include "harness/scenario/tracepoints.h"

struct generator {
	struct writer_options options;
	struct header header;
	struct made_tracepoints tracepoints;
	struct writer *writer;
	struct pp_error *error;

	const struct statement *statement;
	struct fields fields;
	struct text asked; /* the names that the statement has places for, each after a space */
	struct codec codec;
};

bool is_form(const char *name)
{
	return (starts_with(name, "le") || starts_with(name, "be")) &&
	       (same_string(name + 2, "32") || same_string(name + 2, "64"));
}

/* Splits the statement into fields; with @name, its first word is cut off before. */
static int begin(struct generator *g, const struct statement *statement, const char **name)
{
	char *rest = must(arena_strdup(&g->header.arena, statement->rest));
	const char *problem;

	if (name)
		*name = next_word(&rest);
	fields_free(&g->fields);
	g->asked.size = 0;
	g->fields.asked = &g->asked;
	g->statement = statement;
	g->codec = (struct codec){
		CODEC_PARSE, { .format = { false, 8 } }, &g->fields, .arena = &g->header.arena
	};
	problem = fields_split(&g->fields, rest);
	return problem ? statement_fail(statement, g->error, "%s", problem) : 0;
}

static const char *names_asked(struct generator *g)
{
	char *rest = must(arena_strdup(&g->header.arena, text_string(&g->asked)));
	struct text names = { 0 };

	for (const char *name; (name = next_word(&rest));)
		if (!has_word(text_string(&names), " ", name, " "))
			text_printf(&names, " %s", name);
	return keep_text(&g->header.arena, &names);
}

static int end(struct generator *g)
{
	const char *unused = fields_unused(&g->fields);

	if (g->codec.bad_field)
		return statement_fail(g->statement, g->error, "the value of \"%s\" does not fit",
				      g->codec.bad_field);
	if (unused)
		return statement_fail(g->statement, g->error,
				      "there is no place for \"%s\" here, only for:%s", unused,
				      names_asked(g));
	return 0;
}

/* Which of @choices the field has, or @otherwise if it is not there. */
static int choose(struct generator *g, const char *name, const char *choices, int otherwise)
{
	const char *value = fields_take(&g->fields, name);
	int index = value ? word_index(choices, " ", value) : otherwise;

	if (value && index < 0)
		codec_reject(&g->codec, name);
	return index < 0 ? otherwise : index;
}

static int read_options(struct generator *g, const struct statement *statement)
{
	static const u32 compressions[] = { 0, RECORD_COMPRESSED, RECORD_COMPRESSED2 };
	struct writer_options *o = &g->options;
	struct codec *c = &g->codec;
	int compression;

	if (begin(g, statement, NULL) < 0)
		return -1;
	o->container = choose(g, "container", "file pipe", (int)o->container);
	o->old_magic = choose(g, "magic", "PERFILE2 PERFFILE", o->old_magic);
	o->format.big_endian = choose(g, "endian", "little big", o->format.big_endian);
	o->format.word_size = choose(g, "word_size", "4 8", o->format.word_size == 8) ? 8 : 4;
	compression = choose(g, "compression", "none COMPRESSED COMPRESSED2", -1);
	if ((size_t)compression < ARRAY_SIZE(compressions))
		o->compression = compressions[compression];
	if (fields_count(&g->fields, "attr_size"))
		codec_field(c, o, attr_size);
	codec_field(c, o, packed_size);
	codec_field(c, o, threads);
	return end(g);
}

static int add_event(struct generator *g, const struct statement *statement)
{
	struct event event = { 0 };
	struct codec *c = &g->codec;

	if (begin(g, statement, NULL) < 0)
		return -1;
	codec_last_string(c, "name", &event.name);
	attr_codec(c, &event.attr, 0);
	codec_numbers(c, "ids", &event.ids, fields_count(&g->fields, "ids"), 8);
	if (end(g) < 0)
		return -1;
	(void)must(events_add(&g->header.events, &event));
	return 0;
}

static int add_feature(struct generator *g, const struct statement *statement)
{
	const char *name;
	u64 feature;

	if (begin(g, statement, &name) < 0)
		return -1;
	if (!parse_u64(name, 0, &feature))
		feature = feature_named(name);
	if (!feature || feature >= NR_FEATURE_BITS)
		return statement_fail(statement, g->error, "there is no feature \"%s\"", name);
	if (feature == FEATURE_EVENT_DESC && !g->fields.all.count)
		(void)must(header_describe_events(&g->header));
	else
		feature_codec(&g->codec, (unsigned int)feature, &g->header.features);
	return end(g);
}

static int add_tracepoints(struct generator *g, const struct statements *statements)
{
	struct features *features = &g->header.features;

	if (made_tracepoints_read(&g->tracepoints, statements, g->options.format, g->error) < 0)
		return -1;
	if (g->tracepoints.all.count) {
		features->opaque[FEATURE_TRACING_DATA] = made_tracing_data(&g->tracepoints);
		features->present[FEATURE_TRACING_DATA] = true;
	}
	return 0;
}

static void encode_members(struct generator *g, const struct attr *attr)
{
	const char *misfit = NULL;

	if (attr->type == EVENT_TRACEPOINT)
		misfit = made_tracepoints_encode(&g->tracepoints, attr->config, &g->fields);
	if (misfit)
		codec_reject(&g->codec, misfit);
}

static int add_record(struct generator *g, const struct statement *statement)
{
	const struct events *events = &g->header.events;
	struct codec *c = &g->codec;
	struct record record;
	const char *name;
	u64 type, event, cut;

	if (begin(g, statement, &name) < 0)
		return -1;
	if (!parse_u64(name, 0, &type))
		type = record_type_named(name);
	if (!type || type > UINT16_MAX)
		return statement_fail(statement, g->error, "there is no record type \"%s\"", name);
	event = codec_number(c, "event", 0, 4);
	if (event >= events->all.count)
		return statement_fail(statement, g->error, "there is no event number %" PRIu64,
				      event);
	cut = codec_number(c, "cut", 0, 2);
	record_init(&record, (u32)type, (u16)codec_number(c, "misc", 0, 2),
		    record_from_kernel((u32)type) ? events->all.at[event] : NULL);
	if (type == RECORD_SAMPLE)
		encode_members(g, &events->all.at[event]->attr);
	codec_remaining_bytes(c, "payload", &record.payload);
	record_codec(c, &record);
	return end(g) < 0 ? -1 : writer_add_cut(g->writer, &record, (size_t)cut, g->error);
}

static int for_statements(struct generator *g, const struct statements *statements,
			  const char *keyword,
			  int (*take)(struct generator *, const struct statement *))
{
	array_for_each(statement, &statements->all)
		if (says(statement, keyword) && take(g, statement) < 0)
			return -1;
	return 0;
}

int generate_recording(const struct statements *statements, const char *form, const char *path,
		       struct pp_error *error)
{
	struct generator *g = must(calloc(1, sizeof(*g)));
	int result = -1;

	g->error = error;
	g->options.format = (struct byte_format){ *form == 'b', ends_with(form, "32") ? 4 : 8 };
	if (for_statements(g, statements, "write", read_options) == 0 &&
	    for_statements(g, statements, "event", add_event) == 0 &&
	    for_statements(g, statements, "feature", add_feature) == 0 &&
	    add_tracepoints(g, statements) == 0) {
		if (g->header.events.all.count)
			g->writer = writer_open(path, &g->options, &g->header, error);
		else
			(void)fail(error, "%s: a generated fixture needs an \"event\"",
				   statements->all.at[0].path);
	}
	if (g->writer && for_statements(g, statements, "record", add_record) == 0)
		result = writer_finish(g->writer, error);
	else
		writer_abandon(g->writer);
	made_tracepoints_free(&g->tracepoints);
	fields_free(&g->fields);
	text_free(&g->asked);
	header_free(&g->header);
	free(g);
	return result;
}

static int adjust(void *statement, struct writer_options *options, struct reader *reader,
		  struct pp_error *error)
{
	struct generator *g = must(calloc(1, sizeof(*g)));
	int result;

	(void)reader;
	g->options = *options;
	g->error = error;
	result = read_options(g, statement);
	*options = g->options;
	fields_free(&g->fields);
	text_free(&g->asked);
	header_free(&g->header);
	free(g);
	return result;
}

int generate_rewritten(const struct statement *options, const char *from, const char *path,
		       struct pp_error *error)
{
	return rewrite_recording(from, path, &(struct rewriter){ (void *)options, adjust }, error);
}
