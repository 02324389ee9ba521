// SPDX-License-Identifier: LGPL-2.1-or-later
/* Parity and golden files: the output says the same as another text. */
#include "base/file.h"
#include "harness/oracle.h"
#include "harness/rows.h"
#include "harness/samples.h"

struct comparison {
	const struct hearing *h;
	struct arena *arena;
	struct words unnamed; /* the images whose symbols the fixture cannot give */
	bool from_origin; /* whose callers in user space are not always right, and are left out */
};

static bool is_user_frame(const struct printed_frame *frame)
{
	return frame->image[0] != '[' || starts_with(frame->image, "[vdso");
}

/* The kernel's frames, and the one in user space that was interrupted. */
static size_t sure_frames(const struct printed_sample *sample)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->nr_frames; i++) {
		if (!same_string(sample->frames[i].image, "[unknown]"))
			count = i + 1;
		if (is_user_frame(&sample->frames[i]))
			break;
	}
	return count;
}

static bool same_frame(const struct comparison *c, const struct printed_frame *a,
		       const struct printed_frame *b)
{
	if (!same_place_in_page(a->address, b->address))
		return false;
	return words_match(&c->unnamed, a->image) ||
	       (same_string(a->image, b->image) && a->offset == b->offset &&
		a->inlined == b->inlined &&
		same_string(a->symbol ? a->symbol : "", b->symbol ? b->symbol : ""));
}

/* perf 6.12 forgets a thread's name at its EXIT, and prints ":TID" for its last moments. */
static bool same_heading(const struct comparison *c, const char *want, const char *got)
{
	if (c->from_origin && *want == ':')
		return ends_with(got, strchrnul(want, ' '));
	return same_string(want, got);
}

static const char *kind_of_difference(const struct printed_frame *wanted, size_t count,
				      const struct printed_sample *got, size_t same)
{
	const struct printed_frame *first = same < got->nr_frames ? &got->frames[same] : NULL;

	if (!first)
		return "stacks that A ends sooner";
	if (same + 1 == got->nr_frames && !first->symbol &&
	    (same_string(first->image, "[unknown]") || same_string(first->image, "[stack]") ||
	     same_string(first->image, "[heap]")))
		return "stacks that A ends with an address that is not code";
	if (same == count)
		return "stacks that B ends sooner";
	return same_place_in_page(wanted[same].address, first->address) ?
		       "stacks with another name for a frame" :
		       "stacks with another frame";
}

static void compare_sample(const struct comparison *c, const struct printed_sample *want,
			   const struct printed_sample *got, bool in_order)
{
	size_t count = c->from_origin ? sure_frames(want) : want->nr_frames, same = 0;
	struct difference d = { format(c->arena, "the sample at %s", want->time), want->heading };
	struct mark mark = { WRONG };

	while (got && same < MIN(count, got->nr_frames) &&
	       same_frame(c, &want->frames[same], &got->frames[same]))
		same++;
	if (!got) {
		mark.verdict = MISSING;
		d.got = "no such sample";
		d.kind = "samples that A lacks";
	} else if (!same_heading(c, want->heading, got->heading)) {
		d.got = got->heading;
		d.kind = "samples with another first line";
	} else if (!in_order) {
		d.got = "the same, but before a sample that it should follow";
		d.kind = "samples in another order";
	} else if (same == count && (c->from_origin || count == got->nr_frames)) {
		mark.verdict = RIGHT;
	} else {
		if (same == got->nr_frames)
			mark = (struct mark){ SHORT, (unsigned int)same };
		d.kind = kind_of_difference(want->frames, count, got, same);
		d.where = format(c->arena, "%s, frame %zu", d.where, same);
		d.expected = frames_describe(want->frames, count, c->arena);
		d.got = frames_describe(got->frames, got->nr_frames, c->arena);
	}
	outcome_add(c->h->outcome, mark, d);
}

static void compare_scripts(const struct comparison *c, const char *expected)
{
	const struct printed_sample *last = NULL;
	struct printed_samples want, got;

	c->h->outcome->noun = "samples";
	samples_parse(&want, expected, c->arena);
	samples_parse(&got, c->h->output, c->arena);
	array_for_each(sample, &want.all) {
		const struct printed_sample *found = samples_claim(&got, sample->time);

		compare_sample(c, sample, found, !last || found > last);
		if (found)
			last = found;
	}
	array_for_each(sample, &got.all)
		if (!sample->claimed)
			outcome_add_extra(c->h->outcome, "a line too many", sample->heading);
	samples_free(&want);
	samples_free(&got);
}

static void compare_values(const struct comparison *c, const char *expected, bool is_header)
{
	struct outcome *outcome = c->h->outcome;
	struct named_values want, got;

	outcome->noun = is_header ? "values" : "rows";
	if (is_header) {
		header_parse(&want, expected, c->arena);
		header_parse(&got, c->h->output, c->arena);
	} else {
		report_parse(&want, expected, &c->unnamed, c->arena);
		report_parse(&got, c->h->output, &c->unnamed, c->arena);
	}
	array_for_each(value, &want.all) {
		const struct named_value *found = value_named(&got, value->name);
		enum verdict verdict = !found				       ? MISSING :
				       same_string(found->value, value->value) ? RIGHT :
										 WRONG;

		outcome_add(outcome, (struct mark){ verdict },
			    (struct difference){ value->name, value->value,
						 found ? found->value : "nothing" });
	}
	/* A later perf may have more to say in a header, but not about an event's fields. */
	array_for_each(value, &got.all)
		if (!value_named(&want, value->name) &&
		    (!is_header || starts_with(value->name, "event ")))
			outcome_add_extra(outcome, value->name, value->value);
	named_values_free(&want);
	named_values_free(&got);
}

static void compare(const struct comparison *c, const char *expected)
{
	enum output_kind kind = c->h->test->c->kind;

	if (kind == OUTPUT_SCRIPT)
		compare_scripts(c, expected);
	else
		compare_values(c, expected, kind == OUTPUT_HEADER);
}

void compare_outputs(struct outcome *outcome, enum output_kind kind, const char *expected,
		     const char *got)
{
	const struct test test = { .c = &(struct test_case){ .kind = kind } };

	compare(&(struct comparison){ &(struct hearing){ &test, got, outcome }, &outcome->arena },
		expected);
}

static const char *load_expected(const struct hearing *h, const char *path)
{
	struct marks *marks = &h->outcome->marks;
	struct text content = { 0 };

	if (file_read(path, &content, h->error) < 0) {
		text_free(&content);
		return NULL;
	}
	marks->digest = hash_bytes(marks->digest, content.data, content.size);
	return keep_text(&h->outcome->arena, &content);
}

static int read_unnamed(struct comparison *c, const char *directory)
{
	struct statements manifest = { 0 };
	int result = statements_read(&manifest, format(c->arena, "%s/manifest", directory),
				     FIXTURE_VERSION, c->arena, c->h->error);

	array_for_each(statement, &manifest.all)
		if (says(statement, "unnamed"))
			words_add(&c->unnamed, c->arena, statement->rest);
	array_free(&manifest.all);
	return result;
}

int judge_by_origin(const struct hearing *h)
{
	struct comparison c = { h, &h->outcome->arena, .from_origin = true };
	const char *directory = h->test->fixture.directory;
	const char *expected = load_expected(h, format(c.arena, "%s/origin.%s", directory,
						       output_kind_names[h->test->c->kind]));
	int result = expected ? read_unnamed(&c, directory) : -1;

	if (!result)
		compare(&c, expected);
	array_free(&c.unnamed.all);
	return result;
}

int judge_by_second(const struct hearing *h, const char *second_output)
{
	struct outcome *outcome = h->outcome;

	compare(&(struct comparison){ h, &outcome->arena }, second_output);
	/* Two runs that say nothing do not agree. */
	if (!outcome->marks.items.count)
		outcome_add(outcome, (struct mark){ MISSING },
			    (struct difference){ "the second run", "something to compare",
						 "nothing" });
	return 0;
}

const char *golden_path(const struct test *test, struct arena *arena)
{
	const char *path = test->c->path;

	return format(arena, "%.*sgolden/%s.%s.txt", (int)(last_component(path) - path), path,
		      last_component(test->c->name), last_component(test->name));
}

/* This line is the file's modification time. */
static const char *without_date(const char *output, struct arena *arena)
{
	const char *line = strstr(output, "\n# captured on");

	if (!line)
		return output;
	return format(arena, "%.*s%s", (int)(line - output), output, strchrnul(line + 1, '\n'));
}

static void compare_text(struct outcome *outcome, const char *expected, const char *got)
{
	size_t same = 0, line_start = 0, line = 1;

	for (; expected[same] && expected[same] == got[same]; same++) {
		if (got[same] == '\n') {
			line_start = same + 1;
			line++;
		}
	}
	if (expected[same] == got[same] || outcome->marks.extras)
		return;
	expected += line_start;
	got += line_start;
	outcome_add_extra(outcome, format(&outcome->arena, "the text of line %zu", line),
			  format(&outcome->arena, "\"%.*s\"", (int)strcspn(got, "\n"), got));
	outcome->extra.expected =
		format(&outcome->arena, "\"%.*s\"", (int)strcspn(expected, "\n"), expected);
}

int judge_by_golden(const struct hearing *h, bool exact)
{
	struct outcome *outcome = h->outcome;
	const char *expected = load_expected(h, golden_path(h->test, &outcome->arena));

	outcome->output =
		must(arena_strdup(&outcome->arena, without_date(h->output, &outcome->arena)));
	if (!expected)
		return -1;
	compare(&(struct comparison){ h, &outcome->arena }, expected);
	if (exact)
		compare_text(outcome, expected, outcome->output);
	return 0;
}
