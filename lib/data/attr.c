// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/attr.h"

const struct bitfield attr_flags[] = {
	{ .name = "disabled", .shift = 0, .width = 1 },
	{ .name = "inherit", .shift = 1, .width = 1 },
	{ .name = "pinned", .shift = 2, .width = 1 },
	{ .name = "exclusive", .shift = 3, .width = 1 },
	{ .name = "exclude_user", .shift = 4, .width = 1 },
	{ .name = "exclude_kernel", .shift = 5, .width = 1 },
	{ .name = "exclude_hv", .shift = 6, .width = 1 },
	{ .name = "exclude_idle", .shift = 7, .width = 1 },
	{ .name = "mmap", .shift = 8, .width = 1 },
	{ .name = "comm", .shift = 9, .width = 1 },
	{ .name = "freq", .shift = 10, .width = 1 },
	{ .name = "inherit_stat", .shift = 11, .width = 1 },
	{ .name = "enable_on_exec", .shift = 12, .width = 1 },
	{ .name = "task", .shift = 13, .width = 1 },
	{ .name = "watermark", .shift = 14, .width = 1 },
	{ .name = "precise_ip", .shift = 15, .width = 2 },
	{ .name = "mmap_data", .shift = 17, .width = 1 },
	{ .name = "sample_id_all", .shift = 18, .width = 1 },
	{ .name = "exclude_host", .shift = 19, .width = 1 },
	{ .name = "exclude_guest", .shift = 20, .width = 1 },
	{ .name = "exclude_callchain_kernel", .shift = 21, .width = 1 },
	{ .name = "exclude_callchain_user", .shift = 22, .width = 1 },
	{ .name = "mmap2", .shift = 23, .width = 1 },
	{ .name = "comm_exec", .shift = 24, .width = 1 },
	{ .name = "use_clockid", .shift = 25, .width = 1 },
	{ .name = "context_switch", .shift = 26, .width = 1 },
	{ .name = "write_backward", .shift = 27, .width = 1 },
	{ .name = "namespaces", .shift = 28, .width = 1 },
	{ .name = "ksymbol", .shift = 29, .width = 1 },
	{ .name = "bpf_event", .shift = 30, .width = 1 },
	{ .name = "aux_output", .shift = 31, .width = 1 },
	{ .name = "cgroup", .shift = 32, .width = 1 },
	{ .name = "text_poke", .shift = 33, .width = 1 },
	{ .name = "build_id", .shift = 34, .width = 1 },
	{ .name = "inherit_thread", .shift = 35, .width = 1 },
	{ .name = "remove_on_exec", .shift = 36, .width = 1 },
	{ .name = "sigtrap", .shift = 37, .width = 1 },
	{ .name = "defer_callchain", .shift = 38, .width = 1 },
	{ .name = "defer_output", .shift = 39, .width = 1 },
	{ .name = "reserved", .shift = 40, .width = 24 },
	{ .name = NULL },
};

/*
 * The sizes that the attr has had, named after the last field of each. Up to config4 they are the
 * kernel's PERF_ATTR_SIZE_VERn. The SIMD fields follow patches that were posted to the kernel's
 * lists, and have not been checked against a released header.
 */
enum {
	UP_TO_CONFIG2 = 72,
	UP_TO_BRANCH_TYPE = 80,
	UP_TO_CLOCKID = 96,
	UP_TO_REGS_INTR = 104,
	UP_TO_MAX_STACK = 112,
	UP_TO_AUX_ACTION = 120,
	UP_TO_SIG_DATA = 128,
	UP_TO_CONFIG3 = 136,
	UP_TO_CONFIG4 = 144,
};

/* Returns how much of @room the known fields took. */
static u32 later_fields(struct codec *c, struct attr *attr, u32 room)
{
	if (room < UP_TO_CONFIG2)
		return ATTR_FIRST_SIZE;
	codec_field(c, attr, config2);
	if (room < UP_TO_BRANCH_TYPE)
		return UP_TO_CONFIG2;
	codec_field(c, attr, branch_sample_type);
	if (room < UP_TO_CLOCKID)
		return UP_TO_BRANCH_TYPE;
	codec_field(c, attr, sample_regs_user);
	codec_field(c, attr, sample_stack_user);
	codec_field(c, attr, clockid);
	if (room < UP_TO_REGS_INTR)
		return UP_TO_CLOCKID;
	codec_field(c, attr, sample_regs_intr);
	if (room < UP_TO_MAX_STACK)
		return UP_TO_REGS_INTR;
	codec_field(c, attr, aux_watermark);
	codec_field(c, attr, sample_max_stack);
	codec_pad(c, sizeof(u16));
	if (room < UP_TO_AUX_ACTION)
		return UP_TO_MAX_STACK;
	codec_field(c, attr, aux_sample_size);
	codec_field(c, attr, aux_action);
	if (room < UP_TO_SIG_DATA)
		return UP_TO_AUX_ACTION;
	codec_field(c, attr, sig_data);
	if (room < UP_TO_CONFIG3)
		return UP_TO_SIG_DATA;
	codec_field(c, attr, config3);
	if (room < UP_TO_CONFIG4)
		return UP_TO_CONFIG3;
	codec_field(c, attr, config4);
	if (room < ATTR_KNOWN_SIZE)
		return UP_TO_CONFIG4;
	codec_field(c, attr, simd_enabled);
	codec_field(c, attr, simd_pred_qwords);
	codec_field(c, attr, simd_vec_qwords);
	codec_pad(c, sizeof(u16));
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
