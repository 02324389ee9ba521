// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/sample.h"

enum { WORDS_OF_A_BRANCH = 3, WORDS_BEFORE_SIMD_DATA = 4 };

static const struct bitfield branch_flags[] = {
	[BRANCH_MISPRED] = { .name = "mispred", .shift = 0, .width = 1 },
	[BRANCH_PREDICTED] = { .name = "predicted", .shift = 1, .width = 1 },
	[BRANCH_IN_TX] = { .name = "in_tx", .shift = 2, .width = 1 },
	[BRANCH_ABORT] = { .name = "abort", .shift = 3, .width = 1 },
	[BRANCH_CYCLES] = { .name = "cycles", .shift = 4, .width = 16 },
	[BRANCH_TYPE] = { .name = "branch_type", .shift = 20, .width = 4 },
	[BRANCH_SPEC] = { .name = "spec", .shift = 24, .width = 2 },
	[BRANCH_NEW_TYPE] = { .name = "new_type", .shift = 26, .width = 4 },
	[BRANCH_PRIV] = { .name = "priv", .shift = 30, .width = 3 },
	[BRANCH_NOT_TAKEN] = { .name = "not_taken", .shift = 33, .width = 1 },
	[BRANCH_RESERVED] = { .name = "reserved", .shift = 34, .width = 30 },
	{ .name = NULL },
};

unsigned int branch_flag(const struct branch *branch, enum branch_flag flag)
{
	const struct bitfield *f = &branch_flags[flag];

	return (unsigned int)bit_field(branch->flags, f->shift, f->width);
}

void branch_set_flag(struct branch *branch, enum branch_flag flag, unsigned int value)
{
	const struct bitfield *f = &branch_flags[flag];
	u64 mask = (BIT(f->width) - 1) << f->shift;

	branch->flags = (branch->flags & ~mask) | ((u64)value << f->shift & mask);
}

static size_t words_for(u64 bits)
{
	return (size_t)__builtin_popcountll(bits);
}

bool registers_get(const struct registers *registers, u64 mask, unsigned int bit, u64 *value)
{
	size_t index = words_for(mask & (BIT(bit) - 1));

	if (!(mask & BIT(bit)) || index >= registers->values.count)
		return false;
	*value = registers->values.at[index];
	return true;
}

static void times_codec(struct codec *c, u64 format, struct counters *counters)
{
	if (format & READ_TIME_ENABLED)
		codec_field(c, counters, time_enabled);
	if (format & READ_TIME_RUNNING)
		codec_field(c, counters, time_running);
}

void counters_codec(struct codec *c, u64 format, struct counters *counters)
{
	bool group = format & READ_GROUP;
	u64 count = group ? codec_count(c, "value", counters->count, sizeof(u64)) : 1;

	if (group)
		times_codec(c, format, counters);
	codec_for_each(c, "value", counter, counters, count, sizeof(u64)) {
		codec_field(c, counter, value);
		if (!group)
			times_codec(c, format, counters);
		if (format & READ_ID)
			codec_as(c, "value_id", counter->id);
		if (format & READ_LOST)
			codec_field(c, counter, lost);
	}
}

static void branches_codec(struct codec *c, u64 type, struct sample *sample)
{
	u64 count = codec_count(c, "from", sample->branches.count, sizeof(u64));

	if (type & BRANCH_HW_INDEX)
		codec_field(c, &sample->branches, hw_index);
	codec_for_each(c, "branch stack", branch, &sample->branches, count,
		       WORDS_OF_A_BRANCH * sizeof(u64)) {
		codec_field(c, branch, from);
		codec_field(c, branch, to);
		codec_bitfields(c, branch_flags, &branch->flags);
	}
	for (u64 i = 0; type & BRANCH_COUNTERS && i < sample->branches.count; i++)
		codec_field(c, &sample->branches.at[i], counters);
}

static void registers_codec(struct codec *c, const char *abi, const char *name, u64 mask,
			    struct registers *registers)
{
	struct simd *simd;

	codec_as(c, abi, registers->abi);
	if (!registers->abi)
		return;
	codec_numbers(c, name, &registers->values, words_for(mask), sizeof(u64));
	if (!(registers->abi & REGS_ABI_SIMD) ||
	    !codec_make_array(c, "vectors", &registers->simd, sizeof(*simd), 1,
			      WORDS_BEFORE_SIMD_DATA * sizeof(u64)))
		return;
	simd = registers->simd;
	codec_field(c, simd, vectors);
	codec_field(c, simd, vector_qwords);
	codec_field(c, simd, predicates);
	codec_field(c, simd, predicate_qwords);
	/* So that the products below cannot overflow. */
	if ((simd->vectors | simd->vector_qwords | simd->predicates | simd->predicate_qwords) >> 16)
		codec_reject(c, "vectors");
	codec_numbers(c, "simd", &simd->data,
		      simd->vectors * simd->vector_qwords +
			      simd->predicates * simd->predicate_qwords,
		      sizeof(u64));
}

static void cpu_codec(struct codec *c, const char *name, struct sample_id *id)
{
	codec_as(c, name, id->cpu);
	codec_pad(c, 4);
}

static void fixed_part_codec(struct codec *c, u64 type, struct sample_id *id, struct sample *sample)
{
	if (type & SAMPLE_IDENTIFIER)
		codec_as(c, "identifier", id->id);
	if (type & SAMPLE_IP)
		codec_field(c, sample, ip);
	if (type & SAMPLE_TID) {
		codec_field(c, id, pid);
		codec_field(c, id, tid);
	}
	if (type & SAMPLE_TIME)
		codec_field(c, id, time);
	if (type & SAMPLE_ADDR)
		codec_field(c, sample, addr);
	if (type & SAMPLE_ID)
		codec_field(c, id, id);
	if (type & SAMPLE_STREAM_ID)
		codec_field(c, id, stream_id);
	if (type & SAMPLE_CPU)
		cpu_codec(c, "cpu", id);
	if (type & SAMPLE_PERIOD)
		codec_field(c, sample, period);
}

void sample_codec(struct codec *c, const struct attr *attr, struct sample_id *id,
		  struct sample *sample)
{
	u64 type = attr->sample_type;

	if (codec_fills(c))
		sample->period = attr->flags & ATTR_FREQ ? 1 : attr->sample_period;
	fixed_part_codec(c, type, id, sample);
	if (type & SAMPLE_READ)
		counters_codec(c, attr->read_format, &sample->read);
	if (type & SAMPLE_CALLCHAIN)
		codec_numbers(c, "callchain", &sample->callchain,
			      codec_count(c, "callchain", sample->callchain.count, sizeof(u64)),
			      sizeof(u64));
	if (type & SAMPLE_RAW)
		codec_sized_bytes(c, "raw", &sample->raw, sizeof(u32));
	if (type & SAMPLE_BRANCH_STACK)
		branches_codec(c, attr->branch_sample_type, sample);
	if (type & SAMPLE_REGS_USER)
		registers_codec(c, "user_abi", "user_regs", attr->sample_regs_user,
				&sample->user_regs);
	if (type & SAMPLE_STACK_USER) {
		codec_sized_bytes(c, "stack", &sample->stack, sizeof(u64));
		if (sample->stack.size)
			codec_field(c, sample, stack_used);
		if (sample->stack_used > sample->stack.size)
			codec_reject(c, "stack_used");
	}
	/* The parts of the weight struct are ordered so that it is the same u64 in either order. */
	if (type & (SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT))
		codec_field(c, sample, weight);
	if (type & SAMPLE_DATA_SRC)
		codec_field(c, sample, data_src);
	if (type & SAMPLE_TRANSACTION)
		codec_field(c, sample, transaction);
	if (type & SAMPLE_REGS_INTR)
		registers_codec(c, "intr_abi", "intr_regs", attr->sample_regs_intr,
				&sample->intr_regs);
	if (type & SAMPLE_PHYS_ADDR)
		codec_field(c, sample, phys_addr);
	if (type & SAMPLE_CGROUP)
		codec_field(c, sample, cgroup);
	if (type & SAMPLE_DATA_PAGE_SIZE)
		codec_field(c, sample, data_page_size);
	if (type & SAMPLE_CODE_PAGE_SIZE)
		codec_field(c, sample, code_page_size);
	if (type & SAMPLE_AUX)
		codec_sized_bytes(c, "aux", &sample->aux, sizeof(u64));
}

/* The fields of one word each, by where they lie among those whose size varies. */
enum {
	WORDS_FIRST = SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR |
		      SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU | SAMPLE_PERIOD,
	WORDS_AFTER_STACK = SAMPLE_DATA_SRC | SAMPLE_TRANSACTION,
	WORDS_AFTER_REGISTERS = SAMPLE_PHYS_ADDR | SAMPLE_CGROUP | SAMPLE_DATA_PAGE_SIZE |
				SAMPLE_CODE_PAGE_SIZE,
};

/* No count in a record can be larger than this, so products of two cannot overflow. */
static u64 take_count(struct cursor *c)
{
	u64 count = cursor_u64(c);

	c->overrun |= count > RECORD_MAX_SIZE;
	return MIN(count, RECORD_MAX_SIZE);
}

static void skip_words(struct cursor *c, u64 count)
{
	cursor_bytes(c, count * sizeof(u64));
}

static void skip_counters(struct cursor *c, u64 format)
{
	u64 count = format & READ_GROUP ? take_count(c) : 1;

	skip_words(c, words_for(format & (READ_TIME_ENABLED | READ_TIME_RUNNING)));
	skip_words(c, count * (1 + words_for(format & (READ_ID | READ_LOST))));
}

static void skip_branches(struct cursor *c, u64 type)
{
	u64 count = take_count(c);

	skip_words(c, words_for(type & BRANCH_HW_INDEX));
	skip_words(c, count * (WORDS_OF_A_BRANCH + words_for(type & BRANCH_COUNTERS)));
}

static void skip_registers(struct cursor *c, u64 mask)
{
	u64 abi = cursor_u64(c), vectors, predicates;

	if (abi)
		skip_words(c, words_for(mask));
	if (!(abi & REGS_ABI_SIMD))
		return;
	vectors = take_count(c);
	vectors *= take_count(c);
	predicates = take_count(c);
	predicates *= take_count(c);
	skip_words(c, vectors + predicates);
}

size_t sample_size(const struct attr *attr, struct cursor c)
{
	const size_t all = cursor_left(&c);
	u64 type = attr->sample_type;

	skip_words(&c, words_for(type & WORDS_FIRST));
	if (!(type & ~(u64)WORDS_FIRST))
		goto measured;
	if (type & SAMPLE_READ)
		skip_counters(&c, attr->read_format);
	if (type & SAMPLE_CALLCHAIN)
		skip_words(&c, take_count(&c));
	if (type & SAMPLE_RAW)
		cursor_bytes(&c, cursor_u32(&c));
	if (type & SAMPLE_BRANCH_STACK)
		skip_branches(&c, attr->branch_sample_type);
	if (type & SAMPLE_REGS_USER)
		skip_registers(&c, attr->sample_regs_user);
	if (type & SAMPLE_STACK_USER && cursor_bytes(&c, cursor_u64(&c)).size)
		skip_words(&c, 1);
	if (type & (SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT))
		skip_words(&c, 1);
	if (type & WORDS_AFTER_STACK)
		skip_words(&c, words_for(type & WORDS_AFTER_STACK));
	if (type & SAMPLE_REGS_INTR)
		skip_registers(&c, attr->sample_regs_intr);
	if (type & WORDS_AFTER_REGISTERS)
		skip_words(&c, words_for(type & WORDS_AFTER_REGISTERS));
	if (type & SAMPLE_AUX)
		cursor_bytes(&c, cursor_u64(&c));
measured:
	return c.overrun ? 0 : all - cursor_left(&c);
}

enum {
	AFTER_ID = SAMPLE_STREAM_ID | SAMPLE_CPU | SAMPLE_IDENTIFIER,
	AFTER_TIME = SAMPLE_ID | AFTER_ID,
	IN_SAMPLE_ID = SAMPLE_TID | SAMPLE_TIME | AFTER_TIME,
	BEFORE_TIME = SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID,
	BEFORE_ID = BEFORE_TIME | SAMPLE_TIME | SAMPLE_ADDR,
};

size_t sample_id_size(const struct attr *attr)
{
	if (!(attr->flags & ATTR_SAMPLE_ID_ALL))
		return 0;
	return sizeof(u64) * words_for(attr->sample_type & IN_SAMPLE_ID);
}

void sample_id_codec(struct codec *c, const struct attr *attr, struct sample_id *id)
{
	u64 type = sample_id_size(attr) ? attr->sample_type : 0;

	if (type & SAMPLE_TID) {
		codec_as(c, "id.pid", id->pid);
		codec_as(c, "id.tid", id->tid);
	}
	if (type & SAMPLE_TIME)
		codec_as(c, "id.time", id->time);
	if (type & SAMPLE_ID)
		codec_as(c, "id.id", id->id);
	if (type & SAMPLE_STREAM_ID)
		codec_as(c, "id.stream_id", id->stream_id);
	if (type & SAMPLE_CPU)
		cpu_codec(c, "id.cpu", id);
	if (type & SAMPLE_IDENTIFIER)
		codec_as(c, "id.identifier", id->id);
}

long sample_field_offset(const struct attr *attr, u64 field, u32 record_type, size_t size)
{
	u64 type = attr->sample_type, before = BEFORE_TIME, after = AFTER_TIME;
	size_t offset;

	if (field == SAMPLE_ID && type & SAMPLE_IDENTIFIER) {
		before = after = 0;
	} else if (!(type & field)) {
		return -1;
	} else if (field == SAMPLE_ID) {
		before = BEFORE_ID;
		after = AFTER_ID;
	}
	if (record_type == RECORD_SAMPLE) {
		offset = sizeof(u64) * words_for(type & before);
		return offset + sizeof(u64) <= size ? (long)offset : -1;
	}
	if (!sample_id_size(attr) || sample_id_size(attr) > size)
		return -1;
	return (long)(size - sizeof(u64) - sizeof(u64) * words_for(type & after));
}
