/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The samples of "perf record --off-cpu". A BPF program writes each one as the thread is switched
 * in, while another is still current. So the record's own fields are of a bystander, and the real
 * values are in its raw data: pid, tid, the time off the CPU, a call chain and a cgroup's id.
 */
#ifndef PERFPROOF_DATA_OFF_CPU_H
#define PERFPROOF_DATA_OFF_CPU_H

#include "data/record.h"

/* perf adds up the short waits, and writes those sums at the end with times from this one on. */
#define OFF_CPU_SUMS_TIME (UINT64_MAX << 32)

enum off_cpu_result { OFF_CPU_NO_MEMORY = -1, OFF_CPU_TOO_SHORT, OFF_CPU_DONE };

/* Both are for a sample of such an event, and make their arrays in @arena. */

/* Puts the values in the sample's own fields. It is then as any sample of user space. */
enum off_cpu_result off_cpu_unpack(struct record *sample, struct byte_format format,
				   struct arena *arena);
/* Replaces the raw data, which are in @format, by a copy in the other byte order. */
enum off_cpu_result off_cpu_swap(struct record *sample, struct byte_format format,
				 struct arena *arena);

#endif
