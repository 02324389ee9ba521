// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arch/scan.h"

enum { MOST_STEPS = 512, MOST_FORKS = 12, SYSTEM_CALL_REACH = 8 };

void scan_store(struct scan *scan, unsigned int reg, s64 offset)
{
	/* With no room to remember it, the path is given up. */
	if (scan->nr_stored == ARRAY_SIZE(scan->stored)) {
		scan_clobber(scan, scan->arch->stack_pointer);
		return;
	}
	scan->stored[scan->nr_stored].offset = scan->sp + offset;
	scan->stored[scan->nr_stored++].value = scan->value[reg];
}

void scan_load(struct scan *scan, unsigned int reg, s64 offset)
{
	scan->value[reg] = at_register(scan->arch->stack_pointer, scan->sp + offset);
	for (unsigned int i = 0; i < scan->nr_stored; i++)
		if (scan->stored[i].offset == scan->sp + offset)
			scan->value[reg] = scan->stored[i].value;
}

bool scan_follows_system_call(const struct code *code, u32 mask, u32 system_call)
{
	for (s64 back = 1; back <= SYSTEM_CALL_REACH && !code->in_vdso; back++)
		if ((code_u32(code, -4 * back) & mask) == system_call)
			return true;
	return false;
}

static bool holds_itself(const struct scan *scan, unsigned int reg)
{
	const struct location *value = &scan->value[reg];

	return value->kind == LOCATION_REGISTER && !value->in_memory && value->base == reg;
}

static bool make_rule(const struct scan *scan, struct rule *rule)
{
	const struct arch *arch = scan->arch;

	if (scan->value[arch->link_register].kind == LOCATION_UNKNOWN || scan->sp < 0)
		return false;
	rule_start(rule, in_register(arch->stack_pointer, scan->sp),
		   scan->value[arch->link_register], RULE_KEEPS_ALL);
	for (unsigned int reg = 0; reg < MAX_REGISTERS; reg++)
		if (!holds_itself(scan, reg) && reg != arch->link_register)
			rule_save(rule, reg, scan->value[reg]);
	return true;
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

	*scan = (struct scan){ .code = code, .arch = arch, .pc = code->pc };
	for (unsigned int reg = 0; reg < MAX_REGISTERS; reg++)
		scan->value[reg] = in_register(reg, 0);
	while (steps < MOST_STEPS) {
		u32 instruction = code_u32(code, (s64)(scan->pc - code->pc));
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
		scan->pc += result == SCAN_JUMP ? distance : 4;
	}
	return false;
}
