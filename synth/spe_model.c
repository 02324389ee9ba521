// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/spe_model.h"

#include "synth/a64.h"

enum { LINE_BITS = 6, PAGE_BITS = 12, WALK_CYCLES = 30 };
enum {
	STORE = 1,
	SIMD = 0x04,
	ATOMIC = 0x06,
	EXCLUSIVE = 0x0a,
	ORDERED = 0x12,
	SVE_256_BITS = 0x38
};
#define NOT_SECURE BIT(63)

/* Whether it was there. */
static bool look_up(u64 *tags, size_t count, u64 tag)
{
	bool hit = tags[tag % count] == tag;

	tags[tag % count] = tag;
	return hit;
}

static u8 memory_subclass(u32 opcode)
{
	if ((opcode & 0x1e000000) == 0x04000000)
		return SVE_256_BITS;
	if ((opcode & 0x3f200c00) == 0x38200000 || (opcode & 0x3fa00000) == 0x08a00000)
		return ATOMIC;
	if ((opcode & 0x3f000000) == 0x08000000)
		return opcode & BIT(23) ? ORDERED : EXCLUSIVE;
	return opcode & BIT(26) ? SIMD : 0;
}

/* A line that is in neither cache comes from a place that its address decides. */
static enum spe_level run_access(struct spe_model *m, const struct operation_seen *seen,
				 struct spe_record *r)
{
	static const u16 cycles[] = { 4, 11, 28, 45, 300, 150, 33, 60 };
	u64 address = seen->access->address, line = address >> LINE_BITS,
	    page = address >> PAGE_BITS;
	bool walks = !look_up(m->tlb, ARRAY_SIZE(m->tlb), page);
	enum spe_level level = FROM_L1;

	if (!look_up(m->l1, ARRAY_SIZE(m->l1), line))
		level = look_up(m->l2, ARRAY_SIZE(m->l2), line) ? FROM_L2 :
								  FROM_PEER_CORE + line % 6;
	r->class = SPE_MEMORY;
	r->subclass = memory_subclass(seen->instruction->opcode) |
		      (seen->access->kind == LOG_STORE ? STORE : 0);
	r->events |= BIT(SPE_L1_ACCESS) | BIT(SPE_TLB_ACCESS) | (u64)walks << SPE_TLB_MISS |
		     (u64)(level > FROM_L1) << SPE_L1_MISS |
		     (u64)(level > FROM_L2) << SPE_LLC_ACCESS |
		     (u64)(level == FROM_REMOTE || level == FROM_DRAM) << SPE_LLC_MISS |
		     (u64)(level == FROM_REMOTE) << SPE_REMOTE;
	r->addresses[SPE_VIRTUAL] = address;
	r->addresses[SPE_PHYSICAL] = NOT_SECURE | BIT(39) |
				     (page * 0x9e3779b1 & 0xffffff) << PAGE_BITS |
				     bit_field(address, 0, PAGE_BITS);
	r->counters[SPE_TRANSLATION] = walks ? WALK_CYCLES : 1;
	r->counters[SPE_TOTAL] += r->counters[SPE_TRANSLATION] + cycles[level];
	r->has |= SPE_HAS_ADDRESS << SPE_VIRTUAL | SPE_HAS_ADDRESS << SPE_PHYSICAL |
		  SPE_HAS_COUNTER << SPE_TRANSLATION;
	return level;
}

/* A branch is predicted to do what it did last time. */
static void run_branch(struct spe_model *m, const struct operation_seen *seen, struct spe_record *r)
{
	enum a64_kind kind = a64_kind(seen->instruction->opcode);
	u64 pc = seen->instruction->address;
	bool *was_taken = &m->was_taken[pc / 4 % ARRAY_SIZE(m->was_taken)];
	bool taken = kind != A64_CONDITIONAL || seen->next != pc + 4;

	r->class = SPE_BRANCH;
	r->subclass = kind == A64_CONDITIONAL ? 1 : kind >= A64_INDIRECT_JUMP ? 2 : 0;
	r->events |= (u64)!taken << SPE_NOT_TAKEN | (u64)(taken != *was_taken) << SPE_MISPREDICTED;
	r->addresses[SPE_TARGET] = NOT_SECURE | seen->next;
	r->has |= SPE_HAS_ADDRESS << SPE_TARGET;
	*was_taken = taken;
}

enum spe_level spe_model_run(struct spe_model *m, const struct operation_seen *seen,
			     struct spe_record *r)
{
	u32 opcode = seen->instruction->opcode;
	enum a64_kind kind = a64_kind(opcode);

	*r = (struct spe_record){
		.addresses = { NOT_SECURE | seen->instruction->address },
		.events = BIT(SPE_RETIRED),
	};
	r->has = SPE_HAS_ADDRESS << SPE_PC | SPE_HAS_COUNTER << SPE_TOTAL |
		 SPE_HAS_COUNTER << SPE_ISSUE | SPE_HAS_OPERATION | SPE_HAS_EVENTS;
	r->counters[SPE_ISSUE] = (u16)(2 + seen->instruction->address / 4 % 7);
	r->counters[SPE_TOTAL] = r->counters[SPE_ISSUE] + 1;
	if (seen->access)
		return run_access(m, seen, r);
	if (kind != A64_OTHER && kind < A64_ISB)
		run_branch(m, seen, r);
	else if ((opcode & 0x1e000000) == 0x04000000)
		r->subclass = SVE_256_BITS;
	else
		r->subclass = (opcode & 0x1fe00000) == 0x1a800000;
	return FROM_L1;
}
