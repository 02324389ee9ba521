// SPDX-License-Identifier: LGPL-2.1-or-later
/* <perfproof/header.h>, which has the contracts. */
#include "public/recording.h"

const struct pp_header *pp_header(struct pp_recording *r)
{
	const struct header *header = r->session->header;
	const struct features *f = &header->features;

	r->header = (struct pp_header){
		.hostname = f->hostname,
		.os_release = f->os_release,
		.arch = f->arch,
		.cpu_description = f->cpu_desc,
		.cpu_id = f->cpu_id,
		.perf_version = f->version,
		.arguments = f->command.at,
		.nr_arguments = f->command.count,
		.nr_events = header->events.all.count,
		.nr_files = f->build_ids.count,
		.total_memory = f->total_memory,
		.first_time = f->first_time,
		.last_time = f->last_time,
		.cpus_available = f->cpus_available,
		.cpus_online = f->cpus_online,
		.word_size = (u8)session_word_size(r->session),
		.is_big_endian = header->format.big_endian,
		.is_pipe = header->container == CONTAINER_PIPE,
	};
	return &r->header;
}

static size_t leader_of(const struct features *features, size_t index)
{
	for (u32 i = 0; i < features->groups.count; i++) {
		const struct event_group *group = &features->groups.at[i];

		if (index >= group->leader && index - group->leader < group->members)
			return group->leader;
	}
	return index;
}

const struct pp_event *pp_event(struct pp_recording *r, size_t index)
{
	const struct header *header = r->session->header;
	const struct event *event;

	if (index >= header->events.all.count)
		return NULL;
	event = header->events.all.at[index];
	r->event = (struct pp_event){
		.name = event->name,
		.type = event->attr.type,
		.config = event->attr.config,
		.config1 = event->attr.config1,
		.config2 = event->attr.config2,
		.sample_period = event->attr.sample_period,
		.sample_type = event->attr.sample_type,
		.read_format = event->attr.read_format,
		.branch_sample_type = event->attr.branch_sample_type,
		.sample_regs_user = event->attr.sample_regs_user,
		.sample_regs_intr = event->attr.sample_regs_intr,
		.ids = event->ids.at,
		.nr_ids = (size_t)event->ids.count,
		.leader = leader_of(&header->features, index),
		.is_frequency = (event->attr.flags & ATTR_FREQ) != 0,
		.is_synthesized = event->synthesized,
	};
	return &r->event;
}

const struct pp_file *pp_file(struct pp_recording *r, size_t index)
{
	const struct features *features = &r->session->header->features;
	const struct build_id_record *file;

	_Static_assert(sizeof(r->file.build_id) == BUILD_ID_MAX, "it holds any build id");
	if (index >= features->build_ids.count)
		return NULL;
	file = &features->build_ids.at[index].file;
	r->file = (struct pp_file){ .path = file->path, .build_id_size = file->id.size };
	memcpy(r->file.build_id, file->id.data, BUILD_ID_MAX);
	return &r->file;
}
