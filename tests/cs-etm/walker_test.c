// SPDX-License-Identifier: GPL-2.0
/* One small program, short traces of it, and what each says that it did. See flow_log.h. */
#include "cs-etm/blocks.h"
#include "cs-etm/builtin.h"
#include "data/codec.h"
#include "tests/cs-etm/flow_log.h"
#include "tests/unit.h"

#define NOP 0xd503201f

static const u32 program[] = {
	[0x00 / 4] = NOP,	 [0x04 / 4] = 0x94000007, /* bl 0x20 */
	[0x08 / 4] = NOP,	 [0x0c / 4] = 0x54ffffa1, /* b.ne 0x00 */
	[0x10 / 4] = 0xd4000001, /* svc #0 */
	[0x14 / 4] = 0xd503207f, /* wfi */
	[0x18 / 4] = 0xd5033fdf, /* isb */
	[0x1c / 4] = 0x17fffff9, /* b 0x00 */
	[0x20 / 4] = NOP,	 [0x24 / 4] = 0xd65f03c0, /* ret */
	[0x28 / 4] = 0x5500005f, /* retaasppc 0x20 */
	[0x2c / 4] = 0xd5233060, /* tstart x0 */
	[0x30 / 4] = 0x94000034, /* bl 0x100, where there is no code */
	[0x34 / 4] = NOP,
};

/* Packets. An address is given by the byte of its word's number: 0x20 is "08". */
#define START(word) A_SYNC "01 00 04 85 " word " 00 00 00 00 00 00 00 30 "
#define ADDRESS(word) "95 " word " "
#define SOURCE(word) "b4 " word " "
#define Q(count, word) "a5 " word " " count " "
#define SVC(word) "06 05 " ADDRESS(word)
#define IRQ(word) "06 1d " ADDRESS(word)
#define E "f7 "
#define N "f6 "
#define COMMIT(count) "2d " count " "
#define CANCEL(count) "2e " count " "
#define MISPREDICT "30 "

static struct code_span span_of(u64 start, const u32 *words, size_t count)
{
	struct text code = { 0 };

	for (size_t i = 0; i < count; i++)
		put_number(&code, false, words[i], sizeof(*words));
	return (struct code_span){ .start = start, .bytes = text_bytes(&code) };
}

static const char *words_of(struct flow_log *log, struct etm_unit unit, const char *hex)
{
	const char *words;

	log_flow(log, &builtin_flow_engine, &unit, from_hex(hex), 3);
	words = squeezed(text_string(&log->words));
	return starts_with(words, "el0 ") ? words + strlen("el0 ") : words;
}

/* Without the context that each trace begins with. */
static const char *on(struct etm_unit unit, const char *hex)
{
	struct flow_log log = { 0 };

	append(&log.code, span_of(0, program, ARRAY_SIZE(program)));
	return words_of(&log, unit, hex);
}

static const char *ran(const char *hex)
{
	return on(ete_unit(), hex);
}

TEST(atoms_follow_branches)
{
	EXPECT_STREQ("0-8 call 20-28 return 8-10 jcc 0-8 call",
		     ran(START("00") E E ADDRESS("02") E E));
	EXPECT_STREQ("28-2c return 8-10 !jcc", ran(START("0a") E ADDRESS("02") N));
}

TEST(the_context_may_come_after_the_first_address)
{
	EXPECT_STREQ("8-10 !jcc", ran(A_SYNC "01 00 04 " ADDRESS("02") "81 30 " N));
	EXPECT_STREQ("20-28 return",
		     ran(A_SYNC "01 00 04 " ADDRESS("02") N "81 30 " N ADDRESS("08") E));
}

TEST(a_wait_has_an_atom_only_if_the_unit_says_so)
{
	EXPECT_STREQ("14-18 18-1c 1c-20 jmp", on(ete_unit(), START("05") E E E));
	EXPECT_STREQ("14-1c 1c-20 jmp 0-8 call", on(etm4_unit(), START("05") E E E));
}

TEST(an_exception_ends_a_range_before_its_return_address)
{
	EXPECT_STREQ("8-10 !jcc 10-14 svc>14 20-28 return",
		     ran(START("02") N SVC("05") ADDRESS("08") E));
	EXPECT_STREQ("0-8 call irq>20", ran(START("00") E IRQ("08")));
	/* One address is both the target of the return and the exception's. */
	EXPECT_STREQ("20-28 return irq>8", ran(START("08") E "06 5c"
							     " " ADDRESS("02")));
	EXPECT_STREQ("20-28 return eret", on(etm4_unit(), START("08") E "07"));
}

TEST(an_exception_address_is_never_searched_for)
{
	EXPECT_STREQ("gap irq>8", ran(START("03") IRQ("02")));
	EXPECT_STREQ("gap irq>20", ran(START("00") IRQ("08")));
}

TEST(a_missing_address_is_a_gap_and_is_told_once)
{
	EXPECT_STREQ("20-28 return gap 0-8 call", ran(START("08") E E N E ADDRESS("00") E));
	EXPECT_STREQ("irq>0 gap", ran(START("00") IRQ("00") E E));
}

TEST(missing_code_is_told_once_after_what_ran_before_it)
{
	EXPECT_STREQ("30-34 call no-code@100 34-38 no-code@38",
		     ran(START("0c") E E E ADDRESS("0d") E N));
}

TEST(the_return_stack_stands_in_for_an_address)
{
	struct etm_unit unit = ete_unit();

	unit.parameters[ETM_CONFIG] |= ETM4_RETURN_STACK;
	EXPECT_STREQ("0-8 call 20-28 return 8-10 !jcc", on(unit, START("00") E E N));
	EXPECT_STREQ("0-8 call 20-28 return 8-c irq>c", on(unit, START("00") E E IRQ("03")));
	/* An address that is sent pops nothing. */
	EXPECT_STREQ("0-8 call 20-28 return 28-2c return 8-10 jcc",
		     on(unit, START("00") E E ADDRESS("0a") E E));
	/* What ran without code may have pushed and popped. */
	EXPECT_STREQ("30-34 call no-code@100 20-28 return gap",
		     on(unit, START("0c") E E ADDRESS("08") E E));
}

TEST(a_source_address_passes_the_branches_that_were_not_taken)
{
	EXPECT_STREQ("8-20 jmp 0-8 call", ran(START("02") SOURCE("07") E));
	EXPECT_STREQ("gap 24-28 return", ran(START("00") SOURCE("09")));
	EXPECT_STREQ("gap 4-8 call 20-28 return", ran(START("02") SOURCE("01") E));
}

TEST(a_q_element_has_a_path_only_if_there_is_just_one)
{
	EXPECT_STREQ("8-10 jcc 0-8 call", ran(START("02") Q("02", "00") E));
	EXPECT_STREQ("8-10 !jcc", ran(START("02") Q("02", "04")));
	EXPECT_STREQ("10-1c 1c-20 jmp", ran(START("04") "ac 03 " ADDRESS("07") E));
	EXPECT_STREQ("gap 8-10 !jcc", ran(START("00") Q("04", "02") N));
	EXPECT_STREQ("gap 8-10 !jcc", ran(START("00") "af " ADDRESS("02") N));
	EXPECT_STREQ("gap", ran(START("04") Q("01", "00")));
	EXPECT_STREQ("gap", ran(START("04") "ac 01 04"));
	EXPECT_STREQ("10-14 irq>14", ran(START("04") "ac 01 06 5c " ADDRESS("05")));
}

TEST(no_branch_leads_out_of_a_failed_transaction)
{
	EXPECT_STREQ("2c-30 30-34 call off 8-10 !jcc",
		     ran(START("0b") E "0a " E "06 31 70 " ADDRESS("02") N));
	EXPECT_STREQ("2c-30 30-34 call", ran(START("0b") E "0a " E "0b"));
}

TEST(annotations_leave_the_flow_alone)
{
	EXPECT_STREQ("0-8 call time=5 el1 id=7 vmid=9 20-28 return",
		     ran(START("00") E "02 05 09 00 01 02 03 04 05 06 07 08 70 71 88 15 " A_SYNC
				       "81 f1 09 00 00 00 07 00 00 00 " E));
}

TEST(after_an_overflow_or_damage_only_a_sync_point_helps)
{
	EXPECT_STREQ("0-8 call overflow el0 8-10 !jcc",
		     ran(START("00") E "00 05 " ADDRESS("00") E START("02") N));
	EXPECT_STREQ("0-8 call damage el0 8-10 !jcc",
		     ran(START("00") E "08 " ADDRESS("00") E START("02") N));
	EXPECT_STREQ("0-8 call damage", ran(START("00") E MISPREDICT E));
	EXPECT_STREQ("damage", ran(START("00") "06 1d " E));
	EXPECT_STREQ("", ran(A_SYNC "85 00 00 00 00 00 00 00 00 30 " E));
}

TEST(only_what_is_committed_ran)
{
	struct etm_unit unit = ete_unit();

	unit.parameters[ETM4_IDR8] = 16;
	EXPECT_STREQ("8-10 jcc 0-8 call",
		     on(unit, START("02") N N N CANCEL("02") MISPREDICT E E COMMIT("02")));
	EXPECT_STREQ("8-10 jcc gap", on(unit, START("02") E E COMMIT("01") "00 03"));
	EXPECT_STREQ("damage", on(unit, START("02") E COMMIT("02")));
	/* Two elements were open when the trace began. */
	EXPECT_STREQ("0-8 call",
		     on(unit, A_SYNC "01 04 02 85 00 00 00 00 00 00 00 00 30 " E E COMMIT("03")));
	/* The start of a transaction is one of those that are counted. */
	EXPECT_STREQ("2c-30", on(unit, START("0b") E "0a " E COMMIT("02")));
	unit.parameters[ETM4_IDR0] &= ~COMMITS_APART;
	EXPECT_STREQ("8-10 jcc 0-8 call", on(unit, START("02") E E E "14"));
	EXPECT_STREQ("8-10 jcc 0-8 call", on(unit, START("02") E E E "0d 10"));
}

TEST(a_range_goes_on_through_long_blocks_and_the_next_map)
{
	enum { COUNT = 2 * LONGEST_BLOCK + 5 };
	static u32 nops[COUNT];
	struct flow_log log = { 0 };

	for (size_t i = 0; i < COUNT; i++)
		nops[i] = NOP;
	append(&log.code, span_of(0, nops, COUNT));
	append(&log.code, span_of(sizeof(nops), program, ARRAY_SIZE(program)));
	EXPECT_STREQ("0-201c call", words_of(&log, ete_unit(), START("00") E));
}

TEST(a_block_serves_each_map_of_its_image_as_far_as_that_goes)
{
	struct code_span span = span_of(0, program, ARRAY_SIZE(program));
	struct flow_log log = { 0 };

	append(&log.code, span);
	span.start = 0x100;
	append(&log.code, span);
	span.start = 0x180;
	span.bytes.size = 4;
	append(&log.code, span);
	EXPECT_STREQ("0-8 call 100-108 call 120-128 return 180-184 no-code@184 0-8 call",
		     words_of(&log, ete_unit(),
			      START("00") E ADDRESS("40") E E ADDRESS("60") E ADDRESS("00") E));
}

TEST_HARNESS_MAIN
