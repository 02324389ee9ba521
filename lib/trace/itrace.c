// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/itrace.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

enum { DEFAULT_FRAMES = 16, DEFAULT_BRANCHES = 64 };

static bool take_number(const char **letters, u64 *number)
{
	const char *digits = *letters + strspn(*letters, ", ");
	char *end;

	if (!isdigit((u8)*digits))
		return false;
	*number = strtoull(digits, &end, 10);
	*letters = end;
	return true;
}

/* A time counts as so many instructions, at one a nanosecond, as in perf's Arm decoders. */
static int take_period(struct itrace *itrace, const char **letters, struct pp_error *error)
{
	static const struct unit {
		const char *name;
		u64 scale;
	} units[] = {
		{ .name = "i", .scale = 1 },
		{ .name = "t", .scale = 1 },
		{ .name = "ns", .scale = 1 },
		{ .name = "us", .scale = NSEC_PER_USEC },
		{ .name = "ms", .scale = NSEC_PER_MSEC },
		{ .name = "", .scale = 1 },
	};
	const struct unit *unit = units;
	u64 number;

	if (!take_number(letters, &number))
		return 0;
	while (!starts_with(*letters, unit->name))
		unit++;
	*letters += strlen(unit->name);
	if (number > INT64_MAX / unit->scale)
		return fail(error, "--itrace: the period after i is too long");
	itrace->period = MAX(number * unit->scale, 1);
	return 0;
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

/* False if @letter is not one of those that set a flag. */
static bool choose(struct itrace *itrace, char letter)
{
	const struct {
		char letter;
		bool *flag;
	} choices[] = {
		{ .letter = 'i', .flag = &itrace->instructions },
		{ .letter = 'b', .flag = &itrace->branches },
		{ .letter = 'c', .flag = &itrace->calls },
		{ .letter = 'r', .flag = &itrace->returns },
		{ .letter = 'e', .flag = &itrace->errors },
		{ .letter = 'f', .flag = &itrace->first_level_cache },
		{ .letter = 'm', .flag = &itrace->last_level_cache },
		{ .letter = 't', .flag = &itrace->tlb },
		{ .letter = 'a', .flag = &itrace->remote_access },
		{ .letter = 'M', .flag = &itrace->memory },
		{ .letter = 'Z', .flag = &itrace->timeless },
		{ .letter = 'T', .flag = &itrace->trusts_timestamps },
	};

	for (size_t i = 0; i < ARRAY_SIZE(choices); i++) {
		if (choices[i].letter == letter) {
			*choices[i].flag = true;
			return true;
		}
	}
	return false;
}

/* With the number after it. */
static int take_letter(struct itrace *itrace, const char **letters, struct pp_error *error)
{
	char letter = *(*letters)++;

	if (letter == 'g')
		return take_size(&itrace->frames, letters, DEFAULT_FRAMES, error);
	if (letter == 'l')
		return take_size(&itrace->last_branches, letters, DEFAULT_BRANCHES, error);
	if (!choose(itrace, letter) && letter != ',' && letter != ' ')
		return fail(
			error,
			"--itrace: \"%c\" is not supported; the letters are i b c r l g e f m t a M T Z",
			letter);
	return letter == 'i' ? take_period(itrace, letters, error) : 0;
}

int itrace_parse(struct itrace *itrace, const char *letters, struct pp_error *error)
{
	while (*letters)
		if (take_letter(itrace, &letters, error) < 0)
			return -1;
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
	t->is_default = true;
	t->instructions = !t->for_script || t->frames || t->last_branches;
	t->branches = t->errors = t->first_level_cache = t->last_level_cache = true;
	t->tlb = t->remote_access = t->memory = true;
}
