/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The header features: what a recording says about the machine and about itself.
 *
 * A member means something only if its feature is present; otherwise it is zero, NULL or empty.
 * Strings point into the bytes that were decoded, and lists lie in the codec's arena. The values
 * are the recorder's word and are not checked against each other: an index among them, such as a
 * group's leader, may be out of range.
 */
#ifndef PERFPROOF_DATA_FEATURES_H
#define PERFPROOF_DATA_FEATURES_H

#include "data/record.h"

#define LIST(type)         \
	struct {           \
		type *at;  \
		u32 count; \
	}

struct pmu_capabilities {
	const char *pmu;
	struct capability {
		const char *name, *value;
	} * at;
	u32 count;
};

struct cpu_place {
	s32 core, socket, die;
};

struct numa_node {
	u32 node;
	u64 total, free;
	const char *cpus;
};

struct pmu_mapping {
	u32 type;
	const char *name;
};

struct event_group {
	const char *name;
	u32 leader, members;
};

struct cpu_cache {
	u32 level, line_size, sets, ways;
	const char *type, *size, *cpus;
};

struct memory_node {
	u64 node, size, bits;
	struct numbers blocks; /* a bitmap in 64-bit words */
};

/* struct bpf_prog_info and its arrays, and BTF, stay in the byte order that wrote them. */
struct bpf_program {
	u64 arrays;
	struct bytes info, data;
};

struct bpf_types {
	u32 id;
	struct bytes data;
};

struct hybrid_pmu {
	const char *pmu, *cpus;
};

struct sched_domain {
	u32 domain;
	const char *name, *mask, *cpus;
};

struct cpu_domains {
	u32 cpu;
	struct sched_domain *at;
	u32 count;
};

struct memory_range {
	u64 base, length;
	s32 node;
	u8 local_region, remote_region;
};

struct build_id_entry {
	u16 misc;
	struct build_id_record file;
};

enum { PACKED_BY_ZSTD = 1 }; /* the only compression.type */

struct features {
	bool present[NR_FEATURE_BITS];
	struct bytes opaque[NR_FEATURE_BITS]; /* TRACING_DATA, and those that are not known */

	ARRAY(struct build_id_entry) build_ids; /* it and domains.cpus are not in the arena */
	const char *hostname, *os_release, *version, *arch, *cpu_desc, *cpu_id;
	u32 cpus_available, cpus_online;
	u64 total_memory;
	struct strings command;
	u32 event_attr_size;
	LIST(struct event) events;
	struct {
		struct strings sockets, threads, dies;
		LIST(struct cpu_place) places;
		bool has_places, has_dies;
	} topology;
	LIST(struct numa_node) numa;
	LIST(struct pmu_mapping) pmus;
	LIST(struct event_group) groups;
	struct {
		struct auxtrace_place {
			u64 offset, size;
		} * at;
		u64 count;
	} auxtrace;
	u32 cache_version;
	LIST(struct cpu_cache) caches;
	u64 first_time, last_time;
	struct {
		u64 version, block_size;
		struct memory_node *at;
		u64 count;
	} memory;
	u64 clock_resolution, directory_version;
	LIST(struct bpf_program) bpf_programs;
	LIST(struct bpf_types) bpf_types;
	struct {
		u32 version, type, level, ratio, buffer_size;
	} compression;
	struct pmu_capabilities cpu_capabilities;
	struct {
		u32 version, id;
		u64 wall_ns, clock_ns;
	} clock;
	LIST(struct hybrid_pmu) hybrid;
	LIST(struct pmu_capabilities) capabilities;
	struct {
		u32 version, most;
		ARRAY(struct cpu_domains) cpus;
	} domains;
	u32 elf_machine, elf_flags, cache_line;
	LIST(struct memory_range) ranges;
};

/* As perf names it. NULL if it is not known. */
const char *feature_name(u64 feature);
/* 0 if there is none of that name. */
unsigned int feature_named(const char *name);

/* Whether it says something by being there, even with an empty section. */
bool feature_is_flag(unsigned int feature);

/* One feature's section. Filling it also marks it present, if nothing was wrong. */
void feature_codec(struct codec *c, unsigned int feature, struct features *features);
void features_free(struct features *features);

#endif
