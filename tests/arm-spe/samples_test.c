// SPDX-License-Identifier: GPL-2.0
/* What SPE records mean as samples: cores, memory levels, branches, and trace that is missing. */
#include "arm-spe/metadata.h"
#include "report/source_text.h"
#include "tests/unit.h"

enum { LOAD = 0, NO_SOURCE = -1, CALL = 1 << 3, RETURN = 2 << 3, JUMP = 3 << 3 };

#define L1_MISSED (BIT(SPE_L1_ACCESS) | BIT(SPE_L1_MISS))
#define L2_MISSED (L1_MISSED | BIT(SPE_L2_ACCESS) | BIT(SPE_L2_MISS))
#define LLC_MISSED (L2_MISSED | BIT(SPE_LLC_ACCESS) | BIT(SPE_LLC_MISS))

static u64 midr(u64 implementer, u64 part)
{
	return implementer << 24 | 0xf << 16 | part << 4;
}

/* The level and the snoop, in perf's words. */
static const char *meaning(struct spe_core_traits core, u8 subclass, u64 events, int source)
{
	struct spe_record r = {
		.has = SPE_HAS_OPERATION | (source == NO_SOURCE ? 0 : SPE_HAS_SOURCE),
		.class = SPE_MEMORY,
		.subclass = subclass,
		.events = events,
		.source = (u64)source,
	};
	struct text out = { 0 };

	print_level(&out, spe_data_source(&r, &core));
	text_puts(&out, ", ");
	print_snoop(&out, spe_data_source(&r, &core));
	return squeezed(text_string(&out));
}

static const char *load_on(u64 implementer, u64 part, int source)
{
	struct spe_core_traits core = { .sources = spe_sources_of(midr(implementer, part)) };

	return meaning(core, LOAD, L1_MISSED, source);
}

TEST(each_core_has_its_own_codes)
{
	static const u16 like_n1[] = { 0xd0c, 0xd40, 0xd44, 0xd49, 0xd4b, 0xd4c, 0xd4d, 0xd4e,
				       0xd4f, 0xd81, 0xd82, 0xd84, 0xd85, 0xd87, 0xd89 };

	for (size_t i = 0; i < ARRAY_SIZE(like_n1); i++)
		EXPECT_STREQ("L2 hit, None", load_on(0x41, like_n1[i], 8));
	EXPECT_STREQ("RAM hit, None", load_on(0x4e, 0x010, 14));
	EXPECT_STREQ("L1 hit, None", load_on(0xc0, 0xac4, 8));
	EXPECT_STREQ("RAM hit, None", load_on(0x48, 0xd06, 8));
	EXPECT_STREQ("L2 hit, HitM or Peer", load_on(0x48, 0xd06, 1));
	EXPECT_STREQ("Remote RAM hit, N/A", load_on(0x48, 0xd06, 9));
	EXPECT_STREQ("I/O hit, None", load_on(0x48, 0xd06, 13));
	EXPECT_STREQ("L2 hit, HitM", load_on(0x48, 0xd06, 17));
	EXPECT_STREQ("L1 hit, None", load_on(0x48, 0xd06, 18));
	EXPECT_STREQ("L2 hit, Peer", load_on(0x41, 0xd0c, 9));
}

TEST(the_events_stand_in_for_a_code_that_says_nothing)
{
	EXPECT_STREQ("L1 miss, N/A", load_on(0x41, 0xd06, 8));
	EXPECT_STREQ("L1 miss, N/A", load_on(0x41, 0xd0c, 3));
	EXPECT_STREQ("L1 miss, N/A", load_on(0x41, 0xd0c, 200));
	EXPECT_STREQ("L1 miss, N/A", load_on(0x41, 0xd0c, NO_SOURCE));
}

static const char *by_events(u8 subclass, u64 events)
{
	return meaning((struct spe_core_traits){ 0 }, subclass, events, NO_SOURCE);
}

TEST(levels_from_events)
{
	const u64 both_hit = BIT(SPE_L1_ACCESS) | BIT(SPE_L2_ACCESS);

	EXPECT_STREQ("N/A, N/A", by_events(LOAD, 0));
	EXPECT_STREQ("L1 hit, N/A", by_events(LOAD, both_hit));
	EXPECT_STREQ("L2 hit, N/A", by_events(SPE_IS_STORE, both_hit));
	EXPECT_STREQ("LFB/MAB hit, N/A", by_events(LOAD, L2_MISSED | BIT(SPE_RECENTLY_FETCHED)));
	EXPECT_STREQ("L1 miss, N/A",
		     by_events(SPE_IS_STORE, L1_MISSED | BIT(SPE_RECENTLY_FETCHED)));
	EXPECT_STREQ("L2 miss, N/A", by_events(LOAD, L2_MISSED));
	EXPECT_STREQ("Remote L3 miss, N/A", by_events(LOAD, LLC_MISSED | BIT(SPE_REMOTE)));
	EXPECT_STREQ("L3 hit, Hit",
		     by_events(LOAD, L2_MISSED | BIT(SPE_LLC_ACCESS) | BIT(SPE_SNOOPED)));
	EXPECT_STREQ("L2 miss, HitM",
		     by_events(LOAD, L2_MISSED | BIT(SPE_SNOOPED) | BIT(SPE_MODIFIED)));
}

TEST(the_metadata_says_which_core_can_tell_of_snoops)
{
	const u64 n1 = midr(0x41, 0xd0c), hip12 = midr(0x48, 0xd06);
	/* clang-format off */
	u64 words[] = {
		2, SPE_HEADER_WORDS, 8, 2,
		SPE_CPU_MAGIC, 0, 3, n1, 8, 256,
		SPE_CPU_MAGIC, 5, 4, hip12, 8, 256, BIT(SPE_SNOOPED),
	};
	/* clang-format on */
	const struct numbers info = { .at = words, .count = ARRAY_SIZE(words) };

	EXPECT_STREQ("L1 miss, N/A", meaning(spe_core_of(&info, NULL, 0), LOAD, L1_MISSED, 31));
	EXPECT_STREQ("L1 miss, None", meaning(spe_core_of(&info, NULL, 5), LOAD, L1_MISSED, 31));
	/* A thread's records may come from either core. */
	EXPECT_STREQ("L1 miss, N/A", meaning(spe_core_of(&info, NULL, -1), LOAD, L1_MISSED, 8));
}

static const char spe_machine[] =
	"feature AUXTRACE\n"
	"event name=spe type=8 size=128 sample_type=0x83 sample_id_all=1\n"
	"record AUXTRACE_INFO type=4 data=8,1\n";

static void add_branch(struct text *trace, u64 pc, u8 subclass, u64 events)
{
	const struct spe_record r = {
		.has = SPE_HAS_ADDRESS << SPE_PC | SPE_HAS_ADDRESS << SPE_TARGET |
		       SPE_HAS_COUNTER << SPE_TOTAL | SPE_HAS_OPERATION | SPE_HAS_EVENTS,
		.addresses = { [SPE_PC] = pc, [SPE_TARGET] = pc + 0x100 },
		.counters[SPE_TOTAL] = 7,
		.class = SPE_BRANCH,
		.subclass = subclass,
		.events = events,
	};

	spe_record_write(trace, &r);
}

/* An AUXTRACE record of CPU 3. */
static const char *buffer_of(struct text *trace)
{
	struct text hex = { 0 };

	text_fill(trace, 0, (long)(-trace->size % 8));
	text_hex_bytes(&hex, text_bytes(trace));
	return printed("record AUXTRACE size=%zu cpu=3 tid=-1 payload=%s\n", trace->size,
		       text_string(&hex));
}

/* Four branches, and then a load that knows the target of the last of them. */
static const char *branches(void)
{
	const struct spe_record load = {
		.has = SPE_HAS_ADDRESS << SPE_PC | SPE_HAS_ADDRESS << SPE_PREVIOUS_TARGET |
		       SPE_HAS_OPERATION,
		.addresses = { [SPE_PC] = 0x4108, [SPE_PREVIOUS_TARGET] = 0x4100 },
		.class = SPE_MEMORY,
	};
	struct text trace = { 0 };

	add_branch(&trace, 0x1000, SPE_IS_CONDITIONAL, BIT(SPE_MISPREDICTED) | BIT(SPE_NOT_TAKEN));
	add_branch(&trace, 0x2000, CALL, 0);
	add_branch(&trace, 0x3000, RETURN | SPE_IS_INDIRECT, BIT(SPE_MISPREDICTED));
	add_branch(&trace, 0x4000, JUMP | SPE_IS_INDIRECT, 0);
	spe_record_write(&trace, &load);
	return recording("branches", "le64", printed("%s%s", spe_machine, buffer_of(&trace)));
}

TEST(every_branch_is_a_sample)
{
	const char *path = branches();

	EXPECT_STREQ(
		"branch: jcc/miss,not_taken/ 1100 1000 branch: call 2100 2000 "
		"branch: return/miss/ 3100 3000 branch: jmp 4100 4000",
		squeezed(perfproof("script --itrace=b -F event,flags,addr,ip -i %s", path).out));
	EXPECT_STREQ("2000", squeezed(perfproof("script --itrace=c -F ip -i %s", path).out));
	EXPECT_STREQ("3000", squeezed(perfproof("script --itrace=r -F ip -i %s", path).out));
}

TEST(a_branch_stack_has_the_branch_and_the_target_before_it)
{
	const char *out = perfproof("script --itrace=i1il -F ip,brstack -i %s", branches()).out;

	EXPECT_HAS(out, "0x1000/0x1100/M");
	EXPECT_HAS(out, "/7/COND/");
	EXPECT_HAS(out, "0x2000/0x2100/P/-/-/7/CALL/");
	EXPECT_HAS(out, "0x3000/0x3100/M/-/-/7/RET/");
	EXPECT_HAS(out, "0x4000/0x4100/P/-/-/7/IND/");
	EXPECT_HAS(squeezed(out), "4108 0x0/0x4100/");
	EXPECT_EQ(5, occurrences(out, "/0x"));
}

TEST(records_that_the_file_lacks_are_told)
{
	static const char runs[] = "record AUX offset=0 size=100 id.cpu=3\n"
				   "record AUX offset=0 size=64 id.cpu=4\n";
	struct text trace = { 0 };
	struct ran ran;

	add_branch(&trace, 0x1000, CALL, 0);
	ran = perfproof("script --itrace=i1i -F ip -i %s",
			recording("lacking", "le64",
				  printed("%s%s%s", spe_machine, runs, buffer_of(&trace))));
	EXPECT_STREQ("1000", squeezed(ran.out));
	EXPECT_HAS(ran.err, printed(": %zu bytes of trace that an AUX record announces are missing",
				    100 - trace.size));
	EXPECT_HAS(ran.err, "(places with a loss: 2)");
	ran = perfproof("script --itrace=e -i lacking | grep 'cpu 4'");
	EXPECT_HAS(ran.out, ": 64 bytes of trace that an AUX record announces are missing");
}

TEST_HARNESS_MAIN
