// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/sketch.h"

enum { START_BITS = 56, SHORT_PAUSE_BITS = 12, LONG_PAUSE_BITS = 44, LONG_PAUSE_ONE_IN = 8 };

const char *question_name(enum question question)
{
	static const char *const names[NR_QUESTIONS] = {
		[ASK_SCRIPT] = "script",
		[ASK_REPORT] = "report",
		[ASK_DUMP] = "dump",
		[ASK_HEADER] = "header",
		[ASK_INJECT] = "inject",
		[ASK_SPE] = "spe",
		[ASK_TWIN_SCRIPT] = "twin-script",
		[ASK_TWIN_REPORT] = "twin-report",
	};

	return names[question];
}

/* Some scenarios have few ingredients, so that a known defect does not hide what is behind it. */
static u64 choose_ingredients(u64 seed)
{
	static const unsigned int rarities[] = { 2, 3, 6 };
	const u64 common = BIT(WITH_TIME) | BIT(STEP_MAP) | BIT(STEP_FORK) | BIT(STEP_RENAME);
	unsigned int rarity = chance_of(seed, "rarity", rarities);
	u64 chosen = BIT(STEP_SAMPLE);

	for (unsigned int i = 0; i < NR_INGREDIENTS; i++) {
		u64 own = chance_nth(chance_any(seed, "ingredients"), i);
		bool is_likely = common & BIT(i) || i > STEP_SAMPLE;

		if (chance_one_in(own, "on", rarity) || (is_likely && chance_one_in(own, "too", 2)))
			chosen |= BIT(i);
	}
	/* No perf reads a pipe in the other byte order: that one defect would take every shape. */
	if (chosen & BIT(WITH_BIG_ENDIAN))
		chosen &= ~BIT(WITH_PIPE);
	return chosen;
}

static u64 ingredients_of_traces(void)
{
	const u64 steps = BIT(STEP_NOTICE) - BIT(STEP_SAMPLE);

	return steps | BIT(WITH_PIPE) | BIT(WITH_MANY_CPUS) | BIT(WITH_OFFLINE_CPUS) |
	       BIT(WITH_MMAP2) | BIT(WITH_ODD_NAMES) | BIT(WITH_KERNEL) | BIT(WITH_PHYS_ADDR);
}

static void add_steps(struct sketch *sketch)
{
	static const unsigned int lengths[] = { 2, 8, 16, 32, 32, 64, 64, 200 };
	static const enum ingredient kinds[] = {
		STEP_SAMPLE, STEP_SAMPLE, STEP_SAMPLE, STEP_SAMPLE, STEP_MAP,
		STEP_MAP,    STEP_FORK,	  STEP_THREAD, STEP_EXEC,   STEP_RENAME,
		STEP_EXIT,   STEP_EXIT,	  STEP_ROUND,  STEP_NOTICE,
	};
	unsigned int count = chance_of(sketch->seed, "length", lengths);
	u64 time = 1 + chance_edge(sketch->seed, "start", START_BITS);

	for (unsigned int i = 0; i < count; i++) {
		u64 seed = chance_nth(chance_any(sketch->seed, "steps"), i);
		bool is_long = chance_one_in(seed, "long", LONG_PAUSE_ONE_IN);
		enum ingredient kind = chance_of(seed, "kind", kinds);

		time += chance_edge(seed, "pause", is_long ? LONG_PAUSE_BITS : SHORT_PAUSE_BITS);
		/* Nothing says whether a trace or a record of the same time comes first. */
		time += sketch->question == ASK_SPE;
		if (i == count - 1)
			kind = STEP_SAMPLE;
		append(&sketch->steps, (struct step){ .kind = kind, .time = time, .seed = seed });
	}
}

void sketch_make(struct sketch *sketch, const struct programs *programs, u64 seed, u64 number)
{
	static const enum question questions[] = {
		ASK_SCRIPT,	 ASK_SCRIPT,	  ASK_SCRIPT, ASK_SCRIPT, ASK_REPORT,
		ASK_REPORT,	 ASK_DUMP,	  ASK_DUMP,   ASK_HEADER, ASK_INJECT,
		ASK_TWIN_SCRIPT, ASK_TWIN_REPORT, ASK_SPE,
	};
	u64 own = chance_nth(chance_any(seed, "series"), number), one, other;

	*sketch = (struct sketch){
		.programs = programs,
		.seed = own,
		.question = chance_of(own, "question", questions),
		.ingredients = choose_ingredients(own),
	};
	if (sketch->question == ASK_SPE)
		sketch->ingredients &= ingredients_of_traces();
	add_steps(sketch);
	one = sketch->steps.at[chance_below(own, "one end", sketch->steps.count)].time;
	other = sketch->steps.at[chance_below(own, "other end", sketch->steps.count)].time;
	sketch->window_start = MIN(one, other);
	sketch->window_end = MAX(one, other);
}

void sketch_free(struct sketch *sketch)
{
	array_free(&sketch->steps);
}
