// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/spe_model.h"

#include "synth/a64.h"

enum { LINE_BITS = 6, PAGE_BITS = 12, WALK_CYCLES = 30, LEAST_ISSUE_CYCLES = 2, ISSUE_SPREAD = 7 };
/* Subclasses of a memory operation. The last is one of the other operations too. */
enum { SIMD = 0x04, ATOMIC = 0x06, EXCLUSIVE = 0x0a, ORDERED = 0x12, SVE_256_BITS = 0x38 };
#define NOT_SECURE BIT(SPE_NOT_SECURE_SHIFT)

#define A64_SVE BIT_PATTERN(0x1e000000, 0x04000000)
#define A64_ATOMIC BIT_PATTERN(0x3f200c00, 0x38200000)
#define A64_CAS BIT_PATTERN(0x3fa00000, 0x08a00000)
#define A64_ORDERED BIT_PATTERN(0x3f800000, 0x08800000)
#define A64_EXCLUSIVE BIT_PATTERN(0x3f800000, 0x08000000)
#define A64_CONDITIONAL_SELECT BIT_PATTERN(0x1fe00000, 0x1a800000)
#define A64_ACCESSES_VECTOR BIT(26)

/* Whether it was there. */
static bool look_up(u64 *tags, size_t count, u64 tag)
{
	bool hit = tags[tag % count] == tag;

	tags[tag % count] = tag;
	return hit;
}

static u8 memory_subclass(u32 opcode)
{
	if (fits_pattern(opcode, A64_SVE))
		return SVE_256_BITS;
	if (fits_pattern(opcode, A64_ATOMIC) || fits_pattern(opcode, A64_CAS))
		return ATOMIC;
	if (fits_pattern(opcode, A64_ORDERED))
		return ORDERED;
	if (fits_pattern(opcode, A64_EXCLUSIVE))
		return EXCLUSIVE;
	return opcode & A64_ACCESSES_VECTOR ? SIMD : 0;
}

/* A line that is in neither cache comes from a place that its address decides. */
static enum spe_level fetch(struct spe_model *m, u64 line)
{
	if (look_up(m->l1, ARRAY_SIZE(m->l1), line))
		return FROM_L1;
	if (look_up(m->l2, ARRAY_SIZE(m->l2), line))
		return FROM_L2;
	return FROM_PEER_CORE + line % (NR_SPE_LEVELS - FROM_PEER_CORE);
}

/* Pages are scattered over a made-up RAM, so that no physical address is like its virtual one. */
static u64 physical_address(u64 address)
{
	enum { RAM_START_BIT = 39, FRAME_BITS = 24 };
	const u64 scatter = 0x9e3779b1;
	u64 frame = bit_field((address >> PAGE_BITS) * scatter, 0, FRAME_BITS);

	return BIT(RAM_START_BIT) | frame << PAGE_BITS | bit_field(address, 0, PAGE_BITS);
}

static enum spe_level run_access(struct spe_model *m, const struct operation_seen *seen,
				 struct spe_record *r)
{
	static const u16 cycles[NR_SPE_LEVELS] = {
		[FROM_L1] = 4,	       [FROM_L2] = 11,
		[FROM_PEER_CORE] = 28, [FROM_SYSTEM_CACHE] = 45,
		[FROM_REMOTE] = 300,   [FROM_DRAM] = 150,
		[FROM_CLUSTER] = 33,   [FROM_PEER_CLUSTER] = 60,
	};
	u64 address = seen->access->address;
	bool walks = !look_up(m->tlb, ARRAY_SIZE(m->tlb), address >> PAGE_BITS);
	enum spe_level level = fetch(m, address >> LINE_BITS);

	r->class = SPE_MEMORY;
	r->subclass = memory_subclass(seen->instruction->opcode);
	if (seen->access->kind == LOG_STORE)
		r->subclass |= SPE_IS_STORE;
	r->events |= BIT(SPE_L1_ACCESS) | BIT(SPE_TLB_ACCESS) | (u64)walks << SPE_TLB_MISS |
		     (u64)(level > FROM_L1) << SPE_L1_MISS |
		     (u64)(level > FROM_L2) << SPE_LLC_ACCESS |
		     (u64)(level == FROM_REMOTE || level == FROM_DRAM) << SPE_LLC_MISS |
		     (u64)(level == FROM_REMOTE) << SPE_REMOTE;
	r->addresses[SPE_VIRTUAL] = address;
	r->addresses[SPE_PHYSICAL] = NOT_SECURE | physical_address(address);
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
	bool *was_taken = &m->was_taken[pc / A64_SIZE % ARRAY_SIZE(m->was_taken)];
	bool taken = kind != A64_CONDITIONAL || seen->next != pc + A64_SIZE;

	r->class = SPE_BRANCH;
	if (kind == A64_CONDITIONAL)
		r->subclass = SPE_IS_CONDITIONAL;
	else if (a64_is_indirect(kind))
		r->subclass = SPE_IS_INDIRECT;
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
		.addresses[SPE_PC] = NOT_SECURE | seen->instruction->address,
		.events = BIT(SPE_RETIRED),
	};
	r->has = SPE_HAS_ADDRESS << SPE_PC | SPE_HAS_COUNTER << SPE_TOTAL |
		 SPE_HAS_COUNTER << SPE_ISSUE | SPE_HAS_OPERATION | SPE_HAS_EVENTS;
	r->counters[SPE_ISSUE] =
		(u16)(LEAST_ISSUE_CYCLES + seen->instruction->address / A64_SIZE % ISSUE_SPREAD);
	r->counters[SPE_TOTAL] = r->counters[SPE_ISSUE] + 1;
	if (seen->access)
		return run_access(m, seen, r);
	if (a64_is_branch(kind))
		run_branch(m, seen, r);
	else if (fits_pattern(opcode, A64_SVE))
		r->subclass = SVE_256_BITS;
	else
		r->subclass = fits_pattern(opcode, A64_CONDITIONAL_SELECT);
	return FROM_L1;
}
