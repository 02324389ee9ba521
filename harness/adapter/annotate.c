// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "annotate --stdio" and "--stdio2": an item for each function's listing, whose key is its number
 * from 1, and one for each instruction, such as "2.5" for the fifth of the second listing. With
 * --print-line, each line of source in the summary is an item too; with --data-type, each
 * type and each of its members. Lines of source code and the
 * disassembler's own headings are passed over.
 */
#include <ctype.h>

#include "base/lines.h"
#include "base/parse.h"
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"

#define KIND_LISTING "listing"
#define KIND_INSTRUCTION "instruction"
#define KIND_SOURCE_LINE "source-line"
#define KIND_MEMBER "member"
#define KINDS KIND_LISTING " " KIND_INSTRUCTION " " KIND_SOURCE_LINE " " KIND_MEMBER

struct annotate_reader {
	struct facts *facts;
	bool is_like_browser; /* --stdio2 */
	bool is_in_summary;
	const char *type; /* whose members follow, or NULL */
	size_t nr_listings, nr_instructions;
};

static bool accepts_annotate(const struct words *arguments)
{
	return words_contain(arguments, "annotate");
}

static bool read_heading(struct annotate_reader *r, const char *line)
{
	struct fact_item listing = { .kind = KIND_LISTING, .line = line };

	if (!form_read(
		    "{_:s} | Source code & Disassembly of {file:p} for {_:s} ({samples:d} samples{_:s}",
		    line, r->facts, &listing) &&
	    !form_read("Samples: {_:w} of event{_:s}", line, r->facts, &listing))
		return false;
	listing.key = format(&r->facts->arena, "%zu", ++r->nr_listings);
	*facts_add(r->facts, KIND_LISTING) = listing;
	r->nr_instructions = 0;
	r->is_in_summary = false;
	return true;
}

static size_t word_length(const char *text)
{
	return strcspn(text, " ");
}

static char *after_word(char *text)
{
	text += word_length(text);
	return text + (*text == ' ');
}

/* There is a number for each event of a group: a percentage, or a count of samples or periods. */
static char *read_numbers(struct annotate_reader *r, struct fact_item *item, char *rest)
{
	while (*rest && strspn(rest, "0123456789.") == word_length(rest)) {
		const char *word = must(arena_strndup(&r->facts->arena, rest, word_length(rest)));

		item_add(r->facts, item,
			 strchr(word, '.') ? hundredths_fact("hundredths", word) :
					     written_fact("count", word));
		rest = after_word(rest);
	}
	return rest;
}

/* Reads "4b:", if that comes next. */
static char *read_place(struct annotate_reader *r, struct fact_item *item, const char *name,
			char *rest)
{
	size_t digits = strspn(rest, "0123456789abcdef");

	if (!digits || digits + 1 != word_length(rest) || rest[digits] != ':')
		return rest;
	item_add(r->facts, item, hex_fact(name, strtoull(rest, NULL, 16)));
	return after_word(rest);
}

/* Disassemblers differ in whether these have a letter for the size. */
static const char *neutral_mnemonic(char *mnemonic)
{
	if (word_index("callq retq jmpq", " ", mnemonic) >= 0)
		mnemonic[strlen(mnemonic) - 1] = '\0';
	return mnemonic;
}

/* An arrow tells where perf takes a branch to lead. The last operand is then its target. */
static char *read_arrow(struct annotate_reader *r, struct fact_item *item, char *rest)
{
	static const struct {
		const char *arrow, *leads;
	} arrows[] = {
		{ .arrow = "\u2193", .leads = "down" },
		{ .arrow = "\u2191", .leads = "up" },
		{ .arrow = "\u2192", .leads = "out" },
		{ .arrow = "\u2190", .leads = "back" },
	};
	const char *target = rest + strlen(rest);
	u64 offset;

	while (target > rest && !strchr(" ,", target[-1]))
		target--;
	for (size_t i = 0; i < ARRAY_SIZE(arrows); i++) {
		if (!starts_with(rest, arrows[i].arrow))
			continue;
		item_add(r->facts, item, text_fact("leads", arrows[i].leads));
		item_add(r->facts, item,
			 parse_u64(target, 16, &offset) ? hex_fact("target", offset) :
							  text_fact("target", target));
		return after_word(rest);
	}
	item_add(r->facts, item, text_fact("leads", "on"));
	return rest;
}

/* What precedes the mnemonic; NULL if the line is no instruction. */
static char *read_margin(struct annotate_reader *r, struct fact_item *item, char *rest)
{
	if (!r->is_like_browser) {
		rest = read_numbers(r, item, rest);
		return item->nr_facts && *rest == ':' ?
			       read_place(r, item, "address", after_word(rest)) :
			       NULL;
	}
	/* The title of the first column may stand in it. */
	if (starts_with(rest, "Percent"))
		rest = after_word(rest);
	if (!*rest || ends_with(rest, ":") || strstr(rest, "() "))
		return NULL;
	rest = read_place(r, item, "label", read_numbers(r, item, rest));
	if (!item_fact(item, "hundredths", 0))
		item_add(r->facts, item, decimal_fact("hundredths", 0));
	return read_arrow(r, item, rest);
}

static void read_instruction(struct annotate_reader *r, const char *line)
{
	struct fact_item item = { .kind = KIND_INSTRUCTION, .line = line };
	char *rest = read_margin(r, &item, squeezed_line(&r->facts->arena, line));
	char *mnemonic = rest ? must(arena_strndup(&r->facts->arena, rest, word_length(rest))) :
				NULL;

	if (!mnemonic)
		return;
	item_add(r->facts, &item, text_fact("mnemonic", neutral_mnemonic(mnemonic)));
	item.key = format(&r->facts->arena, "%zu.%zu", r->nr_listings, ++r->nr_instructions);
	*facts_add(r->facts, KIND_INSTRUCTION) = item;
}

static void read_summary_line(struct annotate_reader *r, const char *line)
{
	struct fact_item item = { .kind = KIND_SOURCE_LINE, .line = line };

	item.key = read_numbers(r, &item, squeezed_line(&r->facts->arena, line));
	if (item.nr_facts)
		*facts_add(r->facts, KIND_SOURCE_LINE) = item;
}

static bool read_type_heading(struct annotate_reader *r, const char *line)
{
	struct fact_item heading = { 0 };

	if (!form_read("Annotate type: '{type:s}' in {_:s}", line, r->facts, &heading))
		return false;
	r->type = heading.facts[0].text;
	return true;
}

/* Its key is "TYPE: NAME". The line of the whole type has that type's own name. */
static void read_member(struct annotate_reader *r, const char *line)
{
	struct fact_item item = { .kind = KIND_MEMBER, .line = line };
	char *rest = squeezed_line(&r->facts->arena, line);
	const char *count = next_word(&rest), *offset = next_word(&rest), *size = next_word(&rest);
	const char *name = NULL;

	if (!size || !isdigit((u8)*count))
		return;
	for (const char *word; (word = next_word(&rest)) && *word != '{';)
		name = word;
	if (!name) {
		facts_add_unreadable(r->facts, line);
		return;
	}
	item.key = format(&r->facts->arena, "%s: %.*s", r->type, (int)strcspn(name, ";"), name);
	item_add(r->facts, &item, written_fact("count", count));
	item_add(r->facts, &item, written_fact("offset", offset));
	item_add(r->facts, &item, written_fact("size", size));
	*facts_add(r->facts, KIND_MEMBER) = item;
}

static void read_annotate(struct facts *facts, const struct words *arguments, char *output)
{
	struct annotate_reader r = { .facts = facts,
				     .is_like_browser = words_contain(arguments, "--stdio2") };

	for (const char *line; (line = next_output_line(&output));) {
		if (is_blank(line) || read_heading(&r, line) || read_type_heading(&r, line))
			continue;
		if (starts_with(line, "Sorted summary"))
			r.is_in_summary = true;
		else if (r.type)
			read_member(&r, line);
		else if (r.is_in_summary)
			read_summary_line(&r, line);
		else if (r.nr_listings)
			read_instruction(&r, line);
		else
			facts_add_unreadable(facts, line);
	}
}

static bool shows_in_annotate(const struct words *arguments, const char *kind, const char *name)
{
	bool has_counts = words_contain(arguments, "-n") ||
			  words_contain(arguments, "--show-total-period");

	if (word_index(KINDS, " ", kind) < 0)
		return false;
	if (name && same_string(name, "count"))
		return has_counts;
	return !name || !same_string(name, "hundredths") || !has_counts;
}

const struct adapter annotate_adapter = {
	.name = "annotate",
	.noun = "items",
	.accepts = accepts_annotate,
	.read = read_annotate,
	.shows = shows_in_annotate,
	.shows_more = true,
};
