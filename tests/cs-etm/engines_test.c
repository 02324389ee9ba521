// SPDX-License-Identifier: GPL-2.0
/*
 * Both engines on generated traces, and on the fixtures.
 *
 * A random program of A64, A32 and T32 code is run with random outcomes. What it did is written
 * down as the truth, in the words of flow_log.h, while it is encoded in randomly chosen forms.
 */
#include "cs-etm/builtin.h"
#include "cs-etm/opencsd.h"
#include "data/codec.h"
#include "synth/output.h"
#include "tests/cs-etm/flow_log.h"
#include "tests/unit.h"

enum { LENGTH = 200, STEPS = 4000, SEEDS = 240, MOST_OPEN = 12, UNIT_RETURN_STACK = 4 };
enum { FIRST_SET = ISA_A64, NR_SETS = 3 };

enum opcode_kind { PLAIN, ISB, JUMP_IF, JUMP, CALL, EXCHANGE, INDIRECT, INDIRECT_CALL, RETURN };
enum { NR_OPERATIONS = RETURN + 1 };

struct step {
	enum instruction_set set;
	enum opcode_kind operation;
	u64 address;
	unsigned int size;
	const struct step *target;
};

struct generator {
	u64 seed;
	struct step program[NR_SETS][LENGTH];
	struct flow_log truth;
	bool is_ete, speculates, uses_return_stack;
	bool is_for_opencsd;

	struct text trace;
	u64 last_address;
	u32 nr_open;
	const struct step *returns[UNIT_RETURN_STACK]; /* the newest first */
	struct flow_event range;
};

static u64 below(struct generator *g, u64 limit)
{
	return synth_random(&g->seed, limit);
}

static bool one_in(struct generator *g, u64 count)
{
	return !below(g, count);
}

static const struct step *anywhere_in(struct generator *g, enum instruction_set set)
{
	return &g->program[set - FIRST_SET][below(g, LENGTH)];
}

static enum instruction_set other_32(enum instruction_set set)
{
	return set == ISA_A32 ? ISA_T32 : ISA_A32;
}

static u32 a64_opcode(const struct step *s, u32 distance)
{
	const u32 opcodes[] = {
		[PLAIN] = 0xd503201f,
		[ISB] = 0xd5033fdf,
		[JUMP_IF] = 0x54000001 | (distance >> 2 & 0x7ffff) << 5,
		[JUMP] = 0x14000000 | (distance >> 2 & 0x3ffffff),
		[CALL] = 0x94000000 | (distance >> 2 & 0x3ffffff),
		[INDIRECT] = 0xd61f0020,
		[INDIRECT_CALL] = 0xd63f0020,
		[RETURN] = 0xd65f03c0,
	};

	return opcodes[s->operation];
}

static u32 a32_opcode(const struct step *s, u32 distance)
{
	u32 words = (distance - 8) >> 2 & 0xffffff;
	const u32 opcodes[] = {
		[PLAIN] = 0xe1a00000,
		[ISB] = 0xf57ff06f,
		[JUMP_IF] = 0x1a000000 | words,
		[JUMP] = 0xea000000 | words,
		[CALL] = 0xeb000000 | words,
		[EXCHANGE] = 0xfa000000 | (distance & 2) << 23 | words,
		[INDIRECT] = 0xe12fff11,
		[INDIRECT_CALL] = 0xe12fff31,
		[RETURN] = 0xe8bd8010,
	};

	return opcodes[s->operation];
}

/* The second halfword is the upper. Over these short distances, J1 and J2 are as the sign. */
static u32 t32_opcode(const struct step *s, u32 distance)
{
	u32 halves = (distance - 4 + (s->operation == EXCHANGE ? s->address & 2 : 0)) >> 1;
	u32 far = (halves >> 11 & 0x7ff) | (halves & 0x7ff) << 16;
	u32 near = (halves >> 11 & 0x3f) | (halves & 0x7ff) << 16 |
		   (halves & BIT(19) ? 0x28000400 : 0);
	const u32 opcodes[] = {
		[PLAIN] = s->size == 2 ? 0xbf00 : 0x8000f3af,
		[ISB] = 0x8f6ff3bf,
		[JUMP_IF] = 0x8000f040 | near,
		[JUMP] = 0xb800f000 | far,
		[CALL] = 0xf800f000 | far,
		[EXCHANGE] = 0xe800f000 | far,
		[INDIRECT] = 0x4708,
		[INDIRECT_CALL] = 0x4788,
		[RETURN] = 0xbd10,
	};

	return opcodes[s->operation];
}

static void lay_out(struct generator *g, enum instruction_set set, u64 address)
{
	for (size_t i = 0; i < LENGTH; i++) {
		struct step *s = &g->program[set - FIRST_SET][i];

		*s = (struct step){ .set = set, .address = address, .size = 4 };
		s->operation = one_in(g, 3) ? (enum opcode_kind)below(g, NR_OPERATIONS) : PLAIN;
		if (one_in(g, 8))
			s->operation = JUMP_IF;
		if (i == LENGTH - 1 || (set == ISA_A64 && s->operation == EXCHANGE))
			s->operation = INDIRECT;
		if (set == ISA_T32 &&
		    (s->operation >= INDIRECT || (s->operation == PLAIN && one_in(g, 2))))
			s->size = 2;
		s->target = anywhere_in(g, s->operation == EXCHANGE ? other_32(set) : set);
		address += s->size;
	}
}

static void assemble(struct generator *g, enum instruction_set set,
		     u32 (*opcode)(const struct step *s, u32 distance))
{
	const struct step *first = g->program[set - FIRST_SET];
	struct text code = { 0 };

	for (const struct step *s = first; s < first + LENGTH; s++)
		put_number(&code, false, opcode(s, (u32)(s->target->address - s->address)),
			   s->size);
	/* OpenCSD reads four bytes even for a narrow instruction. */
	text_fill(&code, 0, 4);
	append(&g->truth.code, (struct code_span){ first->address, text_bytes(&code) });
}

static void put(struct generator *g, u64 byte)
{
	text_putc(&g->trace, (char)byte);
}

/* The headers of an address's forms, for code that is not T32. */
struct forms {
	u8 same, near, low_half, whole;
};

static const struct forms target_forms = {
	.same = 0x90, .near = 0x95, .low_half = 0x9a, .whole = 0x9d
};
static const struct forms source_forms = {
	.same = 0xb0, .near = 0xb4, .low_half = 0xb6, .whole = 0xb8
};
static const struct forms whole_forms = { .whole = 0x9d };
static const struct forms context_forms = { .whole = 0x85 };

static void put_address(struct generator *g, const struct forms *forms, const struct step *s)
{
	bool thumb = s->set == ISA_T32, compresses = forms->same && !one_in(g, 6);
	u64 changed = s->address ^ g->last_address, first = s->address >> (2 - thumb);

	g->last_address = s->address;
	if (compresses && !changed) {
		put(g, forms->same);
	} else if (compresses && !(changed >> 16)) {
		put(g, forms->near + thumb);
		put(g, (first & 0x7f) | (changed >> 8 ? 0x80 : 0));
		if (changed >> 8)
			put(g, first >> 7);
	} else {
		bool is_half = compresses && !(changed >> 32);

		put(g, (is_half ? forms->low_half : forms->whole) + thumb);
		put(g, first & 0x7f);
		put(g, first >> 7 & (thumb ? 0xff : 0x7f));
		for (int shift = 16; shift < (is_half ? 32 : 64); shift += 8)
			put(g, s->address >> shift);
	}
}

static void put_context(struct generator *g, const struct step *s)
{
	bool apart = one_in(g, 3);

	put_address(g, apart ? &whole_forms : &context_forms, s);
	if (apart)
		put(g, 0x81);
	put(g, s->set == ISA_A64 ? 0x31 : 0x20);
}

static void open_one(struct generator *g)
{
	g->nr_open = g->speculates ? MIN(g->nr_open + 1, MOST_OPEN) : 0;
}

static void commit(struct generator *g, u32 count)
{
	if (!count)
		return;
	put(g, 0x2d);
	put(g, count);
	g->nr_open -= count;
}

/* It may be predicted wrongly at first, and followed by atoms that never ran. */
static void put_atom(struct generator *g, bool taken)
{
	bool mispredicted = g->speculates && one_in(g, 4);
	u32 astray = g->speculates ? (u32)below(g, 4) : 0;

	for (u32 i = 0; i <= astray; i++) {
		put(g, 0xf6 + (i ? one_in(g, 2) : taken != mispredicted));
		open_one(g);
		if (i && one_in(g, 3))
			put_address(g, &target_forms, anywhere_in(g, g->range.instruction_set));
	}
	g->nr_open -= astray;
	if (mispredicted && astray < 2) {
		put(g, astray ? 0x34 : 0x30);
	} else if (mispredicted && one_in(g, 2)) {
		put(g, 0x38 + 2 * (astray - 2));
	} else if (astray) {
		put(g, 0x2e + mispredicted);
		put(g, astray);
	}
}

static void synchronise(struct generator *g, const struct step *next)
{
	commit(g, g->nr_open);
	text_add(&g->trace, from_hex(A_SYNC "01 00").data, 14);
	memset(g->returns, 0, sizeof(g->returns));
	put_context(g, next);
}

static void end_range(struct generator *g)
{
	if (g->range.count)
		log_event(&g->truth, &g->range);
	g->range.count = 0;
}

static const struct step *interrupt(struct generator *g, const struct step *next)
{
	const struct step *handler = anywhere_in(g, FIRST_SET + below(g, NR_SETS));

	end_range(g);
	text_printf(&g->truth.words, "irq>%" PRIx64 "\n", next->address);
	put(g, 0x06);
	put(g, 0x1d);
	put_address(g, &target_forms, next);
	open_one(g);
	put_context(g, handler);
	return handler;
}

static const struct step *take_branch(struct generator *g, const struct step *s)
{
	const struct step *target = s->target;
	bool predicted = s->operation == RETURN && g->returns[0] && !one_in(g, 5) &&
			 (g->returns[0]->set == ISA_A64) == (s->set == ISA_A64);

	if (predicted) {
		target = g->returns[0];
		memmove(g->returns, g->returns + 1, sizeof(g->returns) - sizeof(target));
		g->returns[UNIT_RETURN_STACK - 1] = NULL;
	} else if (s->operation >= INDIRECT) {
		target = anywhere_in(g,
				     s->set != ISA_A64 && one_in(g, 2) ? other_32(s->set) : s->set);
	}
	if (s->operation >= INDIRECT && !(predicted && g->uses_return_stack))
		put_address(g, &target_forms, target);
	if (g->range.flags & TRACE_CALL) {
		memmove(g->returns + 1, g->returns, sizeof(g->returns) - sizeof(target));
		g->returns[0] = s + 1;
	}
	return target;
}

/* Gives the next. With @by_source the branches that are not taken leave no trace. */
static const struct step *execute(struct generator *g, const struct step *s, bool by_source)
{
	static const u16 flags[] = {
		[JUMP_IF] = TRACE_BRANCH | TRACE_CONDITIONAL,
		[JUMP] = TRACE_BRANCH,
		[CALL] = TRACE_BRANCH | TRACE_CALL,
		[EXCHANGE] = TRACE_BRANCH | TRACE_CALL,
		[INDIRECT] = TRACE_BRANCH,
		[INDIRECT_CALL] = TRACE_BRANCH | TRACE_CALL,
		[RETURN] = TRACE_BRANCH | TRACE_RETURN,
	};
	struct flow_event *range = &g->range;

	if (!range->count++)
		range->start = s->address;
	range->end = s->address + s->size;
	range->instruction_set = (u8)s->set;
	range->flags = flags[s->operation];
	range->taken = s->operation > JUMP_IF || (s->operation == JUMP_IF && one_in(g, 2));
	if (s->operation == PLAIN || (by_source && !range->taken))
		return s + 1;
	if (by_source) {
		put_address(g, &source_forms, s);
		open_one(g);
	} else {
		put_atom(g, range->taken || s->operation == ISB);
	}
	end_range(g);
	return range->taken ? take_branch(g, s) : s + 1;
}

/*
 * OpenCSD 1.5.5 has two faults with source addresses. It does not pop the return stack before one,
 * and so loses the instructions up to it. And it gives a range that ends with BLX the instruction
 * set of the target.
 */
static bool may_use_source_address(const struct generator *g, const struct step *next)
{
	return g->is_ete && (!g->is_for_opencsd || (next->set == ISA_A64 && !g->uses_return_stack));
}

static void run_program(struct generator *g)
{
	const struct step *next = anywhere_in(g, ISA_A64);
	bool by_source = false;

	synchronise(g, next);
	for (int i = 0; i < STEPS || g->range.count; i++) {
		if (!g->range.count) {
			by_source = may_use_source_address(g, next) && one_in(g, 4);
			commit(g, one_in(g, 6) ? (u32)below(g, g->nr_open + 1) : 0);
			if (one_in(g, 60))
				synchronise(g, next);
		}
		if (!by_source && one_in(g, 40))
			next = interrupt(g, next);
		else
			next = execute(g, next, by_source);
	}
	commit(g, g->nr_open);
}

/* The seed's lowest bits choose the unit. NULL if @engine finds what ran. */
static const char *mistake_of(const struct flow_engine *engine, u64 seed)
{
	struct generator *g = must(calloc(1, sizeof(*g)));
	struct etm_unit unit = seed & 1 ? ete_unit() : etm4_unit();
	struct flow_log log = { .only_what_ran = true };

	g->seed = seed;
	g->is_for_opencsd = engine == &opencsd_flow_engine;
	g->is_ete = seed & 1;
	g->speculates = seed & 2;
	g->uses_return_stack = seed & 4;
	unit.parameters[ETM4_IDR8] = g->speculates ? MOST_OPEN : 0;
	unit.parameters[ETM_CONFIG] |= g->uses_return_stack ? ETM4_RETURN_STACK : 0;
	lay_out(g, ISA_A64, UINT64_C(0xffff80008000fe00));
	lay_out(g, ISA_A32, 0xfe00);
	lay_out(g, ISA_T32, 0x1ff02);
	assemble(g, ISA_A64, a64_opcode);
	assemble(g, ISA_A32, a32_opcode);
	assemble(g, ISA_T32, t32_opcode);
	run_program(g);
	array_for_each(span, &g->truth.code)
		append(&log.code, *span);
	log_flow(&log, engine, &unit, text_bytes(&g->trace), 1 + below(g, 16));
	return first_difference(text_string(&g->truth.words), text_string(&log.words));
}

TEST(the_builtin_engine_finds_what_ran)
{
	for (u64 seed = 0; seed < SEEDS; seed++) {
		const char *mistake = mistake_of(&builtin_flow_engine, seed);

		ASSERT_EQ(NULL, mistake)
		TH_LOG("seed %" PRIu64 ", %s", seed, mistake);
	}
}

TEST(opencsd_finds_what_ran)
{
	if (!opencsd_flow_engine.open)
		SKIP(return, "built without OpenCSD");
	for (u64 seed = 0; seed < SEEDS; seed++) {
		const char *mistake = mistake_of(&opencsd_flow_engine, seed);

		ASSERT_EQ(NULL, mistake)
		TH_LOG("seed %" PRIu64 ", %s", seed, mistake);
	}
}

/* OpenCSD notices a bad packet a byte later. */
static const char *samples_of(const char *path, const char *options)
{
	return perfproof(
		       "script --itrace=i1ibe -F +flags --symfs %s -i %s %s | sed 's/at byte.*//'",
		       fixture("arm64.etm/symfs"), path, options)
		.out;
}

TEST(the_engines_agree_on_every_fixture)
{
	char *paths = printed("%s", shell("ls %s/*/perf.data", fixture("arm64.etm")).out);

	if (!opencsd_flow_engine.open)
		SKIP(return, "built without OpenCSD");
	ASSERT_LT(20, occurrences(paths, "\n"));
	for (const char *path; *(path = strsep(&paths, "\n"));) {
		const char *ours = samples_of(path, "--decoder builtin");

		EXPECT_HAS(ours, "instructions");
		EXPECT_SAME_LINES(samples_of(path, "--decoder opencsd"), ours, path);
	}
}

TEST(an_engine_that_does_not_exist_is_refused)
{
	struct ran ran =
		perfproof("script --decoder ptm2human -i %s", fixture("arm64/fp/perf.data"));

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "--decoder ptm2human: choose builtin or opencsd");
}

TEST_HARNESS_MAIN
