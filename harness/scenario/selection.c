// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/selection.h"

#include "base/lines.h"
#include "data/rewrite.h"

const char *selection_add(struct sample_selection *selection, char *text, struct arena *arena)
{
	const char *how = next_word(&text);
	u16 *traits;

	if (!how || !*text || word_index("in with without", " ", how) < 0)
		return "expected in PATTERN..., with TRAIT... or without TRAIT...";
	selection->is_given = true;
	if (same_string(how, "in")) {
		words_add(&selection->scopes, arena, text);
		return NULL;
	}
	traits = same_string(how, "with") ? &selection->with : &selection->without;
	for (const char *name; (name = next_word(&text));) {
		int bit = word_index(FRAME_TRAIT_NAMES, " ", name);

		if (bit < 0)
			return "a trait is one of: " FRAME_TRAIT_NAMES;
		*traits |= (u16)BIT(bit);
	}
	return NULL;
}

bool selection_keeps(const struct sample_selection *selection, const struct true_sample *sample)
{
	if (selection->scopes.all.count &&
	    (!sample->scope || !words_match(&selection->scopes, sample->scope)))
		return false;
	if (selection->with && !(sample->all_traits & selection->with))
		return false;
	return !(sample->all_traits & selection->without);
}

struct sieve {
	const struct sample_selection *selection;
	const struct scenario *scenario;
};

static int write_plainly(void *sieve, struct writer_options *options, struct reader *reader,
			 struct pp_error *error)
{
	(void)sieve, (void)reader, (void)error;
	options->compression = 0;
	options->left_out[FEATURE_COMPRESSED] = true;
	return 0;
}

static bool passes(void *context, struct record *record)
{
	const struct sieve *sieve = context;
	const struct true_sample *sample;

	if (record->type != RECORD_SAMPLE)
		return true;
	sample = scenario_sample_at(sieve->scenario, record->id.time);
	return sample && selection_keeps(sieve->selection, sample);
}

int selection_write(const struct sample_selection *selection, const struct scenario *scenario,
		    const char *from, const char *to, struct pp_error *error)
{
	struct sieve sieve = { .selection = selection, .scenario = scenario };
	const struct rewriter rewriter = { .context = &sieve,
					   .adjust = write_plainly,
					   .change = passes };

	return rewrite_recording(from, to, &rewriter, error);
}
