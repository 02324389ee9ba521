// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/samples.h"

#include "base/lines.h"

/* The image is in the last brackets, and its path may have brackets of its own. */
static void cut_image(char *text, struct printed_frame *frame)
{
	size_t length = strlen(text);
	char *open = NULL;

	if (!length || text[length - 1] != ')')
		return;
	for (char *p = text; (p = strchr(p, '(')); p++)
		if ((p == text || p[-1] == ' ') &&
		    (p[1] == '/' || p[1] == '[' || starts_with(p, "(inlined)")))
			open = p;
	if (!open)
		return;
	text[length - 1] = '\0';
	frame->inlined = same_string(open + 1, "inlined");
	if (!frame->inlined)
		frame->image = last_component(open + 1);
	open[open > text ? -1 : 0] = '\0';
}

/* "7bc __kernel_rt_sigreturn+0x0 ([vdso])" */
static bool parse_frame(char *text, struct printed_frame *frame)
{
	char *plus;

	*frame = (struct printed_frame){ .image = "" };
	if (!parse_u64(next_word(&text), 16, &frame->address))
		return false;
	cut_image(text, frame);
	plus = strrchr(text, '+');
	frame->has_offset = plus && starts_with(plus, "+0x") &&
			    parse_u64(plus + 1, 16, &frame->offset);
	if (frame->has_offset)
		*plus = '\0';
	if (*text && !same_string(text, "[unknown]"))
		frame->symbol = text;
	return true;
}

static const char *find_time(const char *heading, struct arena *arena)
{
	static const char digits[] = "0123456789";

	for (const char *word = heading; *word; word += strcspn(word, " "), word += *word == ' ') {
		size_t whole = strspn(word, digits);
		size_t fraction = whole && word[whole] == '.' ? strspn(word + whole + 1, digits) :
								0;

		if (fraction >= 6 && word[whole + 1 + fraction] == ':')
			return must(arena_strndup(arena, word, whole + 1 + fraction));
	}
	return "";
}

static u64 key_of(const char *time)
{
	return hash_bytes(0, time, strlen(time));
}

void samples_parse(struct printed_samples *samples, const char *output, struct arena *arena)
{
	ARRAY(struct printed_frame) frames = { 0 };
	struct printed_frame frame, *kept;

	*samples = (struct printed_samples){ 0 };
	for (const char *whole; (whole = take_line(&output, arena));) {
		char *line = squeezed_line(arena, whole);

		if (!*line || *whole == '#')
			continue;
		if (samples->all.count && starts_with(line, "[unwind: ")) {
			samples->all.at[samples->all.count - 1].reason =
				strsep(&(char *){ line + strlen("[unwind: ") }, "]");
		} else if (*whole == '\t' && samples->all.count &&
			   parse_frame(must(arena_strdup(arena, line)), &frame)) {
			append(&frames, frame);
			samples->all.at[samples->all.count - 1].nr_frames++;
		} else {
			append(&samples->all,
			       (struct printed_sample){ line, find_time(line, arena) });
		}
	}
	kept = must(arena_copy(arena, frames.at, frames.count * sizeof(frame)));
	array_free(&frames);
	array_for_each(sample, &samples->all) {
		sample->frames = kept;
		kept += sample->nr_frames;
	}
	for (size_t i = samples->all.count; i--;) {
		struct printed_sample *sample = &samples->all.at[i];

		sample->same_time = hash_get(&samples->by_time, key_of(sample->time));
		(void)must(hash_set(&samples->by_time, key_of(sample->time), sample));
	}
}

void samples_free(struct printed_samples *samples)
{
	array_free(&samples->all);
	hash_free(&samples->by_time);
}

struct printed_sample *samples_claim(struct printed_samples *samples, const char *time)
{
	struct printed_sample *sample = hash_get(&samples->by_time, key_of(time));

	if (!sample || sample->claimed)
		return NULL;
	if (sample->same_time)
		hash_set(&samples->by_time, key_of(time), sample->same_time);
	sample->claimed = true;
	return sample;
}

bool sample_is_of(const struct printed_sample *sample, const char *tid)
{
	return has_word(sample->heading, " /", tid, " ");
}

void frame_print(struct text *out, const struct printed_frame *frame)
{
	if (!frame->symbol)
		text_printf(out, "%s@%03" PRIx64, frame->image,
			    same_string(frame->image, "[unknown]") ? frame->address :
								     frame->address & 0xfff);
	else if (frame->has_offset)
		text_printf(out, "%s+0x%" PRIx64, frame->symbol, frame->offset);
	else
		text_puts(out, frame->symbol);
}

const char *frames_describe(const struct printed_frame *frames, size_t count, struct arena *arena)
{
	struct text line = { 0 };

	for (size_t i = 0; i < count; i++) {
		text_puts(&line, i ? " " : "");
		frame_print(&line, &frames[i]);
	}
	return count ? keep_text(arena, &line) : "no frames";
}
