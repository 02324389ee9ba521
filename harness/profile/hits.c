// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/hits.h"

#include "harness/profile/filter.h"

static void add_hit(struct hits *hits, const struct request *request, struct hit hit)
{
	const char *part = request_value(request, NULL, "--symbol-filter");

	if (part && !(hit.code->symbol && strstr(hit.code->symbol->name, part)))
		hit.is_filtered = true;
	append(&hits->all, hit);
}

static void add_branches(struct hits *hits, const struct request *request, struct hit hit)
{
	for (size_t i = 0; i < hit.sample->nr_branches; i++) {
		hit.branch = &hit.sample->branches[i];
		hit.code = &hit.branch->to;
		hit.amount = 1;
		hit.weights[0] = MAX(hit.branch->cycles, 1);
		if (!request->hides_unresolved ||
		    (hit.branch->from.symbol && hit.branch->to.symbol))
			add_hit(hits, request, hit);
	}
}

/* A caller's graph goes on from it: to its callees if callers come first, or else to its callers.
 */
static void add_callers(struct hits *hits, const struct request *request, struct hit hit)
{
	const struct sample_stack whole = hit.stack;

	hit.is_own = false;
	for (size_t i = 0; i < whole.count; i++) {
		if (request->graph.callers_first) {
			hit.stack.count = whole.count - i;
			hit.code = whole.at[hit.stack.count - 1].site;
		} else {
			hit.stack.at = whole.at + i;
			hit.stack.count = whole.count - i;
			hit.code = whole.at[i].site;
		}
		add_hit(hits, request, hit);
	}
}

void hits_find(struct hits *hits, const struct profile *profile, const struct request *request)
{
	array_for_each(sample, &profile->samples) {
		enum fate fate = sample_fate(profile, request, sample);
		struct hit hit = {
			.sample = sample,
			.parent = sample_parent(profile, request, sample),
			.amount = sample->period,
			.is_own = true,
			.is_filtered = fate == SAMPLE_FILTERED,
			.stack = sample_stack(profile, request, sample),
		};

		if (fate == SAMPLE_IGNORED)
			continue;
		hit.code = hit.stack.owner;
		memcpy(hit.weights, sample->weights, sizeof(hit.weights));
		if (request->counted == COUNTS_WEIGHTS)
			hit.amount = MAX(sample->weights[0], 1);
		if (request->counted == COUNTS_BRANCHES)
			add_branches(hits, request, hit);
		else
			add_hit(hits, request, hit);
		if (request->has_children)
			add_callers(hits, request, hit);
	}
}
