// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/cfi_step.h"

#include <dwarf.h>

enum { STACK_DEPTH = 16 };

struct evaluation {
	const struct cfi_machine *machine;
	u64 cfa;
	u64 stack[STACK_DEPTH];
	size_t depth;
	enum cfi_result result; /* the first problem */
};

static const struct cfi_value unknown = { .result = CFI_UNKNOWN };

static struct cfi_value found(u64 number)
{
	return (struct cfi_value){ .number = number, .result = CFI_FOUND };
}

static struct cfi_value register_value(const struct cfi_machine *m, u64 dwarf)
{
	unsigned int number = arch_register(m->arch, dwarf);

	return number < MAX_REGISTERS ? m->registers[number] : unknown;
}

static struct cfi_value memory_value(const struct cfi_machine *m, u64 address)
{
	struct cursor cursor = cursor_at(m->dump, address - m->dump_start, m->format);
	u64 number = cursor_number(&cursor, m->format.word_size);

	if (address < m->dump_start)
		return (struct cfi_value){ .result = CFI_BELOW_SP };
	return cursor.overrun ? (struct cfi_value){ .result = CFI_BEYOND_DUMP } : found(number);
}

static void push(struct evaluation *e, struct cfi_value value, u64 addend)
{
	u64 sum = value.number + addend;

	if (e->result == CFI_FOUND)
		e->result = e->depth < STACK_DEPTH ? value.result : CFI_UNKNOWN;
	if (e->result == CFI_FOUND)
		e->stack[e->depth++] = e->machine->format.word_size == 4 ? (u32)sum : sum;
}

static u64 pop(struct evaluation *e)
{
	if (e->depth)
		return e->stack[--e->depth];
	if (e->result == CFI_FOUND)
		e->result = CFI_UNKNOWN;
	return 0;
}

static struct cfi_value combine(u8 operation, u64 left, u64 right)
{
	switch (operation) {
	case DW_OP_plus:
		return found(left + right);
	case DW_OP_minus:
		return found(left - right);
	case DW_OP_and:
		return found(left & right);
	case DW_OP_ge:
		return found((s64)left >= (s64)right);
	case DW_OP_shl:
		return right < 64 ? found(left << right) : unknown;
	default:
		return unknown;
	}
}

/* The operations that compilers, linkers and the kernel's vdso use in unwind tables. */
static void apply(struct evaluation *e, const Dwarf_Op *op)
{
	const struct cfi_machine *m = e->machine;
	u8 code = op->atom;
	u64 right;

	if (code >= DW_OP_lit0 && code <= DW_OP_lit31) {
		push(e, found(code - DW_OP_lit0), 0);
	} else if (code >= DW_OP_const1u && code <= DW_OP_consts) {
		push(e, found(op->number), 0);
	} else if (code >= DW_OP_breg0 && code <= DW_OP_breg31) {
		push(e, register_value(m, code - DW_OP_breg0), op->number);
	} else if (code == DW_OP_bregx) {
		push(e, register_value(m, op->number), op->number2);
	} else if (code == DW_OP_regx) {
		push(e, register_value(m, op->number), 0);
	} else if (code == DW_OP_call_frame_cfa) {
		push(e, found(e->cfa), 0);
	} else if (code == DW_OP_plus_uconst) {
		push(e, found(pop(e)), op->number);
	} else if (code == DW_OP_deref) {
		push(e, memory_value(m, pop(e)), 0);
	} else if (code != DW_OP_stack_value) {
		right = pop(e);
		push(e, combine(code, pop(e), right), 0);
	}
}

static struct cfi_value evaluate(const struct cfi_machine *m, u64 cfa, const Dwarf_Op *ops,
				 size_t count)
{
	struct evaluation e = { .machine = m, .cfa = cfa };
	u64 top;

	for (size_t i = 0; i < count && e.result == CFI_FOUND; i++)
		apply(&e, &ops[i]);
	top = pop(&e);
	return (struct cfi_value){ .number = top, .result = e.result };
}

enum rule_kind { RULE_IS_UNDEFINED, RULE_IS_SAME, RULE_IS_GIVEN };

static enum rule_kind recover(const struct cfi_machine *m, Dwarf_Frame *row, u64 cfa,
			      unsigned int dwarf, struct cfi_value *value)
{
	Dwarf_Op room[3], *ops;
	size_t count;
	u8 last;

	*value = unknown;
	if (dwarf_frame_register(row, (int)dwarf, room, &ops, &count) != 0)
		return RULE_IS_GIVEN;
	if (!count && ops)
		return RULE_IS_UNDEFINED;
	if (!count) {
		*value = register_value(m, dwarf);
		return RULE_IS_SAME;
	}
	*value = evaluate(m, cfa, ops, count);
	last = ops[count - 1].atom;
	if (value->result == CFI_FOUND && last != DW_OP_stack_value && last != DW_OP_regx)
		*value = memory_value(m, value->number);
	return RULE_IS_GIVEN;
}

/*
 * The tables say nothing of a register that a function leaves alone, and libdw's own list of those
 * that a call preserves has lacked x86-64's rbx. A perf cannot make up for that.
 */
static bool is_forgotten(const struct arch *arch, unsigned int dwarf)
{
	enum { X86_64_RBX = 3 };

	return arch->machine == EM_X86_64 && dwarf == X86_64_RBX;
}

static void recover_registers(struct cfi_machine *m, Dwarf_Frame *row, u64 cfa)
{
	const struct arch *arch = m->arch;
	struct cfi_value caller[MAX_REGISTERS];

	for (size_t i = 0; i < MAX_REGISTERS; i++)
		caller[i] = unknown;
	for (const struct register_range *range = arch->dwarf_to_perf; range->count; range++) {
		for (unsigned int i = 0; i < range->count; i++) {
			unsigned int number = range->perf + i;
			enum rule_kind kind =
				recover(m, row, cfa, range->dwarf + i, &caller[number]);

			if (number == arch->stack_pointer && kind != RULE_IS_GIVEN)
				caller[number] = found(cfa - arch->cfa_bias);
			else if (kind != RULE_IS_GIVEN && is_forgotten(arch, range->dwarf + i))
				caller[number] = unknown;
			else if (kind == RULE_IS_UNDEFINED && arch->preserved & BIT(number))
				caller[number] = m->registers[number];
		}
	}
	memcpy(m->registers, caller, sizeof(caller));
}

enum cfi_result cfi_step(struct cfi_machine *m, Dwarf_Frame *row, u64 *return_address,
			 bool *was_interrupted)
{
	int column = dwarf_frame_info(row, NULL, NULL, was_interrupted);
	struct cfi_value cfa, address;
	Dwarf_Op *ops;
	size_t count;

	if (column < 0 || dwarf_frame_cfa(row, &ops, &count) != 0)
		return CFI_UNKNOWN;
	cfa = evaluate(m, 0, ops, count);
	if (recover(m, row, cfa.number, (unsigned int)column, &address) == RULE_IS_UNDEFINED) {
		*return_address = 0;
		return CFI_FOUND;
	}
	if (cfa.result != CFI_FOUND)
		return cfa.result;
	if (address.result != CFI_FOUND)
		return address.result;
	recover_registers(m, row, cfa.number);
	m->registers[m->arch->program_counter] = address;
	*return_address = address.number;
	return CFI_FOUND;
}

bool cfi_machine_start(struct cfi_machine *m, const struct binary *binary,
		       const struct record *record)
{
	const struct sample *sample = &record->sample;
	u64 mask = record->event->attr.sample_regs_user, number;

	m->arch = binary->arch;
	if (!m->arch)
		return false;
	m->format = (struct byte_format){ .big_endian = binary->is_big_endian,
					  .word_size = m->arch->word_size };
	for (unsigned int i = 0; i < MAX_REGISTERS; i++)
		m->registers[i] = registers_get(&sample->user_regs, mask, i, &number) ?
					  found(number) :
					  unknown;
	m->dump = (struct bytes){ .data = sample->stack.data,
				  .size = (size_t)MIN(sample->stack.size, sample->stack_used) };
	m->dump_start = m->registers[m->arch->stack_pointer].number;
	return m->registers[m->arch->stack_pointer].result == CFI_FOUND;
}
