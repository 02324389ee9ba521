// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts of the records that perf adds, from tools/lib/perf/include/perf/event.h. */
#include "data/layouts.h"
#include "data/record.h"

/* The sizes of the strings that have a fixed one. */
enum { COMM_SIZE = 16, ERROR_MESSAGE_SIZE = 64 };
enum { BPF_PROGRAM_NAME_SIZE = 512, BPF_KEY_SIZE = 64, BPF_VALUE_SIZE = 256 };
/* The first format of an AUXTRACE_ERROR that has each. */
enum { ERROR_WITH_TIME = 1, ERROR_WITH_GUEST = 2 };
enum { SCHEDSTAT_CPU_COUNTS = 6 };

static void attr_layout(struct codec *c, struct record *r)
{
	struct numbers *ids = &r->attr.ids;

	attr_codec(c, &r->attr.attr, 0);
	codec_numbers(c, "ids", ids, codec_implied_count(c, "ids", ids->count, sizeof(u64)),
		      sizeof(u64));
}

static void event_type_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->named, id);
	codec_last_string(c, "name", &r->named.name);
}

static void tracing_data_layout(struct codec *c, struct record *r)
{
	codec_count(c, "payload", r->payload.size, sizeof(u32));
	codec_pad(c, 4);
}

static void build_id_layout(struct codec *c, struct record *r)
{
	struct build_id_record *entry = &r->build_id;

	codec_field(c, entry, pid);
	build_id_codec(c, &entry->id);
	if (r->misc & MISC_BUILD_ID_SIZE) {
		u8 size = entry->id.size;

		codec_as(c, "build_id_size", size);
		entry->id = build_id_from(entry->id.data, size);
	} else {
		codec_pad(c, 1);
	}
	codec_pad(c, 3);
	codec_last_string(c, "path", &entry->path);
}

static void id_index_layout(struct codec *c, struct record *r)
{
	codec_for_each_counted(c, "id", entry, &r->id_index, 4 * sizeof(u64)) {
		codec_field(c, entry, id);
		codec_field(c, entry, index);
		codec_field(c, entry, cpu);
		codec_field(c, entry, tid);
	}
	r->id_index.has_guests = codec_has_more(c, "machine_pid", r->id_index.has_guests);
	for (u64 i = 0; r->id_index.has_guests && i < r->id_index.count; i++) {
		codec_field(c, &r->id_index.at[i], machine_pid);
		codec_field(c, &r->id_index.at[i], vcpu);
	}
}

static void auxtrace_info_layout(struct codec *c, struct record *r)
{
	struct numbers *data = &r->auxtrace_info.data;

	codec_field(c, &r->auxtrace_info, type);
	codec_pad(c, 4);
	codec_numbers(c, "data", data, codec_implied_count(c, "data", data->count, sizeof(u64)),
		      sizeof(u64));
}

static void auxtrace_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->auxtrace, size);
	codec_field(c, &r->auxtrace, offset);
	codec_field(c, &r->auxtrace, reference);
	codec_field(c, &r->auxtrace, index);
	codec_field(c, &r->auxtrace, tid);
	codec_field(c, &r->auxtrace, cpu);
	codec_pad(c, 4);
}

static void auxtrace_error_layout(struct codec *c, struct record *r)
{
	__typeof__(r->auxtrace_error) *e = &r->auxtrace_error;

	codec_field(c, e, type);
	codec_field(c, e, code);
	codec_field(c, e, cpu);
	codec_field(c, e, pid);
	codec_field(c, e, tid);
	codec_field(c, e, format);
	codec_field(c, e, ip);
	if (e->format >= ERROR_WITH_TIME)
		codec_field(c, e, time);
	if (e->format < ERROR_WITH_GUEST) {
		codec_last_string(c, "message", &e->message);
		return;
	}
	codec_fixed_string(c, "message", &e->message, ERROR_MESSAGE_SIZE);
	codec_field(c, e, machine_pid);
	codec_field(c, e, vcpu);
}

static void thread_map_layout(struct codec *c, struct record *r)
{
	codec_for_each_counted(c, "pid", entry, &r->thread_map, sizeof(u64) + COMM_SIZE) {
		codec_field(c, entry, pid);
		codec_fixed_string(c, "comm", &entry->comm, COMM_SIZE);
	}
}

static void cpu_map_codec(struct codec *c, struct cpu_map *map)
{
	u64 count;

	codec_as(c, "map_type", map->type);
	if (map->type == CPU_MAP_RANGE) {
		codec_field(c, map, any_cpu);
		codec_pad(c, 1);
		codec_field(c, map, first);
		codec_field(c, map, last);
	} else if (map->type == CPU_MAP_LIST) {
		count = codec_count(c, "cpus", map->values.count, sizeof(u16));
		codec_numbers(c, "cpus", &map->values, count, sizeof(u16));
	} else if (map->type == CPU_MAP_MASK) {
		count = codec_count(c, "mask", map->values.count, sizeof(u16));
		codec_field(c, map, word_size);
		if (map->word_size == 8)
			codec_pad(c, 4);
		codec_numbers(c, "mask", &map->values, count, map->word_size == 8 ? 8 : 4);
	}
}

static void cpu_map_layout(struct codec *c, struct record *r)
{
	cpu_map_codec(c, &r->cpu_map);
}

static void stat_config_layout(struct codec *c, struct record *r)
{
	codec_for_each_counted(c, "tag", term, &r->stat_config, 2 * sizeof(u64)) {
		codec_field(c, term, tag);
		codec_field(c, term, value);
	}
}

static void stat_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->stat, id);
	codec_field(c, &r->stat, cpu);
	codec_field(c, &r->stat, thread);
	codec_field(c, &r->stat, value);
	codec_field(c, &r->stat, enabled);
	codec_field(c, &r->stat, running);
}

static void stat_round_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->stat_round, type);
	codec_field(c, &r->stat_round, time);
}

static void event_update_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->event_update, type);
	codec_field(c, &r->event_update, id);
	if (r->event_update.type == UPDATE_SCALE)
		codec_field(c, &r->event_update, scale);
	else if (r->event_update.type == UPDATE_CPUS)
		cpu_map_codec(c, &r->event_update.cpus);
	else
		codec_last_string(c, "text", &r->event_update.text);
}

static void time_conv_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->time_conv, shift);
	codec_field(c, &r->time_conv, mult);
	codec_field(c, &r->time_conv, zero);
	r->time_conv.extended = codec_has_more(c, "cycles", r->time_conv.extended);
	if (!r->time_conv.extended)
		return;
	codec_field(c, &r->time_conv, cycles);
	codec_field(c, &r->time_conv, mask);
	codec_field(c, &r->time_conv, has_zero);
	codec_field(c, &r->time_conv, is_short);
}

static void feature_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->feature, id);
	codec_remaining_bytes(c, "data", &r->feature.data);
}

static void compressed_layout(struct codec *c, struct record *r)
{
	if (r->type == RECORD_COMPRESSED2)
		codec_sized_bytes(c, "data", &r->data, sizeof(u64));
	else
		codec_remaining_bytes(c, "data", &r->data);
}

static void bpf_metadata_layout(struct codec *c, struct record *r)
{
	codec_fixed_string(c, "program", &r->bpf_metadata.program, BPF_PROGRAM_NAME_SIZE);
	codec_for_each_counted(c, "key", entry, &r->bpf_metadata, BPF_KEY_SIZE + BPF_VALUE_SIZE) {
		codec_fixed_string(c, "key", &entry->key, BPF_KEY_SIZE);
		codec_fixed_string(c, "value", &entry->value, BPF_VALUE_SIZE);
	}
}

/* The numbers of a line of /proc/schedstat, which has more of them in later versions. */
static void schedstat_layout(struct codec *c, struct record *r)
{
	struct numbers *counts = &r->schedstat.counts, *times = &r->schedstat.times;

	codec_field(c, &r->schedstat, time);
	codec_field(c, &r->schedstat, cpu);
	codec_field(c, &r->schedstat, version);
	if (r->type == RECORD_SCHEDSTAT_DOMAIN) {
		codec_field(c, &r->schedstat, domain);
		codec_numbers(c, "counts", counts,
			      codec_implied_count(c, "counts", counts->count, sizeof(u32)),
			      sizeof(u32));
		return;
	}
	codec_pad(c, 2);
	codec_numbers(c, "counts", counts, SCHEDSTAT_CPU_COUNTS, sizeof(u32));
	codec_numbers(c, "times", times, codec_implied_count(c, "times", times->count, sizeof(u64)),
		      sizeof(u64));
}

const struct record_layout recorder_records[] = {
	[RECORD_ATTR] = { .name = "ATTR", .codec = attr_layout },
	[RECORD_EVENT_TYPE] = { .name = "EVENT_TYPE", .codec = event_type_layout },
	[RECORD_TRACING_DATA] = { .name = "TRACING_DATA", .codec = tracing_data_layout },
	[RECORD_BUILD_ID] = { .name = "BUILD_ID", .codec = build_id_layout },
	[RECORD_FINISHED_ROUND] = { .name = "FINISHED_ROUND" },
	[RECORD_ID_INDEX] = { .name = "ID_INDEX", .codec = id_index_layout },
	[RECORD_AUXTRACE_INFO] = { .name = "AUXTRACE_INFO", .codec = auxtrace_info_layout },
	[RECORD_AUXTRACE] = { .name = "AUXTRACE", .codec = auxtrace_layout },
	[RECORD_AUXTRACE_ERROR] = { .name = "AUXTRACE_ERROR", .codec = auxtrace_error_layout },
	[RECORD_THREAD_MAP] = { .name = "THREAD_MAP", .codec = thread_map_layout },
	[RECORD_CPU_MAP] = { .name = "CPU_MAP", .codec = cpu_map_layout },
	[RECORD_STAT_CONFIG] = { .name = "STAT_CONFIG", .codec = stat_config_layout },
	[RECORD_STAT] = { .name = "STAT", .codec = stat_layout },
	[RECORD_STAT_ROUND] = { .name = "STAT_ROUND", .codec = stat_round_layout },
	[RECORD_EVENT_UPDATE] = { .name = "EVENT_UPDATE", .codec = event_update_layout },
	[RECORD_TIME_CONV] = { .name = "TIME_CONV", .codec = time_conv_layout },
	[RECORD_FEATURE] = { .name = "FEATURE", .codec = feature_layout },
	[RECORD_COMPRESSED] = { .name = "COMPRESSED", .codec = compressed_layout },
	[RECORD_FINISHED_INIT] = { .name = "FINISHED_INIT" },
	[RECORD_COMPRESSED2] = { .name = "COMPRESSED2", .codec = compressed_layout },
	[RECORD_BPF_METADATA] = { .name = "BPF_METADATA", .codec = bpf_metadata_layout },
	[RECORD_SCHEDSTAT_CPU] = { .name = "SCHEDSTAT_CPU", .codec = schedstat_layout },
	[RECORD_SCHEDSTAT_DOMAIN] = { .name = "SCHEDSTAT_DOMAIN", .codec = schedstat_layout },
};
