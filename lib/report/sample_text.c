// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/sample_text.h"

#include "report/value_text.h"

struct printer {
	struct text *out;
	u64 fields;
	const struct item *item;
	struct resolver *resolver;
	struct disassembler *disassembler;
	struct printed_parts *earlier;
};

static void print_misc(struct text *out, const struct record *record)
{
	static const char *const modes[] = { "", "K", "U", "H", "G", "g", "", "" };
	bool is_switch = record->type == RECORD_SWITCH || record->type == RECORD_SWITCH_CPU_WIDE;
	bool is_mmap = record->type == RECORD_MMAP || record->type == RECORD_MMAP2;
	size_t start = out->size;

	text_puts(out, modes[record_mode(record)]);
	if (is_mmap && record->misc & MISC_MMAP_DATA)
		text_putc(out, 'M');
	if (record->type == RECORD_COMM && record->misc & MISC_COMM_EXEC)
		text_putc(out, 'E');
	if (is_switch && record->misc & MISC_SWITCH_OUT)
		text_puts(out, record->misc & MISC_SWITCH_PREEMPT ? "Sp" : "S");
	text_fill(out, ' ', 6 - (long)(out->size - start));
}

void print_record_start(struct text *out, const struct sample_style *style, const struct item *item)
{
	const struct sample_id *id = &item->record.id;
	u64 fields = style->fields;

	if (fields & FIELD(COMM)) {
		text_column(out, item->view.comm, style->stacks && fields & FIELD(IP) ? 0 : 16);
		text_putc(out, ' ');
	}
	if (fields & (FIELD(PID) | FIELD(TID))) {
		text_signed(out, fields & FIELD(PID) ? id->pid : id->tid, 7);
		if (fields & FIELD(PID) && fields & FIELD(TID)) {
			text_putc(out, '/');
			text_signed(out, id->tid, -7);
		}
		text_putc(out, ' ');
	}
	if (fields & FIELD(CPU)) {
		text_puts(out, id->cpu < 0 ? "[-" : "[");
		text_digits(out, (u64)llabs(id->cpu), id->cpu < 0 ? 2 : 3);
		text_puts(out, "] ");
	}
	if (fields & FIELD(MISC))
		print_misc(out, &item->record);
	if (fields & FIELD(TOD)) {
		print_date(out, id->time + style->wall_clock_offset, style->nanoseconds ? 9 : 6);
		text_putc(out, ' ');
	}
	if (fields & FIELD(TIME)) {
		print_seconds(out, id->time, 5, style->nanoseconds ? 9 : 6);
		text_puts(out, ": ");
	}
}

static void print_symbol(struct text *out, const struct frame *frame, bool with_offset)
{
	const struct place *place = &frame->place;

	if (frame->inlined)
		text_puts(out, frame->inlined->function);
	else if (place->name)
		text_add(out, place->name, place->name_length);
	else
		text_puts(out, "[unknown]");
	if (with_offset && place->name) {
		text_puts(out, "+0x");
		text_hex(out, place->offset, 0);
	}
}

static void print_image(const struct printer *p, const struct frame *frame)
{
	const struct image *image = frame->image;

	if (!(p->fields & FIELD(DSO)))
		return;
	if (!image) {
		text_puts(p->out, " ([unknown])");
		return;
	}
	text_puts(p->out, " (");
	text_add(p->out, image->name, image->name_length);
	if (p->fields & FIELD(DSOFF) &&
	    (image->key.kind == IMAGE_FILE || image->key.kind == IMAGE_VDSO)) {
		text_puts(p->out, "+0x");
		text_hex(p->out, frame->offset, 0);
	}
	text_putc(p->out, ')');
}

static void print_names(const struct printer *p, const struct frame *frame)
{
	if (p->fields & FIELD(SYM)) {
		text_putc(p->out, ' ');
		print_symbol(p->out, frame, p->fields & FIELD(SYMOFF));
	}
	if (!frame->inlined)
		print_image(p, frame);
}

static void print_frame(const struct printer *p, const struct frame *frame)
{
	text_hex(p->out, frame->ip, 16);
	print_names(p, frame);
	if (p->fields & FIELD(SRCLINE) && frame_line(frame))
		text_printf(p->out, "\n  %s", frame_line(frame));
	else if (p->fields & FIELD(SRCLINE) && frame->image)
		text_printf(p->out, "\n  %s[%" PRIx64 "]", frame->image->short_name, frame->offset);
	if (frame->inlined)
		text_puts(p->out, " (inlined)");
}

static void resolve_other(const struct printer *p, u64 address, struct frame *frame)
{
	resolve_any_address(p->resolver, &p->item->view, record_mode(&p->item->record), address,
			    frame);
}

static void print_again(struct text *out, const struct printed_part *part)
{
	char *place = text_extend(out, part->size);

	if (place)
		memcpy(place, out->data + part->start, part->size);
}

static bool resolves_alike(const struct item *a, const struct item *b)
{
	return a->record.event == b->record.event && a->record.misc == b->record.misc &&
	       a->view.user == b->view.user && a->view.modules == b->view.modules &&
	       a->view.kernel == b->view.kernel;
}

/* The sample's own address, or its branch's target, with their names. */
static void print_place(const struct printer *p, bool is_target)
{
	const struct record *record = &p->item->record;
	u64 address = is_target ? record->sample.addr : record->sample.ip;
	struct printed_part *part = (is_target ? p->earlier->targets : p->earlier->sources) +
				    hash_mix(0, address) % ARRAY_SIZE(p->earlier->sources);
	size_t start = p->out->size;
	struct frame frame;

	if (part->item && part->address == address && resolves_alike(part->item, p->item)) {
		print_again(p->out, part);
		return;
	}
	if (is_target) {
		resolve_other(p, address, &frame);
		text_puts(p->out, " => ");
		text_hex(p->out, address, 16);
		print_names(p, &frame);
	} else {
		resolve_address(p->resolver, &p->item->view, record_mode(record), address, &frame);
		text_putc(p->out, ' ');
		print_frame(p, &frame);
	}
	*part = (struct printed_part){ p->item, address, start, p->out->size - start };
}

static void print_location(const struct printer *p, bool whole_stack)
{
	const struct record *record = &p->item->record;
	const struct stack *stack;

	if (!whole_stack) {
		print_place(p, false);
		return;
	}
	stack = resolve_stack(p->resolver, &p->item->view, record);
	text_putc(p->out, '\n');
	array_for_each(frame, &stack->frames) {
		text_putc(p->out, '\t');
		print_frame(p, frame);
		text_putc(p->out, '\n');
	}
	if (p->fields & FIELD(UNWIND))
		text_printf(p->out, "\t[unwind: %s]\n", pp_stack_end_name(stack->end));
}

static void print_data_address(const struct printer *p)
{
	const struct record *record = &p->item->record;
	const struct attr *attr = &record->event->attr;
	struct frame frame;

	text_hex(p->out, record->sample.addr, 16);
	if (attr->type != EVENT_SOFTWARE ||
	    (attr->config != SOFTWARE_PAGE_FAULTS && attr->config != SOFTWARE_MINOR_FAULTS &&
	     attr->config != SOFTWARE_MAJOR_FAULTS))
		return;
	resolve_other(p, record->sample.addr, &frame);
	print_names(p, &frame);
}

static void print_memory_access(const struct printer *p)
{
	const struct record *record = &p->item->record;
	const struct sample *sample = &record->sample;

	if (p->fields & FIELD(ADDR))
		print_data_address(p);
	if (p->fields & FIELD(DATA_SRC)) {
		text_hex(p->out, sample->data_src, 16);
		text_putc(p->out, ' ');
		print_data_source(p->out, sample->data_src);
	}
	if (p->fields & FIELD(WEIGHT))
		text_unsigned(p->out, sample_weight(&record->event->attr, sample), 16);
	if (p->fields & FIELD(INS_LAT))
		text_unsigned(p->out, bit_field(sample->weight, 32, 16), 16);
	if (p->fields & FIELD(RETIRE_LAT))
		text_unsigned(p->out, bit_field(sample->weight, 48, 16), 16);
}

static void print_registers(const struct printer *p, const struct registers *registers, u64 mask)
{
	char name[16];

	if (!registers->abi)
		return;
	text_printf(p->out, " ABI:%" PRIu64 " ", registers->abi);
	for (u64 i = 0; i < registers->values.count; i++, mask &= mask - 1)
		text_printf(p->out, "%5s:0x%" PRIx64 " ",
			    arch_register_name(p->resolver->search->arch,
					       (unsigned int)__builtin_ctzll(mask), name),
			    registers->values.at[i]);
}

static void print_branch_end(const struct printer *p, u64 address, bool is_source)
{
	struct frame frame = { .offset = address };

	if (p->fields & FIELD(DSO) || !(p->fields & FIELD(BRSTACK)))
		resolve_other(p, address, &frame);
	if (p->fields & FIELD(BRSTACKSYM) && !(p->fields & FIELD(BRSTACK)))
		print_symbol(p->out, &frame, true);
	else
		text_printf(p->out, "%s0x%" PRIx64, is_source ? " " : "",
			    p->fields & FIELD(BRSTACK) ? address : frame.offset);
	print_image(p, &frame);
}

static void print_branch(const struct printer *p, const struct branch *b)
{
	const char *speculation = branch_speculation_name(b);

	print_branch_end(p, b->from, true);
	text_putc(p->out, '/');
	print_branch_end(p, b->to, false);
	text_printf(p->out, "/%s/%c/%c/%u/%s/%s ", branch_outcome_name(b),
		    branch_flag(b, BRANCH_IN_TX) ? 'X' : '-',
		    branch_flag(b, BRANCH_ABORT) ? 'A' : '-', branch_flag(b, BRANCH_CYCLES),
		    branch_type_name(b), *speculation ? speculation : "-");
}

static void print_instruction(const struct printer *p)
{
	const struct record *record = &p->item->record;
	struct instruction instruction = sampled_instruction(&p->item->view, record_mode(record),
							     record->sample.ip,
							     p->item->traced.instruction_set);
	struct bytes code = instruction.bytes;

	if (p->fields & FIELD(INSNLEN))
		text_printf(p->out, " ilen: %zu", code.size);
	for (size_t i = 0; p->fields & FIELD(INSN) && i < code.size; i++)
		text_printf(p->out, "%s %02x", i ? "" : " insn:", code.data[i]);
	if (p->fields & FIELD(DISASM) && code.size) {
		text_puts(p->out, "\t\t");
		print_disassembly(p->out, p->disassembler, &instruction, record->sample.ip);
	}
}

/* "ip sym dso => addr sym dso" */
static void print_source_and_target(const struct printer *p, bool whole_stack)
{
	if (p->fields & FIELD(IP))
		print_location(p, whole_stack);
	if (p->fields & FIELD(ADDR))
		print_place(p, true);
	if (p->fields & (FIELD(INSNLEN) | FIELD(INSN) | FIELD(DISASM)))
		print_instruction(p);
	text_putc(p->out, '\n');
}

static void print_last_columns(const struct printer *p)
{
	const struct attr *attr = &p->item->record.event->attr;
	const struct sample *sample = &p->item->record.sample;

	if (p->fields & FIELD(IREGS))
		print_registers(p, &sample->intr_regs, attr->sample_regs_intr);
	if (p->fields & FIELD(UREGS))
		print_registers(p, &sample->user_regs, attr->sample_regs_user);
	if (p->fields & (FIELD(BRSTACK) | FIELD(BRSTACKSYM) | FIELD(BRSTACKOFF)))
		for (u64 i = 0; i < sample->branches.count; i++)
			print_branch(p, &sample->branches.at[i]);
	if (p->fields & (FIELD(INSNLEN) | FIELD(INSN) | FIELD(DISASM)))
		print_instruction(p);
	if (p->fields & FIELD(PHYS_ADDR))
		text_hex(p->out, sample->phys_addr, 16);
	if (p->fields & FIELD(DATA_PAGE_SIZE)) {
		text_putc(p->out, ' ');
		print_page_size(p->out, sample->data_page_size);
	}
	if (p->fields & FIELD(CODE_PAGE_SIZE)) {
		text_putc(p->out, ' ');
		print_page_size(p->out, sample->code_page_size);
	}
}

static bool starts_alike(const struct sample_style *style, const struct item *a,
			 const struct item *b)
{
	const struct record *x = &a->record, *y = &b->record;
	bool same_time = style->nanoseconds || style->fields & FIELD(TOD) ?
				 x->id.time == y->id.time :
				 x->id.time / 1000 == y->id.time / 1000;

	return same_time && x->id.tid == y->id.tid && x->id.pid == y->id.pid &&
	       x->id.cpu == y->id.cpu && x->event == y->event && x->misc == y->misc &&
	       x->sample.period == y->sample.period && a->view.comm == b->view.comm;
}

static void print_first_columns(struct text *out, const struct sample_style *style,
				const struct item *item, struct printed_parts *earlier)
{
	struct printed_part *last =
		&earlier->starts[(u32)item->record.id.cpu % ARRAY_SIZE(earlier->starts)];
	size_t start = out->size;

	if (last->item && starts_alike(style, item, last->item)) {
		print_again(out, last);
		return;
	}
	print_record_start(out, style, item);
	if (style->fields & FIELD(PERIOD)) {
		text_unsigned(out, item->record.sample.period, 10);
		text_putc(out, ' ');
	}
	if (style->fields & FIELD(EVENT)) {
		text_column(out, style->event_name, style->event_width);
		text_puts(out, ": ");
	}
	*last = (struct printed_part){ item, 0, start, out->size - start };
}

void print_sample(struct text *out, const struct sample_style *style, const struct item *item,
		  struct resolver *resolver, struct printed_parts *earlier)
{
	const struct printer p = {
		out, style->fields, item, resolver, style->disassembler, earlier
	};

	print_first_columns(out, style, item, earlier);
	if (p.fields & FIELD(FLAGS))
		print_branch_flags(out, item->traced.flags);
	if (event_is_branches(item->record.event)) {
		print_source_and_target(&p, style->stacks);
		return;
	}
	if (p.fields & FIELD(TRACE))
		tracepoint_print(style->tracepoints, out, item, resolver);
	print_memory_access(&p);
	if (p.fields & FIELD(CGROUP))
		text_printf(out, " %s", item->cgroup ? item->cgroup : "unknown");
	if (p.fields & FIELD(IP))
		print_location(&p, style->stacks);
	print_last_columns(&p);
	text_putc(out, '\n');
}
