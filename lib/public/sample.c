// SPDX-License-Identifier: LGPL-2.1-or-later
/* What can be asked about the last sample. The public headers have the contracts. */
#include "arm-spe/decoder.h"
#include "arm-spe/record.h"
#include "image/elf_file.h"
#include "public/recording.h"

/* One of the library's own bits, and the public one, whose number can never change. */
struct flag_pair {
	u32 own, public;
};

static u32 public_flags(u32 own, const struct flag_pair *pairs, size_t count)
{
	u32 flags = 0;

	for (size_t i = 0; i < count; i++)
		if (own & pairs[i].own)
			flags |= pairs[i].public;
	return flags;
}

static const struct flag_pair trace_flags[] = {
	{ .own = TRACE_BRANCH, .public = PP_TRACE_BRANCH },
	{ .own = TRACE_CALL, .public = PP_TRACE_CALL },
	{ .own = TRACE_RETURN, .public = PP_TRACE_RETURN },
	{ .own = TRACE_CONDITIONAL, .public = PP_TRACE_CONDITIONAL },
	{ .own = TRACE_SYSCALL, .public = PP_TRACE_SYSCALL },
	{ .own = TRACE_ASYNC, .public = PP_TRACE_ASYNC },
	{ .own = TRACE_INTERRUPT, .public = PP_TRACE_INTERRUPT },
	{ .own = TRACE_BEGIN, .public = PP_TRACE_BEGIN },
	{ .own = TRACE_END, .public = PP_TRACE_END },
	{ .own = TRACE_MISPREDICTED, .public = PP_TRACE_MISPREDICTED },
	{ .own = TRACE_NOT_TAKEN, .public = PP_TRACE_NOT_TAKEN },
};

static const struct flag_pair spe_packets[] = {
	{ .own = SPE_HAS_ADDRESS << SPE_TARGET, .public = PP_SPE_TARGET },
	{ .own = SPE_HAS_ADDRESS << SPE_PREVIOUS_TARGET, .public = PP_SPE_PREVIOUS_TARGET },
	{ .own = SPE_HAS_ADDRESS << SPE_VIRTUAL, .public = PP_SPE_VIRTUAL_ADDRESS },
	{ .own = SPE_HAS_ADDRESS << SPE_PHYSICAL, .public = PP_SPE_PHYSICAL_ADDRESS },
	{ .own = SPE_HAS_COUNTER << SPE_TOTAL, .public = PP_SPE_TOTAL_LATENCY },
	{ .own = SPE_HAS_COUNTER << SPE_ISSUE, .public = PP_SPE_ISSUE_LATENCY },
	{ .own = SPE_HAS_COUNTER << SPE_TRANSLATION, .public = PP_SPE_TRANSLATION_LATENCY },
	{ .own = SPE_HAS_OPERATION, .public = PP_SPE_OPERATION },
	{ .own = SPE_HAS_EVENTS, .public = PP_SPE_EVENTS },
	{ .own = SPE_HAS_SOURCE, .public = PP_SPE_SOURCE },
	{ .own = SPE_HAS_TIMESTAMP, .public = PP_SPE_TIMESTAMP },
	{ .own = SPE_HAS_CONTEXT, .public = PP_SPE_CONTEXT_EL1 },
	{ .own = SPE_HAS_CONTEXT << 1, .public = PP_SPE_CONTEXT_EL2 },
};

const struct pp_frame *pp_frame(struct pp_recording *r, size_t index)
{
	const struct frame *frame;

	if (!r->item || index >= r->sample.nr_frames)
		return NULL;
	frame = &r->frames[index];
	r->frame = (struct pp_frame){ .address = frame->ip,
				      .function = frame_function(frame),
				      .offset = frame->place.offset,
				      .image = frame->image ? frame->image->name : NULL,
				      .is_kernel = frame->mode == MODE_KERNEL,
				      .is_inlined = frame->inlined != NULL };
	return &r->frame;
}

static struct pp_registers registers_of(const struct registers *registers, u64 mask)
{
	if (!registers->values.count)
		return (struct pp_registers){ 0 };
	return (struct pp_registers){ .abi = registers->abi,
				      .mask = mask,
				      .values = registers->values.at };
}

const struct pp_sample_fields *pp_sample_fields(struct pp_recording *r)
{
	const struct record *record;
	const struct sample *s;
	const struct attr *attr;

	if (!r->item)
		return NULL;
	record = &r->item->record;
	s = &record->sample;
	attr = &record->event->attr;
	r->sample_fields = (struct pp_sample_fields){
		.event = event_index(record->event),
		.ip = s->ip,
		.addr = s->addr,
		.phys_addr = s->phys_addr,
		.id = record->id.id,
		.stream_id = record->id.stream_id,
		.weight = sample_weight(attr, s),
		.weight2 = sample_second_weight(attr, s),
		.weight3 = sample_third_weight(attr, s),
		.data_src = s->data_src,
		.transaction = s->transaction,
		.data_page_size = s->data_page_size,
		.code_page_size = s->code_page_size,
		.cgroup = s->cgroup,
		.cgroup_name = r->item->cgroup,
		.time_enabled = s->read.time_enabled,
		.time_running = s->read.time_running,
		.nr_counters = (size_t)s->read.count,
		.nr_branches = (size_t)s->branches.count,
		.callchain = s->callchain.at,
		.callchain_length = (size_t)s->callchain.count,
		.user_registers = registers_of(&s->user_regs, attr->sample_regs_user),
		.interrupt_registers = registers_of(&s->intr_regs, attr->sample_regs_intr),
		.raw = s->raw.data,
		.raw_size = s->raw.size,
		.user_stack = s->stack.data,
		.user_stack_size = (size_t)s->stack_used,
		.aux = s->aux.data,
		.aux_size = s->aux.size,
		.trace_flags =
			public_flags(r->item->traced.flags, trace_flags, ARRAY_SIZE(trace_flags)),
		.cpu_mode = (u8)record_mode(record),
		.is_from_trace = r->item->traced.is_traced,
	};
	return &r->sample_fields;
}

const struct pp_counter *pp_counter(struct pp_recording *r, size_t index)
{
	const struct counter *counter;

	if (!r->item || index >= r->item->record.sample.read.count)
		return NULL;
	counter = &r->item->record.sample.read.at[index];
	r->counter = (struct pp_counter){ .id = counter->id,
					  .value = counter->value,
					  .lost = counter->lost };
	return &r->counter;
}

const struct pp_branch *pp_branch(struct pp_recording *r, size_t index)
{
	const struct branch *branch;

	if (!r->item || index >= r->item->record.sample.branches.count)
		return NULL;
	branch = &r->item->record.sample.branches.at[index];
	r->branch = (struct pp_branch){
		.from = branch->from,
		.to = branch->to,
		.counters = branch->counters,
		.cycles = (u16)branch_flag(branch, BRANCH_CYCLES),
		.type = (u8)branch_flag(branch, BRANCH_TYPE),
		.new_type = (u8)branch_flag(branch, BRANCH_NEW_TYPE),
		.speculation = (u8)branch_flag(branch, BRANCH_SPEC),
		.privilege = (u8)branch_flag(branch, BRANCH_PRIV),
		.is_mispredicted = (u8)branch_flag(branch, BRANCH_MISPRED),
		.is_predicted = (u8)branch_flag(branch, BRANCH_PREDICTED),
		.is_in_transaction = (u8)branch_flag(branch, BRANCH_IN_TX),
		.is_abort = (u8)branch_flag(branch, BRANCH_ABORT),
		.is_not_taken = (u8)branch_flag(branch, BRANCH_NOT_TAKEN),
	};
	return &r->branch;
}

static const struct pp_location *describe_location(struct pp_location *out,
						   const struct frame *frame)
{
	const struct elf_file *binary = NULL;
	enum search_result why;

	*out = (struct pp_location){ .is_kernel = frame->mode == MODE_KERNEL };
	if (!frame->image)
		return out;
	out->image = frame->image->name;
	out->image_offset = frame->offset;
	out->function = frame_function(frame);
	out->function_offset = frame->place.offset;
	out->line = frame_line(frame);
	if (frame->image->key.kind == IMAGE_FILE || frame->image->key.kind == IMAGE_VDSO)
		binary = image_binary(frame->image, &why);
	out->has_linked_address = binary &&
				  elf_address(binary, frame->offset, &out->linked_address);
	return out;
}

const struct pp_location *pp_locate(struct pp_recording *r, uint64_t address)
{
	struct frame frame;

	if (!r->item)
		return NULL;
	resolve_any_address(r->resolver, &r->item->view, MODE_USER, address, &frame);
	if (!frame.image)
		frame.mode = MODE_UNKNOWN;
	return describe_location(&r->location, &frame);
}

const struct pp_location *pp_locate_frame(struct pp_recording *r, size_t index)
{
	if (!r->item || index >= r->sample.nr_frames)
		return NULL;
	return describe_location(&r->frame_location, &r->frames[index]);
}

const struct pp_field *pp_tracepoint_field(struct pp_recording *r, size_t index)
{
	static const enum pp_field_kind kinds[] = {
		[PAYLOAD_UNSIGNED] = PP_FIELD_UNSIGNED, [PAYLOAD_SIGNED] = PP_FIELD_SIGNED,
		[PAYLOAD_ADDRESS] = PP_FIELD_UNSIGNED,	[PAYLOAD_STRING] = PP_FIELD_STRING,
		[PAYLOAD_BYTES] = PP_FIELD_BYTES,
	};
	struct pp_field *out = &r->tracepoint_field;
	const struct payload_format *format;
	struct payload_value value;

	if (!r->item || r->item->record.event->attr.type != EVENT_TRACEPOINT)
		return NULL;
	r->out_of_memory |= !payload_formats_read(&r->formats, r->session->header);
	format = payload_format_of(&r->formats, r->item->record.event);
	if (!format || index >= format->count)
		return NULL;

	*out = (struct pp_field){ .name = format->at[index].name, .kind = PP_FIELD_MISSING };
	if (!payload_read(format, &format->at[index], r->item->record.sample.raw, &value))
		return out;
	out->kind = kinds[format->at[index].kind];
	out->number = value.number;
	out->data = value.bytes.data;
	out->size = value.bytes.size;
	return out;
}

const struct pp_spe_record *pp_spe_record(struct pp_recording *r)
{
	const struct trace *trace = session_trace(r->session);
	const struct spe_record *spe;

	if (!r->item || trace->decoder != &arm_spe_decoder || !trace->itrace.whole_records ||
	    !r->item->traced.decoded)
		return NULL;
	spe = r->item->traced.decoded;
	r->spe_record = (struct pp_spe_record){
		.packets = public_flags(spe->has, spe_packets, ARRAY_SIZE(spe_packets)),
		.pc = spe_address(spe, SPE_PC),
		.target = spe_address(spe, SPE_TARGET),
		.previous_target = spe_address(spe, SPE_PREVIOUS_TARGET),
		.virtual_address = spe_address(spe, SPE_VIRTUAL),
		.physical_address = spe_address(spe, SPE_PHYSICAL),
		.events = spe->events,
		.source = spe->source,
		.timestamp = spe->timestamp,
		.context_el1 = spe->contexts[0],
		.context_el2 = spe->contexts[1],
		.total_latency = spe->counters[SPE_TOTAL],
		.issue_latency = spe->counters[SPE_ISSUE],
		.translation_latency = spe->counters[SPE_TRANSLATION],
		.exception_level = (u8)spe_exception_level(spe->addresses[SPE_PC]),
		.operation_class = spe->class,
		.operation_subclass = spe->subclass,
	};
	return &r->spe_record;
}
