// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the samples of a trace are what the emulator executed, thread by thread and in order. */
#include <ctype.h>

#include "harness/executed.h"

static void add_value(struct traced_line *line, u64 value)
{
	if (line->count < MOST_TRACED_VALUES)
		line->values[line->count++] = value;
}

/* Flags are words, and of those after "tr end" only the truth of the branch itself is judged. */
static void parse_words(struct traced_line *line, char *rest, enum traced_view view)
{
	u64 value;

	for (char *word; (word = next_word(&rest));) {
		size_t used = strlen(line->kind);

		if (starts_with(word, "0x") && strchr(word, '/')) {
			add_value(line, strtoull(word, &word, 16));
			add_value(line, strtoull(word + 1, NULL, 16));
		} else if (parse_u64(word, 16, &value)) {
			add_value(line, value);
		} else if (view == VIEW_FLAGS && isalpha((u8)*word) &&
			   !starts_with(line->kind, "tr ")) {
			snprintf(line->kind + used, sizeof(line->kind) - used, "%s%s",
				 used ? " " : "", word);
		}
	}
}

static void parse_output(struct traced_threads *got, const struct hearing *h, enum traced_view view)
{
	struct traced_thread *thread = NULL;
	struct lines lines = { 0 };

	text_puts(&lines.text, h->output);
	text_string(&lines.text);
	for (char *text; (text = lines_next(&lines));) {
		char *bracket = strchr(text, '[');
		struct traced_line line = { 0 };

		/* A frame of a stack has no CPU before it. */
		if (!bracket && thread && thread->lines.count) {
			parse_words(&thread->lines.at[thread->lines.count - 1], text, view);
			continue;
		}
		line.cpu = bracket ? (s32)strtol(bracket + 1, &bracket, 10) : -1;
		thread = traced_thread(got, (s32)strtol(text, NULL, 10), line.cpu);
		parse_words(&line, bracket ? bracket : text, view);
		if (view != VIEW_BRANCHES || line.count != 2 || line.values[1])
			append(&thread->lines, line);
	}
	lines_close(&lines);
}

static bool is_same(const struct traced_line *a, const struct traced_line *b)
{
	return a->cpu == b->cpu && a->count == b->count && same_string(a->kind, b->kind) &&
	       !memcmp(a->values, b->values, a->count * sizeof(u64));
}

static const char *describe(struct arena *arena, const struct traced_thread *thread, size_t index)
{
	const struct traced_line *line = index < thread->lines.count ? &thread->lines.at[index] :
								       NULL;
	struct text text = { 0 };

	if (!line)
		return "no more samples";
	text_printf(&text, "on CPU %d%s%s", line->cpu, *line->kind ? ", " : "", line->kind);
	for (size_t i = 0; i < line->count; i++)
		text_printf(&text, " %" PRIx64, line->values[i]);
	return keep_text(arena, &text);
}

static size_t common(const struct traced_line *want, size_t count, const struct traced_thread *got,
		     size_t at)
{
	size_t same = 0;

	while (same < count && at + same < got->lines.count &&
	       is_same(&want[same], &got->lines.at[at + same]))
		same++;
	return same;
}

/* Each stretch must come whole. After a wrong one, the next is looked for further on. */
static void compare(struct outcome *o, const struct traced_thread *want,
		    const struct traced_thread *got)
{
	s32 tid = (s32)want->key;
	bool in_step = true;
	size_t next = 0;

	for (size_t first = 0, end; first < want->lines.count; first = end) {
		const struct traced_line *stretch = &want->lines.at[first];
		size_t at = next, same;

		for (end = first + 1; end < want->lines.count && !want->lines.at[end].begins;)
			end++;
		while (at < got->lines.count && common(stretch, end - first, got, at) < end - first)
			at++;
		same = common(stretch, end - first, got, next);
		if (at < got->lines.count && at > next && in_step)
			outcome_add_extra(o,
					  format(&o->arena, "thread %d, before its sample %zu", tid,
						 first + 1),
					  describe(&o->arena, got, next));
		in_step = at < got->lines.count;
		if (in_step)
			outcome_add_right(o);
		else
			outcome_add(o,
				    (struct mark){ next + same < got->lines.count ? WRONG :
						   same				  ? SHORT :
										    MISSING,
						   (unsigned int)same },
				    (struct difference){ format(&o->arena,
								"thread %d, its sample %zu", tid,
								first + same + 1),
							 describe(&o->arena, want, first + same),
							 describe(&o->arena, got, next + same) });
		next = in_step ? at + end - first : next;
	}
	if (in_step && next < got->lines.count)
		outcome_add_extra(o, format(&o->arena, "thread %d, after its last sample", tid),
				  describe(&o->arena, got, next));
}

int judge_trace(const struct hearing *h)
{
	static const char views[] =
		"instructions branches flags calls returns stacks last-branches";
	const struct words *words = &h->test->c->details;
	int view = words->all.count ? word_index(views, " ", words->all.at[0]) : -1, result;
	struct traced_threads want = { 0 }, got = { 0 };
	u64 period = 1;

	if (view < 0 || (words->all.count > 1 && !parse_u64(words->all.at[1], 10, &period)))
		return fail(h->error,
			    "%s: after \"truth trace\" comes one of %s, and perhaps a period",
			    h->test->c->path, views);
	h->outcome->noun = "stretches";
	result = executed_read(&want, h, (enum traced_view)view, period);
	got.by_cpu = want.by_cpu;
	parse_output(&got, h, (enum traced_view)view);
	array_for_each(thread, &got.all)
		traced_thread(&want, (s32)(*thread)->key, (s32)((*thread)->key >> 32));
	array_for_each(thread, &want.all)
		compare(h->outcome, *thread,
			traced_thread(&got, (s32)(*thread)->key, (s32)((*thread)->key >> 32)));
	traced_threads_free(&want);
	traced_threads_free(&got);
	return result;
}
