// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/itrace.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

enum { DEFAULT_FRAMES = 16, DEFAULT_BRANCHES = 64 };

static bool take_number(const char **letters, u64 *number)
{
	char *end;

	if (!isdigit((u8) * *letters))
		return false;
	*number = strtoull(*letters, &end, 10);
	*letters = end;
	return true;
}

/* A time counts as so many instructions, at one a nanosecond, as in perf's Arm decoders. */
static void take_period(struct itrace *itrace, const char **letters)
{
	static const struct {
		const char *name;
		u64 scale;
	} units[] = { { "i", 1 }, { "t", 1 }, { "ns", 1 }, { "us", 1000 }, { "ms", 1000000 } };

	if (!take_number(letters, &itrace->period))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (starts_with(*letters, units[i].name)) {
			itrace->period *= units[i].scale;
			*letters += strlen(units[i].name);
			break;
		}
	}
	itrace->period = MAX(itrace->period, 1);
}

static int take_size(u32 *size, const char **letters, u64 value, struct pp_error *error)
{
	take_number(letters, &value);
	if (!value || value > MOST_SYNTHESIZED)
		return fail(error, "--itrace: the size after g or l is from 1 to %d",
			    MOST_SYNTHESIZED);
	*size = (u32)value;
	return 0;
}

static bool *switch_for(struct itrace *itrace, char letter)
{
	static const char letters[] = "ibcrefmtaMZ";
	bool *const switches[] = {
		&itrace->instructions,	   &itrace->branches, &itrace->calls,
		&itrace->returns,	   &itrace->errors,   &itrace->first_level_cache,
		&itrace->last_level_cache, &itrace->tlb,      &itrace->remote_access,
		&itrace->memory,	   &itrace->timeless
	};
	const char *found = strchr(letters, letter);

	return found ? switches[found - letters] : NULL;
}

int itrace_parse(struct itrace *itrace, const char *letters, struct pp_error *error)
{
	while (*letters) {
		char letter = *letters++;
		bool *chosen = switch_for(itrace, letter);
		int result = 0;

		if (chosen)
			*chosen = true;
		else if (letter == 'g')
			result = take_size(&itrace->frames, &letters, DEFAULT_FRAMES, error);
		else if (letter == 'l')
			result = take_size(&itrace->last_branches, &letters, DEFAULT_BRANCHES,
					   error);
		else if (letter != ',' && letter != ' ')
			result = fail(
				error,
				"--itrace: \"%c\" is not supported; the letters are i b c r l g e f m t a M Z",
				letter);
		if (result < 0)
			return -1;
		if (letter == 'i')
			take_period(itrace, &letters);
	}
	if (itrace->branches)
		itrace->calls = itrace->returns = false;
	itrace->branches |= itrace->calls || itrace->returns;
	return 0;
}

bool itrace_chooses(const struct itrace *t)
{
	return t->instructions || t->branches || t->errors || t->first_level_cache ||
	       t->last_level_cache || t->tlb || t->remote_access || t->memory;
}

void itrace_complete(struct itrace *t)
{
	if (itrace_chooses(t))
		return;
	t->instructions = !t->for_script || t->frames || t->last_branches;
	t->branches = t->errors = t->first_level_cache = t->last_level_cache = true;
	t->tlb = t->remote_access = t->memory = true;
}
