// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of perf's Documentation/perf.data-file-format.txt and util/header.c. */
#include "data/features.h"

/*
 * The fewest bytes that an element of each list can take, where a string is only its length. A
 * count that the section has no room for is refused before anything is allocated.
 */
enum {
	LEAST_CPU_PLACE = 8,
	LEAST_NUMA_NODE = 24,
	LEAST_PMU_MAPPING = 8,
	LEAST_GROUP = 12,
	AUXTRACE_PLACE_SIZE = 16,
	LEAST_CACHE = 28,
	LEAST_MEMORY_NODE = 24,
	LEAST_BPF_PROGRAM = 16,
	LEAST_BPF_TYPES = 8,
	LEAST_CAPABILITY = 8,
	LEAST_CAPABILITY_LIST = 8,
	LEAST_HYBRID_NODE = 8,
	LEAST_DOMAIN = 12,
	LEAST_MEMORY_RANGE = 22,
};

enum { SCHEDSTAT_WITH_NAMES = 17 }; /* the first version whose domains have names */

static void read_build_ids(struct codec *c, struct features *f)
{
	while (cursor_left(&c->in) >= RECORD_HEADER_SIZE) {
		struct record record;
		struct codec entry;
		u16 size;

		cursor_u32(&c->in);
		record_init(&record, RECORD_BUILD_ID, cursor_u16(&c->in), NULL);
		size = cursor_u16(&c->in);
		/* Some writers pad the section with zeros, or leave an entry empty. */
		if (size <= RECORD_HEADER_SIZE)
			continue;
		entry = codec_reading(cursor_bytes(&c->in, size - RECORD_HEADER_SIZE), c->in.format,
				      c->arena);
		record_codec(&entry, &record);
		if (c->in.overrun) {
			codec_reject(c, "path");
		} else if (!entry.bad_field && *record.build_id.path &&
			   !array_add(&f->build_ids,
				      (struct build_id_entry){ .misc = record.misc,
							       .file = record.build_id })) {
			c->out_of_memory = true;
			codec_reject(c, "path");
		}
	}
}

static void build_ids(struct codec *c, struct features *f)
{
	u64 count;

	if (c->mode == CODEC_READ) {
		read_build_ids(c, f);
		return;
	}
	count = codec_implied_count(c, "path", f->build_ids.count, 1);
	for (size_t i = 0; i < count; i++) {
		struct record record;

		record_init(&record, RECORD_BUILD_ID, 0, NULL);
		if (!codec_fills(c)) {
			record.misc = f->build_ids.at[i].misc;
			record.build_id = f->build_ids.at[i].file;
		}
		if (c->mode == CODEC_WRITE) {
			record_encode(c->out, c->in.format, &record);
			continue;
		}
		codec_field(c, &record, misc);
		record_codec(c, &record);
		if (codec_fills(c) &&
		    !array_add(&f->build_ids, (struct build_id_entry){ .misc = record.misc,
								       .file = record.build_id }))
			codec_reject(c, "path");
	}
}

#define STRING_FEATURE(member)                                  \
	static void member(struct codec *c, struct features *f) \
	{                                                       \
		codec_sized_string(c, #member, &f->member);     \
	}

STRING_FEATURE(hostname)
STRING_FEATURE(os_release)
STRING_FEATURE(version)
STRING_FEATURE(arch)
STRING_FEATURE(cpu_desc)
STRING_FEATURE(cpu_id)

#define NUMBER_FEATURE(member)                                  \
	static void member(struct codec *c, struct features *f) \
	{                                                       \
		codec_field(c, f, member);                      \
	}

NUMBER_FEATURE(total_memory)
NUMBER_FEATURE(clock_resolution)
NUMBER_FEATURE(directory_version)
NUMBER_FEATURE(cache_line)

static void cpu_counts(struct codec *c, struct features *f)
{
	codec_field(c, f, cpus_available);
	codec_field(c, f, cpus_online);
}

static void command(struct codec *c, struct features *f)
{
	codec_strings(c, "argument", &f->command);
}

static void event_descriptions(struct codec *c, struct features *f)
{
	u64 count = codec_count(c, "name", f->events.count, sizeof(u32));

	codec_as(c, "attr_size", f->event_attr_size);
	codec_for_each(c, "events", event, &f->events, count, ATTR_FIRST_SIZE) {
		u64 ids;

		attr_codec(c, &event->attr, f->event_attr_size);
		ids = codec_number(c, "nr_ids", event->ids.count, sizeof(u32));
		codec_sized_string(c, "name", &event->name);
		codec_numbers(c, "ids", &event->ids, ids, sizeof(u64));
	}
}

static void cpu_topology(struct codec *c, struct features *f)
{
	__typeof__(f->topology) *t = &f->topology;

	codec_strings(c, "sockets", &t->sockets);
	codec_strings(c, "threads", &t->threads);
	t->has_places = codec_has_more(c, "core", t->has_places);
	if (!t->has_places)
		return;
	codec_for_each(c, "core", place, &t->places,
		       codec_fills(c) ? f->cpus_available : t->places.count, LEAST_CPU_PLACE) {
		codec_field(c, place, core);
		codec_field(c, place, socket);
	}
	/* In a pipe, padding may follow. */
	t->has_dies = codec_implied_count(c, "dies", t->has_dies, sizeof(u64)) > 0;
	if (!t->has_dies)
		return;
	codec_strings(c, "dies", &t->dies);
	for (u32 i = 0; i < t->places.count; i++)
		codec_field(c, &t->places.at[i], die);
}

static void numa_topology(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "node", node, &f->numa, LEAST_NUMA_NODE) {
		codec_field(c, node, node);
		codec_field(c, node, total);
		codec_field(c, node, free);
		codec_sized_string(c, "cpus", &node->cpus);
	}
}

static void pmu_mappings(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "type", pmu, &f->pmus, LEAST_PMU_MAPPING) {
		codec_field(c, pmu, type);
		codec_sized_string(c, "name", &pmu->name);
	}
}

static void groups(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "name", group, &f->groups, LEAST_GROUP) {
		codec_sized_string(c, "name", &group->name);
		codec_field(c, group, leader);
		codec_field(c, group, members);
	}
}

static void auxtrace_index(struct codec *c, struct features *f)
{
	/* simpleperf leaves out the count. */
	bool counted = c->mode != CODEC_READ || cursor_left(&c->in) % AUXTRACE_PLACE_SIZE;
	u64 count = counted ? codec_count(c, "offset", f->auxtrace.count, sizeof(u64)) :
			      cursor_left(&c->in) / AUXTRACE_PLACE_SIZE;

	codec_for_each(c, "offset", place, &f->auxtrace, count, AUXTRACE_PLACE_SIZE) {
		codec_field(c, place, offset);
		codec_field(c, place, size);
	}
}

static void caches(struct codec *c, struct features *f)
{
	codec_as(c, "version", f->cache_version);
	codec_for_each_counted(c, "level", cache, &f->caches, LEAST_CACHE) {
		codec_field(c, cache, level);
		codec_field(c, cache, line_size);
		codec_field(c, cache, sets);
		codec_field(c, cache, ways);
		codec_sized_string(c, "type", &cache->type);
		codec_sized_string(c, "size", &cache->size);
		codec_sized_string(c, "cpus", &cache->cpus);
	}
}

static void sample_time(struct codec *c, struct features *f)
{
	codec_field(c, f, first_time);
	codec_field(c, f, last_time);
}

static u64 halves_swapped(u64 value)
{
	return value << 32 | value >> 32;
}

/* A bitmap is of longs, so a 32-bit big-endian writer has the low half of each u64 first. */
static void bitmap(struct codec *c, const char *name, struct numbers *words, u64 bits)
{
	bool halves = c->in.format.big_endian && c->in.format.word_size == 4;

	codec_for_each(c, name, word, words, bits / 64 + !!(bits % 64), sizeof(u64)) {
		u64 value = halves ? halves_swapped(*word) : *word;

		value = codec_number(c, name, value, sizeof(u64));
		*word = halves ? halves_swapped(value) : value;
	}
}

static void memory_topology(struct codec *c, struct features *f)
{
	codec_field(c, &f->memory, version);
	codec_field(c, &f->memory, block_size);
	codec_for_each_counted(c, "node", node, &f->memory, LEAST_MEMORY_NODE) {
		codec_field(c, node, node);
		codec_field(c, node, size);
		codec_field(c, node, bits);
		bitmap(c, "blocks", &node->blocks, node->bits);
	}
}

static void bpf_programs(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "arrays", program, &f->bpf_programs, LEAST_BPF_PROGRAM) {
		u64 info_size = codec_count(c, "info", program->info.size, sizeof(u32));
		u64 data_size = codec_count(c, "data", program->data.size, sizeof(u32));

		codec_field(c, program, arrays);
		codec_bytes(c, "info", &program->info, info_size);
		codec_bytes(c, "data", &program->data, data_size);
	}
}

static void bpf_types(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "id", types, &f->bpf_types, LEAST_BPF_TYPES) {
		codec_field(c, types, id);
		codec_sized_bytes(c, "data", &types->data, sizeof(u32));
	}
}

static void compression(struct codec *c, struct features *f)
{
	codec_field(c, &f->compression, version);
	codec_field(c, &f->compression, type);
	codec_field(c, &f->compression, level);
	codec_field(c, &f->compression, ratio);
	codec_field(c, &f->compression, buffer_size);
}

static void capability_list(struct codec *c, struct pmu_capabilities *list)
{
	codec_for_each(c, "capabilities", capability, list,
		       codec_number(c, "nr", list->count, sizeof(u32)), LEAST_CAPABILITY) {
		codec_sized_string(c, "name", &capability->name);
		codec_sized_string(c, "value", &capability->value);
	}
}

static void cpu_capabilities(struct codec *c, struct features *f)
{
	capability_list(c, &f->cpu_capabilities);
}

static void pmu_capabilities(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "pmu", list, &f->capabilities, LEAST_CAPABILITY_LIST) {
		capability_list(c, list);
		codec_sized_string(c, "pmu", &list->pmu);
	}
}

static void clock_data(struct codec *c, struct features *f)
{
	codec_field(c, &f->clock, version);
	codec_field(c, &f->clock, id);
	codec_field(c, &f->clock, wall_ns);
	codec_field(c, &f->clock, clock_ns);
}

static void hybrid_topology(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "pmu", node, &f->hybrid, LEAST_HYBRID_NODE) {
		codec_sized_string(c, "pmu", &node->pmu);
		codec_sized_string(c, "cpus", &node->cpus);
	}
}

static void domains_of_cpu(struct codec *c, u32 schedstat_version, struct cpu_domains *cpu)
{
	codec_field(c, cpu, cpu);
	codec_for_each(c, "domain", domain, cpu, codec_number(c, "nr", cpu->count, sizeof(u32)),
		       LEAST_DOMAIN) {
		codec_field(c, domain, domain);
		if (schedstat_version >= SCHEDSTAT_WITH_NAMES)
			codec_sized_string(c, "name", &domain->name);
		codec_sized_string(c, "mask", &domain->mask);
		codec_sized_string(c, "cpus", &domain->cpus);
	}
}

/* Offline CPUs are left out, and nothing counts those that are there. */
static void cpu_domains(struct codec *c, struct features *f)
{
	codec_field(c, &f->domains, version);
	codec_field(c, &f->domains, most);
	if (!codec_fills(c)) {
		array_for_each(cpu, &f->domains.cpus)
			domains_of_cpu(c, f->domains.version, cpu);
		return;
	}
	while (!c->bad_field && codec_implied_count(c, "cpu", 0, sizeof(u64))) {
		struct cpu_domains cpu = { 0 };

		domains_of_cpu(c, f->domains.version, &cpu);
		if (!array_add(&f->domains.cpus, cpu)) {
			c->out_of_memory = true;
			codec_reject(c, "cpu");
		}
	}
}

static void elf_machine(struct codec *c, struct features *f)
{
	codec_field(c, f, elf_machine);
	codec_field(c, f, elf_flags);
}

static void memory_ranges(struct codec *c, struct features *f)
{
	codec_for_each_counted(c, "base", range, &f->ranges, LEAST_MEMORY_RANGE) {
		codec_field(c, range, base);
		codec_field(c, range, length);
		codec_field(c, range, node);
		codec_field(c, range, local_region);
		codec_field(c, range, remote_region);
	}
}

static const struct {
	const char *name;
	void (*codec)(struct codec *c, struct features *f); /* NULL keeps the bytes as they are */
} layouts[NR_KNOWN_FEATURES] = {
	[FEATURE_TRACING_DATA] = { .name = "TRACING_DATA" },
	[FEATURE_BUILD_ID] = { .name = "BUILD_ID", .codec = build_ids },
	[FEATURE_HOSTNAME] = { .name = "HOSTNAME", .codec = hostname },
	[FEATURE_OSRELEASE] = { .name = "OSRELEASE", .codec = os_release },
	[FEATURE_VERSION] = { .name = "VERSION", .codec = version },
	[FEATURE_ARCH] = { .name = "ARCH", .codec = arch },
	[FEATURE_NRCPUS] = { .name = "NRCPUS", .codec = cpu_counts },
	[FEATURE_CPUDESC] = { .name = "CPUDESC", .codec = cpu_desc },
	[FEATURE_CPUID] = { .name = "CPUID", .codec = cpu_id },
	[FEATURE_TOTAL_MEM] = { .name = "TOTAL_MEM", .codec = total_memory },
	[FEATURE_CMDLINE] = { .name = "CMDLINE", .codec = command },
	[FEATURE_EVENT_DESC] = { .name = "EVENT_DESC", .codec = event_descriptions },
	[FEATURE_CPU_TOPOLOGY] = { .name = "CPU_TOPOLOGY", .codec = cpu_topology },
	[FEATURE_NUMA_TOPOLOGY] = { .name = "NUMA_TOPOLOGY", .codec = numa_topology },
	[FEATURE_BRANCH_STACK] = { .name = "BRANCH_STACK" },
	[FEATURE_PMU_MAPPINGS] = { .name = "PMU_MAPPINGS", .codec = pmu_mappings },
	[FEATURE_GROUP_DESC] = { .name = "GROUP_DESC", .codec = groups },
	[FEATURE_AUXTRACE] = { .name = "AUXTRACE", .codec = auxtrace_index },
	[FEATURE_STAT] = { .name = "STAT" },
	[FEATURE_CACHE] = { .name = "CACHE", .codec = caches },
	[FEATURE_SAMPLE_TIME] = { .name = "SAMPLE_TIME", .codec = sample_time },
	[FEATURE_MEM_TOPOLOGY] = { .name = "MEM_TOPOLOGY", .codec = memory_topology },
	[FEATURE_CLOCKID] = { .name = "CLOCKID", .codec = clock_resolution },
	[FEATURE_DIR_FORMAT] = { .name = "DIR_FORMAT", .codec = directory_version },
	[FEATURE_BPF_PROG_INFO] = { .name = "BPF_PROG_INFO", .codec = bpf_programs },
	[FEATURE_BPF_BTF] = { .name = "BPF_BTF", .codec = bpf_types },
	[FEATURE_COMPRESSED] = { .name = "COMPRESSED", .codec = compression },
	[FEATURE_CPU_PMU_CAPS] = { .name = "CPU_PMU_CAPS", .codec = cpu_capabilities },
	[FEATURE_CLOCK_DATA] = { .name = "CLOCK_DATA", .codec = clock_data },
	[FEATURE_HYBRID_TOPOLOGY] = { .name = "HYBRID_TOPOLOGY", .codec = hybrid_topology },
	[FEATURE_PMU_CAPS] = { .name = "PMU_CAPS", .codec = pmu_capabilities },
	[FEATURE_CPU_DOMAIN_INFO] = { .name = "CPU_DOMAIN_INFO", .codec = cpu_domains },
	[FEATURE_E_MACHINE] = { .name = "E_MACHINE", .codec = elf_machine },
	[FEATURE_CLN_SIZE] = { .name = "CLN_SIZE", .codec = cache_line },
	[FEATURE_MEMORY_RANGES] = { .name = "MEMORY_RANGES", .codec = memory_ranges },
};

const char *feature_name(u64 feature)
{
	return feature < NR_KNOWN_FEATURES ? layouts[feature].name : NULL;
}

unsigned int feature_named(const char *name)
{
	for (unsigned int feature = 1; feature < NR_KNOWN_FEATURES; feature++)
		if (same_string(layouts[feature].name, name))
			return feature;
	return 0;
}

bool feature_is_flag(unsigned int feature)
{
	return feature == FEATURE_BUILD_ID || feature == FEATURE_BRANCH_STACK ||
	       feature == FEATURE_AUXTRACE || feature == FEATURE_STAT ||
	       feature >= NR_KNOWN_FEATURES;
}

void feature_codec(struct codec *c, unsigned int feature, struct features *features)
{
	if (feature < NR_KNOWN_FEATURES && layouts[feature].codec)
		layouts[feature].codec(c, features);
	else
		codec_remaining_bytes(c, "data", &features->opaque[feature]);
	if (codec_fills(c))
		features->present[feature] = !c->bad_field;
}

void features_free(struct features *features)
{
	array_free(&features->build_ids);
	array_free(&features->domains.cpus);
}
