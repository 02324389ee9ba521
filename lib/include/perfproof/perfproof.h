/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * libperfproof: the samples of a perf recording from any machine, in time order, with their stacks.
 *
 * The library prints nothing, never exits and has no global state. A recording belongs to one
 * thread at a time. Structs that the library hands out may gain members at their end, so they are
 * reached only through its pointers.
 *
 * This header is enough for samples and stacks. <perfproof/header.h> has the machine and the
 * events, <perfproof/sample.h> the rest of a sample, and <perfproof/reading.h> the other records.
 */
#ifndef PERFPROOF_H
#define PERFPROOF_H

#include <stddef.h>
#include <stdint.h>

#include <perfproof/error.h>
#include <perfproof/stack.h>

#ifdef __cplusplus
extern "C" {
#endif

struct pp_recording;

/* Set @size to sizeof(struct pp_options). A member that is zero has its default. */
struct pp_options {
	size_t size;
	const char *symfs; /* the directory that stands for the recorded machine's root */
	const char *buildid_dir; /* perf's build-id cache; ~/.debug by default */
	const char *kallsyms;
	const char *vmlinux;
	const char *unwinder; /* "cached", "libdw" or "libunwind" */
	uint64_t max_stack; /* 127 by default */
	uint64_t flags;
};

#define PP_INLINES UINT64_C(1) /* a flag: unwound stacks have frames for inlined calls */

struct pp_sample {
	const char *event;
	const char *comm;
	uint64_t time; /* nanoseconds; 0 if it was not recorded */
	uint64_t period;
	int32_t pid, tid, cpu; /* -1 if they were not recorded */
	enum pp_stack_end stack_end;
	size_t nr_frames; /* 1 if no stack was recorded */
};

struct pp_frame {
	uint64_t address; /* for an unwound caller, the return address less one */
	const char *function; /* NULL if it is not known */
	uint64_t offset; /* from the start of the function, or of the one it is inlined in */
	const char *image; /* the path that was mapped, or NULL */
	uint8_t is_kernel, is_inlined;
};

/*
 * @path is a file, a directory recording, or "-" for standard input. @options may be NULL.
 * Returns NULL and fills @error: PP_ERROR_UNUSABLE or PP_ERROR_MEMORY.
 */
struct pp_recording *pp_open(const char *path, const struct pp_options *options,
			     struct pp_error *error);
void pp_close(struct pp_recording *recording);

/*
 * The next sample, which lasts until the next call; its strings last until pp_close().
 * After the last it returns NULL, and error->kind is PP_ERROR_NONE if all was read,
 * PP_ERROR_DAMAGED if some was lost, or else why reading stopped.
 */
const struct pp_sample *pp_next(struct pp_recording *recording, struct pp_error *error);

/*
 * A frame of the last sample, the innermost being 0; NULL beyond them. It lasts until the next
 * call.
 */
const struct pp_frame *pp_frame(struct pp_recording *recording, size_t index);

#ifdef __cplusplus
}
#endif

#endif
