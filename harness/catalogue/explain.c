// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/catalogue/explain.h"

/* A signature whose conditions on the setting hold. */
struct candidate {
	const struct defect *defect;
	const struct signature *signature;
	unsigned int deviations;
	bool is_in_version;
};

struct explainer {
	struct explanation *explanation;
	ARRAY(struct candidate) candidates;
};

/* The version that decides whether it has the defect. False if the defect cannot be involved. */
static bool find_version(const struct defect *defect, const struct identity *subject,
			 const struct setting *setting, struct version *version)
{
	const struct scenario *scenario = setting->scenario;

	if (defect->is_in_kernel)
		return scenario && scenario->kernel && version_parse(scenario->kernel, version);
	*version = subject->version;
	return subject->is_perf;
}

static void add_candidates(struct explainer *e, const struct defect *defect,
			   const struct identity *subject, const struct setting *setting)
{
	struct version version;

	if (!find_version(defect, subject, setting, &version) ||
	    !signature_fits_setting(&defect->common, setting))
		return;
	array_for_each(signature, &defect->signatures)
		if (signature_fits_setting(signature, setting))
			append(&e->candidates,
			       (struct candidate){
				       .defect = defect,
				       .signature = signature,
				       .deviations = signature_deviations(signature),
				       .is_in_version = defect_may_be_in(defect, version),
			       });
}

static bool fits(const struct candidate *candidate, const struct symptom *symptom)
{
	enum deviation how = symptom->difference ? symptom->difference->how : symptom->fault->how;

	return candidate->deviations & 1U << how &&
	       signature_fits_symptom(&candidate->defect->common, symptom) &&
	       signature_fits_symptom(candidate->signature, symptom);
}

static void credit(struct explanation *explanation, const struct defect *defect)
{
	array_for_each(known, &explanation->defects)
		if (*known == defect)
			return;
	append(&explanation->defects, defect);
}

/* Of several entries that fit, the one with the most conditions is the closest description. */
static size_t narrowness(const struct candidate *candidate)
{
	return candidate->defect->common.conditions.count + candidate->signature->conditions.count;
}

/* Gives NULL if none fits. One that this version should not have goes to *@comeback instead. */
static const struct defect *closest_defect(const struct explainer *e, const struct symptom *symptom,
					   const struct defect **comeback)
{
	const struct candidate *best = NULL;

	array_for_each(candidate, &e->candidates) {
		if ((best && narrowness(candidate) <= narrowness(best)) ||
		    !fits(candidate, symptom))
			continue;
		if (candidate->is_in_version)
			best = candidate;
		else
			*comeback = candidate->defect;
	}
	return best ? best->defect : NULL;
}

/* One defect may lose an item just where another adds one. Both must be known. */
static bool explain_as_two_items(struct explainer *e, const struct symptom *symptom)
{
	const struct difference *d = symptom->difference;
	const struct difference missing = { .how = DEVIATION_MISSING,
					    .mark = d->mark,
					    .expected_item = d->expected_item };
	const struct difference extra = { .how = DEVIATION_EXTRA,
					  .mark = NO_MARK,
					  .seen_item = d->seen_item };
	const struct defect *loses, *adds, *ignored;
	struct symptom part = *symptom;

	part.difference = &missing;
	loses = closest_defect(e, &part, &ignored);
	part.difference = &extra;
	adds = closest_defect(e, &part, &ignored);
	if (!loses || !adds)
		return false;
	credit(e->explanation, loses);
	credit(e->explanation, adds);
	return true;
}

static bool explain_symptom(struct explainer *e, const struct symptom *symptom)
{
	const struct defect *comeback = NULL;
	const struct defect *defect = closest_defect(e, symptom, &comeback);

	if (defect) {
		credit(e->explanation, defect);
		return true;
	}
	if (symptom->difference && symptom->difference->is_paired_by_place &&
	    explain_as_two_items(e, symptom))
		return true;
	if (!e->explanation->comeback)
		e->explanation->comeback = comeback;
	return false;
}

/* A refusal loses whole items. A crash also loses the end of the last, which was in a buffer. */
static bool follows_from(const struct run_fault *fault, const struct difference *d)
{
	if (is_grave(fault))
		return d->how == DEVIATION_MISSING || d->how == DEVIATION_SHORT;
	return d->how == DEVIATION_MISSING && !d->fact;
}

void explain(struct explanation *x, const struct catalogue *catalogue,
	     const struct identity *subject, const struct setting *setting,
	     const struct run_fault *fault, const struct outcome *outcome)
{
	struct explainer e = { .explanation = x };

	*x = (struct explanation){ 0 };
	array_for_each(defect, &catalogue->defects)
		add_candidates(&e, defect, subject, setting);
	if (fault)
		x->explains_fault = explain_symptom(&e, &(struct symptom){ .fault = fault,
									   .setting = setting });
	array_for_each(d, &outcome->differences) {
		const struct symptom symptom = {
			.difference = d,
			.outcome = outcome,
			.setting = setting,
		};

		if ((fault && x->explains_fault && follows_from(fault, d)) ||
		    explain_symptom(&e, &symptom))
			continue;
		/* A line that was not understood may be why items seem to be missing. */
		if (!x->first_new || (d->how == DEVIATION_UNREADABLE && !x->is_unreadable))
			x->first_new = d;
		x->is_unreadable |= d->how == DEVIATION_UNREADABLE;
	}
	/* To print nothing is no more than to leave out each item. */
	if (fault && fault->how == DEVIATION_SILENT && !x->first_new && x->defects.count)
		x->explains_fault = true;
	x->is_complete = !x->first_new && (!fault || x->explains_fault);
	array_free(&e.candidates);
}
