// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/call_graph.h"

#include "base/array.h"
#include "base/parse.h"

static bool parse_word(struct call_graph_options *o, const char *word, int *numbers)
{
	static const char *const styles[] = { "none", "graph", "fractal", "flat", "folded" };
	static const char *const values[] = { "percent", "period", "count" };
	char *end;

	for (size_t i = 0; i < ARRAY_SIZE(styles); i++) {
		if (same_string(word, styles[i])) {
			o->style = i;
			return true;
		}
	}
	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		if (same_string(word, values[i])) {
			o->value = i;
			return true;
		}
	}
	if (same_string(word, "caller") || same_string(word, "callee")) {
		o->order = same_string(word, "caller") ? ORDER_CALLER : ORDER_CALLEE;
		return true;
	}
	if (same_string(word, "function"))
		return true;
	if ((*numbers)++)
		return parse_u64(word, 10, &o->limit);
	o->threshold = strtod(word, &end);
	return end != word && !*end && o->threshold >= 0;
}

int call_graph_parse(struct call_graph_options *options, const char *list, struct pp_error *error)
{
	int numbers = 0;
	char word[32];

	for (const char *rest = list; *rest; rest += *rest == ',') {
		size_t length = strcspn(rest, ",");

		snprintf(word, sizeof(word), "%.*s", (int)length, rest);
		if (!parse_word(options, word, &numbers))
			return fail(error, "-g %s: \"%s\" is not supported", list, word);
		rest += length;
	}
	return 0;
}

struct printer {
	struct text *out;
	const struct call_graph_options *options;
	u64 event_period;
	struct text margin; /* what each line of the graph begins with */
};

struct ranked {
	u64 period;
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
	return COMPARE(b->node->label.address, a->node->label.address);
}

static void add_if_heavy(struct printer *p, struct nodes *nodes, const struct call_node *node,
			 u64 period, u64 whole)
{
	if (period && period >= (u64)((double)whole * p->options->threshold / 100) &&
	    !array_add(&nodes->all, (struct ranked){ period, node }))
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
	if (label->name)
		text_printf(out, "%s%s", label->name, label->inlined ? " (inlined)" : "");
	else
		text_printf(out, "%#" PRIx64, label->address);
}

static void print_value(const struct printer *p, struct weight weight, u64 whole)
{
	if (p->options->value == VALUE_PERCENT)
		text_printf(p->out, "%.2f%%",
			    whole ? 100.0 * (double)weight.period / (double)whole : 0);
	else
		text_unsigned(p->out,
			      p->options->value == VALUE_COUNT ? weight.samples : weight.period, 0);
}

/* The one that every stack through @node goes on to, if there is one. */
static const struct call_node *only_child(const struct call_node *node)
{
	return node->child && !node->child->sibling && !node->own.samples ? node->child : NULL;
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
		text_putc(p->out, '\n');
		if (!only_child(node))
			return node;
		start_line(p, "");
	}
}

static void print_forks(struct printer *p, const struct call_node *parent)
{
	bool fractal = p->options->style == GRAPH_FRACTAL;
	u64 whole = fractal ? parent->total.period - parent->own.period : p->event_period;
	struct weight rest = { whole, parent->total.samples - parent->own.samples };
	size_t margin = p->margin.size;
	struct nodes forks = { 0 };

	for (const struct call_node *child = parent->child; child; child = child->sibling)
		add_if_heavy(p, &forks, child, child->total.period, whole);
	rank(p, &forks);
	array_for_each(fork, &forks.all) {
		bool last = fork + 1 == forks.all.at + forks.all.count;

		rest.period -= fork->period;
		rest.samples -= fork->node->total.samples;
		last &= !fractal || !rest.period;
		start_line(p, "|          \n");
		start_line(p, last ? " --" : "|--");
		print_value(p, fork->node->total, whole);
		text_puts(p->out, "--");
		text_puts(&p->margin, last ? "           " : "|          ");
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

static void print_graph(struct printer *p, const struct call_node *node, bool skip_first)
{
	size_t start = p->out->size;
	struct nodes trunk = { 0 };

	text_fill(&p->margin, ' ', 12);
	if (only_child(node))
		add_if_heavy(p, &trunk, node->child, node->total.period,
			     p->options->style == GRAPH_FRACTAL ? 0 : p->event_period);
	if (trunk.all.count && skip_first)
		node = node->child;
	if (trunk.all.count && only_child(node)) {
		start_line(p, "|\n");
		start_line(p, "---");
		text_puts(&p->margin, "   ");
		node = print_run(p, node->child);
	}
	print_forks(p, node);
	if (p->out->size > start)
		text_putc(p->out, '\n');
	array_free(&trunk.all);
}

static void collect_stacks(struct printer *p, struct nodes *stacks, const struct call_node *parent)
{
	for (const struct call_node *node = parent->child; node; node = node->sibling) {
		add_if_heavy(p, stacks, node, node->own.period, p->event_period);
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

static void print_stacks(struct printer *p, const struct call_node *root)
{
	static const char next_line[] = "\n                ";
	bool folded = p->options->style == GRAPH_FOLDED;
	struct nodes stacks = { 0 };

	collect_stacks(p, &stacks, root);
	rank(p, &stacks);
	array_for_each(stack, &stacks.all) {
		text_fill(p->out, ' ', folded ? 0 : 11);
		print_value(p, stack->node->own, p->event_period);
		text_puts(p->out, folded ? " " : next_line);
		print_path(p, stack->node, folded ? ";" : next_line);
		text_puts(p->out, folded ? "\n" : "\n\n");
	}
	array_free(&stacks.all);
}

void call_tree_print(struct text *out, const struct call_node *root,
		     const struct call_graph_options *options, u64 event_period, bool skip_first)
{
	struct printer p = { out, options, event_period };

	if (options->style == GRAPH_ABSOLUTE || options->style == GRAPH_FRACTAL)
		print_graph(&p, root, skip_first);
	else if (options->style != GRAPH_NONE)
		print_stacks(&p, root);
	out->failed |= p.margin.failed;
	text_free(&p.margin);
}
