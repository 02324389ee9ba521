// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/dump.h"

#include "report/record_text.h"
#include "report/value_text.h"

struct event_counts {
	u64 samples, lost, filtered;
};

struct dump_run {
	FILE *file;
	const struct session *session;
	bool records; /* they are printed, and not only counted */
	ARRAY(struct event_counts) events;
};

static void print_raw(struct text *out, const struct raw_record *raw)
{
	enum { ROW = 16 };

	text_printf(out, ".\n. ... raw event: size %u bytes\n", raw->size);
	for (size_t row = 0; row < raw->size; row += ROW) {
		size_t count = MIN(raw->size - row, ROW);

		text_printf(out, ".  %04zx: ", row);
		for (size_t i = 0; i < count; i++) {
			text_putc(out, ' ');
			text_hex_bytes(out,
				       (struct bytes){ .data = raw->data + row + i, .size = 1 });
		}
		text_fill(out, ' ', (long)(ROW - count) * 3 + 2);
		for (const u8 *c = raw->data + row; c < raw->data + row + count; c++)
			text_putc(out, (char)(*c >= ' ' && *c <= '~' ? *c : '.'));
		text_fill(out, ' ', (long)(ROW - count));
		text_putc(out, '\n');
	}
	text_putc(out, '\n');
}

static void print_branches(struct text *out, const struct attr *attr, const struct sample *s)
{
	text_printf(out, "... branch stack: nr:%" PRIu64 "\n", s->branches.count);
	for (u64 i = 0; i < s->branches.count; i++) {
		const struct branch *b = &s->branches.at[i];

		text_printf(out,
			    "..... %2" PRIu64 ": %016" PRIx64 " -> %016" PRIx64
			    " %u cycles %c%c%c%c %x %s %s\n",
			    i, b->from, b->to, branch_flag(b, BRANCH_CYCLES),
			    " M"[branch_flag(b, BRANCH_MISPRED)],
			    " P"[branch_flag(b, BRANCH_PREDICTED)],
			    " A"[branch_flag(b, BRANCH_ABORT)], " T"[branch_flag(b, BRANCH_IN_TX)],
			    branch_flag(b, BRANCH_RESERVED), branch_type_name(b),
			    branch_speculation_name(b));
	}
	if (!(attr->branch_sample_type & BRANCH_COUNTERS))
		return;
	text_printf(out, "... branch stack counters: nr:%" PRIu64 "\n", s->branches.count);
	for (u64 i = 0; i < s->branches.count; i++)
		text_printf(out, "..... %2" PRIu64 ": %016" PRIx64 "\n", i,
			    s->branches.at[i].counters);
}

static void print_registers(struct text *out, const char *which, const struct registers *registers,
			    u64 mask, const struct arch *arch)
{
	const struct simd *simd = registers->simd;
	char name[REGISTER_NAME_SIZE];

	if (!registers->abi)
		return;
	text_printf(out, "... %s regs: mask 0x%" PRIx64 " ABI %s\n", which, mask,
		    registers->abi & REGS_ABI_32 ? "32-bit" : "64-bit");
	/* The values belong to the mask's bits, from the lowest. */
	for (u64 i = 0; i < registers->values.count; i++, mask &= mask - 1)
		text_printf(out, ".... %-5s 0x%016" PRIx64 "\n",
			    arch_register_name(arch, (unsigned int)__builtin_ctzll(mask), name),
			    registers->values.at[i]);
	for (u64 i = 0; simd && i < simd->data.count; i++)
		text_printf(out, ".... simd[%" PRIu64 "] 0x%016" PRIx64 "\n", i, simd->data.at[i]);
}

static void print_counters(struct text *out, u64 format, const struct counters *counters)
{
	text_puts(out, "... sample_read:\n");
	if (format & READ_TIME_ENABLED)
		text_printf(out, "...... time enabled %016" PRIx64 "\n", counters->time_enabled);
	if (format & READ_TIME_RUNNING)
		text_printf(out, "...... time running %016" PRIx64 "\n", counters->time_running);
	if (format & READ_GROUP)
		text_printf(out, ".... group nr %" PRIu64 "\n", counters->count);
	for (u64 i = 0; i < counters->count; i++) {
		text_printf(out, "..... id %016" PRIx64 ", value %016" PRIx64, counters->at[i].id,
			    counters->at[i].value);
		if (format & READ_LOST)
			text_printf(out, ", lost %" PRIu64, counters->at[i].lost);
		text_putc(out, '\n');
	}
}

static void print_page(struct text *out, const char *which, u64 size)
{
	text_printf(out, " .. %s page size: ", which);
	print_page_size(out, size);
	text_putc(out, '\n');
}

static void print_memory_access(struct text *out, const struct attr *attr, const struct sample *s)
{
	u64 type = attr->sample_type;

	if (type & (SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT)) {
		text_printf(out, "... weight: %" PRIu64, sample_weight(attr, s));
		if (type & SAMPLE_WEIGHT_STRUCT)
			text_printf(out, ",0x%" PRIx64 ",0x%" PRIx64,
				    (u64)sample_second_weight(attr, s),
				    (u64)sample_third_weight(attr, s));
		text_putc(out, '\n');
	}
	if (type & SAMPLE_DATA_SRC)
		text_printf(out, " . data_src: 0x%" PRIx64 "\n", s->data_src);
	if (type & SAMPLE_PHYS_ADDR)
		text_printf(out, " .. phys_addr: 0x%" PRIx64 "\n", s->phys_addr);
	if (type & SAMPLE_DATA_PAGE_SIZE)
		print_page(out, "data", s->data_page_size);
	if (type & SAMPLE_CODE_PAGE_SIZE)
		print_page(out, "code", s->code_page_size);
	if (type & SAMPLE_TRANSACTION)
		text_printf(out, "... transaction: %" PRIx64 "\n", s->transaction);
}

static void print_sample(struct text *out, const struct item *item, struct resolver *resolver)
{
	const struct record *r = &item->record;
	const struct attr *attr = &r->event->attr;
	const struct sample *s = &r->sample;
	struct frame frame;

	resolve_address(resolver, &item->view, record_mode(r), s->ip, &frame);
	text_printf(out,
		    "PERF_RECORD_SAMPLE(IP, 0x%x): %d/%d: %#" PRIx64 " period: %" PRIu64
		    " addr: %#" PRIx64 "\n",
		    r->misc, r->id.pid, r->id.tid, s->ip, s->period, s->addr);
	if (attr->sample_type & SAMPLE_CALLCHAIN)
		text_printf(out, "... FP chain: nr:%" PRIu64 "\n", s->callchain.count);
	for (u64 i = 0; i < s->callchain.count; i++)
		text_printf(out, "..... %2" PRIu64 ": %016" PRIx64 "\n", i, s->callchain.at[i]);
	if (attr->sample_type & SAMPLE_BRANCH_STACK)
		print_branches(out, attr, s);
	print_registers(out, "user", &s->user_regs, attr->sample_regs_user, resolver->search->arch);
	print_registers(out, "intr", &s->intr_regs, attr->sample_regs_intr, resolver->search->arch);
	/* The offset is that of the stack's size, which comes before its bytes. */
	if (attr->sample_type & SAMPLE_STACK_USER)
		text_printf(out, "... ustack: size %" PRIu64 ", offset 0x%tx\n", s->stack_used,
			    s->stack.data - sizeof(u64) - item->raw.data);
	print_memory_access(out, attr, s);
	if (attr->sample_type & SAMPLE_READ)
		print_counters(out, attr->read_format, &s->read);
	text_printf(out, " ... thread: %s:%d\n ...... dso: %s\n", item->view.comm, r->id.tid,
		    frame.image ? frame.image->name : "<not found>");
}

static void print_time_and_cpu(struct text *out, const struct events *events,
			       const struct record *record)
{
	u64 type = 0;

	array_for_each(event, &events->all)
		type |= (*event)->attr.sample_type;
	if (record->type != RECORD_SAMPLE &&
	    !(events->all.at[0]->attr.flags & ATTR_SAMPLE_ID_ALL)) {
		text_puts(out, "-1 -1 ");
		return;
	}
	if (type & SAMPLE_CPU)
		text_printf(out, "%u ", record->event ? (u32)record->id.cpu : 0);
	if (type & SAMPLE_TIME)
		text_printf(out, "%" PRIu64 " ", record->id.time);
}

static void print_item(struct text *out, const struct dump_run *run, const struct item *item,
		       struct resolver *resolver)
{
	const struct record *record = &item->record;
	const struct raw_record *raw = &item->raw;
	const struct trace *trace = session_trace(run->session);

	text_printf(out, "\n%#" PRIx64 "@", raw->offset);
	text_printable(out, reader_path(run->session->reader, raw->file));
	text_printf(out, " [%#x]: event: %u\n", raw->size, raw->type);
	print_raw(out, raw);
	print_time_and_cpu(out, &run->session->header->events, record);
	text_printf(out, "%#" PRIx64 " [%#x]: ", raw->offset, raw->size);
	if (record->type == RECORD_SAMPLE)
		print_sample(out, item, resolver);
	else
		print_record(out, record);
	if (trace->state &&
	    (record->type == RECORD_AUXTRACE || record->type == RECORD_AUXTRACE_INFO))
		trace->decoder->dump(trace->state, record, raw->offset + raw->size, out);
}

static bool work(void *context, struct batch *batch, struct resolver *resolver)
{
	array_for_each(item, &batch->items)
		print_item(&batch->text, context, item, resolver);
	return true;
}

static int accept(void *context, struct item *item, struct pp_error *error)
{
	const struct record *record = &item->record;
	struct dump_run *run = context;
	size_t index = record->event ? event_index(record->event) : 0;

	while (run->events.count <= index)
		if (!array_add(&run->events, (struct event_counts){ 0 }))
			return fail_memory(error);
	if (record->type == RECORD_SAMPLE)
		run->events.at[index].samples++;
	run->events.at[index].lost += record_lost_samples(record);
	run->events.at[index].filtered += record_filtered_samples(record);
	return run->records;
}

static int finish(void *context, struct batch *batch, struct pp_error *error)
{
	const struct dump_run *run = context;

	return text_flush(&batch->text, run->file, error);
}

static void print_count(struct text *out, const char *name, u64 count, u64 total)
{
	if (!count)
		return;
	text_printf(out, "%20s events: %10" PRIu64, name, count);
	if (total)
		text_printf(out, "  (%4.1f%%)", percent_of(count, total));
	text_putc(out, '\n');
}

static void print_counts(struct text *out, const struct dump_run *run)
{
	const struct header *header = run->session->header;
	struct reader_counts counts = reader_counts(run->session->reader);
	u64 not_perfs = counts.unknown_records + counts.private_records;
	u64 total = not_perfs;

	for (u32 type = 0; type < NR_RECORD_TYPES; type++)
		total += counts.records[type];
	text_puts(out, "\nAggregated stats:");
	if (header->features.present[FEATURE_AUXTRACE])
		text_puts(
			out,
			" (excludes AUX area (e.g. instruction trace) decoded / synthesized events)");
	text_putc(out, '\n');
	print_count(out, "TOTAL", total, 0);
	for (u32 type = 0; type < NR_RECORD_TYPES; type++)
		print_count(out, record_type_name(type), counts.records[type], total);
	print_count(out, "UNKNOWN", not_perfs, total);
	for (size_t i = 0; i < run->events.count; i++) {
		const struct event_counts *of_event = &run->events.at[i];

		if (of_event->samples || of_event->lost || of_event->filtered)
			text_printf(out, "%s stats:\n", header->events.all.at[i]->name);
		print_count(out, "SAMPLE", of_event->samples, 0);
		print_count(out, "LOST_SAMPLES", of_event->lost, 0);
		print_count(out, "LOST_SAMPLES (BPF)", of_event->filtered, 0);
	}
}

int print_dump(FILE *file, struct session *session, bool records, struct pp_error *error)
{
	struct dump_run run = { .file = file, .session = session, .records = records };
	struct text out = { 0 };
	int result;

	/* Records are printed with their events' names, which a pipe can change as it is read. */
	session->jobs = 1;
	session->uses_counts = true;
	result = session_run(session,
			     &(struct consumer){ .context = &run,
						 .accept = accept,
						 .work = work,
						 .finish = finish,
						 .raw_samples = true },
			     error);
	if (!result) {
		print_counts(&out, &run);
		result = text_flush(&out, file, error);
	}
	text_free(&out);
	array_free(&run.events);
	return result < 0 ? -1 : session_check_damage(session, error);
}
