// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/truth.h"

#include <fnmatch.h>

#include "util/fixture.h"

static const struct words *class_named(const struct truth *truth, const char *name)
{
	array_for_each(class, &truth->classes)
		if (same_string((*class)->name, name))
			return &(*class)->patterns;
	return NULL;
}

/* "main", "main+0x20|0x48", "[libc]" or "?", and then perhaps "{1,3}". */
static bool parse_part(const struct truth *truth, char *word, struct chain_part *part)
{
	char *repeat = word, *offsets = strsep(&repeat, "{");

	part->least = part->most = 1;
	if (repeat &&
	    !(parse_u64(strsep(&repeat, ","), 10, &part->least) &&
	      parse_u64(strsep(&repeat, "}"), 10, &part->most) && part->least <= part->most))
		return false;
	if (same_string(word, "?"))
		return true;
	if (*word == '[') {
		part->images = class_named(truth, word);
		return part->images;
	}
	part->function = strsep(&offsets, "+");
	while (offsets)
		if (part->nr_returns == ARRAY_SIZE(part->returns) ||
		    !parse_u64(strsep(&offsets, "|"), 16, &part->returns[part->nr_returns++]))
			return false;
	return true;
}

static int add_chain(struct truth *truth, struct statement *s, struct arena *arena,
		     struct pp_error *error)
{
	struct chain *chain;

	append(&truth->chains, (struct chain){ next_word(&s->rest) });
	chain = &truth->chains.at[truth->chains.count - 1];
	for (char *word; (word = next_word(&s->rest));) {
		struct chain_part part = { must(arena_strdup(arena, word)) };

		if (!parse_part(truth, word, &part))
			return statement_fail(s, error, "\"%s\" is not a frame", part.text);
		append(&chain->parts, part);
	}
	return chain->parts.count ? 0 : statement_fail(s, error, "expected a phase and frames");
}

static int add_sample(struct truth *truth, struct statement *s, struct pp_error *error)
{
	struct true_sample sample = { 0 };
	bool ok;

	sample.tid = next_word(&s->rest);
	sample.time = next_word(&s->rest);
	sample.phase = next_word(&s->rest);
	ok = parse_u64(next_word(&s->rest), 10, &sample.kernel_frames);
	sample.leaf = next_word(&s->rest);
	if (!ok || !sample.leaf ||
	    (*s->rest &&
	     !(starts_with(s->rest, "cut=") && parse_u64(s->rest + 4, 10, &sample.cut))))
		return statement_fail(s, error,
				      "expected TID TIME PHASE KERNEL-FRAMES LEAF [cut=N]");
	append(&truth->samples, sample);
	return 0;
}

static int take(struct truth *truth, struct statement *s, struct arena *arena,
		struct pp_error *error)
{
	struct image_class *class;

	if (says(s, "chain"))
		return add_chain(truth, s, arena, error);
	if (says(s, "sample"))
		return add_sample(truth, s, error);
	if (says(s, "callers") &&
	    (same_string(s->rest, "unwound") || same_string(s->rest, "recorded"))) {
		truth->callers_may_be_exact = same_string(s->rest, "recorded");
		return 0;
	}
	if (!says(s, "images") || !*s->rest)
		return statement_unknown(s, error);
	class = must(arena_alloc(arena, sizeof(*class)));
	class->name = next_word(&s->rest);
	words_add(&class->patterns, arena, s->rest);
	append(&truth->classes, class);
	return 0;
}

int truth_read(struct truth *truth, const char *path, struct arena *arena, struct pp_error *error)
{
	struct statements statements = { 0 };
	int result = statements_read(&statements, path, FIXTURE_VERSION, arena, error);

	*truth = (struct truth){ .digest = statements.digest };
	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = take(truth, &statements.all.at[i], arena, error);
	array_free(&statements.all);
	return result;
}

void truth_free(struct truth *truth)
{
	array_for_each(class, &truth->classes)
		array_free(&(*class)->patterns.all);
	array_for_each(chain, &truth->chains)
		array_free(&chain->parts);
	array_free(&truth->classes);
	array_free(&truth->chains);
	array_free(&truth->samples);
}

static bool frame_fits(const struct truth *truth, const struct chain_part *part,
		       const struct printed_frame *frame)
{
	if (!part->function)
		return !part->images || words_match(part->images, frame->image);
	if (!frame->symbol || fnmatch(part->function, frame->symbol, 0) != 0)
		return false;
	/* Nothing calls the start of a function, so 0 is a trampoline, which is printed as it is.
	 */
	for (size_t i = 0; frame->has_offset && i < part->nr_returns; i++)
		if (frame->offset + 1 == part->returns[i] ||
		    (frame->offset == part->returns[i] &&
		     (truth->callers_may_be_exact || !frame->offset)))
			return true;
	return !part->nr_returns || !frame->has_offset;
}

static bool is_better(const struct stack_match *a, const struct stack_match *b)
{
	return !b->chain || a->verdict < b->verdict ||
	       (a->verdict == b->verdict && a->reach > b->reach);
}

struct search {
	const struct truth *truth;
	const struct chain *chain;
	const struct printed_frame *frames;
	size_t count;
	struct stack_match best;
};

static void consider(struct search *s, enum verdict verdict, size_t reach)
{
	struct stack_match match = { verdict, reach, s->chain };

	if (is_better(&match, &s->best))
		s->best = match;
}

/* Tries every way to spread the frames from @frame on over the parts from @index on. */
static void match_from(struct search *s, size_t index, size_t frame)
{
	const struct chain_part *part = &s->chain->parts.at[index];

	if (index == s->chain->parts.count) {
		consider(s, frame == s->count ? RIGHT : WRONG, frame);
		return;
	}
	for (u64 taken = 0;; taken++, frame++) {
		if (taken >= part->least)
			match_from(s, index + 1, frame);
		if (taken == part->most)
			return;
		if (frame == s->count || !frame_fits(s->truth, part, &s->frames[frame])) {
			consider(s, frame == s->count ? SHORT : WRONG, frame);
			return;
		}
	}
}

struct stack_match truth_match(const struct truth *truth, const char *phase,
			       const struct printed_frame *frames, size_t count)
{
	struct search s = { truth, NULL, frames, count, { WRONG } };

	array_for_each(chain, &truth->chains) {
		s.chain = chain;
		if (same_string(chain->phase, phase))
			match_from(&s, 0, 0);
	}
	return s.best;
}
