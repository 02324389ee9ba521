// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/builtin.h"

#include "cs-etm/packet_text.h"
#include "cs-etm/parser.h"
#include "cs-etm/speculation.h"
#include "cs-etm/walker.h"

struct builtin {
	struct flow flow;
	struct etm_config config;
	struct etm_parser parser;
	bool has_trace_info; /* packets mean nothing before the first after an A-sync */
	bool in_exception; /* then @exception waits for its address */
	struct element exception;
	struct text line; /* for a client that lists packets */
	struct walker walker;
	struct speculation speculation;
};

static void release(void *walker, const struct element *element)
{
	walker_take(walker, element);
}

static struct flow *open_builtin(const struct etm_unit *unit, const struct flow_client *client,
				 struct pp_error *error)
{
	struct builtin *b = calloc(1, sizeof(*b));

	if (!b) {
		(void)fail_memory(error);
		return NULL;
	}
	b->flow.engine = &builtin_flow_engine;
	b->config = etm_config_of(unit);
	b->parser.config = &b->config;
	b->speculation.release = release;
	b->speculation.context = &b->walker;
	b->speculation.most_open = b->config.most_speculative;
	walker_init(&b->walker, &b->config, client);
	return &b->flow;
}

static void close_builtin(struct flow *flow)
{
	struct builtin *b = (struct builtin *)flow;

	text_free(&b->line);
	free(b);
}

static void end(struct flow *flow)
{
	struct builtin *b = (struct builtin *)flow;

	speculation_discard(&b->speculation);
	walker_reset(&b->walker);
	parser_lose_sync(&b->parser);
	b->has_trace_info = b->in_exception = false;
}

/* Packets are missing or wrong, so what later ones are read against is not known. */
static void start_over(struct builtin *b, enum flow_kind why)
{
	speculation_discard(&b->speculation);
	walker_break(&b->walker, why, b->parser.packet_offset);
	end(&b->flow);
}

/* This and all that follow give false if the trace contradicts itself. */
static bool add(struct builtin *b, struct element *element)
{
	element->offset = b->parser.packet_offset;
	return speculation_add(&b->speculation, element);
}

static bool add_kind(struct builtin *b, enum element_kind kind)
{
	return add(b, &(struct element){ .kind = kind });
}

static bool add_atoms(struct builtin *b, struct atoms atoms)
{
	if (b->in_exception)
		return false;
	if (!b->config.most_speculative) {
		walker_take_atoms(&b->walker, atoms, b->parser.packet_offset);
		return true;
	}
	for (; atoms.count; atoms.count--, atoms.taken >>= 1)
		if (!add(b, &(struct element){ .kind = ELEMENT_ATOM, .taken = atoms.taken & 1 }))
			return false;
	return true;
}

/* The context comes first, as it says which instruction set the address is of. */
static bool add_context_and_address(struct builtin *b, const struct etm_packet *p)
{
	if (p->has_context &&
	    !add(b, &(struct element){ .kind = ELEMENT_CONTEXT, .context = p->context }))
		return false;
	if (!p->has_address)
		return true;
	if (!b->in_exception)
		return add(b, &(struct element){ .kind = ELEMENT_ADDRESS, .address = p->address });
	b->in_exception = false;
	b->exception.address = p->address;
	return speculation_add(&b->speculation, &b->exception);
}

/* The unit may have had elements open before the place where decoding begins. */
static bool add_trace_info(struct builtin *b, const struct etm_packet *p)
{
	u32 unseen = b->has_trace_info ? 0 : p->count;

	b->has_trace_info = true;
	if (unseen > b->config.most_speculative)
		return false;
	while (unseen--)
		if (!add_kind(b, ELEMENT_UNSEEN))
			return false;
	return add_kind(b, ELEMENT_TRACE_INFO);
}

static bool cancel(struct builtin *b, const struct etm_packet *p)
{
	return b->config.most_speculative && add_atoms(b, p->atoms) &&
	       speculation_cancel(&b->speculation, p->count) &&
	       (!p->mispredicts || speculation_mispredict(&b->speculation));
}

/* The unit was stopped before it could say whether its open elements ran. */
static void discard(struct builtin *b)
{
	enum flow_kind why = b->speculation.nr_open ? FLOW_UNKNOWN_PATH : FLOW_OFF;

	speculation_discard(&b->speculation);
	walker_break(&b->walker, why, b->parser.packet_offset);
}

/* Those that cannot come between an exception and its address. */
static bool take_flow_packet(struct builtin *b, const struct etm_packet *p)
{
	switch (p->kind) {
	case PACKET_TRACE_INFO:
		return add_trace_info(b, p);
	case PACKET_TRACE_ON:
		return add_kind(b, ELEMENT_TRACE_ON);
	case PACKET_DISCARD:
		discard(b);
		return true;
	case PACKET_ATOMS:
		return add_atoms(b, p->atoms);
	case PACKET_CANCEL:
		return cancel(b, p);
	case PACKET_SOURCE_ADDRESS:
		return add(b, &(struct element){ .kind = ELEMENT_SOURCE_ADDRESS,
						 .address = p->address });
	case PACKET_Q:
		return add(b, &(struct element){ .kind = ELEMENT_Q, .value = p->count }) &&
		       add_context_and_address(b, p);
	case PACKET_EXCEPTION:
		b->in_exception = true;
		b->exception = (struct element){
			.kind = ELEMENT_EXCEPTION,
			.address_is_target = p->address_is_target,
			.offset = b->parser.packet_offset,
			.value = p->value,
		};
		return true;
	case PACKET_EXCEPTION_RETURN:
		return add_kind(b, ELEMENT_EXCEPTION_RETURN);
	case PACKET_RESET:
		return add_kind(b, ELEMENT_RESET);
	case PACKET_TRANSACTION_START:
		return !b->config.transaction_start_is_p0 || add_kind(b, ELEMENT_UNSEEN);
	case PACKET_TRANSACTION_FAILURE:
		return add_kind(b, ELEMENT_TRANSACTION_FAILURE);
	default:
		return false;
	}
}

static bool take_packet(struct builtin *b, const struct etm_packet *p)
{
	if (!b->has_trace_info && p->kind != PACKET_TRACE_INFO && p->kind != PACKET_OVERFLOW)
		return p->kind != PACKET_BAD;
	switch (p->kind) {
	case PACKET_ADDRESS:
	case PACKET_CONTEXT:
		return add_context_and_address(b, p);
	case PACKET_TIMESTAMP:
		return add(b, &(struct element){ .kind = ELEMENT_TIMESTAMP, .value = p->value });
	case PACKET_CYCLES:
		return !b->config.most_speculative || speculation_commit(&b->speculation, p->count);
	case PACKET_COMMIT:
		return speculation_commit(&b->speculation, p->count);
	case PACKET_OVERFLOW:
		start_over(b, FLOW_OVERFLOW);
		return true;
	case PACKET_A_SYNC:
	case PACKET_TIMESTAMP_MARKER:
	case PACKET_EVENT:
	case PACKET_IGNORE:
	case PACKET_INSTRUMENTATION:
	case PACKET_TRANSACTION_COMMIT:
		return true;
	default:
		return !b->in_exception && take_flow_packet(b, p);
	}
}

static void decode(struct builtin *b)
{
	for (;;) {
		const struct atoms *atoms = parser_next_atoms(&b->parser);
		struct etm_packet packet;
		bool makes_sense;

		if (atoms)
			makes_sense = !b->has_trace_info || add_atoms(b, *atoms);
		else if (parser_next(&b->parser, &packet))
			makes_sense = take_packet(b, &packet);
		else
			return;
		if (!makes_sense)
			start_over(b, FLOW_DAMAGE);
	}
}

static void list(struct builtin *b, const struct flow_client *client)
{
	struct etm_packet packet;

	while (parser_next(&b->parser, &packet)) {
		b->line.size = 0;
		etm_packet_print(&b->line, &packet, &b->config);
		client->packet(client->context, b->parser.packet_offset, text_string(&b->line));
	}
}

static void feed(struct flow *flow, struct bytes bytes, u64 offset)
{
	struct builtin *b = (struct builtin *)flow;

	parser_give(&b->parser, bytes, offset);
	if (b->walker.client.packet)
		list(b, &b->walker.client);
	else
		decode(b);
}

const struct flow_engine builtin_flow_engine = {
	.name = "builtin",
	.open = open_builtin,
	.close = close_builtin,
	.feed = feed,
	.end = end,
};
