// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/counts.h"

#include <limits.h>

enum {
	NR_COUNTED_EVENTS = 2,
	COUNT_BITS = 40,
	TIME_BITS = 36,
	/*
	 * A counter ran for 1, 1/2 or 1/4 of the time, which is a power of two. So scaling is
	 * exact, also in floating point.
	 */
	NR_SHARES = 3,
	LARGEST_SCALE = 4,
	MASK_WORD_BITS = 32,
};

/* The types of perf's CPU_MAP record. */
enum cpu_map_type { CPUS_AS_LIST, CPUS_AS_MASK, CPUS_AS_RANGE };

static const char *const event_names[NR_COUNTED_EVENTS] = { "apples", "pears" };

struct counting {
	struct query *query;
	unsigned int cpus[BUSY_CPUS], nr_cpus; /* those that are counted, in rising order */
	u64 values[NR_COUNTED_EVENTS][BUSY_CPUS];
	u64 enabled;
	bool is_per_cpu, is_separated;
};

static void find_cpus(struct counting *c)
{
	const struct setup *setup = c->query->setup;
	const unsigned int last = setup->nr_cpus - 1;

	for (unsigned int cpu = 0; cpu < last; cpu++) {
		bool is_busy = false;

		for (unsigned int place = 0; place < BUSY_CPUS; place++)
			is_busy |= setup->cpus[place] == cpu;
		if (is_busy)
			c->cpus[c->nr_cpus++] = cpu;
	}
	/* That one is always busy. */
	c->cpus[c->nr_cpus++] = last;
}

static const char *cpu_list(const struct counting *c)
{
	struct text list = { 0 };

	for (unsigned int i = 0; i < c->nr_cpus; i++)
		text_printf(&list, "%s%u", i ? "," : "", c->cpus[i]);
	return keep_text(c->query->arena, &list);
}

static const char *cpu_mask(const struct counting *c, unsigned int word_bits)
{
	struct text mask = { 0 };

	for (unsigned int word = 0; word <= c->cpus[c->nr_cpus - 1] / word_bits; word++) {
		u64 bits = 0;

		for (unsigned int i = 0; i < c->nr_cpus; i++)
			bits |= c->cpus[i] / word_bits == word ? BIT(c->cpus[i] % word_bits) : 0;
		text_printf(&mask, "%s%#" PRIx64, word ? "," : "", bits);
	}
	return keep_text(c->query->arena, &mask);
}

static void state_cpu_map(struct counting *c)
{
	const u64 seed = c->query->setup->sketch->seed;
	const unsigned int first = c->cpus[0], last = c->cpus[c->nr_cpus - 1];
	const unsigned int word_bits = MASK_WORD_BITS << chance_below(seed, "wide mask", 2);

	if (last - first + 1 == c->nr_cpus && chance_one_in(seed, "range", 2))
		query_condition(c->query, "record", "CPU_MAP map_type=%d first=%u last=%u",
				CPUS_AS_RANGE, first, last);
	else if (chance_one_in(seed, "mask", 2))
		query_condition(c->query, "record", "CPU_MAP map_type=%d word_size=%u mask=%s",
				CPUS_AS_MASK, word_bits / CHAR_BIT, cpu_mask(c, word_bits));
	else
		query_condition(c->query, "record", "CPU_MAP map_type=%d cpus=%s", CPUS_AS_LIST,
				cpu_list(c));
}

static void state_machine(struct counting *c)
{
	static const char *const lists_of_all[] = { "possible", "present" };
	const struct setup *setup = c->query->setup;

	/* perf takes the counted CPUs from the machine that reads the file. */
	query_condition(c->query, "env", "SYSFS_PATH=machine/sys");
	query_condition(c->query, "file", "sys/devices/system/cpu/online");
	query_condition(c->query, "line", "%s", cpu_list(c));
	for (size_t i = 0; i < ARRAY_SIZE(lists_of_all); i++) {
		query_condition(c->query, "file", "sys/devices/system/cpu/%s", lists_of_all[i]);
		query_condition(c->query, "line", "0-%u", setup->nr_cpus - 1);
	}
	query_condition(c->query, "feature", "HOSTNAME hostname=made-up");
	query_condition(c->query, "feature", "NRCPUS cpus_available=%u cpus_online=%u",
			setup->nr_cpus, c->nr_cpus);
	query_condition(c->query, "feature", "EVENT_DESC");
	query_condition(c->query, "feature", "STAT");
	for (unsigned int event = 0; event < NR_COUNTED_EVENTS; event++)
		query_condition(
			c->query, "event",
			"name=%s type=%d size=128 config=%u sample_type=%#x read_format=%#x ids=%u",
			event_names[event], TRACE_PMU_TYPE, event + 1,
			(unsigned int)SAMPLE_IDENTIFIER,
			(unsigned int)(READ_TIME_ENABLED | READ_TIME_RUNNING), event + 1);
	query_condition(c->query, "record", "THREAD_MAP pid=-1 comm=all");
	state_cpu_map(c);
	/* Counts are added up over the CPUs, there are no intervals, and counts are scaled. */
	query_condition(c->query, "record",
			"STAT_CONFIG tag=0 value=1 tag=1 value=0 tag=2 value=1");
}

static void count_steps(struct counting *c)
{
	const struct sketch *sketch = c->query->setup->sketch;

	array_for_each(step, &sketch->steps) {
		const unsigned int event = chance_below(step->seed, "event", NR_COUNTED_EVENTS);

		if (step->kind != STEP_SAMPLE)
			continue;
		c->values[event][chance_below(step->seed, "cpu", c->nr_cpus)] +=
			chance_edge(step->seed, "count", COUNT_BITS);
		c->query->nr_samples++;
	}
	c->enabled = (u64)LARGEST_SCALE << chance_below(sketch->seed, "enabled", TIME_BITS);
}

/* @cpu is NULL for the sum over the CPUs. */
static void state_count(struct counting *c, unsigned int event, const unsigned int *cpu, u64 value,
			unsigned int scale)
{
	const u64 run_time = c->enabled / scale * (cpu ? 1 : c->nr_cpus);
	struct text rest = { 0 };

	if (cpu)
		text_printf(&rest, " cpu=%u", *cpu);
	text_printf(&rest, " event=%s value=%" PRIu64, event_names[event], value * scale);
	if (scale > 1)
		text_printf(&rest, " running=%u", 100 / scale);
	if (c->is_separated)
		text_printf(&rest, " run_time=%" PRIu64, run_time);
	query_condition(c->query, "fact", "count%s", keep_text(c->query->arena, &rest));
}

static void state_event(struct counting *c, unsigned int event)
{
	const u64 seed = chance_nth(c->query->setup->sketch->seed, event);
	const unsigned int scale = 1U << chance_below(seed, "share", NR_SHARES);
	u64 sum = 0;

	for (unsigned int i = 0; i < c->nr_cpus; i++) {
		query_condition(c->query, "record",
				"STAT id=%u cpu=%u thread=0 value=%" PRIu64 " enabled=%" PRIu64
				" running=%" PRIu64,
				event + 1, c->cpus[i], c->values[event][i], c->enabled,
				c->enabled / scale);
		if (c->is_per_cpu)
			state_count(c, event, &c->cpus[i], c->values[event][i], scale);
		sum += c->values[event][i];
	}
	if (!c->is_per_cpu)
		state_count(c, event, NULL, sum, scale);
}

void ask_stat(struct query *query, struct text *command)
{
	const u64 seed = query->setup->sketch->seed;
	struct counting c = {
		.query = query,
		.is_per_cpu = chance_one_in(seed, "per cpu", 2),
		.is_separated = chance_one_in(seed, "separated", 2),
	};

	query_condition(query, "requires", "option stat report --per-socket");
	find_cpus(&c);
	state_machine(&c);
	count_steps(&c);
	for (unsigned int event = 0; event < NR_COUNTED_EVENTS; event++)
		state_event(&c, event);
	query_condition(query, "record", "STAT_ROUND type=1 time=%" PRIu64, c.enabled);
	if (!c.is_separated)
		query_condition(query, "fact", "elapsed time=%" PRIu64, c.enabled);
	text_printf(command, "stat%s report%s", c.is_separated ? " -x ;" : "",
		    c.is_per_cpu ? " -A" : "");
}
