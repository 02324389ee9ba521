// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/sample_text.h"

#include "report/branch_text.h"
#include "report/place_text.h"
#include "report/source_text.h"
#include "report/value_text.h"

enum {
	COMM_WIDTH = 16,
	NARROW_COMM_WIDTH = 8,
	ID_WIDTH = 7,
	CPU_WIDTH = 3,
	MISC_WIDTH = 6,
	SECONDS_WIDTH = 5,
	PERIOD_WIDTH = 10,
	NUMBER_WIDTH = 16,
};

static const struct sample *sample_of(const struct sample_printer *p)
{
	return &p->item->record.sample;
}

static void print_machine_pid(const struct sample_printer *p)
{
	if (p->context.machine_pid)
		text_printf(p->out, "VM:%5d ", p->context.machine_pid);
}

static void print_vcpu(const struct sample_printer *p)
{
	if (p->context.machine_pid)
		text_printf(p->out, "VCPU:%03d ", p->context.vcpu);
}

static void print_comm(const struct sample_printer *p)
{
	char cut[NARROW_COMM_WIDTH + 1];

	if (p->style->layout->narrow) {
		snprintf(cut, sizeof(cut), "%s", p->item->view.comm);
		text_column(p->out, make_printable(cut), NARROW_COMM_WIDTH);
	} else if (p->style->stacks && prints(p, FIELD(IP))) {
		text_puts(p->out, p->item->view.comm);
	} else {
		text_column(p->out, p->item->view.comm, COMM_WIDTH);
	}
	text_putc(p->out, ' ');
}

static void print_thread(const struct sample_printer *p)
{
	const struct sample_id *id = &p->item->record.id;

	text_signed(p->out, prints(p, FIELD(PID)) ? id->pid : id->tid, ID_WIDTH);
	if (prints(p, FIELD(PID)) && prints(p, FIELD(TID))) {
		text_putc(p->out, '/');
		text_signed(p->out, id->tid, -ID_WIDTH);
	}
	text_putc(p->out, ' ');
}

static void print_cpu(const struct sample_printer *p)
{
	s32 cpu = p->item->record.id.cpu;

	if (p->style->layout->narrow) {
		text_printf(p->out, "%*d ", CPU_WIDTH, cpu);
	} else if (cpu < 0) {
		text_printf(p->out, "[%0*d] ", CPU_WIDTH, cpu);
	} else {
		text_putc(p->out, '[');
		text_digits(p->out, (u64)cpu, CPU_WIDTH);
		text_puts(p->out, "] ");
	}
}

static void print_misc(const struct sample_printer *p)
{
	static const char modes[MISC_MODE_MASK + 1] = {
		[MODE_KERNEL] = 'K',	   [MODE_USER] = 'U',	    [MODE_HYPERVISOR] = 'H',
		[MODE_GUEST_KERNEL] = 'G', [MODE_GUEST_USER] = 'g',
	};
	const struct record *record = &p->item->record;
	bool is_switch = record->type == RECORD_SWITCH || record->type == RECORD_SWITCH_CPU_WIDE;
	bool is_mmap = record->type == RECORD_MMAP || record->type == RECORD_MMAP2;
	struct text *out = p->out;
	size_t start = out->size;

	if (modes[record_mode(record)])
		text_putc(out, modes[record_mode(record)]);
	if (is_mmap && record->misc & MISC_MMAP_DATA)
		text_putc(out, 'M');
	if (record->type == RECORD_COMM && record->misc & MISC_COMM_EXEC)
		text_putc(out, 'E');
	if (is_switch && record->misc & MISC_SWITCH_OUT)
		text_puts(out, record->misc & MISC_SWITCH_PREEMPT ? "Sp" : "S");
	text_fill(out, ' ', MISC_WIDTH - (long)(out->size - start));
}

static int decimals_of(const struct sample_printer *p)
{
	enum { OF_MICROSECONDS = 6, OF_NANOSECONDS = 9 };

	return p->style->layout->nanoseconds ? OF_NANOSECONDS : OF_MICROSECONDS;
}

static void print_time_of_day(const struct sample_printer *p)
{
	print_date(p->out, p->item->record.id.time + p->style->layout->wall_clock_offset,
		   decimals_of(p));
	text_putc(p->out, ' ');
}

static void print_time(const struct sample_printer *p)
{
	print_seconds(p->out, p->context.time, SECONDS_WIDTH, decimals_of(p));
	text_puts(p->out, ": ");
}

static void print_period(const struct sample_printer *p)
{
	text_unsigned(p->out, sample_of(p)->period, PERIOD_WIDTH);
	text_putc(p->out, ' ');
}

static void print_event(const struct sample_printer *p)
{
	text_column(p->out, p->style->event_name, p->style->event_width);
	text_puts(p->out, ": ");
}

static void print_flags(const struct sample_printer *p)
{
	print_branch_flags(p->out, p->item->traced.flags);
}

static void print_trace(const struct sample_printer *p)
{
	tracepoint_print(p->style->layout->tracepoints, p->out, p->item, p->resolver);
}

static void print_data_src(const struct sample_printer *p)
{
	text_hex(p->out, sample_of(p)->data_src, NUMBER_WIDTH);
	text_putc(p->out, ' ');
	print_data_source(p->out, sample_of(p)->data_src);
}

static void print_weight(const struct sample_printer *p)
{
	text_unsigned(p->out, sample_weight(&p->item->record.event->attr, sample_of(p)),
		      NUMBER_WIDTH);
}

/* After its first latency of 32 bits, a weight struct has two of 16. */
enum { SECOND_LATENCY_SHIFT = 32, THIRD_LATENCY_SHIFT = 48 };

static void print_ins_lat(const struct sample_printer *p)
{
	text_unsigned(p->out, (u16)(sample_of(p)->weight >> SECOND_LATENCY_SHIFT), NUMBER_WIDTH);
}

static void print_retire_lat(const struct sample_printer *p)
{
	text_unsigned(p->out, (u16)(sample_of(p)->weight >> THIRD_LATENCY_SHIFT), NUMBER_WIDTH);
}

static void print_cgroup(const struct sample_printer *p)
{
	text_printf(p->out, " %s", p->item->cgroup ? p->item->cgroup : "unknown");
}

static void print_registers(const struct sample_printer *p, const struct registers *registers,
			    u64 mask)
{
	char name[16];

	if (!registers->abi)
		return;
	text_printf(p->out, " ABI:%" PRIu64 " ", registers->abi);
	for (u64 i = 0; i < registers->values.count; i++, mask &= mask - 1) {
		unsigned int number = (unsigned int)__builtin_ctzll(mask);

		text_printf(p->out, "%5s:0x%" PRIx64 " ",
			    arch_register_name(p->resolver->search->arch, number, name),
			    registers->values.at[i]);
	}
}

static void print_iregs(const struct sample_printer *p)
{
	print_registers(p, &sample_of(p)->intr_regs, p->item->record.event->attr.sample_regs_intr);
}

static void print_uregs(const struct sample_printer *p)
{
	print_registers(p, &sample_of(p)->user_regs, p->item->record.event->attr.sample_regs_user);
}

static bool is_plain_ascii(u8 byte)
{
	return byte >= ' ' && byte <= '~';
}

/* Plain characters, and then nothing but NULs, of which there is at least one. */
static bool is_padded_string(struct bytes bytes)
{
	size_t at = 0, length;

	while (at < bytes.size && is_plain_ascii(bytes.data[at]))
		at++;
	length = at;
	while (at < bytes.size && !bytes.data[at])
		at++;
	return at == bytes.size && at > length;
}

static void print_bpf_output(const struct sample_printer *p)
{
	enum { ROW = 8, LABEL_WIDTH = 17, HEX_WIDTH = 3 };
	const struct bytes raw = sample_of(p)->raw;

	text_putc(p->out, '\n');
	for (size_t row = 0; row < raw.size; row += ROW) {
		size_t count = MIN(raw.size - row, ROW);
		const u8 *bytes = raw.data + row;

		text_printf(p->out, "%*s %04zx:", LABEL_WIDTH, row ? "" : "BPF output:", row);
		for (size_t i = 0; i < count; i++)
			text_printf(p->out, " %02x", bytes[i]);
		text_fill(p->out, ' ', (long)(ROW - count) * HEX_WIDTH + 2);
		for (size_t i = 0; i < count; i++)
			text_putc(p->out, (char)(is_plain_ascii(bytes[i]) ? bytes[i] : '.'));
		text_fill(p->out, ' ', (long)(ROW - count));
		text_putc(p->out, '\n');
	}
	if (is_padded_string(raw))
		text_printf(p->out, "%*s \"%s\"\n", LABEL_WIDTH,
			    "BPF string:", (const char *)raw.data);
}

static void print_instruction(const struct sample_printer *p)
{
	const struct record *record = &p->item->record;
	struct instruction instruction = sampled_instruction(&p->item->view, record_mode(record),
							     record->sample.ip,
							     p->item->traced.instruction_set);
	struct bytes code = instruction.bytes;

	if (prints(p, FIELD(INSNLEN)))
		text_printf(p->out, " ilen: %zu", code.size);
	if (!code.size)
		return;
	if (prints(p, FIELD(INSN))) {
		text_puts(p->out, " insn:");
		for (size_t i = 0; i < code.size; i++)
			text_printf(p->out, " %02x", code.data[i]);
	}
	if (prints(p, FIELD(DISASM))) {
		text_puts(p->out, "\t\t");
		print_disassembly(p->out, p->style->layout->disassembler, &instruction,
				  record->sample.ip);
	}
}

static void print_phys_addr(const struct sample_printer *p)
{
	text_hex(p->out, sample_of(p)->phys_addr, NUMBER_WIDTH);
}

static void print_data_page_size(const struct sample_printer *p)
{
	text_putc(p->out, ' ');
	print_page_size(p->out, sample_of(p)->data_page_size);
}

static void print_code_page_size(const struct sample_printer *p)
{
	text_putc(p->out, ' ');
	print_page_size(p->out, sample_of(p)->code_page_size);
}

static bool is_tracepoint(const struct event *event)
{
	return event->attr.type == EVENT_TRACEPOINT;
}

static bool has_bpf_data(const struct event *event)
{
	return event_is_bpf_output(event) && event_samples(event, SAMPLE_RAW) &&
	       !event_is_off_cpu(event);
}

const struct field_row script_fields[NR_SCRIPT_FIELDS] = {
	[FIELD_MACHINE_PID] = { .name = "machine_pid",
				.print = print_machine_pid,
				.needs_sequence = true },
	[FIELD_VCPU] = { .name = "vcpu", .print = print_vcpu, .needs_sequence = true },
	[FIELD_COMM] = { .name = "comm", .print = print_comm, .shown = SHOWN_ALWAYS },
	[FIELD_PID] = { .name = "pid", .print = print_thread, .needs = SAMPLE_TID },
	[FIELD_TID] = { .name = "tid",
			.print = print_thread,
			.shown = SHOWN_ALWAYS,
			.needs = SAMPLE_TID },
	[FIELD_CPU] = { .name = "cpu",
			.print = print_cpu,
			.shown = SHOWN_ALWAYS,
			.needs = SAMPLE_CPU,
			.of_any_trace = true },
	[FIELD_MISC] = { .name = "misc", .print = print_misc },
	[FIELD_TOD] = { .name = "tod", .print = print_time_of_day, .needs = SAMPLE_TIME },
	[FIELD_TIME] = { .name = "time",
			 .print = print_time,
			 .shown = SHOWN_ALWAYS,
			 .needs = SAMPLE_TIME },
	[FIELD_PERIOD] = { .name = "period",
			   .print = print_period,
			   .shown = SHOWN_UNLESS_TRACEPOINT },
	[FIELD_EVENT] = { .name = "event", .print = print_event, .shown = SHOWN_ALWAYS },
	[FIELD_FLAGS] = { .name = "flags", .print = print_flags },
	[FIELD_CALLINDENT] = { .name = "callindent",
			       .print = print_call_indent,
			       .suits = event_is_branches,
			       .needs_sequence = true },
	[FIELD_TRACE] = { .name = "trace",
			  .print = print_trace,
			  .shown = SHOWN_ALWAYS,
			  .suits = is_tracepoint },
	/*
	 * synth and ipc are empty, as in perf, for all but kinds of trace that are not decoded
	 * here.
	 */
	[FIELD_SYNTH] = { .name = "synth" },
	[FIELD_ADDR] = { .name = "addr",
			 .print = print_addr,
			 .shown = SHOWN_FOR_RAW_EVENTS,
			 .needs = SAMPLE_ADDR,
			 .of_any_trace = true },
	[FIELD_DATA_SRC] = { .name = "data_src",
			     .print = print_data_src,
			     .shown = SHOWN_FOR_RAW_EVENTS,
			     .needs = SAMPLE_DATA_SRC,
			     .of_any_trace = true },
	[FIELD_WEIGHT] = { .name = "weight",
			   .print = print_weight,
			   .shown = SHOWN_FOR_RAW_EVENTS,
			   .needs = SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT,
			   .of_any_trace = true },
	[FIELD_INS_LAT] = { .name = "ins_lat",
			    .print = print_ins_lat,
			    .shown = SHOWN_FOR_RAW_EVENTS,
			    .needs = SAMPLE_WEIGHT_STRUCT },
	[FIELD_RETIRE_LAT] = { .name = "retire_lat",
			       .print = print_retire_lat,
			       .shown = SHOWN_FOR_RAW_EVENTS,
			       .needs = SAMPLE_WEIGHT_STRUCT },
	[FIELD_CGROUP] = { .name = "cgroup", .print = print_cgroup, .needs = SAMPLE_CGROUP },
	[FIELD_IP] = { .name = "ip",
		       .print = print_ip,
		       .shown = SHOWN_AS_LOCATION,
		       .needs = SAMPLE_IP },
	[FIELD_SYM] = { .name = "sym", .shown = SHOWN_AS_LOCATION },
	[FIELD_SYMOFF] = { .name = "symoff", .shown = SHOWN_AS_LOCATION },
	[FIELD_DSO] = { .name = "dso", .shown = SHOWN_AS_LOCATION },
	[FIELD_DSOFF] = { .name = "dsoff" },
	[FIELD_SRCLINE] = { .name = "srcline" },
	[FIELD_UNWIND] = { .name = "unwind" },
	[FIELD_IREGS] = { .name = "iregs", .print = print_iregs, .needs = SAMPLE_REGS_INTR },
	[FIELD_UREGS] = { .name = "uregs", .print = print_uregs, .needs = SAMPLE_REGS_USER },
	[FIELD_BRSTACK] = { .name = "brstack", .print = print_branch_stack },
	[FIELD_BRSTACKSYM] = { .name = "brstacksym", .print = print_branch_stack },
	[FIELD_BRSTACKOFF] = { .name = "brstackoff", .print = print_branch_stack },
	[FIELD_BPF_OUTPUT] = { .name = "bpf-output",
			       .print = print_bpf_output,
			       .shown = SHOWN_ALWAYS,
			       .suits = has_bpf_data },
	[FIELD_INSNLEN] = { .name = "insnlen", .print = print_instruction },
	[FIELD_INSN] = { .name = "insn", .print = print_instruction },
	[FIELD_DISASM] = { .name = "disasm",
			   .print = print_instruction,
			   .needs_disassembler = true },
	[FIELD_BRSTACKINSN] = { .name = "brstackinsn",
				.print = print_branch_blocks,
				.needs = SAMPLE_BRANCH_STACK,
				.needs_disassembler = true },
	[FIELD_BRSTACKINSNLEN] = { .name = "brstackinsnlen",
				   .print = print_branch_blocks,
				   .needs = SAMPLE_BRANCH_STACK,
				   .needs_disassembler = true },
	[FIELD_BRSTACKDISASM] = { .name = "brstackdisasm",
				  .print = print_branch_blocks,
				  .needs = SAMPLE_BRANCH_STACK,
				  .needs_disassembler = true },
	[FIELD_PHYS_ADDR] = { .name = "phys_addr",
			      .print = print_phys_addr,
			      .shown = SHOWN_FOR_RAW_EVENTS,
			      .needs = SAMPLE_PHYS_ADDR,
			      .of_any_trace = true },
	[FIELD_DATA_PAGE_SIZE] = { .name = "data_page_size",
				   .print = print_data_page_size,
				   .shown = SHOWN_FOR_RAW_EVENTS,
				   .needs = SAMPLE_DATA_PAGE_SIZE },
	[FIELD_CODE_PAGE_SIZE] = { .name = "code_page_size",
				   .print = print_code_page_size,
				   .shown = SHOWN_FOR_RAW_EVENTS,
				   .needs = SAMPLE_CODE_PAGE_SIZE },
	[FIELD_IPC] = { .name = "ipc" },
};

/* Adds to the end of @list what prints those of the rows @first to @last that are in @fields. */
static void add_printers(field_fn **list, u64 fields, enum script_field first,
			 enum script_field last)
{
	field_fn *previous = NULL;

	while (*list)
		list++;
	for (enum script_field field = first; field <= last; field++) {
		field_fn *print = script_fields[field].print;

		if (fields & BIT(field) && print && print != previous)
			*list++ = previous = print;
	}
}

void style_choose_printers(struct sample_style *style, const struct event *event)
{
	u64 fields = style->fields;

	add_printers(style->of_any_record, fields, 0, FIELD_TIME);
	add_printers(style->of_event, fields, FIELD_TIME + 1, FIELD_EVENT);
	if (!event_is_branches(event)) {
		add_printers(style->of_sample, fields, FIELD_EVENT + 1, NR_SCRIPT_FIELDS - 1);
		return;
	}
	/* A branch has only these, and reads "ip => addr". */
	add_printers(style->of_sample, fields, FIELD_FLAGS, FIELD_CALLINDENT);
	add_printers(style->of_sample, fields, FIELD_IP, FIELD_IP);
	add_printers(style->of_sample, fields, FIELD_ADDR, FIELD_ADDR);
	add_printers(style->of_sample, fields, FIELD_INSNLEN, FIELD_BRSTACKDISASM);
}

static void print_fields(const struct sample_printer *p, field_fn *const *list)
{
	for (; *list; list++)
		(*list)(p);
}

void print_record_start(const struct sample_printer *p)
{
	print_fields(p, p->style->of_any_record);
}

static bool starts_alike(const struct item *a, const struct item *b)
{
	const struct record *x = &a->record, *y = &b->record;

	return x->id.tid == y->id.tid && x->id.pid == y->id.pid && x->id.cpu == y->id.cpu &&
	       x->event == y->event && x->id.id == y->id.id && x->misc == y->misc &&
	       x->sample.period == y->sample.period && a->view.comm == b->view.comm;
}

static void print_first_columns(const struct sample_printer *p)
{

	const struct record *record = &p->item->record;
	u64 time = p->style->layout->nanoseconds ? p->context.time :
						   p->context.time / NSEC_PER_USEC;
	size_t start = p->out->size;
	struct printed_part *last;

	if (memo_lookup(&p->earlier->starts, record->event, (u32)record->id.cpu, &last) &&
	    last->time == time && !prints(p, FIELD(TOD)) && starts_alike(p->item, last->item)) {
		print_again(p->out, last);
		return;
	}
	print_record_start(p);
	print_fields(p, p->style->of_event);
	*last = (struct printed_part){
		.item = p->item, .time = time, .start = start, .size = p->out->size - start
	};
}

void print_sample(const struct sample_printer *p)
{
	print_first_columns(p);
	print_fields(p, p->style->of_sample);
	text_putc(p->out, '\n');
}
