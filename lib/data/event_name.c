// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/event_name.h"

struct names {
	const char *option, *constant;
};

static const struct names hardware[] = {
	{ "cycles", "CPU_CYCLES" },
	{ "instructions", "INSTRUCTIONS" },
	{ "cache-references", "CACHE_REFERENCES" },
	{ "cache-misses", "CACHE_MISSES" },
	{ "branches", "BRANCH_INSTRUCTIONS" },
	{ "branch-misses", "BRANCH_MISSES" },
	{ "bus-cycles", "BUS_CYCLES" },
	{ "stalled-cycles-frontend", "STALLED_CYCLES_FRONTEND" },
	{ "stalled-cycles-backend", "STALLED_CYCLES_BACKEND" },
	{ "ref-cycles", "REF_CPU_CYCLES" },
};

static const struct names software[] = {
	{ "cpu-clock", "CPU_CLOCK" },
	{ "task-clock", "TASK_CLOCK" },
	{ "page-faults", "PAGE_FAULTS" },
	{ "context-switches", "CONTEXT_SWITCHES" },
	{ "cpu-migrations", "CPU_MIGRATIONS" },
	{ "minor-faults", "PAGE_FAULTS_MIN" },
	{ "major-faults", "PAGE_FAULTS_MAJ" },
	{ "alignment-faults", "ALIGNMENT_FAULTS" },
	{ "emulation-faults", "EMULATION_FAULTS" },
	{ "dummy", "DUMMY" },
	{ "bpf-output", "BPF_OUTPUT" },
	{ "cgroup-switches", "CGROUP_SWITCHES" },
};

static const struct names caches[] = {
	{ "L1-dcache", "L1D" }, { "L1-icache", "L1I" }, { "LLC", "LL" },    { "dTLB", "DTLB" },
	{ "iTLB", "ITLB" },	{ "branch", "BPU" },	{ "node", "NODE" },
};

static const struct names cache_operations[] = {
	{ "load", "READ" },
	{ "store", "WRITE" },
	{ "prefetch", "PREFETCH" },
};

#define FIND(table, index) ((index) < ARRAY_SIZE(table) ? &(table)[index] : NULL)

static const struct names *counter_names(const struct attr *attr)
{
	if (attr->type == EVENT_HARDWARE)
		return FIND(hardware, attr->config);
	return attr->type == EVENT_SOFTWARE ? FIND(software, attr->config) : NULL;
}

struct cache_event {
	const struct names *cache, *operation;
	bool miss;
};

static bool decode_cache_event(const struct attr *attr, struct cache_event *event)
{
	event->cache = FIND(caches, bit_field(attr->config, 0, 8));
	event->operation = FIND(cache_operations, bit_field(attr->config, 8, 8));
	event->miss = bit_field(attr->config, 16, 8);
	return attr->type == EVENT_HW_CACHE && event->cache && event->operation &&
	       bit_field(attr->config, 16, 8) < 2;
}

static void add_modifiers(struct text *out, u64 flags)
{
	u64 precise = bit_field(flags, ATTR_PRECISE_SHIFT, 2);
	bool levels = flags & (ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_USER | ATTR_EXCLUDE_HV);
	bool guest_excluded = flags & ATTR_EXCLUDE_GUEST;
	size_t start = out->size;

	text_putc(out, ':');
	if (levels)
		text_printf(out, "%s%s%s", flags & ATTR_EXCLUDE_KERNEL ? "" : "k",
			    flags & ATTR_EXCLUDE_USER ? "" : "u",
			    flags & ATTR_EXCLUDE_HV ? "" : "h");
	text_fill(out, 'p', (long)precise);
	if (flags & ATTR_EXCLUDE_HOST || guest_excluded == (levels || precise))
		text_printf(out, "%s%s", flags & ATTR_EXCLUDE_HOST ? "" : "H",
			    guest_excluded ? "" : "G");
	if (out->size == start + 1)
		out->size = start;
}

void name_event(struct text *out, const struct attr *attr)
{
	const struct names *counter = counter_names(attr);
	struct cache_event cache;

	if (counter) {
		text_puts(out, counter->option);
	} else if (decode_cache_event(attr, &cache)) {
		text_printf(out, "%s-%s%s", cache.cache->option, cache.operation->option,
			    cache.miss				    ? "-misses" :
			    cache.operation == &cache_operations[2] ? "es" :
								      "s");
	} else if (attr->type == EVENT_RAW) {
		text_printf(out, "raw 0x%" PRIx64, attr->config);
	} else if (attr->type == EVENT_BREAKPOINT) {
		text_printf(out, "mem:0x%" PRIx64 ":%s%s%s", attr->config1,
			    attr->bp_type & 1 ? "r" : "", attr->bp_type & 2 ? "w" : "",
			    attr->bp_type & 4 ? "x" : "");
	} else if (attr->type == EVENT_TRACEPOINT) {
		text_puts(out, "unknown tracepoint");
		return;
	} else {
		text_printf(out, "unknown attr type: %u", attr->type);
		return;
	}
	add_modifiers(out, attr->flags);
}

void name_event_config(struct text *out, const struct attr *attr)
{
	const struct names *counter = counter_names(attr);
	struct cache_event cache;

	if (counter)
		text_printf(out, "PERF_COUNT_%s_%s", attr->type == EVENT_HARDWARE ? "HW" : "SW",
			    counter->constant);
	else if (decode_cache_event(attr, &cache))
		text_printf(out,
			    "PERF_COUNT_HW_CACHE_RESULT_%s | PERF_COUNT_HW_CACHE_OP_%s | "
			    "PERF_COUNT_HW_CACHE_%s",
			    cache.miss ? "MISS" : "ACCESS", cache.operation->constant,
			    cache.cache->constant);
}
