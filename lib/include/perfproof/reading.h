/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * libperfproof: every record of a recording, the choice of a trace's samples, and what was lost.
 * The rules of <perfproof/perfproof.h> hold here too.
 */
#ifndef PERFPROOF_READING_H
#define PERFPROOF_READING_H

#include <perfproof/perfproof.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Set @size to sizeof(struct pp_decoding). A member that is zero has its default. */
struct pp_decoding {
	size_t size;
	const char *itrace; /* the samples to make of a trace, as perf's --itrace: "b", "i100il" */
	uint64_t flags;
};

#define PP_DECODE_LINES UINT64_C(1) /* locations have source lines */
#define PP_DECODE_SPE UINT64_C(2) /* pp_spe_record() works */

/* As pp_open(). @decoding may be NULL. */
struct pp_recording *pp_open_decoding(const char *path, const struct pp_options *options,
				      const struct pp_decoding *decoding, struct pp_error *error);

/* Of an MMAP or MMAP2 record. */
struct pp_map {
	const char *path;
	uint64_t start, length, file_offset;
	const uint8_t *build_id;
	size_t build_id_size; /* 0 if the record has none */
};

struct pp_record {
	uint32_t type; /* PERF_RECORD_* */
	uint16_t misc;
	const char *type_name; /* "MMAP2"; NULL if the type is not known */
	uint64_t time; /* nanoseconds; 0 if it was not recorded */
	int32_t pid, tid, cpu; /* of the thread that it is about; -1 if they were not recorded */

	/* As in the file, with its header and in its byte order. What a trace gave has none. */
	const void *data;
	size_t size;

	/* Each of these is zero but in its own types. */
	const struct pp_sample *sample; /* SAMPLE */
	const struct pp_map *map; /* MMAP, MMAP2 */
	const char *text; /* the name in COMM, KSYMBOL and CGROUP; AUXTRACE_ERROR's message */
	int32_t parent_pid, parent_tid; /* FORK, EXIT */
	uint64_t lost; /* LOST, LOST_SAMPLES */
};

/*
 * As pp_next(), but it gives the other records too. The two can be mixed, and whatever asks about
 * the last sample works after either. All of a record lasts until the next call of one of them.
 * A compressed record is given as the records in it, and a sample that reads several counters as a
 * sample of each.
 */
const struct pp_record *pp_next_record(struct pp_recording *recording, struct pp_error *error);

struct pp_health {
	const char *damage; /* the first fault, with its place and cause; NULL if there is none */
	uint64_t lost; /* samples or records that the kernel could not deliver */
	uint64_t unknown_records, unknown_features; /* passed over */
	uint64_t out_of_order; /* records that came too late to be put in order */
	/* Places in a trace: damaged, where trace was lost, and where the code was not found. */
	uint64_t trace_damage, trace_losses, trace_without_code;
	const char *const *warnings; /* such as files that were not found, or were another build */
	size_t nr_warnings;
};

/*
 * What went wrong in the whole recording. NULL unless all its records have been given, which they
 * never are after a failure other than damage. It lasts until the next call on the recording.
 */
const struct pp_health *pp_health(struct pp_recording *recording);

#ifdef __cplusplus
}
#endif

#endif
