// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/verdict/decide.h"

static enum verdict verdict_of_catalogue(const struct explanation *x)
{
	if (!x->is_complete)
		return x->is_unreadable ? VERDICT_UNREADABLE : VERDICT_NEW;
	array_for_each(defect, &x->defects)
		if (!(*defect)->is_limit)
			return VERDICT_KNOWN;
	return x->defects.count ? VERDICT_LIMIT : VERDICT_PASS;
}

/*
 * A test that has changed since the baseline may show a defect that it did not show before. That
 * says nothing against the subject if the baseline's own perf may have had the defect too.
 */
static bool is_only_stricter(const struct test_result *r, const struct baseline *baseline,
			     const struct explanation *x)
{
	const struct marks *before = &r->before->marks;
	bool is_other_test = before->digest && before->digest != r->marks.digest;

	if (!x->is_complete ||
	    !(is_other_test || marks_are_verdict_only(before) || before->skipped))
		return false;
	array_for_each(defect, &x->defects)
		if (!defect_may_be_in(*defect, baseline->identity.version))
			return false;
	return true;
}

/*
 * Version 1 of the format counted a table's headings among its items, so its numbers cannot be held
 * against today's. Only in a parity test does the number of items say something of the subject.
 */
static struct change compare_with_entry(const struct test_result *r, const struct test *test,
					const struct baseline *baseline)
{
	struct marks before = r->before->marks;

	if (baseline->version <= 1 && test->c->oracle != PARITY_SECOND &&
	    before.items.count > r->marks.items.count && r->marks.run == GRADE_RIGHT)
		before.digest = 0;
	return marks_compare(&before, &r->marks);
}

/*
 * A known defect must not hide a new fault in the same items. One that the subject's version should
 * no longer have is not new here, since the baseline's perf had it too.
 */
static bool has_new_kind_of_fault(const struct test_result *r, const struct explanation *x)
{
	return r->before->is_explained && !x->is_complete && !x->comeback && !r->change.better;
}

static void apply_baseline(struct test_result *r, const struct test *test,
			   const struct baseline *baseline, const struct explanation *x)
{
	bool is_the_same_test = r->before->marks.digest == r->marks.digest;

	r->change = compare_with_entry(r, test, baseline);
	if (r->change.worse && is_only_stricter(r, baseline, x))
		r->change.worse = false;
	r->change.worse |= is_the_same_test && has_new_kind_of_fault(r, x);
	/* Text that cannot be read is neither better nor, where nothing shows that, the same. */
	if (r->verdict == VERDICT_UNREADABLE) {
		r->change.better = false;
		r->change.worse |= !is_the_same_test ||
				   r->marks.extras != r->before->marks.extras ||
				   !marks_count(&r->marks, GRADE_RIGHT);
	}
	if (r->change.worse) {
		r->verdict = r->verdict == VERDICT_UNREADABLE ? r->verdict : VERDICT_NEW;
	} else if (r->verdict == VERDICT_NEW || r->verdict == VERDICT_UNREADABLE) {
		const char *reason = baseline_reason(baseline, test);

		r->verdict = VERDICT_KNOWN;
		r->reason = reason ? reason : "as in the baseline";
	}
}

static const struct difference *choose_difference(const struct test_result *r,
						  const struct outcome *outcome,
						  const struct explanation *x)
{
	bool shows_worse = r->change.worse && r->change.first_worse != NO_MARK && !x->is_unreadable;

	array_for_each(d, &outcome->differences)
		if (shows_worse && d->mark == r->change.first_worse)
			return d;
	if (x->first_new)
		return x->first_new;
	return outcome->differences.count ? outcome->differences.at : NULL;
}

static const char *name_symptom(struct test_result *r, const struct explanation *x)
{
	const struct difference *d = x->first_new;

	if (x->is_complete)
		return NULL;
	if (r->fault && !x->explains_fault)
		return r->marks.ending ? r->marks.ending : "refusal";
	if (d->how == DEVIATION_UNREADABLE)
		return deviation_name(d->how);
	return format(&r->arena, "%s %s%s%s", deviation_name(d->how), difference_item(d)->kind,
		      d->fact ? " " : "", d->fact ? d->fact : "");
}

void decide_judged(struct test_result *r, const struct test *test, const struct policy *policy,
		   const struct outcome *outcome, const struct explanation *x)
{
	const struct difference *shown;

	r->verdict = verdict_of_catalogue(x);
	r->symptom = name_symptom(r, x);
	r->is_explained = x->is_complete && x->defects.count;
	r->comeback = x->comeback;
	array_for_each(defect, &x->defects)
		append(&r->defects, *defect);
	r->before = baseline_find(policy->baseline, test);
	if (r->before)
		apply_baseline(r, test, policy->baseline, x);
	r->fails = r->verdict == VERDICT_NEW || r->verdict == VERDICT_UNREADABLE ||
		   (r->verdict == VERDICT_KNOWN && policy->known_defects_fail);
	shown = choose_difference(r, outcome, x);
	if (shown) {
		struct arena scratch = { 0 };
		struct difference_text text = difference_describe(shown, &scratch);

		r->first.where = must(arena_strdup(&r->arena, text.where));
		r->first.expected = must(arena_strdup(&r->arena, text.expected));
		r->first.got = must(arena_strdup(&r->arena, text.got));
		arena_free(&scratch);
	}
}

void decide_skipped(struct test_result *r, const struct test *test, const struct policy *policy)
{
	r->verdict = VERDICT_SKIP;
	r->marks.skipped = true;
	r->before = baseline_find(policy->baseline, test);
	if (r->before)
		r->change = marks_compare(&r->before->marks, &r->marks);
	/* An old test was split, and the part that is skipped may be one that it never passed. */
	if (r->before && !same_string(r->before->test, test->name) && test->c->features.all.count)
		r->change.worse = false;
	if (r->change.worse)
		r->reason = "it was skipped, and in the baseline it ran";
	else if (words_match(policy->required, test->name))
		r->reason = "it was skipped, and its suite is required";
	r->fails = r->reason;
}
