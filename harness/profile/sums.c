// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/sums.h"

#include "harness/profile/access.h"

/* Any number of threads up to 6 divides it, so that no time is lost in rounding. */
enum { CLOCK_SCALE = 60 };

/* The first of @classes, between spaces, that is a term of that part of the access. */
static const char *first_term(u64 source, enum access_part part, const char *classes,
			      struct arena *arena)
{
	const char *terms = access_terms(source, part, arena);
	char *rest = must(arena_strdup(arena, classes));

	for (const char *class; (class = next_word(&rest));)
		if (terms_include(terms, class))
			return class;
	return "other";
}

static const char *class_of_operation(u64 source, struct arena *arena)
{
	if (same_string(access_terms(source, ACCESS_OPERATION, arena), "load+store"))
		return "load-and-store";
	return first_term(source, ACCESS_OPERATION, "prefetch execute load store", arena);
}

static const char *class_of_cache(u64 source, struct arena *arena)
{
	return first_term(source, ACCESS_LEVEL, "l1 l2 l3 l4 fill-buffer miss-buffer", arena);
}

static const char *class_of_memory(u64 source, struct arena *arena)
{
	return first_term(source, ACCESS_LEVEL, "ram memory-side uncached cxl io persistent",
			  arena);
}

static const char *class_of_snoop(u64 source, struct arena *arena)
{
	return first_term(source, ACCESS_SNOOP, "hit modified miss", arena);
}

static const char *class_of_tlb(u64 source, struct arena *arena)
{
	if (same_string(access_terms(source, ACCESS_TLB, arena), "hit+l1+l2"))
		return "any";
	return first_term(source, ACCESS_TLB, "miss l1 l2", arena);
}

static u64 count_branch(const struct taken_branch *branch)
{
	(void)branch;
	return 1;
}

static u64 count_prediction(const struct taken_branch *branch)
{
	return branch->is_predicted;
}

static u64 count_abort(const struct taken_branch *branch)
{
	return branch->is_abort;
}

static u64 count_cycles(const struct taken_branch *branch)
{
	return branch->cycles;
}

static const struct summed_field fields[] = {
	{ .name = "overhead", .kind = SUM_AS_SHARE },
	{ .name = "overhead_children", .kind = SUM_AS_SHARE, .has_callers = true },
	{ .name = "overhead_sys", .kind = SUM_AS_SHARE, .mode = MODE_KERNEL },
	{ .name = "overhead_us", .kind = SUM_AS_SHARE, .mode = MODE_USER },
	{ .name = "overhead_guest_sys", .kind = SUM_AS_SHARE, .mode = MODE_GUEST_KERNEL },
	{ .name = "overhead_guest_us", .kind = SUM_AS_SHARE, .mode = MODE_GUEST_USER },
	{ .name = "latency", .kind = SUM_AS_SHARE, .is_by_clock = true },
	{ .name = "latency_children",
	  .kind = SUM_AS_SHARE,
	  .has_callers = true,
	  .is_by_clock = true },
	{ .name = "sample", .kind = SUM_AS_COUNT, .is_of_samples = true },
	{ .name = "period", .kind = SUM_AS_COUNT },
	{ .name = "weight1", .kind = SUM_AS_MEAN, .weight = 0 },
	{ .name = "weight2", .alias = "ins_lat", .kind = SUM_AS_MEAN, .weight = 1 },
	{ .name = "weight3", .alias = "retire_lat", .kind = SUM_AS_MEAN, .weight = 2 },
	{ .name = "branches", .kind = SUM_AS_COUNT, .of_branch = count_branch },
	{ .name = "callchain_branch_predicted",
	  .kind = SUM_AS_BRANCH_SHARE,
	  .of_branch = count_prediction },
	{ .name = "callchain_branch_abort", .kind = SUM_AS_COUNT, .of_branch = count_abort },
	{ .name = "callchain_branch_cycles",
	  .kind = SUM_AS_BRANCH_MEAN,
	  .of_branch = count_cycles },
	{ .name = "op", .kind = SUM_BY_CLASS, .class_of = class_of_operation },
	{ .name = "cache", .kind = SUM_BY_CLASS, .class_of = class_of_cache },
	{ .name = "memory", .kind = SUM_BY_CLASS, .class_of = class_of_memory },
	{ .name = "snoop", .kind = SUM_BY_CLASS, .class_of = class_of_snoop },
	{ .name = "dtlb", .kind = SUM_BY_CLASS, .class_of = class_of_tlb },
};

const struct summed_field *summed_field_named(const char *name)
{
	for (const struct summed_field *f = fields; f < fields + ARRAY_SIZE(fields); f++)
		if (same_string(f->name, name) || (f->alias && same_string(f->alias, name)))
			return f;
	return NULL;
}

static u64 amount_of_branches(const struct summed_field *field, const struct sample_stack *stack)
{
	u64 sum = 0;

	for (const struct stack_entry *entry = stack->at; entry < stack->at + stack->count; entry++)
		if (entry->branch && entry->site == &entry->branch->from)
			sum += field->of_branch(entry->branch);
	return sum;
}

static u64 amount_of(const struct summed_field *field, const struct hit *hit)
{
	if (field->of_branch)
		return amount_of_branches(field, &hit->stack);
	if (field->mode != MODE_UNKNOWN && field->mode != hit->sample->code.mode)
		return 0;
	if (field->is_of_samples)
		return 1;
	if (field->kind == SUM_AS_MEAN)
		return hit->weights[field->weight];
	if (field->is_by_clock)
		return hit->amount * CLOCK_SCALE / hit->sample->parallelism;
	return hit->amount;
}

u64 field_sum(const struct summed_field *field, const struct hits *hits, size_t event,
	      const char *class, struct arena *arena)
{
	u64 sum = 0;

	for (size_t i = 0; i < hits->all.count; i++) {
		const struct hit *hit = &hits->all.at[i];
		bool counts = field->has_callers ? !hit_is_repeated(hits, i) : hit->is_own;
		u64 source = sample_value(hit->sample, "data_src");

		if (counts && hit->sample->event == event &&
		    (!class || same_string(field->class_of(source, arena), class)))
			sum += amount_of(field, hit);
	}
	return sum;
}

struct fact ratio_fact(const char *name, u64 part, u64 whole, u64 scale, struct arena *arena)
{
	struct fact fact = decimal_fact(name, 0), lower;

	if (!whole)
		return fact;
	fact.number = (2 * part * scale + whole) / (2 * whole);
	lower = decimal_fact(name, fact.number - 1);
	if (2 * (part * scale % whole) == whole)
		fact.or_else = must(arena_copy(arena, &lower, sizeof(lower)));
	return fact;
}
