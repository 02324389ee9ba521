/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * libperfproof: what a recording says about its machine and its events.
 *
 * Each result lasts until the next call of the same function, and its strings and arrays until
 * pp_close(). What the recording does not say is NULL or 0. A pipe can say more as it is read.
 */
#ifndef PERFPROOF_HEADER_H
#define PERFPROOF_HEADER_H

#include <perfproof/perfproof.h>

#ifdef __cplusplus
extern "C" {
#endif

struct pp_header {
	const char *hostname, *os_release, *arch, *cpu_description, *cpu_id;
	const char *perf_version;
	const char *const *arguments; /* of the command that recorded */
	size_t nr_arguments;
	size_t nr_events, nr_files;
	uint64_t total_memory; /* kilobytes */
	uint64_t first_time, last_time; /* of the samples, in nanoseconds */
	uint32_t cpus_available, cpus_online;
	uint8_t word_size; /* the machine's sizeof(long) */
	uint8_t is_big_endian, is_pipe;
};

const struct pp_header *pp_header(struct pp_recording *recording);

/* The numbers are those of struct perf_event_attr. */
struct pp_event {
	const char *name;
	uint32_t type;
	uint64_t config, config1, config2;
	uint64_t sample_period; /* or, with @is_frequency, samples in a second */
	uint64_t sample_type, read_format, branch_sample_type;
	uint64_t sample_regs_user, sample_regs_intr;
	const uint64_t *ids;
	size_t nr_ids;
	size_t leader; /* the index of its group's first event; its own if it is in none */
	uint8_t is_frequency;
	uint8_t is_synthesized; /* its samples are made from a trace */
};

/* NULL from nr_events on. */
const struct pp_event *pp_event(struct pp_recording *recording, size_t index);

/* A file whose build id the header has. */
struct pp_file {
	const char *path;
	uint8_t build_id[20];
	size_t build_id_size;
};

/* NULL from nr_files on. */
const struct pp_file *pp_file(struct pp_recording *recording, size_t index);

#ifdef __cplusplus
}
#endif

#endif
