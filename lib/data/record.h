/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Every type of record, decoded. Strings and bytes point into the record that was read.
 *
 * @type says which member of the union holds. Arrays lie in the arena of the codec that filled
 * them. Text is as the file has it, with any control characters: see base/printable.h. A record
 * that is too short for its layout is not an error here; the codec notes the field at fault.
 */
#ifndef PERFPROOF_DATA_RECORD_H
#define PERFPROOF_DATA_RECORD_H

#include "base/build_id.h"
#include "data/event.h"
#include "data/sample.h"

struct mmap_record {
	s32 pid, tid;
	u64 start, length, file_offset;
	u32 major, minor;
	u64 inode, generation;
	struct build_id build_id;
	u32 prot, flags;
	const char *path;
};

/* The file with this path had this build id. Also an entry of the BUILD_ID feature. */
struct build_id_record {
	s32 pid;
	struct build_id id;
	const char *path;
};

enum cpu_map_type { CPU_MAP_LIST, CPU_MAP_MASK, CPU_MAP_RANGE };

struct cpu_map {
	u16 type;
	u16 word_size; /* of a mask */
	struct numbers values; /* the CPUs of a list, or the words of a mask */
	u8 any_cpu;
	u16 first, last;
};

enum event_update_type { UPDATE_UNIT, UPDATE_SCALE, UPDATE_NAME, UPDATE_CPUS };

struct record {
	u32 type;
	u16 misc;
	const struct event *event; /* of a kernel record; NULL if the file has none for it */
	struct sample_id id;
	struct bytes payload; /* follows an AUXTRACE or TRACING_DATA record, outside its size */
	union {
		struct sample sample;
		struct mmap_record mmap;
		struct {
			u64 id, lost;
		} lost;
		struct {
			s32 pid, tid;
			const char *comm;
		} comm;
		struct {
			s32 pid, ppid, tid, ptid;
			u64 time;
		} task;
		struct {
			u64 time, id, stream_id;
		} throttle;
		struct {
			s32 pid, tid;
			struct counters counters;
		} read;
		struct {
			u64 offset, size, flags;
		} aux;
		struct {
			s32 pid, tid;
		} thread; /* ITRACE_START; the other thread of a SWITCH_CPU_WIDE */
		struct {
			s32 pid, tid;
			struct namespace_link {
				u64 dev, inode;
			} * at;
			u64 count;
		} namespaces;
		struct {
			u64 addr;
			u32 length;
			u16 type, flags;
			const char *name;
		} ksymbol;
		struct {
			u16 type, flags;
			u32 id;
			struct bytes tag;
		} bpf_event;
		struct {
			u64 id;
			const char *name;
		} named; /* CGROUP, EVENT_TYPE */
		struct {
			u64 addr;
			struct bytes old_bytes, new_bytes;
		} text_poke;
		u64 hw_id;
		struct {
			u64 cookie;
			struct numbers callchain;
		} deferred;

		struct event attr;
		struct build_id_record build_id;
		struct {
			struct id_index_entry {
				u64 id, index, cpu, tid, machine_pid, vcpu;
			} * at;
			u64 count;
			bool has_guests;
		} id_index;
		struct {
			u32 type;
			struct numbers data;
		} auxtrace_info;
		struct {
			u64 size, offset, reference;
			u32 index;
			s32 tid, cpu;
		} auxtrace;
		struct {
			u32 type, code;
			s32 cpu, pid, tid;
			u32 format;
			u64 ip, time;
			const char *message;
			s32 machine_pid, vcpu;
		} auxtrace_error;
		struct {
			struct thread_map_entry {
				s64 pid;
				const char *comm;
			} * at;
			u64 count;
		} thread_map;
		struct cpu_map cpu_map;
		struct {
			struct stat_term {
				u64 tag, value;
			} * at;
			u64 count;
		} stat_config;
		struct {
			u64 id;
			u32 cpu, thread;
			u64 value, enabled, running;
		} stat;
		struct {
			u64 type, time;
		} stat_round;
		struct {
			u64 type, id;
			u64 scale; /* the bits of a double */
			const char *text;
			struct cpu_map cpus;
		} event_update;
		struct {
			u64 shift, mult, zero, cycles, mask;
			u8 has_zero, is_short;
			bool extended;
		} time_conv;
		struct {
			u64 id;
			struct bytes data;
		} feature;
		struct {
			const char *program;
			struct bpf_metadata_entry {
				const char *key, *value;
			} * at;
			u64 count;
		} bpf_metadata;
		struct {
			u64 time;
			u32 cpu;
			u16 version, domain;
			struct numbers counts, times;
		} schedstat;
		struct bytes data; /* COMPRESSED, COMPRESSED2, and any type that is not known */
	};
};

/* As perf names it, without "PERF_RECORD_". NULL if it is not known. */
const char *record_type_name(u32 type);
/* 0 if there is none of that name. */
u32 record_type_named(const char *name);

static inline bool record_from_kernel(u32 type)
{
	return type < RECORD_ATTR;
}

static inline bool record_from_simpleperf(u32 type)
{
	return type >= RECORD_FIRST_SIMPLEPERF && type <= RECORD_LAST_SIMPLEPERF;
}

static inline enum cpu_mode record_mode(const struct record *record)
{
	return record->misc & MISC_MODE_MASK;
}

/* How many samples a record says were lost. Those that a filter dropped are no loss. */
static inline u64 record_lost_samples(const struct record *record)
{
	bool is_loss = record->type == RECORD_LOST_SAMPLES && !(record->misc & MISC_LOST_BY_FILTER);

	return is_loss ? record->lost.lost : 0;
}

/* How many samples a record says were dropped by a BPF filter. */
static inline u64 record_filtered_samples(const struct record *record)
{
	bool is_filter = record->type == RECORD_LOST_SAMPLES && record->misc & MISC_LOST_BY_FILTER;

	return is_filter ? record->lost.lost : 0;
}

/* A record with nothing in it yet. */
void record_init(struct record *record, u32 type, u16 misc, const struct event *event);
/* Everything after the record's header, but for its payload. */
void record_codec(struct codec *c, struct record *record);
/* Appends the header, the body and the payload. Returns NULL, or the field that is at fault. */
const char *record_encode(struct text *out, struct byte_format format, const struct record *record);

#endif
