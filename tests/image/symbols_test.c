// SPDX-License-Identifier: GPL-2.0
/* Where names come from, and which files are refused. */
#include "image/demangle.h"
#include "tests/image/program.h"

/* In the host's byte order: a recording in the other one cannot have been made here. */
static struct ran names(const char *records, const char *options)
{
	const char *path =
		recording("named", HOST_BIG_ENDIAN ? "be64" : "le64",
			  printed("event name=e type=1 size=128 sample_type=3\n%s", records));

	return perfproof("script -F ip,sym,symoff -i %s %s", path, options);
}

static const char kernel[] =
	"record MMAP misc=1 pid=-1 start=0x81000 length=0x1000 file_offset=0x81000 path=[kernel.kallsyms]_text\nrecord MMAP misc=1 pid=-1 start=0xc0000 length=0x1000 path=/lib/modules/snd-pcm.ko.xz\nrecord SAMPLE misc=1 ip=0x81024\nrecord SAMPLE misc=1 ip=0xc0014\n";

TEST(kallsyms_of_another_boot_with_a_module)
{
	put_text("symbols",
		 "\xef\xbb\xbf"
		 "41000 T _text\r\n\r\n41020 t __alias\r\n41020 T work\r\nc0010 t play\t[snd_pcm]");
	EXPECT_STREQ("81024 work+0x4 c0014 play+0x4",
		     squeezed(names(kernel, "--kallsyms symbols").out));
	EXPECT_HAS(names(kernel, "--kallsyms symbols").err, "names in modules may be wrong");
	put_text("symbols", "81000 T _text\nc0010 t play\t[snd_pcm]");
	EXPECT_STREQ("", names(kernel, "--kallsyms symbols").err);
}

TEST(a_mistake_in_kallsyms_has_its_line)
{
	struct ran ran;

	put_text("symbols", "81000 T _text\nnonsense\n81020 T work\n");
	ran = names(kernel, "--kallsyms symbols");
	EXPECT_HAS(ran.err, "symbols:2: expected");
	EXPECT_HAS(ran.out, "work+0x4");
}

TEST(jit_code_has_a_perf_map)
{
	shell("mkdir -p root/tmp");
	put_text("root/tmp/perf-7.map", "5000 20 LazyCompile:*f a.js:1\r\n5020 10 g");
	EXPECT_STREQ(
		"5004 LazyCompile:*f a.js:1+0x4 5021 g+0x1",
		squeezed(
			names("record MMAP misc=2 pid=7 tid=7 start=0x5000 length=0x1000 path=//anon\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x5004\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x5021\n",
			      "--symfs root")
				.out));
}

TEST(another_build_is_refused)
{
	struct ran ran;

	shell("mkdir -p root/w && cp %s root/w/workload", fixture("s390x/symfs/w/workload-fp"));
	ran = perfproof("script -F ip,sym,unwind --symfs root -i %s",
			fixture("s390x/dwarf/perf.data"));
	EXPECT_HAS(ran.err, "/w/workload is not the file that was recorded (its build id differs)");
	EXPECT_HAS(ran.out, "[unwind: build id mismatch]");
	EXPECT_LACKS(ran.out, "leaf_spin");
}

TEST(a_host_file_is_not_used_for_a_foreign_recording)
{
	const char *records = printed(
		"feature ARCH arch=mips\nrecord MMAP misc=2 pid=7 tid=7 start=0 length=0x2000 path=%s\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0xb30\n",
		fixture("s390x/symfs/w/workload"));

	EXPECT_STREQ("b30 [unknown]", squeezed(names(records, "").out));
	EXPECT_STREQ("b30 leaf_spin+0x8", squeezed(names(records, "--symfs /").out));
}

TEST(a_host_file_that_was_changed_since_is_not_used)
{
	const char *inode =
		shell("cp %s program && touch -d '1 hour ago' program && stat -c %%i program",
		      fixture("s390x/symfs/w/workload"))
			.out;
	const char *records = printed(
		"record MMAP2 misc=2 pid=7 tid=7 start=0 length=0x2000 inode=%s path=%s\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0xb30\n",
		squeezed(inode), scratch("program"));

	EXPECT_STREQ("b30 leaf_spin+0x8", squeezed(names(records, "").out));
	shell("touch -d '1 hour' program");
	EXPECT_STREQ("b30 [unknown]", squeezed(names(records, "").out));
	EXPECT_HAS(names(records, "").err, "is newer than the recording");
	EXPECT_STREQ("b30 leaf_spin+0x8", squeezed(names(records, "--symfs /").out));
}

TEST(a_path_stays_inside_symfs_and_does_not_block)
{
	static const char *const paths[] = { "/../outside", "/fifo", "/../../../../../dev/zero",
					     "/inside" };

	shell("mkdir root && mkfifo root/fifo && cp %s outside && cp outside root/inside",
	      fixture("s390x/symfs/w/workload"));
	for (size_t i = 0; i < ARRAY_SIZE(paths); i++)
		EXPECT_STREQ(
			i < 3 ? "b30 [unknown]" : "b30 leaf_spin+0x8",
			squeezed(
				names(printed("record MMAP misc=2 pid=7 tid=7 start=0 length=0x2000 path=%s\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0xb30\n",
					      paths[i]),
				      "--symfs root")
					.out));
}

TEST(the_build_id_cache_as_a_folder_and_as_a_tarball)
{
	const char *input = printed("-G -F ip,sym -i %s", fixture("ppc64/dwarf/perf.data"));

	NEED_PROGRAM("bzip2");
	shell("cp -RL %s cache && tar -C cache -cjf cache.tar.bz2 .build-id && echo 1 >x && tar -cf other.tar x",
	      fixture("ppc64/symfs/.debug"));
	EXPECT_LACKS(perfproof("script %s", input).out, "leaf_spin");
	EXPECT_HAS(perfproof("--buildid-dir cache script %s", input).out, "leaf_spin");
	EXPECT_STREQ(perfproof("script --buildid-dir cache %s", input).out,
		     perfproof("script --buildid-dir cache.tar.bz2 %s", input).out);
	EXPECT_HAS(perfproof("script --buildid-dir other.tar %s", input).err,
		   "no build-id cache in it");
	EXPECT_STATUS(perfproof("script --buildid-dir x %s", input), 2);
}

TEST(vmlinux_of_another_boot)
{
	const char *out = perfproof("script --itrace=c -F ip,sym -i %s --vmlinux %s",
				    fixture("arm64.etm/kernel/perf.data"),
				    fixture("arm64.etm/symfs/w/traced"))
				  .out;

	EXPECT_TRUE(starts_with(squeezed(out), "ffff800010400184 _start"));
}

static struct ran with_deleted_program(const char *build_id)
{
	const char *map = mapped("/w/p (deleted)", "");

	if (build_id)
		map = printed("record MMAP2 misc=0x4002 pid=7 tid=7 start=%d length=0x100000 "
			      "build_id_size=20 build_id=%s path=\"/w/p (deleted)\"\n",
			      LOADED_AT, build_id);
	return run_on(printed(PLAIN_EVENT "%s%s", map,
			      sampled(LOADED_AT + address_in("root/w/p.debug", "hidden"))),
		      "script -F ip,sym");
}

TEST(a_deleted_file_is_found_only_by_its_build_id)
{
	struct ran ran;

	put_text("root/w/p.c", "__attribute__((used)) static void hidden(void) {}\n");
	ASSERT_RUNS("cd root/w && gcc " AS_LIBRARY " -Wl,--build-id p.c -o p.debug && "
		    "objcopy -S --add-gnu-debuglink=p.debug p.debug p");
	EXPECT_STREQ("hidden", without_addresses(with_deleted_program(build_id_of("root/w/p"))));
	ran = with_deleted_program(printed("%040d", 1));
	EXPECT_STREQ("[unknown]", without_addresses(ran));
	EXPECT_HAS(ran.err, "its build id differs");
	ran = with_deleted_program(NULL);
	EXPECT_STREQ("[unknown]", without_addresses(ran));
	EXPECT_HAS(ran.err, "no build id to show that it is the same");
}

TEST(names_of_ocaml_and_java)
{
	static const struct {
		const char *symbol, *shown;
	} names[] = {
		{ .symbol = "camlStdlib__List__map_482", .shown = "Stdlib.List.map_482" },
		{ .symbol = "camlMain__$2b$2B_7", .shown = "Main.++_7" },
		{ .symbol = "camlMain__cost$2", .shown = "Main.cost$2" },
		{ .symbol = "camlMain__$1b$00", .shown = "Main.?$00" },
		{ .symbol = "caml_call__gc", .shown = "caml_call__gc" },
		{ .symbol = "caml", .shown = "caml" },
		{ .symbol = "Ljava/lang/String;hashCode()I",
		  .shown = "java.lang.String.hashCode()" },
		{ .symbol = "La/B;put([[BLa/C;J)V", .shown = "a.B.put(byte[][], a.C, long)" },
		{ .symbol = "La/B;cut(La/C", .shown = "La/B;cut(La/C" },
		{ .symbol = "Lookup(int)", .shown = "Lookup(int)" },
	};
	struct arena arena = { 0 };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		EXPECT_STREQ(names[i].shown, demangle(&arena, names[i].symbol));
	EXPECT_STREQ("camlMain__f", demangle_free_text(&arena, "camlMain__f"));
}

TEST_HARNESS_MAIN
