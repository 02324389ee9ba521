// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/attr_text.h"

#include "data/event_name.h"

struct bit_name {
	u8 bit;
	const char *name;
};

/* In the order in which perf prints them. */
static const struct bit_name sample_types[] = {
	{ 0, "IP" },
	{ 1, "TID" },
	{ 2, "TIME" },
	{ 3, "ADDR" },
	{ 4, "READ" },
	{ 5, "CALLCHAIN" },
	{ 6, "ID" },
	{ 7, "CPU" },
	{ 8, "PERIOD" },
	{ 9, "STREAM_ID" },
	{ 10, "RAW" },
	{ 11, "BRANCH_STACK" },
	{ 12, "REGS_USER" },
	{ 13, "STACK_USER" },
	{ 16, "IDENTIFIER" },
	{ 18, "REGS_INTR" },
	{ 15, "DATA_SRC" },
	{ 14, "WEIGHT" },
	{ 19, "PHYS_ADDR" },
	{ 20, "AUX" },
	{ 21, "CGROUP" },
	{ 22, "DATA_PAGE_SIZE" },
	{ 23, "CODE_PAGE_SIZE" },
	{ 24, "WEIGHT_STRUCT" },
	{ 17, "TRANSACTION" },
	{ 0, NULL },
};

static const struct bit_name read_formats[] = {
	{ 0, "TOTAL_TIME_ENABLED" },
	{ 1, "TOTAL_TIME_RUNNING" },
	{ 2, "ID" },
	{ 3, "GROUP" },
	{ 4, "LOST" },
	{ 0, NULL },
};

static const struct bit_name branch_types[] = {
	{ 0, "USER" },	     { 1, "KERNEL" },	  { 2, "HV" },	       { 3, "ANY" },
	{ 4, "ANY_CALL" },   { 5, "ANY_RETURN" }, { 6, "IND_CALL" },   { 7, "ABORT_TX" },
	{ 8, "IN_TX" },	     { 9, "NO_TX" },	  { 10, "COND" },      { 11, "CALL_STACK" },
	{ 12, "IND_JUMP" },  { 13, "CALL" },	  { 14, "NO_FLAGS" },  { 15, "NO_CYCLES" },
	{ 16, "TYPE_SAVE" }, { 17, "HW_INDEX" },  { 18, "PRIV_SAVE" }, { 19, "COUNTERS" },
	{ 0, NULL },
};

static void print_bits(struct text *out, const char *label, u64 bits, const struct bit_name *names)
{
	const char *separator = "";

	if (bits)
		text_printf(out, ", %s = ", label);
	for (; names->name; names++) {
		if (bits & BIT(names->bit)) {
			text_printf(out, "%s%s", separator, names->name);
			bits &= ~BIT(names->bit);
			separator = "|";
		}
	}
	if (bits)
		text_printf(out, "%s%#" PRIx64, separator, bits);
}

static void print_decimal(struct text *out, const char *label, u64 value)
{
	if (value)
		text_printf(out, ", %s = %" PRIu64, label, value);
}

static void print_hex(struct text *out, const char *label, u64 value)
{
	if (value)
		text_printf(out, ", %s = %#" PRIx64, label, value);
}

static const char *type_name(u32 type, const struct features *features)
{
	static const char *const names[] = { "PERF_TYPE_HARDWARE", "software",	    "tracepoint",
					     "PERF_TYPE_HW_CACHE", "PERF_TYPE_RAW", "breakpoint" };

	for (u32 i = 0; features->present[FEATURE_PMU_MAPPINGS] && i < features->pmus.count; i++)
		if (features->pmus.at[i].type == type)
			return features->pmus.at[i].name;
	return type < ARRAY_SIZE(names) ? names[type] : "";
}

static void print_explanation(struct text *out, const char *explanation)
{
	if (!*explanation)
		return;
	text_puts(out, " (");
	text_printable(out, explanation);
	text_putc(out, ')');
}

void print_attr(struct text *out, const struct attr *a, const struct features *features,
		struct tracepoints *tracepoints)
{
	struct text config = { 0 };

	text_printf(out, ", type = %u", a->type);
	print_explanation(out, type_name(a->type, features));
	print_decimal(out, "size", a->size);
	text_printf(out, ", config = %#" PRIx64, a->config);
	name_event_config(&config, a);
	if (a->type == EVENT_TRACEPOINT)
		tracepoint_name(tracepoints, &config, a->config);
	print_explanation(out, text_string(&config));
	out->failed |= config.failed;
	text_free(&config);
	print_decimal(out, "{ sample_period, sample_freq }", a->sample_period);
	print_bits(out, "sample_type", a->sample_type, sample_types);
	print_bits(out, "read_format", a->read_format, read_formats);
	for (const struct bitfield *flag = attr_flags; flag->name; flag++)
		print_decimal(out, flag->name, bit_field(a->flags, flag->shift, flag->width));
	print_decimal(out, "{ wakeup_events, wakeup_watermark }", a->wakeup_events);
	print_decimal(out, "bp_type", a->bp_type);
	print_hex(out, "{ bp_addr, config1 }", a->config1);
	print_hex(out, "{ bp_len, config2 }", a->config2);
	print_bits(out, "branch_sample_type", a->branch_sample_type, branch_types);
	print_hex(out, "sample_regs_user", a->sample_regs_user);
	print_decimal(out, "sample_stack_user", a->sample_stack_user);
	if (a->clockid)
		text_printf(out, ", clockid = %d", a->clockid);
	print_hex(out, "sample_regs_intr", a->sample_regs_intr);
	print_decimal(out, "aux_watermark", a->aux_watermark);
	print_decimal(out, "sample_max_stack", a->sample_max_stack);
	print_decimal(out, "aux_sample_size", a->aux_sample_size);
	print_decimal(out, "sig_data", a->sig_data);
	print_hex(out, "aux_action", a->aux_action);
	print_hex(out, "config3", a->config3);
	print_hex(out, "config4", a->config4);
	print_decimal(out, "sample_simd_regs_enabled", a->simd_enabled);
	print_decimal(out, "sample_simd_pred_reg_qwords", a->simd_pred_qwords);
	print_decimal(out, "sample_simd_vec_reg_qwords", a->simd_vec_qwords);
	print_hex(out, "sample_simd_pred_reg_intr", a->simd_pred_intr);
	print_hex(out, "sample_simd_pred_reg_user", a->simd_pred_user);
	print_hex(out, "sample_simd_vec_reg_intr", a->simd_vec_intr);
	print_hex(out, "sample_simd_vec_reg_user", a->simd_vec_user);
}
