// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/compare.h"

#include "harness/rows.h"
#include "harness/samples.h"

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
	struct difference d = { format(&c->outcome->arena, "the sample at %s", want->time),
				want->heading };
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
		d.where = format(&c->outcome->arena, "%s, frame %zu", d.where, same);
		d.expected = frames_describe(want->frames, count, &c->outcome->arena);
		d.got = frames_describe(got->frames, got->nr_frames, &c->outcome->arena);
	}
	outcome_add(c->outcome, mark, d);
}

static void compare_scripts(const struct comparison *c, const char *expected, const char *output)
{
	const struct printed_sample *last = NULL;
	struct printed_samples want, got;

	c->outcome->noun = "samples";
	samples_parse(&want, expected, &c->outcome->arena);
	samples_parse(&got, output, &c->outcome->arena);
	array_for_each(sample, &want.all) {
		const struct printed_sample *found = samples_claim(&got, sample->time);

		compare_sample(c, sample, found, !last || found > last);
		if (found)
			last = found;
	}
	array_for_each(sample, &got.all)
		if (!sample->claimed)
			outcome_add_extra(c->outcome, "a line too many", sample->heading);
	samples_free(&want);
	samples_free(&got);
}

static void compare_values(const struct comparison *c, const char *expected, const char *output,
			   bool is_header)
{
	struct outcome *outcome = c->outcome;
	struct named_values want, got;

	outcome->noun = is_header ? "values" : "rows";
	if (is_header) {
		header_parse(&want, expected, &c->outcome->arena);
		header_parse(&got, output, &c->outcome->arena);
	} else {
		report_parse(&want, expected, &c->unnamed, &c->outcome->arena);
		report_parse(&got, output, &c->unnamed, &c->outcome->arena);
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

void compare_outputs(const struct comparison *c, const char *expected, const char *got)
{
	if (c->kind == OUTPUT_SCRIPT)
		compare_scripts(c, expected, got);
	else
		compare_values(c, expected, got, c->kind == OUTPUT_HEADER);
}
