// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/off_cpu.h"

struct off_cpu {
	s32 pid, tid;
	u64 period;
	struct numbers callchain;
	u64 cgroup;
	struct bytes padding;
};

static void off_cpu_codec(struct codec *c, struct off_cpu *values)
{
	struct numbers *chain = &values->callchain;

	codec_field(c, values, pid);
	codec_field(c, values, tid);
	codec_field(c, values, period);
	codec_numbers(c, "callchain", chain, codec_count(c, "callchain", chain->count, sizeof(u64)),
		      sizeof(u64));
	codec_field(c, values, cgroup);
	codec_remaining_bytes(c, "padding", &values->padding);
}

static enum off_cpu_result read_values(struct off_cpu *values, struct bytes raw,
				       struct byte_format format, struct arena *arena)
{
	struct codec c = codec_reading(raw, format, arena);

	off_cpu_codec(&c, values);
	if (c.out_of_memory)
		return OFF_CPU_NO_MEMORY;
	return c.bad_field ? OFF_CPU_TOO_SHORT : OFF_CPU_DONE;
}

enum off_cpu_result off_cpu_unpack(struct record *record, struct byte_format format,
				   struct arena *arena)
{
	struct sample *sample = &record->sample;
	struct off_cpu values = { 0 };
	enum off_cpu_result result = read_values(&values, sample->raw, format, arena);

	if (result != OFF_CPU_DONE)
		return result;
	record->misc = (record->misc & ~MISC_MODE_MASK) | MODE_USER;
	record->id.pid = values.pid;
	record->id.tid = values.tid;
	sample->period = values.period;
	sample->callchain = values.callchain;
	sample->cgroup = values.cgroup;
	/* The chain's first entry says that user addresses follow. */
	sample->ip = values.callchain.count > 1 ? values.callchain.at[1] : 0;
	return OFF_CPU_DONE;
}

enum off_cpu_result off_cpu_swap(struct record *record, struct byte_format format,
				 struct arena *arena)
{
	struct bytes *raw = &record->sample.raw;
	struct off_cpu values = { 0 };
	enum off_cpu_result result = read_values(&values, *raw, format, arena);
	struct text swapped = { 0 };
	const u8 *copy = NULL;
	struct codec c;

	if (result != OFF_CPU_DONE)
		return result;
	format.big_endian = !format.big_endian;
	c = codec_writing(&swapped, format);
	off_cpu_codec(&c, &values);
	if (!swapped.failed)
		copy = arena_copy(arena, swapped.data, swapped.size);
	text_free(&swapped);
	if (!copy)
		return OFF_CPU_NO_MEMORY;
	raw->data = copy;
	return OFF_CPU_DONE;
}
