// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A flame graph as one SVG file. Each frame is a nested <svg>, which clips its own text. The root
 * is at the top, so that one deep stack does not push the rest off the first screen.
 */
#include "base/escape.h"
#include "export/export.h"
#include "export/stacks.h"

/* In pixels. */
enum { ROW = 17, TOP = 78, BOTTOM = 8 };
enum { LEGEND_LEFT = 230, LEGEND_STEP = 80, LEGEND_TEXT_INDENT = 18 };
/* In percent. A frame's name chooses one of so many lightnesses, to tell neighbours apart. */
enum { DARKEST = 62, LIGHTNESSES = 18 };
enum { DEEPEST = 1024 }; /* frames */
#define NARROWEST 0.01 /* percent */

static const char style[] =
	"<style>text{font:12px sans-serif;fill:#111}.f{cursor:pointer}.f:hover rect{stroke:#000}"
	"rect{stroke:#fff}.button{cursor:pointer;fill:#0645ad}.found rect{fill:#e066e0}</style>\n";

static const char script[] =
	"<script><![CDATA[\n"
	"const frames = [...document.querySelectorAll('.f')], status = document.getElementById('status');\n"
	"for (const f of frames) {\n"
	"  f.left = parseFloat(f.getAttribute('x')); f.wide = parseFloat(f.getAttribute('width'));\n"
	"  f.onclick = () => zoom(f);\n"
	"  f.onmouseover = () => status.textContent = f.firstChild.textContent;\n"
	"}\n"
	"function zoom(to) {\n"
	"  for (const f of frames) {\n"
	"    const from = Math.max(f.left, to.left), end = Math.min(f.left + f.wide, to.left + to.wide);\n"
	"    f.style.display = end - from > 1e-4 ? '' : 'none';\n"
	"    f.setAttribute('x', (from - to.left) * 100 / to.wide + '%');\n"
	"    f.setAttribute('width', Math.max(end - from, 0) * 100 / to.wide + '%');\n"
	"  }\n"
	"}\n"
	"function search(text) {\n"
	"  let share = 0, covered = 0;\n"
	"  for (const f of frames) {\n"
	"    const found = !!text && f.lastChild.textContent.includes(text);\n"
	"    f.classList.toggle('found', found);\n"
	"    if (found && f.left > covered - 1e-4) { share += f.wide; covered = f.left + f.wide; }\n"
	"  }\n"
	"  document.getElementById('search').textContent = text ? `Search: ${share.toFixed(1)}%` : 'Search';\n"
	"}\n"
	"document.getElementById('reset').onclick = () => zoom(frames[0]);\n"
	"document.getElementById('search').onclick = () => search(prompt('Part of a name'));\n"
	"]]></script>\n";

static const struct {
	const char *name;
	int hue, saturation;
} parts[] = {
	[PART_USER] = { .name = "user", .hue = 28, .saturation = 90 },
	[PART_KERNEL] = { .name = "kernel", .hue = 205, .saturation = 70 },
	[PART_INLINED] = { .name = "inlined", .hue = 135, .saturation = 45 },
	[PART_THREAD] = { .name = "thread", .hue = 0, .saturation = 0 },
	[PART_CUT] = { .name = "cut short", .hue = 350, .saturation = 100 },
};

struct graph {
	struct text out;
	double total;
};

static double share(const struct graph *g, u64 period)
{
	return g->total > 0 ? 100 * (double)period / g->total : 100;
}

static int depth_of(const struct graph *g, const struct call_node *node, int level)
{
	int deepest = level;

	for (const struct call_node *child = node->child; child && level < DEEPEST;
	     child = child->sibling) {
		int depth = share(g, child->total.period) >= NARROWEST ?
				    depth_of(g, child, level + 1) :
				    0;

		deepest = MAX(deepest, depth);
	}
	return deepest;
}

static void print_box(struct graph *g, const struct call_node *node, u64 left, int level)
{
	const char *name = level ? node->label.name : "all";
	size_t part = level ? (size_t)node->label.address : PART_THREAD;

	text_printf(&g->out,
		    "<svg class=\"f\" x=\"%.5f%%\" y=\"%d\" width=\"%.5f%%\" height=\"%d\"><title>",
		    left ? share(g, left) : 0, TOP + level * ROW, share(g, node->total.period),
		    ROW);
	text_xml(&g->out, name);
	text_printf(
		&g->out,
		" (%s, %" PRIu64
		" samples, %.2f%%)</title><rect width=\"100%%\" height=\"%d\" fill=\"hsl(%d,%d%%,%d%%)\"/><text x=\"3\" y=\"13\">",
		parts[part].name, node->total.samples, share(g, node->total.period), ROW,
		parts[part].hue, parts[part].saturation,
		DARKEST + (int)(hash_bytes(0, name, strlen(name)) % LIGHTNESSES));
	text_xml(&g->out, name);
	text_puts(&g->out, "</text></svg>\n");
}

static int compare_nodes(const void *left, const void *right)
{
	const struct call_label *a = &(*(const struct call_node *const *)left)->label,
				*b = &(*(const struct call_node *const *)right)->label;

	return a->name == b->name ? COMPARE(a->address, b->address) : strcmp(a->name, b->name);
}

static void print_node(struct graph *g, const struct call_node *node, u64 left, int level)
{
	ARRAY(const struct call_node *) children = { 0 };

	print_box(g, node, left, level);
	for (const struct call_node *child = node->child; child && level < DEEPEST;
	     child = child->sibling)
		g->out.failed |= !array_add(&children, child);
	array_sort(&children, compare_nodes);
	array_for_each(child, &children) {
		if (share(g, (*child)->total.period) >= NARROWEST)
			print_node(g, *child, left, level + 1);
		left += (*child)->total.period;
	}
	array_free(&children);
}

static void print_graph(struct graph *g, const struct stacks *stacks, const char *path)
{
	int height;

	g->total = (double)stacks->root.total.period;
	height = TOP + (depth_of(g, &stacks->root, 0) + 1) * ROW + BOTTOM;
	text_printf(
		&g->out,
		"<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"100%%\" height=\"%d\">\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n<text x=\"8\" y=\"22\" style=\"font-size:17px\">",
		height, style);
	text_xml(&g->out, last_component(path));
	text_puts(&g->out, ": ");
	text_xml(&g->out, stacks->event ? stacks->event->name : "no samples");
	text_puts(
		&g->out,
		"</text>\n<text id=\"reset\" class=\"button\" x=\"8\" y=\"48\">Reset zoom</text><text id=\"search\" class=\"button\" x=\"100\" y=\"48\">Search</text>\n");
	for (int i = 0; i < (int)ARRAY_SIZE(parts); i++)
		text_printf(
			&g->out,
			"<rect x=\"%d\" y=\"37\" width=\"14\" height=\"14\" fill=\"hsl(%d,%d%%,70%%)\"/><text x=\"%d\" y=\"48\">%s</text>\n",
			LEGEND_LEFT + LEGEND_STEP * i, parts[i].hue, parts[i].saturation,
			LEGEND_LEFT + LEGEND_TEXT_INDENT + LEGEND_STEP * i, parts[i].name);
	print_node(g, &stacks->root, 0, 0);
	text_printf(&g->out, "<text id=\"status\" x=\"8\" y=\"70\"></text>\n%s</svg>\n", script);
}

int export_flame_graph(FILE *file, struct session *session, const struct filter *filter,
		       struct pp_error *error)
{
	struct stacks stacks = { .annotated = true };
	struct graph graph = { 0 };
	int result = stacks_fill(&stacks, session, filter, error);

	if (!result) {
		print_graph(&graph, &stacks, reader_path(session->reader, 0));
		result = text_flush(&graph.out, file, error);
	}
	text_free(&graph.out);
	stacks_free(&stacks);
	return result < 0 ? -1 : session_check_damage(session, error);
}
