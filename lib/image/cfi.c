// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/cfi.h"

#include <dwarf.h>

#include "arch/scan.h"
#include "image/plt.h"

bool cfi_open(struct cfi *cfi, const struct elf_file *binary, bool is_vdso)
{
	GElf_Shdr header;

	*cfi = (struct cfi){ .binary = binary, .is_vdso = is_vdso };
	cfi->eh_frame = dwarf_getcfi_elf(binary->elf);
	go_table_open(&cfi->go, binary);
	if (elf_section_named(binary, ".comment", &header)) {
		struct bytes makers = elf_section_bytes(binary, &header);

		cfi->from_clang = makers.size &&
				  memmem(makers.data, makers.size, "clang", strlen("clang"));
	}
	for (Elf_Scn *s = NULL; (s = elf_nextscn(binary->elf, s));) {
		if (!gelf_getshdr(s, &header) || !(header.sh_flags & SHF_EXECINSTR) ||
		    !is_plt_section(elf_section_name(binary, &header)))
			continue;
		if (!array_add(&cfi->plts, (struct segment){ .address = header.sh_addr,
							     .size = header.sh_size }))
			return false;
	}
	return true;
}

void cfi_close(struct cfi *cfi)
{
	if (cfi->eh_frame)
		dwarf_cfi_end(cfi->eh_frame);
	array_free(&cfi->plts);
	arena_free(&cfi->arena);
}

static bool fits_offset(u64 value)
{
	return (s64)value == (s32)value;
}

/* All the ways to name a register become DW_OP_bregx, with perf's number. */
static struct operation translate(const struct arch *arch, const Dwarf_Op *op)
{
	struct operation result = { .first = op->number,
				    .second = op->number2,
				    .offset = (u32)op->offset,
				    .code = op->atom };

	if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
		result.first = op->atom - DW_OP_breg0;
		result.second = op->number;
		result.code = DW_OP_bregx;
	}
	if (result.code == DW_OP_bregx)
		result.first = arch_register(arch, result.first);
	return result;
}

/* Nearly every expression is a register or the CFA, plus a constant. */
static struct location compile(struct cfi *cfi, const Dwarf_Op *ops, size_t count, bool in_memory)
{
	const struct arch *arch = cfi->binary->arch;
	struct location location = { .kind = LOCATION_UNKNOWN };
	struct operation first = translate(arch, ops);
	struct expression *expression;
	u64 offset = count == 2 ? ops[1].number : 0;

	if (count == 1 && ops->atom == DW_OP_regx) {
		first = (struct operation){ .first = arch_register(arch, ops->number),
					    .code = DW_OP_bregx };
		in_memory = false;
	}
	if (count == 1 && first.code == DW_OP_bregx && fits_offset(first.second)) {
		if (first.first != NO_REGISTER)
			location = in_register((unsigned int)first.first, (s64)first.second);
	} else if (first.code == DW_OP_call_frame_cfa && fits_offset(offset) &&
		   (count == 1 || (count == 2 && ops[1].atom == DW_OP_plus_uconst))) {
		location = from_cfa((s64)offset);
	} else {
		expression = arena_alloc(&cfi->arena, sizeof(*expression) + count * sizeof(first));
		if (!expression)
			return location;
		for (; expression->count < count; expression->count++)
			expression->operations[expression->count] = translate(arch, ops++);
		location =
			(struct location){ .kind = LOCATION_EXPRESSION, .expression = expression };
	}
	location.in_memory = in_memory;
	return location;
}

enum column { COLUMN_SAME, COLUMN_UNDEFINED, COLUMN_SAVED };

/* libdw gives no operations for two rules, and tells them apart by the pointer. */
static enum column read_column(struct cfi *cfi, Dwarf_Frame *frame, int column,
			       struct location *location)
{
	Dwarf_Op space[3], *ops;
	size_t count;
	bool is_value;

	*location = (struct location){ .kind = LOCATION_UNKNOWN };
	if (dwarf_frame_register(frame, column, space, &ops, &count) < 0)
		return COLUMN_SAVED;
	if (!count)
		return ops ? COLUMN_UNDEFINED : COLUMN_SAME;
	is_value = count > 1 && ops[count - 1].atom == DW_OP_stack_value;
	*location = compile(cfi, ops, count - is_value, !is_value);
	return COLUMN_SAVED;
}

/*
 * "Undefined" and "same value" mostly come from libdw's idea of the ABI, which is wrong about rbx
 * on x86-64. So both are left to the architecture's own list of preserved registers.
 */
static void compile_registers(struct cfi *cfi, Dwarf_Frame *frame, int return_column,
			      struct rule *rule)
{
	const struct arch *arch = cfi->binary->arch;
	struct location location;

	for (const struct register_range *range = arch->dwarf_to_perf; range->count; range++) {
		for (unsigned int i = 0; i < range->count; i++) {
			unsigned int reg = range->perf + i;
			int column = (int)(range->dwarf + i);

			if (column == return_column ||
			    read_column(cfi, frame, column, &location) != COLUMN_SAVED)
				continue;
			if (reg != arch->stack_pointer)
				rule_save(rule, reg, location);
			else if (!arch->cfa_bias)
				rule->stack_pointer = location;
		}
	}
}

static bool compile_frame(struct cfi *cfi, Dwarf_Frame *frame, struct rule *rule)
{
	const struct arch *arch = cfi->binary->arch;
	struct location link;
	Dwarf_Op *ops;
	size_t count;
	bool signal;
	int column = dwarf_frame_info(frame, NULL, NULL, &signal);
	unsigned int reg = arch_register(arch, (u64)column);

	if (column < 0 || dwarf_frame_cfa(frame, &ops, &count) < 0 || !count)
		return false;
	switch (read_column(cfi, frame, column, &link)) {
	case COLUMN_UNDEFINED:
		link.kind = LOCATION_NONE;
		break;
	case COLUMN_SAME:
		if (reg != NO_REGISTER)
			link = in_register(reg, 0);
		break;
	default:
		break;
	}
	rule_start(rule, compile(cfi, ops, count, false), link, signal ? RULE_SIGNAL : 0);
	rule->stack_pointer = from_cfa(-arch->cfa_bias);
	compile_registers(cfi, frame, column, rule);
	if (arch->repair_rule)
		arch->repair_rule(rule);
	return true;
}

static bool rule_from(struct cfi *cfi, Dwarf_CFI *table, u64 address, struct rule *rule)
{
	Dwarf_Frame *frame;
	Dwarf_Addr start, end;
	bool found;

	if (!table || dwarf_cfi_addrframe(table, address, &frame) != 0)
		return false;
	dwarf_frame_info(frame, &start, &end, NULL);
	found = address >= start && address < end && compile_frame(cfi, frame, rule);
	free(frame);
	return found;
}

/* Some of glibc's i386 assembly counts its pushes the wrong way. A call's is never below sp. */
static bool is_possible(const struct arch *arch, const struct rule *rule)
{
	const struct location *cfa = &rule->cfa, *pushed = &rule->return_address;

	return arch->link_register != NO_REGISTER || cfa->kind != LOCATION_REGISTER ||
	       cfa->in_memory || cfa->base != arch->stack_pointer || pushed->kind != LOCATION_CFA ||
	       !pushed->in_memory || (s64)cfa->offset + pushed->offset >= 0;
}

static bool described_rule(void *context, u64 address, struct rule *rule)
{
	struct cfi *cfi = context;

	return (rule_from(cfi, cfi->eh_frame, address, rule) ||
		rule_from(cfi, cfi->debug_frame, address, rule)) &&
	       is_possible(cfi->binary->arch, rule);
}

/* What the architecture's hooks need to know. @inside is an address in the instruction. */
static bool describe_code(const struct cfi *cfi, u64 address, u64 inside, struct code *code)
{
	const struct elf_file *binary = cfi->binary;
	struct code tables;

	if (!elf_code(binary, inside, code))
		return false;
	code->pc = address;
	code->exact = address == inside;
	code->in_vdso = cfi->is_vdso;
	code->entry = binary->entry & ~(u64)binary->arch->mode_bits;
	if (binary->unwind_index.size && elf_code(binary, binary->unwind_index.address, &tables)) {
		code->index = tables.pc;
		code->index_size = binary->unwind_index.size;
		code->tables_start = tables.start;
		code->tables = tables.bytes;
	}
	array_for_each(plt, &cfi->plts)
		if (inside - plt->address < plt->size)
			code->plt = plt->address;
	return true;
}

/* On some architectures clang describes only whole prologues, and no epilogues. */
static bool rule_of_clang_code(struct cfi *cfi, const struct code *code, struct rule *rule)
{
	const struct arch *arch = cfi->binary->arch;

	return code->exact && cfi->from_clang && arch->step && !code->plt &&
	       described_rule(cfi, code->pc, rule) &&
	       scan_to_rule(arch, code, described_rule, cfi, rule);
}

bool cfi_rule(struct cfi *cfi, u64 address, bool exact, struct rule *rule)
{
	const struct arch *arch = cfi->binary->arch;
	/* A call can be a function's last instruction, so its return address is another's first. */
	u64 inside = exact ? address : address - 1;
	enum go_answer go;
	struct code code;

	if (!arch || !describe_code(cfi, address, inside, &code))
		return false;
	/* Go's .debug_frame does not say which functions change stacks, so it invents callers. */
	go = go_table_rule(&cfi->go, inside, rule);
	if (go != GO_NOT_LISTED)
		return go == GO_RULE;
	return (arch->early_rule && arch->early_rule(&code, rule)) ||
	       rule_of_clang_code(cfi, &code, rule) || described_rule(cfi, inside, rule) ||
	       (arch->missing_rule && arch->missing_rule(&code, rule));
}
