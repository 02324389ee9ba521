// SPDX-License-Identifier: LGPL-2.1-or-later
/* The records that change no thread, and the features that a header may have. */
#include "harness/explore/steps.h"

enum {
	COUNT_BITS = 40,
	MEMORY_BITS = 44,
	MOST_NODES = 4,
	MOST_ARGUMENTS = 5,
	TOPOLOGY_BITS = 10,
	SHIFT_BITS = 5,
	CACHE_LEVELS = 3,
	AUX_FLAG_BITS = 4,
	SMALL_BITS = 15,
	INT_BITS = 31,
	CLOCK_BITS = 60,
	BPF_PROGRAM_LOADED = 1,
};

typedef void notice_fn(struct recorder *r);

static void write_lost(struct recorder *r)
{
	recorder_begin(r, "LOST", 0);
	recorder_number(r, "id", setup_id(r->setup, 0, r->place));
	recorder_random(r, "lost", COUNT_BITS);
}

static void write_lost_samples(struct recorder *r)
{
	recorder_begin(r, "LOST_SAMPLES", 0);
	recorder_random(r, "lost", COUNT_BITS);
}

static void write_throttle(struct recorder *r)
{
	recorder_begin(r, chance_one_in(r->step->seed, "on", 2) ? "THROTTLE" : "UNTHROTTLE", 0);
	recorder_number(r, "time", r->step->time);
	recorder_number(r, "id", setup_id(r->setup, 0, r->place));
	recorder_number(r, "stream_id", setup_id(r->setup, 0, r->place));
}

static void write_switch(struct recorder *r)
{
	const struct task *other =
		model_choose_task(&r->model, chance_below(r->step->seed, "other", NR_TASKS));
	bool is_out = chance_one_in(r->step->seed, "out", 2);

	recorder_begin(r, other == r->task ? "SWITCH" : "SWITCH_CPU_WIDE", is_out * SWITCHES_OUT);
	if (other != r->task) {
		recorder_number(r, "pid", (u64)other->pid);
		recorder_number(r, "tid", (u64)other->tid);
	}
	recorder_means_number(r, "out", is_out);
}

static void write_cgroup(struct recorder *r)
{
	recorder_begin(r, "CGROUP", 0);
	recorder_random(r, "id", 64);
	text_puts(&r->line, " path=/made/up.slice");
}

static void write_aux(struct recorder *r)
{
	recorder_begin(r, "AUX", 0);
	recorder_random(r, "offset", 64);
	recorder_random(r, "size", COUNT_BITS);
	recorder_random(r, "flags", AUX_FLAG_BITS);
}

static void write_trace_start(struct recorder *r)
{
	recorder_begin(r, "ITRACE_START", 0);
	recorder_number(r, "pid", (u64)r->task->pid);
	recorder_number(r, "tid", (u64)r->task->tid);
}

static void write_clock_conversion(struct recorder *r)
{
	recorder_begin(r, "TIME_CONV", 0);
	recorder_random(r, "shift", SHIFT_BITS);
	recorder_random(r, "mult", 32);
	recorder_random(r, "zero", COUNT_BITS);
	recorder_random(r, "cycles", COUNT_BITS);
	recorder_random(r, "mask", 64);
	recorder_number(r, "has_zero", 1);
	recorder_random(r, "is_short", 1);
}

static void write_hardware_id(struct recorder *r)
{
	recorder_begin(r, "AUX_OUTPUT_HW_ID", 0);
	recorder_random(r, "hw_id", 64);
}

static void write_bpf_event(struct recorder *r)
{
	recorder_begin(r, "BPF_EVENT", 0);
	recorder_number(r, "type", BPF_PROGRAM_LOADED);
	recorder_random(r, "id", INT_BITS);
}

static void write_compression(struct recorder *r)
{
	text_puts(&r->line, "COMPRESSED version=0 type=1 buffer_size=0x81000");
	recorder_random(r, "level", SMALL_BITS);
	recorder_random(r, "ratio", SMALL_BITS);
}

static void write_clock(struct recorder *r)
{
	text_puts(&r->line, "CLOCK_DATA version=1 id=1");
	recorder_random(r, "wall_ns", CLOCK_BITS);
	recorder_random(r, "clock_ns", CLOCK_BITS);
}

static void write_capabilities(struct recorder *r)
{
	text_printf(&r->line,
		    "CPU_PMU_CAPS nr=2 name=branches value=%u name=pmu_name value=made-up",
		    chance_below(r->step->seed, "branches", BIT(TOPOLOGY_BITS)));
}

static void write_cache(struct recorder *r)
{
	text_puts(&r->line, "CACHE version=1");
	recorder_number(r, "level", 1 + chance_below(r->step->seed, "level", CACHE_LEVELS));
	text_puts(&r->line, " line_size=64 sets=128 ways=4 type=Data size=32K cpus=\"0\"");
}

static void write_pmus(struct recorder *r)
{
	text_puts(&r->line, "PMU_MAPPINGS type=1 name=software");
	recorder_number(r, "type",
			TRACE_PMU_TYPE + chance_edge(r->step->seed, "type", TOPOLOGY_BITS));
	text_puts(&r->line, " name=made_up");
}

static void write_memory(struct recorder *r)
{
	text_puts(&r->line, "TOTAL_MEM");
	recorder_random(r, "total_memory", MEMORY_BITS);
}

static void write_sample_time(struct recorder *r)
{
	text_puts(&r->line, "SAMPLE_TIME");
	recorder_number(r, "first_time", r->setup->sketch->window_start);
	recorder_number(r, "last_time", r->setup->sketch->window_end);
}

static void write_nodes(struct recorder *r)
{
	unsigned int count = 1 + chance_below(r->step->seed, "nodes", MOST_NODES);

	text_puts(&r->line, "NUMA_TOPOLOGY");
	for (unsigned int node = 0; node < MIN(count, r->setup->nr_cpus); node++) {
		u64 seed = chance_nth(r->step->seed, node);
		u64 total = chance_edge(seed, "total", MEMORY_BITS);

		recorder_number(r, "node", node);
		recorder_number(r, "total", total);
		recorder_number(r, "free", total & chance_any(seed, "free"));
		text_printf(&r->line, " cpus=\"%u\"", node);
	}
}

static void write_topology(struct recorder *r)
{
	unsigned int last = r->setup->nr_cpus - 1;

	text_printf(&r->line, "CPU_TOPOLOGY sockets=0-%u threads=0-%u", last, last);
	for (unsigned int cpu = 0; cpu <= last; cpu++) {
		u64 seed = chance_nth(r->step->seed, cpu);

		recorder_number(r, "core", chance_edge(seed, "core", TOPOLOGY_BITS));
		recorder_number(r, "socket", chance_edge(seed, "socket", TOPOLOGY_BITS));
	}
}

static void write_command_line(struct recorder *r)
{
	static const char *const words[] = { "record", "-a", "--", "./made-up", "-e" };
	unsigned int count = chance_below(r->step->seed, "arguments", MOST_ARGUMENTS);

	text_puts(&r->line, "CMDLINE argument=perf");
	for (unsigned int i = 0; i < count; i++)
		text_printf(&r->line, " argument=%s",
			    chance_of(chance_nth(r->step->seed, i), "word", words));
}

static void write_feature(struct recorder *r)
{
	static notice_fn *const features[] = { write_memory,	  write_sample_time,  write_nodes,
					       write_topology,	  write_command_line, write_cache,
					       write_pmus,	  write_compression,  write_clock,
					       write_capabilities };
	unsigned int choice = chance_below(r->step->seed, "feature", ARRAY_SIZE(features));

	if (r->features_written & BIT(choice) || (features[choice] == write_compression &&
						  !sketch_has(r->setup->sketch, WITH_COMPRESSION)))
		return;
	r->features_written |= BIT(choice);
	r->line.size = 0;
	features[choice](r);
	text_printf(r->out, "feature   %s\n", text_string(&r->line));
}

void step_notice(struct recorder *r)
{
	static notice_fn *const records[] = { write_lost,	 write_lost_samples,
					      write_throttle,	 write_switch,
					      write_cgroup,	 write_aux,
					      write_trace_start, write_clock_conversion,
					      write_hardware_id, write_bpf_event };

	if (r->setup->sketch->question == ASK_HEADER) {
		write_feature(r);
		return;
	}
	chance_of(r->step->seed, "notice", records)(r);
	recorder_end(r);
}
