// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "script": an item for each sample, with its frames, and one for each other record that it was
 * asked to show. A sample's key is its time, if that is printed.
 */
#include <ctype.h>

#include "base/parse.h"
#include "harness/adapter/form.h"
#include "harness/adapter/header.h"
#include "harness/adapter/record.h"
#include "harness/adapter/script_forms.h"
#include "harness/adapter/wording.h"

#define TRACE_ERROR                                                                                \
	"{_:s} error type {type:d} <time {time:t}><time {time:d}> <machine_pid {_:d} vcpu {_:d}> " \
	"cpu {cpu:d} pid {pid:d} tid {tid:d} ip {ip:x} code {code:d}: {message:s}"

/* The option that makes "script" print each type of record. */
static const struct {
	const char *option, *kinds;
} shown_records[] = {
	{ .option = "--show-task-events", .kinds = "COMM FORK EXIT" },
	{ .option = "--show-mmap-events", .kinds = "MMAP MMAP2" },
	{ .option = "--show-switch-events", .kinds = "SWITCH SWITCH_CPU_WIDE" },
	{ .option = "--show-namespace-events", .kinds = "NAMESPACES" },
	{ .option = "--show-cgroup-events", .kinds = "CGROUP" },
	{ .option = "--show-lost-events", .kinds = "LOST" },
	{ .option = "--show-bpf-events", .kinds = "KSYMBOL BPF_EVENT" },
	{ .option = "--show-text-poke-events", .kinds = "TEXT_POKE" },
};

struct script_reader {
	struct facts *facts;
	struct script_forms forms;
	bool has_header;
	struct record_reader record;
	struct fact_item *sample; /* whose stack may follow, or NULL */
	ARRAY(struct fact_frame) frames;
};

static bool accepts_script(const struct words *arguments)
{
	return words_contain(arguments, "script");
}

static void tidy_place(struct fact_item *item, const char *file_name)
{
	struct fact *file = item_fact(item, file_name, 0);

	if (file)
		file->text = neutral_file_name(file->text);
}

static void end_sample(struct script_reader *r)
{
	struct fact_item *sample = r->sample;
	const struct fact *time;

	if (!sample)
		return;
	time = item_fact(sample, "time", 0);
	if (time)
		sample->key = sample_key(&r->facts->arena, time->number);
	sample->nr_frames = r->frames.count;
	sample->frames = must(arena_copy(&r->facts->arena, r->frames.at,
					 r->frames.count * sizeof(*r->frames.at)));
	tidy_place(sample, "file");
	tidy_place(sample, "target_file");
	read_event_name(r->facts, sample);
	read_mode_letters(sample);
	read_time_of_day(r->facts, sample);
	read_branch_flags(r->facts, sample);
	if (form_has(r->forms.sample, "entry"))
		read_branch_entries(r->facts, sample);
	read_data_source(r->facts, sample);
	read_tracepoint_fields(r->facts, sample);
	r->frames.count = 0;
	r->sample = NULL;
}

static void begin_sample(struct script_reader *r, const struct fact_item *first_line)
{
	end_sample(r);
	r->record.item = NULL;
	r->sample = facts_add(r->facts, KIND_SAMPLE);
	*r->sample = *first_line;
}

static struct fact_frame frame_of(const struct fact_item *place, bool inlined)
{
	const struct fact *symbol = item_fact(place, "symbol", 0);
	const struct fact *offset = item_fact(place, "offset", 0);
	const struct fact *file = item_fact(place, "file", 0);
	struct fact_frame frame = { .address = place->facts[0].number, .inlined = inlined };

	if (symbol && !same_string(symbol->text, "[unknown]"))
		frame.symbol = symbol->text;
	if (offset) {
		frame.offset = offset->number;
		frame.has_offset = true;
	}
	if (file)
		frame.file = neutral_file_name(file->text);
	return frame;
}

static bool read_frame(struct script_reader *r, const char *line)
{
	struct fact facts[4];
	struct fact_item place = { .facts = facts, .room = ARRAY_SIZE(facts) };
	bool inlined = ends_with(line, "(inlined)");
	const char *form = inlined ? "{ip:x} {symbol:f}<+0x{offset:x}> (inlined)" : r->forms.frame;

	if (!form_has(form, "ip") || !form_read(form, line, r->facts, &place))
		return false;
	/* If only the place is asked for, a sample's first line is empty. */
	if (!r->sample)
		begin_sample(r, &(struct fact_item){ .kind = KIND_SAMPLE, .line = line });
	append(&r->frames, frame_of(&place, inlined));
	return true;
}

/* A record's line begins as a sample's does, with its sample id. */
static void read_record(struct script_reader *r, const char *line, const char *text)
{
	struct arena *arena = &r->facts->arena;
	struct fact_item id = { 0 }, *record;

	end_sample(r);
	if (!form_read(r->forms.start, squeeze_spaces(arena, line, (size_t)(text - line)), r->facts,
		       &id) &&
	    r->forms.is_exact) {
		facts_add_unreadable(r->facts, line);
		return;
	}
	record = record_begin(&r->record, line, text);
	for (size_t i = 0; record && i < id.nr_facts; i++)
		item_add(r->facts, record, id.facts[i])->name =
			format(arena, "id.%s", id.facts[i].name);
}

static bool read_trace_error(struct script_reader *r, const char *line)
{
	struct fact_item error = { .kind = "AUXTRACE_ERROR", .line = line };

	if (!strstr(line, "error") || !form_read(TRACE_ERROR, line, r->facts, &error))
		return false;
	end_sample(r);
	*facts_add(r->facts, NULL) = error;
	return true;
}

/* Where the fields are not known, what cannot be told apart is one fact, "text". */
static void read_unknown_fields(struct script_reader *r, struct fact_item *sample)
{
	static const char *const forms[] = {
		"{comm:s} <{pid:d}/>{tid:d} <[{cpu:d}]> {time:t}: <{period:d}> {text:s}",
		"{text:s} {time:t}: {text:s}",
		"{text:s}",
	};

	for (size_t i = 0; i < ARRAY_SIZE(forms); i++)
		if (form_read(forms[i], sample->line, r->facts, sample))
			return;
	item_add(r->facts, sample, text_fact("text", sample->line));
}

static void read_first_line(struct script_reader *r, const char *line)
{
	struct fact_item sample = { .kind = KIND_SAMPLE, .line = line };
	const char *form = strstr(line, "=>") ? r->forms.branch : r->forms.sample;
	bool is_read = form_read(form, line, r->facts, &sample) ||
		       form_read(r->forms.sample, line, r->facts, &sample);

	if (!is_read && r->forms.is_exact) {
		facts_add_unreadable(r->facts, line);
		return;
	}
	if (!is_read)
		read_unknown_fields(r, &sample);
	begin_sample(r, &sample);
}

/* A stack ends with an empty line, or with one that has the fields which follow the place. */
static bool read_stack_line(struct script_reader *r, const char *line)
{
	bool is_indented = memchr(line, '\t', strspn(line, " \t"));

	if (r->sample && is_indented && form_read("[unwind: {end:s}]", line, r->facts, r->sample))
		return true;
	if (is_indented && read_frame(r, line))
		return true;
	/* Branches that have names are the only fields with no space before them. */
	if (!r->frames.count || (!isblank((u8)*line) && !form_has(r->forms.after_stack, "entry")) ||
	    !form_read(r->forms.after_stack, line, r->facts, r->sample))
		return false;
	if (r->forms.is_exact)
		end_sample(r);
	return true;
}

static void read_line(struct script_reader *r, const char *line)
{
	const char *record = strstr(line, RECORD_PREFIX);

	if (is_blank(line))
		end_sample(r);
	else if (*line == '#' && r->has_header)
		header_read_line(r->facts, line);
	else if (starts_with(line, "# ") || same_string(line, "#"))
		return;
	else if (record)
		read_record(r, line, record);
	else if (!record_continue(&r->record, line) && !read_stack_line(r, line) &&
		 !read_trace_error(r, line))
		read_first_line(r, line);
}

static void read_script(struct facts *facts, const struct words *arguments, char *output)
{
	struct script_reader r = { .facts = facts, .record = { .facts = facts } };

	r.has_header = words_contain(arguments, "--header");
	script_forms_make(&r.forms, arguments, &facts->arena);
	for (const char *line; (line = next_output_line(&output));)
		read_line(&r, line);
	end_sample(&r);
	array_free(&r.frames);
}

static bool shows_record(const struct words *arguments, const char *kind)
{
	for (size_t i = 0; i < ARRAY_SIZE(shown_records); i++)
		if (word_index(shown_records[i].kinds, " ", kind) >= 0)
			return words_contain(arguments, shown_records[i].option);
	return false;
}

static bool shows_in_script(const struct words *arguments, const char *kind, const char *name)
{
	if (same_string(kind, KIND_SAMPLE))
		return !name || script_shows_of_sample(arguments, name);
	if (same_string(kind, "AUXTRACE_ERROR"))
		return !name || form_has(TRACE_ERROR, name);
	if (!shows_record(arguments, kind))
		return words_contain(arguments, "--header") && header_shows(kind, name);
	if (name && starts_with(name, "id."))
		return script_shows_of_sample(arguments, name + strlen("id."));
	return !name || record_shows(kind, name);
}

const struct adapter script_adapter = {
	.name = "script",
	.noun = "samples",
	.accepts = accepts_script,
	.read = read_script,
	.shows = shows_in_script,
};
