// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/fuzz/flow.h"

#include "cs-etm/builtin.h"
#include "tests/cs-etm/flow_log.h"

/* Bits of the first byte. */
enum {
	IS_ETE = 1 << 0,
	SPECULATES = 1 << 1,
	SPECULATES_WITHOUT_LIMIT = 1 << 2,
	USES_RETURN_STACK = 1 << 3,
	CYCLE_COUNTS_COMMIT = 1 << 4,
};

/* The code is repeated at this distance, and is cut to leave a hole, so that each walk ends. */
enum { CODE_PERIOD = 1 << 12, LONGEST_CODE = CODE_PERIOD - 3 };
enum { FEW_OPEN = 6, SMALL_STEP = 3 };

struct watcher {
	struct bytes input;
	u64 digest;
};

static void insist(bool holds)
{
	if (!holds)
		abort();
}

static struct code_span code_at(void *context, u64 address)
{
	const struct watcher *w = context;
	struct code_span span = { .start = address - address % CODE_PERIOD, .bytes = w->input };

	span.bytes.size = MIN(span.bytes.size, LONGEST_CODE);
	return span_from(&span, address).size ? span : (struct code_span){ 0 };
}

static void watch_event(void *context, const struct flow_event *e)
{
	const u64 fields[] = { e->kind,	 e->offset, e->start, e->end,	     e->timestamp,
			       e->count, e->taken,  e->flags, e->context_id, e->vmid };
	struct watcher *w = context;
	u64 size = e->end - e->start, narrowest = e->instruction_set == ISA_T32 ? 2 : 4;

	insist(e->offset < w->input.size);
	if (e->kind == FLOW_RANGE) {
		insist(e->count && size >= narrowest * e->count && size <= 4 * (u64)e->count);
		insist(e->start % CODE_PERIOD + size <= LONGEST_CODE);
		insist(!e->taken || e->flags & TRACE_BRANCH);
	}
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		w->digest = hash_mix(w->digest, fields[i]);
}

static void watch_packet(void *context, u64 offset, const char *text)
{
	const struct watcher *w = context;

	insist(offset < w->input.size && strlen(text) > strlen("I_"));
}

static struct etm_unit unit_for(u8 choices)
{
	struct etm_unit unit = choices & IS_ETE ? ete_unit() : etm4_unit();

	if (choices & SPECULATES)
		unit.parameters[ETM4_IDR8] = choices & SPECULATES_WITHOUT_LIMIT ? UINT32_MAX :
										  FEW_OPEN;
	if (choices & USES_RETURN_STACK)
		unit.parameters[ETM_CONFIG] |= ETM4_RETURN_STACK;
	if (choices & CYCLE_COUNTS_COMMIT)
		unit.parameters[ETM4_IDR0] &= ~COMMITS_APART;
	return unit;
}

static u64 digest_of(const struct etm_unit *unit, struct bytes input, size_t step)
{
	struct watcher w = { .input = input };
	const struct flow_client client = { .context = &w, .event = watch_event, .code = code_at };

	run_flow(&builtin_flow_engine, unit, &client, input, step);
	return w.digest;
}

void fuzz_flow(struct bytes input)
{
	const struct etm_unit unit = unit_for(input.size ? input.data[0] : 0);
	struct watcher w = { .input = input };
	const struct flow_client lister = { .context = &w, .packet = watch_packet };

	insist(digest_of(&unit, input, input.size) == digest_of(&unit, input, SMALL_STEP));
	run_flow(&builtin_flow_engine, &unit, &lister, input, input.size);
}
