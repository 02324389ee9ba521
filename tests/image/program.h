/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Small programs that a test builds under root/ in its scratch folder, and synthetic recordings of
 * them. What is expected of one comes from its source, or from nm and addr2line.
 */
#ifndef PERFPROOF_TESTS_IMAGE_PROGRAM_H
#define PERFPROOF_TESTS_IMAGE_PROGRAM_H

#include "tests/unit.h"

/* Linked so, the address of each instruction is its offset in the file. */
#define AS_LIBRARY "-shared -fPIC -nostdlib -Wl,-Bsymbolic"

/* An event with ip, tid and time; the second has call chains too. */
#define PLAIN_EVENT "event name=e type=1 size=128 sample_period=1 sample_type=0x7 sample_id_all=1\n"
#define CHAIN_EVENT \
	"event name=e type=1 size=128 sample_period=1 sample_type=0x27 sample_id_all=1\n"

enum { PID = 7, LOADED_AT = 0x10000000 };

#define ASSERT_RUNS(...)                                        \
	do {                                                    \
		struct ran ran_ = shell(__VA_ARGS__);           \
		ASSERT_EQ(0, ran_.status)                       \
		TH_LOG("it said: %.2000s", squeezed(ran_.err)); \
	} while (0)

static inline u64 address_in(const char *file, const char *symbol)
{
	return strtoull(shell("nm %s | grep ' %s$'", file, symbol).out, NULL, 16);
}

static inline const char *build_id_of(const char *file)
{
	return squeezed(shell("readelf -n %s | sed -n 's/.*Build ID://p'", file).out);
}

/* The statement that maps all of a file at LOADED_AT. @more is further fields. */
static inline const char *mapped(const char *path, const char *more)
{
	return printed(
		"record MMAP2 misc=2 pid=%d tid=%d start=%d length=0x1000000 prot=5 path=\"%s\" %s\n",
		PID, PID, LOADED_AT, path, more);
}

static inline const char *sampled(u64 ip)
{
	return printed("record SAMPLE misc=2 pid=%d tid=%d ip=%" PRIu64 " time=100\n", PID, PID,
		       ip);
}

/* In the host's byte order: a recording in the other one cannot have been made here. */
static inline struct ran run_on(const char *statements, const char *command)
{
	const char *path = recording("recording", HOST_BIG_ENDIAN ? "be64" : "le64", statements);

	shell("mkdir -p root");
	return perfproof("%s -i %s --symfs root", command, path);
}

/* What "script" prints, with single spaces and without the address that begins a line. */
static inline const char *without_addresses(struct ran ran)
{
	put_text("output", ran.out);
	return squeezed(shell("sed -E 's/^[ \\t]+[0-9a-f]{4,16}( |$)//' output").out);
}

static inline const char *names_in(const char *statements)
{
	return without_addresses(run_on(statements, "script -F ip,sym"));
}

#endif
