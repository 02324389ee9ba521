// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/attr.h"

#include "base/parse.h"
#include "harness/adapter/form.h"

/* In the order of their bits, as in the kernel's perf_event.h. */
static const char sample_types[] =
	"IP TID TIME ADDR READ CALLCHAIN ID CPU PERIOD STREAM_ID RAW BRANCH_STACK REGS_USER "
	"STACK_USER WEIGHT DATA_SRC IDENTIFIER TRANSACTION REGS_INTR PHYS_ADDR AUX CGROUP "
	"DATA_PAGE_SIZE CODE_PAGE_SIZE WEIGHT_STRUCT";
static const char read_formats[] = "TOTAL_TIME_ENABLED TOTAL_TIME_RUNNING ID GROUP LOST";
static const char branch_sample_types[] =
	"USER KERNEL HV ANY ANY_CALL ANY_RETURN IND_CALL ABORT_TX IN_TX NO_TX COND CALL_STACK "
	"IND_JUMP CALL NO_FLAGS NO_CYCLES TYPE_SAVE HW_INDEX PRIV_SAVE COUNTERS";

/* A field that is not here is a number, under the name that it is printed with. */
static const struct attr_field {
	const char *label, *name;
	const char *bits; /* their names, if it is printed as those */
} attr_fields[] = {
	{ .label = "{ sample_period, sample_freq }", .name = "sample_period" },
	{ .label = "{ wakeup_events, wakeup_watermark }", .name = "wakeup_events" },
	{ .label = "{ bp_addr, config1 }", .name = "config1" },
	{ .label = "{ bp_len, config2 }", .name = "config2" },
	{ .label = "sample_type", .name = "sample_type", .bits = sample_types },
	{ .label = "read_format", .name = "read_format", .bits = read_formats },
	{ .label = "branch_sample_type",
	  .name = "branch_sample_type",
	  .bits = branch_sample_types },
	{ .label = "sample_simd_pred_reg_qwords", .name = "simd_pred_qwords" },
	{ .label = "sample_simd_vec_reg_qwords", .name = "simd_vec_qwords" },
	{ .label = "sample_simd_pred_reg_intr", .name = "simd_pred_intr" },
	{ .label = "sample_simd_pred_reg_user", .name = "simd_pred_user" },
	{ .label = "sample_simd_vec_reg_intr", .name = "simd_vec_intr" },
	{ .label = "sample_simd_vec_reg_user", .name = "simd_vec_user" },
};

/* Cuts off the text up to the next comma outside brackets. NULL at the end. */
static char *next_field(char **rest)
{
	char *field = *rest + strspn(*rest, ", "), *end = field;

	for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
		depth += (*end == '{' || *end == '(') - (*end == '}' || *end == ')');
	*rest = end + (*end == ',');
	*end = '\0';
	return *field ? field : NULL;
}

static struct fact bits_fact(struct facts *facts, const struct attr_field *field, const char *value)
{
	char *rest = must(arena_strdup(&facts->arena, value));
	u64 bits = 0, unnamed;

	while (rest) {
		const char *word = strsep(&rest, "|");
		int bit = word_index(field->bits, " ", word);

		if (bit >= 0)
			bits |= BIT(bit);
		else if (parse_u64(word, 0, &unnamed))
			bits |= unnamed;
		else
			return text_fact(field->name, value);
	}
	return hex_fact(field->name, bits);
}

static struct fact field_fact(struct facts *facts, const char *label, char *value)
{
	/* Since 6.5 a type and a config are followed by what the reading machine calls them. */
	value[strcspn(value, " ")] = '\0';
	for (const struct attr_field *f = attr_fields; f < attr_fields + ARRAY_SIZE(attr_fields);
	     f++)
		if (same_string(f->label, label))
			return f->bits ? bits_fact(facts, f, value) : written_fact(f->name, value);
	return written_fact(label, value);
}

struct fact_item *attr_read(struct facts *facts, const char *fields, const char *equals)
{
	struct fact_item *event = facts_add(facts, KIND_EVENT);
	char *rest = must(arena_strdup(&facts->arena, fields));

	event->line = fields;
	for (char *label; (label = next_field(&rest));) {
		char *value = strstr(label, equals);

		if (!value)
			continue;
		*value = '\0';
		value += strlen(equals);
		if (same_string(label, "name"))
			item_add(facts, event, text_fact("name", value));
		else if (same_string(label, "id"))
			form_read("\\{ <{ids:d}<,> >*}", value, facts, event);
		else
			item_add(facts, event, field_fact(facts, label, value));
	}
	return event;
}
