// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/compare/difference.h"

enum { LONGEST_QUOTE = 300 };

const char *const grade_names[] = { "right", "short", "missing", "wrong" };

static const char *const deviation_names[NR_DEVIATIONS] = {
	[DEVIATION_MISSING] = "missing",     [DEVIATION_SHORT] = "short",
	[DEVIATION_WRONG] = "wrong",	     [DEVIATION_EXTRA] = "extra",
	[DEVIATION_MISPLACED] = "misplaced", [DEVIATION_UNREADABLE] = "unreadable",
	[DEVIATION_STATUS] = "status",	     [DEVIATION_SILENT] = "silent",
	[DEVIATION_MESSAGE] = "message",     [DEVIATION_CRASH] = "crash",
	[DEVIATION_HANG] = "hang",	     [DEVIATION_FLOOD] = "flood",
	[DEVIATION_SANITISER] = "sanitiser",
};

const char *deviation_name(enum deviation how)
{
	return deviation_names[how];
}

enum deviation deviation_named(const char *name)
{
	enum deviation how = 0;

	while (how < NR_DEVIATIONS && !same_string(deviation_names[how], name))
		how++;
	return how;
}

void outcome_free(struct outcome *outcome)
{
	array_free(&outcome->marks);
	array_free(&outcome->differences);
}

static const char *describe_place(const struct difference *d, struct arena *arena)
{
	const struct fact_item *item = difference_item(d);
	struct text where = { 0 };

	if (d->how == DEVIATION_UNREADABLE)
		return "a line that cannot be read";
	if (item->where)
		text_puts(&where, item->where);
	else if (item->key && !same_string(item->key, item->kind))
		text_printf(&where, "the %s %s%s", item->kind,
			    same_string(item->kind, KIND_SAMPLE) ? "at " : "", item->key);
	else
		text_printf(&where, "%s %s", d->expected_item ? "the" : "one more", item->kind);
	if (d->rule)
		text_printf(&where, ", %sframe %zu", d->is_in_leading ? "kernel " : "", d->frame);
	if (d->rule && d->how != DEVIATION_SHORT && d->part && !same_string(d->part, "frame"))
		text_printf(&where, ", its %s", d->part);
	if (!d->rule && d->fact)
		text_printf(&where, ", %s", d->fact);
	return keep_text(arena, &where);
}

static const char *describe_item(const struct fact_item *item, struct arena *arena)
{
	struct text text = { 0 };

	if (item->line)
		return format(arena, "%.*s", LONGEST_QUOTE, squeezed_line(arena, item->line));
	item_print(&text, item);
	if (!text.size)
		text_printf(&text, "a %s", item->kind);
	return keep_text(arena, &text);
}

static const char *describe_fact(const struct fact *fact, const struct fact *like,
				 struct arena *arena)
{
	struct text text = { 0 };

	if (!fact)
		return "nothing";
	fact_print(&text, fact, like);
	return format(arena, "%.*s", LONGEST_QUOTE, keep_text(arena, &text));
}

/* Where the names agree, only the whole frame shows what is wrong. */
static bool needs_whole_frame(const struct difference *d)
{
	return d->part && !same_string(d->part, "frame") && !same_string(d->part, "offset");
}

static void print_rule(struct text *out, const struct frame_rule *rule, bool whole)
{
	text_puts(out, out->size ? " " : "");
	if (whole && !rule->pattern)
		frame_print_whole(out, &rule->frame);
	else
		frame_rule_print(out, rule);
}

static const char *describe_rule(const struct difference *d, struct arena *arena)
{
	const struct expected_stack *stack = d->expected_item->stack;
	const struct frame_rule *rules = d->is_in_leading ? stack->leading : d->rule->frames;
	size_t count = d->is_in_leading ? stack->nr_leading : d->rule->count;
	bool shows_leaf = stack->leaf && !d->is_in_leading;
	struct text text = { 0 };

	if (shows_leaf)
		print_rule(&text, stack->leaf, !d->frame && needs_whole_frame(d));
	for (size_t i = 0; i < count; i++) {
		bool is_the_leaf = shows_leaf && !i &&
				   (!rules->pattern || rules->pattern->most == 1);

		if (!is_the_leaf)
			print_rule(&text, &rules[i], i == d->frame && needs_whole_frame(d));
	}
	return text.size ? keep_text(arena, &text) : "no frames";
}

static const char *describe_frames(const struct difference *d, struct arena *arena)
{
	const struct fact_item *item = d->seen_item;
	size_t first = d->is_in_leading ? 0 : d->expected_item->stack->nr_leading;
	struct text text = { 0 };

	for (size_t i = first; i < item->nr_frames; i++) {
		text_puts(&text, i > first ? " " : "");
		if (i - first == d->frame && needs_whole_frame(d))
			frame_print_whole(&text, &item->frames[i]);
		else
			frame_print(&text, &item->frames[i]);
	}
	return text.size ? keep_text(arena, &text) : "no frames";
}

struct difference_text difference_describe(const struct difference *d, struct arena *arena)
{
	struct difference_text text = { .where = describe_place(d, arena) };

	if (d->rule) {
		text.expected = describe_rule(d, arena);
		text.got = describe_frames(d, arena);
	} else if (d->fact) {
		text.expected = describe_fact(d->expected, d->seen, arena);
		text.got = describe_fact(d->seen, NULL, arena);
	} else if (d->how == DEVIATION_MISPLACED) {
		text.expected = "its place in the order";
		text.got = format(arena, "out of order: %s", describe_item(d->seen_item, arena));
	} else {
		text.expected = d->expected_item ? describe_item(d->expected_item, arena) :
						   "nothing";
		text.got = d->seen_item ? describe_item(d->seen_item, arena) : "nothing";
	}
	return text;
}
