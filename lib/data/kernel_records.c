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
	codec_for_each_counted(c, "dev", link, &r->namespaces, 16) {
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
	codec_bytes(c, "tag", &r->bpf_event.tag, 8);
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
	old_size = codec_count(c, "old_bytes", r->text_poke.old_bytes.size, 2);
	new_size = codec_count(c, "new_bytes", r->text_poke.new_bytes.size, 2);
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
	codec_numbers(c, "callchain", chain, codec_count(c, "callchain", chain->count, 8), 8);
}

const struct record_layout kernel_records[] = {
	[RECORD_MMAP] = { "MMAP", mmap_layout },
	[RECORD_LOST] = { "LOST", lost_layout },
	[RECORD_COMM] = { "COMM", comm_layout },
	[RECORD_EXIT] = { "EXIT", task_layout },
	[RECORD_THROTTLE] = { "THROTTLE", throttle_layout },
	[RECORD_UNTHROTTLE] = { "UNTHROTTLE", throttle_layout },
	[RECORD_FORK] = { "FORK", task_layout },
	[RECORD_READ] = { "READ", read_layout },
	[RECORD_SAMPLE] = { "SAMPLE", sample_layout },
	[RECORD_MMAP2] = { "MMAP2", mmap_layout },
	[RECORD_AUX] = { "AUX", aux_layout },
	[RECORD_ITRACE_START] = { "ITRACE_START", thread_layout },
	[RECORD_LOST_SAMPLES] = { "LOST_SAMPLES", lost_layout },
	[RECORD_SWITCH] = { "SWITCH", NULL },
	[RECORD_SWITCH_CPU_WIDE] = { "SWITCH_CPU_WIDE", thread_layout },
	[RECORD_NAMESPACES] = { "NAMESPACES", namespaces_layout },
	[RECORD_KSYMBOL] = { "KSYMBOL", ksymbol_layout },
	[RECORD_BPF_EVENT] = { "BPF_EVENT", bpf_event_layout },
	[RECORD_CGROUP] = { "CGROUP", cgroup_layout },
	[RECORD_TEXT_POKE] = { "TEXT_POKE", text_poke_layout },
	[RECORD_AUX_OUTPUT_HW_ID] = { "AUX_OUTPUT_HW_ID", hw_id_layout },
	[RECORD_CALLCHAIN_DEFERRED] = { "CALLCHAIN_DEFERRED", deferred_layout },
};
