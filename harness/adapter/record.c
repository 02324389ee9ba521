// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/record.h"

#include "harness/adapter/form.h"
#include "harness/adapter/wording.h"

#define THREAD "{pid:d}/{tid:d}"
#define MAPPING THREAD ": [{start:x}({length:x}) @ {file_offset:x}"
#define PERMISSIONS " {permissions:w} "
#define TASK "({pid:d}:{tid:d}):({ppid:d}:{ptid:d})"
#define SWITCH "<IN{out=0}><OUT{out=1}> <preempt{preempt=1}>"

struct record_form {
	const char *kind, *form;
	const char *list; /* not NULL: it is read only within that list */
	const char *begins_list;
};

/* What follows the type's name on a record's first line. Other types have no facts there. */
static const struct record_form first_lines[] = {
	{ KIND_SAMPLE, "(IP, {misc:x}): " THREAD ": {ip:x} period: {period:d} addr: {addr:x}" },
	{ "MMAP", " " MAPPING "]: <x{executable=1}><r{executable=0}> {path:s}" },
	{ "MMAP2", " " MAPPING " \\<{build_id:w}\\>]:" PERMISSIONS "{path:s}" },
	{ "MMAP2",
	  " " MAPPING " {major:x}:{minor:x} {inode:d} {generation:d}]:" PERMISSIONS "{path:s}" },
	{ "COMM", " <exec{exec=1}>: {comm:s}:" THREAD },
	{ "FORK", TASK },
	{ "EXIT", TASK },
	{ "LOST", ": id:{id:d}: lost:{lost:d}" },
	{ "LOST", " lost {lost:d}" },
	{ "LOST_SAMPLES", ": id:{id.id:d}: lost samples :{lost:d} {_:s}" },
	{ "READ", ": {pid:d} {tid:d} {event:w} <{value:d} >*" },
	{ "AUX", " offset: {offset:x} size: {size:x} flags: {flags:x} "
		 "[<T{truncated=1}><O{overwrite=1}><P{partial=1}><C{collision=1}>{_:s}]" },
	{ "ITRACE_START", " pid: {pid:d} tid: {tid:d}" },
	{ "SWITCH", " " SWITCH },
	{ "SWITCH_CPU_WIDE", " " SWITCH " <next><prev> pid/tid: {pid:d}/{tid:d}" },
	{ "NAMESPACES", " " THREAD " - nr_namespaces: {count:d}" },
	{ "KSYMBOL", " addr {addr:x} len {length:d} type {type:d} flags {flags:x} name {name:s}" },
	{ "BPF_EVENT", " type {type:d}, flags {flags:d}, id {id:d}" },
	{ "CGROUP", " cgroup: {id:d} {path:s}" },
	{ "TEXT_POKE", " {addr:x} {_:s} old len {old_length:d} new len {new_length:d}" },
	{ "AUX_OUTPUT_HW_ID", " hw_id: {hw_id:x}" },
	{ "ID_INDEX", " nr: {count:d}" },
	{ "AUXTRACE_INFO", " type: {type:d}" },
	{ "AUXTRACE", " size: {size:x} offset: {offset:x} ref: {reference:x} idx: {index:d} "
		      "tid: {tid:d} cpu: {cpu:d}" },
	{ "THREAD_MAP", " nr: {count:d} thread<s>: <{pid:d}<,> >*" },
	{ "CPU_MAP", ": {members:s}" },
	{ "BPF_METADATA", " prog {program:s}" },
};

static const struct record_form later_lines[] = {
	{ KIND_SAMPLE, "... FP chain: nr:{_:d}", .begins_list = "chain" },
	{ KIND_SAMPLE, "..... {_:d}: {callchain:x} {_:s}", .list = "chain" },
	{ KIND_SAMPLE, "... branch stack: nr:{branches:d}", .begins_list = "branches" },
	{ KIND_SAMPLE, "..... {_:d}: {from:x} -\\> {to:x} {cycles:d} cycles {_:s}",
	  .list = "branches" },
	{ KIND_SAMPLE, "... branch stack counters: {_:s}", .begins_list = "counters" },
	{ KIND_SAMPLE, "..... {_:d}: {counters:x}", .list = "counters" },
	{ KIND_SAMPLE, "... user regs: {_:s}", .begins_list = "user registers" },
	{ KIND_SAMPLE, ".... {user_register:w} {user_regs:x}", .list = "user registers" },
	{ KIND_SAMPLE, "... intr regs: {_:s}", .begins_list = "interrupt registers" },
	{ KIND_SAMPLE, ".... {intr_register:w} {intr_regs:x}", .list = "interrupt registers" },
	{ KIND_SAMPLE, "...... time enabled {time_enabled:x}" },
	{ KIND_SAMPLE, "...... time running {time_running:x}" },
	{ KIND_SAMPLE, ".... group nr {counters_read:d}" },
	{ KIND_SAMPLE, "..... id {value_id:x}, value {value:x}<, lost {lost:d}>" },
	{ KIND_SAMPLE, "... ustack: size {stack_used:d}, {_:s}" },
	{ KIND_SAMPLE, "... weight: {weight:d}<,{second_weight:x}><,{_:x}>" },
	{ KIND_SAMPLE, ". data_src: {data_src:x}" },
	{ KIND_SAMPLE, ".. phys_addr: {phys_addr:x}" },
	{ KIND_SAMPLE, ".. data page size: {data_page_size:z}" },
	{ KIND_SAMPLE, ".. code page size: {code_page_size:z}" },
	{ KIND_SAMPLE, "... transaction: {transaction:x}" },
	{ "READ", "... time enabled : {time_enabled:d}" },
	{ "READ", "... time running : {time_running:d}" },
	{ "READ", "... id : {value_id:d}" },
	{ "READ", "... lost : {lost:d}" },
	{ "NAMESPACES", "<[><{_:d}/{namespace:s}: {dev:d}/{inode:x}<,> >*<]>" },
	{ "TEXT_POKE", "Old bytes: <{old_byte:x} >*" },
	{ "TEXT_POKE", "New bytes: <{new_byte:x} >*" },
	{ "ID_INDEX", "... id: {id:d} idx: {index:d} cpu: {cpu:d} tid: {tid:d} {_:s}" },
	{ "STAT_CONFIG", "... aggr_mode {aggregation:d}" },
	{ "STAT_CONFIG", "... scale {scale:d}" },
	{ "STAT_CONFIG", "... interval {interval:d}" },
	{ "STAT", "... id {id:d}, cpu {cpu:d}, thread {thread:d}" },
	{ "STAT", "... value {value:d}, enabled {enabled:d}, running {running:d}" },
	{ "STAT_ROUND", "... time {time:d}, type <INTERVAL{type=0}><FINAL{type=1}>" },
	{ "EVENT_UPDATE", "... id: {id:d}" },
	{ "EVENT_UPDATE", "... scale: {factor:w}" },
	{ "EVENT_UPDATE", "... name: {text:s}" },
	{ "EVENT_UPDATE", "... unit: {text:s}" },
	{ "EVENT_UPDATE", "... {members:w}" },
	{ "TIME_CONV", "... Time Shift {shift:d}" },
	{ "TIME_CONV", "... Time Mul<t>iplier {mult:d}" },
	{ "TIME_CONV", "... Time Zero {zero:d}" },
	{ "TIME_CONV", "... Time Cycles {cycles:d}" },
	{ "TIME_CONV", "... Time Mask {mask:x}" },
	{ "TIME_CONV", "... Cap Time Zero {has_zero:d}" },
	{ "TIME_CONV", "... Cap Time Short {is_short:d}" },
	{ "BPF_METADATA", "entry {_:d}: {key:w} = {value:s}" },
	{ "SCHEDSTAT_CPU", "cpu{cpu:d} {counts:d} {counts:d} {counts:d} {counts:d} {counts:d} "
			   "{counts:d} <{times:d} >*<: unhandled!>" },
	{ "SCHEDSTAT_CPU", "cpu{cpu:d} {_:s}" },
	{ "SCHEDSTAT_DOMAIN", "domain{domain:d} <{counts:d} >*<: unhandled!>" },
	{ "SCHEDSTAT_DOMAIN", "domain{domain:d} {_:s}" },
};

#define for_each_form(f, table, of_kind)                                              \
	for (const struct record_form *f = table; f < table + ARRAY_SIZE(table); f++) \
		if (same_string(f->kind, of_kind))

/* perf adds this where the command has no use for the record. */
static bool is_left_unprinted(const char *rest)
{
	return same_string(rest, ": unhandled!");
}

struct fact_item *record_begin(struct record_reader *reader, const char *line, const char *text)
{
	const char *name = text + strlen(RECORD_PREFIX);
	size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
	struct fact_item record = { .line = line };
	bool has_form = false, is_read = false;

	record.kind = must(arena_strndup(&reader->facts->arena, name, length));
	if (same_string(record.kind, "SAMPLE"))
		record.kind = KIND_SAMPLE;
	for_each_form(f, first_lines, record.kind)
	{
		has_form = true;
		is_read = is_read || form_read(f->form, name + length, reader->facts, &record);
	}
	reader->list = "";
	reader->item = NULL;
	if (has_form && !is_read && !is_left_unprinted(name + length)) {
		facts_add_unreadable(reader->facts, line);
		return NULL;
	}
	read_permissions(reader->facts, &record);
	reader->item = facts_add(reader->facts, record.kind);
	*reader->item = record;
	return reader->item;
}

bool record_continue(struct record_reader *reader, const char *line)
{
	if (!reader->item)
		return false;
	for_each_form(f, later_lines, reader->item->kind)
	{
		if (f->list && !same_string(f->list, reader->list))
			continue;
		if (form_read(f->form, line, reader->facts, reader->item)) {
			reader->list = f->begins_list ? f->begins_list : reader->list;
			return true;
		}
	}
	return false;
}

bool record_shows(const char *kind, const char *name)
{
	if (same_string(kind, "MMAP2") && (same_string(name, "prot") || same_string(name, "flags")))
		return true;
	for_each_form(f, first_lines, kind) if (form_has(f->form, name)) return true;
	for_each_form(f, later_lines, kind) if (form_has(f->form, name)) return true;
	return false;
}
