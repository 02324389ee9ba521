// SPDX-License-Identifier: GPL-2.0
/* Each form of ETMv4 and ETE packet, written out from the architecture's tables, and the parser. */
#include "cs-etm/builtin.h"
#include "cs-etm/opencsd.h"
#include "tests/cs-etm/flow_log.h"
#include "tests/unit.h"

/* They follow each other in one trace, so each is read against the history of those above. */
static const struct {
	const char *hex, *fields;
} packets[] = {
	{ "01 0f 41 03 05 96 01", "INFO=0x41 { CC.1, TSTATE.1 }; CC_THRESHOLD=0x96" },
	{ "01 00", "INFO=0x0" },
	{ "02 81 82 03", "val = 0xc101" },
	{ "02 ff ff ff ff ff ff ff ff ff", "val = 0xffffffffffffffff" },
	{ "03 81 01 05", "val = 0xffffffffffffc081; CC=0x5" },
	{ "04", "I_TRACE_ON" },
	{ "0a", "I_TRANS_ST" },
	{ "0b", "I_TRANS_COMMIT" },
	{ "0c 35", "format 2.; Count=0x5" },
	{ "0e 02 81 01", "format 1.; Count=0x81" },
	{ "0f 03", "format 1.; Count=0x0" },
	{ "15", "format 3.; Count=0x1" },
	{ "2d 83 01", "Commit(131)" },
	{ "2e 02", "Format 1.; Cancel(2)" },
	{ "2f 02", "; Cancel(2), Mispredict" },
	{ "30", "Mispredict.; Mispredict" },
	{ "32", "; Atom: EE, Mispredict" },
	{ "37", "; Atom: N, Cancel(1), Mispredict" },
	{ "39", "; Atom: E, Cancel(2), Mispredict" },
	{ "3e", "; Cancel(5), Mispredict" },
	{ "70", "I_IGNORE" },
	{ "7f", "I_EVENT" },
	{ "80", "Ctxt: Same" },
	{ "81 f2 01 02 03 04 05 06 07 08", "AArch64,EL2, NS; CID=0x08070605; VMID=0x4030201;" },
	{ "9d 01 02 03 04 05 06 07 08", "64 bit, IS0.; Addr=0x0807060504030404" },
	{ "9e 01 82 03 04 05 06 07 09", "64 bit, IS1.; Addr=0x0907060504038202" },
	{ "9a 7f 7f 11 22", "32 bit, IS0.; Addr=0x090706052211FFFC" },
	{ "95 01", "Addr=0x090706052211FE04" },
	{ "95 81 02", "Addr=0x0907060522100404" },
	{ "96 81 02", "IS1.; Addr=0x0907060522100202" },
	{ "92", "[2]; Addr=0x090706052211FE04" },
	{ "91", "[1]; Addr=0x0907060522100202" },
	{ "9e 01 02 10 22 05 06 07 09", "Addr=0x0907060522100202" },
	{ "a0 03", "Count(3); [0]; Addr=0x0907060522100202" },
	{ "a5 01 83 01", "Count(131); Addr=0x0907060522100204" },
	{ "aa 01 02 03 04 03", "Count(3); Addr=0x0907060504030404" },
	{ "ac 03", "Count(3)" },
	{ "af", "Count(Unknown)" },
	{ "b1", "Source Address Match., [1]; Addr=0x0907060522100204" },
	{ "b4 02", "Source Address, Short, IS0.; Addr=0x0907060522100208" },
	{ "b7 01 02 03 04", "Source Address, Long, 32 bit, IS1.; Addr=0x0907060504030202" },
	{ "b8 01 02 03 04 05 06 07 08", "Long, 64 bit, IS0.; Addr=0x0807060504030404" },
	{ "81 00", "AArch32, EL0, S;" },
	{ "9b 01 02 03 04", "Addr=0x0000000004030202" },
	{ "85 01 00 00 00 00 00 00 ff 31", "Addr=0xFF00000000000004; Ctxt: AArch64,EL1, NS;" },
	{ "06 1d", "IRQ; Ret Addr Follows;" },
	{ "06 44", "Call; Ret Addr Follows, Match Prev;" },
	{ "06 01 70", "I_PE_RESET" },
	{ "06 31 70", "I_TRANS_FAIL" },
	{ "90", "Addr=0x0000000000000000" },
	{ "f6", "1.; N" },
	{ "d9", "2.; EN" },
	{ "fe", "3.; NEE" },
	{ "dc", "4.; NEEE" },
	{ "d7", "5.; ENENE" },
	{ "c0", "6.; EEEE" },
	{ "f4", "6.; EEEEEEEEEEEEEEEEEEEEEEEN" },
	{ "00 03", "I_DISCARD" },
	{ "00 05", "I_OVERFLOW" },
};

static struct etm_unit speculating_unit(void)
{
	struct etm_unit unit = ete_unit();

	unit.parameters[ETM4_IDR0] &= ~COMMITS_APART;
	unit.parameters[ETM4_IDR8] = 255;
	return unit;
}

static const char *listed_by(const struct flow_engine *engine, struct etm_unit unit,
			     const char *hex, size_t step)
{
	struct text listing = { 0 };

	list_flow(&listing, engine, &unit, from_hex(hex), step);
	return text_string(&listing);
}

static const char *listed(struct etm_unit unit, const char *hex)
{
	return listed_by(&builtin_flow_engine, unit, hex, SIZE_MAX / 2);
}

static const char *all_packets(void)
{
	struct text hex = { 0 };

	text_puts(&hex, A_SYNC);
	for (size_t i = 0; i < ARRAY_SIZE(packets); i++)
		text_printf(&hex, "%s ", packets[i].hex);
	return text_string(&hex);
}

TEST(each_packet_has_its_size_and_fields)
{
	char *lines = printed("%s", listed(speculating_unit(), all_packets()));
	size_t offset = from_hex(A_SYNC).size;

	EXPECT_HAS(strsep(&lines, "\n"), "0 I_ASYNC");
	for (size_t i = 0; i < ARRAY_SIZE(packets); i++) {
		const char *line = strsep(&lines, "\n");

		ASSERT_NE(NULL, lines);
		EXPECT_EQ(offset, strtoul(line, NULL, 10));
		EXPECT_HAS(line, packets[i].fields);
		offset += from_hex(packets[i].hex).size;
	}
	EXPECT_STREQ("", lines);
}

TEST(it_does_not_matter_where_the_bytes_are_cut)
{
	const char *whole = listed(speculating_unit(), all_packets());

	for (size_t step = 1; step < 20; step++)
		EXPECT_SAME_LINES(whole,
				  listed_by(&builtin_flow_engine, speculating_unit(), all_packets(),
					    step),
				  printed("in steps of %zu", step));
}

TEST(opencsd_reads_them_alike)
{
	struct text hex = { 0 };

	NEED_LISTING_OF_OPENCSD();
	text_puts(&hex, all_packets());
	for (int header = 0xc0; header <= 0xff; header++)
		text_printf(&hex, "%x ", header);
	EXPECT_SAME_LINES(listed_by(&opencsd_flow_engine, speculating_unit(), text_string(&hex),
				    99),
			  listed(speculating_unit(), text_string(&hex)), "OpenCSD's and ours");
}

TEST(instrumentation_and_realms)
{
	const char *lines = listed(ete_unit(), A_SYNC "09 01 01 02 03 04 05 06 07 08 81 39 88");

	EXPECT_HAS(lines, "12 I_ITE : Instrumentation; EL1; Payload=0x807060504030201\n");
	EXPECT_HAS(lines, "22 I_CTXT : Context Packet.; Ctxt: AArch64,EL1, Realm; \n");
	EXPECT_HAS(lines, "24 I_TS_MARKER");
}

TEST(ids_have_the_size_that_the_unit_gives)
{
	struct etm_unit unit = etm4_unit();

	unit.parameters[ETM4_IDR2] = 0x488;
	EXPECT_HAS(listed(unit, A_SYNC "81 f1 07 01 02 03 04 f7"),
		   "CID=0x04030201; VMID=0x0007; \n19 I_ATOM_F1");
}

TEST(nothing_is_believed_before_an_a_sync)
{
	EXPECT_STREQ("", listed(ete_unit(), "f7 04 00 00 00 00 00 00 00 00 00 00 80 f7"));
	EXPECT_STREQ("1 I_ASYNC : Alignment Synchronisation.\n16 I_TRACE_ON : Trace On.\n",
		     listed(ete_unit(), "f7 00 00 00 " A_SYNC "04 9d 01 02"));
}

TEST(a_bad_packet_costs_all_up_to_the_next_a_sync)
{
	static const char *const bad[] = {
		"08", "40", "93", "00 07", "00 00 00 80", "06 04", "2d 80 80 80 80 80",
		"a0", /* this unit has no Q elements */
		"0a", "b0", /* only ETE has these */
	};

	for (size_t i = 0; i < ARRAY_SIZE(bad); i++) {
		const char *lines =
			listed(etm4_unit(), printed(A_SYNC "%s f7 " A_SYNC "f6", bad[i]));

		EXPECT_HAS(lines, "\n12 I_RESERVED");
		EXPECT_EQ(4, occurrences(lines, "\n"));
		EXPECT_HAS(lines, "; N\n");
	}
	EXPECT_HAS(listed(ete_unit(), A_SYNC "07"), "12 I_RESERVED");
	EXPECT_HAS(listed(etm4_unit(), A_SYNC "07"), "12 I_EXCEPT_RTN");
}

TEST_HARNESS_MAIN
