/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A synthetic recording as a fixture: a folder with perf.data, truth, manifest and symfs/.
 *
 * The calls come in this order: synth_prepare(), synth_add_event() for each event, synth_start(),
 * then records and truth in any mix, and synth_finish(). A function that gives false has kept its
 * error, which synth_finish() hands over.
 */
#ifndef PERFPROOF_SYNTH_OUTPUT_H
#define PERFPROOF_SYNTH_OUTPUT_H

#include "base/file.h"
#include "data/writer.h"
#include "image/elf_file.h"
#include "util/paths.h"
#include "util/process.h"

struct synth_options {
	const char *folder;
	const char *symfs; /* where the binaries are copied; NULL for symfs/ in the folder */
	const char *root; /* the emulated program's libraries; NULL for Debian's cross libc */
	const char *command; /* for the manifest */
	struct words program; /* and its arguments */
	bool force;
};

enum { SYNTH_PID = 70000 };
#define SYNTH_START (5 * NSEC_PER_SEC)

struct pending_file {
	char *path;
	struct text content;
};

/* The first error is kept, and what follows it is dropped, so a writer checks once. */
struct synth_output {
	const struct synth_options *options;
	struct header header;
	struct writer *writer;
	struct new_file truth;
	ARRAY(struct pending_file) pending;
	const struct event *tracking; /* that MMAP and COMM records belong to */
	const char *program, *root; /* real paths */
	struct elf_file binary; /* the program */
	struct pp_error error;
	struct arena arena;
};

/* Opens the program. Call synth_finish() also when it fails. */
bool synth_prepare(struct synth_output *out, const struct synth_options *options);
/* @triplet names the cross libc that is used if the options name none. */
void synth_choose_root(struct synth_output *out, const char *triplet);
/* The last event added is the tracking one. */
const struct event *synth_add_event(struct synth_output *out, const char *name, struct attr attr);
/* After the events. @invented says in the manifest which values are made up. */
bool synth_start(struct synth_output *out, const char *uname, struct writer_options options,
		 const char *invented);
int synth_finish(struct synth_output *out, struct pp_error *error);
/* A program that fails still gives a true recording, but seldom the one that was wanted. */
void synth_note_ending(const struct synth_output *out, bool killed, int status);

static inline bool synth_failed(const struct synth_output *out)
{
	return out->error.kind || stop_signal;
}

#define synth_fail(out, ...) (synth_failed(out) ? false : fail(&(out)->error, __VA_ARGS__) == 0)

/* A kernel's record that is ready for its own fields. */
struct record synth_record(u32 type, u16 misc, const struct event *event, struct sample_id id);
void synth_add(struct synth_output *out, const struct record *record);
void synth_truth(struct synth_output *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* A COMM for an exec if @parent is NULL, and else a FORK. */
void synth_add_task(struct synth_output *out, struct sample_id id, const struct sample_id *parent,
		    const char *program);

/* The path under which a file of this machine is recorded. */
const char *synth_path(struct synth_output *out, const char *real);
/* Keeps a copy of the file, and its build id. */
void synth_keep(struct synth_output *out, const struct elf_file *file, const char *path,
		enum cpu_mode mode);
/* The same, and maps its segments so that the byte at @offset is at @address. Gives the bias. */
u64 synth_map(struct synth_output *out, struct sample_id id, const struct elf_file *file,
	      const char *path, u64 address, u64 offset);

/* The same seed gives the same numbers on every host. */
static inline u64 synth_random(u64 *state, u64 below)
{
	*state += UINT64_C(0x9e3779b97f4a7c15);
	return hash_mix(hash_mix(0, *state), 0) % below;
}

#endif
