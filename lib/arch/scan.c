// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arch/scan.h"

/* All but the forks count instructions. */
enum { MOST_STEPS = 4096, MOST_FORKS = 128, SYSTEM_CALL_REACH = 8, LONGEST_PROLOGUE = 48 };

/* Whether it is what @reg held at the start. */
static bool is_first_value(const struct location *value, unsigned int reg)
{
	return is_register(value, reg) && !value->offset;
}

void scan_store_at(struct scan *scan, unsigned int reg, struct location address, s64 offset)
{
	/* With no room to remember it, the path is given up. */
	if (scan->nr_stored == ARRAY_SIZE(scan->stored)) {
		scan_clobber(scan, scan->arch->stack_pointer);
	} else if (is_in_register(&address)) {
		scan->stored[scan->nr_stored].base = address.base;
		scan->stored[scan->nr_stored].offset = address.offset + offset;
		scan->stored[scan->nr_stored++].value = scan->value[reg];
	}
}

void scan_store(struct scan *scan, unsigned int reg, s64 offset)
{
	scan_store_at(scan, reg, in_register(scan->base, scan->sp), offset);
}

/* Places from two bases cannot be compared, but a register that was saved is what comes back. */
void scan_load(struct scan *scan, unsigned int reg, s64 offset)
{
	scan->value[reg] = at_register(scan->base, scan->sp + offset);
	for (unsigned int i = 0; i < scan->nr_stored; i++) {
		const struct location *value = &scan->stored[i].value;
		bool same_base = scan->stored[i].base == scan->base;
		bool same_offset = scan->stored[i].offset == scan->sp + offset;

		if (same_base ? same_offset : is_first_value(value, reg))
			scan->value[reg] = *value;
	}
}

void scan_pop(struct scan *scan, unsigned int mask)
{
	for (; mask; mask &= mask - 1) {
		scan_load(scan, (unsigned int)__builtin_ctz(mask), 0);
		scan->sp += scan->arch->word_size;
	}
}

bool scan_set_stack(struct scan *scan, unsigned int reg, s64 offset)
{
	const struct location *value = &scan->value[reg];

	if (!is_in_register(value))
		return false;

	scan->base = value->base;
	scan->sp = value->offset + offset;
	return true;
}

void scan_copy_stack(struct scan *scan, unsigned int reg, s64 offset)
{
	scan->value[reg] = in_register(scan->base, scan->sp + offset);
}

bool scan_follows_system_call(const struct code *code, struct bit_pattern system_call)
{
	for (s64 back = 1; back <= SYSTEM_CALL_REACH && !code->in_vdso; back++)
		if (fits_pattern(code_u32(code, -4 * back), system_call))
			return true;
	return false;
}

static bool holds_itself(const struct scan *scan, unsigned int reg)
{
	return is_first_value(&scan->value[reg], reg);
}

/* The scan is at a return, so what it holds is the state of the caller. */
static bool make_rule(struct scan *scan, struct rule *rule)
{
	const struct arch *arch = scan->arch;
	unsigned int link = arch->link_register;

	if (link == NO_REGISTER) {
		link = arch->program_counter;
		scan_pop(scan, 1U << link);
	}
	if (scan->value[link].kind == LOCATION_UNKNOWN || scan->base == NO_REGISTER ||
	    (scan->base == arch->stack_pointer && scan->sp < 0))
		return false;
	rule_start(rule, in_register(scan->base, scan->sp), scan->value[link], RULE_KEEPS_ALL);
	for (unsigned int reg = 0; reg < MAX_REGISTERS; reg++)
		if (!holds_itself(scan, reg) && reg != arch->link_register &&
		    reg != arch->program_counter)
			rule_save(rule, reg, scan->value[reg]);
	return true;
}

static void start(struct scan *scan, const struct arch *arch, const struct code *code)
{
	*scan = (struct scan){
		.code = code, .arch = arch, .pc = code->pc, .size = 4, .base = arch->stack_pointer
	};
	for (unsigned int reg = 0; reg < MAX_REGISTERS; reg++)
		scan->value[reg] = in_register(reg, 0);
}

static void restore(struct scan *scan, unsigned int reg, const struct location *from)
{
	if (from->kind == LOCATION_CFA && from->in_memory)
		scan_load(scan, reg, from->offset);
	else if (is_in_register(from) && !from->offset)
		scan->value[reg] = scan->value[from->base];
	else
		scan_clobber(scan, reg);
}

/* Zeros follow a short instruction that ends its segment, as the return of _fini() does. */
static u32 first_bytes(const struct scan *scan)
{
	struct cursor c = code_cursor(scan->code, scan_offset(scan));
	u8 padded[4] = { 0 };

	for (size_t i = 0; i < sizeof(padded); i++)
		padded[i] = cursor_u8(&c);
	c = cursor_over((struct bytes){ .data = padded, .size = sizeof(padded) }, c.format);
	return cursor_u32(&c);
}

bool scan_to_rule(const struct arch *arch, const struct code *code,
		  bool (*rule_at)(void *, u64, struct rule *), void *context, struct rule *rule)
{
	enum scan_step result = SCAN_NEXT;
	struct scan scan, next;
	s64 distance = 0;

	start(&scan, arch, code);
	for (int steps = 0; result == SCAN_NEXT && steps < LONGEST_PROLOGUE; steps++) {
		u32 instruction = first_bytes(&scan);

		next = scan;
		result = instruction ? arch->step(&next, instruction, &distance) : SCAN_LOST;
		if (result == SCAN_LOST || result == SCAN_EITHER || next.has_called ||
		    !holds_itself(&next, arch->stack_pointer))
			break;
		if (result == SCAN_RETURN)
			return make_rule(&next, rule);
		scan = next;
		scan.pc += result == SCAN_JUMP ? distance : (s64)scan.size;
	}
	if (!rule_at(context, scan.pc, rule) || !is_in_register(&rule->cfa))
		return false;
	if (rule->cfa.base == arch->stack_pointer)
		scan.sp += rule->cfa.offset;
	else if (!scan_set_stack(&scan, rule->cfa.base, rule->cfa.offset))
		return false;
	restore(&scan, arch->link_register, &rule->return_address);
	for (const struct location *saved = rule->saved; saved < rule->saved + rule->nr_saved;
	     saved++)
		restore(&scan, saved->target, saved);
	scan.sp -= arch->cfa_bias;
	return make_rule(&scan, rule);
}

static bool was_seen(const u64 *seen, size_t count, u64 pc)
{
	while (count--)
		if (seen[count] == pc)
			return true;
	return false;
}

/* Compiled code is in the same state at an instruction by every path, so one visit is enough. */
bool scan_rule(const struct arch *arch, const struct code *code, scan_fn *step, struct rule *rule)
{
	struct scan paths[MOST_FORKS], *scan = paths;
	u64 seen[MOST_STEPS];
	size_t steps = 0;

	start(scan, arch, code);
	while (steps < MOST_STEPS) {
		u32 instruction = first_bytes(scan);
		enum scan_step result = SCAN_LOST;
		s64 distance = 0;

		if (instruction && !was_seen(seen, steps, scan->pc)) {
			seen[steps++] = scan->pc;
			result = step(scan, instruction, &distance);
		}
		if (!holds_itself(scan, arch->stack_pointer))
			result = SCAN_LOST;
		if (result == SCAN_RETURN && make_rule(scan, rule))
			return true;
		if (result == SCAN_RETURN || result == SCAN_LOST) {
			if (scan == paths)
				return false;
			scan--;
			continue;
		}
		if (result == SCAN_EITHER && scan + 1 < paths + MOST_FORKS) {
			scan[1] = scan[0];
			scan++->pc += distance;
		}
		scan->pc += result == SCAN_JUMP ? distance : (s64)scan->size;
	}
	return false;
}
