// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/memory.h"

#include <unistd.h>

void out_of_memory(void)
{
	fputs("perfproof: out of memory\n", stderr);
	_exit(2);
}

char *keep_text(struct arena *arena, struct text *text)
{
	char *string = must(arena_strndup(arena, text_string(text), text->size));

	(void)must(!text->failed);
	text_free(text);
	return string;
}
