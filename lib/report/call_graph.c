// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/call_graph.h"

#include "base/array.h"
#include "base/parse.h"
#include "report/branch_counts.h"
#include "report/value_text.h"

enum { LONGEST_WORD = 32, GRAPH_MARGIN = 12, FLAT_MARGIN = 11 };

#define FORK_GOES_ON "|          "
#define FORK_HAS_ENDED "           "
#define FLAT_NEXT_LINE "\n                "

enum setting { SETS_STYLE, SETS_ORDER, SETS_KEY, SETS_BRANCHES, SETS_VALUE };

/* The start of a word is enough, so they are in the order in which perf tries them. */
static const struct graph_word {
	const char *name;
	enum setting sets;
	int to;
} words[] = {
	{ .name = "none", .sets = SETS_STYLE, .to = GRAPH_NONE },
	{ .name = "graph", .sets = SETS_STYLE, .to = GRAPH_ABSOLUTE },
	{ .name = "flat", .sets = SETS_STYLE, .to = GRAPH_FLAT },
	{ .name = "fractal", .sets = SETS_STYLE, .to = GRAPH_FRACTAL },
	{ .name = "folded", .sets = SETS_STYLE, .to = GRAPH_FOLDED },
	{ .name = "caller", .sets = SETS_ORDER, .to = ORDER_CALLER },
	{ .name = "callee", .sets = SETS_ORDER, .to = ORDER_CALLEE },
	{ .name = "function", .sets = SETS_KEY, .to = GRAPH_BY_FUNCTION },
	{ .name = "address", .sets = SETS_KEY, .to = GRAPH_BY_ADDRESS },
	{ .name = "srcline", .sets = SETS_KEY, .to = GRAPH_BY_LINE },
	{ .name = "branch", .sets = SETS_BRANCHES },
	{ .name = "percent", .sets = SETS_VALUE, .to = VALUE_PERCENT },
	{ .name = "period", .sets = SETS_VALUE, .to = VALUE_PERIOD },
	{ .name = "count", .sets = SETS_VALUE, .to = VALUE_COUNT },
};

static void apply_word(struct call_graph_options *o, const struct graph_word *word)
{
	switch (word->sets) {
	case SETS_STYLE:
		o->style = word->to;
		break;
	case SETS_ORDER:
		o->order = word->to;
		break;
	case SETS_KEY:
		o->key = word->to;
		break;
	case SETS_BRANCHES:
		o->with_branches = true;
		break;
	case SETS_VALUE:
		o->value = word->to;
		break;
	}
}

/* The first number is the threshold, and a second is the limit. */
static bool parse_word(struct call_graph_options *o, const char *word, int *numbers)
{
	char *end;

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (starts_with(words[i].name, word)) {
			apply_word(o, &words[i]);
			return true;
		}
	}
	if ((*numbers)++)
		return parse_u64(word, 10, &o->limit);
	o->threshold = strtod(word, &end);
	return end != word && !*end && o->threshold >= 0;
}

int call_graph_parse(struct call_graph_options *options, const char *list, struct pp_error *error)
{
	char word[LONGEST_WORD];
	int numbers = 0;

	for (const char *rest = list; *rest; rest += *rest == ',') {
		size_t length = strcspn(rest, ",");

		snprintf(word, sizeof(word), "%.*s", (int)length, rest);
		if (length && !parse_word(options, word, &numbers))
			return fail(error, "-g %s: \"%s\" is not supported", list, word);
		rest += length;
	}
	return 0;
}

/* What the percentages of a node's children are of. */
static u64 whole_below(const struct call_graph_options *options, const struct call_node *parent,
		       u64 event_period)
{
	if (options->style == GRAPH_FRACTAL)
		return parent->total.period - parent->own.period;
	return event_period;
}

u64 call_graph_least(const struct call_graph_options *options, const struct call_node *parent,
		     u64 event_period)
{
	double whole = (double)whole_below(options, parent, event_period);
	double least = whole * options->threshold / 100;

	return least < (double)UINT64_MAX ? (u64)MAX(least, 0) : UINT64_MAX;
}

struct printer {
	struct text *out;
	const struct graph_format *format;
	const struct call_graph_options *options;
	struct text margin; /* what each line of the graph begins with */
};

struct ranked {
	u64 period;
	size_t place; /* in the tree's own order */
	const struct call_node *node;
};

struct nodes {
	ARRAY(struct ranked) all;
};

static int by_weight(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	if (a->period != b->period)
		return COMPARE(b->period, a->period);
	if (a->node->label.address != b->node->label.address)
		return COMPARE(b->node->label.address, a->node->label.address);
	return COMPARE(a->place, b->place);
}

static bool is_heavy(const struct printer *p, const struct call_node *node, u64 period)
{
	return period &&
	       period >= call_graph_least(p->options, node->parent, p->format->event_period);
}

static void add_if_heavy(struct printer *p, struct nodes *nodes, const struct call_node *node,
			 u64 period)
{
	const struct ranked ranked = { .period = period, .place = nodes->all.count, .node = node };

	if (is_heavy(p, node, period) && !array_add(&nodes->all, ranked))
		p->out->failed = true;
}

static void rank(const struct printer *p, struct nodes *nodes)
{
	array_sort(&nodes->all, by_weight);
	if (p->options->limit && nodes->all.count > p->options->limit)
		nodes->all.count = (size_t)p->options->limit;
}

static void print_label(struct text *out, const struct call_label *label)
{
	if (!label->name) {
		text_puts(out, label->address ? "0x" : "");
		text_hex(out, label->address, 0);
		return;
	}
	text_puts(out, label->name);
	if (label->inlined)
		text_puts(out, " (inlined)");
}

static void print_value(const struct printer *p, struct weight weight, u64 whole)
{
	if (p->options->value == VALUE_PERCENT)
		text_printf(p->out, "%.2f%%", percent_of(weight.period, whole));
	else if (p->options->value == VALUE_COUNT)
		text_unsigned(p->out, weight.samples, 0);
	else
		text_unsigned(p->out, weight.period, 0);
}

/* Whether every stack through @node goes on to the same child. */
static bool has_only_child(const struct call_node *node)
{
	return node->child && node->child->total.samples == node->total.samples;
}

static void start_line(struct printer *p, const char *text)
{
	text_add(p->out, p->margin.data, p->margin.size);
	text_puts(p->out, text);
}

/* Prints a run of functions without a fork, on a line that is begun. Returns its last. */
static const struct call_node *print_run(struct printer *p, const struct call_node *node)
{
	for (;; node = node->child) {
		print_label(p->out, &node->label);
		if (node->branches)
			branch_counts_print(p->out, node->branches);
		text_putc(p->out, '\n');
		if (!has_only_child(node))
			return node;
		start_line(p, "");
	}
}

/* A fractal graph ends a fork with what is left when its light branches are not shown. */
static void print_forks(struct printer *p, const struct call_node *parent)
{
	bool fractal = p->options->style == GRAPH_FRACTAL;
	u64 whole = whole_below(p->options, parent, p->format->event_period);
	struct weight rest = { .period = whole,
			       .samples = parent->total.samples - parent->own.samples };
	size_t margin = p->margin.size;
	struct nodes forks = { 0 };

	for (const struct call_node *child = parent->child; child; child = child->sibling)
		add_if_heavy(p, &forks, child, child->total.period);
	rank(p, &forks);
	array_for_each(fork, &forks.all) {
		bool last = fork + 1 == forks.all.at + forks.all.count;

		rest.period -= fork->period;
		rest.samples -= fork->node->total.samples;
		last &= !fractal || !rest.period;
		start_line(p, FORK_GOES_ON "\n");
		start_line(p, last ? " --" : "|--");
		print_value(p, fork->node->total, whole);
		text_puts(p->out, "--");
		text_puts(&p->margin, last ? FORK_HAS_ENDED : FORK_GOES_ON);
		print_forks(p, print_run(p, fork->node));
		p->margin.size = margin;
	}
	if (fractal && rest.period && forks.all.count) {
		start_line(p, " --");
		print_value(p, rest, whole);
		text_puts(p->out, "--[...]\n");
	}
	array_free(&forks.all);
}

/* The calls that all the stacks begin with are a trunk, which needs no percentage. */
static void print_graph(struct printer *p, const struct call_node *node)
{
	bool has_trunk = has_only_child(node) && is_heavy(p, node->child, node->total.period);
	size_t start = p->out->size;

	text_fill(&p->margin, ' ', GRAPH_MARGIN);
	if (has_trunk && p->format->skip_first)
		node = node->child;
	if (has_trunk && has_only_child(node)) {
		start_line(p, "|\n");
		start_line(p, "---");
		text_puts(&p->margin, "   ");
		node = print_run(p, node->child);
	}
	print_forks(p, node);
	if (p->out->size > start)
		text_putc(p->out, '\n');
}

static void collect_stacks(struct printer *p, struct nodes *stacks, const struct call_node *parent)
{
	for (const struct call_node *node = parent->child; node; node = node->sibling) {
		add_if_heavy(p, stacks, node, node->own.period);
		collect_stacks(p, stacks, node);
	}
}

static void print_path(struct printer *p, const struct call_node *node, const char *separator)
{
	if (node->parent->parent) {
		print_path(p, node->parent, separator);
		text_puts(p->out, separator);
	}
	print_label(p->out, &node->label);
}

static void print_folded(struct printer *p, const struct call_node *node)
{
	print_value(p, node->own, p->format->event_period);
	text_putc(p->out, ' ');
	print_path(p, node, p->format->separator ? p->format->separator : ";");
	text_putc(p->out, '\n');
}

static void print_flat(struct printer *p, const struct call_node *node)
{
	text_fill(p->out, ' ', FLAT_MARGIN);
	print_value(p, node->own, p->format->event_period);
	text_puts(p->out, FLAT_NEXT_LINE);
	print_path(p, node, FLAT_NEXT_LINE);
	text_puts(p->out, "\n\n");
}

static void print_stacks(struct printer *p, const struct call_node *root)
{
	struct nodes stacks = { 0 };

	collect_stacks(p, &stacks, root);
	rank(p, &stacks);
	array_for_each(stack, &stacks.all) {
		if (p->options->style == GRAPH_FOLDED)
			print_folded(p, stack->node);
		else
			print_flat(p, stack->node);
	}
	array_free(&stacks.all);
}

void call_tree_print(struct text *out, const struct call_node *root,
		     const struct graph_format *format)
{
	struct printer p = { .out = out, .format = format, .options = format->options };

	if (p.options->style == GRAPH_ABSOLUTE || p.options->style == GRAPH_FRACTAL)
		print_graph(&p, root);
	else if (p.options->style != GRAPH_NONE)
		print_stacks(&p, root);
	out->failed |= p.margin.failed;
	text_free(&p.margin);
}
