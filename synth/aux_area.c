// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/aux_area.h"

void area_enter(struct synth_output *out, struct aux_area *area, struct sample_id id)
{
	struct record r = synth_record(RECORD_ITRACE_START, 0, out->header.events.all.at[0], id);

	r.thread.pid = id.pid;
	r.thread.tid = id.tid;
	if (!area->started)
		synth_add(out, &r);
	area->started = true;
	area->owner = id;
}

void area_end_run(struct synth_output *out, struct aux_area *area, u64 time, u64 flags)
{
	struct record r = synth_record(RECORD_AUX, 0, out->header.events.all.at[0], area->owner);
	u64 end = area->offset + area->bytes.size;

	r.id.time = time;
	r.aux.offset = flags & AUX_OVERWRITE ? end : area->run_start;
	r.aux.size = end - area->run_start;
	r.aux.flags = flags;
	if (r.aux.size)
		synth_add(out, &r);
	area->run_start = end;
}

void area_copy_out(struct synth_output *out, struct aux_area *area, u32 index, bool by_thread)
{
	struct record r = { .type = RECORD_AUXTRACE };
	size_t size = area->bytes.size;

	text_fill(&area->bytes, 0, (long)(-size % RECORD_ALIGNMENT));
	(void)must(!area->bytes.failed);
	r.payload = text_bytes(&area->bytes);
	r.auxtrace = (__typeof__(r.auxtrace)){ .size = r.payload.size,
					       .offset = area->offset,
					       .reference = area->offset + 1,
					       .index = index,
					       .tid = by_thread ? area->owner.tid : -1,
					       .cpu = by_thread ? -1 : area->owner.cpu };
	if (size)
		synth_add(out, &r);
	area->offset += size;
	area->bytes.size = 0;
}

void add_trace_events(struct synth_output *out, const char *name, struct attr attr,
		      const struct schedule_options *schedule, u64 midr)
{
	const u64 tracks = ATTR_MMAP | ATTR_COMM | ATTR_TASK | ATTR_MMAP2;
	struct features *f = &out->header.features;

	attr.type = SYNTH_PMU;
	attr.sample_type |= SAMPLE_IP | SAMPLE_TID | SAMPLE_IDENTIFIER;
	synth_add_event(out, name, attr);
	synth_add_event(out, "dummy:u",
			(struct attr){ .type = EVENT_SOFTWARE,
				       .config = SOFTWARE_DUMMY,
				       .sample_period = 1,
				       .sample_type = attr.sample_type &
						      ~(u64)(SAMPLE_DATA_SRC | SAMPLE_PHYS_ADDR),
				       .flags = attr.flags | tracks });
	array_for_each(cpu, &schedule->cpus)
		f->cpus_online = MAX(f->cpus_online, (u32)*cpu + 1);
	f->cpu_id = format(&out->arena, "0x%016" PRIx64, midr);
	f->present[FEATURE_CPUID] = f->present[FEATURE_AUXTRACE] = true;
}

void add_clock(struct synth_output *out, u64 nanoseconds_per_tick, u64 zero)
{
	enum { SHIFT = 21 };
	struct record r = { .type = RECORD_TIME_CONV };

	r.time_conv = (__typeof__(r.time_conv)){ .shift = SHIFT,
						 .mult = nanoseconds_per_tick << SHIFT,
						 .zero = zero,
						 .cycles = 0,
						 .mask = UINT64_MAX,
						 .has_zero = true,
						 .is_short = false,
						 .extended = true };
	synth_add(out, &r);
}
