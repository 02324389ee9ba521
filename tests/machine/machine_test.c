// SPDX-License-Identifier: GPL-2.0
/* Threads and maps over time. */
#include "machine/maps.h"
#include "synth/output.h"
#include "tests/unit.h"

TEST(maps_behave_as_an_array_of_pages)
{
	enum { PAGES = 64 };
	struct map model[PAGES] = { 0 }, held_model[PAGES] = { 0 };
	struct maps *maps = NULL, *held = NULL;
	struct maps_pool pool = { 0 };
	u64 seed = 1;

	for (u64 round = 1; round < 3000; round++) {
		u64 start = synth_random(&seed, PAGES),
		    end = start + 1 + synth_random(&seed, MIN(PAGES - start, 9));
		struct map map = { start, end, round * 100,
				   round % 7 ? (struct image *)&model[round % PAGES] : NULL };

		if (round % 50 == 0) {
			maps_release(&pool, held);
			held = maps_hold(maps);
			memcpy(held_model, model, sizeof(model));
		}
		ASSERT_TRUE(maps_insert(&pool, &maps, &map));
		for (u64 page = start; page < end; page++)
			model[page] = map;
		for (u64 i = 0; i < 2UL * PAGES; i++) {
			const struct map *got = maps_find(i % 2 ? held : maps, i / 2),
					 *want = &(i % 2 ? held_model : model)[i / 2];

			ASSERT_EQ(want->image, got ? got->image : NULL);
			ASSERT_TRUE(!got || map_offset(got, i / 2) == map_offset(want, i / 2));
		}
	}
}

static const char *after(const char *records, const char *arguments)
{
	const char *path = recording(
		"life", "le64",
		printed("event name=e type=1 size=128 sample_period=1 sample_type=0x87 sample_id_all=1\nrecord COMM pid=7 tid=7 comm=parent id.time=1\nrecord MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x3000 path=/old id.time=2\n%s",
			records));

	return squeezed(perfproof("script -F comm,ip,dsoff %s -i %s", arguments, path).out);
}

TEST(a_fork_copies_and_a_thread_shares)
{
	EXPECT_STREQ(
		"parent 1010 (/old+0x10) parent 1010 (/new+0x10)",
		after("record FORK pid=8 tid=8 ppid=7 ptid=7 id.time=3\nrecord FORK pid=7 tid=9 ppid=7 ptid=7 id.time=4\nrecord MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x1000 path=/new id.time=5\nrecord SAMPLE misc=2 pid=8 tid=8 ip=0x1010 time=6\nrecord SAMPLE misc=2 pid=7 tid=9 ip=0x1010 time=7\n",
		      ""));
}

TEST(an_exec_forgets_the_old_maps)
{
	EXPECT_STREQ(
		"parent 1010 (/old+0x10) child 1010 ([unknown])",
		after("record COMM misc=0x2000 pid=7 tid=7 comm=child id.time=4\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1010 time=5\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1010 time=3\n",
		      ""));
}

TEST(a_reused_pid_keeps_nothing)
{
	EXPECT_STREQ(
		"init 1010 ([unknown])",
		after("record COMM pid=1 tid=1 comm=init id.time=3\nrecord EXIT pid=7 tid=7 id.time=4\nrecord FORK pid=7 tid=7 ppid=1 ptid=1 id.time=5\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1010 time=6\n",
		      ""));
}

TEST(a_map_in_the_middle_splits_another)
{
	EXPECT_STREQ(
		"parent 2010 (/new+0x10) parent 3010 (/old+0x2010)",
		after("record MMAP misc=2 pid=7 tid=7 start=0x2000 length=0x1000 path=/new id.time=3\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x2010 time=4\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x3010 time=5\n",
		      ""));
}

TEST(filters)
{
	static const char records[] =
		"feature SAMPLE_TIME first_time=1000000000 last_time=3000000000\nrecord SAMPLE misc=2 pid=7 tid=7 ip=1 time=1000000000 cpu=0\nrecord SAMPLE misc=2 pid=7 tid=9 ip=2 time=2000000000 cpu=1\nrecord SAMPLE misc=2 pid=8 tid=8 ip=3 time=3000000000 cpu=2\n";

	EXPECT_STREQ("1 2", after(records, "-F ip --pid 7"));
	EXPECT_STREQ("2 3", after(records, "-F ip --tid 8,9"));
	EXPECT_STREQ("1 3", after(records, "-F ip --cpu 0,2-5"));
	EXPECT_STREQ("1", after(records, "-F ip --comms parent"));
	EXPECT_STREQ("2", after(records, "-F ip --time 1.5,2.5"));
	EXPECT_STREQ("3", after(records, "-F ip --time 25%/4"));
	EXPECT_STREQ("1", after(records, "-F ip --time 0%-40%"));
}

TEST(a_deferred_chain_joins_its_sample)
{
	const char *path = recording(
		"deferred", "le64",
		"event name=e type=1 size=128 sample_type=0x27 sample_id_all=1\nrecord SAMPLE misc=1 pid=7 tid=7 ip=1 time=1 callchain=-128,1,-640,55\nrecord CALLCHAIN_DEFERRED cookie=55 callchain=2,3 id.pid=7 id.tid=7 id.time=2\n");

	EXPECT_STREQ("1 2 3", squeezed(perfproof("script -F ip -i %s", path).out));
}

TEST_HARNESS_MAIN
