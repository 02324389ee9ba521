// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/opencsd.h"

#include "cs-etm/exception.h"

#ifdef HAVE_OPENCSD
#include <endian.h>
#include <opencsd/c_api/opencsd_c_api.h>
#include <pthread.h>

struct opencsd {
	struct flow flow;
	dcd_tree_handle_t tree;
	struct flow_client client;
	enum etm_protocol protocol;
	u64 base; /* the offset of the bytes being fed; OpenCSD's own have 32 bits */
	bool damaged;
	bool overflowed; /* that has been told, and no trace has come since */
};

/* OpenCSD keeps its decoders in one list for the whole process. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

static u64 offset_of(const struct opencsd *o, ocsd_trc_index_t index)
{
	return o->base + (u64)(s32)(index - (u32)o->base);
}

static u16 branch_flags(const ocsd_generic_trace_elem *e)
{
	if (e->last_i_type != OCSD_INSTR_BR && e->last_i_type != OCSD_INSTR_BR_INDIRECT)
		return 0;
	switch (e->last_i_subtype) {
	case OCSD_S_INSTR_BR_LINK:
		return TRACE_BRANCH | TRACE_CALL;
	case OCSD_S_INSTR_V8_RET:
	case OCSD_S_INSTR_V7_IMPLIED_RET:
		return TRACE_BRANCH | TRACE_RETURN;
	case OCSD_S_INSTR_V8_ERET:
		return TRACE_BRANCH | TRACE_RETURN | TRACE_INTERRUPT;
	default:
		return TRACE_BRANCH | (e->last_instr_cond ? TRACE_CONDITIONAL : 0);
	}
}

static enum instruction_set instruction_set_of(const ocsd_generic_trace_elem *e)
{
	if (e->isa == ocsd_isa_aarch64)
		return ISA_A64;
	return e->isa == ocsd_isa_arm ? ISA_A32 : ISA_T32;
}

static enum flow_kind reason_for_no_sync(const ocsd_generic_trace_elem *e)
{
	if (e->unsync_eot_info == UNSYNC_BAD_PACKET)
		return FLOW_DAMAGE;
	return e->unsync_eot_info == UNSYNC_OVERFLOW ? FLOW_OVERFLOW : FLOW_OFF;
}

static void describe_range(struct flow_event *event, const ocsd_generic_trace_elem *e)
{
	event->end = e->en_addr;
	event->count = e->num_instr_range;
	event->last_size = e->last_instr_sz;
	event->flags = branch_flags(e);
	event->taken = event->flags && e->last_instr_exec;
	event->instruction_set = (u8)instruction_set_of(e);
}

static bool translate(const struct opencsd *o, const ocsd_generic_trace_elem *e,
		      struct flow_event *event)
{
	switch (e->elem_type) {
	case OCSD_GEN_TRC_ELEM_INSTR_RANGE:
		describe_range(event, e);
		return event->count;
	case OCSD_GEN_TRC_ELEM_PE_CONTEXT:
		event->kind = FLOW_CONTEXT;
		event->has_context_id = e->context.ctxt_id_valid;
		event->has_vmid = e->context.vmid_valid;
		event->context_id = e->context.context_id;
		event->vmid = e->context.vmid;
		event->level = e->context.el_valid ? (int)e->context.exception_level : -1;
		return true;
	case OCSD_GEN_TRC_ELEM_TIMESTAMP:
		event->kind = FLOW_TIMESTAMP;
		event->timestamp = e->timestamp;
		return true;
	case OCSD_GEN_TRC_ELEM_EXCEPTION:
		event->kind = FLOW_EXCEPTION;
		event->flags = exception_flags(e->exception_number, o->protocol < PROTOCOL_ETM4);
		event->end = e->excep_ret_addr ? e->en_addr : 0;
		return true;
	case OCSD_GEN_TRC_ELEM_EXCEPTION_RET:
		event->kind = FLOW_EXCEPTION_RETURN;
		return true;
	case OCSD_GEN_TRC_ELEM_TRACE_ON:
		event->kind = e->trace_on_reason == TRACE_ON_OVERFLOW ? FLOW_OVERFLOW : FLOW_OFF;
		return true;
	case OCSD_GEN_TRC_ELEM_NO_SYNC:
		event->kind = reason_for_no_sync(e);
		return true;
	case OCSD_GEN_TRC_ELEM_MEMTRANS:
		event->kind = FLOW_OFF;
		return e->mem_trans == OCSD_MEM_TRANS_FAIL;
	case OCSD_GEN_TRC_ELEM_ADDR_NACC:
		event->kind = FLOW_NO_CODE;
		return true;
	case OCSD_GEN_TRC_ELEM_I_RANGE_NOPATH:
		event->count = e->num_instr_range;
		/* fall through */
	case OCSD_GEN_TRC_ELEM_ADDR_UNKNOWN:
		event->kind = FLOW_UNKNOWN_PATH;
		return true;
	default:
		return false;
	}
}

static ocsd_datapath_resp_t take_element(const void *context, const ocsd_trc_index_t index,
					 const uint8_t id, const ocsd_generic_trace_elem *element)
{
	struct opencsd *o = (struct opencsd *)context;
	struct flow_event event = {
		.kind = FLOW_RANGE,
		.offset = offset_of(o, index),
		.start = element->st_addr,
	};

	(void)id;
	if (!o->damaged && translate(o, element, &event)) {
		/* An overflow comes twice: as the loss of sync, and as the reason for Trace On. */
		bool overflows = event.kind == FLOW_OVERFLOW;

		if (overflows && o->overflowed)
			event.kind = FLOW_OFF;
		o->overflowed = overflows && !o->overflowed;
		o->damaged = event.kind == FLOW_DAMAGE;
		o->client.event(o->client.context, &event);
	}
	return o->damaged ? OCSD_RESP_FATAL_INVALID_DATA : OCSD_RESP_CONT;
}

static uint32_t read_code(const void *context, const ocsd_vaddr_t address,
			  const ocsd_mem_space_acc_t space, const uint32_t wanted, uint8_t *to)
{
	const struct opencsd *o = context;
	struct code_span span = o->client.code(o->client.context, address);
	struct bytes code = span_from(&span, address);
	size_t size = MIN(code.size, wanted);
	u32 word;

	(void)space;
	/* OpenCSD takes four bytes for a word of the host's, so it gets one at a time there. */
	if (HOST_BIG_ENDIAN && size) {
		if (size < sizeof(word))
			return 0;
		memcpy(&word, code.data, sizeof(word));
		word = htole32(word);
		code = (struct bytes){ .data = (const u8 *)&word, .size = sizeof(word) };
		size = code.size;
	}
	if (size)
		memcpy(to, code.data, size);
	return (uint32_t)size;
}

static ocsd_datapath_resp_t take_packet(const void *context, const ocsd_datapath_op_t op,
					const ocsd_trc_index_t index, const void *packet)
{
	static const ocsd_trace_protocol_t protocols[] = {
		[PROTOCOL_ETM3] = OCSD_PROTOCOL_ETMV3,
		[PROTOCOL_PTM] = OCSD_PROTOCOL_PTM,
		[PROTOCOL_ETM4] = OCSD_PROTOCOL_ETMV4I,
		[PROTOCOL_ETE] = OCSD_PROTOCOL_ETMV4I,
	};
	const struct opencsd *o = context;
	char text[1024];

	if (op == OCSD_OP_DATA &&
	    ocsd_pkt_str(protocols[o->protocol], packet, text, sizeof(text)) == OCSD_OK)
		o->client.packet(o->client.context, offset_of(o, index), text);
	return OCSD_RESP_CONT;
}

static ocsd_err_t create_decoder(struct opencsd *o, const struct etm_unit *unit, int flags, u8 *id)
{
	static const char *const names[] = {
		[PROTOCOL_ETM3] = OCSD_BUILTIN_DCD_ETMV3,
		[PROTOCOL_PTM] = OCSD_BUILTIN_DCD_PTM,
		[PROTOCOL_ETM4] = OCSD_BUILTIN_DCD_ETMV4I,
		[PROTOCOL_ETE] = OCSD_BUILTIN_DCD_ETMV4I,
	};
	/* The fields of the version, of four bits each, in TRCIDR1 and in TRCDEVARCH. */
	enum { IDR1_MINOR = 4, IDR1_MAJOR = 8, IDR1_VERSION = 0xff0 };
	enum { DEVARCH_MAJOR = 12, DEVARCH_MINOR = 16 };
	const u64 *p = unit->parameters;
	/* Before ETM 4.4 the opcodes of authenticated branches are not branches. */
	ocsd_arch_version_t arch = bit_field(p[ETM4_IDR1], IDR1_MINOR, 4) >= 4 ? ARCH_AA64 :
										 ARCH_V8;
	ocsd_etmv3_cfg etm3 = {
		.reg_idr = p[ETM3_IDR],
		.reg_ctrl = p[ETM_CONFIG],
		.reg_ccer = p[ETM3_CCER],
		.reg_trc_id = 1,
		.arch_ver = ARCH_V7,
		.core_prof = profile_CortexA,
	};
	ocsd_ptm_cfg ptm = {
		.reg_idr = p[ETM3_IDR],
		.reg_ctrl = p[ETM_CONFIG],
		.reg_ccer = p[ETM3_CCER],
		.reg_trc_id = 1,
		.arch_ver = ARCH_V7,
		.core_prof = profile_CortexA,
	};
	ocsd_etmv4_cfg etm4 = {
		.reg_idr0 = p[ETM4_IDR0],
		.reg_idr1 = p[ETM4_IDR1],
		.reg_idr2 = p[ETM4_IDR2],
		.reg_idr8 = p[ETM4_IDR8],
		.reg_configr = p[ETM_CONFIG],
		.reg_traceidr = 1,
		.arch_ver = arch,
		.core_prof = profile_CortexA,
	};
	const void *const configurations[] = {
		[PROTOCOL_ETM3] = &etm3,
		[PROTOCOL_PTM] = &ptm,
		[PROTOCOL_ETM4] = &etm4,
		[PROTOCOL_ETE] = &etm4,
	};

	/*
	 * OpenCSD's ETE is its ETMv4 with the version from DEVARCH. Under that name its C interface
	 * gives no packets.
	 */
	if (unit->protocol == PROTOCOL_ETE) {
		etm4.reg_idr1 = (etm4.reg_idr1 & ~(u32)IDR1_VERSION) |
				bit_field(p[ETE_DEVARCH], DEVARCH_MAJOR, 4) << IDR1_MAJOR |
				bit_field(p[ETE_DEVARCH], DEVARCH_MINOR, 4) << IDR1_MINOR;
		etm4.arch_ver = ARCH_AA64;
	}
	return ocsd_dt_create_decoder(o->tree, names[unit->protocol], flags,
				      configurations[unit->protocol], id);
}

/* They exist under LeakSanitizer. */
void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));

/* OpenCSD 1.3 never frees the 32 bytes that it allocates here. */
static bool connect_output(struct opencsd *o)
{
	bool connected;

	if (__lsan_disable)
		__lsan_disable();
	connected = !ocsd_dt_set_gen_elem_outfn(o->tree, take_element, o);
	if (__lsan_enable)
		__lsan_enable();
	return connected;
}

/*
 * A unit that does not speculate takes nothing back, so such a packet is damage. OpenCSD 1.3 would
 * obey it and can then use freed memory; a monitor sees each packet before the decoder does.
 */
static void refuse_speculation(const void *context, const ocsd_datapath_op_t op,
			       const ocsd_trc_index_t index, const void *given, const uint32_t size,
			       const uint8_t *data)
{
	ocsd_etmv4_i_pkt *packet = (ocsd_etmv4_i_pkt *)given;

	(void)context, (void)index, (void)size, (void)data;
	if (op == OCSD_OP_DATA && packet->type >= ETM4_PKT_I_CANCEL_F1 &&
	    packet->type <= ETM4_PKT_I_CANCEL_F3)
		packet->type = ETM4_PKT_I_RESERVED;
}

static bool guard_decoder(struct opencsd *o, const struct etm_unit *unit, u8 id)
{
	if (unit->protocol < PROTOCOL_ETM4 || (u32)unit->parameters[ETM4_IDR8])
		return true;
	return !ocsd_dt_attach_packet_callback(o->tree, id, OCSD_C_API_CB_PKT_MON,
					       refuse_speculation, o);
}

static bool connect(struct opencsd *o, const struct etm_unit *unit)
{
	u8 id;

	/* Its log is shared, and has no lock. */
	ocsd_def_errlog_init(OCSD_ERR_SEV_NONE, 0);
	o->tree = ocsd_create_dcd_tree(OCSD_TRC_SRC_SINGLE, 0);
	if (!o->tree)
		return false;
	if (o->client.packet)
		return !create_decoder(o, unit, OCSD_CREATE_FLG_PACKET_PROC, &id) &&
		       !ocsd_dt_attach_packet_callback(o->tree, id, OCSD_C_API_CB_PKT_SINK,
						       take_packet, o);
	return !create_decoder(o, unit, OCSD_CREATE_FLG_FULL_DECODER, &id) && connect_output(o) &&
	       guard_decoder(o, unit, id) &&
	       !ocsd_dt_add_callback_mem_acc(o->tree, 0, UINT64_MAX, OCSD_MEM_SPACE_ANY, read_code,
					     o);
}

static void close_opencsd(struct flow *flow)
{
	struct opencsd *o = (struct opencsd *)flow;

	pthread_mutex_lock(&library_lock);
	if (o->tree)
		ocsd_destroy_dcd_tree(o->tree);
	pthread_mutex_unlock(&library_lock);
	free(o);
}

static struct flow *open_opencsd(const struct etm_unit *unit, const struct flow_client *client,
				 struct pp_error *error)
{
	struct opencsd *o = calloc(1, sizeof(*o));
	bool ok;

	if (!o) {
		(void)fail_memory(error);
		return NULL;
	}
	*o = (struct opencsd){
		.flow.engine = &opencsd_flow_engine,
		.client = *client,
		.protocol = unit->protocol,
	};
	pthread_mutex_lock(&library_lock);
	ok = connect(o, unit);
	pthread_mutex_unlock(&library_lock);
	if (ok)
		return &o->flow;
	close_opencsd(&o->flow);
	(void)fail(error, "OpenCSD cannot decode the trace unit of CPU %d as it was configured",
		   unit->cpu);
	return NULL;
}

static void reset(struct opencsd *o)
{
	o->damaged = o->overflowed = false;
	ocsd_dt_process_data(o->tree, OCSD_OP_RESET, 0, 0, NULL, NULL);
}

static void feed(struct flow *flow, struct bytes bytes, u64 offset)
{
	struct opencsd *o = (struct opencsd *)flow;

	for (size_t at = 0; at < bytes.size;) {
		ocsd_datapath_resp_t response;
		uint32_t used = 0;

		o->base = offset + at;
		response = ocsd_dt_process_data(o->tree, OCSD_OP_DATA, (u32)o->base,
						(u32)(bytes.size - at), bytes.data + at, &used);
		/* It stops after a context, so that the client can change maps. */
		while (OCSD_DATA_RESP_IS_WAIT(response))
			response = ocsd_dt_process_data(o->tree, OCSD_OP_FLUSH, 0, 0, NULL, NULL);
		at += MAX(used, 1);
		if (!OCSD_DATA_RESP_IS_FATAL(response) && !o->damaged)
			continue;
		if (!o->damaged && !o->client.packet)
			o->client.event(o->client.context,
					&(struct flow_event){ .kind = FLOW_DAMAGE,
							      .offset = offset + at - 1 });
		reset(o);
	}
}

static void end(struct flow *flow)
{
	struct opencsd *o = (struct opencsd *)flow;

	ocsd_dt_process_data(o->tree, OCSD_OP_EOT, 0, 0, NULL, NULL);
	reset(o);
}

const struct flow_engine opencsd_flow_engine = {
	.name = "opencsd",
	.knows_old_protocols = true,
	.open = open_opencsd,
	.close = close_opencsd,
	.feed = feed,
	.end = end,
};

#else

const struct flow_engine opencsd_flow_engine = { .name = "opencsd" };

#endif
