/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A profile is the samples of a generated scenario, each with all that the scenario says of it: its
 * thread's name, its files and functions, its stack and its branches. The rest of this folder adds
 * them up as a command asks, in the plainest way: by searching lists. It shares no logic with lib/,
 * which is under test, and is meant for scenarios of tens of samples.
 *
 * The records are taken in the order in which the case writes them.
 */
#ifndef PERFPROOF_HARNESS_PROFILE_PROFILE_H
#define PERFPROOF_HARNESS_PROFILE_PROFILE_H

#include "data/abi.h"
#include "harness/profile/names.h"
#include "harness/scenario/written.h"

struct region {
	s32 pid; /* -1 for the kernel's */
	u64 start, size, file_offset;
	const char *path;
	bool is_shared;
	const struct written *written;
};

/* An address, and what was there. */
struct site {
	u64 address;
	enum cpu_mode mode;
	const struct region *region; /* or NULL */
	const struct named_range *symbol; /* or NULL */
	u64 in_file; /* the address, where there is no region */
	u64 in_symbol;
};

struct sites {
	const struct site *at;
	size_t count;
};

struct taken_branch {
	struct site from, to;
	bool is_predicted, is_mispredicted, is_in_transaction, is_abort;
	u64 cycles, type;
};

struct task {
	s32 pid, tid;
	const char *name; /* the last that it has had */
	u64 cgroup_device, cgroup_inode;
	const struct task *leader;
	const struct task *parent; /* or NULL */
};

struct profile_event {
	const char *name;
	const struct written *written;
	size_t leader; /* the first event of its group; itself if it is in none */
	u64 sample_type, branch_sample_type;
};

struct profile_sample {
	const struct written *written; /* for the values that need no working out */
	size_t event;
	const struct task *task;
	const char *comm; /* at the time */
	const char *cgroup; /* or NULL */
	u64 cgroup_device, cgroup_inode;
	u64 time, period;
	s32 cpu, socket; /* -1 if not known */
	u64 parallelism; /* how many threads were running */
	u64 weights[3];
	struct site code, data;
	struct sites chain; /* the innermost frame first */
	const struct taken_branch *branches; /* the latest first */
	size_t nr_branches;
};

struct profile {
	ARRAY(struct written) statements;
	ARRAY(struct profile_event) events;
	ARRAY(struct profile_sample) samples;
	ARRAY(struct task *) tasks;
	ARRAY(struct region *) regions;
	struct known_names names;
	u64 lost_samples;
	struct arena *arena;
};

/* The statements must be those of a recording that could be written. */
void profile_read(struct profile *profile, const struct statements *statements,
		  struct arena *arena);
void profile_free(struct profile *profile);

/* NULL if the scenario has no such feature. */
const struct written *profile_feature(const struct profile *profile, const char *type);

/* Value number @index of a field, which is 0 if the statement leaves it out. */
u64 written_value(const struct written *written, const char *name, size_t index);

static inline u64 sample_value(const struct profile_sample *sample, const char *name)
{
	return written_value(sample->written, name, 0);
}

/* The name of its file without the folders, or NULL. */
const char *site_file_name(const struct site *site);

#endif
