// SPDX-License-Identifier: GPL-2.0
/* Whose code an address is in, where the records do not say so plainly. All are synthetic. */
#include "tests/image/program.h"

#define KERNEL_MAP "start=0xffffffff81000000 length=0x3000 file_offset=0xffffffff81000000"

static const char kallsyms[] = "1000 D per_cpu_counter\n"
			       "ffffffff81000000 T _text\n"
			       "ffffffff81001000 T enter\n"
			       "ffffffff81003000 T _etext\n"
			       "ffffffffc0000000 t play\t[snd]\n";

/* "hot" is in the middle of the one aligned 2 MB of its code. */
static const char large_program[] = ".text\n"
				    "first: .fill 0x280000\n"
				    "hot: .fill 0x280000\n"
				    "last: .fill 16\n";

static void build_program(struct __test_metadata *_metadata)
{
	put_text("p.s", large_program);
	put_text("kallsyms", kallsyms);
	ASSERT_RUNS("mkdir -p root/w root/tmp && gcc " AS_LIBRARY " p.s -o root/w/p");
}

static const char *sampled_in(const char *symbol)
{
	return sampled(LOADED_AT + address_in("root/w/p", symbol));
}

/* The maps are marked as "perf inject -B" marks those that it meets in a kernel sample's chain. */
static const char *chain_through_marked_maps(const char *before)
{
	const char *statements = printed(
		CHAIN_EVENT
		"%s"
		"record MMAP2 misc=5 pid=7 tid=7 " KERNEL_MAP " path=[kernel.kallsyms]\n"
		"record MMAP2 misc=5 pid=7 tid=7 start=0xffffffffc0000000 length=0x1000 path=[snd]\n"
		"record MMAP2 misc=5 pid=7 tid=7 start=%d length=0x600000 prot=5 path=/w/p\n"
		"record MMAP2 misc=5 pid=7 tid=7 start=0x5000 length=0x1000 prot=7 path=/tmp/perf-7.map\n"
		"record SAMPLE misc=1 pid=7 tid=7 time=9 "
		"callchain=-128,0xffffffffc0000004,0xffffffff81001004,-512,0x5004,%" PRIu64 "\n",
		before, LOADED_AT, LOADED_AT + address_in("root/w/p", "hot"));

	put_text("root/tmp/perf-7.map", "5000 10 compiled\n");
	return without_addresses(run_on(statements, "script -F ip,sym --kallsyms kallsyms"));
}

TEST(a_map_marked_as_a_guests_is_the_hosts_if_there_is_no_guest)
{
	build_program(_metadata);
	EXPECT_STREQ("play enter compiled hot", chain_through_marked_maps(""));
}

TEST(a_real_guests_map_is_not_the_hosts)
{
	static const char *const signs_of_a_guest[] = {
		"record MMAP misc=4 pid=99 " KERNEL_MAP " path=[guest.kernel.kallsyms]_text\n",
		"record ID_INDEX id=1 index=0 cpu=0 tid=7 machine_pid=99 vcpu=0\n",
	};

	build_program(_metadata);
	for (size_t i = 0; i < ARRAY_SIZE(signs_of_a_guest); i++)
		EXPECT_TRUE(ends_with(chain_through_marked_maps(signs_of_a_guest[i]),
				      "[unknown] [unknown]"));
}

TEST(a_build_id_marked_as_a_guests_counts_if_its_machine_is_the_host)
{
	build_program(_metadata);
	for (int machine = -1; machine <= 0; machine++) {
		const char *statements = printed(
			PLAIN_EVENT "record BUILD_ID misc=5 pid=%d build_id=%040d path=/w/p\n%s%s",
			machine, 1, mapped("/w/p", ""), sampled_in("hot"));

		/* The id is not that of the file, so the name shows whether it was heeded. */
		EXPECT_STREQ(machine ? "[unknown]" : "hot", names_in(statements));
	}
}

/* A branch from the program into the kernel, and one from where nothing is mapped. */
static const char *branches_with_kernel(const char *kernel, unsigned int mode)
{
	const char *statements = printed(
		"event name=e type=1 size=128 sample_type=0x807 branch_sample_type=11\n"
		"%s%s"
		"record SAMPLE misc=%u pid=7 tid=7 from=%" PRIu64 ",0x70000000 "
		"to=0xffffffff81001000,0xffffffff81001000\n",
		kernel, mapped("/w/p", ""), mode, LOADED_AT + address_in("root/w/p", "hot"));

	return squeezed(run_on(statements, "script -F brstacksym,dso --kallsyms kallsyms").out);
}

TEST(user_addresses_are_not_put_in_a_kernel_that_begins_at_zero)
{
	static const char hidden[] =
		"record MMAP misc=1 pid=-1 start=0 length=-1 path=[kernel.kallsyms]_text\n";
	static const char *const kernels[] = {
		/* As an old perf wrote it, as one does that may not see addresses, and none. */
		"record MMAP misc=1 pid=-1 start=0 length=0xffffffff9fffffff "
		"file_offset=0xffffffff81000000 path=[kernel.kallsyms]_text\n",
		hidden,
		"",
	};

	build_program(_metadata);
	for (size_t i = 0; i < ARRAY_SIZE(kernels); i++) {
		for (unsigned int mode = 1; mode <= 2; mode++) {
			const char *out = branches_with_kernel(kernels[i], mode);

			EXPECT_HAS(out, "hot+0x0 (/w/p)/enter+0x0 ([kernel.kallsyms])");
			/* In a kernel whose addresses are hidden, any address could be its own. */
			if (kernels[i] != hidden || mode != 1)
				EXPECT_HAS(out, "[unknown] ([unknown])/enter+0x0");
		}
	}
}

static const char *piece(u64 start, u64 end, const char *path)
{
	u64 offset = same_string(path, "/w/p") ? start : 0;

	return printed("record MMAP2 misc=2 pid=7 tid=7 start=%" PRIu64 " length=%" PRIu64
		       " file_offset=%" PRIu64 " prot=5 path=\"%s\"\n",
		       LOADED_AT + start, end - start, offset, path);
}

static const char *name_of_hot(const char *first, const char *second)
{
	return names_in(printed(PLAIN_EVENT "%s%s%s", first, second, sampled_in("hot")));
}

TEST(code_that_was_moved_to_huge_pages_is_still_the_files)
{
	const char *copy = piece(0x200000, 0x400000, "//anon");

	build_program(_metadata);
	EXPECT_STREQ("hot", name_of_hot(piece(0, 0x200000, "/w/p"), copy));
	EXPECT_STREQ("hot", name_of_hot(piece(0, 0x502000, "/w/p"), copy));
	EXPECT_STREQ("hot", name_of_hot(piece(0x400000, 0x502000, "/w/p"), copy));
	EXPECT_STREQ("hot", name_of_hot(piece(0x200000, 0x400000, "/anon_hugepage (deleted)"),
					piece(0x400000, 0x502000, "/w/p")));
}

TEST(other_anonymous_code_is_not_taken_for_the_files)
{
	const char *file = piece(0, 0x502000, "/w/p");

	build_program(_metadata);
	EXPECT_STREQ("[unknown]", name_of_hot(file, piece(0x201000, 0x400000, "//anon")));
	EXPECT_STREQ("[unknown]", name_of_hot(file, piece(0x200000, 0x800000, "//anon")));
	put_text("root/tmp/perf-7.map", printed("%x 10 compiled\n", LOADED_AT + 0x300000));
	EXPECT_STREQ("[unknown]", name_of_hot(file, piece(0x200000, 0x400000, "//anon")));
}

TEST(jit_code_in_a_file_without_a_name_has_the_names_of_the_perf_map)
{
	static const char *const paths[] = { "/memfd:doublemapper (deleted)",
					     "/tmp/ffi4Xq (deleted)", "/dev/shm/code" };

	put_text("root/tmp/perf-7.map", printed("%x 20 Program::Main\n", LOADED_AT));
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
		const char *statements = printed(PLAIN_EVENT "%s%s%s",
						 mapped(paths[i], "flags=1 file_offset=0x160000"),
						 sampled(LOADED_AT + 4), sampled(LOADED_AT + 0x40));

		EXPECT_STREQ(printed("Program::Main+0x4 (/tmp/perf-7.map) [unknown] (%s)",
				     paths[i]),
			     without_addresses(run_on(statements, "script -F ip,sym,symoff,dso")));
	}
}

TEST(a_child_has_its_parents_jit_code_and_its_own)
{
	static const char samples[] = "record SAMPLE misc=2 pid=8 tid=8 ip=0x5004 time=4\n"
				      "record SAMPLE misc=2 pid=8 tid=8 ip=0x5104 time=5\n"
				      "record SAMPLE misc=2 pid=7 tid=7 ip=0x5104 time=6\n";
	static const char forked[] = PLAIN_EVENT
		"record MMAP misc=2 pid=7 start=0x5000 length=0x1000 path=//anon id.time=1\n"
		"record FORK pid=8 tid=8 ppid=7 ptid=7 id.time=2\n";
	static const char protected_anew[] =
		"record MMAP misc=2 pid=8 start=0x5000 length=0x1000 path=//anon id.time=3\n";

	put_text("root/tmp/perf-7.map", "5000 20 before\n");
	put_text("root/tmp/perf-8.map", "5100 20 after\n");
	EXPECT_STREQ("before after [unknown]", names_in(printed("%s%s", forked, samples)));
	EXPECT_STREQ("before after [unknown]",
		     names_in(printed("%s%s%s", forked, protected_anew, samples)));
}

TEST(perfs_temporary_copy_of_the_vdso_is_the_vdso)
{
	const char *statements = printed(PLAIN_EVENT "%s%s", mapped("/tmp/perf-vdso.so-xSfBhJ", ""),
					 sampled(LOADED_AT));

	EXPECT_STREQ("([vdso])", without_addresses(run_on(statements, "script -F ip,dso")));
}

TEST(a_perf_map_does_not_name_the_code_of_a_program)
{
	build_program(_metadata);
	put_text("root/tmp/perf-7.map", printed("%x 1000000 stale\n", LOADED_AT));
	EXPECT_STREQ("hot", name_of_hot(mapped("/w/p", "flags=1"), ""));
	EXPECT_STREQ("[unknown]", name_of_hot(mapped("/w/missing", "flags=2"), ""));
}

TEST_HARNESS_MAIN
