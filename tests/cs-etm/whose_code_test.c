// SPDX-License-Identifier: GPL-2.0
/* Which unit wrote a trace, whose code it is followed through, and trace that the file lacks. */
#include "cs-etm/encoder.h"
#include "cs-etm/frame.h"
#include "cs-etm/metadata.h"
#include "tests/unit.h"

#define KERNEL UINT64_C(0xffff800080000000)
#define MODULE UINT64_C(0xffff80007a000000)
enum { PROGRAM = 0x400000, TID = 100, FIRST_ID = 0x10, SECOND_ID = 0x12 };
enum { EL0, EL1, EL2 };
#define ID_IS_UNUSED BIT(31)

/* Two loops, of two and of three instructions; then a call that only the kernel's loader links. */
enum { SHORT_LOOP = 4, LONG_LOOP = 12, CALLER = 24 };
static const char source[] = ".globl _text\n_text: nop\n"
			     "short: nop; b short\n"
			     "long: nop; nop; b long\n"
			     "caller: nop; bl elsewhere; b short\n"
			     ".weak elsewhere\n";

/* Makes root/demo.ko, and vmlinux and root/program with their code at KERNEL and PROGRAM. */
static struct ran assemble(void)
{
	put_text("code.s", source);
	return shell("mkdir root && aarch64-linux-gnu-as code.s -o root/demo.ko && "
		     "aarch64-linux-gnu-ld -e _text -Ttext=%#" PRIx64 " root/demo.ko -o vmlinux && "
		     "aarch64-linux-gnu-ld -e _text -Ttext=%#x root/demo.ko -o root/program",
		     KERNEL, PROGRAM);
}

#define NEED_CODE()                                   \
	do {                                          \
		NEED_PROGRAM("aarch64-linux-gnu-as"); \
		ASSERT_EQ(0, assemble().status);      \
	} while (0)

/* Tracing starts at @address, and so many branches are taken. */
static void run(struct etm_encoder *e, u64 address, unsigned int level, int branches)
{
	const struct etm_context context = {
		.level = level,
		.has_context_id = true,
		.has_vmid = true,
		.context_id = TID,
		.vmid = TID,
	};

	if (!e->out.size)
		etm_synchronise(e);
	etm_trace_on(e);
	etm_context_address(e, &context, address);
	while (branches--)
		etm_atom(e, true);
	etm_flush(e);
}

struct traced_machine {
	u64 config; /* TRCCONFIGR */
	u64 id_flags; /* in the header */
	struct etm_encoder units[2]; /* of CPUs 0 and 1, which share the sink of the first */
	u8 first_id; /* in the trace, if it is not FIRST_ID */
	const char *more; /* statements */
};

static const char *recording_of(const struct traced_machine *m)
{
	struct text statements = { 0 }, frames = { 0 };
	struct formatter formatter = { 0 };

	formatter_add(&formatter, m->first_id ? m->first_id : FIRST_ID,
		      text_bytes(&m->units[0].out));
	formatter_add(&formatter, SECOND_ID, text_bytes(&m->units[1].out));
	formatter_flush(&formatter, &frames);
	text_puts(&statements, "feature AUXTRACE\nfeature ARCH arch=aarch64\n"
			       "event name=etm type=8 size=128 sample_type=0x83 sample_id_all=1\n"
			       "record AUXTRACE_INFO type=3 data=1,0x800000002,0");
	for (int cpu = 0; cpu < 2; cpu++)
		text_printf(&statements,
			    ",%#" PRIx64 ",%d,7,%#" PRIx64 ",%#" PRIx64
			    ",0x28000ea1,0x4100f443,0x20001088,0,0xcc",
			    ETM4_MAGIC, cpu, m->config, m->id_flags | (FIRST_ID + 2 * (u64)cpu));
	text_printf(&statements,
		    "\nrecord MMAP misc=1 pid=-1 start=%#" PRIx64
		    " length=0x1000 file_offset=%#" PRIx64 " path=[kernel.kallsyms]_text\n"
		    "record MMAP misc=1 pid=-1 start=%#" PRIx64 " length=0x1000 path=/demo.ko\n"
		    "record MMAP misc=2 pid=%d tid=%d start=%#x length=0x1000 file_offset=0x10000"
		    " path=/program\n"
		    "record AUX offset=0 size=%zu id.cpu=0 id.pid=%d id.tid=%d\n%s"
		    "record AUXTRACE size=%zu cpu=0 tid=-1 payload=",
		    KERNEL, KERNEL, MODULE, TID, TID, PROGRAM, frames.size, TID, TID,
		    m->more ? m->more : "", frames.size);
	text_hex_bytes(&statements, text_bytes(&frames));
	return recording("etm.data", "le64", text_string(&statements));
}

static struct ran instructions(const struct traced_machine *m, const char *options)
{
	return perfproof("script --itrace=i1i -F cpu,ip,sym --symfs root -i %s %s", recording_of(m),
			 options);
}

TEST(a_guest_is_not_followed_through_the_code_of_its_host)
{
	struct traced_machine m = { .config = ETM4_VMID | ETM4_VMID_IS_THREAD };
	struct ran ran;

	NEED_CODE();
	run(m.units, KERNEL + SHORT_LOOP, EL2, 5);
	run(m.units, KERNEL + LONG_LOOP, EL1, 7);
	run(m.units, PROGRAM + LONG_LOOP, EL0, 7);
	run(m.units, KERNEL + SHORT_LOOP, EL2, 1);
	run(m.units, PROGRAM + SHORT_LOOP, EL0, 3);
	ran = instructions(&m, "-k $PWD/vmlinux");
	EXPECT_EQ(2 * (5 + 1 + 3), occurrences(ran.out, "short"));
	EXPECT_LACKS(ran.out, "long");
	EXPECT_HAS(ran.err, "(it is a guest's) (places without code: 2)");
	/* Without thread ids, it is the kernel's code at EL2 that shows where the host is. */
	m.config = 0;
	EXPECT_LACKS(instructions(&m, "-k $PWD/vmlinux").out, "long");
}

TEST(a_kernel_at_el1_is_no_guest)
{
	struct traced_machine m = { .config = ETM4_CONTEXT_ID };

	NEED_CODE();
	run(m.units, UINT64_C(0x800000000000), EL2, 1);
	run(m.units, KERNEL + LONG_LOOP, EL1, 7);
	EXPECT_EQ(3 * 7, occurrences(instructions(&m, "-k $PWD/vmlinux").out, "long"));
}

TEST(the_kcore_beside_kallsyms_has_the_code)
{
	struct traced_machine m = { .config = ETM4_CONTEXT_ID };

	NEED_CODE();
	shell("mkdir copy && aarch64-linux-gnu-nm -n vmlinux >copy/kallsyms");
	run(m.units, KERNEL + LONG_LOOP, EL1, 7);
	EXPECT_HAS(instructions(&m, "--kallsyms copy/kallsyms").err, "no code at");
	shell("mv vmlinux copy/kcore");
	EXPECT_EQ(3 * 7, occurrences(instructions(&m, "--kallsyms copy/kallsyms").out, "long"));
}

TEST(a_module_is_followed_as_far_as_its_file_is_linked)
{
	struct traced_machine m = { .config = ETM4_CONTEXT_ID };
	struct ran ran;

	NEED_CODE();
	run(m.units, MODULE + LONG_LOOP, EL1, 7);
	run(m.units, MODULE + CALLER, EL1, 5);
	ran = instructions(&m, "");
	EXPECT_EQ(3 * 7, occurrences(ran.out, "long"));
	/* The NOP ran. In the file, the call after it leads to itself. */
	EXPECT_EQ(1, occurrences(ran.out, "caller"));
	EXPECT_HAS(ran.err, printed("no code at %#" PRIx64, MODULE + CALLER + 4));
}

TEST(the_header_has_the_ids_of_a_kernel_that_sends_none)
{
	struct traced_machine m = { .config = ETM4_CONTEXT_ID, .id_flags = ID_IS_UNUSED };
	const char *out;

	NEED_CODE();
	run(&m.units[0], PROGRAM + SHORT_LOOP, EL0, 5);
	run(&m.units[1], PROGRAM + LONG_LOOP, EL0, 7);
	out = squeezed(instructions(&m, "").out);
	EXPECT_EQ(5, occurrences(out, "[000] 400004 short"));
	EXPECT_EQ(7, occurrences(out, "[001] 40000c long"));
	/* The kernel did choose an id for CPU 0, and the record of it is lost. */
	m.first_id = 1;
	EXPECT_STREQ(out, squeezed(instructions(&m, "").out));
}

TEST(trace_that_the_file_lacks_is_told)
{
	struct traced_machine m = {
		.config = ETM4_CONTEXT_ID,
		.more = "record AUX offset=0x1000 size=160 id.cpu=0\n"
			"record AUX offset=0 size=320 id.cpu=1\n",
	};
	struct ran ran;

	NEED_CODE();
	run(m.units, PROGRAM + SHORT_LOOP, EL0, 5);
	ran = instructions(&m, "");
	EXPECT_EQ(2 * 5, occurrences(ran.out, "short"));
	EXPECT_HAS(ran.err, ": 160 bytes of trace that an AUX record announces are missing");
	EXPECT_HAS(ran.err, "(places with a loss: 2)");
	EXPECT_HAS(perfproof("doctor -i etm.data").out, ": 320 bytes of trace");
	m.more = "record AUX offset=0x1000 size=0 flags=1 id.cpu=0\n";
	EXPECT_HAS(instructions(&m, "").err, "the buffer was full, and trace was lost");
}

TEST_HARNESS_MAIN
