// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/attr_text.h"

#include "data/event_name.h"

struct bit_name {
	u64 bit;
	const char *name;
};

/* In the order in which perf prints them. */
static const struct bit_name sample_types[] = {
	{ .bit = SAMPLE_IP, .name = "IP" },
	{ .bit = SAMPLE_TID, .name = "TID" },
	{ .bit = SAMPLE_TIME, .name = "TIME" },
	{ .bit = SAMPLE_ADDR, .name = "ADDR" },
	{ .bit = SAMPLE_READ, .name = "READ" },
	{ .bit = SAMPLE_CALLCHAIN, .name = "CALLCHAIN" },
	{ .bit = SAMPLE_ID, .name = "ID" },
	{ .bit = SAMPLE_CPU, .name = "CPU" },
	{ .bit = SAMPLE_PERIOD, .name = "PERIOD" },
	{ .bit = SAMPLE_STREAM_ID, .name = "STREAM_ID" },
	{ .bit = SAMPLE_RAW, .name = "RAW" },
	{ .bit = SAMPLE_BRANCH_STACK, .name = "BRANCH_STACK" },
	{ .bit = SAMPLE_REGS_USER, .name = "REGS_USER" },
	{ .bit = SAMPLE_STACK_USER, .name = "STACK_USER" },
	{ .bit = SAMPLE_IDENTIFIER, .name = "IDENTIFIER" },
	{ .bit = SAMPLE_REGS_INTR, .name = "REGS_INTR" },
	{ .bit = SAMPLE_DATA_SRC, .name = "DATA_SRC" },
	{ .bit = SAMPLE_WEIGHT, .name = "WEIGHT" },
	{ .bit = SAMPLE_PHYS_ADDR, .name = "PHYS_ADDR" },
	{ .bit = SAMPLE_AUX, .name = "AUX" },
	{ .bit = SAMPLE_CGROUP, .name = "CGROUP" },
	{ .bit = SAMPLE_DATA_PAGE_SIZE, .name = "DATA_PAGE_SIZE" },
	{ .bit = SAMPLE_CODE_PAGE_SIZE, .name = "CODE_PAGE_SIZE" },
	{ .bit = SAMPLE_WEIGHT_STRUCT, .name = "WEIGHT_STRUCT" },
	{ .bit = SAMPLE_TRANSACTION, .name = "TRANSACTION" },
	{ .name = NULL },
};

static const struct bit_name read_formats[] = {
	{ .bit = READ_TIME_ENABLED, .name = "TOTAL_TIME_ENABLED" },
	{ .bit = READ_TIME_RUNNING, .name = "TOTAL_TIME_RUNNING" },
	{ .bit = READ_ID, .name = "ID" },
	{ .bit = READ_GROUP, .name = "GROUP" },
	{ .bit = READ_LOST, .name = "LOST" },
	{ .name = NULL },
};

static const struct bit_name branch_types[] = {
	{ .bit = BIT(0), .name = "USER" },
	{ .bit = BIT(1), .name = "KERNEL" },
	{ .bit = BIT(2), .name = "HV" },
	{ .bit = BIT(3), .name = "ANY" },
	{ .bit = BIT(4), .name = "ANY_CALL" },
	{ .bit = BIT(5), .name = "ANY_RETURN" },
	{ .bit = BIT(6), .name = "IND_CALL" },
	{ .bit = BIT(7), .name = "ABORT_TX" },
	{ .bit = BIT(8), .name = "IN_TX" },
	{ .bit = BIT(9), .name = "NO_TX" },
	{ .bit = BIT(10), .name = "COND" },
	{ .bit = BIT(11), .name = "CALL_STACK" },
	{ .bit = BIT(12), .name = "IND_JUMP" },
	{ .bit = BIT(13), .name = "CALL" },
	{ .bit = BIT(14), .name = "NO_FLAGS" },
	{ .bit = BIT(15), .name = "NO_CYCLES" },
	{ .bit = BIT(16), .name = "TYPE_SAVE" },
	{ .bit = BIT(17), .name = "HW_INDEX" },
	{ .bit = BIT(18), .name = "PRIV_SAVE" },
	{ .bit = BIT(19), .name = "COUNTERS" },
	{ .name = NULL },
};

struct printer {
	struct text *out;
	const struct attr_style *style;
};

static void print_label(const struct printer *p, const char *label)
{
	text_printf(p->out, ", %s%s", label, p->style->equals);
}

static void print_bits(const struct printer *p, const char *label, u64 bits,
		       const struct bit_name *names)
{
	const char *separator = "";

	if (bits)
		print_label(p, label);
	for (; names->name; names++) {
		if (bits & names->bit) {
			text_printf(p->out, "%s%s", separator, names->name);
			bits &= ~names->bit;
			separator = "|";
		}
	}
	if (bits)
		text_printf(p->out, "%s%#" PRIx64, separator, bits);
}

static void print_decimal(const struct printer *p, const char *label, u64 value)
{
	if (!value)
		return;
	print_label(p, label);
	text_unsigned(p->out, value, 0);
}

static void print_hex(const struct printer *p, const char *label, u64 value)
{
	if (!value)
		return;
	print_label(p, label);
	text_printf(p->out, "%#" PRIx64, value);
}

/* NULL if the recording does not name it. */
static const char *pmu_name(u32 type, const struct features *f)
{
	for (u32 i = 0; f->present[FEATURE_PMU_MAPPINGS] && i < f->pmus.count; i++)
		if (f->pmus.at[i].type == type)
			return f->pmus.at[i].name;
	return NULL;
}

static const char *type_name(u32 type, const struct attr_style *style)
{
	static const struct {
		const char *constant, *pmu;
	} fixed[NR_EVENT_TYPES] = {
		[EVENT_HARDWARE] = { .constant = "PERF_TYPE_HARDWARE" },
		[EVENT_SOFTWARE] = { .constant = "PERF_TYPE_SOFTWARE", .pmu = "software" },
		[EVENT_TRACEPOINT] = { .constant = "PERF_TYPE_TRACEPOINT", .pmu = "tracepoint" },
		[EVENT_HW_CACHE] = { .constant = "PERF_TYPE_HW_CACHE" },
		[EVENT_RAW] = { .constant = "PERF_TYPE_RAW" },
		[EVENT_BREAKPOINT] = { .constant = "PERF_TYPE_BREAKPOINT", .pmu = "breakpoint" },
	};
	const char *pmu = pmu_name(type, style->features);

	if (style->types_as_constants && type < NR_EVENT_TYPES && type != EVENT_RAW)
		return fixed[type].constant;
	if (pmu)
		return pmu;
	if (type >= NR_EVENT_TYPES)
		return "";
	return fixed[type].pmu ? fixed[type].pmu : fixed[type].constant;
}

static void print_explanation(struct text *out, const char *explanation)
{
	if (!*explanation)
		return;
	text_puts(out, " (");
	text_printable(out, explanation);
	text_putc(out, ')');
}

static void print_config(const struct printer *p, const struct attr *a)
{
	const char *core = attr_core_pmu(a) ? pmu_name(attr_core_pmu(a), p->style->features) : NULL;
	struct text name = { 0 };

	print_label(p, "config");
	text_printf(p->out, "%#" PRIx64, a->config);
	if (core)
		text_printf(&name, "%s/", core);
	name_event_config(&name, a);
	if (core)
		text_putc(&name, '/');
	if (a->type == EVENT_TRACEPOINT)
		tracepoint_name(p->style->tracepoints, &name, a->config);
	print_explanation(p->out, text_string(&name));
	p->out->failed |= name.failed;
	text_free(&name);
}

void print_attr(struct text *out, const struct attr *a, const struct attr_style *style)
{
	const struct printer printer = { .out = out, .style = style }, *p = &printer;

	text_printf(out, "type%s%u", style->equals, a->type);
	print_explanation(out, type_name(a->type, style));
	print_decimal(p, "size", a->size);
	print_config(p, a);
	print_decimal(p, "{ sample_period, sample_freq }", a->sample_period);
	print_bits(p, "sample_type", a->sample_type, sample_types);
	print_bits(p, "read_format", a->read_format, read_formats);
	for (const struct bitfield *flag = attr_flags; flag->name; flag++)
		print_decimal(p, flag->name, bit_field(a->flags, flag->shift, flag->width));
	print_decimal(p, "{ wakeup_events, wakeup_watermark }", a->wakeup_events);
	print_decimal(p, "bp_type", a->bp_type);
	print_hex(p, "{ bp_addr, config1 }", a->config1);
	print_hex(p, "{ bp_len, config2 }", a->config2);
	print_bits(p, "branch_sample_type", a->branch_sample_type, branch_types);
	print_hex(p, "sample_regs_user", a->sample_regs_user);
	print_decimal(p, "sample_stack_user", a->sample_stack_user);
	if (a->clockid) {
		print_label(p, "clockid");
		text_signed(out, a->clockid, 0);
	}
	print_hex(p, "sample_regs_intr", a->sample_regs_intr);
	print_decimal(p, "aux_watermark", a->aux_watermark);
	print_decimal(p, "sample_max_stack", a->sample_max_stack);
	print_decimal(p, "aux_sample_size", a->aux_sample_size);
	print_decimal(p, "sig_data", a->sig_data);
	print_hex(p, "aux_action", a->aux_action);
	print_hex(p, "config3", a->config3);
	print_hex(p, "config4", a->config4);
	print_decimal(p, "sample_simd_regs_enabled", a->simd_enabled);
	print_decimal(p, "sample_simd_pred_reg_qwords", a->simd_pred_qwords);
	print_decimal(p, "sample_simd_vec_reg_qwords", a->simd_vec_qwords);
	print_hex(p, "sample_simd_pred_reg_intr", a->simd_pred_intr);
	print_hex(p, "sample_simd_pred_reg_user", a->simd_pred_user);
	print_hex(p, "sample_simd_vec_reg_intr", a->simd_vec_intr);
	print_hex(p, "sample_simd_vec_reg_user", a->simd_vec_user);
}
