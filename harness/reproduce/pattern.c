// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/pattern.h"

#include "harness/reproduce/output_words.h"

#define ANY_WORDS "([^;]* )?"
#define EMPTY_LINE " ;"

enum { PAGE_MASK = 0xfff, MOST_WORDS_TRIED = 2000, LONGEST_LINE = 400 };

/* How much of the frame that differs a pattern has. Each includes those before it. */
enum frame_detail { NEAR_ADDRESS, EXACT_ADDRESS, WITH_SYMBOL, WITH_OFFSET, WITH_FILE, NR_DETAILS };

struct maker {
	struct replay *replay;
	const struct finding *finding;
	const char *outputs[NR_SIDES], *words[NR_SIDES];
	struct arena *arena;
};

/* Takes the expression if the output of @side has it more often than the other. */
static bool adopt(struct maker *m, struct pattern *pattern, enum side side, const char *expression)
{
	size_t good = count_matches(expression, m->words[SIDE_GOOD]);
	size_t bad = count_matches(expression, m->words[SIDE_BAD]);

	if (!*expression || (side == SIDE_GOOD ? good <= bad : bad <= good))
		return false;
	*pattern = (struct pattern){ .expression = expression, .count = bad };
	return true;
}

/* Perfs print an address or its offset in the file, and a return address or the byte before. */
static void print_address(struct text *out, u64 address, bool is_exact)
{
	if (is_exact)
		text_printf(out, " [0-9a-f]*%" PRIx64 " ", address & PAGE_MASK);
	else
		text_printf(out, " [0-9a-f]*(%" PRIx64 "|%" PRIx64 "|%" PRIx64 ") ",
			    (address - 1) & PAGE_MASK, address & PAGE_MASK,
			    (address + 1) & PAGE_MASK);
}

static void print_frame(struct text *out, const struct fact_frame *frame, enum frame_detail detail)
{
	print_address(out, frame->address, detail >= EXACT_ADDRESS);
	if (detail >= WITH_SYMBOL)
		print_words(out, frame->symbol ? frame->symbol : "unknown");
	if (detail >= WITH_OFFSET && frame->has_offset)
		text_printf(out, "%" PRIx64 " ", frame->offset);
	if (detail >= WITH_FILE && frame->file) {
		print_words(out, frame->file);
		text_putc(out, ';');
	} else {
		text_puts(out, REST_OF_LINE);
	}
}

static const char *stack_expression(struct maker *m, const struct fact_item *sample,
				    enum frame_detail detail)
{
	size_t frame = finding_frame(m->finding);
	struct text out = { 0 };

	/* The key is in microseconds, and nanoseconds may follow. */
	if (sample->key) {
		text_putc(&out, ' ');
		print_words(&out, sample->key);
		out.size--;
		text_puts(&out, "[0-9]* " REST_OF_LINE);
	}
	for (size_t i = 0; i < MIN(frame, sample->nr_frames); i++)
		print_frame(&out, &sample->frames[i], NEAR_ADDRESS);
	if (frame < sample->nr_frames)
		print_frame(&out, &sample->frames[frame], detail);
	else
		text_puts(&out, EMPTY_LINE);
	return keep_text(m->arena, &out);
}

static size_t count_in(struct maker *m, const struct fact_item *wanted, const char *output)
{
	const struct output_kind *kind = &m->replay->kind;
	struct facts facts = { 0 };
	size_t count;

	adapter_read(kind->adapter, &facts, kind->arguments, output);
	count = finding_count(m->finding, wanted, &facts);
	facts_free(&facts);
	return count;
}

/* Whether the item is found less often once the word at @first is another. */
static bool carries_fact(struct maker *m, const struct fact_item *wanted, char *text, char *first,
			 size_t count)
{
	char saved = *first;
	bool matters;

	if (is_small_hex(saved))
		*first = saved == '1' ? '2' : '1';
	else
		*first = saved == 'q' ? 'z' : 'q';
	matters = count_in(m, wanted, text) < count;
	*first = saved;
	return matters;
}

/* Adds to @lines an expression for each line, from @start on, with words that carry the fact. */
static void find_carriers(struct maker *m, const struct fact_item *wanted, char *text, size_t start,
			  struct words *lines)
{
	size_t count = count_in(m, wanted, text), tried = 0;

	for (char *line = text + start; *line; line += strcspn(line, "\n"), line += *line == '\n') {
		const char *end = line + strcspn(line, "\n");
		struct text out = { 0 };
		bool has_gap = false;
		size_t length;

		for (const char *word = find_word(line, &length);
		     length && word < end && tried++ < MOST_WORDS_TRIED;
		     word = find_word(word + length, &length)) {
			if (!carries_fact(m, wanted, text, text + (word - text), count)) {
				has_gap = out.size;
				continue;
			}
			text_printf(&out, "%s%.*s ", has_gap ? ANY_WORDS : "", (int)length, word);
			has_gap = false;
		}
		if (out.size)
			append(&lines->all, format(m->arena, " %s", keep_text(m->arena, &out)));
	}
}

static const char *whole_line(struct maker *m, const char *line)
{
	return words_of_output(format(m->arena, "%.*s", (int)strcspn(line, "\n"), line), m->arena);
}

/* Where the item's first line begins in @output, at or after @from; NULL if that is not known. */
static const char *line_of(const struct fact_item *item, const char *output, const char *from)
{
	const char *line = item && item->line ? strstr(from, item->line) : NULL;

	while (line && line > output && line[-1] != '\n')
		line--;
	return line;
}

static void make_for_item(struct maker *m, struct pattern *pattern, enum side side,
			  const struct fact_item *wanted, struct fact_item *const *found)
{
	const char *output = m->outputs[side], *start = line_of(found[0], output, output), *end;
	struct words lines = { 0 };
	struct text all = { 0 };
	char *text;

	start = start ? start : output;
	end = line_of(found[1], output, start + strcspn(start, "\n"));
	if (!end || !found[0]->line)
		end = start + strlen(start);
	/* The lines of one item are quicker to read, but a row means nothing without its table. */
	text = must(arena_strndup(m->arena, start, (size_t)(end - start)));
	if (count_in(m, wanted, text))
		find_carriers(m, wanted, text, 0, &lines);
	else
		find_carriers(m, wanted, format(m->arena, "%s", output), (size_t)(start - output),
			      &lines);
	array_for_each(line, &lines.all)
		text_printf(&all, "%s%s", all.size ? ".*" : "", *line);
	if (lines.all.count && !adopt(m, pattern, side, lines.all.at[lines.all.count - 1]) &&
	    !adopt(m, pattern, side, keep_text(m->arena, &all)))
		adopt(m, pattern, side, whole_line(m, start));
	text_free(&all);
	array_free(&lines.all);
}

static void make_for_side(struct maker *m, struct pattern *pattern, enum side side,
			  const struct fact_item *wanted)
{
	const struct output_kind *kind = &m->replay->kind;
	struct facts facts = { 0 };

	adapter_read(kind->adapter, &facts, kind->arguments, m->outputs[side]);
	append(&facts.items, NULL);
	for (struct fact_item **item = facts.items.at; *item && !pattern->expression; item++) {
		if (!finding_matches(m->finding, wanted, *item))
			continue;
		if (!wanted->stack) {
			make_for_item(m, pattern, side, wanted, item);
			continue;
		}
		for (enum frame_detail detail = NEAR_ADDRESS; detail < NR_DETAILS; detail++)
			if (adopt(m, pattern, side, stack_expression(m, *item, detail)))
				break;
	}
	facts.items.count--;
	facts_free(&facts);
}

static size_t count_shared_words(const char *line, const char *words)
{
	size_t count = 0, length;

	for (line = find_word(line, &length); length; line = find_word(line + length, &length))
		count += memmem(words, strlen(words), line, length) != NULL;
	return count;
}

/* The line that the other output lacks, and that is most like the description of the difference. */
static void make_of_odd_line(struct maker *m, struct pattern *pattern, enum side side,
			     const char *description)
{
	const char *rest = m->outputs[side], *other = m->words[NR_SIDES - 1 - side], *best = "";
	const char *described = words_of_output(description, m->arena);
	size_t most = 0;

	for (const char *line; (line = take_line(&rest, m->arena));) {
		size_t shared = count_shared_words(line, described);

		if (shared > most && !strstr(other, whole_line(m, line))) {
			best = whole_line(m, line);
			most = shared;
		}
	}
	adopt(m, pattern, side, best);
}

/* The first line that differs, after the one before it: all that shows lines in another order. */
static void make_of_first_difference(struct maker *m, struct patterns *patterns)
{
	const char *bad = m->words[SIDE_BAD], *good = m->words[SIDE_GOOD];
	size_t line = 0, before = 0;

	for (size_t i = 0; bad[i] && bad[i] == good[i]; i++) {
		if (bad[i] == ';') {
			before = line;
			line = i + 1;
		}
	}
	for (enum side side = SIDE_BAD; side < NR_SIDES; side++) {
		const char *words = m->words[side];
		size_t length = line - before + strcspn(words + line, ";");

		adopt(m, side == SIDE_GOOD ? &patterns->right : &patterns->wrong, side,
		      format(m->arena, "%s%.*s", line ? "" : "^", (int)MIN(length, LONGEST_LINE),
			     words + before));
	}
}

/*
 * Once the wrong answer is gone, the word in which the right one differs is enough. The words
 * around it may be the good subject's own.
 */
static void loosen_right(struct maker *m, struct patterns *patterns)
{
	const char *rest = patterns->right.expression;
	size_t length;

	for (rest = find_word(rest, &length); length; rest = find_word(rest + length, &length)) {
		const char *word = format(m->arena, "%.*s", (int)length, rest);

		if (!has_word(patterns->wrong.expression, " ?", word, " "))
			adopt(m, &patterns->right, SIDE_GOOD, format(m->arena, " %s ", word));
	}
}

static bool has_any(const struct patterns *patterns)
{
	return patterns->right.expression || patterns->wrong.expression;
}

bool patterns_make(struct patterns *patterns, struct replay *replay)
{
	const struct finding *finding = &replay->finding;
	struct maker m = { .replay = replay, .finding = finding, .arena = &replay->arena };
	struct difference_text text = difference_describe(finding->difference, m.arena);

	for (enum side side = SIDE_BAD; side < NR_SIDES; side++) {
		m.outputs[side] = text_string(&replay->runs[side].process.out);
		m.words[side] = words_of_output(m.outputs[side], m.arena);
	}
	if (finding->right)
		make_for_side(&m, &patterns->right, SIDE_GOOD, finding->right);
	if (finding->wrong)
		make_for_side(&m, &patterns->wrong, SIDE_BAD, finding->wrong);
	if (finding->right && !finding->right->stack && patterns->right.expression &&
	    patterns->wrong.expression)
		loosen_right(&m, patterns);
	if (has_any(patterns))
		return true;
	patterns->has_whole_lines = true;
	if (finding->difference->how != DEVIATION_MISPLACED) {
		make_of_odd_line(&m, &patterns->right, SIDE_GOOD, text.expected);
		make_of_odd_line(&m, &patterns->wrong, SIDE_BAD, text.got);
	}
	if (!has_any(patterns) && !replay->runs[SIDE_GOOD].fault)
		make_of_first_difference(&m, patterns);
	return has_any(patterns);
}
