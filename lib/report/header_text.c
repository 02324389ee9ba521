// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/header_text.h"

#include <time.h>

#include "report/attr_text.h"
#include "report/value_text.h"

struct printer {
	struct text out;
	size_t line_start;
	const struct header *header;
	const struct features *f;
	struct tracepoints *tracepoints;
	bool as_7_2; /* its words, and not those of 6.12 */
};

/* The last that each of those versions knows. */
enum { LAST_FEATURE_OF_6_12 = FEATURE_PMU_CAPS, LAST_FEATURE_OF_7_2 = FEATURE_CLN_SIZE };

/* A header is printed as the perf that wrote it would, and the features tell which that was. */
static bool is_newer_than_6_12(const struct features *f)
{
	for (unsigned int feature = LAST_FEATURE_OF_6_12 + 1; feature < NR_KNOWN_FEATURES;
	     feature++)
		if (f->present[feature])
			return true;
	return false;
}

/* Makes what was added since the last line into one, whatever the strings in it hold. */
static void end_line(struct printer *p)
{
	text_string(&p->out);
	if (!p->out.failed)
		make_printable(p->out.data + p->line_start);
	text_putc(&p->out, '\n');
	p->line_start = p->out.size;
}

#define add(p, ...) text_printf(&(p)->out, __VA_ARGS__)
#define line(p, ...) (add(p, __VA_ARGS__), end_line(p))
#define for_each(item, list) \
	for (__auto_type item = (list).at; item && item < (list).at + (list).count; item++)

static void print_command(struct printer *p)
{
	add(p, "# cmdline : ");
	for_each(argument, p->f->command) {
		for (const char *c = *argument; *c; c++)
			add(p, "%s%c", *c == '\'' ? "\\" : "", *c);
		add(p, " ");
	}
	end_line(p);
}

static void print_events(struct printer *p)
{
	const struct attr_style style = { .equals = " = ",
					  .types_as_constants = p->as_7_2,
					  .features = p->f,
					  .tracepoints = p->tracepoints };

	for_each(event, p->f->events) {
		add(p, "# event : name = %s, ", event->name);
		for (u64 i = 0; i < event->ids.count; i++)
			add(p, "%s %" PRIu64, i ? "," : ", id = {", event->ids.at[i]);
		if (event->ids.count)
			add(p, " }");
		add(p, ", ");
		print_attr(&p->out, &event->attr, &style);
		end_line(p);
	}
}

static void print_cpu_topology(struct printer *p)
{
	const __typeof__(p->f->topology) *t = &p->f->topology;

	for_each(cpus, t->sockets)
		line(p, "# sibling sockets : %s", *cpus);
	for_each(cpus, t->dies)
		line(p, "# sibling dies    : %s", *cpus);
	for_each(cpus, t->threads)
		line(p, "# sibling threads : %s", *cpus);
	if (!t->has_places)
		line(p, "# Core ID and Socket ID information is not available");
	for_each(place, t->places) {
		add(p, "# CPU %td: Core ID %d, ", place - t->places.at, place->core);
		if (t->dies.count)
			add(p, "Die ID %d, ", place->die);
		line(p, "Socket ID %d", place->socket);
	}
}

static void print_numa(struct printer *p)
{
	for_each(node, p->f->numa) {
		line(p, "# node%u meminfo  : total = %" PRIu64 " kB, free = %" PRIu64 " kB",
		     node->node, node->total, node->free);
		line(p, "# node%u cpu list : %s", node->node, node->cpus);
	}
}

static void print_pmus(struct printer *p)
{
	add(p, "# pmu mappings: %s", p->f->pmus.count ? "" : "not available");
	for_each(pmu, p->f->pmus)
		add(p, "%s%s = %u", pmu == p->f->pmus.at ? "" : ", ", pmu->name, pmu->type);
	end_line(p);
}

static void print_groups(struct printer *p)
{
	const struct events *events = &p->header->events;

	for_each(group, p->f->groups) {
		if (group->members < 2)
			continue;
		add(p, "# group: %s{", same_string(group->name, "{anon_group}") ? "" : group->name);
		for (size_t i = group->leader;
		     i < events->all.count && i - group->leader < group->members; i++)
			add(p, "%s%s", i == group->leader ? "" : ",", events->all.at[i]->name);
		line(p, "}");
	}
}

static void print_caches(struct printer *p)
{
	line(p, "# CPU cache info:");
	for_each(cache, p->f->caches)
		line(p, "#  L%u %-15s %8s [%s]", cache->level, cache->type, cache->size,
		     cache->cpus);
}

static void print_sample_time(struct printer *p)
{
	add(p, "# time of first sample : ");
	print_seconds(&p->out, p->f->first_time, 0, USEC_DECIMALS);
	end_line(p);
	add(p, "# time of last sample : ");
	print_seconds(&p->out, p->f->last_time, 0, USEC_DECIMALS);
	end_line(p);
	line(p, "# sample duration : %10.3f ms",
	     (double)(p->f->last_time - p->f->first_time) / NSEC_PER_MSEC);
}

static void print_memory(struct printer *p)
{
	line(p, "# memory nodes (nr %" PRIu64 ", block size 0x%" PRIx64 "):", p->f->memory.count,
	     p->f->memory.block_size);
	for_each(node, p->f->memory) {
		u64 blocks = 0;

		for_each(word, node->blocks)
			blocks += (u64)__builtin_popcountll(*word);
		add(p, "#  %3" PRIu64 " [", node->node);
		print_size(&p->out, blocks * p->f->memory.block_size);
		add(p, "]: ");
		print_bit_ranges(&p->out, &node->blocks, 64);
		end_line(p);
	}
}

/* The offsets are those of struct bpf_prog_info, whose pointers are here offsets into the data. */
static void print_bpf_program(struct printer *p, const struct bpf_program *program)
{
	enum { ID = 4, TAG = 8, NAME = 64, NR_SYMBOLS = 104, SYMBOLS = 112 };
	struct byte_format format = p->header->format;
	struct cursor id = cursor_at(program->info, ID, format);
	struct cursor tag = cursor_at(program->info, TAG, format);
	struct cursor name = cursor_at(program->info, NAME, format);
	struct cursor count = cursor_at(program->info, NR_SYMBOLS, format);
	struct cursor arrays = cursor_at(program->info, SYMBOLS, format);
	struct cursor addresses = cursor_at(program->data, cursor_u64(&arrays), format);
	struct cursor sizes = cursor_at(program->data, cursor_u64(&arrays), format);
	const char *short_name = cursor_string(&name);

	add(p, "# bpf_prog_info %u: bpf_prog_", cursor_u32(&id));
	text_hex_bytes(&p->out, cursor_bytes(&tag, BPF_TAG_BYTES));
	add(p, "%s%s", *short_name ? "_" : "", short_name);
	for (u32 left = cursor_u32(&count); left && cursor_left(&addresses); left--) {
		add(p, " addr 0x%" PRIx64, cursor_u64(&addresses));
		add(p, " size %u", cursor_u32(&sizes));
	}
	end_line(p);
}

static void print_capabilities(struct printer *p, const char *pmu,
			       const struct pmu_capabilities *list)
{
	add(p, "# %s pmu capabilities: %s", pmu, list->count ? "" : "not available");
	for_each(capability, *list)
		add(p, "%s%s=%s", capability == list->at ? "" : ", ", capability->name,
		    capability->value);
	end_line(p);
}

static void print_clock(struct printer *p)
{
	static const char *const names[] = {
		[CLOCK_REALTIME] = "realtime",
		[CLOCK_MONOTONIC] = "monotonic",
		[CLOCK_MONOTONIC_RAW] = "monotonic_raw",
		[CLOCK_BOOTTIME] = "boottime",
		[CLOCK_TAI] = "tai",
	};
	u32 id = p->f->clock.id;
	const char *name = id < ARRAY_SIZE(names) && names[id] ? names[id] : "(not found)";

	line(p, "# clockid: %s (%u)", name, id);
	add(p, "# reference time: ");
	print_date(&p->out, p->f->clock.wall_ns, USEC_DECIMALS);
	add(p, " = ");
	print_seconds(&p->out, p->f->clock.wall_ns, 0, USEC_DECIMALS);
	add(p, " (TOD) = ");
	print_seconds(&p->out, p->f->clock.clock_ns, 0, NSEC_DECIMALS);
	line(p, " (%s)", name);
}

/* A label may have tabs, which end_line() would replace. */
static void add_label(struct printer *p, const char *label)
{
	text_puts(&p->out, label);
	p->line_start = p->out.size;
}

#define labelled_line(p, label, ...) (add_label(p, label), line(p, __VA_ARGS__))

static void print_domains(struct printer *p)
{
	labelled_line(p, "# schedstat version\t", ": %u", p->f->domains.version);
	labelled_line(p, "# Maximum sched domains\t", ": %u", p->f->domains.most);
	for_each(cpu, p->f->domains.cpus) {
		labelled_line(p, "# cpu\t\t", ": %u", cpu->cpu);
		labelled_line(p, "# nr_domains\t", ": %u", cpu->count);
		for_each(domain, *cpu) {
			labelled_line(p, "# Domain\t\t", ": %u", domain->domain);
			if (domain->name)
				line(p, "# Domain name      : %s", domain->name);
			line(p, "# Domain cpu map   : %s", domain->mask);
			line(p, "# Domain cpu list  : %s", domain->cpus);
		}
	}
}

static void print_ranges(struct printer *p)
{
	line(p, "# memory ranges (nr %u):", p->f->ranges.count);
	for_each(range, p->f->ranges)
		line(p,
		     "# range%td: [0x%016" PRIx64 "-0x%016" PRIx64
		     "], node = %d, local_region_id = %u, remote_region_id = %u",
		     range - p->f->ranges.at, range->base, range->base + range->length - 1,
		     range->node, range->local_region, range->remote_region);
}

static void print_feature(struct printer *p, enum feature feature)
{
	const struct features *f = p->f;

	switch (feature) {
	case FEATURE_HOSTNAME:
		return line(p, "# hostname : %s", f->hostname);
	case FEATURE_OSRELEASE:
		return line(p, "# os release : %s", f->os_release);
	case FEATURE_VERSION:
		return line(p, "# perf version : %s", f->version);
	case FEATURE_ARCH:
		return line(p, "# arch : %s", f->arch);
	case FEATURE_NRCPUS:
		line(p, "# nrcpus online : %u", f->cpus_online);
		return line(p, "# nrcpus avail : %u", f->cpus_available);
	case FEATURE_CPUDESC:
		return line(p, "# cpudesc : %s", f->cpu_desc);
	case FEATURE_CPUID:
		return line(p, "# cpuid : %s", f->cpu_id);
	case FEATURE_TOTAL_MEM:
		return line(p, "# total memory : %" PRIu64 " kB", f->total_memory);
	case FEATURE_CMDLINE:
		return print_command(p);
	case FEATURE_EVENT_DESC:
		return print_events(p);
	case FEATURE_CPU_TOPOLOGY:
		return print_cpu_topology(p);
	case FEATURE_NUMA_TOPOLOGY:
		return print_numa(p);
	case FEATURE_BRANCH_STACK:
		return line(p, "# contains samples with branch stack");
	case FEATURE_PMU_MAPPINGS:
		return print_pmus(p);
	case FEATURE_GROUP_DESC:
		return print_groups(p);
	case FEATURE_AUXTRACE:
		return line(p, "# contains AUX area data (e.g. instruction trace)");
	case FEATURE_STAT:
		return line(p, "# contains stat data");
	case FEATURE_CACHE:
		return print_caches(p);
	case FEATURE_SAMPLE_TIME:
		return print_sample_time(p);
	case FEATURE_MEM_TOPOLOGY:
		return print_memory(p);
	case FEATURE_CLOCKID:
		return line(p, "# clockid frequency: %" PRIu64 " MHz", f->clock_resolution * 1000);
	case FEATURE_DIR_FORMAT:
		return line(p, "# directory data version : %" PRIu64, f->directory_version);
	case FEATURE_BPF_PROG_INFO:
		for_each(program, f->bpf_programs)
			print_bpf_program(p, program);
		if (p->as_7_2 && !f->bpf_programs.count)
			line(p, "# bpf_prog_info empty");
		return;
	case FEATURE_BPF_BTF:
		for_each(types, f->bpf_types)
			line(p, "# btf info of id %u", types->id);
		if (p->as_7_2 && !f->bpf_types.count)
			line(p, "# btf info empty");
		return;
	case FEATURE_COMPRESSED:
		return line(p, "# compressed : %s, level = %d, ratio = %d",
			    f->compression.type == PACKED_BY_ZSTD ? "Zstd" : "Unknown",
			    (int)f->compression.level, (int)f->compression.ratio);
	case FEATURE_CPU_PMU_CAPS:
		return print_capabilities(p, "cpu", &f->cpu_capabilities);
	case FEATURE_CLOCK_DATA:
		return print_clock(p);
	case FEATURE_HYBRID_TOPOLOGY:
		line(p, "# hybrid cpu system:");
		for_each(node, f->hybrid)
			line(p, "# %s cpu list : %s", node->pmu, node->cpus);
		return;
	case FEATURE_PMU_CAPS:
		for_each(list, f->capabilities)
			print_capabilities(p, list->pmu, list);
		return;
	case FEATURE_CPU_DOMAIN_INFO:
		return print_domains(p);
	case FEATURE_E_MACHINE:
		line(p, "# e_machine : %u", f->elf_machine);
		return line(p, "#   e_flags : %u", f->elf_flags);
	case FEATURE_CLN_SIZE:
		return line(p, "# cacheline size: %u", f->cache_line);
	case FEATURE_MEMORY_RANGES:
		return print_ranges(p);
	default:
		return;
	}
}

static void print_features(struct printer *p, bool full)
{
	const u64 long_ones = BIT(FEATURE_CPU_TOPOLOGY) | BIT(FEATURE_NUMA_TOPOLOGY) |
			      BIT(FEATURE_CACHE) | BIT(FEATURE_MEM_TOPOLOGY) |
			      BIT(FEATURE_HYBRID_TOPOLOGY) | BIT(FEATURE_CPU_DOMAIN_INFO);

	for (unsigned int feature = 1; feature < NR_KNOWN_FEATURES; feature++) {
		if (!p->f->present[feature])
			continue;
		if (full || !(long_ones & BIT(feature)))
			print_feature(p, feature);
		else
			line(p, "# %s info available, use -I to display", feature_name(feature));
	}
}

static void print_all(struct printer *p, time_t modified, bool full)
{
	const struct header *header = p->header;
	unsigned int last_feature = p->as_7_2 ? LAST_FEATURE_OF_7_2 : LAST_FEATURE_OF_6_12;
	char date[32] = "";
	struct tm parts;

	if (localtime_r(&modified, &parts))
		strftime(date, sizeof(date), "%a %b %e %T %Y", &parts);
	line(p, "# ========");
	line(p, "# captured on    : %s", date);
	line(p, "# header version : %d", !header->old_magic);
	line(p, "# data offset    : %" PRIu64, header->data.offset);
	line(p, "# data size      : %" PRIu64, header->data.size);
	line(p, "# feat offset    : %" PRIu64, header->data.offset + header->data.size);
	if (header->container == CONTAINER_FILE) {
		print_features(p, full);
		add(p, "# missing features: ");
		for (unsigned int feature = 1; feature <= last_feature; feature++)
			if (!p->f->present[feature])
				add(p, "%s ", feature_name(feature));
		end_line(p);
	}
	line(p, "# ========");
	line(p, "#");
	if (header->container == CONTAINER_PIPE)
		print_features(p, full);
}

int print_header(FILE *file, const struct reader *reader, bool full, struct pp_error *error)
{
	const struct header *header = reader_header(reader);
	struct printer p = { .header = header,
			     .f = &header->features,
			     .tracepoints = tracepoints_new(),
			     .as_7_2 = is_newer_than_6_12(&header->features) };
	int result;

	if (!p.tracepoints)
		return fail_memory(error);
	/* Without the formats, a tracepoint's config only goes unexplained. */
	tracepoints_load(p.tracepoints, header, error);
	print_all(&p, reader_modified(reader), full);
	result = text_flush(&p.out, file, error);
	text_free(&p.out);
	tracepoints_free(p.tracepoints);
	return result;
}
