// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/event_name.h"

/* As "perf record -e" takes it, and as the kernel's header has it. A table's index is the config.
 */
struct names {
	const char *option, *constant;
};

static const struct names hardware[] = {
	{ .option = "cycles", .constant = "CPU_CYCLES" },
	{ .option = "instructions", .constant = "INSTRUCTIONS" },
	{ .option = "cache-references", .constant = "CACHE_REFERENCES" },
	{ .option = "cache-misses", .constant = "CACHE_MISSES" },
	{ .option = "branches", .constant = "BRANCH_INSTRUCTIONS" },
	{ .option = "branch-misses", .constant = "BRANCH_MISSES" },
	{ .option = "bus-cycles", .constant = "BUS_CYCLES" },
	{ .option = "stalled-cycles-frontend", .constant = "STALLED_CYCLES_FRONTEND" },
	{ .option = "stalled-cycles-backend", .constant = "STALLED_CYCLES_BACKEND" },
	{ .option = "ref-cycles", .constant = "REF_CPU_CYCLES" },
};

static const struct names software[] = {
	{ .option = "cpu-clock", .constant = "CPU_CLOCK" },
	{ .option = "task-clock", .constant = "TASK_CLOCK" },
	{ .option = "page-faults", .constant = "PAGE_FAULTS" },
	{ .option = "context-switches", .constant = "CONTEXT_SWITCHES" },
	{ .option = "cpu-migrations", .constant = "CPU_MIGRATIONS" },
	{ .option = "minor-faults", .constant = "PAGE_FAULTS_MIN" },
	{ .option = "major-faults", .constant = "PAGE_FAULTS_MAJ" },
	{ .option = "alignment-faults", .constant = "ALIGNMENT_FAULTS" },
	{ .option = "emulation-faults", .constant = "EMULATION_FAULTS" },
	{ .option = "dummy", .constant = "DUMMY" },
	{ .option = "bpf-output", .constant = "BPF_OUTPUT" },
	{ .option = "cgroup-switches", .constant = "CGROUP_SWITCHES" },
};

static const struct names caches[] = {
	{ .option = "L1-dcache", .constant = "L1D" }, { .option = "L1-icache", .constant = "L1I" },
	{ .option = "LLC", .constant = "LL" },	      { .option = "dTLB", .constant = "DTLB" },
	{ .option = "iTLB", .constant = "ITLB" },     { .option = "branch", .constant = "BPU" },
	{ .option = "node", .constant = "NODE" },
};

static const struct names cache_operations[] = {
	{ .option = "load", .constant = "READ" },
	{ .option = "store", .constant = "WRITE" },
	{ .option = "prefetch", .constant = "PREFETCH" },
};

#define FIND(table, index) ((index) < ARRAY_SIZE(table) ? &(table)[index] : NULL)

static const struct names *counter_names(const struct attr *attr)
{
	if (attr->type == EVENT_HARDWARE)
		return FIND(hardware, (u32)attr->config);
	return attr->type == EVENT_SOFTWARE ? FIND(software, attr->config) : NULL;
}

struct cache_event {
	const struct names *cache, *operation;
	bool miss;
};

static bool decode_cache_event(const struct attr *attr, struct cache_event *event)
{
	enum { CACHE_SHIFT = 0, OPERATION_SHIFT = 8, RESULT_SHIFT = 16 }; /* a byte each */
	enum { ACCESS, MISS };
	u8 result = (u8)(attr->config >> RESULT_SHIFT);

	event->cache = FIND(caches, (u8)(attr->config >> CACHE_SHIFT));
	event->operation = FIND(cache_operations, (u8)(attr->config >> OPERATION_SHIFT));
	event->miss = result != ACCESS;
	return attr->type == EVENT_HW_CACHE && event->cache && event->operation && result <= MISS;
}

/* Adds @letter unless the attr excludes what it stands for. */
static void add_unless(struct text *out, u64 flags, u64 excluded, char letter)
{
	if (!(flags & excluded))
		text_putc(out, letter);
}

static void add_modifiers(struct text *out, u64 flags, bool exactly)
{
	u64 precise = bit_field(flags, ATTR_PRECISE_SHIFT, 2);
	bool levels = flags & (ATTR_EXCLUDE_KERNEL | ATTR_EXCLUDE_USER | ATTR_EXCLUDE_HV);
	/* perf excludes guests unless asked, so that alone is not worth a modifier. */
	bool places = flags & ATTR_EXCLUDE_HOST ||
		      (flags & ATTR_EXCLUDE_GUEST && (exactly || levels || precise));
	size_t start = out->size;

	text_putc(out, ':');
	if (levels) {
		add_unless(out, flags, ATTR_EXCLUDE_KERNEL, 'k');
		add_unless(out, flags, ATTR_EXCLUDE_USER, 'u');
		add_unless(out, flags, ATTR_EXCLUDE_HV, 'h');
	}
	text_fill(out, 'p', (long)precise);
	if (places) {
		add_unless(out, flags, ATTR_EXCLUDE_HOST, 'H');
		add_unless(out, flags, ATTR_EXCLUDE_GUEST, 'G');
	}
	if (out->size == start + 1)
		out->size = start;
}

static void name_cache_event(struct text *out, const struct cache_event *event)
{
	text_printf(out, "%s-%s", event->cache->option, event->operation->option);
	if (event->miss)
		text_puts(out, "-misses");
	else
		text_puts(out, ends_with(event->operation->option, "ch") ? "es" : "s");
}

static void name_breakpoint(struct text *out, const struct attr *attr)
{
	static const char letters[] = "rwx"; /* by the bits of bp_type */

	text_printf(out, "mem:0x%" PRIx64 ":", attr->config1);
	for (size_t bit = 0; letters[bit]; bit++)
		if (attr->bp_type & BIT(bit))
			text_putc(out, letters[bit]);
}

static void add_name(struct text *out, const struct attr *attr, bool exactly)
{
	const struct names *counter = counter_names(attr);
	struct cache_event cache;

	if (counter) {
		text_puts(out, counter->option);
	} else if (decode_cache_event(attr, &cache)) {
		name_cache_event(out, &cache);
	} else if (attr->type == EVENT_RAW) {
		text_printf(out, "raw 0x%" PRIx64, attr->config);
	} else if (attr->type == EVENT_BREAKPOINT) {
		name_breakpoint(out, attr);
	} else if (attr->type == EVENT_TRACEPOINT) {
		text_puts(out, "unknown tracepoint");
		return;
	} else if (exactly) {
		text_printf(out, "unknown event PMU=%u config=%#" PRIx64, attr->type, attr->config);
		return;
	} else {
		text_printf(out, "unknown attr type: %u", attr->type);
		return;
	}
	add_modifiers(out, attr->flags, exactly);
}

void name_event(struct text *out, const struct attr *attr)
{
	add_name(out, attr, false);
}

void name_event_exactly(struct text *out, const struct attr *attr)
{
	add_name(out, attr, true);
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
