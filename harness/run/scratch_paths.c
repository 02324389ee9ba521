// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/scratch_paths.h"

static const char *shortened(const char *text, const char *machine)
{
	size_t length = strlen(machine);

	return text && starts_with(text, machine) && text[length] == '/' ? text + length + 1 : text;
}

static void shorten_item(struct facts *seen, struct fact_item *item, const char *machine)
{
	struct fact_frame *frames;

	item->key = shortened(item->key, machine);
	for (size_t i = 0; i < item->nr_facts; i++)
		item->facts[i].text = shortened(item->facts[i].text, machine);
	if (!item->nr_frames)
		return;
	frames = must(arena_copy(&seen->arena, item->frames, item->nr_frames * sizeof(*frames)));
	for (size_t i = 0; i < item->nr_frames; i++)
		frames[i].file = shortened(frames[i].file, machine);
	item->frames = frames;
}

void shorten_scratch_paths(struct facts *seen, const char *machine)
{
	array_for_each(item, &seen->items)
		shorten_item(seen, *item, machine);
}
