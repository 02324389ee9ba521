// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/record_text.h"

#include "report/value_text.h"

static void print_mmap(struct text *out, const struct record *r)
{
	const struct mmap_record *m = &r->mmap;

	text_printf(out, " %d/%d: [%#" PRIx64 "(%#" PRIx64 ") @ %#" PRIx64, m->pid, m->tid,
		    m->start, m->length, m->file_offset);
	if (r->type == RECORD_MMAP) {
		text_printf(out, "]: %c ", r->misc & MISC_MMAP_DATA ? 'r' : 'x');
		text_printable(out, m->path);
		return;
	}
	if (r->misc & MISC_MMAP_BUILD_ID) {
		text_puts(out, " <");
		text_hex_bytes(out, build_id_bytes(&m->build_id));
		text_putc(out, '>');
	} else {
		text_printf(out, " %02x:%02x %" PRIu64 " %" PRIu64, m->major, m->minor, m->inode,
			    m->generation);
	}
	text_puts(out, "]: ");
	text_putc(out, m->prot & MAP_READABLE ? 'r' : '-');
	text_putc(out, m->prot & MAP_WRITABLE ? 'w' : '-');
	text_putc(out, m->prot & MAP_RUNNABLE ? 'x' : '-');
	text_puts(out, m->flags & MAP_FLAG_SHARED ? "s " : "p ");
	text_printable(out, m->path);
}

static void print_comm(struct text *out, const struct record *r)
{
	text_puts(out, r->misc & MISC_COMM_EXEC ? " exec: " : ": ");
	text_printable(out, r->comm.comm);
	text_printf(out, ":%d/%d", r->comm.pid, r->comm.tid);
}

static void print_task(struct text *out, const struct record *r)
{
	text_printf(out, "(%d:%d):(%d:%d)", r->task.pid, r->task.tid, r->task.ppid, r->task.ptid);
}

static void print_lost(struct text *out, const struct record *r)
{
	if (r->type == RECORD_LOST)
		text_printf(out, ": id:%" PRIu64 ": lost:%" PRIu64, r->lost.id, r->lost.lost);
	else
		text_printf(out, ": id:%" PRIu64 ": lost samples :%" PRIu64 "%s", r->id.id,
			    r->lost.lost, r->misc & MISC_LOST_BY_FILTER ? " (BPF)" : "");
}

static void print_read(struct text *out, const struct record *r)
{
	const struct counters *counters = &r->read.counters;
	u64 format = r->event ? r->event->attr.read_format : 0;

	text_printf(out, ": %d %d %s", r->read.pid, r->read.tid,
		    r->event ? r->event->name : "unknown");
	for (u64 i = 0; i < counters->count; i++)
		text_printf(out, " %" PRIu64, counters->at[i].value);
	if (format & READ_TIME_ENABLED)
		text_printf(out, "\n... time enabled : %" PRIu64, counters->time_enabled);
	if (format & READ_TIME_RUNNING)
		text_printf(out, "\n... time running : %" PRIu64, counters->time_running);
	for (u64 i = 0; i < counters->count; i++) {
		if (format & READ_ID)
			text_printf(out, "\n... id           : %" PRIu64, counters->at[i].id);
		if (format & READ_LOST)
			text_printf(out, "\n... lost         : %" PRIu64, counters->at[i].lost);
	}
}

static void print_aux(struct text *out, const struct record *r)
{
	u64 flags = r->aux.flags;

	text_printf(out, " offset: %#" PRIx64 " size: %#" PRIx64 " flags: %#" PRIx64 " [",
		    r->aux.offset, r->aux.size, flags);
	if (flags & AUX_TRUNCATED)
		text_putc(out, 'T');
	if (flags & AUX_OVERWRITE)
		text_putc(out, 'O');
	if (flags & AUX_PARTIAL)
		text_putc(out, 'P');
	if (flags & AUX_COLLISION)
		text_putc(out, 'C');
	text_putc(out, ']');
}

static void print_itrace_start(struct text *out, const struct record *r)
{
	text_printf(out, " pid: %u tid: %u", (u32)r->thread.pid, (u32)r->thread.tid);
}

static void print_switch(struct text *out, const struct record *r)
{
	bool leaves = r->misc & MISC_SWITCH_OUT;
	const char *out_words = r->misc & MISC_SWITCH_PREEMPT ? "OUT preempt" : "OUT";

	text_printf(out, " %-11s", leaves ? out_words : "IN");
	if (r->type == RECORD_SWITCH_CPU_WIDE)
		text_printf(out, "  %s pid/tid: %5d/%-5d", leaves ? "next" : "prev", r->thread.pid,
			    r->thread.tid);
}

static void print_namespaces(struct text *out, const struct record *r)
{
	static const char *const names[] = { "net", "uts", "ipc", "pid", "user", "mnt", "cgroup" };
	enum { IN_A_LINE = 4 };

	text_printf(out, " %d/%d - nr_namespaces: %" PRIu64 "\n\t\t[", r->namespaces.pid,
		    r->namespaces.tid, r->namespaces.count);
	for (size_t i = 0; i < r->namespaces.count; i++) {
		const char *name = i < ARRAY_SIZE(names) ? names[i] : "UNKNOWN";

		if (i)
			text_puts(out, i % IN_A_LINE ? ", " : ", \n\t\t ");
		text_printf(out, "%zu/%s: %" PRIu64 "/%#" PRIx64, i, name, r->namespaces.at[i].dev,
			    r->namespaces.at[i].inode);
	}
	text_putc(out, ']');
}

static void print_ksymbol(struct text *out, const struct record *r)
{
	text_printf(out, " addr %" PRIx64 " len %u type %u flags 0x%x name ", r->ksymbol.addr,
		    r->ksymbol.length, r->ksymbol.type, r->ksymbol.flags);
	text_printable(out, r->ksymbol.name);
}

static void print_bpf_event(struct text *out, const struct record *r)
{
	text_printf(out, " type %u, flags %u, id %u", r->bpf_event.type, r->bpf_event.flags,
		    r->bpf_event.id);
}

static void print_cgroup(struct text *out, const struct record *r)
{
	text_printf(out, " cgroup: %" PRIu64 " ", r->named.id);
	text_printable(out, r->named.name);
}

static void print_poked_bytes(struct text *out, const char *which, struct bytes bytes)
{
	enum { IN_A_LINE = 16 };

	for (size_t i = 0; i < bytes.size; i++) {
		if (i % IN_A_LINE == 0)
			text_printf(out, "\n            %s bytes:", which);
		text_printf(out, " %02x", bytes.data[i]);
	}
}

static void print_text_poke(struct text *out, const struct record *r)
{
	text_printf(out, " %" PRIx64 "  old len %zu new len %zu", r->text_poke.addr,
		    r->text_poke.old_bytes.size, r->text_poke.new_bytes.size);
	print_poked_bytes(out, "Old", r->text_poke.old_bytes);
	print_poked_bytes(out, "New", r->text_poke.new_bytes);
}

static void print_hw_id(struct text *out, const struct record *r)
{
	text_printf(out, " hw_id: %#" PRIx64, r->hw_id);
}

static void print_id_index(struct text *out, const struct record *r)
{
	text_printf(out, " nr: %" PRIu64, r->id_index.count);
	for (u64 i = 0; i < r->id_index.count; i++) {
		const struct id_index_entry *e = &r->id_index.at[i];

		text_printf(out,
			    "\n ... id: %" PRIu64 "  idx: %" PRIu64 "  cpu: %" PRId64
			    "  tid: %" PRId64,
			    e->id, e->index, (s64)e->cpu, (s64)e->tid);
		if (r->id_index.has_guests)
			text_printf(out, "  machine_pid: %" PRId64 "  vcpu: %" PRIu64,
				    (s64)e->machine_pid, e->vcpu);
	}
}

static void print_auxtrace_info(struct text *out, const struct record *r)
{
	text_printf(out, " type: %u", r->auxtrace_info.type);
	for (u64 i = 0; i < r->auxtrace_info.data.count; i++)
		text_printf(out, "\n  [%" PRIu64 "] %#" PRIx64, i, r->auxtrace_info.data.at[i]);
}

static void print_auxtrace(struct text *out, const struct record *r)
{
	text_printf(out,
		    " size: %#" PRIx64 "  offset: %#" PRIx64 "  ref: %#" PRIx64
		    "  idx: %u  tid: %d  cpu: %d",
		    r->auxtrace.size, r->auxtrace.offset, r->auxtrace.reference, r->auxtrace.index,
		    r->auxtrace.tid, r->auxtrace.cpu);
}

void print_auxtrace_error(struct text *out, const struct record *r)
{
	const __typeof__(r->auxtrace_error) *e = &r->auxtrace_error;

	text_printf(out, " %s error type %u time ",
		    e->type == 1 ? "instruction trace" : "unknown AUX", e->type);
	if (e->time)
		print_seconds(out, e->time, 0, NSEC_DECIMALS);
	else
		text_putc(out, '0');
	if (e->machine_pid)
		text_printf(out, " machine_pid %d vcpu %d", e->machine_pid, e->vcpu);
	text_printf(out, " cpu %d pid %d tid %d ip %#" PRIx64 " code %u: ", e->cpu, e->pid, e->tid,
		    e->ip, e->code);
	text_printable(out, e->message);
}

static void print_thread_map(struct text *out, const struct record *r)
{
	text_printf(out, " nr: %" PRIu64 " thread%s: ", r->thread_map.count,
		    r->thread_map.count > 1 ? "s" : "");
	for (u64 i = 0; i < r->thread_map.count; i++)
		text_printf(out, "%s%d", i ? ", " : "", (int)r->thread_map.at[i].pid);
}

static void print_cpus(struct text *out, const struct cpu_map *map)
{
	if (map->type == CPU_MAP_MASK)
		print_bit_ranges(out, &map->values, map->word_size == 8 ? 64 : 32);
	for (u64 i = 0; map->type == CPU_MAP_LIST && i < map->values.count; i++)
		text_printf(out, "%s%d", i ? "," : "", (s16)map->values.at[i]);
	if (map->type != CPU_MAP_RANGE)
		return;
	text_printf(out, "%s%u", map->any_cpu ? "-1," : "", map->first);
	if (map->last != map->first)
		text_printf(out, "-%u", map->last);
}

static void print_cpu_map(struct text *out, const struct record *r)
{
	text_puts(out, ": ");
	print_cpus(out, &r->cpu_map);
}

static void print_stat_config(struct text *out, const struct record *r)
{
	enum { AGGR_MODE, INTERVAL, SCALE, NR_TERMS };
	u64 terms[NR_TERMS] = { 0 };

	for (u64 i = 0; i < r->stat_config.count; i++)
		if (r->stat_config.at[i].tag < NR_TERMS)
			terms[r->stat_config.at[i].tag] = r->stat_config.at[i].value;
	text_printf(out, "\n... aggr_mode %d\n... scale     %d\n... interval  %u",
		    (int)terms[AGGR_MODE], terms[SCALE] != 0, (u32)terms[INTERVAL]);
}

static void print_stat(struct text *out, const struct record *r)
{
	text_printf(out,
		    "\n... id %" PRIu64 ", cpu %d, thread %d\n... value %" PRIu64
		    ", enabled %" PRIu64 ", running %" PRIu64,
		    r->stat.id, (int)r->stat.cpu, (int)r->stat.thread, r->stat.value,
		    r->stat.enabled, r->stat.running);
}

static void print_stat_round(struct text *out, const struct record *r)
{
	text_printf(out, "\n... time %" PRIu64 ", type %s", r->stat_round.time,
		    r->stat_round.type == 1 ? "FINAL" : "INTERVAL");
}

static void print_event_update(struct text *out, const struct record *r)
{
	double scale;

	text_printf(out, "\n... id:    %" PRIu64 "\n... ", r->event_update.id);
	if (r->event_update.type == UPDATE_CPUS) {
		print_cpus(out, &r->event_update.cpus);
	} else if (r->event_update.type == UPDATE_SCALE) {
		memcpy(&scale, &r->event_update.scale, sizeof(scale));
		text_printf(out, "scale: %f", scale);
	} else {
		text_puts(out, r->event_update.type == UPDATE_UNIT ? "unit:  " : "name:  ");
		text_printable(out, r->event_update.text);
	}
}

/* "Muliplier" is perf's spelling. */
static void print_time_conv(struct text *out, const struct record *r)
{
	text_printf(out,
		    "\n... Time Shift      %" PRIu64 "\n... Time Muliplier  %" PRIu64
		    "\n... Time Zero       %" PRIu64,
		    r->time_conv.shift, r->time_conv.mult, r->time_conv.zero);
	if (r->time_conv.extended)
		text_printf(out,
			    "\n... Time Cycles     %" PRIu64 "\n... Time Mask       %#" PRIx64
			    "\n... Cap Time Zero   %u\n... Cap Time Short  %u",
			    r->time_conv.cycles, r->time_conv.mask, r->time_conv.has_zero,
			    r->time_conv.is_short);
}

static void print_bpf_metadata(struct text *out, const struct record *r)
{
	text_puts(out, " prog ");
	text_printable(out, r->bpf_metadata.program);
	for (u64 i = 0; i < r->bpf_metadata.count; i++) {
		text_printf(out, "\n  entry %" PRIu64 ": ", i);
		text_printable(out, r->bpf_metadata.at[i].key);
		text_puts(out, " = ");
		text_printable(out, r->bpf_metadata.at[i].value);
	}
}

/* As its line of /proc/schedstat. */
static void print_schedstat(struct text *out, const struct record *r)
{
	if (r->type == RECORD_SCHEDSTAT_CPU)
		text_printf(out, "\ncpu%u", r->schedstat.cpu);
	else
		text_printf(out, "\ndomain%u", r->schedstat.domain);
	for (u64 i = 0; i < r->schedstat.counts.count; i++)
		text_printf(out, " %" PRIu64, r->schedstat.counts.at[i]);
	for (u64 i = 0; i < r->schedstat.times.count; i++)
		text_printf(out, " %" PRIu64, r->schedstat.times.at[i]);
}

static void print_nothing(struct text *out, const struct record *r)
{
	(void)out, (void)r;
}

/* Where perf prints no fields, they are given as a generated fixture would have them. */
static void print_fields(struct text *out, const struct record *r)
{
	struct codec c = { .mode = CODEC_PRINT, .out = out };
	struct record body = *r;
	size_t start = out->size;

	body.event = NULL;
	text_puts(out, "\n...");
	record_codec(&c, &body);
	if (out->size == start + strlen("\n..."))
		out->size = start;
}

static void (*const printers[NR_RECORD_TYPES])(struct text *out, const struct record *record) = {
	[RECORD_MMAP] = print_mmap,
	[RECORD_LOST] = print_lost,
	[RECORD_COMM] = print_comm,
	[RECORD_EXIT] = print_task,
	[RECORD_FORK] = print_task,
	[RECORD_READ] = print_read,
	[RECORD_MMAP2] = print_mmap,
	[RECORD_AUX] = print_aux,
	[RECORD_ITRACE_START] = print_itrace_start,
	[RECORD_LOST_SAMPLES] = print_lost,
	[RECORD_SWITCH] = print_switch,
	[RECORD_SWITCH_CPU_WIDE] = print_switch,
	[RECORD_NAMESPACES] = print_namespaces,
	[RECORD_KSYMBOL] = print_ksymbol,
	[RECORD_BPF_EVENT] = print_bpf_event,
	[RECORD_CGROUP] = print_cgroup,
	[RECORD_TEXT_POKE] = print_text_poke,
	[RECORD_AUX_OUTPUT_HW_ID] = print_hw_id,
	[RECORD_ID_INDEX] = print_id_index,
	[RECORD_AUXTRACE_INFO] = print_auxtrace_info,
	[RECORD_AUXTRACE] = print_auxtrace,
	[RECORD_AUXTRACE_ERROR] = print_auxtrace_error,
	[RECORD_THREAD_MAP] = print_thread_map,
	[RECORD_CPU_MAP] = print_cpu_map,
	[RECORD_STAT_CONFIG] = print_stat_config,
	[RECORD_STAT] = print_stat,
	[RECORD_STAT_ROUND] = print_stat_round,
	[RECORD_EVENT_UPDATE] = print_event_update,
	[RECORD_TIME_CONV] = print_time_conv,
	[RECORD_BPF_METADATA] = print_bpf_metadata,
	[RECORD_SCHEDSTAT_CPU] = print_schedstat,
	[RECORD_SCHEDSTAT_DOMAIN] = print_schedstat,
	[RECORD_FEATURE] = print_nothing,
	[RECORD_COMPRESSED] = print_nothing,
	[RECORD_COMPRESSED2] = print_nothing,
};

void print_record(struct text *out, const struct record *record)
{
	const char *name = record_type_name(record->type);

	text_printf(out, "PERF_RECORD_%s", name ? name : "UNKNOWN");
	if (name)
		(printers[record->type] ? printers[record->type] : print_fields)(out, record);
	text_putc(out, '\n');
}
