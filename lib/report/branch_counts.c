// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/branch_counts.h"

#include "report/value_text.h"

/* From enum perf_branch_type. The extended type says that new_type has the real one. */
enum { TYPE_UNKNOWN = 0, TYPE_CONDITIONAL = 1, TYPE_EXTENDED = 15, NR_NEW_TYPES = 16 };

enum {
	KIND_FORWARD,
	KIND_BACKWARD,
	KIND_LEAVES_4K,
	KIND_LEAVES_2M,
	KIND_OF_TYPE, /* plus the type, or else plus TYPE_EXTENDED and the new type */
};

_Static_assert(KIND_OF_TYPE + TYPE_EXTENDED + NR_NEW_TYPES == NR_BRANCH_KINDS, "one for each type");

enum { SHIFT_4K = 12, SHIFT_2M = 21 };

static u64 kinds_of(const struct branch *branch)
{
	unsigned int type = branch_flag(branch, BRANCH_TYPE);
	u64 moved = branch->from ^ branch->to, kinds = 0;

	if (type == TYPE_UNKNOWN || !branch->from)
		return 0;
	if (type == TYPE_CONDITIONAL)
		kinds |= BIT(branch->to > branch->from ? KIND_FORWARD : KIND_BACKWARD);
	if (moved >> SHIFT_2M)
		kinds |= BIT(KIND_LEAVES_2M);
	else if (moved >> SHIFT_4K)
		kinds |= BIT(KIND_LEAVES_4K);
	if (type == TYPE_EXTENDED)
		type += branch_flag(branch, BRANCH_NEW_TYPE);
	return kinds | BIT(KIND_OF_TYPE + type);
}

static const char *kind_name(unsigned int kind)
{
	static const char *const names[] = {
		[KIND_FORWARD] = "COND_FWD",
		[KIND_BACKWARD] = "COND_BWD",
		[KIND_LEAVES_4K] = "CROSS_4K",
		[KIND_LEAVES_2M] = "CROSS_2M",
	};
	unsigned int type = kind - KIND_OF_TYPE;
	struct branch example = { 0 };

	if (kind < KIND_OF_TYPE)
		return names[kind];
	branch_set_flag(&example, BRANCH_TYPE, MIN(type, TYPE_EXTENDED));
	if (type >= TYPE_EXTENDED)
		branch_set_flag(&example, BRANCH_NEW_TYPE, type - TYPE_EXTENDED);
	return branch_type_name(&example);
}

void branch_statistics_add(struct branch_statistics *statistics, const struct branch *branch)
{
	u64 kinds = kinds_of(branch);

	statistics->typed += kinds != 0;
	for (; kinds; kinds &= kinds - 1)
		statistics->of_kind[__builtin_ctzll(kinds)]++;
}

void branch_statistics_print(struct text *out, const struct branch_statistics *statistics)
{
	if (!statistics->typed)
		return;
	text_puts(out, "\n#\n# Branch Statistics:\n#\n");
	for (unsigned int kind = 0; kind < NR_BRANCH_KINDS; kind++)
		if (statistics->of_kind[kind])
			text_printf(out, "%8s: %5.1f%%\n", kind_name(kind),
				    percent_of(statistics->of_kind[kind], statistics->typed));
}

struct branch_counts counts_of_source(const struct branch *branch)
{
	return (struct branch_counts){ .sources = 1, .cycles = branch_flag(branch, BRANCH_CYCLES) };
}

struct branch_counts counts_of_target(const struct branch *branch)
{
	return (struct branch_counts){ .targets = 1,
				       .predicted = branch_flag(branch, BRANCH_PREDICTED),
				       .aborted = branch_flag(branch, BRANCH_ABORT),
				       .kinds = kinds_of(branch) };
}

void branch_counts_add(struct branch_counts *sum, const struct branch_counts *more, u64 times)
{
	sum->sources += more->sources * times;
	sum->cycles += more->cycles * times;
	sum->iterations += more->iterations * times;
	sum->iteration_cycles += more->iteration_cycles * times;
	sum->targets += more->targets * times;
	sum->predicted += more->predicted * times;
	sum->aborted += more->aborted * times;
	sum->kinds |= more->kinds;
}

static void print_kinds(struct text *out, u64 kinds)
{
	for (; kinds; kinds &= kinds - 1)
		text_printf(out, " %s", kind_name((unsigned int)__builtin_ctzll(kinds)));
}

static void print_targets(struct text *out, const struct branch_counts *c)
{
	const u64 crossings = BIT(KIND_LEAVES_4K) | BIT(KIND_LEAVES_2M);

	/* Its direction says that a branch is conditional. */
	print_kinds(out, c->kinds & ~crossings & ~BIT(KIND_OF_TYPE + TYPE_CONDITIONAL));
	print_kinds(out, c->kinds & crossings);
	if (c->predicted < c->targets)
		text_printf(out, " predicted:%.1f%%", percent_of(c->predicted, c->targets));
	if (c->aborted)
		text_printf(out, " abort:%.1f%%", percent_of(c->aborted, c->targets));
}

static void print_sources(struct text *out, const struct branch_counts *c)
{
	if (c->cycles >= c->sources)
		text_printf(out, " cycles:%" PRIu64, c->cycles / c->sources);
	if (c->iterations >= c->sources)
		text_printf(out, " iter:%" PRIu64 " avg_cycles:%" PRIu64,
			    c->iterations / c->sources, c->iteration_cycles / c->iterations);
}

void branch_counts_print(struct text *out, const struct branch_counts *counts)
{
	size_t start = out->size;

	/* Each remark begins with a space. The first one's then becomes the bracket. */
	text_putc(out, ' ');
	if (counts->targets)
		print_targets(out, counts);
	if (counts->sources)
		print_sources(out, counts);
	if (!counts->targets && !counts->sources)
		text_puts(out, " calltrace");
	if (out->failed || out->size == start + 1) {
		out->size = start;
		return;
	}
	out->data[start + 1] = '(';
	text_putc(out, ')');
}
