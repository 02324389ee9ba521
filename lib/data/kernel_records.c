// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts of the records that the kernel writes, from linux/perf_event.h. */
#include "data/layouts.h"
#include "data/record.h"

static void file_identity(struct codec *c, struct record *r)
{
	struct mmap_record *map = &r->mmap;
	u8 size = map->build_id.size;

	if (!(r->misc & MISC_MMAP_BUILD_ID)) {
		codec_field(c, map, major);
		codec_field(c, map, minor);
		codec_field(c, map, inode);
		codec_field(c, map, generation);
		return;
	}
	codec_as(c, "build_id_size", size);
	codec_pad(c, 3);
	build_id_codec(c, &map->build_id);
	map->build_id = build_id_from(map->build_id.data, size);
}

static void mmap_layout(struct codec *c, struct record *r)
{
	struct mmap_record *map = &r->mmap;

	codec_field(c, map, pid);
	codec_field(c, map, tid);
	codec_field(c, map, start);
	codec_field(c, map, length);
	codec_field(c, map, file_offset);
	if (r->type == RECORD_MMAP2) {
		file_identity(c, r);
		codec_field(c, map, prot);
		codec_field(c, map, flags);
	}
	codec_last_string(c, "path", &map->path);
}

static void lost_layout(struct codec *c, struct record *r)
{
	if (r->type == RECORD_LOST)
		codec_field(c, &r->lost, id);
	codec_field(c, &r->lost, lost);
}

static void comm_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->comm, pid);
	codec_field(c, &r->comm, tid);
	codec_last_string(c, "comm", &r->comm.comm);
}

static void task_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->task, pid);
	codec_field(c, &r->task, ppid);
	codec_field(c, &r->task, tid);
	codec_field(c, &r->task, ptid);
	codec_field(c, &r->task, time);
}

static void throttle_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->throttle, time);
	codec_field(c, &r->throttle, id);
	codec_field(c, &r->throttle, stream_id);
}

static void read_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->read, pid);
	codec_field(c, &r->read, tid);
	counters_codec(c, r->event ? r->event->attr.read_format : 0, &r->read.counters);
}

static void sample_layout(struct codec *c, struct record *r)
{
	if (r->event)
		sample_codec(c, &r->event->attr, &r->id, &r->sample);
	else
		codec_reject(c, "event id");
}

static void aux_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->aux, offset);
	codec_field(c, &r->aux, size);
	codec_field(c, &r->aux, flags);
}

static void thread_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->thread, pid);
	codec_field(c, &r->thread, tid);
}

static void namespaces_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->namespaces, pid);
	codec_field(c, &r->namespaces, tid);
	codec_for_each_counted(c, "dev", link, &r->namespaces, 2 * sizeof(u64)) {
		codec_field(c, link, dev);
		codec_field(c, link, inode);
	}
}

static void ksymbol_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->ksymbol, addr);
	codec_field(c, &r->ksymbol, length);
	codec_field(c, &r->ksymbol, type);
	codec_field(c, &r->ksymbol, flags);
	codec_last_string(c, "name", &r->ksymbol.name);
}

static void bpf_event_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->bpf_event, type);
	codec_field(c, &r->bpf_event, flags);
	codec_field(c, &r->bpf_event, id);
	codec_bytes(c, "tag", &r->bpf_event.tag, BPF_TAG_BYTES);
}

static void cgroup_layout(struct codec *c, struct record *r)
{
	codec_field(c, &r->named, id);
	codec_last_string(c, "path", &r->named.name);
}

static void text_poke_layout(struct codec *c, struct record *r)
{
	u64 old_size, new_size;

	codec_field(c, &r->text_poke, addr);
	old_size = codec_count(c, "old_bytes", r->text_poke.old_bytes.size, sizeof(u16));
	new_size = codec_count(c, "new_bytes", r->text_poke.new_bytes.size, sizeof(u16));
	codec_bytes(c, "old_bytes", &r->text_poke.old_bytes, old_size);
	codec_bytes(c, "new_bytes", &r->text_poke.new_bytes, new_size);
}

static void hw_id_layout(struct codec *c, struct record *r)
{
	codec_field(c, r, hw_id);
}

static void deferred_layout(struct codec *c, struct record *r)
{
	struct numbers *chain = &r->deferred.callchain;

	codec_field(c, &r->deferred, cookie);
	codec_numbers(c, "callchain", chain, codec_count(c, "callchain", chain->count, sizeof(u64)),
		      sizeof(u64));
}

const struct record_layout kernel_records[] = {
	[RECORD_MMAP] = { .name = "MMAP", .codec = mmap_layout },
	[RECORD_LOST] = { .name = "LOST", .codec = lost_layout },
	[RECORD_COMM] = { .name = "COMM", .codec = comm_layout },
	[RECORD_EXIT] = { .name = "EXIT", .codec = task_layout },
	[RECORD_THROTTLE] = { .name = "THROTTLE", .codec = throttle_layout },
	[RECORD_UNTHROTTLE] = { .name = "UNTHROTTLE", .codec = throttle_layout },
	[RECORD_FORK] = { .name = "FORK", .codec = task_layout },
	[RECORD_READ] = { .name = "READ", .codec = read_layout },
	[RECORD_SAMPLE] = { .name = "SAMPLE", .codec = sample_layout },
	[RECORD_MMAP2] = { .name = "MMAP2", .codec = mmap_layout },
	[RECORD_AUX] = { .name = "AUX", .codec = aux_layout },
	[RECORD_ITRACE_START] = { .name = "ITRACE_START", .codec = thread_layout },
	[RECORD_LOST_SAMPLES] = { .name = "LOST_SAMPLES", .codec = lost_layout },
	[RECORD_SWITCH] = { .name = "SWITCH" },
	[RECORD_SWITCH_CPU_WIDE] = { .name = "SWITCH_CPU_WIDE", .codec = thread_layout },
	[RECORD_NAMESPACES] = { .name = "NAMESPACES", .codec = namespaces_layout },
	[RECORD_KSYMBOL] = { .name = "KSYMBOL", .codec = ksymbol_layout },
	[RECORD_BPF_EVENT] = { .name = "BPF_EVENT", .codec = bpf_event_layout },
	[RECORD_CGROUP] = { .name = "CGROUP", .codec = cgroup_layout },
	[RECORD_TEXT_POKE] = { .name = "TEXT_POKE", .codec = text_poke_layout },
	[RECORD_AUX_OUTPUT_HW_ID] = { .name = "AUX_OUTPUT_HW_ID", .codec = hw_id_layout },
	[RECORD_CALLCHAIN_DEFERRED] = { .name = "CALLCHAIN_DEFERRED", .codec = deferred_layout },
};
