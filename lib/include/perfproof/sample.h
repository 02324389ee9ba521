/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * libperfproof: all else about the last sample that pp_next() or pp_next_record() gave.
 *
 * Each function gives NULL if the last record was not a sample, if the sample has no such thing, or
 * beyond the last index. A result lasts until the next call of the same function or the next
 * record. Numbers are in the host's byte order, and bytes are as they were recorded.
 */
#ifndef PERFPROOF_SAMPLE_H
#define PERFPROOF_SAMPLE_H

#include <perfproof/perfproof.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In the order of the bits of @mask, which numbers them as perf does for the architecture. */
struct pp_registers {
	uint64_t abi; /* PERF_SAMPLE_REGS_ABI_*; 0 if there are none */
	uint64_t mask;
	const uint64_t *values;
};

/* What a branch that was decoded from a trace is. It goes from @ip to @addr. */
enum pp_trace_flag {
	PP_TRACE_BRANCH = 1 << 0,
	PP_TRACE_CALL = 1 << 1,
	PP_TRACE_RETURN = 1 << 2,
	PP_TRACE_CONDITIONAL = 1 << 3,
	PP_TRACE_SYSCALL = 1 << 4,
	PP_TRACE_ASYNC = 1 << 5,
	PP_TRACE_INTERRUPT = 1 << 6,
	PP_TRACE_BEGIN = 1 << 7, /* tracing starts at @addr */
	PP_TRACE_END = 1 << 8, /* tracing stops at @ip */
	PP_TRACE_MISPREDICTED = 1 << 9,
	PP_TRACE_NOT_TAKEN = 1 << 10,
};

/* The fields of PERF_RECORD_SAMPLE. The event's sample_type says which were recorded. */
struct pp_sample_fields {
	size_t event; /* its index for pp_event() */
	uint64_t ip, addr, phys_addr, id, stream_id;
	uint64_t weight;
	uint16_t weight2, weight3; /* the other two latencies of PERF_SAMPLE_WEIGHT_STRUCT */
	uint64_t data_src, transaction, data_page_size, code_page_size;
	uint64_t cgroup;
	const char *cgroup_name; /* or NULL */
	uint64_t time_enabled, time_running;
	size_t nr_counters, nr_branches;
	const uint64_t *callchain; /* as recorded, with its PERF_CONTEXT_* markers */
	size_t callchain_length;
	struct pp_registers user_registers, interrupt_registers;
	const void *raw, *user_stack, *aux;
	size_t raw_size, user_stack_size, aux_size;
	uint32_t trace_flags; /* enum pp_trace_flag */
	uint8_t cpu_mode; /* PERF_RECORD_MISC_KERNEL, _USER and so on */
	uint8_t is_from_trace;
};

const struct pp_sample_fields *pp_sample_fields(struct pp_recording *recording);

/* Of PERF_SAMPLE_READ. */
struct pp_counter {
	uint64_t id, value, lost;
};

const struct pp_counter *pp_counter(struct pp_recording *recording, size_t index);

/* Of a branch stack. The members are those of struct perf_branch_entry. */
struct pp_branch {
	uint64_t from, to;
	uint64_t counters;
	uint16_t cycles;
	uint8_t type, new_type, speculation, privilege;
	uint8_t is_mispredicted, is_predicted, is_in_transaction, is_abort, is_not_taken;
};

/* The newest is 0. */
const struct pp_branch *pp_branch(struct pp_recording *recording, size_t index);

/* The strings last until pp_close(). */
struct pp_location {
	const char *image; /* the path that was mapped, or NULL */
	uint64_t image_offset; /* in that file */
	uint64_t linked_address; /* as objdump shows it, if @has_linked_address */
	const char *function; /* or NULL */
	uint64_t function_offset;
	const char *line; /* "file.c:12" with PP_DECODE_LINES; or NULL */
	uint8_t has_linked_address; /* only if the file of a program or a library was found */
	uint8_t is_kernel;
};

/* What was at an address, such as a branch's, in the sample's thread at its time. */
const struct pp_location *pp_locate(struct pp_recording *recording, uint64_t address);
/* The same for a frame that pp_frame() gives. A caller's line is that of its call. */
const struct pp_location *pp_locate_frame(struct pp_recording *recording, size_t index);

enum pp_field_kind {
	PP_FIELD_UNSIGNED = 0,
	PP_FIELD_SIGNED = 1,
	PP_FIELD_STRING = 2, /* @data has no NUL after it, and may have any other byte */
	PP_FIELD_BYTES = 3,
	PP_FIELD_MISSING = 4, /* the payload is too short for it */
};

struct pp_field {
	const char *name;
	enum pp_field_kind kind;
	uint64_t number; /* a signed one is extended */
	const void *data;
	size_t size;
};

/*
 * A field of a tracepoint, from the common ones on. There is none if the recording lacks its
 * format, or the library was built without libtraceevent. If memory runs out, so does the next
 * pp_next().
 */
const struct pp_field *pp_tracepoint_field(struct pp_recording *recording, size_t index);

/* Which packets an SPE record had. */
enum pp_spe_packet {
	PP_SPE_TARGET = 1 << 0,
	PP_SPE_PREVIOUS_TARGET = 1 << 1,
	PP_SPE_VIRTUAL_ADDRESS = 1 << 2,
	PP_SPE_PHYSICAL_ADDRESS = 1 << 3,
	PP_SPE_TOTAL_LATENCY = 1 << 4,
	PP_SPE_ISSUE_LATENCY = 1 << 5,
	PP_SPE_TRANSLATION_LATENCY = 1 << 6,
	PP_SPE_OPERATION = 1 << 7,
	PP_SPE_EVENTS = 1 << 8,
	PP_SPE_SOURCE = 1 << 9,
	PP_SPE_TIMESTAMP = 1 << 10,
	PP_SPE_CONTEXT_EL1 = 1 << 11,
	PP_SPE_CONTEXT_EL2 = 1 << 12,
};

/* The values are as the Arm architecture defines them. Addresses are without their top byte. */
struct pp_spe_record {
	uint32_t packets; /* enum pp_spe_packet */
	uint64_t pc, target, previous_target, virtual_address, physical_address;
	uint64_t events, source, timestamp;
	uint32_t context_el1, context_el2;
	uint32_t total_latency, issue_latency, translation_latency;
	uint8_t exception_level, operation_class, operation_subclass;
};

/* The record that the sample was made from. It needs PP_DECODE_SPE. */
const struct pp_spe_record *pp_spe_record(struct pp_recording *recording);

#ifdef __cplusplus
}
#endif

#endif
