// SPDX-License-Identifier: GPL-2.0
/* The adapters, on lines of the shapes that perfs of several versions print. */
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"
#include "harness/facts/symbol_name.h"
#include "tests/unit.h"

/* Each item as "kind: facts frames", on a line. */
static const char *facts_of(const char *command, const char *output)
{
	struct words arguments = { 0 };
	struct facts facts = { 0 };
	struct text text = { 0 };

	words_add(&arguments, &facts.arena, command);
	adapter_read(adapter_for(&arguments), &facts, &arguments, output);
	array_for_each(each, &facts.items) {
		text_printf(&text, "%s: ", (*each)->kind);
		item_print(&text, *each);
		for (size_t i = 0; i < (*each)->nr_frames; i++) {
			text_puts(&text, " | ");
			frame_print_whole(&text, &(*each)->frames[i]);
		}
		text_putc(&text, '\n');
	}
	return text_string(&text);
}

static const char *read_by(const char *form, const char *line)
{
	struct fact_item item = { 0 };
	struct facts facts = { 0 };
	struct text text = { 0 };

	if (!form_read(form, line, &facts, &item))
		return item.nr_facts ? "facts were left behind" : "no match";
	item_print(&text, &item);
	return text_string(&text);
}

TEST(a_form_reads_the_whole_line_or_nothing)
{
	EXPECT_STREQ("a=-1 b=0xff", read_by("{a:d} <[{_:d}]> {b:x}", "  -1   0xff "));
	EXPECT_STREQ("n=1 n=2 n=3", read_by("<{n:d}<,> >*", "1, 2,3"));
	EXPECT_STREQ("t=5.000002 s=65536", read_by("{t:t}: {s:z}", "5.000002: 64K"));
	EXPECT_STREQ("comm=a b 7 tid=8", read_by("{comm:s} {tid:d}", "a  b 7 8"));
	EXPECT_STREQ("kind=jcc ip=0x4 name=f", read_by("{kind:s} {ip:x} {name:s}", "jcc 4 f"));
	EXPECT_STREQ("no match", read_by("{a:d} {b:x}", "12ab"));
	EXPECT_STREQ("no match", read_by("{a:d}", "1 2"));
	EXPECT_STREQ("no match", read_by("{a:d}", "99999999999999999999"));
	EXPECT_STREQ("no match",
		     read_by("{a:s} {b:s} {c:s} {d:s} {e:s} !", shell("seq 2000 | xargs").out));
}

TEST(samples_with_stacks)
{
	EXPECT_STREQ(
		"sample: comm=my task tid=7 time=1.500000 | 10 f(int) const+0x4 (/a b/c) | 20 g+0x1 (inlined) | 30 ([vdso])\nunreadable: \n",
		facts_of(
			"script -F comm,tid,time,ip,sym,symoff,dso",
			"my task 7 1.500000: \n\t10 f(int) const+0x4 (/a b/c)\n\t20 g+0x1 (inlined)\n\t30 [unknown] ([vdso32])\n\nhello\n"));
	EXPECT_STREQ("sample:  | 10 | 20\nsample:  | 30\n",
		     facts_of("script -F ip", "\n\t10\n\t20\n\n\n\t30\n\n"));
}

TEST(the_wording_of_versions_gives_the_same_facts)
{
	EXPECT_STREQ(facts_of("script -F flags,ip,addr", " tr strt       0 => 40\n"),
		     facts_of("script -F flags,ip,addr", " tr strt jmp   0 => 40\n"));
	EXPECT_STREQ(
		"sample: branch=jcc ip=0x4 addr=0x8 is_missed=1 is_not_taken=0 is_transactional=0\n",
		facts_of("script -F flags,ip,addr", " jcc/miss/ 4 => 8\n"));
	EXPECT_STREQ("sample: event=cpu-clock modifiers=H\n",
		     facts_of("script -F event", "cpu-clock:H: \n"));
	EXPECT_STREQ(facts_of("report --header-only",
			      "# event : name = a, , type = 1, sample_type = IP|TID\n"),
		     facts_of("report --header-only",
			      "# event : name = a, , type = 1 (software), sample_type = IP|TID\n"));
	EXPECT_HAS(
		facts_of(
			"report --header-only",
			"# event : name = a, , id = { 4, 5 }, { bp_addr, config1 } = 0x7, read_format = ID|LOST\n"),
		"name=a ids=4 ids=5 config1=0x7 read_format=0x14");
}

TEST(a_data_source_is_its_bits_unless_the_text_disagrees)
{
	EXPECT_HAS(facts_of("script -F data_src",
			    "288100142 |OP LOAD|LVL L1 or L1 hit|SNP None|TLB Walker hit|LCK No\n"),
		   "operation=load level=l1 result=hit snoop=none tlb=hit");
	EXPECT_HAS(facts_of("script -F data_src",
			    "288100142 |OP LOAD|LVL L2 hit|SNP None|TLB Walker hit|LCK No\n"),
		   "level=l1 (printed as \"L2 hit\")");
}

TEST(a_table_and_a_dump)
{
	EXPECT_STREQ(
		"table: samples=3 period=30\nrow: hundredths=6667 count=2 symbol=f(int)\nunreadable: \n",
		facts_of(
			"report -g none",
			"# Samples: 3  of event 'e'\n# Event count (approx.): 30\n# Overhead  Samples  Symbol\n 66.67%  2  [.] f(int)\nhello\n"));
	EXPECT_STREQ(
		"COMM: exec=1 comm=a:b pid=1 tid=2 id.cpu=3 id.time=4\nunreadable: \n",
		facts_of(
			"report -D",
			"3 4 0x10 [0x8]: PERF_RECORD_COMM exec: a:b:1/2\n3 4 0x18 [0x8]: PERF_RECORD_FORK in new words\n"));
}

TEST(a_function_has_two_spellings)
{
	EXPECT_TRUE(same_symbol_name("app::sort", "app::sort(int, long)"));
	EXPECT_TRUE(same_symbol_name("void app::sort<int>(int (*)(int)) const", "app::sort<int>"));
	EXPECT_TRUE(same_symbol_name("A::operator()", "A::operator()(int) const"));
	EXPECT_TRUE(same_symbol_name("(anonymous namespace)::f", "(anonymous namespace)::f()"));
	EXPECT_FALSE(same_symbol_name("f(int)", "f(long)"));
	EXPECT_FALSE(same_symbol_name("app::sort", "app::merge(int)"));
	EXPECT_FALSE(same_symbol_name("A::operator", "A::operator()"));
}

TEST_HARNESS_MAIN
