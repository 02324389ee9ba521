// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/branch.h"

#include "trace/decoder.h"

/* Bits 4:3 of a branch's subclass. Cores before FEAT_SPE_CRR leave them 0. */
enum role { ROLE_NOT_TOLD, ROLE_CALL, ROLE_RETURN, ROLE_JUMP };

/* perf's PERF_BR_*. */
enum branch_type {
	TYPE_UNKNOWN = 0,
	TYPE_CONDITIONAL = 1,
	TYPE_JUMP = 2,
	TYPE_INDIRECT_JUMP = 3,
	TYPE_CALL = 4,
	TYPE_RETURN = 6,
	TYPE_CONDITIONAL_CALL = 9,
	TYPE_CONDITIONAL_RETURN = 10,
};

static enum role role_of(const struct spe_record *r)
{
	return (enum role)bit_field(r->subclass, 3, 2);
}

u16 spe_branch_flags(const struct spe_record *r)
{
	u16 flags = TRACE_BRANCH;

	if (r->class != SPE_BRANCH)
		return 0;
	if (r->subclass & SPE_IS_CONDITIONAL)
		flags |= TRACE_CONDITIONAL;
	if (role_of(r) == ROLE_CALL)
		flags |= TRACE_CALL;
	if (role_of(r) == ROLE_RETURN)
		flags |= TRACE_RETURN;
	if (r->events & BIT(SPE_MISPREDICTED))
		flags |= TRACE_MISPREDICTED;
	if (r->events & BIT(SPE_NOT_TAKEN))
		flags |= TRACE_NOT_TAKEN;
	if (r->events & BIT(SPE_TRANSACTIONAL))
		flags |= TRACE_IN_TRANSACTION;
	return flags;
}

static enum branch_type type_of(const struct spe_record *r)
{
	bool conditional = r->subclass & SPE_IS_CONDITIONAL;

	if (role_of(r) == ROLE_CALL)
		return conditional ? TYPE_CONDITIONAL_CALL : TYPE_CALL;
	if (role_of(r) == ROLE_RETURN)
		return conditional ? TYPE_CONDITIONAL_RETURN : TYPE_RETURN;
	if (conditional)
		return TYPE_CONDITIONAL;
	if (role_of(r) == ROLE_NOT_TOLD)
		return TYPE_UNKNOWN;
	return r->subclass & SPE_IS_INDIRECT ? TYPE_INDIRECT_JUMP : TYPE_JUMP;
}

static struct branch sampled_branch(const struct spe_record *r)
{
	struct branch branch = { .from = spe_address(r, SPE_PC), .to = spe_address(r, SPE_TARGET) };
	bool mispredicted = r->events & BIT(SPE_MISPREDICTED);

	branch_set_flag(&branch, BRANCH_MISPRED, mispredicted);
	branch_set_flag(&branch, BRANCH_PREDICTED, !mispredicted);
	branch_set_flag(&branch, BRANCH_NOT_TAKEN, !!(r->events & BIT(SPE_NOT_TAKEN)));
	branch_set_flag(&branch, BRANCH_IN_TX, !!(r->events & BIT(SPE_TRANSACTIONAL)));
	branch_set_flag(&branch, BRANCH_CYCLES, r->counters[SPE_TOTAL]);
	branch_set_flag(&branch, BRANCH_TYPE, type_of(r));
	return branch;
}

size_t spe_branch_stack(const struct spe_record *r, struct branch stack[SPE_MOST_BRANCHES])
{
	u64 previous_target = spe_address(r, SPE_PREVIOUS_TARGET);
	size_t count = 0;

	if (r->class == SPE_BRANCH)
		stack[count++] = sampled_branch(r);
	if (previous_target)
		stack[count++] = (struct branch){ .to = previous_target };
	return count;
}
