// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/attr.h"

const struct bitfield attr_flags[] = {
	{ "disabled", 0, 1 },
	{ "inherit", 1, 1 },
	{ "pinned", 2, 1 },
	{ "exclusive", 3, 1 },
	{ "exclude_user", 4, 1 },
	{ "exclude_kernel", 5, 1 },
	{ "exclude_hv", 6, 1 },
	{ "exclude_idle", 7, 1 },
	{ "mmap", 8, 1 },
	{ "comm", 9, 1 },
	{ "freq", 10, 1 },
	{ "inherit_stat", 11, 1 },
	{ "enable_on_exec", 12, 1 },
	{ "task", 13, 1 },
	{ "watermark", 14, 1 },
	{ "precise_ip", 15, 2 },
	{ "mmap_data", 17, 1 },
	{ "sample_id_all", 18, 1 },
	{ "exclude_host", 19, 1 },
	{ "exclude_guest", 20, 1 },
	{ "exclude_callchain_kernel", 21, 1 },
	{ "exclude_callchain_user", 22, 1 },
	{ "mmap2", 23, 1 },
	{ "comm_exec", 24, 1 },
	{ "use_clockid", 25, 1 },
	{ "context_switch", 26, 1 },
	{ "write_backward", 27, 1 },
	{ "namespaces", 28, 1 },
	{ "ksymbol", 29, 1 },
	{ "bpf_event", 30, 1 },
	{ "aux_output", 31, 1 },
	{ "cgroup", 32, 1 },
	{ "text_poke", 33, 1 },
	{ "build_id", 34, 1 },
	{ "inherit_thread", 35, 1 },
	{ "remove_on_exec", 36, 1 },
	{ "sigtrap", 37, 1 },
	{ "defer_callchain", 38, 1 },
	{ "defer_output", 39, 1 },
	{ "reserved", 40, 24 },
	{ NULL, 0, 0 },
};

/* Returns how much of @room the known fields took. Each step is one of the kernel's versions. */
static u32 later_fields(struct codec *c, struct attr *attr, u32 room)
{
	if (room < 72)
		return ATTR_FIRST_SIZE;
	codec_field(c, attr, config2);
	if (room < 80)
		return 72;
	codec_field(c, attr, branch_sample_type);
	if (room < 96)
		return 80;
	codec_field(c, attr, sample_regs_user);
	codec_field(c, attr, sample_stack_user);
	codec_field(c, attr, clockid);
	if (room < 104)
		return 96;
	codec_field(c, attr, sample_regs_intr);
	if (room < 112)
		return 104;
	codec_field(c, attr, aux_watermark);
	codec_field(c, attr, sample_max_stack);
	codec_pad(c, 2);
	if (room < 120)
		return 112;
	codec_field(c, attr, aux_sample_size);
	codec_field(c, attr, aux_action);
	if (room < 128)
		return 120;
	codec_field(c, attr, sig_data);
	if (room < 136)
		return 128;
	codec_field(c, attr, config3);
	if (room < 144)
		return 136;
	codec_field(c, attr, config4);
	if (room < ATTR_KNOWN_SIZE)
		return 144;
	codec_field(c, attr, simd_pred_qwords);
	codec_field(c, attr, simd_vec_qwords);
	codec_pad(c, 4);
	codec_field(c, attr, simd_pred_intr);
	codec_field(c, attr, simd_pred_user);
	codec_field(c, attr, simd_vec_intr);
	codec_field(c, attr, simd_vec_user);
	return ATTR_KNOWN_SIZE;
}

void attr_codec(struct codec *c, struct attr *attr, u32 room)
{
	u32 known;

	codec_field(c, attr, type);
	codec_field(c, attr, size);
	if (!room)
		room = attr_size(attr);
	if (room < ATTR_FIRST_SIZE || room > ATTR_MAX_SIZE) {
		codec_reject(c, "size");
		return;
	}
	codec_field(c, attr, config);
	codec_field(c, attr, sample_period);
	codec_field(c, attr, sample_type);
	codec_field(c, attr, read_format);
	codec_bitfields(c, attr_flags, &attr->flags);
	codec_field(c, attr, wakeup_events);
	codec_field(c, attr, bp_type);
	codec_field(c, attr, config1);
	known = later_fields(c, attr, room);
	if (known < room)
		codec_bytes(c, "unknown", &attr->unknown, room - known);
}
