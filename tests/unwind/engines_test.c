// SPDX-License-Identifier: GPL-2.0
/* The three engines, frame by frame, and "synth steps" on a user's own program. */
#include <fnmatch.h>
#include <sys/utsname.h>

#include "harness/adapter/adapter.h"
#include "tests/unit.h"

/* Where libdw and libunwind differ from the cached engine: in a stack with such a frame. */
static const struct limit {
	const char *engine, *machine, *frame; /* patterns; a frame is "INDEX FUNCTION IMAGE" */
	bool only_short;
	const char *reason;
} limits[] = {
#include "tests/unwind/engine_limits.inc"
};

static bool is_excused(const char *engine, const char *machine, const struct fact_item *sample,
		       bool is_short)
{
	for (const struct limit *l = limits; l < limits + ARRAY_SIZE(limits); l++) {
		for (size_t i = 0;
		     (is_short || !l->only_short) && !fnmatch(l->engine, engine, 0) &&
		     !fnmatch(l->machine, machine, FNM_EXTMATCH) && i < sample->nr_frames;
		     i++) {
			const struct fact_frame *f = &sample->frames[i];

			if (!fnmatch(l->frame,
				     printed("%zu %s %s", i, f->symbol ? f->symbol : "?",
					     last_component(f->file)),
				     FNM_EXTMATCH))
				return true;
		}
	}
	return false;
}

/* A trampoline is printed at its address, or as any caller at that less one. */
static bool is_same_frame(const struct fact_item *a, const struct fact_item *b, size_t i)
{
	bool is_trampoline = i && a->frames[i - 1].symbol &&
			     ends_with(a->frames[i - 1].symbol, "_handler");

	return a->frames[i].address - b->frames[i].address <= is_trampoline;
}

static const char *frames_of(const struct fact_item *sample)
{
	struct text line = { 0 };

	for (size_t i = 0; i < sample->nr_frames; i++) {
		text_putc(&line, ' ');
		frame_print(&line, &sample->frames[i]);
	}
	return text_string(&line);
}

static void compare(struct __test_metadata *_metadata, const char *engine, const char *machine)
{
	const char *folder = fixture(printed("%s.steps", machine));
	const char *command =
		printed("script --no-inline -F time,ip,sym,dso -i %s/O0/perf.data --symfs %s/symfs",
			folder, folder);
	struct facts cached = { 0 }, other = { 0 };
	struct words arguments = { 0 };
	size_t agreed = 0;

	words_add(&arguments, &cached.arena, command);
	adapter_read(&script_adapter, &cached, &arguments, perfproof("%s", command).out);
	adapter_read(&script_adapter, &other, &arguments,
		     perfproof("%s --unwinder %s", command, engine).out);
	ASSERT_EQ(cached.items.count, other.items.count);
	for (size_t i = 0; i < cached.items.count; i++) {
		const struct fact_item *a = cached.items.at[i], *b = other.items.at[i];
		size_t same = 0;

		while (same < MIN(a->nr_frames, b->nr_frames) && is_same_frame(a, b, same))
			same++;
		if (same == a->nr_frames && same == b->nr_frames)
			agreed++;
		else
			ASSERT_TRUE(is_excused(engine, machine, a, same == b->nr_frames))
		TH_LOG("%s on %s, at %s: %s, against %s", engine, machine, a->key, frames_of(b),
		       frames_of(a));
	}
	EXPECT_LT(cached.items.count / 2, agreed) TH_LOG("%s on %s", engine, machine);
}

TEST(libdw)
{
	static const char *const machines[] = { "x86_64", "i386",  "arm64", "ppc64el",
						"ppc64",  "ppc32", "s390x" };

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++)
		compare(_metadata, "libdw", machines[i]);
}

TEST(libunwind)
{
	struct utsname host;

	uname(&host);
	if (!strstr(perfproof("version --build-options").out, "libunwind: [ on"))
		SKIP(return, "this build has no libunwind");
	compare(_metadata, "libunwind",
		same_string(host.machine, "aarch64") ? "arm64" :
		same_string(host.machine, "ppc64le") ? "ppc64el" :
						       host.machine);
	EXPECT_HAS(perfproof("script --unwinder libunwind -i %s", fixture("ppc32/dwarf/perf.data"))
			   .err,
		   "from another architecture");
}

static struct ran step_program(const char *compiler, const char *source)
{
	shell("rm -rf s; mkdir -p s/tests/t");
	put_text("s/tests/t/a.case",
		 "fixtures m/*\nrun script --no-inline -F time,ip\nexpect truth steps main mine\n");
	put_text("p.c", source);
	shell("%s -O1 p.c -o p", compiler);
	return perfproof(
		"synth steps -o s/fixtures/m/a --symfs s/fixtures/m/symfs --from main -- ./p");
}

#define HAND_WRITTEN(cfi)                                                             \
	"__asm__(\".type mine, %function; mine: .cfi_startproc; sub sp, sp, 32; " cfi \
	"; add sp, sp, 32; .cfi_def_cfa_offset 0; ret; .cfi_endproc\");\nvoid mine(void);\nint main(void) { mine(); return 0; }\n"

TEST(stepping_finds_wrong_call_frame_information)
{
	NEED_PROGRAM("aarch64-linux-gnu-gcc");
	NEED_PROGRAM("qemu-aarch64");
	if (is_emulated())
		SKIP(return, "an emulated perfproof cannot read another process");
	EXPECT_STATUS(step_program("aarch64-linux-gnu-gcc", HAND_WRITTEN(".cfi_def_cfa_offset 32")),
		      0);
	EXPECT_HAS(perfproof("check --share s").out, "pass:1 fail:0");
	EXPECT_STATUS(step_program("aarch64-linux-gnu-gcc", HAND_WRITTEN(".cfi_def_cfa_offset 16")),
		      0);
	EXPECT_HAS(perfproof("check --share s").out, " in mine, frame 2");
}

TEST(stepping_follows_longjmp)
{
	struct ran synth = step_program(
		"gcc",
		"#include <setjmp.h>\njmp_buf b;\n__attribute__((noinline)) void deep(int n) { if (!n) longjmp(b, 1); deep(n - 1); deep(0); }\n__attribute__((noipa)) void mine(void) {}\nint main(void) { if (!setjmp(b)) deep(3); mine(); return 0; }\n");

	if (cannot_step_here(synth))
		SKIP(return, "%s", squeezed(synth.err));
	EXPECT_STATUS(synth, 0);
	EXPECT_HAS(perfproof("check --share s").out, "pass:1 fail:0");
}

TEST_HARNESS_MAIN
