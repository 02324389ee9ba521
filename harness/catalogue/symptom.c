// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/catalogue/symptom.h"

#include "base/lines.h"

static const char setting_keys[] =
	"order container writer-bits arch arch-bits attr feature record samples trace trace-version "
	"buffers history made jitdump stacks impossible foreign cross unwinds host unwinder "
	"built-without run stderr";

void setting_add(struct setting *setting, const char *key, const char *value)
{
	append(&setting->traits.all, format(setting->arena, "%s=%s", key, value));
}

void setting_values(const struct setting *setting, const char *key, struct words *values)
{
	size_t length = strlen(key);

	array_for_each(trait, &setting->traits.all)
		if (starts_with(*trait, key) && (*trait)[length] == '=')
			append(&values->all, *trait + length + 1);
}

/* perf's libdw unwinder for x86-64 has always had the registers of i386 too. */
static bool can_unwind(const struct identity *subject, const char *arch)
{
	return subject->unwinds_other_arches ||
	       (same_string(subject->arch, "x86_64") && same_string(arch, "i386") &&
		same_string(subject->unwinder, "libdw"));
}

void setting_add_subject(struct setting *setting, const struct identity *subject)
{
	const char *other_order = subject->is_big_endian ? "order=little" : "order=big";
	struct words arches = { 0 };

	setting_values(setting, "arch", &arches);
	if (arches.all.count) {
		bool is_own = words_contain(&arches, subject->arch);

		setting_add(setting, "cross", is_own ? "no" : "yes");
		setting_add(setting, "unwinds",
			    is_own || can_unwind(subject, arches.all.at[0]) ? "yes" : "no");
	}
	array_free(&arches.all);
	setting_add(setting, "foreign",
		    words_contain(&setting->traits, other_order) ? "yes" : "no");
	setting_add(setting, "host", subject->arch);
	setting_add(setting, "unwinder", subject->unwinder);
}

static const char *word_at(const char *list, unsigned int index, struct arena *arena)
{
	while (index--)
		list += strcspn(list, " ") + 1;
	return must(arena_strndup(arena, list, strcspn(list, " ")));
}

static void add_trait_names(struct words *values, unsigned int traits, struct arena *arena)
{
	for (unsigned int bit = 0; traits >> bit; bit++)
		if (traits >> bit & 1)
			append(&values->all, word_at(FRAME_TRAIT_NAMES, bit, arena));
}

void setting_add_scenario(struct setting *setting, const struct scenario *scenario,
			  const struct sample_selection *selection)
{
	struct words names = { 0 };
	unsigned int traits = 0;

	setting->scenario = scenario;
	array_for_each(word, &scenario->command.all)
		setting_add(setting, "made", *word);
	array_for_each(sample, &scenario->samples)
		if (selection_keeps(selection, sample))
			traits |= sample->all_traits;
	add_trait_names(&names, traits, setting->arena);
	array_for_each(name, &names.all)
		setting_add(setting, "stacks", *name);
	array_free(&names.all);
}

bool is_setting_key(const char *key)
{
	return word_index(setting_keys, " ", key) >= 0;
}

/* The keys of a symptom. Each adds its values. */

struct query {
	const struct symptom *symptom;
	const struct difference *d; /* NULL for a fault of the run */
	const char *name; /* what follows the dot in "got.tid" */
	struct words *values;
	struct arena *arena;
};

static void add(const struct query *q, const char *value)
{
	if (value)
		append(&q->values->all, value);
}

/* A number has both spellings. */
static void add_value(const struct query *q, const struct fact *fact)
{
	if (!fact)
		return;
	if (!fact_is_number(fact)) {
		add(q, fact->text);
		return;
	}
	add(q, format(q->arena, "%" PRId64, (s64)fact->number));
	add(q, format(q->arena, "0x%" PRIx64, fact->number));
}

static void ask_how(const struct query *q)
{
	add(q, deviation_name(q->d ? q->d->how : q->symptom->fault->how));
}

static void ask_detail(const struct query *q)
{
	add(q, q->d ? NULL : q->symptom->fault->detail);
}

static void ask_item(const struct query *q)
{
	add(q, difference_item(q->d)->kind);
}

static void ask_key(const struct query *q)
{
	add(q, difference_item(q->d)->key);
}

static void ask_fact(const struct query *q)
{
	add(q, q->d->fact ? q->d->fact : "none");
}

static void ask_part(const struct query *q)
{
	add(q, q->d->part);
}

static void ask_expected(const struct query *q)
{
	if (!q->name)
		add_value(q, q->d->expected);
	else if (q->d->expected_item)
		add_value(q, item_fact(q->d->expected_item, q->name, 0));
}

static const struct fact_frame *wrong_frame(const struct difference *d)
{
	size_t index;

	if (!d->rule)
		return NULL;
	index = d->frame + (d->is_in_leading ? 0 : d->expected_item->stack->nr_leading);
	return index < d->seen_item->nr_frames ? &d->seen_item->frames[index] : NULL;
}

static void ask_got(const struct query *q)
{
	const struct fact_frame *frame = wrong_frame(q->d);
	struct text text = { 0 };

	if (q->name) {
		add_value(q, q->d->seen_item ? item_fact(q->d->seen_item, q->name, 0) : NULL);
	} else if (frame) {
		frame_print_whole(&text, frame);
		add(q, keep_text(q->arena, &text));
	} else if (q->d->how == DEVIATION_UNREADABLE) {
		add(q, q->d->seen_item->line);
	} else {
		add_value(q, q->d->seen);
	}
}

static bool is_swapped(u64 expected, u64 seen)
{
	return seen == __builtin_bswap64(expected) ||
	       (expected <= UINT32_MAX && (u32)seen == __builtin_bswap32((u32)expected)) ||
	       (expected <= UINT16_MAX && seen == __builtin_bswap16((u16)expected));
}

/* Whether @cut is @whole without a piece of it. */
static bool is_cut_from(const char *cut, const char *whole)
{
	size_t same = 0;

	if (!cut || !whole || strlen(cut) >= strlen(whole))
		return false;
	while (cut[same] && cut[same] == whole[same])
		same++;
	return ends_with(whole, cut + same);
}

/* An item whose key was cut shows as two differences: one item is missing, and one is extra. */
static bool is_half_of_a_cut(const struct difference *d, const struct outcome *outcome)
{
	array_for_each(other, &outcome->differences) {
		const struct difference *missing = d->how == DEVIATION_MISSING ? d : other;
		const struct difference *extra = d->how == DEVIATION_MISSING ? other : d;

		if (missing->how == DEVIATION_MISSING && extra->how == DEVIATION_EXTRA &&
		    !other->fact &&
		    is_cut_from(difference_item(extra)->key, difference_item(missing)->key))
			return true;
	}
	return false;
}

/* The same for a run of bytes, in hex digits: those of each u64 are in the other order. */
static bool has_swapped_words(const char *expected, const char *seen)
{
	enum { DIGITS_OF_A_BYTE = 2, DIGITS_OF_A_WORD = 16 };
	size_t length = expected && seen ? strlen(expected) : 0;

	if (!length || length % DIGITS_OF_A_WORD || strlen(seen) != length)
		return false;
	for (size_t i = 0; i < length; i++)
		if (expected[i] != seen[i ^ (DIGITS_OF_A_WORD - DIGITS_OF_A_BYTE)])
			return false;
	return true;
}

/* What the wrong value is: the right one cut or swapped, or another fact of the same item. */
static void ask_is(const struct query *q)
{
	const struct difference *d = q->d;

	if (!d->fact && q->symptom->outcome && is_half_of_a_cut(d, q->symptom->outcome))
		add(q, "cut");
	if (!d->expected || !d->seen)
		return;
	if (!fact_is_number(d->seen)) {
		if (has_swapped_words(d->expected->text, d->seen->text))
			add(q, "swapped");
		return;
	}
	if (fact_is_number(d->expected) && is_swapped(d->expected->number, d->seen->number))
		add(q, "swapped");
	for (size_t i = 0; i < d->expected_item->nr_facts; i++)
		if (fact_agrees(&d->expected_item->facts[i], d->seen))
			add(q, d->expected_item->facts[i].name);
}

static const struct true_sample *sample_of(const struct query *q)
{
	const struct scenario *scenario = q->symptom->setting->scenario;
	const struct fact *time = item_fact(difference_item(q->d), "time", 0);

	return scenario && time ? scenario_sample_at(scenario, time->number) : NULL;
}

/* Where the expectation is another output, its rule begins with the frames in the kernel. */
static size_t kernel_depth(const struct difference *d)
{
	size_t depth = 0;

	for (size_t i = 0; i < d->rule->count; i++) {
		const struct fact_frame *frame = &d->rule->frames[i].frame;

		if (frame_is_in_user_space(frame))
			break;
		if (!same_string(frame->file, UNKNOWN_FILE))
			depth = i + 1;
	}
	return depth;
}

static size_t user_frame(const struct difference *d)
{
	return d->frame - MIN(d->frame, kernel_depth(d));
}

static void ask_frame(const struct query *q)
{
	const struct difference *d = q->d;

	if (!d->rule)
		return;
	if (d->is_in_leading || d->frame < kernel_depth(d))
		add(q, "kernel");
	else
		add(q, format(q->arena, "%zu", user_frame(d)));
}

/* The traits of the frame that could not be unwound: the last right one, or else the sampled one.
 */
static void ask_from(const struct query *q)
{
	const struct true_sample *sample = q->d->rule ? sample_of(q) : NULL;
	size_t frame = sample ? user_frame(q->d) : 0;

	frame -= frame > 0;
	if (sample && frame < sample->nr_traits)
		add_trait_names(q->values, sample->traits[frame], q->arena);
}

/* Those of every frame up to the first that is not right, and of that one. */
static void ask_through(const struct query *q)
{
	const struct true_sample *sample = q->d->rule ? sample_of(q) : NULL;
	unsigned int traits = 0;

	for (size_t i = 0; sample && i < sample->nr_traits && i <= user_frame(q->d); i++)
		traits |= sample->traits[i];
	add_trait_names(q->values, traits, q->arena);
}

static void ask_stack(const struct query *q)
{
	const struct true_sample *sample = q->d->rule ? sample_of(q) : NULL;

	if (sample)
		add_trait_names(q->values, sample->all_traits, q->arena);
}

static const struct symptom_key {
	const char *name;
	void (*ask)(const struct query *query);
	bool is_of_runs_too, takes_name;
} symptom_keys[] = {
	{ .name = "how", .ask = ask_how, .is_of_runs_too = true },
	{ .name = "detail", .ask = ask_detail, .is_of_runs_too = true },
	{ .name = "item", .ask = ask_item },
	{ .name = "key", .ask = ask_key },
	{ .name = "fact", .ask = ask_fact },
	{ .name = "expected", .ask = ask_expected, .takes_name = true },
	{ .name = "got", .ask = ask_got, .takes_name = true },
	{ .name = "is", .ask = ask_is },
	{ .name = "frame", .ask = ask_frame },
	{ .name = "part", .ask = ask_part },
	{ .name = "from", .ask = ask_from },
	{ .name = "through", .ask = ask_through },
	{ .name = "stack", .ask = ask_stack },
};

static const struct symptom_key *find_key(const char *key)
{
	size_t length = strcspn(key, ".");

	for (const struct symptom_key *k = symptom_keys;
	     k < symptom_keys + ARRAY_SIZE(symptom_keys); k++)
		if (strlen(k->name) == length && starts_with(key, k->name) &&
		    (!key[length] || k->takes_name))
			return k;
	return NULL;
}

bool is_symptom_key(const char *key)
{
	return find_key(key);
}

void symptom_values(const struct symptom *symptom, const char *key, struct words *values)
{
	const struct symptom_key *found = find_key(key);
	const char *dot = strchr(key, '.');
	const struct query query = {
		.symptom = symptom,
		.d = symptom->difference,
		.name = dot ? dot + 1 : NULL,
		.values = values,
		.arena = symptom->setting->arena,
	};

	if (found && (symptom->difference || found->is_of_runs_too))
		found->ask(&query);
}
