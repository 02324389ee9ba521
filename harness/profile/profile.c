// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/profile/profile.h"

enum { KERNEL_PID = -1, CGROUP_NAMESPACE = 6 };

/* The last value that a counter was read to have. */
struct counter_reading {
	u64 id, value;
	s32 tid; /* of an inherited counter, which each thread has for itself */
};

/* The machine, as the records so far have left it. */
struct replay {
	struct profile *profile;
	ARRAY(const struct written *) cgroups;
	ARRAY(struct counter_reading) readings;
	s64 running; /* the thread that is recorded runs from the start */
};

u64 written_value(const struct written *written, const char *name, size_t index)
{
	const char *text = fields_get(&written->fields, name, index);
	u64 value;

	return text && fields_number(text, &value) ? value : 0;
}

const struct written *profile_feature(const struct profile *profile, const char *type)
{
	array_for_each(w, &profile->statements)
		if (says(w->statement, "feature") && same_string(w->type, type))
			return w;
	return NULL;
}

const char *site_file_name(const struct site *site)
{
	return site->region ? last_component(site->region->path) : NULL;
}

static struct task *add_task(struct replay *r, s32 pid, s32 tid);

static struct task *task_of(struct replay *r, s32 pid, s32 tid)
{
	for (size_t i = r->profile->tasks.count; i--;)
		if (r->profile->tasks.at[i]->tid == tid)
			return r->profile->tasks.at[i];
	return add_task(r, pid, tid);
}

/* A thread without a name goes by its id. */
static struct task *add_task(struct replay *r, s32 pid, s32 tid)
{
	struct task *task = must(arena_alloc(r->profile->arena, sizeof(*task)));

	*task = (struct task){ .pid = pid, .tid = tid };
	task->name = format(r->profile->arena, ":%d", tid);
	task->leader = pid == tid ? task : task_of(r, pid, pid);
	append(&r->profile->tasks, task);
	return task;
}

static struct task *task_named_by(struct replay *r, const struct written *w)
{
	return task_of(r, (s32)written_value(w, "pid", 0), (s32)written_value(w, "tid", 0));
}

static void take_comm(struct replay *r, const struct written *w)
{
	task_named_by(r, w)->name = fields_get(&w->fields, "comm", 0);
}

static void add_region(struct replay *r, struct region region)
{
	append(&r->profile->regions, must(arena_copy(r->profile->arena, &region, sizeof(region))));
}

static void take_fork(struct replay *r, const struct written *w)
{
	const struct task *parent =
		task_of(r, (s32)written_value(w, "ppid", 0), (s32)written_value(w, "ptid", 0));
	struct task *child =
		add_task(r, (s32)written_value(w, "pid", 0), (s32)written_value(w, "tid", 0));
	size_t count = r->profile->regions.count;

	child->name = parent->name;
	child->parent = parent;
	for (size_t i = 0; child->pid != parent->pid && i < count; i++) {
		struct region inherited = *r->profile->regions.at[i];

		if (inherited.pid != parent->pid)
			continue;
		inherited.pid = child->pid;
		add_region(r, inherited);
	}
}

/* The kernel's record has the name of a symbol after that of its image. */
static void take_mmap(struct replay *r, const struct written *w)
{
	const char *path = fields_get(&w->fields, "path", 0);
	struct region region = {
		.pid = (s32)written_value(w, "pid", 0),
		.start = written_value(w, "start", 0),
		.size = written_value(w, "length", 0),
		.file_offset = written_value(w, "file_offset", 0),
		.path = path && starts_with(path, KERNEL_IMAGE) ? KERNEL_IMAGE : path,
		.is_shared = written_value(w, "flags", 0) & MAP_FLAG_SHARED,
		.written = w,
	};

	if (region.path && starts_with(region.path, ROOT_FOLDER "/"))
		region.path += strlen(ROOT_FOLDER);
	if (region.path)
		add_region(r, region);
}

static void take_namespaces(struct replay *r, const struct written *w)
{
	struct task *task = task_named_by(r, w);

	task->cgroup_device = written_value(w, "dev", CGROUP_NAMESPACE);
	task->cgroup_inode = written_value(w, "inode", CGROUP_NAMESPACE);
}

static void take_cgroup(struct replay *r, const struct written *w)
{
	append(&r->cgroups, w);
}

static void take_switch(struct replay *r, const struct written *w)
{
	r->running += written_value(w, "misc", 0) & MISC_SWITCH_OUT ? -1 : 1;
}

static void take_exit(struct replay *r, const struct written *w)
{
	(void)w;
	r->running--;
}

static void take_lost_samples(struct replay *r, const struct written *w)
{
	r->profile->lost_samples += written_value(w, "lost", 0);
}

static const struct region *region_at(const struct replay *r, s32 pid, u64 address)
{
	for (size_t i = r->profile->regions.count; i--;) {
		const struct region *region = r->profile->regions.at[i];

		if (region->pid == pid && address - region->start < region->size)
			return region;
	}
	return NULL;
}

static struct site site_in_mode(const struct replay *r, s32 pid, enum cpu_mode mode, u64 address)
{
	struct site site = { .address = address, .mode = mode, .in_file = address };

	if (mode == MODE_USER || mode == MODE_KERNEL)
		site.region = region_at(r, mode == MODE_KERNEL ? KERNEL_PID : pid, address);
	if (!site.region)
		return site;
	site.in_file = address - site.region->start + site.region->file_offset;
	site.symbol = known_names_find(&r->profile->names, site.region->path, site.in_file);
	if (site.symbol)
		site.in_symbol = site.in_file - site.symbol->start;
	return site;
}

/* Nothing in a sample says whose a branch's ends are, or whose its data is. */
static struct site site_in_any_mode(const struct replay *r, s32 pid, u64 address)
{
	bool is_in_kernel = region_at(r, KERNEL_PID, address);

	return site_in_mode(r, pid, is_in_kernel ? MODE_KERNEL : MODE_USER, address);
}

static enum cpu_mode mode_of_context(u64 marker)
{
	if (marker == CONTEXT_KERNEL)
		return MODE_KERNEL;
	return marker == CONTEXT_HYPERVISOR ? MODE_HYPERVISOR : MODE_USER;
}

static struct sites read_chain(const struct replay *r, const struct written *w, s32 pid)
{
	size_t length = fields_count(&w->fields, "callchain"), count = 0;
	struct site *frames = must(arena_array(r->profile->arena, length + 1, sizeof(*frames)));
	enum cpu_mode mode = MODE_USER;

	for (size_t i = 0; i < length; i++) {
		u64 entry = written_value(w, "callchain", i);

		if (entry >= CONTEXT_LOWEST)
			mode = mode_of_context(entry);
		else
			frames[count++] = site_in_mode(r, pid, mode, entry);
	}
	return (struct sites){ .at = frames, .count = count };
}

static void read_branches(const struct replay *r, struct profile_sample *sample)
{
	const struct written *w = sample->written;
	size_t count = fields_count(&w->fields, "from");
	struct taken_branch *all = must(arena_array(r->profile->arena, count + 1, sizeof(*all)));

	for (size_t i = 0; i < count; i++)
		all[i] = (struct taken_branch){
			.from = site_in_any_mode(r, sample->task->pid, written_value(w, "from", i)),
			.to = site_in_any_mode(r, sample->task->pid, written_value(w, "to", i)),
			.is_predicted = written_value(w, "predicted", i),
			.is_mispredicted = written_value(w, "mispred", i),
			.is_in_transaction = written_value(w, "in_tx", i),
			.is_abort = written_value(w, "abort", i),
			.cycles = written_value(w, "cycles", i),
			.type = written_value(w, "branch_type", i),
		};
	sample->branches = all;
	sample->nr_branches = count;
}

/* union perf_sample_weight: one of 32 bits and two of 16, or else one of 64. */
static void read_weights(struct profile_sample *sample, u64 sample_type)
{
	u64 weight = sample_value(sample, "weight");

	sample->weights[0] = weight;
	if (!(sample_type & SAMPLE_WEIGHT_STRUCT))
		return;
	sample->weights[0] = bit_field(weight, 0, 32);
	sample->weights[1] = bit_field(weight, 32, 16);
	sample->weights[2] = bit_field(weight, 48, 16);
}

static const char *cgroup_path(const struct replay *r, u64 id)
{
	array_for_each(cgroup, &r->cgroups)
		if (written_value(*cgroup, "id", 0) == id)
			return fields_get(&(*cgroup)->fields, "path", 0);
	return NULL;
}

static s32 socket_of(const struct profile *profile, s32 cpu)
{
	const struct written *topology = profile_feature(profile, "CPU_TOPOLOGY");

	return topology && cpu >= 0 ? (s32)written_value(topology, "socket", (size_t)cpu) : -1;
}

static size_t event_with_id(const struct profile *profile, u64 id)
{
	array_for_each(event, &profile->events)
		for (size_t i = 0; i < fields_count(&event->written->fields, "ids"); i++)
			if (written_value(event->written, "ids", i) == id)
				return (size_t)(event - profile->events.at);
	return 0;
}

/* What the counter has counted since it was last read. */
static u64 counted_since(struct replay *r, struct counter_reading now)
{
	array_for_each(last, &r->readings) {
		if (last->id == now.id && last->tid == now.tid) {
			u64 counted = now.value - last->value;

			last->value = now.value;
			return counted;
		}
	}
	append(&r->readings, now);
	return now.value;
}

/* A sample that reads counters stands for one of each event that has counted something. */
static void add_sample_of_each_counter(struct replay *r, struct profile_sample sample)
{
	const struct written *w = sample.written;
	bool is_inherited =
		written_value(r->profile->events.at[sample.event].written, "inherit", 0);

	for (size_t i = 0; i < fields_count(&w->fields, "value"); i++) {
		const struct counter_reading reading = {
			.id = written_value(w, "value_id", i),
			.value = written_value(w, "value", i),
			.tid = is_inherited ? sample.task->tid : 0,
		};

		sample.event = event_with_id(r->profile, reading.id);
		sample.period = counted_since(r, reading);
		if (sample.period)
			append(&r->profile->samples, sample);
	}
}

static void take_sample(struct replay *r, const struct written *w)
{
	const struct task *task = task_named_by(r, w);
	struct profile_sample sample = {
		.written = w,
		.event = (size_t)written_value(w, "event", 0),
		.task = task,
		.comm = task->name,
		.cgroup = cgroup_path(r, written_value(w, "cgroup", 0)),
		.cgroup_device = task->cgroup_device,
		.cgroup_inode = task->cgroup_inode,
		.time = written_value(w, "time", 0),
		.parallelism = (u64)MAX(r->running, 1),
		.code = site_in_mode(r, task->pid, written_value(w, "misc", 0) & MISC_MODE_MASK,
				     written_value(w, "ip", 0)),
		.data = site_in_any_mode(r, task->pid, written_value(w, "addr", 0)),
		.chain = read_chain(r, w, task->pid),
	};
	const struct profile_event *event = &r->profile->events.at[sample.event];

	sample.period = event->sample_type & SAMPLE_PERIOD ?
				written_value(w, "period", 0) :
				written_value(event->written, "sample_period", 0);
	sample.cpu = event->sample_type & SAMPLE_CPU ? (s32)written_value(w, "cpu", 0) : -1;
	sample.socket = socket_of(r->profile, sample.cpu);
	read_weights(&sample, event->sample_type);
	read_branches(r, &sample);
	if (event->sample_type & SAMPLE_READ)
		add_sample_of_each_counter(r, sample);
	else
		append(&r->profile->samples, sample);
}

static const struct {
	const char *type;
	void (*take)(struct replay *r, const struct written *w);
} record_types[] = {
	{ .type = "COMM", .take = take_comm },
	{ .type = "FORK", .take = take_fork },
	{ .type = "EXIT", .take = take_exit },
	{ .type = "MMAP", .take = take_mmap },
	{ .type = "MMAP2", .take = take_mmap },
	{ .type = "NAMESPACES", .take = take_namespaces },
	{ .type = "CGROUP", .take = take_cgroup },
	{ .type = "SWITCH", .take = take_switch },
	{ .type = "LOST_SAMPLES", .take = take_lost_samples },
	{ .type = "SAMPLE", .take = take_sample },
};

static size_t leader_of(const struct profile *profile, size_t event)
{
	const struct written *groups = profile_feature(profile, "GROUP_DESC");

	for (size_t i = 0; groups && i < fields_count(&groups->fields, "leader"); i++) {
		size_t leader = (size_t)written_value(groups, "leader", i);

		if (event - leader < written_value(groups, "members", i))
			return leader;
	}
	return event;
}

static void add_event(struct profile *profile, const struct written *w)
{
	const char *name = fields_get(&w->fields, "name", 0);
	const struct profile_event event = {
		.name = name ? name : "",
		.written = w,
		.leader = leader_of(profile, profile->events.count),
		.sample_type = written_value(w, "sample_type", 0),
		.branch_sample_type = written_value(w, "branch_sample_type", 0),
	};

	append(&profile->events, event);
}

void profile_read(struct profile *profile, const struct statements *statements, struct arena *arena)
{
	struct replay r = { .profile = profile, .running = 1 };
	struct written read;

	*profile = (struct profile){ .arena = arena };
	known_names_read(&profile->names, statements, arena);
	array_for_each(statement, &statements->all)
		if (written_read(&read, statement, arena))
			append(&profile->statements, read);
	array_for_each(w, &profile->statements)
		if (says(w->statement, "event"))
			add_event(profile, w);
	array_for_each(w, &profile->statements)
		for (size_t i = 0; says(w->statement, "record") && i < ARRAY_SIZE(record_types);
		     i++)
			if (same_string(w->type, record_types[i].type))
				record_types[i].take(&r, w);
	array_free(&r.cgroups);
	array_free(&r.readings);
}

void profile_free(struct profile *profile)
{
	array_for_each(w, &profile->statements)
		written_free(w);
	array_free(&profile->statements);
	array_free(&profile->events);
	array_free(&profile->samples);
	array_free(&profile->tasks);
	array_free(&profile->regions);
	known_names_free(&profile->names);
}
