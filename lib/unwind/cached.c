// SPDX-License-Identifier: LGPL-2.1-or-later
/* The default engine. It applies compiled rules, and allocates nothing as it walks. */
#include "unwind/expression.h"

struct walk {
	const struct arch *arch;
	const struct dump *dump;
	struct register_file registers;
	u64 pc, sp;
	bool exact; /* the frame was interrupted, and did not call */
	u64 cfa;
};

static enum evaluation locate(const struct walk *w, const struct location *l, u64 *value)
{
	switch (l->kind) {
	case LOCATION_REGISTER:
		if (!register_known(&w->registers, l->base))
			return VALUE_UNKNOWN;
		*value = w->registers.value[l->base] + (u64)l->offset;
		return VALUE_FOUND;
	case LOCATION_CFA:
		*value = w->cfa + (u64)l->offset;
		return VALUE_FOUND;
	case LOCATION_EXPRESSION:
		return evaluate_expression(l->expression, &w->registers, w->dump, w->cfa, value);
	default:
		return VALUE_UNKNOWN;
	}
}

/* @reg is the register whose saved value this is, or NO_REGISTER. */
static enum evaluation evaluate(const struct walk *w, const struct location *l, unsigned int reg,
				u64 *value)
{
	enum evaluation result = locate(w, l, value);

	if (result != VALUE_FOUND || !l->in_memory)
		return result;
	/* Compilers do not note that an epilogue has popped a slot. The register has the value. */
	if (w->exact && *value < w->sp && !w->arch->saves_below_sp &&
	    register_known(&w->registers, reg)) {
		*value = w->registers.value[reg];
		return VALUE_FOUND;
	}
	return dump_read(w->dump, *value, w->arch->word_size, value) ? VALUE_FOUND :
								       VALUE_BEYOND_DUMP;
}

static enum evaluation find_cfa(struct walk *w, const struct rule *rule)
{
	struct location back_chain = at_register(w->arch->stack_pointer, 0);
	enum evaluation result = evaluate(w, &rule->cfa, NO_REGISTER, &w->cfa);

	/* The frame pointer can be lost with a callee that saved it below the dump. */
	if (result == VALUE_UNKNOWN && w->arch->back_chain_link && !w->exact)
		return evaluate(w, &back_chain, NO_REGISTER, &w->cfa);
	return result;
}

/* All are worked out before any is changed, as one may be saved in terms of another. */
static void restore_registers(struct walk *w, const struct rule *rule)
{
	u64 values[MAX_REGISTERS], found = 0, listed = 0, kept = w->arch->preserved;

	for (const struct location *l = rule->saved; l < rule->saved + rule->nr_saved; l++) {
		listed |= BIT(l->target);
		if (evaluate(w, l, l->target, &values[l->target]) == VALUE_FOUND)
			found |= BIT(l->target);
	}
	for (u64 left = found; left; left &= left - 1)
		w->registers.value[__builtin_ctzll(left)] = values[__builtin_ctzll(left)];
	if (rule->flags & RULE_KEEPS_ALL)
		kept = w->arch->link_register == NO_REGISTER ? UINT64_MAX :
							       ~BIT(w->arch->link_register);
	else if (rule->flags & RULE_KEEPS_NONE)
		kept = 0;
	w->registers.known = (w->registers.known & kept & ~listed) | found;
}

static bool stop(enum pp_stack_end *end, enum pp_stack_end why)
{
	*end = why;
	return false;
}

/* Moves to the caller's frame, or says why not. */
static bool step(struct walk *w, const struct rule *rule, enum pp_stack_end *end)
{
	const struct arch *arch = w->arch;
	bool signal = rule->flags & RULE_SIGNAL;
	enum evaluation result;
	u64 pc = 0, sp = 0;

	if (rule->return_address.kind == LOCATION_NONE)
		return stop(end, PP_STACK_COMPLETE);
	result = find_cfa(w, rule);
	if (result == VALUE_FOUND && arch->back_chain_link && !w->cfa)
		return stop(end, PP_STACK_COMPLETE);
	if (result == VALUE_FOUND)
		result = evaluate(w, &rule->return_address, arch->link_register, &pc);
	/* In an interrupted frame, a zero is more likely a push that no rule notes. */
	if (result == VALUE_FOUND && !pc && w->exact && arch->link_register == NO_REGISTER)
		return stop(end, PP_STACK_NO_INFORMATION);
	if (result == VALUE_FOUND && !pc)
		return stop(end, PP_STACK_COMPLETE);
	if (result == VALUE_FOUND)
		result = evaluate(w, &rule->stack_pointer, NO_REGISTER, &sp);
	if (result == VALUE_BEYOND_DUMP)
		return stop(end, PP_STACK_DUMP_EXHAUSTED);
	/* Only a signal can change stacks. */
	if (result == VALUE_UNKNOWN || (!signal && sp < w->sp) || (sp == w->sp && pc == w->pc))
		return stop(end, PP_STACK_NO_INFORMATION);
	restore_registers(w, rule);
	w->pc = pc;
	w->sp = w->registers.value[arch->stack_pointer] = sp;
	w->registers.known |= BIT(arch->stack_pointer) | BIT(arch->program_counter);
	w->exact = signal;
	return true;
}

__attribute__((flatten)) static enum pp_stack_end walk(void *memo, const struct unwind_start *start,
						       struct call_addresses *out)
{
	const struct arch *arch = start->arch;
	struct walk w = {
		.arch = arch,
		.dump = &start->dump,
		.registers = start->registers,
		.pc = start->registers.value[arch->program_counter],
		.sp = start->registers.value[arch->stack_pointer],
		.exact = true,
	};
	const struct map *map = maps_find(start->maps, w.pc);
	enum pp_stack_end end = PP_STACK_NO_INFORMATION;

	while (out->count < out->limit) {
		const struct elf_file *binary = binary_at(map, &end);
		const struct rule *rule =
			binary && binary->arch == arch ? rule_at(memo, map, w.pc, w.exact) : NULL;
		u64 after;

		/* A function that has called has saved its link register; this one has not. */
		if (!w.exact && rule && !(rule->flags & RULE_SIGNAL) &&
		    is_register(&rule->return_address, arch->link_register))
			return PP_STACK_NO_INFORMATION;
		/* Nothing called a trampoline: the kernel made up its return address. */
		out->at[out->count++] = w.pc - !(w.exact || (rule && rule->flags & RULE_SIGNAL));
		out->last_sp = w.sp;
		/* A PLT's rule goes by the pc. */
		w.registers.value[arch->program_counter] = w.pc;
		if (!rule || !step(&w, rule, &end))
			return end;
		/* What does not lead to code was no return address, whatever the rule said. */
		after = w.pc + w.exact;
		map = w.exact ? maps_find(start->maps, w.pc) :
				map_of_caller(arch, start->maps, &after);
		if (!map)
			return PP_STACK_NO_INFORMATION;
		w.pc = after - w.exact;
	}
	return PP_STACK_DEPTH_LIMIT;
}

static void *create(void)
{
	return calloc(1, sizeof(struct known_rules));
}

const struct engine cached_engine = {
	.name = "cached",
	.create = create,
	.destroy = free,
	.walk = walk,
};
